//! Writing PNG.

use std::borrow::Cow;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, Rgba, RgbaImage};

use crate::RasterError;

/// `picture` as a PNG that holds its pixels and nothing else: no text, time, profile or EXIF.
///
/// Nor does it hold the colours of wholly transparent pixels, where an erased part of a picture may live on.
pub fn encode_png(picture: &RgbaImage) -> Result<Vec<u8>, RasterError> {
    let mut picture = Cow::Borrowed(picture);
    let is_hidden = |pixel: &Rgba<u8>| pixel[3] == 0 && pixel.0 != [0; 4];
    if picture.pixels().any(is_hidden) {
        picture.to_mut().pixels_mut().filter(|pixel| is_hidden(pixel)).for_each(|pixel| pixel.0 = [0; 4]);
    }
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive)
        .write_image(&picture, picture.width(), picture.height(), ExtendedColorType::Rgba8)
        .map_err(|error| RasterError::Encoding(error.to_string()))?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_erased_is_not_written() {
        let picture = RgbaImage::from_raw(2, 1, vec![108, 45, 77, 0, 108, 45, 77, 1]).unwrap();
        assert_eq!(*crate::decode(&encode_png(&picture).unwrap()).unwrap(), [0, 0, 0, 0, 108, 45, 77, 1]);
    }
}
