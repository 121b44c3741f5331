//! Writing PNG.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, RgbaImage};

use crate::RasterError;

/// `picture` as a PNG that holds its pixels and nothing else: no text, time, profile or EXIF.
pub fn encode_png(picture: &RgbaImage) -> Result<Vec<u8>, RasterError> {
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive)
        .write_image(picture, picture.width(), picture.height(), ExtendedColorType::Rgba8)
        .map_err(|error| RasterError::Encoding(error.to_string()))?;
    Ok(bytes)
}
