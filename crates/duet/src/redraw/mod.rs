//! The paper's image to SVG: the pen draws a picture that it is given, and its paths are fitted to that.

mod subject;

use std::borrow::Cow;

use image::imageops::thumbnail;
use inkloom_formats::RgbaImage;
use inkloom_library::drawing::{Geometry, Paint, Shape};
use inkloom_library::{Drawing, Style};
use kurbo::{Affine, Point, Size};
use rayon::prelude::*;

use self::subject::Subject;
use crate::finish::{Finished, Finisher, SIDE};
use crate::{Client, DuetError, Guide, Prompt, Sampler, Sampling, Task, Traits};

/// The longest side that is looked at, in pixels. A larger picture is averaged down first.
const LARGEST: u32 = 1536;
/// Drafts that are polished, of those that are best when rough.
const POLISHED: usize = 2;
/// The misfit over which a drawing plainly differs from its picture.
const FAITHFUL: f32 = 0.05;

/// Drawings of a picture, in its pixels and on transparency.
#[derive(Clone, Debug)]
pub struct Redrawing {
    /// The pen's paths as they were decoded.
    pub decoded: Drawing,
    /// The same, fitted and tidied.
    pub fitted: Drawing,
    /// A rectangle of the colour around the picture's border, if it has one, to go beneath the others.
    pub background: Option<Shape>,
    /// Whether the fitted paths look like the picture. The model draws icons, and misses finer detail.
    pub is_faithful: bool,
}

impl Sampler {
    /// Draws `image`. Each of the [`drafts`](Sampling::drafts) sees it turned or mirrored another way, and so makes
    /// other mistakes.
    pub fn redraw(&self, image: &RgbaImage, sampling: &Sampling, client: &dyn Client) -> Result<Redrawing, DuetError> {
        let (width, height) = image.dimensions();
        let reduction = width.max(height).div_ceil(LARGEST);
        let seen = match reduction {
            0 => return Err(DuetError::Blank),
            1 => Cow::Borrowed(image),
            _ => Cow::Owned(thumbnail(image, width.div_ceil(reduction), height.div_ceil(reduction))),
        };
        let subject = Subject::of(&seen).ok_or(DuetError::Blank)?;
        let (guide, finisher) = (subject.guide(), Finisher::given(&subject.pixels));

        let drafts = (0..usize::from(sampling.drafts)).into_par_iter().map(|number| {
            let decoded = self.draft(&guide, subject.ink.is_some(), number, &sampling.fork(number), client)?;
            Ok((finisher.rough(&decoded), decoded))
        });
        let mut drafts: Vec<(Finished, Drawing)> = drafts.collect::<Result<_, DuetError>>()?;
        drafts.sort_by(|left, right| left.0.cost().total_cmp(&right.0.cost()));
        let polished = drafts.into_par_iter().take(POLISHED).map(|(rough, decoded)| (finisher.polish(&rough), decoded));
        let best = polished.min_by(|left, right| left.0.cost().total_cmp(&right.0.cost()));
        let (fitted, decoded) = best.ok_or(DuetError::Blank)?;

        let size = Size::new(width.into(), height.into());
        let to_seen = Affine::scale(subject.view.width() / SIDE).then_translate(subject.view.origin().to_vec2());
        let to_picture = to_seen.then_scale(size.max_side() / f64::from(seen.width().max(seen.height())));
        let place = |mut drawing: Drawing| {
            drawing.transform(to_picture);
            if let Some(ink) = subject.ink {
                drawing.colors_mut().for_each(|color| *color = ink);
            }
            Drawing { size, ..drawing }
        };
        let geometry = Geometry::Rectangle(size.to_rect(), 0.0);
        Ok(Redrawing {
            decoded: place(decoded),
            is_faithful: fitted.misfit < FAITHFUL,
            fitted: place(fitted.drawing),
            background: subject.paper.map(|color| Shape::new(geometry, Paint::filled(color))),
        })
    }

    /// One drawing of `guide`, on a square of [`SIDE`] units. `number` picks how the pen sees it.
    fn draft(
        &self,
        guide: &Guide,
        is_ink: bool,
        number: usize,
        sampling: &Sampling,
        client: &dyn Client,
    ) -> Result<Drawing, DuetError> {
        let [is_mirrored, is_flipped, is_transposed] = [1, 2, 4].map(|bit| number & bit != 0);
        let upright = |side: f64| {
            let sign = |is_reversed| if is_reversed { -1.0 } else { 1.0 };
            let axes = if is_transposed { Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]) } else { Affine::IDENTITY };
            let turn = axes.then_scale_non_uniform(sign(is_mirrored), sign(is_flipped));
            turn.pre_translate((-side / 2.0, -side / 2.0).into()).then_translate((side / 2.0, side / 2.0).into())
        };
        let turned = Guide::from_fn(|x, y| {
            let Point { x, y } = upright(Guide::SIDE as f64) * Point::new(x as f64 + 0.5, y as f64 + 0.5);
            guide.pixels()[y as usize * Guide::SIDE + x as usize]
        });
        // Left to itself the pen chooses between strokes and fills. Some drafts are told, in case it chooses badly.
        let stroked = [None, Some(true), Some(false)][number % 3].filter(|_| is_ink);
        let traits = Traits { style: (!is_ink).then_some(Style::Flat), stroked, ..Traits::default() };
        let prompt = Prompt { task: Task::Trace, traits, moved: number > 1, ..Prompt::default() };
        let distance = |drawn: &Guide, guide: &Guide| client.distance(drawn, guide);
        let mut drawing =
            self.draw(&prompt, &turned, sampling, &distance, |_| client.carry_on())?.drawing.on_square(SIDE);
        drawing.transform(upright(SIDE));
        Ok(Drawing { decimals: 3, ..drawing })
    }
}
