//! How well each subject answers a query: it should show all that was asked, and little else.

use super::meaning::{Likeness, Meaning};
use crate::pack::{Index, WordId, fraction};

/// The share of its score that a subject keeps when it shows all but the head.
const WITHOUT_HEAD: f32 = 0.25;
/// The likeness to the prompt under which a word is not worth scoring a subject for.
const MIN_LIKENESS: f32 = 0.15;

/// The share of its score that a name loses for each word that the prompt did not ask for.
const EXTRA_WORD: f32 = 0.24;
/// Words that cost more or less than that.
const EXTRA_WORDS: &[(f32, &str)] = &[
    // These only connect the others.
    (0.0, "with of and the for to"),
    // These vary the drawing, and leave it the same thing.
    (0.04, "simple classic basic standard regular plain alt in on"),
    (
        0.08,
        "face head side front straight round rounded small large big vertical horizontal tilted single full modern \
         old empty red green blue yellow black white brown",
    ),
    // These deny the thing, or disguise it.
    (0.42, "off slash no not disabled x xmark cancel remove broken forbid ban block prohibited pixel"),
];

/// How well one subject answers.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    /// From 0 to 1, for the whole query.
    pub score: f32,
    /// From 0 to 1, for its head alone.
    pub head: f32,
}

/// The fit of every subject in the index.
pub(super) fn fit_subjects(index: &Index, meanings: &[Meaning]) -> Vec<Fit> {
    let mut costs = vec![EXTRA_WORD; index.words.len()];
    for (cost, words) in EXTRA_WORDS {
        words.split(' ').filter_map(|word| index.words.find(word)).for_each(|word| costs[word] = *cost);
    }
    let scorer = Scorer { index, meanings, asked: Likeness::of_any(meanings, index.words.len()), costs };
    (0..index.tags.len()).map(|subject| scorer.fit(subject)).collect()
}

struct Scorer<'a> {
    index: &'a Index,
    meanings: &'a [Meaning],
    asked: Likeness,
    costs: Vec<f32>,
}

impl Scorer<'_> {
    /// The best fit under any of the subject's names.
    fn fit(&self, subject: usize) -> Fit {
        let Self { index, .. } = self;
        let is_asked = |word: &WordId| self.asked.of(*word) > MIN_LIKENESS;
        let tags = index.tags.get(subject).iter().zip(&index.tag_strengths[index.tags.positions(subject)]);
        let tags: Vec<_> =
            tags.filter(|(word, _)| is_asked(word)).map(|(&word, &byte)| (word, fraction(byte))).collect();
        let phrases = index.phrase_strengths.positions(subject).zip(index.phrase_strengths.get(subject));
        let mut best = Fit::default();
        for (rank, (phrase, &strength)) in phrases.enumerate() {
            let words = index.phrases.get(phrase);
            if words.iter().any(is_asked) || rank == 0 && !tags.is_empty() {
                let (fit, strength) = (self.fit_name(words, &tags), fraction(strength));
                if fit.score * strength > best.score {
                    best = Fit { score: fit.score * strength, head: fit.head * strength };
                }
            }
        }
        best
    }

    fn fit_name(&self, name: &[WordId], tags: &[(WordId, f32)]) -> Fit {
        let in_name = |wanted: &Likeness| name.iter().map(|&word| wanted.of(word)).fold(0.0, f32::max);
        let in_tags = |wanted: &Likeness| tags.iter().map(|&(word, by)| by * wanted.of(word)).fold(0.0, f32::max);
        let (mut shown, mut total, mut head, mut head_is_tag) = (0.0, 0.0, 0.0, false);
        for (rank, meaning) in self.meanings.iter().enumerate() {
            let found = meaning.found(|wanted| in_name(wanted).max(in_tags(wanted)));
            if rank == 0 {
                (head, head_is_tag) = (found, found > meaning.found(in_name));
            }
            shown += meaning.weight * found;
            total += meaning.weight;
        }
        // A tag speaks of the thing that the name stands for, so that thing is no extra: take its first word for it.
        let extras = name.iter().skip(usize::from(head_is_tag));
        let plainness: f32 =
            extras.map(|&word| 1.0 - self.costs[usize::from(word)] * (1.0 - self.asked.of(word).powi(2))).product();
        Fit { score: shown / total * (WITHOUT_HEAD + (1.0 - WITHOUT_HEAD) * head) * plainness, head }
    }
}

impl Meaning {
    /// How well the best reading is met, given how well each word is. Half a phrase is worth a quarter.
    fn found(&self, word_found: impl Fn(&Likeness) -> f32) -> f32 {
        let readings = self.readings.iter().map(|reading| {
            let found = reading.words.iter().map(&word_found);
            let (sum, least) = found.fold((0.0, 1.0), |(sum, least), found| (sum + found, found.min(least)));
            reading.weight * (sum / reading.words.len() as f32 + least) / 2.0
        });
        readings.fold(0.0, f32::max)
    }
}
