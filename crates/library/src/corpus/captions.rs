//! What is said of an icon, in three levels of detail.

use std::collections::BTreeMap;

use super::{Corpus, Icon};
use crate::color::Oklch;
use crate::{Color, Drawing, Style};

/// Strokes up to this share of the icon's side are thin, and from that one on are bold. The usual is 2/24.
const THIN: f32 = 1.25 / 24.0;
const BOLD: f32 = 2.25 / 24.0;

/// Pixels along a side of the picture in which colours are counted.
const SIDE: usize = 24;
/// The share of the painted pixels that a colour needs to be named. No more than three are.
const NAMED_SHARE: f32 = 0.15;
const NAMED_COLORS: usize = 3;

/// The chroma in Oklab under which a colour is white, grey or black.
const NEUTRAL: f32 = 0.04;

/// How much a caption says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// `umbrella`
    Name,
    /// `umbrella, rain, weather`
    Tags,
    /// `flat purple and brown umbrella, rain, weather`, or `thin outline umbrella, rain, weather`
    Look,
}

impl Detail {
    /// Every level, from the shortest.
    pub const ALL: [Self; 3] = [Self::Name, Self::Tags, Self::Look];
}

impl Corpus {
    /// A caption for `icon`. [`Detail::Look`] renders a small picture of an icon in colour.
    pub fn caption(&self, icon: &Icon, detail: Detail) -> String {
        let subject = &self.subjects[icon.subject];
        match detail {
            Detail::Name => subject.name.clone(),
            Detail::Tags => subject.tags.iter().fold(subject.name.clone(), |caption, tag| caption + ", " + tag),
            Detail::Look => format!("{} {}", icon.look(), self.caption(icon, Detail::Tags)),
        }
    }
}

impl Icon {
    /// Its measured style in words: `solid`, `bold outline`, `flat red and white`.
    pub fn look(&self) -> String {
        let line = self.drawing.stroke_width().map(|width| width / self.drawing.side() as f32);
        match (self.style, line) {
            (Style::Flat, _) => format!("flat {}", color_names(&self.drawing).join(" and ")).trim_end().to_owned(),
            (Style::Outline, Some(..=THIN)) => "thin outline".to_owned(),
            (Style::Outline, Some(BOLD..)) => "bold outline".to_owned(),
            (style, _) => style.to_string(),
        }
    }
}

/// The colours that cover most of `drawing`, the largest first.
fn color_names(drawing: &Drawing) -> Vec<&'static str> {
    let mut areas = BTreeMap::<_, f32>::new();
    for [red, green, blue, alpha] in drawing.render(drawing.size.to_rect(), SIDE) {
        if alpha == u8::MAX {
            *areas.entry(color_name(Color([red, green, blue]))).or_default() += 1.0;
        }
    }
    let least = NAMED_SHARE * areas.values().sum::<f32>();
    let mut areas: Vec<_> = areas.into_iter().filter(|&(_, area)| area >= least).collect();
    areas.sort_by(|left, right| right.1.total_cmp(&left.1));
    areas.into_iter().take(NAMED_COLORS).map(|(name, _)| name).collect()
}

/// The one of English's eleven basic colour words that fits best.
fn color_name(color: Color) -> &'static str {
    let Oklch { lightness, chroma, hue } = color.into();
    match (chroma < NEUTRAL, hue.to_degrees().rem_euclid(360.0), lightness) {
        (true, _, 0.92..) => "white",
        (true, _, 0.38..) => "grey",
        (true, ..) => "black",
        (_, 20.0..100.0, ..0.66) if chroma < 0.13 => "brown",
        (_, ..38.0, ..0.72) => "red",
        (_, ..38.0 | 335.0.., _) => "pink",
        (_, ..76.0, _) => "orange",
        (_, ..115.0, _) => "yellow",
        (_, ..190.0, _) => "green",
        (_, ..285.0, _) => "blue",
        _ => "purple",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn css_colors_get_their_own_names() {
        for name in ["white", "grey", "black", "red", "pink", "orange", "yellow", "green", "blue", "purple"] {
            assert_eq!(color_name(name.parse::<svgtypes::Color>().unwrap().into()), name);
        }
        assert_eq!(color_name("saddlebrown".parse::<svgtypes::Color>().unwrap().into()), "brown");
    }
}
