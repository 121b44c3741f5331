use inkloom_formats::{RasterError, decode, encode_png, rasterize};
use resvg::usvg::Tree;

use crate::{assert_near, flag};

fn half_clear_banner() -> Tree {
    let svg = r##"<svg xmlns="http://www.w3.org/2000/svg" width="30" height="10.5">
        <rect width="15" height="10.5" fill="#c82828" opacity="0.5"/></svg>"##;
    Tree::from_str(svg, &Default::default(), &Default::default()).expect("the test's SVG is valid")
}

#[test]
fn a_png_holds_the_pixels_and_nothing_else() {
    let file = encode_png(&flag()).unwrap();
    assert_eq!(decode(&file).unwrap(), flag());
    let (mut rest, mut chunks) = (&file[8..], Vec::new());
    while let Some(length) = rest.first_chunk() {
        chunks.push(str::from_utf8(&rest[4..8]).unwrap());
        rest = &rest[12 + u32::from_be_bytes(*length) as usize..];
    }
    assert_eq!(chunks, ["IHDR", "IDAT", "IEND"]);
}

#[test]
fn a_drawing_is_rasterized_at_its_own_size_or_at_a_width() {
    assert_eq!(rasterize(&half_clear_banner(), None).unwrap().dimensions(), (30, 11));
    let picture = rasterize(&half_clear_banner(), Some(120)).unwrap();
    assert_eq!(picture.dimensions(), (120, 42));
    assert_near(&picture[(59, 20)], [200, 40, 40, 128], 2);
    assert_eq!(picture[(60, 20)].0, [0; 4]);
}

#[test]
fn a_width_that_gives_no_picture_or_a_huge_one_is_refused() {
    assert_eq!(rasterize(&half_clear_banner(), Some(0)), Err(RasterError::NoPixels));
    let huge = RasterError::TooLarge { width: 60_000, height: 21_000 };
    assert_eq!(rasterize(&half_clear_banner(), Some(60_000)), Err(huge));
}
