use image::{ImageFormat, Rgba, RgbaImage};
use inkloom_formats::{EXTENSIONS, RasterError, decode};

use crate::{flag, saved};

#[test]
fn what_is_not_a_picture_is_named_as_such() {
    assert_eq!(decode(b""), Err(RasterError::Empty));
    assert_eq!(decode(b"<html>404</html>"), Err(RasterError::UnknownFormat));
}

#[test]
fn a_file_cut_short_never_gives_part_of_a_picture() {
    let speckled = RgbaImage::from_fn(48, 48, |x, y| Rgba([(x * y * 37) as u8, (x * 91) as u8, (y * 53) as u8, 255]));
    for extension in EXTENSIONS {
        let file = saved(speckled.clone(), ImageFormat::from_extension(extension).unwrap());
        for length in (1..20).map(|twentieths| file.len() * twentieths / 20) {
            let result = decode(&file[..length]).map(|picture| picture.dimensions());
            assert!(result.is_err(), "{extension} cut to {length} of {} bytes gave {result:?}", file.len());
        }
    }
}

#[test]
fn a_thumbnail_does_not_hide_that_a_jpeg_is_cut_short() {
    let whole = saved(flag(), ImageFormat::Jpeg);
    let length = (whole.len() as u16 + 2).to_be_bytes();
    let with_thumbnail = [&whole[..2], &[0xFF, 0xEF], &length, &whole, &whole[2..]].concat();
    assert!(decode(&with_thumbnail).is_ok());
    assert_eq!(decode(&with_thumbnail[..with_thumbnail.len() - 10]), Err(RasterError::Truncated));
}

#[test]
fn a_picture_past_the_limit_is_refused_by_its_header() {
    let mut file = saved(flag(), ImageFormat::Bmp);
    file[18..26].copy_from_slice([20_000u32, 10_000].map(u32::to_le_bytes).as_flattened());
    let error = decode(&file).unwrap_err();
    assert_eq!(error.to_string(), "20000 × 10000 pixels is more than the limit of 128 megapixels");
}
