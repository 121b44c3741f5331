//! The fonts and images that one document uses, as bytes that can cross into wasm.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use usvg::fontdb::{Database, Source};
use usvg::{FontResolver, FontdbResolver};

use super::{LinkProblem, Resources};

/// `names` are the fonts for serif, sans-serif, monospace, cursive and fantasy, in that order.
pub(super) fn set_generic_families(fonts: &mut Database, names: &[String; 5]) {
    let [serif, sans_serif, monospace, cursive, fantasy] = names;
    fonts.set_serif_family(serif);
    fonts.set_sans_serif_family(sans_serif);
    fonts.set_monospace_family(monospace);
    fonts.set_cursive_family(cursive);
    fonts.set_fantasy_family(fantasy);
}

pub(super) fn has_family(fonts: &Database, family: &str) -> bool {
    fonts.faces().any(|face| face.families.iter().any(|(name, _)| name == family))
}

/// What each link gave.
pub(super) type Images = BTreeMap<String, Result<Arc<Vec<u8>>, LinkProblem>>;

/// Resources held in memory. The default has none.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Bundle {
    pub(super) font_files: Vec<Arc<Vec<u8>>>,
    pub(super) generic_families: [String; 5],
    pub(super) images: Images,
    #[serde(skip)]
    pub(super) fonts: OnceLock<(Arc<Database>, FontdbResolver)>,
}

impl Bundle {
    fn loaded_fonts(&self) -> &(Arc<Database>, FontdbResolver) {
        self.fonts.get_or_init(|| {
            let mut fonts = Database::new();
            for file in &self.font_files {
                fonts.load_font_source(Source::Binary(file.clone()));
            }
            set_generic_families(&mut fonts, &self.generic_families);
            let fonts = Arc::new(fonts);
            (fonts.clone(), FontdbResolver::new(|| fonts))
        })
    }
}

impl Resources for Bundle {
    fn fonts(&self) -> &dyn FontResolver {
        &self.loaded_fonts().1
    }

    fn has_font_family(&self, family: &str) -> bool {
        has_family(&self.loaded_fonts().0, family)
    }

    fn linked_image(&self, href: &str) -> Result<Arc<Vec<u8>>, LinkProblem> {
        self.images.get(href).cloned().unwrap_or(Err(LinkProblem::OutsideFolder))
    }
}
