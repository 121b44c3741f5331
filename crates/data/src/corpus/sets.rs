//! The icon sets in the corpus, by family.

use inkloom_library::corpus::Split;

use crate::icons::iconify::Collection;
use crate::icons::names::{self, Label};
use crate::icons::sources::{Naming, SOURCES, Source};

/// Families that no model trains on. Between them they have strokes, outlined fills, solids and flat colour.
const HELD_OUT: [&str; 3] = ["iconoir", "mynaui", "icons8"];

/// Endings of the names of two-tone icons, which are none of our three styles.
const TWO_TONE: &[&str] =
    &["-duotone", "-duotone-thin", "-duotone-regular", "-duotone-bold", "-two-tone", "-twotone", "-duo"];

/// Endings that give a size in pixels.
const SIZES: &str = "10 12 14 16 20 24 28 32 48 96";

/// An icon set, and what has to be known about it.
pub struct Member {
    /// Its prefix in Iconify.
    pub id: &'static str,
    /// Shared by sets with the same makers, or of which one is derived from the other.
    pub family: &'static str,
    /// From 0 to 1: how well it draws what its names say. Model-labelled.
    pub quality: f32,
    /// Words that end its names to give a weight or a size: the choices for the last word, then for the one before.
    endings: &'static [&'static str],
}

const fn set(id: &'static str, family: &'static str, quality: f32, endings: &'static [&'static str]) -> Member {
    Member { id, family, quality, endings }
}

/// Of two icons that look the same, the one from the earlier set is kept. Held-out sets come last, so what they
/// share with any other set is not tested on. Sets of logos, flags, file types and pixel art are not here.
pub const SETS: &[Member] = &[
    set("lucide", "lucide", 1.0, &[]),
    set("lucide-lab", "lucide", 0.9, &[]),
    set("tabler", "tabler", 1.0, &[]),
    set("ph", "phosphor", 1.0, &["thin light bold"]),
    set("mdi", "material", 0.9, &[]),
    set("material-symbols", "material", 0.8, &["rounded sharp"]),
    set("material-symbols-light", "material", 0.7, &["rounded sharp"]),
    set("ic", "material", 0.8, &[]),
    set("hugeicons", "hugeicons", 0.9, &[]),
    set("mingcute", "mingcute", 0.9, &[]),
    set("boxicons", "boxicons", 0.9, &[]),
    set("bx", "boxicons", 0.8, &[]),
    set("bxs", "boxicons", 0.8, &[]),
    set("fluent", "fluent", 0.9, &["filled regular light", SIZES]),
    set("fluent-mdl2", "fluent", 0.5, &[]),
    set("fluent-color", "fluent", 0.7, &[SIZES]),
    set("fluent-emoji-flat", "fluent-emoji", 1.0, &[]),
    set("fluent-emoji-high-contrast", "fluent-emoji", 0.8, &[]),
    set("noto", "noto", 0.8, &[]),
    set("noto-v1", "noto", 0.7, &[]),
    set("glyphs", "glyphs", 0.8, &["bold"]),
    set("glyphs-poly", "glyphs", 0.9, &[]),
    set("icon-park-outline", "icon-park", 0.8, &[]),
    set("icon-park-solid", "icon-park", 0.7, &[]),
    set("icon-park", "icon-park", 0.4, &[]),
    set("marketeq", "marketeq", 0.5, &[]),
    set("pinhead", "maki", 0.8, &[]),
    set("maki", "maki", 0.7, &[]),
    set("temaki", "maki", 0.6, &[]),
    set("osmic", "maki", 0.6, &[SIZES]),
    set("healthicons", "healthicons", 0.7, &["24px"]),
    set("iconmind", "iconmind", 0.4, &["thin regular bold"]),
    set("keyline-icons", "keyline", 0.8, &["fill", "sharp"]),
    set("reicon", "reicon", 0.7, &[]),
    set("ri", "remix", 0.8, &["line fill"]),
    set("griddy-icons", "griddy", 0.8, &[]),
    set("uil", "unicons", 0.8, &[]),
    set("uit", "unicons", 0.7, &[]),
    set("uis", "unicons", 0.8, &[]),
    set("tdesign", "tdesign", 0.7, &[]),
    set("si", "sargam", 0.8, &["line fill"]),
    set("majesticons", "majesticons", 0.8, &["line"]),
    set("gg", "gg", 0.5, &["o r"]),
    set("flowbite", "flowbite", 0.8, &[]),
    set("akar-icons", "akar", 0.8, &[]),
    set("proicons", "proicons", 0.8, &[]),
    set("meteor-icons", "meteor", 0.7, &[]),
    set("prime", "prime", 0.7, &[]),
    set("fe", "feathericon", 0.7, &["o"]),
    set("eos-icons", "material", 0.4, &[]),
    set("bitcoin-icons", "bitcoin", 0.7, &[]),
    set("humbleicons", "humble", 0.8, &[]),
    set("mi", "mono", 0.8, &[]),
    set("cuida", "cuida", 0.7, &[]),
    set("weui", "weui", 0.6, &[]),
    set("mage", "mage", 0.8, &[]),
    set("stash", "stash", 0.7, &["light"]),
    set("lineicons", "lineicons", 0.7, &[]),
    set("jam", "jam", 0.7, &["f"]),
    set("carbon", "carbon", 0.7, &[]),
    set("ion", "ionicons", 0.9, &["sharp"]),
    set("f7", "framework7", 0.7, &[]),
    set("ant-design", "ant", 0.7, &[]),
    set("uiw", "ant", 0.5, &["o"]),
    set("lsicon", "lsicon", 0.6, &[]),
    set("gravity-ui", "gravity", 0.8, &[]),
    set("at-icons", "at", 0.7, &[]),
    set("ep", "element", 0.7, &[]),
    set("charm", "charm", 0.8, &[]),
    set("bi", "bootstrap", 0.8, &[]),
    set("teenyicons", "teeny", 0.7, &[]),
    set("clarity", "clarity", 0.7, &["line"]),
    set("ix", "siemens", 0.6, &[]),
    set("octicon", "octicons", 0.8, &[SIZES]),
    set("radix-icons", "radix", 0.7, &[]),
    set("heroicons", "heroicons", 0.9, &["solid", "16 20"]),
    set("heroicons-outline", "heroicons", 0.9, &[]),
    set("heroicons-solid", "heroicons", 0.9, &[]),
    set("sidekickicons", "heroicons", 0.8, &["solid", "16 20"]),
    set("zondicons", "heroicons", 0.7, &[]),
    set("pajamas", "gitlab", 0.6, &[]),
    set("garden", "zendesk", 0.6, &[SIZES, "stroke"]),
    set("ooui", "wikimedia", 0.6, &["ltr rtl"]),
    set("oui", "opensearch", 0.5, &[]),
    set("qlementine-icons", "qlementine", 0.7, &[SIZES]),
    set("eva", "eva", 0.8, &[]),
    set("foundation", "foundation", 0.6, &[]),
    set("raphael", "raphael", 0.5, &[]),
    set("oi", "open-iconic", 0.7, &[]),
    set("simple-line-icons", "simple-line", 0.7, &[]),
    set("vaadin", "vaadin", 0.6, &["o"]),
    set("iconoir", "iconoir", 0.9, &[]),
    set("mynaui", "mynaui", 0.9, &[]),
    set("vadivam", "mynaui", 0.8, &[]),
    set("flat-color-icons", "icons8", 0.9, &[]),
    set("la", "icons8", 0.8, &[]),
    set("icons8", "icons8", 0.7, &[]),
    set("wpf", "icons8", 0.7, &[]),
];

