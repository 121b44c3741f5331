//! Iconify's JSON, in which hundreds of icon sets are published alike.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use crate::cache::{Cache, Package};

pub const PACKAGE: Package = Package("@iconify/json@2.2.535");

/// The side of an icon whose set states none.
const DEFAULT_SIDE: f64 = 16.0;

/// One icon set.
#[derive(Deserialize)]
pub struct Collection {
    pub info: Info,
    icons: BTreeMap<String, Body>,
    #[serde(default)]
    aliases: BTreeMap<String, Alias>,
    /// The names of the icons in each category.
    #[serde(default)]
    pub categories: BTreeMap<String, Vec<String>>,
    width: Option<f64>,
    height: Option<f64>,
}

#[derive(Deserialize)]
pub struct Info {
    pub name: String,
    pub author: Author,
    pub license: License,
    /// Whether its icons have colours of their own.
    #[serde(default)]
    pub palette: bool,
}

#[derive(Deserialize)]
pub struct Author {
    pub name: String,
    #[serde(default)]
    pub url: String,
}

#[derive(Deserialize)]
pub struct License {
    #[serde(default)]
    pub spdx: String,
}

#[derive(Deserialize)]
struct Body {
    body: String,
    width: Option<f64>,
    height: Option<f64>,
    /// Withdrawn by its makers, and kept only for old links.
    #[serde(default)]
    hidden: bool,
}

#[derive(Deserialize)]
struct Alias {
    parent: String,
    /// An alias with any other field is a turned or flipped copy, which means something else.
    #[serde(flatten)]
    changes: BTreeMap<String, serde_json::Value>,
}

impl Collection {
    /// Unpacks the sets with these ids in one pass over the package, where loading them one by one takes a pass each.
    pub fn unpack<'a>(cache: &Cache, ids: impl Iterator<Item = &'a str>) -> Result<()> {
        cache.unpack(PACKAGE, &ids.map(file).collect::<Vec<_>>())
    }

    pub fn load(cache: &Cache, id: &str) -> Result<Self> {
        cache.json(PACKAGE, &file(id))
    }

    /// The sets with these ids, in order.
    pub fn load_all<'a>(cache: &Cache, ids: impl Iterator<Item = &'a str> + Clone) -> Result<Vec<Self>> {
        Self::unpack(cache, ids.clone())?;
        ids.map(|id| Self::load(cache, id)).collect()
    }

    /// A set of empty icons.
    #[cfg(test)]
    pub fn of_names(names: &[&str]) -> Self {
        let icons: serde_json::Map<_, _> =
            names.iter().map(|&name| (name.to_owned(), serde_json::json!({ "body": "" }))).collect();
        let info = serde_json::json!({ "name": "", "author": { "name": "" }, "license": {} });
        serde_json::from_value(serde_json::json!({ "info": info, "icons": icons })).unwrap()
    }

    /// The names of the icons that the set still publishes, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.icons.iter().filter(|(_, icon)| !icon.hidden).map(|(name, _)| name.as_str())
    }

    pub fn contains(&self, name: &str) -> bool {
        self.icons.contains_key(name)
    }

    /// Each other name for an icon, with the icon's own name.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, &str)> {
        let plain = self.aliases.iter().filter(|(_, alias)| alias.changes.is_empty());
        plain.map(|(name, alias)| (name.as_str(), alias.parent.as_str()))
    }

    /// One of [`Collection::names`] as a standalone file.
    pub fn svg(&self, name: &str) -> String {
        let Body { body, width, height, .. } = &self.icons[name];
        let (width, height) =
            (width.or(self.width).unwrap_or(DEFAULT_SIDE), height.or(self.height).unwrap_or(DEFAULT_SIDE));
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{body}</svg>"#)
    }
}

fn file(id: &str) -> String {
    format!("json/{id}.json")
}
