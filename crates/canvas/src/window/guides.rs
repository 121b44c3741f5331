//! The artwork and the guides together, in each of the three views.

use inkloom_document::GuideId;
use kurbo::{Affine, Rect};
use rustc_hash::FxHashMap;

use super::{device_width, fill};
use crate::artwork::Shown;
use crate::gpu::{Picture, Recorder, Sampling, Shader, Stage, Style};
use crate::{Frame, GuideView};

/// The CSS pixels to a guide's pixel from which it is shown as a square, for the designer to place edges against.
const SQUARE_PIXELS_FROM: f64 = 4.0;

/// The width in CSS pixels of the line that splits the window.
const SPLIT_WIDTH: f64 = 2.0;

/// The artwork and the guides, ready to be shown.
pub struct Comparison<'a> {
    pub frame: &'a Frame<'a>,
    /// From the world to the window.
    pub view: Affine,
    pub guides: &'a FxHashMap<GuideId, Picture>,
    pub artwork: Shown<'a>,
}

impl Comparison<'_> {
    /// Draws on `stage`, the whole window, which is the current one before and after.
    pub fn draw(&self, recorder: &mut Recorder, stage: &Stage) {
        let window = stage.area;
        if self.placed_guides().next().is_none() {
            return self.draw_artwork(recorder, window);
        }
        match self.frame.guide_view {
            GuideView::Under { opacity } => {
                self.draw_guides(recorder, window, opacity.clamp(0.0, 1.0));
                self.draw_artwork(recorder, window);
            }
            GuideView::Split { position } => {
                let split = (f64::from(position) * window.width()).round().max(0.0).min(window.x1);
                recorder.enter(&Stage { area: Rect { x1: split, ..window }, ..stage.clone() }, None);
                self.draw_guides(recorder, window, 1.0);
                recorder.enter(stage, None);
                self.draw_artwork(recorder, Rect { x0: split, ..window });
                let width = device_width(SPLIT_WIDTH, self.frame.pixel_ratio);
                let left = split - (width / 2.0).floor();
                fill(recorder, Rect { x0: left, x1: left + width, ..window }, self.frame.theme.accent);
            }
            GuideView::Difference => {
                self.draw_artwork(recorder, window);
                self.draw_differences(recorder, window);
            }
        }
    }

    /// Each guide whose pixels are known, with the transform from those to the window.
    fn placed_guides(&self) -> impl Iterator<Item = (&Picture, Affine)> {
        self.frame.guides.iter().filter_map(|guide| {
            let picture = self.guides.get(&guide.id)?;
            let placement = self.view * guide.transform * picture.onto(Rect::new(0.0, 0.0, 1.0, 1.0));
            placement.determinant().is_normal().then_some((picture, placement))
        })
    }

    fn shift(&self) -> [f32; 2] {
        [self.artwork.part.x0 as f32, self.artwork.part.y0 as f32]
    }

    fn draw_artwork(&self, recorder: &mut Recorder, area: Rect) {
        let Shown { picture, part, stretch } = self.artwork;
        if let Some(stretch) = stretch {
            let (style, ink) = recorder.image(picture, stretch, Sampling::Linear);
            let covered = stretch.transform_rect_bbox(part.inflate(-0.5, -0.5));
            recorder.rect(style, ink, Affine::IDENTITY, area.intersect(covered));
        } else {
            let ink = recorder.ink(Affine::IDENTITY, self.shift(), []);
            let style = Style { shader: Shader::Artwork, backdrop: Some(picture), ..Style::default() };
            recorder.rect(style, ink, Affine::IDENTITY, area);
        }
    }

    fn draw_guides(&self, recorder: &mut Recorder, window: Rect, opacity: f32) {
        for (picture, placement) in self.placed_guides() {
            let enlargement = placement.determinant().abs().sqrt() / self.frame.pixel_ratio;
            let sampling = if enlargement >= SQUARE_PIXELS_FROM { Sampling::Nearest } else { Sampling::Linear };
            let (style, ink) = recorder.image(picture, placement, sampling);
            recorder.rect(style, ink.faded(opacity), placement, picture.part_in(window, placement));
        }
    }

    fn draw_differences(&self, recorder: &mut Recorder, window: Rect) {
        let size = [window.width() as f32, window.height() as f32, 0.0, 0.0];
        let page = self.frame.theme.page.map(|channel| f32::from(channel) / 255.0);
        for (picture, placement) in self.placed_guides() {
            let ink = recorder.ink(placement.inverse(), self.shift(), [size, page]);
            let (source, backdrop) = (Some(picture), Some(self.artwork.picture));
            let style = Style { shader: Shader::Difference, source, backdrop, ..Style::default() };
            recorder.rect(style, ink, placement, picture.part_in(window, placement));
        }
    }
}
