//! Edits carried out as reversible steps. A step keeps the text that it displaced, so undo is exact to the byte.

use crate::tree::{Attribute, Child, KNOWN_PREFIXES, SVG_NAMESPACE, Tree};
use crate::{Edit, EditError, Kind, MAX_DEPTH, MAX_ELEMENTS, NodeKey, OpenError, Touched};

/// One level of indentation, for a parent that has no child to copy it from.
const INDENT: &str = "  ";

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Attributes { node: NodeKey, attributes: Vec<Attribute> },
    Name { node: NodeKey, name: Box<str> },
    Attach { node: NodeKey, parent: NodeKey, position: usize, indent: Box<str> },
    Detach { node: NodeKey, parent: NodeKey, position: usize, indent: Box<str> },
}

impl Step {
    pub fn node(&self) -> NodeKey {
        match self {
            Self::Attributes { node, .. }
            | Self::Name { node, .. }
            | Self::Attach { node, .. }
            | Self::Detach { node, .. } => *node,
        }
    }

    /// Takes the step, and returns the one that reverses it.
    fn take(self, tree: &mut Tree, touched: &mut Touched) -> Self {
        match self {
            Self::Attributes { node, attributes } => {
                let id = tree[node].attribute("id").map(str::to_owned);
                let attributes = std::mem::replace(&mut tree[node].attributes, attributes);
                if node != NodeKey::ROOT {
                    tree[node].kind = Kind::of(&tree[node].name, &tree[node].attributes);
                }
                touched.ids |= id.as_deref() != tree[node].attribute("id");
                if changes_meaning(&attributes, &tree[node].attributes) {
                    touched.nodes.push(node);
                }
                Self::Attributes { node, attributes }
            }
            Self::Name { node, name } => {
                let element = &mut tree[node];
                let tag = [&element.tag[..element.tag.len() - element.name.len()], &name].concat();
                element.end = element.end.as_ref().map(|end| end.replacen(&*element.tag, &tag, 1).into());
                element.tag = tag.into();
                touched.nodes.push(node);
                Self::Name { node, name: std::mem::replace(&mut element.name, name) }
            }
            Self::Attach { node, parent, position, indent } => {
                tree[parent].content.insert(position, Child::Element(node));
                tree[node].parent = Some(parent);
                touched.nodes.push(node);
                touched.parents.push(parent);
                Self::Detach { node, parent, position, indent: std::mem::replace(&mut tree[node].indent, indent) }
            }
            Self::Detach { node, parent, position, indent } => {
                tree[parent].content.remove(position);
                tree[node].parent = None;
                touched.nodes.push(node);
                touched.parents.push(parent);
                Self::Attach { node, parent, position, indent: std::mem::replace(&mut tree[node].indent, indent) }
            }
        }
    }
}

/// Declaring a prefix on the root mustn't count as a change to the whole drawing.
fn changes_meaning(old: &[Attribute], new: &[Attribute]) -> bool {
    fn meaning(attributes: &[Attribute]) -> impl Iterator<Item = (&str, &str)> {
        let pairs = attributes.iter().map(|attribute| (&*attribute.name, &*attribute.value));
        pairs.filter(|(name, _)| !name.starts_with("xmlns:"))
    }
    !meaning(old).eq(meaning(new))
}

/// Takes `steps` last to first, and returns the steps that reverse them in the same way.
pub(crate) fn reverse(steps: Vec<Step>, tree: &mut Tree, touched: &mut Touched) -> Vec<Step> {
    steps.into_iter().rev().map(|step| step.take(tree, touched)).collect()
}

/// Carries out edits, and records how to reverse them.
pub(crate) struct Recorder<'a> {
    pub tree: &'a mut Tree,
    pub touched: &'a mut Touched,
    pub reversal: &'a mut Vec<Step>,
}

