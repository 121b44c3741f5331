//! Reading and setting one element's style properties, wherever the file keeps them.
//!
//! A presentation attribute loses to a style sheet, which loses to the `style` attribute.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use simplecss::{
    AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, Selector, SelectorToken, SelectorTokenizer,
    StyleSheet,
};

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
        let classes = self[key].attribute("class").unwrap_or_default();
        let mut rules: Vec<&Rule> = self.style_sheets().flat_map(|(_, sheet)| sheet.rules_for(classes)).collect();
        let element = Selectable { document: self, key };
        rules.retain(|rule| Selector::parse(&rule.selector).is_some_and(|selector| selector.matches(&element)));
        rules.sort_by_key(|rule| rule.specificity);
        let declarations = rules.into_iter().flat_map(|rule| &rule.declarations);
        winner(
            declarations.map(|(name, value, important)| Declaration { name, value, important: *important }),
            property,
        )
    }
}

/// The rules of one `<style>`, indexed so that a file with a class for every shape isn't searched whole for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    rules: Vec<Rule>,
    /// Positions in `rules`, by a class that the selected element must have, or else under the empty name.
    by_class: FxHashMap<String, Vec<usize>>,
}

#[derive(Clone, Debug)]
struct Rule {
    selector: String,
    specificity: [u8; 3],
    /// Name, value, and whether it is `!important`.
    declarations: Vec<(String, String, bool)>,
}

impl Sheet {
    pub fn parse(text: &str) -> Self {
        let mut sheet = Self::default();
        for rule in StyleSheet::parse(text).rules {
            let selector = rule.selector.to_string();
            let class = SelectorTokenizer::from(&*selector).flatten().fold("", |class, token| match token {
                SelectorToken::AttributeSelector("class", AttributeOperator::Contains(name)) => name,
                SelectorToken::DescendantCombinator
                | SelectorToken::ChildCombinator
                | SelectorToken::AdjacentCombinator => "",
                _ => class,
            });
            sheet.by_class.entry(class.to_owned()).or_default().push(sheet.rules.len());
            let declarations =
                rule.declarations.iter().map(|it| (it.name.into(), it.value.into(), it.important)).collect();
            sheet.rules.push(Rule { selector, specificity: rule.selector.specificity(), declarations });
        }
        sheet
    }

    /// Whether any rule depends on an element's place among its siblings.
    pub fn selects_by_position(&self) -> bool {
        self.rules.iter().any(|rule| rule.selector.contains('+') || rule.selector.contains(":first-child"))
    }

    /// The rules that may match an element with these classes, in the sheet's order.
    fn rules_for(&self, classes: &str) -> impl Iterator<Item = &Rule> + use<'_> {
        let lists = classes.split_ascii_whitespace().chain([""]).filter_map(|class| self.by_class.get(class));
        lists.flatten().copied().collect::<BTreeSet<usize>>().into_iter().map(|position| &self.rules[position])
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
