//! The tags and synonyms that the makers of some sets publish.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use inkloom_library::split_words;
use serde::Deserialize;

use super::sources::{LUCIDE, PHOSPHOR, TABLER};
use crate::cache::{Cache, Package};

pub const EMOJIBASE: Package = Package("emojibase-data@18.0.0");

/// Chat programs' short codes, which name an emoji as people do: "coffee" for "hot beverage".
const SHORT_CODES: [&str; 3] = ["github", "iamcal", "emojibase"];

/// Phosphor publishes its tags as a JavaScript module only.
const PRINT_PHOSPHOR_TAGS: &str = "import(require('url').pathToFileURL(process.argv[1]))\
    .then(({ icons }) => console.log(JSON.stringify(Object.fromEntries(icons.map(icon => [icon.name, icon.tags])))))";

/// Lists of words or phrases, by the name of what they describe.
pub type Table = BTreeMap<String, Vec<String>>;

pub struct Tags {
    /// By the id of the set, then by the icon's name.
    pub by_set: BTreeMap<&'static str, Table>,
    /// By the emoji's label.
    pub emoji_tags: Table,
    pub emoji_aliases: Table,
}

#[derive(Deserialize)]
struct Tagged {
    /// Tabler's tags include numbers and nulls.
    #[serde(default)]
    tags: Vec<serde_json::Value>,
}

#[derive(Deserialize)]
struct Emoji {
    label: String,
    hexcode: String,
    #[serde(default)]
    tags: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl Tags {
    pub fn load(cache: &Cache) -> Result<Self> {
        let tabler: BTreeMap<String, Tagged> = cache.json(TABLER, "icons.json")?;
        let strings = |icon: Tagged| icon.tags.iter().filter_map(|tag| Some(tag.as_str()?.to_owned())).collect();
        let by_set = BTreeMap::from([
            ("lucide", cache.json(LUCIDE, "tags.json")?),
            ("tabler", tabler.into_iter().map(|(name, icon)| (name, strings(icon))).collect()),
            ("ph", phosphor_tags(cache)?),
        ]);

        let emoji: Vec<Emoji> = cache.json(EMOJIBASE, "en/data.json")?;
        // Iconify keeps the "s" of a possessive, which `split_words` drops.
        let label = |emoji: &Emoji| split_words(&emoji.label.replace('’', "")).join(" ");
        let mut emoji_aliases = Table::new();
        for file in SHORT_CODES {
            let mut codes: BTreeMap<String, OneOrMany> =
                cache.json(EMOJIBASE, &format!("en/shortcodes/{file}.json"))?;
            for emoji in &emoji {
                let aliases = emoji_aliases.entry(label(emoji)).or_default();
                match codes.remove(&emoji.hexcode) {
                    Some(OneOrMany::One(code)) => aliases.push(code),
                    Some(OneOrMany::Many(codes)) => aliases.extend(codes),
                    None => {}
                }
            }
        }
        Ok(Self {
            by_set,
            emoji_tags: emoji.into_iter().map(|emoji| (label(&emoji), emoji.tags)).collect(),
            emoji_aliases,
        })
    }
}

fn phosphor_tags(cache: &Cache) -> Result<Table> {
    let module = std::path::absolute(cache.path(PHOSPHOR, "dist/index.mjs")?)?;
    let output =
        Command::new("node").args(["-e", PRINT_PHOSPHOR_TAGS]).arg(module).output().context("cannot run node")?;
    ensure!(
        output.status.success(),
        "node could not read Phosphor's tags: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let mut table: Table = serde_json::from_slice(&output.stdout)?;
    // Release notes such as "*new*".
    table.values_mut().for_each(|tags| tags.retain(|tag| !tag.starts_with('*')));
    Ok(table)
}
