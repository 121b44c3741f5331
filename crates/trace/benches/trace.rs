//! Times the tracer on small and large pictures, and says how closely the icons' traces match their drawings.

#[path = "../tests/trace/pictures.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod pictures;

use std::time::Instant;

use image::RgbaImage;
use inkloom_trace::Drawing;
use pictures::*;

fn main() {
    for (name, original) in [("flat icon", LIGHTHOUSE), ("line icon", PADLOCK), ("shaded icon", PLUM)] {
        let picture = draw(original, 384);
        let forms = [
            ("96 px", on_white(&draw(original, 96))),
            ("384 px", on_white(&picture)),
            ("384 px JPEG", compressed(&picture)),
        ];
        for (form, picture) in forms {
            let (line, drawing) = timed(&picture, 21);
            println!("trace {name}, {form}: {line}, {:.1} dB", likeness(&drawing, original));
        }
    }
    let poster = image::imageops::resize(&draw(LIGHTHOUSE, 1732), 3464, 3464, image::imageops::FilterType::Triangle);
    println!("trace flat icon, 12 megapixels: {}", timed(&poster, 3).0);
    println!("trace texture, 0.75 megapixels: {}", timed(&texture(1000, 750), 3).0);
    println!("trace texture, 12 megapixels: {}", timed(&texture(4000, 3000), 3).0);
}

/// The median time of several traces and the size of the result, in words, and the result itself.
fn timed(picture: &RgbaImage, runs: usize) -> (String, Drawing) {
    let run = |_| {
        let start = Instant::now();
        let drawing = traced(picture);
        (start.elapsed(), drawing)
    };
    let mut runs: Vec<_> = (0..runs).map(run).collect();
    runs.sort_by_key(|run| run.0);
    let (time, drawing) = runs.swap_remove(runs.len() / 2);
    let (milliseconds, shapes) = (time.as_secs_f64() * 1e3, drawing.shapes.len());
    (format!("{milliseconds:.1} ms, {shapes} shapes, {} segments", drawing.segment_count()), drawing)
}
