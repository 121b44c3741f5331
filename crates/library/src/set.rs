//! The icon sets, their licences, and the notices that those require.

use serde::{Deserialize, Serialize};

/// The one licence in the library that asks for no notice.
const PUBLIC_DOMAIN: &str = "CC0-1.0";

/// A family of icons under one licence.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct IconSet {
    /// What a shape carries as `inkloom:set`, such as `lucide`.
    pub id: String,
    /// The name that its makers use.
    pub name: String,
    /// Its makers, as the set's metadata names them.
    pub author: String,
    /// Where the set is published.
    pub url: String,
    /// The SPDX identifier that a shape carries as `inkloom:license`.
    pub license: String,
    /// The set's copyright notice and the whole text of its licence.
    pub license_text: String,
}

impl IconSet {
    /// The credit and the licence, as they must accompany a copy.
    pub fn notice(&self) -> String {
        let Self { id, name, author, url, license, license_text } = self;
        format!("{name} ({id}), by {author}\n{url}\nLicence: {license}\n\n{}\n", license_text.trim_end())
    }
}

/// The text that must accompany artwork from `sets`, if any of them asks for one.
pub(crate) fn notices<'a>(sets: impl Iterator<Item = &'a IconSet>) -> Option<String> {
    // Apache-2.0 asks that changes be declared.
    const INTRODUCTION: &str = "This artwork contains shapes from the icon sets below. The shapes have been converted \
                                and may have been\nmodified. Their licences ask that this notice go with every copy.\n";
    let notices: Vec<_> = sets.filter(|set| set.license != PUBLIC_DOMAIN).map(IconSet::notice).collect();
    let rule = format!("\n{}\n\n", "=".repeat(80));
    (!notices.is_empty()).then(|| format!("{INTRODUCTION}{rule}{}", notices.join(&rule)))
}
