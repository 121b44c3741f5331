use inkloom_library::drawing::{Geometry, Gradient, Paint, Shape};
use inkloom_library::{Color, Drawing, Library, StoredIcon, Style};
use kurbo::{Rect, Size};

use crate::{difference, render};

/// Icons from all over the pack.
fn sample() -> impl Iterator<Item = StoredIcon<'static>> {
    let library = Library::embedded();
    (0..library.icon_count()).step_by(53).map(|number| library.icon(number).expect("an icon in range"))
}

#[test]
fn every_shape_is_plain_painted_and_credited() {
    for icon in sample() {
        let svg = icon.drawing.to_svg(Some(icon.set));
        let document = roxmltree::Document::parse(&svg).unwrap();
        for shape in document.root_element().descendants().skip(1).filter(|node| node.is_element()) {
            assert!(["path", "circle", "ellipse", "rect"].contains(&shape.tag_name().name()), "{svg}");
            assert!(["fill", "stroke"].iter().any(|key| shape.attribute(*key).is_some_and(|ink| ink.starts_with('#'))));
            let credit = ["set", "license"].map(|key| shape.attribute((inkloom_document::NAMESPACE, key)));
            assert_eq!(credit, [Some(icon.set.id.as_str()), Some(icon.set.license.as_str())]);
        }
        assert!((1..=600).contains(&icon.drawing.segment_count()), "{}", icon.name);
        assert_eq!(icon.style != Style::Flat, icon.drawing.colors().all(|color| color == Color::BLACK));
    }
}

#[test]
fn the_svg_draws_what_the_library_measures() {
    for StoredIcon { name, set, drawing, .. } in sample().filter(|icon| icon.drawing.size.aspect_ratio_width() == 1.0) {
        let written = render(&drawing.to_svg(Some(set)), 48);
        assert!(written.iter().any(|[.., alpha]| *alpha > 0), "{name} is blank");
        assert!(difference(&written, &drawing.render(drawing.size.to_rect(), 48)) < 2.0, "{name}");
    }
}

#[test]
fn gradients_and_groups_are_written_as_they_are_drawn() {
    let band = |(top, is_radial, group)| {
        let gradient = Gradient { is_radial, ends: [(8.0, top).into(), (20.0, 9.0).into()], last: Color([0, 0, 255]) };
        let paint = Paint { gradient: Some(gradient), ..Paint::filled(Color([255, 200, 0])) };
        Shape { geometry: Geometry::Rectangle(Rect::new(0.0, top, 24.0, top + 8.0), 0.0), paint, group }
    };
    let shapes = [(0.0, false, 0), (8.0, true, 1), (16.0, false, 1)].map(band).to_vec();
    let drawing = Drawing { size: Size::new(24.0, 24.0), decimals: 2, shapes };
    let svg = drawing.to_svg(None);
    assert!(difference(&render(&svg, 48), &drawing.render(drawing.size.to_rect(), 48)) < 0.5, "{svg}");
    assert_eq!(svg.split("<g>").map(|part| part.matches("<rect").count()).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn drawings_survive_encoding_and_cut_bytes_are_refused() {
    for StoredIcon { name, drawing, .. } in sample() {
        let bytes = drawing.encode();
        assert_eq!(Drawing::decode(&bytes), Some(drawing), "{name}");
        assert_eq!(Drawing::decode(&bytes[..bytes.len() - 1]), None, "{name}");
    }
}

#[test]
fn recoloring_keeps_shading_and_other_colors() {
    let square = |(hex, side)| {
        Shape::new(Geometry::Rectangle(Rect::new(0.0, 0.0, side, side), 0.0), Paint::filled(Color::from_hex(hex)))
    };
    let shapes = [(0xdd2222, 20.0), (0x991111, 8.0), (0x33aa33, 4.0)].map(square).to_vec();
    let mut apple = Drawing { size: Size::new(24.0, 24.0), decimals: 2, shapes };
    apple.recolor(Color::from_hex(0x3366ee));
    let [skin, Color([red, _, blue]), leaf] = apple.colors().collect::<Vec<_>>()[..] else { panic!("three shapes") };
    assert_eq!([skin, leaf], [0x3366ee, 0x33aa33].map(Color::from_hex));
    assert!(blue > 2 * red && blue < 0xee, "the shadow is a darker blue");
}
