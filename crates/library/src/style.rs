//! The three ways in which an icon is drawn.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How an icon is drawn, as measured from its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Style {
    /// Lines in one colour.
    Outline,
    /// Filled areas in one colour.
    Solid,
    /// Areas of flat colour.
    Flat,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 3] = [Self::Outline, Self::Solid, Self::Flat];

    /// The style's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Outline => "outline",
            Self::Solid => "solid",
            Self::Flat => "flat",
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A word that names no [`Style`].
#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a style: choose outline, solid or flat")]
pub struct UnknownStyle(String);

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        let style = Self::ALL.into_iter().find(|style| style.name().eq_ignore_ascii_case(name));
        style.ok_or_else(|| UnknownStyle(name.to_owned()))
    }
}
