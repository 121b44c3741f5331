//! Text to tree. roxmltree checks the XML and expands entities; its byte ranges let us keep the source.

use std::collections::VecDeque;

use roxmltree::Node;

use super::{Attribute, Child, Element, Kind, NodeKey, Tree};
use crate::{MAX_BYTES, MAX_DEPTH, MAX_ELEMENTS, NAMESPACE, OpenError};

pub(crate) const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// The prefixes that edits may use without declaring them, with their namespaces.
pub(crate) const KNOWN_PREFIXES: [(&str, &str); 4] = [
    ("xlink", "http://www.w3.org/1999/xlink"),
    ("inkloom", NAMESPACE),
    ("inkscape", "http://www.inkscape.org/namespaces/inkscape"),
    ("sodipodi", "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"),
];

const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

impl Tree {
    pub fn parse(source: &str) -> Result<Self, OpenError> {
        let xml = parse_xml(source)?;
        let root = xml.root_element();
        if &*element_name(root, "") != "svg" {
            return Err(OpenError::NotSvg(root.tag_name().name().to_owned()));
        }
        let mut tree = Self {
            prolog: source[..root.range().start].into(),
            epilog: source[root.range().end..].into(),
            ..Self::default()
        };
        tree.read(root, None, "", 1)?;
        tree[NodeKey::ROOT].kind = Kind::Container;
        Ok(tree)
    }

    /// Reads the elements in `markup` into the arena, detached, and returns the outermost ones.
    pub fn parse_fragment(&mut self, markup: &str) -> Result<Vec<NodeKey>, OpenError> {
        let declarations: String =
            KNOWN_PREFIXES.iter().map(|(prefix, uri)| format!(" xmlns:{prefix}=\"{uri}\"")).collect();
        let source = format!("<svg xmlns=\"{SVG_NAMESPACE}\"{declarations}>{markup}</svg>");
        let xml = parse_xml(&source)?;
        xml.root_element().children().filter(Node::is_element).map(|node| self.read(node, None, "", 2)).collect()
    }

    fn read(&mut self, node: Node, parent: Option<NodeKey>, indent: &str, depth: usize) -> Result<NodeKey, OpenError> {
        if depth > MAX_DEPTH {
            return Err(OpenError::TooDeep);
        }
        if self.elements.len() >= MAX_ELEMENTS {
            return Err(OpenError::TooManyElements);
        }
        let source = node.document().input_text();
        let range = node.range();
        let (element, rest) = start_tag(node, &source[range.clone()]);
        let key = NodeKey::from_index(self.elements.len());
        self.elements.push(Element { parent, indent: indent.into(), ..element });
        if rest.starts_with('/') {
            return Ok(key);
        }

        let mut cursor = range.end - rest.len() + 1;
        let mut content = Vec::new();
        for child in node.children().filter(Node::is_element) {
            // An element that an entity expands to has its range in the DTD.
            if child.range().start < cursor || child.range().end > range.end {
                self.has_entity_elements = true;
                continue;
            }
            let indent = push_source(&mut content, &source[cursor..child.range().start]);
            content.push(Child::Element(self.read(child, Some(key), indent, depth + 1)?));
            cursor = child.range().end;
        }
        let tail = &source[cursor..range.end];
        let (inside, end_tag) = tail.split_at(tail.rfind('<').unwrap_or(0));
        let space = push_source(&mut content, inside);
        self[key].content = content.into();
        self[key].end = Some([space, end_tag].concat().into());
        Ok(key)
    }
}

fn parse_xml(source: &str) -> Result<roxmltree::Document<'_>, OpenError> {
    if source.len() > MAX_BYTES {
        return Err(OpenError::TooLarge);
    }
    if source.trim().is_empty() {
        return Err(OpenError::Empty);
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(source, options).map_err(|error| {
        use roxmltree::Error::{NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
        match error {
            NodesLimitReached => OpenError::TooDeep,
            UnclosedRootNode | UnexpectedEndOfStream => OpenError::Malformed {
                line: source.lines().count(),
                cause: "the file ends before its elements are closed; it may have been cut short".to_owned(),
            },
            _ => OpenError::Malformed {
                line: error.pos().row as usize,
                cause: error.to_string().replace(&format!(" at {}", error.pos()), ""),
            },
        }
    })
}

/// Keeps what stands between two tags, and returns the white space at its end, which belongs to the next tag.
fn push_source<'a>(content: &mut Vec<Child>, between: &'a str) -> &'a str {
    let (source, space) = between.split_at(between.trim_end_matches(SPACE).len());
    if !source.is_empty() {
        content.push(Child::Source(source.into()));
    }
    space
}

/// Splits the start tag of `source`, which is well formed, and returns the text from its closing `>` or `/>` on.
///
/// roxmltree lists no namespace declarations among an element's attributes, so its ranges don't cover the tag.
fn start_tag<'a>(node: Node, source: &'a str) -> (Element, &'a str) {
    let name_end = source.find(|character| SPACE.contains(&character) || matches!(character, '/' | '>'));
    let (tag, mut rest) = source[1..].split_at(name_end.unwrap_or(1) - 1);
    let mut parsed = node.attributes();
    let mut attributes = Vec::with_capacity(parsed.len());
    while !rest.trim_start_matches(SPACE).starts_with(['/', '>'])
        && let Some(quote) = rest.find(['"', '\''])
        && let (opening, after) = rest.split_at(quote + 1)
        && let Some((written, after)) = after.split_once(&opening[quote..])
    {
        let spelled = opening[..quote].trim_matches(|character| character == '=' || SPACE.contains(&character));
        let (name, value) = match spelled.strip_prefix("xmlns").filter(|rest| rest.is_empty() || rest.starts_with(':'))
        {
            Some(prefix) => (spelled.into(), node.lookup_namespace_uri(prefix.strip_prefix(':')).unwrap_or(written)),
            None => parsed.next().map_or((spelled.into(), written), |attribute| {
                (usual_name(attribute.namespace(), attribute.name(), spelled), attribute.value())
            }),
        };
        let escaped = (written != value).then(|| written.into());
        attributes.push(Attribute { name, value: value.into(), opening: opening.into(), escaped });
        rest = after;
    }
    let (tag_space, rest) = rest.split_at(rest.len() - rest.trim_start_matches(SPACE).len());

    let name = element_name(node, tag);
    let text = matches!(&*name, "style" | "title" | "text")
        .then(|| node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect::<String>().into());
    let element = Element {
        parent: None,
        kind: Kind::of(&name, &attributes),
        name,
        indent: Box::default(),
        tag: tag.into(),
        attributes,
        tag_space: tag_space.into(),
        content: VecDeque::new(),
        end: None,
        text,
    };
    (element, rest)
}

fn usual_name(namespace: Option<&str>, local: &str, spelled: &str) -> Box<str> {
    match KNOWN_PREFIXES.iter().find(|(_, uri)| Some(*uri) == namespace) {
        Some((prefix, _)) => format!("{prefix}:{local}").into(),
        None => spelled.into(),
    }
}

fn element_name(node: Node, spelled: &str) -> Box<str> {
    let local = node.tag_name().name();
    match node.tag_name().namespace() {
        None | Some(SVG_NAMESPACE) => local.into(),
        // An element in a foreign default namespace must not pass for SVG's element of the same name.
        other if spelled.contains(':') => usual_name(other, local, spelled),
        other => usual_name(other, local, &format!(":{local}")),
    }
}
