use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};

use crate::scratch::Scratch;

const RED: [u8; 4] = [220, 30, 30, 255];
const BLUE: [u8; 4] = [30, 30, 220, 255];

/// A square of `ink` on white, 64 pixels a side.
fn square(ink: [u8; 4], format: ImageFormat) -> Vec<u8> {
    let is_inside = |x, y| (16..48).contains(&x) && (16..48).contains(&y);
    let picture = RgbaImage::from_fn(64, 64, |x, y| Rgba(if is_inside(x, y) { ink } else { [255; 4] }));
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_picture_becomes_paths_and_its_guide_is_saved_apart() {
    let scratch = Scratch::new();
    scratch.write("logo.png", square(RED, ImageFormat::Png));
    let ran = scratch.run(0, &["vectorize", "logo.png", "--json", "--guide", "guide.png", "-o", "logo.svg"]);
    assert_eq!(ran.candidates()[0]["origin"], "trace");
    assert_eq!(scratch.names_in(""), ["guide.png", "logo.png", "logo.svg"]);
    assert_eq!(scratch.picture("guide.png"), scratch.picture("logo.png"));
    assert!(!scratch.text("logo.svg").contains("<image"));
    let drawn = scratch.drawn("logo.svg");
    assert_eq!((drawn[(32, 32)].0, drawn[(4, 4)].0), (RED, [255; 4]));
}

#[test]
fn the_options_reach_the_tracer() {
    let scratch = Scratch::new();
    scratch.write("logo.png", square(RED, ImageFormat::Png));
    scratch.run(0, &["vectorize", "logo.png", "--remove-background", "-o", "cut.svgz"]);
    let cut = scratch.drawn("cut.svgz");
    assert_eq!((cut[(32, 32)].0, cut[(4, 4)].0[3]), (RED, 0));
    scratch.run(0, &["vectorize", "logo.png", "--colors", "1", "-o", "one.svg"]);
    let one = scratch.drawn("one.svg");
    assert_eq!(one[(32, 32)], one[(4, 4)]);
    scratch.run(0, &["vectorize", "logo.png", "--palette", "white,red=#1e1edc", "--detail", "-1", "-o", "blue.svg"]);
    assert_eq!(scratch.drawn("blue.svg")[(32, 32)].0, BLUE);
    scratch.run(0, &["vectorize", "logo.png", "--cut-out", "-o", "cut.svg"]);
    assert_eq!(scratch.text("cut.svg").matches('Z').count(), 2, "the white has a hole for the square");
    scratch.run(2, &["vectorize", "logo.png", "--palette", "reed", "-o", "x.svg"]).assert_says(&["`reed`"]);
}

#[test]
fn a_batch_keeps_names_apart_and_carries_on_past_bad_files() {
    let scratch = Scratch::new();
    scratch.write("logo.png", square(RED, ImageFormat::Png));
    scratch.write("old/Logo.bmp", square(BLUE, ImageFormat::Bmp));
    scratch.write("logo-2.png", square(RED, ImageFormat::Png));
    scratch.write("page.png", "<html>404</html>");
    scratch.write("out/page.svg", "earlier work");
    let inputs = ["page.png", "logo.png", "old/Logo.bmp", "absent.png", "logo-2.png"];
    let ran = scratch.run(1, &[&["vectorize", "--json", "-o", "out"], &inputs[..]].concat());
    ran.assert_says(&["page.png: not a PNG", "absent.png: "]);
    assert_eq!(ran.candidates().len(), 3);
    assert_eq!(scratch.names_in("out"), ["Logo-3.svg", "logo-2.svg", "logo.svg", "page.svg"]);
    assert_eq!(scratch.drawn("out/Logo-3.svg")[(32, 32)].0, BLUE);
    assert_eq!(scratch.text("out/page.svg"), "earlier work");
}

#[test]
fn calls_that_would_lose_a_file_are_refused() {
    let scratch = Scratch::new();
    scratch.write("a.png", square(RED, ImageFormat::Png));
    scratch.run(2, &["vectorize", "a.png", "-o", "a.png"]).assert_says(&[".svg"]);
    scratch.run(2, &["vectorize", "a.png", "a.png", "-o", "a.svg"]).assert_says(&["folder"]);
    scratch.run(2, &["vectorize", "a.png", "--guide", "./a.png", "-o", "a.svg"]).assert_says(&["replace the input"]);
    assert_eq!(scratch.names_in(""), ["a.png"]);
}
