use image::codecs::ico::{IcoEncoder, IcoFrame};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageEncoder, ImageFormat, Rgba, RgbaImage};
use inkloom_formats::{EXTENSIONS, decode};
use moxcms::ColorProfile;

use crate::{BLUE, RED, assert_near, flag, saved};

#[test]
fn every_listed_extension_is_a_format_that_is_read() {
    for extension in EXTENSIONS {
        let format = ImageFormat::from_extension(extension).unwrap();
        let picture = decode(&saved(flag(), format)).unwrap();
        assert_eq!(picture.dimensions(), (32, 16), "{extension}");
        assert_near(&picture[(4, 8)], RED, 3);
        assert_near(&picture[(28, 8)], BLUE, 3);
    }
}

#[test]
fn files_from_another_encoder_show_the_same_picture() {
    let files: [&[u8]; 4] = [
        include_bytes!("../files/cmyk.jpg"),
        include_bytes!("../files/cmyk.tiff"),
        include_bytes!("../files/progressive.jpg"),
        include_bytes!("../files/lossy.webp"),
    ];
    for picture in files.map(|file| decode(file).unwrap()) {
        assert_near(&picture[(4, 8)], RED, 4);
        assert_near(&picture[(28, 8)], BLUE, 4);
    }
}

#[test]
fn a_fax_compressed_scan_is_black_on_white() {
    let picture = decode(include_bytes!("../files/fax.tiff")).unwrap();
    assert_eq!([picture[(4, 8)].0, picture[(28, 8)].0], [[255; 4], [0, 0, 0, 255]]);
}

#[test]
fn sixteen_bits_and_alpha_come_through() {
    let picture = RgbaImage::from_fn(16, 16, |x, y| Rgba([x as u8 * 17, 7, 250, y as u8 * 17]));
    for format in [ImageFormat::Png, ImageFormat::Tiff] {
        assert_eq!(decode(&saved(DynamicImage::from(picture.clone()).into_rgba16(), format)).unwrap(), picture);
    }
}

#[test]
fn a_photograph_is_turned_upright() {
    // One TIFF directory whose only entry is orientation 6: turn a quarter clockwise to view.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.write_image(&DynamicImage::from(flag()).into_rgb8(), 32, 16, ExtendedColorType::Rgb8).unwrap();

    let picture = decode(&file).unwrap();
    assert_eq!(picture.dimensions(), (16, 32));
    assert_near(&picture[(8, 4)], RED, 3);
}

fn pixel_with_profile(pixel: &[u8], layout: ExtendedColorType, profile: Vec<u8>) -> Rgba<u8> {
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    encoder.set_icc_profile(profile).expect("PNG holds profiles");
    encoder.write_image(pixel, 1, 1, layout).expect("the pixel suits its layout");
    decode(&file).expect("the file is whole")[(0, 0)]
}

#[test]
fn profiles_are_converted_to_srgb() {
    // Pure sRGB red is (234, 51, 35) in Display P3, and linear grey 128 is 188 in sRGB.
    let p3 = ColorProfile::new_display_p3().encode().unwrap();
    assert_near(&pixel_with_profile(&[234, 51, 35, 99], ExtendedColorType::Rgba8, p3), [255, 0, 0, 99], 4);
    let linear = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    assert_near(&pixel_with_profile(&[128], ExtendedColorType::L8, linear), [188, 188, 188, 255], 1);
}

#[test]
fn a_damaged_profile_changes_nothing() {
    assert_eq!(pixel_with_profile(&RED, ExtendedColorType::Rgba8, vec![7; 300]).0, RED);
}

#[test]
fn an_icon_gives_its_largest_picture_even_if_a_smaller_one_has_more_colours() {
    let small = IcoFrame::as_png(&[255; 16 * 16 * 4], 16, 16, ExtendedColorType::Rgba8).unwrap();
    let large = IcoFrame::as_png(&[40; 256 * 256], 256, 256, ExtendedColorType::L8).unwrap();
    let mut file = Vec::new();
    IcoEncoder::new(&mut file).encode_images(&[large, small]).unwrap();
    assert_eq!(decode(&file).unwrap(), RgbaImage::from_pixel(256, 256, Rgba([40, 40, 40, 255])));
}

#[test]
fn an_icon_of_bitmaps_gives_its_largest() {
    let picture = decode(include_bytes!("../files/bitmaps.ico")).unwrap();
    assert_eq!((picture.dimensions(), picture[(4, 8)].0), ((32, 16), RED));
}
