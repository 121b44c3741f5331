//! What can be downloaded: the entries of `models/manifest.json`.

use serde::Deserialize;

/// A model that the store can download.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    /// What commands call it, and the name of its folder.
    pub name: String,
    /// What it adds, in one line for a designer.
    pub purpose: String,
    /// The SPDX name of its licence.
    pub license: String,
    /// Its repository on the model hub.
    pub repository: String,
    /// The branch or commit to fetch. The checksums, not this, fix the content.
    pub revision: String,
    /// Whether it is one of the encoders that the assist uses.
    pub assist: bool,
    /// The files that it needs.
    pub files: Vec<ModelFile>,
}

/// One file of a [`Model`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelFile {
    /// Its name, in the repository and in the store.
    pub name: String,
    /// Its length in bytes.
    pub size: u64,
    /// Its SHA-256, in lower-case hexadecimal.
    pub sha256: String,
}

impl Model {
    /// The bytes of all its files.
    pub fn size(&self) -> u64 {
        self.files.iter().map(|file| file.size).sum()
    }

    pub(super) fn built_in() -> Vec<Self> {
        serde_json::from_str(include_str!("../../../../models/manifest.json")).expect("the embedded manifest is valid")
    }
}
