//! What each term of a query may mean, in the words of the index.

use rust_stemmers::{Algorithm, Stemmer};

use crate::pack::{WordId, fraction, to_byte};
use crate::query::{Term, is_state, lexicon};
use crate::{Library, Query};

/// What a word's singular or plural counts for, against the word as typed.
const OTHER_NUMBER: f32 = 0.94;
/// What a close word with the same stem counts for: "running" for "run".
const SAME_STEM: f32 = 0.9;
/// The cosines between which a neighbouring word goes from counting nothing to counting `NEIGHBOR`.
const NEIGHBOR_COSINES: (f32, f32) = (0.3, 0.8);
/// A word with no close neighbours has its lower cosine moved down to this margin under that of its nearest few, so
/// that one icon of an igloo is still followed by the next best things.
const FEWEST_NEIGHBORS: usize = 8;
const NEIGHBOR_MARGIN: f32 = 0.15;
/// The most that a word counts for through its vector alone, since opposites and siblings are neighbours too.
const NEIGHBOR: f32 = 0.72;
/// What a word counts for when written together or apart: "light bulb" and "lightbulb".
const RESPACED: f32 = 0.98;

/// What a word counts for after each corrected letter.
const CORRECTED: f32 = 0.85;
/// The letters that a word needs before one, and then two, of them may be corrected.
const TYPO_LENGTHS: [usize; 2] = [4, 8];

/// How well each word of the index stands for one word of a prompt, in 255ths.
pub(super) struct Likeness(Vec<u8>);

impl Likeness {
    pub fn of(&self, word: WordId) -> f32 {
        fraction(self.0[usize::from(word)])
    }

    fn raise(&mut self, word: usize, likeness: f32) {
        self.0[word] = self.0[word].max(to_byte(likeness));
    }

    /// The best that each word does in any reading of any term.
    pub fn of_any(meanings: &[Meaning], word_count: usize) -> Self {
        let mut best = vec![0; word_count];
        for word in meanings.iter().flat_map(|meaning| &meaning.readings).flat_map(|reading| &reading.words) {
            best.iter_mut().zip(&word.0).for_each(|(best, &likeness)| *best = likeness.max(*best));
        }
        Self(best)
    }
}

/// One way to say a term.
pub(super) struct Reading {
    pub words: Vec<Likeness>,
    pub weight: f32,
}

/// A term, with all the ways to say it.
pub(super) struct Meaning {
    pub readings: Vec<Reading>,
    pub weight: f32,
}

