//! Text to SVG, for the subjects that most sets draw.

use inkloom_library::corpus::{Corpus, Icon, Split};
use inkloom_library::drawing::Appearance;
use inkloom_library::{Drawing, Style};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::measures::{cosine, frechet_distance, mean};
use super::{Bench, Judge, Table, picture, sheet};
use crate::finish::Finisher;
use crate::train::parts;
use crate::{Client, Creation, DuetError, Guide, Prompt, Sampling};

/// The subjects whose held-out icons a drawing is told from, however few are generated.
const CLASSES: usize = 300;
/// The fewest held-out icons of a subject, and the most that are used.
const REFERENCES: [usize; 2] = [2, 5];
/// The subjects of which SigLIP scores the first drawing. It takes four times as long as DINOv2.
const SCORED: usize = 100;
/// The share of a drawing's parts that are taken away to measure path semantics, as in the paper.
const REMOVED: f64 = 0.3;
/// The likeness to a training icon over which a drawing is a near copy.
const NEAR_COPY: f32 = 0.96;
/// The cosine between features over which two drawings are the same, as in the paper.
const SAME: f32 = 0.98;

const COLUMNS: &[(&str, usize)] = &[
    ("recognised, % of subjects", 1),
    ("% of drawings", 1),
    ("FID", 0),
    ("SigLIP", 2),
    ("path semantics", 2),
    ("new, %", 1),
    ("unique, %", 1),
    ("segments", 1),
];

struct Subject<'a> {
    name: &'a str,
    held_out: Vec<&'a Icon>,
    training: Vec<&'a Icon>,
}

/// The bench as a client who asks for one subject.
struct Asking<'a>(&'a Bench<'a>, &'a str);

impl Client for Asking<'_> {
    fn carry_on(&self) -> Result<(), DuetError> {
        self.0.carry_on()
    }

    fn judge(&self, guides: &[Guide]) -> Result<Option<Vec<f32>>, DuetError> {
        let Self(Bench { options, siglip, cancel, .. }, subject) = self;
        let pictures: Vec<_> = guides.iter().map(Guide::to_image).collect();
        Ok((options.judge == Judge::Siglip).then(|| siglip.score_icons(subject, &pictures, cancel)).transpose()?)
    }

    fn distance(&self, drawn: &Guide, guide: &Guide) -> Result<f32, DuetError> {
        self.0.distance(drawn, guide)
    }
}

pub(super) fn measure(bench: &Bench) -> Result<Option<Table>, DuetError> {
    let classes = common_subjects(bench.corpus, CLASSES.max(bench.options.subjects));
    let subjects = &classes[..bench.options.subjects.min(classes.len())];
    if subjects.is_empty() {
        return Ok(None);
    }
    let made = bench.each("Generating", subjects, |number, subject| {
        create(bench, subject.name, &bench.options.sampling.fork(number))
    })?;
    let view = |pick: fn(&Creation) -> &Drawing| {
        made.iter().map(|made| made.iter().map(pick).collect()).collect::<Vec<Vec<_>>>()
    };
    let groups: Vec<_> = subjects.iter().map(|subject| subject.name).zip(view(Creation::drawing)).collect();
    for (number, sheet) in (1..).zip(sheet::sheets(&groups)) {
        crate::write(&bench.options.out.join(format!("generated-{number}.svg")), sheet.as_bytes())?;
    }

    let references = bench.each("Looking at held-out icons", &classes, |_, subject| {
        subject.held_out.iter().map(|icon| Ok(bench.see(&icon.drawing)?.whole)).collect()
    })?;
    let mut kinds = vec![("fitted and tidied", view(|made| &made.fitted.drawing))];
    if !bench.options.brief {
        kinds.insert(0, ("decoded paths", view(|made| &made.decoded.drawing)));
        kinds.push(("trace of the guide", view(|made| &made.traced.drawing)));
        kinds.push(("training icons, for scale", subjects.iter().map(real_icons).collect()));
    }
    let rows = kinds.iter().map(|(name, drawings)| Ok((*name, figures(bench, subjects, drawings, &references)?)));

    let all = || made.iter().flatten();
    let inked = all().filter(|made| made.fitted.drawing.style() != Some(Style::Flat));
    let remark = format!(
        "The pen's paths beat the trace in {:.1}% of the drawings of one colour. It sampled {:.0} tokens for a drawing, \
         whose misfit was {:.3} when decoded and {:.3} when fitted.",
        100.0 * mean(inked.map(|made| !made.is_traced())),
        mean(all().map(|made| made.sampled as f64)),
        mean(all().map(|made| made.decoded.misfit)),
        mean(all().map(|made| made.fitted.misfit)),
    );
    Ok(Some(Table {
        heading: format!("Text to SVG: {} drawings of {} subjects", all().count(), subjects.len()),
        columns: COLUMNS,
        rows: rows.collect::<Result<_, DuetError>>()?,
        remarks: vec![remark],
    }))
}

