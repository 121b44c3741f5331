//! Draws examples from a corpus: which icon, how it is altered, and what the model is told about it.

use std::collections::HashSet;

use inkloom_library::corpus::{Corpus, Detail, Icon, Pair, Split};
use inkloom_library::{Color, Drawing, Style};
use kurbo::Affine;
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;

use super::alter;
use crate::sampler::MAX_TOKENS;
use crate::{Codebook, Guide, Prompt, Task, Traits, tokens};

/// The pen's places in a batch. Icons of like length go together, so that few places are padding.
const LENGTHS: [usize; 6] = [64, 104, 168, 248, 360, MAX_TOKENS];

/// How often the text is left out, so that sampling can be guided: the paper's figure.
const TEXT_DROPOUT: f64 = 0.1;
/// How often the style is left out, and how often each other trait is.
const STYLE_DROPOUT: f64 = 0.1;
const TRAIT_DROPOUT: f64 = 0.45;
/// How often an icon is mirrored, and how often it is shifted or scaled.
const MIRRORED: f64 = 0.35;
const MOVED: f64 = 0.55;
/// How often an outline that is all strokes gets another width, and those widths as fractions of the side.
const REWEIGHTED: f64 = 0.4;
const STROKE_WIDTHS: [f32; 4] = [1.0 / 24.0, 1.5 / 24.0, 2.0 / 24.0, 2.0 / 24.0];
/// How often a picture to trace is turned, how often recoloured, and how often it loses parts.
const TRACE_ALTERED: f64 = 0.2;
/// The share of edits that are a reflection or a turn, whose pairs need no names.
const TRANSFORM_EDITS: f64 = 0.1;

/// What the model is told, and what it should paint and draw.
pub struct Example {
    pub prompt: Prompt,
    pub drawing: Drawing,
    pub picture: Guide,
}

/// Things to choose from, each with its own chance.
pub struct Urn<Item> {
    items: Vec<Item>,
    chances: WeightedIndex<f64>,
}

impl<Item> Urn<Item> {
    fn new(items: impl IntoIterator<Item = (Item, f64)>) -> Option<Self> {
        let (items, weights): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        Some(Self { items, chances: WeightedIndex::new(weights).ok()? })
    }

    pub fn pick(&self, random: &mut StdRng) -> &Item {
        &self.items[random.sample(&self.chances)]
    }
}

/// The icons and editing pairs that fit a number of the pen's places. Guides alone take none.
pub struct Shelf {
    pub tokens: usize,
    icons: Urn<usize>,
    pairs: Option<Urn<Pair>>,
}

/// One split of a corpus.
pub struct Examples<'a> {
    corpus: &'a Corpus,
    subject_names: HashSet<&'a str>,
    /// Whether icons are altered at random.
    pub augmented: bool,
    pub to_paint: Shelf,
    pub to_draw: Urn<Shelf>,
}

impl<'a> Examples<'a> {
    /// `None` if the split has no icon that the pen can draw.
    pub fn new(corpus: &'a Corpus, split: Split) -> Option<Self> {
        let length = |icon: &Icon| (corpus.split(icon) == split).then(|| tokens::encode(&icon.drawing).len());
        let (lengths, pairs): (Vec<_>, _) =
            rayon::join(|| corpus.icons.par_iter().map(length).collect(), || corpus.pairs());
        let shelf = |tokens: usize, fits: &dyn Fn(usize) -> bool, power: f64| {
            let weight = |icon: usize| {
                lengths[icon].filter(|&length| fits(length)).map(|_| f64::from(corpus.icons[icon].weight).powf(power))
            };
            let icons = Urn::new((0..lengths.len()).filter_map(|icon| Some((icon, weight(icon)?))))?;
            let pairs = Urn::new(pairs.iter().filter_map(|&pair| Some((pair, weight(pair.after)?.sqrt()))));
            let total = icons.chances.total_weight();
            Some((Shelf { tokens, icons, pairs }, total))
        };
        // The pen learns as much from a rare subject as from a common one, so its weights are flatter.
        let by_length = LENGTHS.into_iter().filter_map(|tokens| {
            shelf(tokens, &|length| LENGTHS.into_iter().find(|&limit| length <= limit) == Some(tokens), 0.7)
        });
        Some(Self {
            corpus,
            subject_names: corpus.subjects.iter().map(|subject| subject.name.as_str()).collect(),
            augmented: true,
            to_draw: Urn::new(by_length)?,
            to_paint: shelf(0, &|_| true, 1.0)?.0,
        })
    }

