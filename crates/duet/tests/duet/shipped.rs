use std::sync::LazyLock;

use image::{Rgba, RgbaImage};
use inkloom_duet::{Guide, Prompt, Sampler, Sampling, shipped};
use inkloom_library::drawing::{Appearance, Geometry};
use inkloom_library::{Color, Library, Style, split_words};
use inkloom_neural::training::Backend;

use crate::overlap;

static SAMPLER: LazyLock<Sampler> = LazyLock::new(|| Sampler::new(&shipped::duet(), &Backend::CPU).unwrap());

#[test]
fn each_subject_is_drawn_more_like_its_own_library_icons_than_like_the_others() {
    let subjects = ["heart", "star", "cloud", "lock"];
    let known = subjects.map(|subject| {
        let icons = (0..).map_while(|number| Library::embedded().icon(number)).filter(|icon| icon.name == subject);
        icons.map(|icon| Appearance::of(&icon.drawing)).collect::<Vec<_>>()
    });
    let prompts = subjects.map(|subject| Prompt::new(subject, Style::Outline));
    let creations = SAMPLER.create(&prompts, &Sampling::DEFAULT, &()).unwrap();
    assert_eq!(creations.len(), subjects.len());
    for creation in creations {
        let own = Appearance::of(creation.drawing());
        let likeness = |subject: usize| known[subject].iter().map(|icon| icon.likeness(&own)).fold(0.0, f32::max);
        let nearest = (0..subjects.len()).max_by(|&left, &right| likeness(left).total_cmp(&likeness(right)));
        assert_eq!(nearest, Some(creation.prompt));
        assert!(overlap(&Guide::of(creation.drawing()), &creation.guide) > 0.8);
    }
}

#[test]
fn a_seed_repeats_on_any_number_of_threads() {
    let create = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| SAMPLER.create(&[Prompt::new("key", Style::Solid)], &Sampling::DEFAULT, &()).unwrap())
    };
    assert_eq!(create(1), create(3));
}

#[test]
fn a_small_red_ring_on_a_wide_white_picture_comes_back_as_one_circle_in_its_place() {
    let image = RgbaImage::from_fn(400, 250, |x, y| {
        let from_ring = ((x as f32 + 0.5 - 290.0).hypot(y as f32 + 0.5 - 100.0) - 54.0).abs();
        let paper = (255.0 * (from_ring - 5.5).clamp(0.0, 1.0)) as u8;
        Rgba([255, paper, paper, 255])
    });
    let redrawn = SAMPLER.redraw(&image, &Sampling { drafts: 4, ..Sampling::DEFAULT }, &()).unwrap();
    let [ring] = &redrawn.fitted.shapes[..] else { panic!("{:?}", redrawn.fitted) };
    let (Geometry::Ellipse(center, radii), Some(stroke)) = (&ring.geometry, ring.paint.stroke) else {
        panic!("{ring:?}")
    };
    let errors = [center.x - 290.0, center.y - 100.0, radii.x - 54.0, f64::from(stroke.width) - 12.0];
    assert!(errors.iter().all(|error| error.abs() < 0.5), "{ring:?}");
    assert_eq!((stroke.color, redrawn.background.unwrap().paint.fill), (Color([255, 0, 0]), Some(Color([255; 3]))));
}

#[test]
fn training_icons_are_known_again_by_their_fingerprints() {
    let library = Library::embedded();
    let icons = (0..).map_while(|number| library.icon(number * 7)).filter(|icon| icon.set.id == "tabler").take(100);
    let (mut known, mut under_another_name) = (0, 0);
    for icon in icons {
        let drawing = icon.drawing.on_square(192.0);
        known += u32::from(shipped::fingerprints().original_of(&drawing, &split_words(&icon.name)).is_some());
        under_another_name += u32::from(shipped::fingerprints().original_of(&drawing, &["giraffe"]).is_some());
    }
    assert!(known >= 90 && under_another_name == 0, "{known}, {under_another_name}");
}