impl Recorder<'_> {
    /// Returns the elements that the edit inserted.
    pub fn perform(&mut self, edit: &Edit) -> Result<Vec<NodeKey>, EditError> {
        if edit.target().is_some_and(|node| !self.tree.is_attached(node)) {
            return Err(EditError::Missing);
        }
        match edit {
            Edit::SetAttribute { node, name, value } => self.set_attribute(*node, name, value.as_deref())?,
            Edit::Remove { node } => self.detach(*node)?,
            Edit::Move { node, parent, before } => {
                if !self.tree.is_attached(*parent) {
                    return Err(EditError::Missing);
                }
                let declarations = self.declarations_lost(*node, *parent);
                self.detach(*node)?;
                if !self.tree.is_attached(*parent) {
                    return Err(EditError::Misplaced);
                }
                self.attach(*node, *parent, *before)?;
                declarations.iter().for_each(|(name, uri)| self.write_attribute(*node, name, Some(uri)));
            }
            Edit::Copy { node, parent, before } => return Ok(vec![self.copy(*node, *parent, *before)?]),
            Edit::Rename { node, name } => {
                if self.tree[*node].kind != Kind::Shape || Kind::of(name, &[]) != Kind::Shape {
                    return Err(EditError::NotShape);
                }
                self.take(Step::Name { node: *node, name: name.as_str().into() });
            }
            Edit::Insert { parent, before, markup } => return self.insert(*parent, *before, markup),
        }
        Ok(Vec::new())
    }

    fn take(&mut self, step: Step) {
        self.reversal.push(step.take(self.tree, self.touched));
    }

    fn set_attribute(&mut self, node: NodeKey, name: &str, value: Option<&str>) -> Result<(), EditError> {
        if self.tree[node].attribute(name) == value {
            return Ok(());
        }
        if !is_writable_name(name) {
            return Err(EditError::AttributeName(name.to_owned()));
        }
        if self.tree[node].attribute(name).is_none() {
            self.declare_prefix_of(name);
        }
        self.write_attribute(node, name, value);
        Ok(())
    }

    fn write_attribute(&mut self, node: NodeKey, name: &str, value: Option<&str>) {
        let mut attributes = self.tree[node].attributes.clone();
        match (attributes.iter().position(|attribute| *attribute.name == *name), value) {
            (Some(index), Some(value)) => attributes[index] = attributes[index].with_value(value),
            (Some(index), None) => drop(attributes.remove(index)),
            (None, Some(value)) => {
                let added = Attribute::new(name, value, attributes.last().map_or(" ", Attribute::space));
                attributes.push(added);
            }
            (None, None) => return,
        }
        self.take(Step::Attributes { node, attributes });
    }

    fn declare_prefix_of(&mut self, name: &str) {
        let Some((prefix, _)) = name.split_once(':') else { return };
        if let Some((_, uri)) = KNOWN_PREFIXES.iter().find(|(known, _)| *known == prefix) {
            let declaration = format!("xmlns:{prefix}");
            if self.tree[NodeKey::ROOT].attribute(&declaration).is_none() {
                self.write_attribute(NodeKey::ROOT, &declaration, Some(uri));
            }
        }
    }

    fn insert(&mut self, parent: NodeKey, before: Option<NodeKey>, markup: &str) -> Result<Vec<NodeKey>, EditError> {
        if !self.tree.is_attached(parent) {
            return Err(EditError::Missing);
        }
        let nodes = self.tree.parse_fragment(markup)?;
        // In a file that says `<svg:path>`, unprefixed elements are in no namespace, and browsers wouldn't draw them.
        let needs_namespace =
            self.tree[NodeKey::ROOT].tag.contains(':') && self.inherited(parent, "xmlns") != Some(SVG_NAMESPACE);
        for &node in &nodes {
            if needs_namespace && self.tree[node].attribute("xmlns").is_none() {
                self.tree[node].attributes.push(Attribute::new("xmlns", SVG_NAMESPACE, " "));
            }
            self.attach(node, parent, before)?;
            let indent = self.tree[node].indent.clone();
            let new_line = &indent[indent.rfind("\r\n").or(indent.rfind('\n')).unwrap_or(indent.len())..];
            for key in self.tree.subtree(node).collect::<Vec<_>>() {
                let element = &mut self.tree[key];
                if !new_line.is_empty() {
                    element.end = element.end.as_ref().map(|end| end.replace('\n', new_line).into());
                    if key != node {
                        element.indent = element.indent.replace('\n', new_line).into();
                    }
                }
                let names = element.attributes.iter().map(|attribute| &attribute.name).chain([&element.name]);
                for name in names.filter(|name| name.contains(':')).cloned().collect::<Vec<_>>() {
                    self.declare_prefix_of(&name);
                }
            }
        }
        Ok(nodes)
    }

    fn copy(&mut self, node: NodeKey, parent: NodeKey, before: Option<NodeKey>) -> Result<NodeKey, EditError> {
        if !self.tree.is_attached(parent) {
            return Err(EditError::Missing);
        }
        if node == NodeKey::ROOT {
            return Err(EditError::Misplaced);
        }
        if self.tree.elements.len() + self.tree.subtree(node).count() > MAX_ELEMENTS {
            return Err(OpenError::TooManyElements.into());
        }
        let copy = self.tree.duplicate(node, None);
        self.attach(copy, parent, before)?;
        for (name, uri) in self.declarations_lost(node, parent) {
            self.write_attribute(copy, &name, Some(&uri));
        }
        Ok(copy)
    }

    /// The namespace declarations that hold for `node` where it is, and wouldn't under `parent`.
    fn declarations_lost(&self, node: NodeKey, parent: NodeKey) -> Vec<(String, String)> {
        let around = self.tree.lineage(node).skip(1).flat_map(|key| self.tree[key].attributes());
        around
            .filter(|(name, _)| name.split(':').next() == Some("xmlns") && self.tree[node].attribute(name).is_none())
            .filter(|&(name, uri)| self.inherited(node, name) == Some(uri) && self.inherited(parent, name) != Some(uri))
            .map(|(name, uri)| (name.to_owned(), uri.to_owned()))
            .collect()
    }

    fn inherited(&self, node: NodeKey, name: &str) -> Option<&str> {
        self.tree.lineage(node).find_map(|key| self.tree[key].attribute(name))
    }

    fn position(&self, node: NodeKey, parent: NodeKey) -> Result<usize, EditError> {
        let content = &self.tree[parent].content;
        let mut from_both_ends = (0..content.len().div_ceil(2)).flat_map(|front| [front, content.len() - 1 - front]);
        from_both_ends.find(|&at| matches!(content[at], Child::Element(key) if key == node)).ok_or(EditError::Misplaced)
    }

    fn detach(&mut self, node: NodeKey) -> Result<(), EditError> {
        let parent = self.tree[node].parent.ok_or(EditError::Misplaced)?;
        let position = self.position(node, parent)?;
        self.take(Step::Detach { node, parent, position, indent: Box::default() });
        Ok(())
    }

    fn attach(&mut self, node: NodeKey, parent: NodeKey, before: Option<NodeKey>) -> Result<(), EditError> {
        if self.tree.lineage(parent).count() + self.tree.height(node) > MAX_DEPTH {
            return Err(OpenError::TooDeep.into());
        }
        let position = match before {
            Some(sibling) => self.position(sibling, parent)?,
            None => self.tree[parent].content.len(),
        };
        let indent = match before.or(self.tree[parent].children().next_back()) {
            Some(sibling) => self.tree[sibling].indent.clone(),
            None => match self.tree[parent].end.as_deref().and_then(|end| end.split_once('<')) {
                Some((space, _)) if space.contains('\n') => [space, INDENT].concat().into(),
                _ => Box::default(),
            },
        };
        self.take(Step::Attach { node, parent, position, indent });
        Ok(())
    }
}

fn is_writable_name(name: &str) -> bool {
    let (prefix, local) = name.split_once(':').unwrap_or(("xml", name));
    (prefix == "xml" || KNOWN_PREFIXES.iter().any(|(known, _)| *known == prefix))
        && local != "xmlns"
        && local.starts_with(|character: char| character.is_ascii_alphabetic())
        && local.chars().all(|character| character.is_ascii_alphanumeric() || matches!(character, '-' | '_' | '.'))
}
