//! The model's inputs as plain numbers, which any thread can prepare. Each kind holds whole sequences, end to end.

use inkloom_library::{WordVectors, split_words};

use crate::guide::{PATCH_PIXELS, PATCH_SIDE, PATCHES, Patch};
use crate::pen::Pen;
use crate::tokens::{CELLS, LENGTHS, PLACES, Slot, VOCABULARY, Verb};
use crate::{Code, Codebook, Prompt};

/// Places for words at the start of a sequence.
pub const WORDS: usize = 8;
/// Numbers for a word: its vector, its place, and marks for what is no tag, for the last such word, and for no word.
pub const WORD: usize = WordVectors::DIMENSIONS + 2 * WORDS;
/// What a tag counts for in the prompt's gist, against a word before the first comma.
const TAG_SHARE: f32 = 0.25;
/// The mark of a place with no word, about as large as a word. With no biases, a state of zeros would stay so through
/// every layer, and each norm would multiply its gradient by a thousand.
const NO_WORD: f32 = 10.0;

/// Cells along a side of a block of the source picture, which takes one place.
const BLOCK_SIDE: usize = 3;
pub const BLOCK_PATCHES: usize = BLOCK_SIDE * BLOCK_SIDE;
pub const BLOCKS: usize = PATCHES / BLOCK_PATCHES;

/// Patches that the painter sees for each that it paints: four that touch it, its two mirror images, and the source's.
pub const NEIGHBORS: usize = 7;
/// Marks for each patch, and the rows of their table: a row for each cell, each block and each value of a setting.
pub const PATCH_MARKS: usize = 1 + Prompt::SETTING_SIZES.len();
pub const PATCH_MARK_ROWS: usize = 192;

/// How many values each mark of a pen's token can take. See [`Steps::push`].
const PEN_MARK_SIZES: [usize; 12] = {
    let (verbs, offsets) = (Verb::Rectangle as usize + 1, 2 * CELLS - 1);
    [VOCABULARY, Slot::COUNT, 3 * verbs, LENGTHS, CELLS, CELLS, PLACES, PLACES, offsets, offsets, offsets, offsets]
};
pub const PEN_MARKS: usize = PEN_MARK_SIZES.len();
pub const PEN_MARK_ROWS: usize = 752;

/// An index that marks nothing, or a target that is not learned.
pub const NOTHING: u32 = u32::MAX;

/// Gives each value its row in a table in which the ranges of `sizes` follow one another from `first`.
fn rows<const N: usize>(first: usize, sizes: [usize; N], values: [Option<usize>; N]) -> impl Iterator<Item = u32> {
    sizes.into_iter().zip(values).scan(first, |end, (size, value)| {
        *end += size;
        Some(value.filter(|&value| value < size).map_or(NOTHING, |value| (*end - size + value) as u32))
    })
}

/// The text and the source picture of each prompt.
#[derive(Default)]
pub struct Conditions {
    pub count: usize,
    pub words: Vec<f32>,
    /// What each word counts for in the gist, which is added at every patch.
    pub shares: Vec<[f32; WORDS]>,
    pub sources: Vec<u32>,
}

impl Conditions {
    pub fn of(prompts: &[Prompt]) -> Self {
        let mut conditions = Self::default();
        prompts.iter().for_each(|prompt| conditions.push(prompt));
        conditions
    }

    pub fn push(&mut self, prompt: &Prompt) {
        let (subject, tags) = prompt.text.split_once(',').unwrap_or((&prompt.text, ""));
        let vectors = |text| split_words(text).into_iter().filter_map(|word| WordVectors::embedded().get(&word));
        let mut words: Vec<_> = vectors(subject).take(WORDS).collect();
        let subject_words = words.len();
        words.extend(vectors(tags).take(WORDS - subject_words));

        let (mut numbers, mut shares) = ([[0.0; WORD]; WORDS], [0.0; WORDS]);
        for (place, vector) in words.iter().enumerate() {
            let (meaning, marks) = numbers[place].split_at_mut(WordVectors::DIMENSIONS);
            meaning.copy_from_slice(&vector.map(|value| value * (WordVectors::DIMENSIONS as f32).sqrt()));
            marks[place] = 1.0;
            marks[WORDS] = f32::from(place < subject_words);
            marks[WORDS + 1] = f32::from(place + 1 == subject_words);
            shares[place] = if place < subject_words { (subject_words as f32).sqrt().recip() } else { TAG_SHARE };
        }
        numbers[words.len()..].iter_mut().for_each(|empty| empty[WORD - 1] = NO_WORD);
        self.count += 1;
        self.words.extend(numbers.as_flattened());
        self.shares.push(shares);

        if let Some(source) = &prompt.source {
            let corner = |index: usize, side: usize| index / side * CELLS + index % side;
            let cell = |at: usize| {
                BLOCK_SIDE * corner(at / BLOCK_PATCHES, CELLS / BLOCK_SIDE) + corner(at % BLOCK_PATCHES, BLOCK_SIDE)
            };
            self.sources.extend((0..PATCHES).map(|at| u32::from(source.get(cell(at)).copied().unwrap_or_default())));
        }
    }
}

