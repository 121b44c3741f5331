//! Embedded ICC profiles.

use image::RgbaImage;
use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, TransformOptions};

/// Converts `picture` from the colours that `profile` describes.
///
/// A profile that can't be read changes nothing, as in a browser. Nor does a CMYK one: the decoders have already
/// turned those inks into RGB.
pub(crate) fn convert_to_srgb(picture: &mut RgbaImage, profile: &[u8]) {
    if let Ok(Some(converted)) = converted(picture, profile) {
        picture.copy_from_slice(&converted);
    }
}

fn converted(picture: &RgbaImage, profile: &[u8]) -> Result<Option<Vec<u8>>, CmsError> {
    let profile = ColorProfile::new_from_slice(profile)?;
    let grey: Vec<u8>;
    let (layout, samples) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgba, picture.as_raw()),
        DataColorSpace::Gray => {
            grey = picture.pixels().flat_map(|pixel| [pixel[0], pixel[3]]).collect();
            (Layout::GrayAlpha, &grey)
        }
        _ => return Ok(None),
    };
    let srgb = ColorProfile::new_srgb();
    let transform = profile.create_transform_8bit(layout, &srgb, Layout::Rgba, TransformOptions::default())?;
    let mut converted = vec![0; picture.len()];
    transform.transform(samples, &mut converted)?;
    Ok(Some(converted))
}
