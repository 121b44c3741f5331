use std::path::Path;

use clap::Parser;
use inkloom_duet::train::{self, Curriculum, Options};
use inkloom_duet::{Config, Duet, DuetError, Guide, Prompt, Sampler, Sampling, Task};
use inkloom_library::corpus::{Corpus, Icon, Kind, Set, Split, Subject};
use inkloom_library::drawing::{Geometry, Paint, Segment, Shape, Stroke};
use inkloom_library::{Color, Drawing, Library, Style};
use inkloom_neural::Cancel;
use inkloom_neural::training::{Backend, gradients};
use kurbo::{Cap, Join, Size, Vec2};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::overlap;

const GREEDY: Sampling = Sampling { guidance: 1.0, temperature: 0.0, pen_temperature: 0.0, ..Sampling::DEFAULT };

/// A ring, the ring with a slash, and a cross.
fn corpus() -> Corpus {
    let ring = Geometry::Ellipse((240.0, 240.0).into(), Vec2::splat(210.0));
    let line =
        |from: (f64, f64), to: (f64, f64)| Geometry::Path(vec![Segment::Move(from.into()), Segment::Line(to.into())]);
    let cross = vec![line((30.0, 240.0), (450.0, 240.0)), line((240.0, 30.0), (240.0, 450.0))];
    let slashed = vec![ring.clone(), line((30.0, 30.0), (450.0, 450.0))];
    let stroke = Some(Stroke { color: Color::BLACK, width: 60.0, cap: Cap::Round, join: Join::Round });
    let paint = Paint { stroke, ..Paint::NONE };
    let set = Set { credit: Library::embedded().sets()[0].clone(), family: "plain".into(), split: Split::Train };
    let mut corpus = Corpus { sets: vec![set], ..Corpus::default() };
    for (subject, (name, outlines)) in
        [("ring", vec![ring]), ("ring-off", slashed), ("cross", cross)].into_iter().enumerate()
    {
        let shapes = outlines.into_iter().map(|geometry| Shape::new(geometry, paint)).collect();
        let drawing = Drawing { size: Size::new(480.0, 480.0), decimals: 0, shapes };
        corpus.subjects.push(Subject {
            name: name.replace('-', " "),
            tags: Vec::new(),
            kind: Kind::Thing,
            families: 1,
        });
        corpus.icons.push(Icon { name: name.into(), set: 0, subject, style: Style::Solid, weight: 1.0, drawing });
    }
    corpus
}

fn train(out: &Path, arguments: &str) -> Result<Duet, DuetError> {
    let fixed = ["train", "--device", "cpu", "--out", out.to_str().unwrap()];
    let options = Options::parse_from(fixed.into_iter().chain(arguments.split(' ')));
    train::run(&options, None, &corpus(), &Cancel::default(), |_| {})
}

fn prompt(text: &str) -> Prompt {
    Prompt { text: text.into(), ..Prompt::default() }
}

/// One guide and its decoded paths, with nothing chosen or fitted.
fn generate(sampler: &Sampler, prompt: &Prompt, sampling: &Sampling) -> (Guide, Drawing) {
    let painting = sampler.paint(std::slice::from_ref(prompt), sampling, |_, _| Ok(())).unwrap().remove(0);
    let guide = sampler.codebook().decode(&painting.codes);
    let draft = sampler.draw(prompt, &guide, sampling, &|_, _| Ok(0.0), |_| Ok(())).unwrap();
    (guide, draft.drawing)
}

#[test]
fn every_weight_gets_a_gradient() {
    let corpus = corpus();
    let duet = train::untrained(&corpus, Config::TINY, 0).unwrap();
    let curriculum = Curriculum::new(&corpus, &duet, 1500).unwrap();
    let batch = curriculum.full_batch(&mut StdRng::seed_from_u64(0));
    let (_, gradients) = gradients(&curriculum, &batch, &duet.weights, &Backend::CPU).unwrap();
    for (matrix, gradient) in duet.weights.matrices().iter().zip(gradients) {
        let size = gradient.map(|gradient| gradient.sqr().unwrap().sum_all().unwrap().to_scalar::<f32>().unwrap());
        assert!(size.is_some_and(f32::is_normal), "{}: {size:?}", matrix.name);
    }
}

#[test]
fn a_tiny_model_learns_a_few_icons_through_all_three_stages() {
    let out = tempfile::tempdir().unwrap();
    train(out.path(), "--tiny --no-augmentation --total-steps 250 --batch 700 --learning-rate 0.02").unwrap();
    let (duet, corpus) = (Duet::open(&out.path().join("duet.safetensors")).unwrap(), corpus());
    let sampler = Sampler::new(&duet, &Backend::CPU).unwrap();
    let picture = |icon: usize| Guide::of(&corpus.icons[icon].drawing);
    let source = |icon| Some(duet.codebook().encode(&picture(icon)));
    let cases = [
        (prompt("ring"), 0),
        (prompt("cross"), 2),
        (Prompt { task: Task::Edit, source: source(1), ..prompt("remove the slash") }, 0),
        (Prompt { task: Task::Complete, source: source(0), ..prompt("ring off") }, 1),
    ];
    for (prompt, icon) in cases {
        let (guide, drawing) = generate(&sampler, &prompt, &GREEDY);
        let (painted, drawn) = (overlap(&guide, &picture(icon)), overlap(&Guide::of(&drawing), &picture(icon)));
        assert!(painted > 0.9 && drawn > 0.9, "{}: painted {painted}, drawn {drawn}", prompt.text);
    }
    for name in ["losses.csv", "losses.svg", "sheet.png"] {
        assert!(out.path().join(name).exists(), "{name}");
    }
}

#[test]
fn a_seed_repeats() {
    let duet = train::untrained(&corpus(), Config::TINY, 0).unwrap();
    let sampler = Sampler::new(&duet, &Backend::CPU).unwrap();
    let sample = |seed| generate(&sampler, &prompt("ring"), &Sampling { seed, ..Sampling::DEFAULT });
    assert_eq!(sample(1), sample(1));
    assert_ne!(sample(1), sample(2));
}

#[test]
fn a_resumed_run_ends_on_the_same_weights() {
    let (whole, parts) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let run = "--tiny --total-steps 8 --batch 400";
    let expected = train(whole.path(), run).unwrap().encode().unwrap();
    let halfway = train(parts.path(), &format!("{run} --minutes 0.0001")).unwrap().encode().unwrap();
    assert!(halfway != expected, "the first sitting should end early");
    assert!(train(parts.path(), run).unwrap().encode().unwrap() == expected);
}

#[test]
fn a_file_that_holds_no_weights_is_named() {
    let out = tempfile::tempdir().unwrap();
    std::fs::write(out.path().join("checkpoint.safetensors"), "not weights").unwrap();
    let message = train(out.path(), "--tiny").err().unwrap().to_string();
    assert!(message.contains("checkpoint.safetensors: these are not weights"), "{message}");
}
