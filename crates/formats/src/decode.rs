//! From a file's bytes to the picture that a viewer would show.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbaImage};

use crate::error::{MAX_FILE_BYTES, MAX_PIXELS, RasterError, check_size};
use crate::{ico, jpeg, profile};

/// The usual extensions of the formats that [`decode`] reads, in lower case, for file dialogs and folder listings.
pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "jfif", "webp", "gif", "bmp", "tif", "tiff", "ico"];

/// The size of a 16-bit RGBA pixel, which lets the decoders' own buffers hold any picture within the pixel limit.
const DEEP_PIXEL_BYTES: u64 = 8;

/// Enough of a file's start to tell its format.
const SIGNATURE_BYTES: u64 = 64;

/// [`decode`]s a file. One that is no picture, such as a video dropped by mistake, is refused from its first bytes.
pub fn open(path: &Path) -> Result<RgbaImage, RasterError> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    (&file).take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    if image::guess_format(&bytes).is_ok() {
        // A pipe states no length, so the read is limited too.
        if file.metadata()?.len() > MAX_FILE_BYTES
            || file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)? as u64 == MAX_FILE_BYTES
        {
            return Err(RasterError::FileTooLarge);
        }
    }
    decode(&bytes)
}

/// Reads a PNG, JPEG, WebP, GIF, BMP, TIFF or ICO, recognized by its content.
///
/// The result is upright, in sRGB, with straight alpha. An animation gives its first frame, and an icon its largest
/// picture.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage, RasterError> {
    use ImageFormat::{Bmp, Gif, Ico, Jpeg, Png, Tiff, WebP};
    match image::guess_format(bytes) {
        _ if bytes.is_empty() => Err(RasterError::Empty),
        Ok(Ico) => {
            let (picture, format) = ico::largest_picture(bytes)?;
            read(&picture, format)
        }
        Ok(Jpeg) if !jpeg::is_complete(bytes) => Err(RasterError::Truncated),
        Ok(format @ (Png | Jpeg | WebP | Gif | Bmp | Tiff)) => read(bytes, format),
        _ => Err(RasterError::UnknownFormat),
    }
}

fn read(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage, RasterError> {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(2 * MAX_PIXELS * DEEP_PIXEL_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;

    // Viewers show a picture whose metadata is damaged, and so do we.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let embedded_profile = decoder.icc_profile().ok().flatten();

    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    let mut picture = picture.into_rgba8();
    if let Some(embedded_profile) = embedded_profile {
        profile::convert_to_srgb(&mut picture, &embedded_profile);
    }
    Ok(picture)
}
