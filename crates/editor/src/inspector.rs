//! Edits from the inspector, typed or scrubbed.

use std::mem::discriminant;

use inkloom_document::NodeKey;
use kurbo::{Affine, Size};

use crate::edit::reshape::{Strokes, reshape};
use crate::edit::{Draft, page, paint};
use crate::error::{EditorError, Result};
use crate::frame::Frame;
use crate::{Cap, Editor, Join, Property};

/// The largest length in the inspector. The scene's `f32`s can't place whole units much further out.
const LARGEST_LENGTH: f64 = 1e7;

impl Editor {
    pub(crate) fn set_property(&mut self, property: Property, live: bool) -> Result {
        // A new value replaces a live one of its own kind, and follows one of any other.
        self.scrub.take_if(|scrub| discriminant(scrub) == discriminant(&property));
        self.conclude()?;
        self.scrub = Some(property);
        if live { self.show_scrub().inspect_err(|_| self.scrub = None) } else { self.finish_scrub() }
    }

    pub(crate) fn show_scrub(&mut self) -> Result {
        let Some(property) = self.scrub.clone() else { return Ok(()) };
        let edit = self.property_edit(property)?;
        self.drawing.show(edit)
    }

    pub(crate) fn finish_scrub(&mut self) -> Result {
        let Some(property) = self.scrub.take() else { return Ok(()) };
        let (label, edit) = (property.label(), self.property_edit(property)?);
        self.commit(label, edit)
    }

    pub(crate) fn cancel_scrub(&mut self) -> Result {
        self.scrub = None;
        self.drawing.rewind()
    }

    /// The edit that sets `property`, starting from the document as it is without any earlier live value.
    fn property_edit(&mut self, property: Property) -> Result<impl FnOnce(&mut Draft) -> Result + use<>> {
        self.drawing.rewind()?;
        self.measure_selection();
        let (keys, frame) = (self.selected().to_vec(), self.selection_box.frame);
        Ok(move |draft: &mut Draft| property.apply(draft, &keys, frame))
    }
}

impl Property {
    /// Its name in the history.
    fn label(&self) -> &'static str {
        match self {
            Self::X(_) | Self::Y(_) => "Move",
            Self::Width(_) | Self::Height(_) => "Resize",
            Self::Rotation(_) => "Rotate",
            Self::Fill(_) | Self::FillOpacity(_) => "Change fill",
            Self::Stroke(_) | Self::StrokeOpacity(_) | Self::StrokeWidth(_) | Self::Cap(_) | Self::Join(_) => {
                "Change stroke"
            }
            Self::Opacity(_) => "Change opacity",
            Self::PageWidth(_) | Self::PageHeight(_) => "Resize page",
        }
    }

    fn apply(self, draft: &mut Draft, keys: &[NodeKey], frame: Option<Frame>) -> Result {
        let (page, grid) = (draft.scene.page(), draft.grid());
        let size = |value| match checked(value)? {
            value if grid.tidy(value) > 0.0 => Ok(value),
            _ => Err(EditorError::OutOfRange("a size must be more than zero")),
        };
        let change = |draft: &mut Draft, strokes, of_frame: &dyn Fn(Frame) -> Affine| {
            frame.map_or(Ok(()), |frame| reshape(draft, keys, of_frame(frame), strokes))
        };
        match self {
            Self::X(x) => {
                let x = page.x0 + checked(x)?;
                change(draft, Strokes::Scale, &|frame| Affine::translate((x - frame.extent().x0, 0.0)))
            }
            Self::Y(y) => {
                let y = page.y0 + checked(y)?;
                change(draft, Strokes::Scale, &|frame| Affine::translate((0.0, y - frame.extent().y0)))
            }
            Self::Width(width) => {
                let width = size(width)?;
                change(draft, Strokes::Keep, &|frame| frame.stretching(width / frame.area.width(), 1.0))
            }
            Self::Height(height) => {
                let height = size(height)?;
                change(draft, Strokes::Keep, &|frame| frame.stretching(1.0, height / frame.area.height()))
            }
            Self::Rotation(degrees) => {
                let degrees = checked(degrees)?;
                change(draft, Strokes::Scale, &|frame| frame.turning_to(degrees))
            }
            Self::Fill(color) => paint::set_color(draft, keys, "fill", color.as_deref()),
            Self::Stroke(color) => paint::set_color(draft, keys, "stroke", color.as_deref()),
            Self::FillOpacity(opacity) => paint::set_paint_opacity(draft, keys, "fill-opacity", checked(opacity)?),
            Self::StrokeOpacity(opacity) => paint::set_paint_opacity(draft, keys, "stroke-opacity", checked(opacity)?),
            Self::StrokeWidth(width) => paint::set_stroke_width(draft, keys, size(width)?),
            Self::Cap(cap) => paint::set_stroke_style(draft, keys, "stroke-linecap", cap.keyword()),
            Self::Join(join) => paint::set_stroke_style(draft, keys, "stroke-linejoin", join.keyword()),
            Self::Opacity(opacity) => {
                keys.iter().try_for_each(|&key| paint::set_opacity(draft, key, checked(opacity)?))
            }
            Self::PageWidth(width) => page::resize(draft, Size::new(size(width)?, page.height())),
            Self::PageHeight(height) => page::resize(draft, Size::new(page.width(), size(height)?)),
        }
    }
}

fn checked(value: f64) -> Result<f64> {
    if value.abs() <= LARGEST_LENGTH {
        Ok(value)
    } else {
        Err(EditorError::OutOfRange("a number must be within ten million of zero"))
    }
}

impl Cap {
    fn keyword(self) -> &'static str {
        match self {
            Self::Butt => "butt",
            Self::Round => "round",
            Self::Square => "square",
        }
    }
}

impl Join {
    fn keyword(self) -> &'static str {
        match self {
            Self::Miter => "miter",
            Self::Round => "round",
            Self::Bevel => "bevel",
        }
    }
}