    pub fn icon(&self, shelf: &Shelf, random: &mut StdRng) -> &'a Icon {
        &self.corpus.icons[*shelf.icons.pick(random)]
    }

    /// An icon as it was drawn, with its name and style.
    pub fn plain(&self, task: Task, shelf: &Shelf, random: &mut StdRng) -> Example {
        let icon = self.icon(shelf, random);
        let text = if task == Task::Trace { String::new() } else { self.corpus.caption(icon, Detail::Name) };
        let traits = Traits { style: Some(icon.style), ..Traits::default() };
        let prompt = Prompt { task, text, traits, ..Prompt::default() };
        Example { prompt, picture: Guide::of(&icon.drawing), drawing: icon.drawing.clone() }
    }

    /// An example to learn `task` from.
    pub fn altered(&self, task: Task, shelf: &Shelf, codebook: &Codebook, random: &mut StdRng) -> Example {
        let alters = |chance: f64, random: &mut StdRng| self.augmented && random.random_bool(chance);
        let (icon, mut source, mut text, mut drawing);
        if task == Task::Edit {
            (icon, source, text, drawing) = self.edit(shelf, random);
        } else {
            icon = self.icon(shelf, random);
            (source, text, drawing) = (None, self.caption(icon, random), icon.drawing.clone());
            let is_all_strokes = drawing.shapes.iter().all(|shape| shape.paint.fill.is_none());
            if icon.style == Style::Outline && is_all_strokes && alters(REWEIGHTED, random) {
                let width = STROKE_WIDTHS[random.random_range(0..STROKE_WIDTHS.len())];
                drawing.set_stroke_width(width * drawing.side() as f32);
            }
        }
        let (mirrored, mut moved) = (alters(MIRRORED, random), alters(MOVED, random));
        let mut transform = if mirrored { alter::mirror(&drawing) } else { Affine::IDENTITY };
        if moved {
            let bounds = source.iter().map(Drawing::bounds).fold(drawing.bounds(), |all, next| all.union(next));
            transform *= alter::nudge(bounds, drawing.side(), random);
        }
        if task == Task::Trace {
            if alters(TRACE_ALTERED, random) {
                (transform, moved) = (alter::turn(&drawing, random) * transform, true);
            }
            if icon.style == Style::Flat && alters(TRACE_ALTERED, random) {
                drawing.recolor(Color(random.random()));
            }
            if alters(TRACE_ALTERED, random) {
                drawing = first_parts(&mut drawing, icon.style, random);
            }
        }
        source.iter_mut().chain([&mut drawing]).for_each(|drawing| drawing.transform(transform));
        if task == Task::Complete {
            source = Some(first_parts(&mut drawing, icon.style, random));
        }
        // Most drawings to complete come with no text.
        if task == Task::Trace || random.random_bool(if task == Task::Complete { 0.5 } else { TEXT_DROPOUT }) {
            text.clear();
        }
        let picture = Guide::of(&drawing);
        let traits = forget_some(Traits::measure(&drawing, &picture, icon.style), task, random);
        let source = source.map(|source| codebook.encode(&Guide::of(&source)));
        Example { prompt: Prompt { task, text, traits, source, mirrored, moved }, drawing, picture }
    }

    /// The icon that an edit leads to, the drawing before it, the instruction, and the drawing after it.
    fn edit(&self, shelf: &Shelf, random: &mut StdRng) -> (&'a Icon, Option<Drawing>, String, Drawing) {
        let Some(pairs) = shelf.pairs.as_ref().filter(|_| !random.random_bool(TRANSFORM_EDITS)) else {
            let icon = self.icon(shelf, random);
            let (mut before, flip) = (icon.drawing.clone(), alter::mirror(&icon.drawing));
            let upside_down = Affine::FLIP_Y.then_translate((0.0, before.size.height).into());
            let edits = [
                ("flip it horizontally", flip),
                ("flip it vertically", upside_down),
                ("rotate it upside down", flip * upside_down),
            ];
            let (text, transform) = edits[random.random_range(0..edits.len())];
            before.transform(transform);
            return (icon, Some(before), text.to_owned(), icon.drawing.clone());
        };
        let Pair { before, after, change } = *pairs.pick(random);
        let [forwards, backwards] = change.instructions();
        let (before, after, text) =
            if random.random() { (before, after, forwards) } else { (after, before, backwards) };
        let after = &self.corpus.icons[after];
        (after, Some(self.corpus.icons[before].drawing.clone()), text, after.drawing.clone())
    }

    /// Mostly the bare name, as people type it. A tag stands in for it only if no subject has that tag as its name.
    fn caption(&self, icon: &Icon, random: &mut StdRng) -> String {
        let tag = self.corpus.subjects[icon.subject].tags.choose(random);
        match (random.random_range(0..100), tag) {
            (..8, Some(tag)) if !self.subject_names.contains(tag.as_str()) => tag.clone(),
            (8..20, _) => self.corpus.caption(icon, Detail::Tags),
            (20..28, _) => self.corpus.caption(icon, Detail::Look),
            (28..45, _) if icon.style == Style::Flat => {
                format!("{} {}", icon.look(), self.corpus.caption(icon, Detail::Name))
            }
            _ => self.corpus.caption(icon, Detail::Name),
        }
    }
}

/// Cuts `drawing` into parts, in any order if it has one colour, and gives a drawing of the first few. The pen thus
/// learns to carry on after whatever is already there.
fn first_parts(drawing: &mut Drawing, style: Style, random: &mut StdRng) -> Drawing {
    drawing.shapes = alter::parts(drawing);
    if style != Style::Flat {
        drawing.shapes.shuffle(random);
    }
    let kept = random.random_range(1..drawing.shapes.len().max(2));
    Drawing { shapes: drawing.shapes.iter().take(kept).cloned().collect(), ..*drawing }
}

fn forget_some(traits: Traits, task: Task, random: &mut StdRng) -> Traits {
    // The traits of an edit's result would give its instruction away.
    let (style, other) = if task == Task::Edit { (0.8, 0.8) } else { (STYLE_DROPOUT, TRAIT_DROPOUT) };
    Traits {
        style: traits.style.filter(|_| !random.random_bool(style)),
        stroked: traits.stroked.filter(|_| !random.random_bool(other)),
        weight: traits.weight.filter(|_| !random.random_bool(other)),
        detail: traits.detail.filter(|_| !random.random_bool(other)),
        symmetric: traits.symmetric.filter(|_| !random.random_bool(other)),
        on_grid: traits.on_grid.filter(|_| !random.random_bool(other)),
    }
}
