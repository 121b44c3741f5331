//! One contour of a shape: pieces, or a primitive.

use std::borrow::Cow;

use kurbo::Affine;
use serde::{Deserialize, Serialize};

use crate::{Chain, Primitive};

/// One contour of a shape.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Outline {
    /// Any lines, arcs and cubics.
    Chain(Chain),
    /// A primitive.
    Primitive(Primitive),
    /// A primitive that runs the other way round, and so cuts a hole.
    Hole(Primitive),
}

impl Outline {
    /// The primitive that it is, whichever way that runs.
    pub fn primitive(&self) -> Option<&Primitive> {
        match self {
            Self::Chain(_) => None,
            Self::Primitive(primitive) | Self::Hole(primitive) => Some(primitive),
        }
    }

    /// Its pieces.
    pub fn to_chain(&self) -> Cow<'_, Chain> {
        match self {
            Self::Chain(chain) => Cow::Borrowed(chain),
            Self::Primitive(primitive) => Cow::Owned(primitive.to_chain()),
            Self::Hole(primitive) => Cow::Owned(primitive.to_chain().reversed()),
        }
    }

    /// Whether it ends where it starts.
    pub fn is_closed(&self) -> bool {
        !matches!(self, Self::Chain(Chain { is_closed: false, .. }))
    }

    /// How many lines, arcs and curves a designer would have to handle.
    pub fn segment_count(&self) -> usize {
        match self {
            Self::Chain(chain) => chain.pieces.len(),
            Self::Primitive(primitive) | Self::Hole(primitive) => primitive.stretches(),
        }
    }

    /// The same contour, travelled the other way.
    pub fn reversed(&self) -> Self {
        match self {
            Self::Chain(chain) => Self::Chain(chain.reversed()),
            Self::Primitive(primitive) => Self::Hole(*primitive),
            Self::Hole(primitive) => Self::Primitive(*primitive),
        }
    }

    /// The contour under `transform`, which must keep angles. A mirrored one still runs the same way round.
    pub fn transformed(&self, transform: Affine) -> Self {
        match self {
            Self::Chain(chain) if transform.determinant() < 0.0 => Self::Chain(chain.transformed(transform).reversed()),
            Self::Chain(chain) => Self::Chain(chain.transformed(transform)),
            Self::Primitive(primitive) => Self::Primitive(primitive.transformed(transform)),
            Self::Hole(primitive) => Self::Hole(primitive.transformed(transform)),
        }
    }
}
