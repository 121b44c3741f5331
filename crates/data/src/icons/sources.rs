//! The icon sets in the library, and what has to be known about each.

use crate::cache::Package;

/// How a set names its icons.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// After interface actions and things, with logos marked or absent.
    Curated,
    /// The same, with unmarked logos among them.
    Mixed,
    /// After Unicode's emoji: a "mouse" is the animal.
    Emoji,
}

pub struct Source {
    /// Its prefix in Iconify.
    pub id: &'static str,
    /// From 0 to 1: how cleanly and recognisably it draws, and how well its shapes edit. Model-labelled.
    pub quality: f32,
    pub naming: Naming,
    /// Endings of the names of further weights and sizes of its drawings.
    pub skipped_endings: &'static [&'static str],
    /// Categories that other sets cover well enough.
    pub skipped_categories: &'static [&'static str],
    /// Its makers' own package and the licence file in it, where there is one that names the copyright holders.
    pub license_file: Option<(Package, &'static str)>,
}

const fn source(id: &'static str, quality: f32, naming: Naming) -> Source {
    Source { id, quality, naming, skipped_endings: &[], skipped_categories: &[], license_file: None }
}

impl Source {
    const fn skipping(self, skipped_endings: &'static [&'static str]) -> Self {
        Self { skipped_endings, ..self }
    }

    const fn licensed_in(self, package: Package, file: &'static str) -> Self {
        Self { license_file: Some((package, file)), ..self }
    }
}

pub const LUCIDE: Package = Package("lucide-static@1.94.0");
pub const TABLER: Package = Package("@tabler/icons@3.60.0");
pub const PHOSPHOR: Package = Package("@phosphor-icons/core@2.1.1");
const ICON_PARK: Package = Package("@icon-park/svg@1.4.2");

/// Of two icons that look the same, the one from the earlier set is kept.
pub const SOURCES: &[Source] = {
    use Naming::{Curated, Emoji, Mixed};
    &[
        source("lucide", 1.0, Curated).licensed_in(LUCIDE, "LICENSE"),
        source("tabler", 0.85, Curated).licensed_in(TABLER, "LICENSE"),
        source("ph", 0.95, Curated)
            .skipping(&["-thin", "-light", "-bold", "-duotone"])
            .licensed_in(PHOSPHOR, "LICENSE"),
        source("mdi", 0.8, Curated),
        source("lucide-lab", 0.8, Curated).licensed_in(Package("@lucide/lab@0.7.0"), "LICENSE"),
        source("hugeicons", 0.75, Mixed).licensed_in(Package("@hugeicons/core-free-icons@4.4.0"), "LICENSE.md"),
        source("mingcute", 0.75, Mixed),
        source("iconoir", 0.7, Mixed).licensed_in(Package("iconoir@7.12.1"), "LICENSE"),
        source("boxicons", 0.65, Curated).licensed_in(Package("@boxicons/core@1.0.6"), "LICENSE"),
        source("material-symbols", 0.6, Mixed).skipping(&["-rounded", "-sharp", "-outline"]),
        source("pinhead", 0.65, Curated),
        source("healthicons", 0.6, Curated).skipping(&["-24px"]).licensed_in(Package("healthicons@2.0.0"), "LICENSE"),
        source("icon-park-outline", 0.5, Mixed).licensed_in(ICON_PARK, "LICENSE"),
        source("fluent-emoji-high-contrast", 0.65, Emoji),
        source("fluent-emoji-flat", 0.95, Emoji),
        source("noto", 0.85, Emoji),
        Source { skipped_categories: &["People & Body", "Symbols", "Flags"], ..source("noto-v1", 0.6, Emoji) },
        source("flat-color-icons", 0.8, Mixed),
        source("glyphs-poly", 0.75, Mixed),
        source("icon-park", 0.0, Mixed).licensed_in(ICON_PARK, "LICENSE"),
    ]
};
