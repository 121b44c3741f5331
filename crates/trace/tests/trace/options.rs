//! The caller's choices, progress and cancelling.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use image::RgbaImage;
use inkloom_trace::{Observer, Options, Swatch, TraceError, trace};

use crate::pictures::*;

#[test]
fn the_colour_count_is_kept_and_more_colours_match_better() {
    let picture = on_white(&draw(LIGHTHOUSE, 192));
    let likenesses = [1, 2, 4, 7].map(|colors| {
        let drawing = trace(&picture, &Options { colors: Some(colors), ..Options::default() }, &()).unwrap();
        assert_eq!(drawing.palette().len(), colors);
        likeness(&drawing, LIGHTHOUSE)
    });
    assert!(likenesses.is_sorted(), "{likenesses:?}");
}

#[test]
fn a_palette_repaints_its_colours_and_takes_in_the_others() {
    let palette = [([29, 59, 110], [0, 90, 0]), ([255; 3], [255; 3])].map(|(found, paint)| Swatch { found, paint });
    let drawing =
        trace(&on_white(&draw(LIGHTHOUSE, 192)), &Options { palette: palette.to_vec(), ..Options::default() }, &());
    assert_eq!(drawing.unwrap().palette(), [[255; 3], [0, 90, 0]]);
}

#[test]
fn more_detail_is_closer_and_has_more_segments() {
    let picture = texture(160, 120);
    let [rough, usual, fine] = [-1.0, 0.0, 1.0].map(|detail| {
        let drawing = trace(&picture, &Options { detail, ..Options::default() }, &()).unwrap();
        (drawing.segment_count(), psnr(&on_white(&draw(&drawing.to_svg(), 160)), &picture))
    });
    assert!([rough, usual, fine].is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1), "{rough:?} {usual:?} {fine:?}");
}

#[test]
fn a_large_picture_has_a_preview_that_looks_like_it() {
    let rough = inkloom_trace::preview(&draw(LIGHTHOUSE, 700), &Options::default()).unwrap();
    assert!(rough.width == 700 && likeness(&rough, LIGHTHOUSE) > 28.0);
}

#[test]
fn removing_the_background_keeps_holes_open_and_leaves_no_fringe() {
    let original = draw(PADLOCK, 384);
    for picture in [on_grey(&original, 230), compressed(&original), original.clone()] {
        let drawing = trace(&picture, &Options { remove_background: true, ..Options::default() }, &()).unwrap();
        let likeness = psnr(&on_grey(&draw(&drawing.to_svg(), 384), 128), &on_grey(&original, 128));
        assert!(likeness > 45.0, "{likeness:.1} dB");
    }
}

#[test]
fn impossible_requests_are_refused() {
    assert_eq!(trace(&RgbaImage::new(0, 9), &Options::default(), &()), Err(TraceError::NoPixels));
    let colorless = Options { colors: Some(0), ..Options::default() };
    assert_eq!(trace(&RgbaImage::new(9, 9), &colorless, &()), Err(TraceError::NoColors));
}

/// Records progress, and cancels once it has been asked `patience` times.
struct Watcher {
    patience: usize,
    asked: AtomicUsize,
    fractions: Mutex<Vec<f32>>,
}

impl Observer for Watcher {
    fn progress(&self, fraction: f32) {
        self.fractions.lock().expect("no holder panics").push(fraction);
    }

    fn cancelled(&self) -> bool {
        self.asked.fetch_add(1, Ordering::Relaxed) >= self.patience
    }
}

#[test]
fn progress_rises_to_one_and_a_trace_can_be_cancelled_at_every_step() {
    let picture = draw(LIGHTHOUSE, 96);
    let watcher = |patience| Watcher { patience, asked: AtomicUsize::new(0), fractions: Mutex::default() };
    let patient = watcher(usize::MAX);
    trace(&picture, &Options::default(), &patient).unwrap();
    let fractions = patient.fractions.into_inner().unwrap();
    assert!(fractions.len() > 3 && fractions.is_sorted() && fractions.last() == Some(&1.0), "{fractions:?}");
    for patience in 0..patient.asked.into_inner() {
        assert_eq!(trace(&picture, &Options::default(), &watcher(patience)), Err(TraceError::Cancelled));
    }
}
