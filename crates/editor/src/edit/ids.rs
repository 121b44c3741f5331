//! Ids and the references between them, so that edits neither break a link nor make an id twice.

use inkloom_document::{Document, Edit, Element, NodeKey, referenced_ids};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Draft, style};
use crate::error::Result;

/// The longest chain of gradients that borrow from each other. It only has to stop a cycle.
const LONGEST_CHAIN: usize = 32;

/// The id that `element` links to.
pub(super) fn link_of(element: &Element) -> Option<&str> {
    element.attribute("href").or(element.attribute("xlink:href"))?.trim().strip_prefix('#')
}

/// A document's ids at one moment. Finding them takes a walk over the whole of it.
#[derive(Default)]
pub(crate) struct Ids {
    owners: FxHashMap<String, NodeKey>,
    referenced: FxHashSet<String>,
    sheets: Vec<NodeKey>,
}

impl Ids {
    pub fn of(document: &Document) -> Self {
        let mut ids = Self::default();
        for key in document.subtree(NodeKey::ROOT) {
            let element = &document[key];
            if let Some(id) = element.attribute("id") {
                ids.owners.entry(id.to_owned()).or_insert(key);
            }
            ids.referenced.extend(referenced_ids(element).map(str::to_owned));
            ids.sheets.extend((element.name() == "style").then_some(key));
        }
        ids
    }

    pub fn is_referenced(&self, id: &str) -> bool {
        self.referenced.contains(id)
    }

    /// Whether an element with this id would clash with another, or catch a link that now leads nowhere.
    fn is_taken(&self, id: &str) -> bool {
        self.owners.contains_key(id) || self.is_referenced(id)
    }

    pub fn has_sheets(&self) -> bool {
        !self.sheets.is_empty()
    }

    pub fn has_sheet_that_mentions(&self, document: &Document, word: &str) -> bool {
        self.sheets.iter().any(|&sheet| document[sheet].text().is_some_and(|text| text.contains(word)))
    }

    /// Whether `id` is a gradient that is laid on the bounds of whatever it paints.
    pub fn is_gradient_on_bounds(&self, document: &Document, id: &str) -> bool {
        let find = |id: &str| self.owners.get(id).map(|&key| &document[key]);
        let mut chain = std::iter::successors(find(id), |gradient| find(link_of(gradient)?)).take(LONGEST_CHAIN);
        find(id).is_some_and(|paint| paint.name().ends_with("Gradient"))
            && chain.find_map(|gradient| gradient.attribute("gradientUnits")) != Some("userSpaceOnUse")
    }
}

/// Gives new ids to the elements in `copies` whose ids are among `existing`, and makes their links follow.
pub(crate) fn make_unique(draft: &mut Draft, copies: &[NodeKey], existing: &Ids) -> Result {
    let keys: Vec<_> = copies.iter().flat_map(|&copy| draft.document().subtree(copy)).collect();
    let id_of = |&key: &NodeKey| Some((key, draft.document()[key].attribute("id")?.to_owned()));
    let named: Vec<_> = keys.iter().filter_map(id_of).collect();
    let mut given: FxHashSet<String> = named.iter().map(|(_, id)| id.clone()).collect();
    let mut renamed = FxHashMap::default();
    let mut counters: FxHashMap<String, usize> = FxHashMap::default();
    for (key, id) in named.into_iter().filter(|(_, id)| existing.is_taken(id)) {
        let stem = id.rsplit_once('-').filter(|(_, count)| count.parse::<u32>().is_ok()).map_or(&*id, |parts| parts.0);
        let counter = counters.entry(stem.to_owned()).or_insert(1);
        let mut fresh = id.clone();
        while existing.is_taken(&fresh) || !given.insert(fresh.clone()) {
            *counter += 1;
            fresh = format!("{stem}-{counter}");
        }
        style::keeping_own(draft, &[key], Edit::set(key, "id", &*fresh))?;
        renamed.entry(id).or_insert(fresh);
    }
    let document = draft.document();
    let relinked = keys.iter().flat_map(|&key| {
        let links = referenced_ids(&document[key]).any(|id| renamed.contains_key(id));
        let attributes = document[key].attributes().filter(move |_| links);
        attributes.map(move |(name, value)| (key, name, value))
    });
    let edits: Vec<_> =
        relinked.filter_map(|(key, name, value)| Some(Edit::set(key, name, relink(name, value, &renamed)?))).collect();
    draft.apply(edits).map(drop)
}

/// An attribute's value with its links renamed, if it has any that were.
fn relink(name: &str, value: &str, renamed: &FxHashMap<String, String>) -> Option<String> {
    if matches!(name, "href" | "xlink:href") {
        return Some(format!("#{}", renamed.get(value.trim().strip_prefix('#')?)?));
    }
    let follow = |rest: &str| {
        let (target, after) = rest.split_once(')')?;
        let id = target.trim().trim_matches(['"', '\'']).trim().strip_prefix('#')?;
        Some(format!("#{}){after}", renamed.get(id)?))
    };
    let parts: Vec<_> = value.split("url(").map(|part| follow(part).unwrap_or_else(|| part.to_owned())).collect();
    Some(parts.join("url(")).filter(|relinked| relinked != value)
}
