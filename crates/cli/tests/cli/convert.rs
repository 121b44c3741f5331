use image::{Rgba, RgbaImage};

use crate::scratch::Scratch;

fn svg(content: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkloom="urn:inkloom:1" viewBox="0 0 20 10">{content}</svg>"#
    )
}

fn left_half(attributes: &str) -> String {
    svg(&format!(r#"<rect width="10" height="10" fill="blue" {attributes}/>"#))
}

#[test]
fn svg_keeps_every_byte_through_svgz_and_back() {
    let scratch = Scratch::new();
    let latin = [b"<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!-- caf\xe9 -->", left_half("").as_bytes()].concat();
    scratch.write("in.svg", &latin);
    scratch.run(0, &["convert", "in.svg", "-o", "packed.svgz"]);
    scratch.run(0, &["convert", "packed.svgz", "-o", "out.svg"]);
    assert!(scratch.bytes("packed.svgz").starts_with(&[0x1f, 0x8b]));
    assert_eq!(scratch.bytes("out.svg"), latin);
}

#[test]
fn both_renderers_draw_a_png_at_the_width_asked() {
    let scratch = Scratch::new();
    scratch.write("in.svg", left_half(""));
    for renderer in ["resvg", "canvas"] {
        scratch.run(0, &["convert", "in.svg", "--width", "200", "--renderer", renderer, "-o", "out.png"]);
        let picture = scratch.picture("out.png");
        assert_eq!(picture.dimensions(), (200, 100));
        assert_eq!((picture[(98, 50)].0, picture[(101, 50)].0[3]), ([0, 0, 255, 255], 0), "{renderer}");
    }
    assert_eq!(scratch.names_in(""), ["in.svg", "out.png"]);
}

#[test]
fn library_shapes_bring_their_notices_and_a_folder_keeps_what_it_had() {
    let scratch = Scratch::new();
    scratch.write("a.svg", left_half(r#"inkloom:set="lucide""#));
    scratch.write("b.svg", left_half(r#"inkloom:set="tabler""#));
    scratch.run(0, &["convert", "a.svg", "-o", "icon.png"]);
    assert!(scratch.text("icon.NOTICES.txt").contains("Permission to use"));

    scratch.write("set/NOTICES.txt", "Our own notice.\n");
    scratch.run(0, &["convert", "a.svg", "--width", "16", "-o", "set"]);
    scratch.run(0, &["convert", "a.svg", "b.svg", "--format", "png", "-o", "set"]);
    assert_eq!(scratch.names_in("set"), ["NOTICES.txt", "a.png", "b.png"]);
    let notices = scratch.text("set/NOTICES.txt");
    assert_eq!(
        ["Our own notice.", "This artwork", "(lucide)", "(tabler)"].map(|part| notices.matches(part).count()),
        [1; 4]
    );
}

#[test]
fn an_image_outside_the_folder_is_drawn_only_when_allowed() {
    let scratch = Scratch::new();
    RgbaImage::from_pixel(2, 1, Rgba([0, 255, 0, 255])).save(scratch.path("photo.png")).unwrap();
    scratch.write("work/in.svg", svg(r#"<image width="20" height="10" href="../photo.png"/>"#));
    let ran = scratch.run(0, &["convert", "work/in.svg", "-o", "out.png"]);
    ran.assert_says(&["in.svg", "../photo.png", "--allow-linked-images"]);
    assert_eq!(scratch.picture("out.png")[(10, 5)].0[3], 0);
    let ran = scratch.run(0, &["convert", "work/in.svg", "--allow-linked-images", "-o", "out.png"]);
    assert_eq!((ran.stderr.as_str(), scratch.picture("out.png")[(10, 5)].0), ("", [0, 255, 0, 255]));
}

#[test]
fn a_batch_never_writes_over_another_of_its_inputs() {
    let scratch = Scratch::new();
    scratch.write("new/icon.svg", left_half(r#"id="new""#));
    scratch.write("set/icon.svg", left_half(r#"id="old""#));
    scratch.run(0, &["convert", "new/icon.svg", "set/icon.svg", "-o", "set"]);
    assert!(scratch.text("set/icon.svg").contains("old") && scratch.text("set/icon-2.svg").contains("new"));
}

#[test]
fn failures_name_the_file_and_the_cause_and_leave_earlier_work() {
    let scratch = Scratch::new();
    scratch.write("good.svg", left_half(""));
    scratch.write("bad.svg", svg("\n\n<g>"));
    scratch.write("kept.png", "earlier work");
    scratch.run(1, &["convert", "bad.svg", "-o", "kept.png"]).assert_says(&["bad.svg: line 3"]);
    scratch.run(1, &["convert", "absent.svg", "-o", "kept.png"]).assert_says(&["absent.svg: "]);
    scratch.run(1, &["convert", "good.svg", "--width", "900000", "-o", "kept.png"]).assert_says(&["good.svg", "limit"]);
    scratch.run(2, &["convert", "good.svg", "--width", "0", "-o", "kept.png"]).assert_says(&["--width"]);
    scratch.run(2, &["convert", "good.svg", "--width", "9", "-o", "out.svg"]).assert_says(&["PNG"]);
    scratch.run(2, &["convert", "good.svg", "--format", "svg", "-o", "kept.png"]).assert_says(&["--format"]);
    assert_eq!(scratch.text("kept.png"), "earlier work");
}
