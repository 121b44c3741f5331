//! Finds out which fonts and images a document uses, by resolving it and watching what usvg asks for.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use usvg::{Font, FontData, FontKey, FontResolver};

use super::bundle::{Bundle, Images};
use super::disk::{Disk, GENERIC_FAMILIES, SYSTEM_FONTS};
use super::{LinkProblem, Resources};
use crate::scene::{resolve_text, whole_copy};
use crate::{Document, NodeKey, ResolveError};

/// Hidden layers need their fonts and images too, for when the designer shows them.
const SHOW_EVERYTHING: &str = "* { display: inline !important }";

impl Bundle {
    /// Everything from `disk` that drawing `document` takes.
    pub fn gather(document: &Document, disk: &Disk) -> Result<Self, ResolveError> {
        let reaches_out = |key| matches!(document[key].name(), "text" | "image" | "feImage");
        if !document.tree.has_entity_elements && !document.subtree(NodeKey::ROOT).any(reaches_out) {
            return Ok(Self::default());
        }
        let recorder = Recorder { disk, fonts: Mutex::default(), images: Mutex::default() };
        resolve_text(&whole_copy(document), &recorder, Some(SHOW_EVERYTHING))?;

        let images = recorder.images.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut bundle = Self { images, ..Self::default() };
        // Keys follow the system's order, which decides among fallback fonts.
        for font in recorder.fonts.into_inner().unwrap_or_else(PoisonError::into_inner).values() {
            if !bundle.font_files.iter().any(|file| **file == font.as_bytes()) {
                bundle.font_files.push(Arc::new(font.as_bytes().to_vec()));
            }
            bundle.generic_families = GENERIC_FAMILIES.map(|generic| SYSTEM_FONTS.family_name(&generic).to_owned());
        }
        Ok(bundle)
    }
}

struct Recorder<'a> {
    disk: &'a Disk,
    fonts: Mutex<BTreeMap<FontKey, FontData>>,
    images: Mutex<Images>,
}

impl Resources for Recorder<'_> {
    fn fonts(&self) -> &dyn FontResolver {
        self
    }

    fn has_font_family(&self, family: &str) -> bool {
        self.disk.has_font_family(family)
    }

    fn linked_image(&self, href: &str) -> Result<Arc<Vec<u8>>, LinkProblem> {
        let mut images = self.images.lock().unwrap_or_else(PoisonError::into_inner);
        images.entry(href.to_owned()).or_insert_with(|| self.disk.linked_image(href)).clone()
    }
}

impl FontResolver for Recorder<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.disk.fonts().select_font(font)
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        self.disk.fonts().select_fallback(character, font, used)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let font = self.disk.fonts().load(key)?;
        self.fonts.lock().unwrap_or_else(PoisonError::into_inner).insert(key, font.clone());
        Some(font)
    }
}