/// The pixels that [`Patches::neighbors`] index: the codebook, its mirror images across each axis, and a last row
/// unlike any patch, for one that is not there.
pub fn neighbor_table(codebook: &Codebook) -> Vec<f32> {
    // Reversing a patch's columns or rows flips bits of each pixel's index.
    let flips = [0, PATCH_SIDE - 1, PATCH_PIXELS - PATCH_SIDE].into_iter();
    let flipped = |flip: usize| {
        let patches = codebook.patches().iter();
        patches.flat_map(move |patch| (0..patch.len()).map(move |index| f32::from(patch[index ^ flip]) / 255.0))
    };
    flips.flat_map(flipped).chain([-0.25; size_of::<Patch>()]).collect()
}

/// What the painter knows at each patch.
#[derive(Default)]
pub struct Patches {
    pub neighbors: Vec<u32>,
    pub marks: Vec<u32>,
}

impl Patches {
    /// Adds the patch that follows `painted`.
    pub fn push(&mut self, prompt: &Prompt, painted: &[Code], codebook: &Codebook) {
        let (cell, codes) = (painted.len(), codebook.patches().len() as u32);
        let (x, y) = (cell % CELLS, cell / CELLS);
        let row = |code: Option<&Code>, flip: u32| code.map_or(3 * codes, |&code| flip * codes + u32::from(code));
        let at = |x: usize, y: usize| if x.max(y) < CELLS { painted.get(y * CELLS + x) } else { None };
        let (left, above) = (x.wrapping_sub(1), y.wrapping_sub(1));
        self.neighbors.extend([at(left, y), at(left, above), at(x, above), at(x + 1, above)].map(|code| row(code, 0)));
        self.neighbors.extend([row(at(CELLS - 1 - x, y), 1), row(at(x, CELLS - 1 - y), 2)]);
        self.neighbors.push(row(prompt.source.as_ref().and_then(|source| source.get(cell)), 0));
        self.marks.push(cell as u32);
        self.marks.extend(rows(PATCHES + BLOCKS, Prompt::SETTING_SIZES, prompt.settings()));
    }

    /// Adds every patch of a guide.
    pub fn push_all(&mut self, prompt: &Prompt, codes: &[Code], codebook: &Codebook) {
        (0..PATCHES).for_each(|cell| self.push(prompt, &codes[..cell.min(codes.len())], codebook));
    }
}

/// What the pen knows before each token.
#[derive(Default)]
pub struct Steps {
    pub views: Vec<u8>,
    pub undrawn: Vec<u8>,
    pub marks: Vec<u32>,
}

impl Steps {
    pub fn push(&mut self, pen: &Pen) {
        pen.view(&mut self.views);
        pen.undrawn_cells(&mut self.undrawn);
        let reader = &pen.reader;
        let ([column, row], [x, y]) = (reader.focus.cell(), reader.pen.place());
        let offset = |[x, y]: [usize; 2]| [x + CELLS - 1 - column, y + CELLS - 1 - row];
        let ([pen_x, pen_y], [home_x, home_y]) = (offset(reader.pen.cell()), offset(reader.home.cell()));
        let (token, slot, width) = (pen.last.id(), reader.slot as usize, reader.stroke_width() as usize);
        let point = 3 * reader.verb as usize + reader.spots.len().min(2);
        let values = [token, slot, point, width, column, row, x, y, pen_x, pen_y, home_x, home_y];
        self.marks.extend(rows(0, PEN_MARK_SIZES, values.map(Some)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mark_has_a_row() {
        assert!(PATCHES + BLOCKS + Prompt::SETTING_SIZES.iter().sum::<usize>() <= PATCH_MARK_ROWS);
        assert!(PEN_MARK_SIZES.iter().sum::<usize>() <= PEN_MARK_ROWS);
    }

    #[test]
    fn no_place_of_a_prompt_is_all_zeros() {
        let prompts = ["", "zzxqj", "red fox, animal"].map(|text| Prompt { text: text.into(), ..Prompt::default() });
        let words = Conditions::of(&prompts).words;
        assert!(words.chunks(WORD).all(|word| word.iter().map(|number| number * number).sum::<f32>() > 50.0));
    }
}
