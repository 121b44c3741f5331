//! From a resolved drawing to pixels, through resvg.

use image::RgbaImage;
use inkloom_document::scene::picture_size;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use crate::error::{RasterError, check_size};

/// Draws `tree` on transparency, `width` pixels wide or else at its own size. Part of a pixel rounds up to a whole one.
///
/// The result has straight alpha and at most [`MAX_PIXELS`](crate::MAX_PIXELS).
pub fn rasterize(tree: &Tree, width: Option<u32>) -> Result<RgbaImage, RasterError> {
    let own = tree.size();
    let exact = picture_size([own.width(), own.height()], width);
    let [width, height] = exact.map(|side| side.ceil() as u32);
    check_size(width, height)?;
    let too_large = RasterError::TooLarge { width, height };
    let mut pixmap = Pixmap::new(width, height).ok_or(too_large.clone())?;
    let scale = Transform::from_scale(exact[0] / own.width(), exact[1] / own.height());
    resvg::render(tree, scale, &mut pixmap.as_mut());
    RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).ok_or(too_large)
}
