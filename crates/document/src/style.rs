//! Reading and setting one element's style properties, wherever the file keeps them.
//!
//! A presentation attribute loses to a style sheet, which loses to the `style` attribute.

use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, StyleSheet};

use crate::{Document, Edit, NodeKey};

impl Document {
    /// The value that `key` itself gives to a style property. Inheritance isn't followed.
    pub fn style(&self, key: NodeKey, property: &str) -> Option<&str> {
        let (inline, sheet) = (self.inline_declaration(key, property), self.sheet_declaration(key, property));
        let winner = sheet.into_iter().chain(inline).max_by_key(|declaration| declaration.important);
        winner.map(|declaration| declaration.value).or_else(|| self[key].attribute(property))
    }

    /// The edit that gives `key` a style property. It changes only that element, never a class that others share.
    pub fn style_edit(&self, key: NodeKey, property: &str, value: &str) -> Edit {
        let style = self[key].attribute("style").unwrap_or_default();
        if let Some(declaration) = self.inline_declaration(key, property) {
            let start = declaration.value.as_ptr().addr() - style.as_ptr().addr();
            return Edit::set(
                key,
                "style",
                [&style[..start], value, &style[start + declaration.value.len()..]].concat(),
            );
        }
        let Some(shared) = self.sheet_declaration(key, property) else { return Edit::set(key, property, value) };
        let separator = if style.trim().is_empty() || style.trim_end().ends_with(';') { "" } else { ";" };
        let priority = if shared.important { " !important" } else { "" };
        Edit::set(key, "style", format!("{style}{separator}{property}:{value}{priority}"))
    }

    fn inline_declaration(&self, key: NodeKey, property: &str) -> Option<Declaration<'_>> {
        winner(DeclarationTokenizer::from(self[key].attribute("style")?), property)
    }

    fn sheet_declaration(&self, key: NodeKey, property: &str) -> Option<Declaration<'_>> {
        let mut sheet = StyleSheet::new();
        for text in self.style_sheets().filter_map(|sheet| self[sheet].text()).filter(|text| text.contains(property)) {
            sheet.parse_more(text);
        }
        // simplecss keeps its rules in order of specificity.
        let rules = sheet.rules.into_iter().filter(|rule| rule.selector.matches(&Selectable { document: self, key }));
        winner(rules.flat_map(|rule| rule.declarations), property)
    }
}

/// The last declaration of `property`, unless an earlier one is `!important`.
fn winner<'a>(declarations: impl Iterator<Item = Declaration<'a>>, property: &str) -> Option<Declaration<'a>> {
    declarations.filter(|declaration| declaration.name == property).max_by_key(|declaration| declaration.important)
}

struct Selectable<'a> {
    document: &'a Document,
    key: NodeKey,
}

impl simplecss::Element for Selectable<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.document[self.key].parent().map(|key| Self { key, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let siblings = self.document[self.document[self.key].parent()?].children();
        siblings.take_while(|&sibling| sibling != self.key).last().map(|key| Self { key, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.document[self.key].name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.document[self.key].attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
