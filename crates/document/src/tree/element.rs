//! One element: what it means, and the exact text that it is written with.

use std::collections::VecDeque;
use std::sync::Arc;

use super::NodeKey;

/// What an element is to an editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The root, `<g>`, `<a>` or a plain `<switch>`: its children are layers of their own.
    Container,
    /// `<path>` or a basic shape.
    Shape,
    /// `<text>`.
    Text,
    /// `<image>`.
    Image,
    /// `<use>`, a nested `<svg>` or a styled `<switch>`: drawn and moved as a whole.
    Instance,
    /// `<inkloom:guide>`, a raster that only the editor shows.
    Guide,
    /// Definitions, metadata and anything else that isn't drawn where it stands.
    Other,
}

impl Kind {
    /// The kind of any element but the root.
    pub(crate) fn of(name: &str, attributes: &[Attribute]) -> Self {
        let is_inert =
            |attribute: &Attribute| matches!(&*attribute.name, "id" | "xmlns") || attribute.name.contains(':');
        match name {
            "g" | "a" => Self::Container,
            // Illustrator wraps the whole artwork in a bare `<switch>`. usvg's group for a styled one has no id.
            "switch" if attributes.iter().all(is_inert) => Self::Container,
            "svg" | "switch" | "use" => Self::Instance,
            "path" | "rect" | "circle" | "ellipse" | "line" | "polyline" | "polygon" => Self::Shape,
            "text" => Self::Text,
            "image" => Self::Image,
            "inkloom:guide" => Self::Guide,
            _ => Self::Other,
        }
    }
}

/// An attribute or a namespace declaration.
#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    /// With the usual prefix of its namespace, whichever one the file uses.
    pub name: Box<str>,
    /// With entities expanded. Shared, because it may be a whole embedded image.
    pub value: Arc<str>,
    /// The text up to and including the opening quote, with the white space before the name.
    pub opening: Box<str>,
    /// The text between the quotes, where that differs from `value`.
    pub escaped: Option<Box<str>>,
}

impl Attribute {
    pub fn new(name: &str, value: &str, space: &str) -> Self {
        Self::written(name, format!("{space}{name}=\"").into(), value)
    }

    /// This attribute with another value, in the same spacing and quotes.
    pub fn with_value(&self, value: &str) -> Self {
        Self::written(&self.name, self.opening.clone(), value)
    }

    fn written(name: &str, opening: Box<str>, value: &str) -> Self {
        let value: String = value.chars().filter(|&character| is_xml_character(character)).collect();
        let escaped = Some(escape(&value)).filter(|escaped| *escaped != value).map(Into::into);
        Self { name: name.into(), value: value.into(), opening, escaped }
    }

    pub fn space(&self) -> &str {
        &self.opening[..self.opening.len() - self.opening.trim_start().len()]
    }

    pub fn write(&self, out: &mut String) {
        out.push_str(&self.opening);
        out.push_str(self.escaped.as_deref().unwrap_or(&self.value));
        out.extend(self.opening.chars().next_back());
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Child {
    Element(NodeKey),
    /// Text, comments, CDATA and processing instructions, as written.
    Source(Arc<str>),
}

/// An element of a [`Document`](crate::Document).
#[derive(Clone, Debug)]
pub struct Element {
    pub(crate) parent: Option<NodeKey>,
    /// The local name for SVG's elements, and otherwise the name with its namespace's usual prefix.
    pub(crate) name: Box<str>,
    pub(crate) kind: Kind,
    /// The white space before the start tag. It comes and goes with the element.
    pub(crate) indent: Box<str>,
    /// The name as the file spells it.
    pub(crate) tag: Box<str>,
    pub(crate) attributes: Vec<Attribute>,
    /// The white space between the last attribute and the end of the start tag.
    pub(crate) tag_space: Box<str>,
    /// A deque, so that taking a long run of children from either end, as grouping does, costs no more than the run.
    pub(crate) content: VecDeque<Child>,
    /// The end tag with the white space before it, or nothing for `<empty/>`.
    pub(crate) end: Option<Box<str>>,
    /// The character data of `<style>`, `<title>` and `<text>`.
    pub(crate) text: Option<Box<str>>,
}

impl Element {
    /// `path`, `g` and so on for SVG's elements; others have a prefix, as in `inkloom:guide`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What this element is to an editor. Inside anything but containers it is part of a definition, not a layer.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The parent, unless this is the root or has been deleted.
    pub fn parent(&self) -> Option<NodeKey> {
        self.parent
    }

    /// The child elements, back to front.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = NodeKey> + '_ {
        self.content.iter().filter_map(|child| match child {
            Child::Element(key) => Some(*key),
            Child::Source(_) => None,
        })
    }

    /// An attribute's value. Names in the `xlink`, `inkloom`, `inkscape` and `sodipodi` namespaces take those
    /// prefixes, whichever the file uses.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| *attribute.name == *name).map(|attribute| &*attribute.value)
    }

    /// Every attribute's name and value, namespace declarations included.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.iter().map(|attribute| (&*attribute.name, &*attribute.value))
    }

    /// The characters inside a `<style>`, `<title>` or `<text>`.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub(crate) fn is_style_sheet(&self) -> bool {
        &*self.name == "style"
    }
}

fn is_xml_character(character: char) -> bool {
    !matches!(character, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` as it must be written to stay text in an attribute or an element. Control characters, which XML can't
/// hold, are left out.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars().filter(|&character| is_xml_character(character)) {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&apos;"),
            // A parser turns these into spaces in an attribute unless they are references.
            '\t' | '\n' | '\r' => escaped.push_str(&format!("&#{};", u32::from(character))),
            _ => escaped.push(character),
        }
    }
    escaped
}
