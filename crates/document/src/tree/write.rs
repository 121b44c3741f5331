//! Tree to text, exactly as it was read unless a [`Rewrite`] says otherwise.

use super::{Child, NodeKey, Tree};

/// Departures from the source, for the copies of a document that are saved or handed to usvg.
pub(crate) trait Rewrite {
    /// Whether to write this element at all.
    fn includes(&self, _key: NodeKey) -> bool {
        true
    }

    /// An `id` to write in place of the element's own, which needs no escaping.
    fn id(&self, _key: NodeKey) -> Option<String> {
        None
    }

    /// Whether to leave an attribute out.
    fn omits(&self, _key: NodeKey, _name: &str) -> bool {
        false
    }

    /// Markup to add after the element's children.
    fn appended(&self, _key: NodeKey) -> Option<&str> {
        None
    }
}

pub(crate) struct Verbatim;

impl Rewrite for Verbatim {}

impl Tree {
    pub fn to_text(&self, rewrite: &impl Rewrite) -> String {
        let mut out = self.prolog.to_string();
        self.write(NodeKey::ROOT, rewrite, &mut out);
        out + &self.epilog
    }

    pub fn write(&self, key: NodeKey, rewrite: &impl Rewrite, out: &mut String) {
        let element = &self[key];
        let (id, appended) = (rewrite.id(key), rewrite.appended(key));
        out.extend(["<", &element.tag]);
        let is_omitted = |name: &str| (id.is_some() && name == "id") || rewrite.omits(key, name);
        for attribute in element.attributes.iter().filter(|attribute| !is_omitted(&attribute.name)) {
            attribute.write(out);
        }
        if let Some(id) = id {
            out.extend([" id=\"", &id, "\""]);
        }
        out.push_str(&element.tag_space);
        if element.end.is_none() && element.content.is_empty() && appended.is_none() {
            return out.push_str("/>");
        }
        out.push('>');
        for child in &element.content {
            match child {
                Child::Source(source) => out.push_str(source),
                Child::Element(child) if rewrite.includes(*child) => {
                    out.push_str(&self[*child].indent);
                    self.write(*child, rewrite, out);
                }
                Child::Element(_) => {}
            }
        }
        out.extend(appended);
        match &element.end {
            Some(end) => out.push_str(end),
            None => out.extend(["</", &element.tag, ">"]),
        }
    }
}