impl Member {
    pub fn split(&self) -> Split {
        if HELD_OUT.contains(&self.family) { Split::HeldOut } else { Split::Train }
    }

    /// What the library knows of the set, with all of its weights and sizes. Any other set may hide logos.
    pub fn source(&self) -> Source {
        let known = SOURCES.iter().find(|source| source.id == self.id);
        Source {
            id: self.id,
            quality: self.quality,
            naming: known.map_or(Naming::Mixed, |source| source.naming),
            skipped_endings: TWO_TONE,
            skipped_categories: known.map_or(&[], |source| source.skipped_categories),
            license_file: known.and_then(|source| source.license_file),
        }
    }

    /// What the icon called `name` shows, whatever its weight and size.
    pub fn label(&self, collection: &Collection, name: &str) -> Option<Label> {
        let source = self.source();
        if source.naming == Naming::Emoji {
            return names::label(&source, collection, name);
        }
        // Google's older icons alone put the weight first: "round-pets".
        let mut stem = if self.id == "ic" { name.split_once('-')?.1 } else { name };
        for choices in self.endings {
            let Some((start, last)) = stem.rsplit_once('-') else { break };
            let is_subject = matches!(last, "light" | "bold") && names::is_own_subject(collection, stem);
            if choices.split(' ').any(|choice| choice == last) && !is_subject {
                stem = start;
            }
        }
        let mut label = names::label(&source, collection, stem)?;
        // Some sets number their drawings without a hyphen: "eraser2". "mp3" and "h1" are too short to be such.
        if let [.., b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', b'1'..=b'9'] = label.text.as_bytes() {
            label.text.pop();
        }
        Some(label)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_and_sizes_are_not_part_of_a_subject() {
        for (id, name, subject) in [
            ("fluent", "timer-10-24-regular", "timer 10"),
            ("material-symbols", "pets-outline-rounded", "pets"),
            ("ic", "round-pets", "pets"),
            ("iconmind", "bell-off-outline-thin", "bell off"),
            ("heroicons", "bell-20-solid", "bell"),
            ("reicon", "eraser2-filled", "eraser"),
            ("ph", "traffic-light-light", "traffic light"),
            ("ph", "traffic-light", "traffic light"),
        ] {
            let set = SETS.iter().find(|set| set.id == id).unwrap();
            let collection = Collection::of_names(&[name, "traffic-light-duotone"]);
            assert_eq!(set.label(&collection, name).unwrap().text, subject);
        }
    }

    #[test]
    fn held_out_sets_come_after_all_others() {
        assert!(SETS.is_sorted_by_key(|set| set.split() == Split::HeldOut));
        assert!(HELD_OUT.iter().all(|family| SETS.iter().any(|set| set.family == *family)));
    }
}