/// The things that most families of sets draw, among those with enough held-out icons.
fn common_subjects(corpus: &Corpus, count: usize) -> Vec<Subject<'_>> {
    let mut icons = vec![[Vec::new(), Vec::new()]; corpus.subjects.len()];
    for icon in &corpus.icons {
        icons[icon.subject][usize::from(corpus.split(icon) == Split::HeldOut)].push(icon);
    }
    let subjects = corpus.common_things().into_iter().filter_map(|thing| {
        let [training, mut held_out] = std::mem::take(&mut icons[thing]);
        held_out.truncate(REFERENCES[1]);
        (held_out.len() >= REFERENCES[0]).then_some(Subject { name: &corpus.subjects[thing].name, held_out, training })
    });
    subjects.take(count).collect()
}

fn create(bench: &Bench, subject: &str, sampling: &Sampling) -> Result<Vec<Creation>, DuetError> {
    let prompts = Prompt::STYLES.map(|style| Prompt::new(subject, style));
    if !bench.options.no_guide {
        return bench.sampler.create(&prompts, sampling, &Asking(bench, subject));
    }
    let blind = |(number, prompt): (usize, &Prompt)| {
        let (guide, sampling) = (Guide::blank(), Sampling { resamples: 0, ..sampling.fork(number) });
        let draft = bench.sampler.draw(prompt, &guide, &sampling, &|_, _| Ok(0.0), |_| bench.carry_on())?;
        let decoded = Finisher::painted(&Guide::of(&draft.drawing)).measure(&draft.drawing);
        let (fitted, traced) = (decoded.clone(), decoded.clone());
        Ok(Creation { prompt: number, guide, score: 0.0, decoded, fitted, traced, sampled: draft.sampled })
    };
    prompts.iter().enumerate().map(blind).collect()
}

/// As many training icons as are generated, in the same styles where there are such.
fn real_icons<'a>(subject: &Subject<'a>) -> Vec<&'a Drawing> {
    let mut icons = subject.training.clone();
    icons.shuffle(&mut StdRng::seed_from_u64(0));
    let take = |style| {
        let index = icons.iter().position(|icon| icon.style == style).or((!icons.is_empty()).then_some(0))?;
        Some(&icons.remove(index).drawing)
    };
    Prompt::STYLES.into_iter().filter_map(take).collect()
}

/// One row of the table. `references` has the features of each class's held-out icons.
fn figures(
    bench: &Bench,
    subjects: &[Subject],
    drawings: &[Vec<&Drawing>],
    references: &[Vec<Vec<f32>>],
) -> Result<Vec<f64>, DuetError> {
    let features: Vec<Vec<Vec<f32>>> = bench.each("Looking at drawings", drawings, |_, drawings| {
        drawings.iter().map(|drawing| Ok(bench.see(drawing)?.whole)).collect()
    })?;
    let nearest_class = |seen: &Vec<f32>| {
        let likeness = |icons: &Vec<Vec<f32>>| icons.iter().map(|icon| cosine(icon, seen)).fold(f32::MIN, f32::max);
        references
            .iter()
            .map(likeness)
            .enumerate()
            .max_by(|left, right| left.1.total_cmp(&right.1))
            .map(|(class, _)| class)
    };
    let recognised = features
        .iter()
        .enumerate()
        .map(|(class, seen)| seen.iter().map(|seen| nearest_class(seen) == Some(class)).collect());
    let recognised: Vec<Vec<bool>> = recognised.collect();

    let scores = bench.each("Scoring drawings", &drawings[..drawings.len().min(SCORED)], |number, drawings| {
        drawings.first().map(|drawing| siglip_scores(bench, subjects[number].name, drawing)).transpose()
    })?;
    let novelties = subjects.iter().zip(drawings).flat_map(|(subject, drawings)| {
        let known: Vec<_> = subject.training.iter().map(|icon| Appearance::of(&icon.drawing)).collect();
        let is_new = move |own: Appearance| known.iter().all(|known| known.likeness(&own) <= NEAR_COPY);
        drawings.iter().copied().map(Appearance::of).map(is_new)
    });
    let features = features.concat();
    let is_unique = |seen: &Vec<f32>| features.iter().filter(|other| cosine(seen, other) >= SAME).count() == 1;
    Ok(vec![
        100.0 * mean(recognised.iter().map(|drawings| drawings.contains(&true))),
        100.0 * mean(recognised.concat()),
        frechet_distance(&features, &references[..subjects.len()].concat())?,
        mean(scores.iter().flatten().map(|[whole, _]| *whole)),
        mean(scores.iter().flatten().map(|[whole, robbed]| whole - robbed)),
        100.0 * mean(novelties),
        100.0 * mean(features.iter().map(is_unique)),
        mean(drawings.iter().flatten().map(|drawing| drawing.segment_count() as f64)),
    ])
}

/// SigLIP's log-odds that `drawing` shows `subject`: whole, and robbed of some of its parts.
fn siglip_scores(
    Bench { siglip, cancel, .. }: &Bench,
    subject: &str,
    drawing: &Drawing,
) -> Result<[f32; 2], DuetError> {
    let mut shapes = parts(drawing);
    let random = &mut StdRng::seed_from_u64(0);
    for _ in 0..(REMOVED * shapes.len() as f64).round() as usize {
        shapes.remove(random.random_range(0..shapes.len()));
    }
    let pictures =
        [drawing, &Drawing { shapes, ..*drawing }].map(|drawing| picture(drawing, siglip.image_side() as usize));
    let scores = siglip.score_icons(subject, &pictures, cancel)?;
    Ok([scores[0], scores[1]])
}
