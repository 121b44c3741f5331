//! Finds icons that show what an earlier one does, pixel for pixel or nearly.

use std::collections::{HashMap, HashSet};

use inkloom_library::{Drawing, Style};
use serde::{Deserialize, Serialize};

/// Pixels along a side: the size at which icons are designed to read.
const SIDE: usize = 24;

/// The share of their ink by which two icons of one subject must differ.
const MIN_DIFFERENCE: f32 = 0.03;

/// How dark each pixel of an icon is on white paper.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Thumbnail(Vec<u8>);

impl Thumbnail {
    pub fn of(drawing: &Drawing) -> Self {
        let darkness = |[red, green, blue, alpha]: [u8; 4]| alpha.saturating_sub(red / 4 + green / 2 + blue / 4);
        Self(drawing.render(drawing.size.to_rect(), SIDE).into_iter().map(darkness).collect())
    }

    fn is_like(&self, other: &Self) -> bool {
        let pairs = || self.0.iter().zip(&other.0);
        let difference: u32 = pairs().map(|(left, right)| u32::from(left.abs_diff(*right))).sum();
        let ink: u32 = pairs().map(|(left, right)| u32::from(*left.max(right))).sum();
        (difference as f32) < MIN_DIFFERENCE * ink as f32
    }
}

/// The icons that have been kept so far.
#[derive(Default)]
pub struct Seen {
    pictures: HashSet<Thumbnail>,
    by_subject: HashMap<(String, bool), Vec<Thumbnail>>,
}

impl Seen {
    /// Remembers an icon and returns true, unless it repeats one.
    pub fn admit(&mut self, subject: &str, style: Style, thumbnail: &Thumbnail) -> bool {
        let peers = self.by_subject.entry((subject.to_owned(), style == Style::Flat)).or_default();
        let is_new = !peers.iter().any(|peer| peer.is_like(thumbnail)) && self.pictures.insert(thumbnail.clone());
        peers.extend(is_new.then(|| thumbnail.clone()));
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_refused_under_any_name_and_a_near_copy_under_its_own() {
        let mut seen = Seen::default();
        let mut admit = |subject, radius: f32| {
            let body = format!(r#"<rect x="4" y="4" width="16" height="16" rx="{radius}"/>"#);
            let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{body}</svg>"#);
            let (style, drawing) = crate::icons::clean(&svg).unwrap();
            seen.admit(subject, style, &Thumbnail::of(&drawing))
        };
        assert!(admit("stop", 0.0));
        assert!(!admit("square", 0.0));
        assert!(!admit("stop", 1.0));
        assert!(admit("stop", 6.0));
    }
}