impl Library<'_> {
    pub(super) fn meanings(&self, query: &Query) -> Vec<Meaning> {
        let meaning = |term: &Term| {
            let mut readings = self.readings(&term.text);
            let joined = query.terms.iter().filter_map(|other| join(term, other).or_else(|| join(other, term)));
            let joined = joined.chain(term.text.contains(' ').then(|| term.text.replace(' ', "")));
            readings.extend(joined.filter_map(|word| self.exact_reading(&word, RESPACED)));
            Meaning { readings, weight: term.weight }
        };
        query.terms.iter().map(meaning).collect()
    }

    fn readings(&self, typed: &str) -> Vec<Reading> {
        let (text, trust) = self.corrected(typed).unwrap_or((typed, 1.0));
        let (own, others) = lexicon::readings(text);
        let mut readings =
            vec![Reading { words: text.split(' ').map(|word| self.related(word)).collect(), weight: own }];
        readings.extend(others.iter().filter_map(|(phrase, weight)| self.exact_reading(phrase, *weight)));
        readings.extend(self.split(text).and_then(|phrase| self.exact_reading(&phrase, own * RESPACED)));
        if let Some(kind) = self.index.kinds.find_any_form(text) {
            let (broader, strength) = self.index.broader[kind];
            readings.push(Reading {
                words: vec![self.related(self.index.words.word(broader.into()))],
                weight: fraction(strength),
            });
        }
        readings.iter_mut().for_each(|reading| reading.weight *= trust);
        readings
    }

    /// A reading that only these very words satisfy, if the index has them all.
    fn exact_reading(&self, phrase: &str, weight: f32) -> Option<Reading> {
        let words = phrase.split(' ').map(|word| self.index.words.find_any_form(word).map(|_| self.forms(word)));
        Some(Reading { words: words.collect::<Option<_>>()?, weight })
    }

    /// `word` with its singular and plural.
    fn forms(&self, word: &str) -> Likeness {
        let words = &self.index.words;
        let mut likeness = Likeness(vec![0; words.len()]);
        let own = words.find(word);
        let plural = words.find(&format!("{word}s")).filter(|&plural| words.find_singular(words.word(plural)) == own);
        for other in plural.filter(|_| own.is_some()).into_iter().chain(words.find_singular(word)) {
            likeness.raise(other, OTHER_NUMBER);
        }
        own.into_iter().for_each(|own| likeness.raise(own, 1.0));
        likeness
    }

    /// `word` with its forms and its neighbours in meaning.
    fn related(&self, word: &str) -> Likeness {
        let mut likeness = self.forms(word);
        // The nearest neighbour of a state such as "open" or "up" is its opposite.
        let Some(probe) = self.vectors.probe(word).filter(|_| !is_state(word)) else { return likeness };
        let (stemmer, (unrelated, synonymous)) = (Stemmer::create(Algorithm::English), NEIGHBOR_COSINES);
        let stem = stemmer.stem(word);
        let cosine = |row: &Option<u32>| row.map_or(0.0, |row| self.vectors.cosine(&probe, row as usize));
        let cosines: Vec<f32> = self.vector_rows.iter().map(cosine).collect();
        let unrelated = unrelated.min(nth_largest(&cosines, FEWEST_NEIGHBORS) - NEIGHBOR_MARGIN);
        for (other, cosine) in cosines.into_iter().enumerate() {
            let nearness = ((cosine - unrelated) / (synonymous - unrelated)).min(1.0);
            if nearness > 0.0 {
                let same_stem = nearness > 0.5 && stemmer.stem(self.index.words.word(other)) == stem;
                likeness.raise(other, if same_stem { SAME_STEM } else { NEIGHBOR * nearness });
            }
        }
        likeness
    }

    /// `word` as two words that follow one another in some name: "log out" for "logout".
    fn split(&self, word: &str) -> Option<String> {
        let id = |part: &str| self.index.words.find(part).map(|id| id as WordId);
        (2..word.len().saturating_sub(1)).map(|at| word.split_at(at)).find_map(|(first, second)| {
            let pair = [id(first)?, id(second)?];
            let phrases = &self.index.phrases;
            let is_used = (0..phrases.len()).any(|phrase| phrases.get(phrase).windows(2).any(|words| words == pair));
            is_used.then(|| format!("{first} {second}"))
        })
    }

    /// For a word that nothing knows, the most used word of the index within a slip or two, and the trust left.
    fn corrected(&self, word: &str) -> Option<(&str, f32)> {
        let index = &self.index;
        let is_known = word.contains(' ')
            || lexicon::contains(word)
            || index.words.find_any_form(word).or_else(|| index.kinds.find_any_form(word)).is_some()
            || self.vectors.probe(word).is_some()
            || self.split(word).is_some();
        let allowed = TYPO_LENGTHS.iter().filter(|&&length| word.len() >= length).count();
        if is_known || allowed == 0 {
            return None;
        }
        let letters = |word: &str| word.bytes().fold(0u32, |set, letter| set | 1 << (letter % 32));
        let typed_letters = letters(word);
        // A near word has about the same length and set of letters, which is cheap to check and seldom so.
        let near = index.words.iter().enumerate().filter(|(_, known)| {
            known.len().abs_diff(word.len()) <= allowed + 1
                && (letters(known) ^ typed_letters).count_ones() as usize <= 2 * allowed + 1
        });
        let sound = by_sound(word);
        let slips = near.map(|(id, known)| (strsim::osa_distance(&sound, &by_sound(known)), id, known));
        let (slips, _, known) = slips.filter(|&(slips, ..)| slips <= allowed).min_by_key(|&(slips, id, known)| {
            let uses = index.phrases.items().iter().filter(|&&used| usize::from(used) == id).count();
            (slips, known.as_bytes()[0] != word.as_bytes()[0], std::cmp::Reverse(uses))
        })?;
        Some((known, CORRECTED.powi(slips.max(1) as i32)))
    }
}

fn nth_largest(values: &[f32], rank: usize) -> f32 {
    let mut values = values.to_vec();
    if rank < values.len() { *values.select_nth_unstable_by(rank, |left, right| right.total_cmp(left)).1 } else { 1.0 }
}

/// `word` without the spellings that cannot be heard, so that "elefant" is nearer to "elephant" than to "elegant".
fn by_sound(word: &str) -> String {
    let mut letters: Vec<char> = word.replace("ph", "f").replace("ck", "k").chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

/// Two neighbouring terms of like importance as one word. A colour is never joined: "a blue bird" is no bluebird.
fn join(first: &Term, second: &Term) -> Option<String> {
    let are_peers = first.weight.min(second.weight) > first.weight.max(second.weight) / 2.0;
    (first.position + 1 == second.position && are_peers).then(|| format!("{}{}", first.text, second.text))
}
