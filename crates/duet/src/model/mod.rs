//! The aligners and heads around the transformer.
//!
//! A sequence is the words, the source picture if there is one, the guide's patches, then the pen's tokens. Each
//! place holds what is known before its patch or token is chosen, and its last state chooses it.

pub mod inputs;

use candle_core::Result;
use inkloom_neural::training::{Backend, Decoder, Matrix, Source, Value};

use self::inputs::{
    BLOCK_PATCHES, BLOCKS, Conditions, NEIGHBORS, PATCH_MARK_ROWS, PATCH_MARKS, PEN_MARK_ROWS, PEN_MARKS, Patches,
    Steps, WORD, WORDS,
};
use crate::Config;
use crate::guide::{PATCHES, Patch};
use crate::pen::{CELL_VIEW, VIEW};
use crate::tokens::VOCABULARY;

/// The first size of a head's weights, as a fraction of the usual. Every choice starts out about as likely.
const HEAD_GAIN: f32 = 0.2;
/// The first size of an embedding's numbers. About ten are summed at each place.
const MARK_SIZE: f32 = 0.25;
/// What a byte of a picture is multiplied by.
const PER_BYTE: f64 = 1.0 / 255.0;

/// Two layers that take one kind of input into the transformer's space.
struct Aligner([Value; 2]);

impl Aligner {
    fn new(name: &str, [inputs, hidden, outputs]: [usize; 3], source: Source) -> Result<Self> {
        let first = source(Matrix::new(format!("{name}.first"), inputs, hidden))?;
        Ok(Self([first, source(Matrix::new(format!("{name}.second"), hidden, outputs))?]))
    }

    fn align(&self, input: &Value) -> Result<Value> {
        input.project(&self.0[0])?.relu()?.project(&self.0[1])
    }

    /// The same, but for a little of what is cut off. A word that had turned every unit off would never be learned
    /// again, and its state of zeros would overflow the gradients of the norms.
    fn align_word(&self, input: &Value) -> Result<Value> {
        const LEAK: f64 = 0.01;
        let hidden = input.project(&self.0[0])?;
        hidden.relu()?.plus(&hidden.scaled(LEAK)?)?.project(&self.0[1])
    }
}

/// The prompts, in the transformer's space.
pub struct Context {
    /// The places before the guide.
    pub prefix: Value,
    words: Value,
    shares: Vec<[f32; WORDS]>,
}

pub struct Model {
    pub decoder: Decoder,
    backend: Backend,
    neighbor_table: Value,
    words: Aligner,
    source: Aligner,
    patches: Aligner,
    patch_marks: Value,
    patch_head: Value,
    views: Aligner,
    pen_marks: Value,
    cell_head: Value,
    token_head: Value,
    undrawn_head: Value,
    query_head: Value,
    cell_keys: Aligner,
}

impl Model {
    pub fn new(config: &Config, neighbor_table: &[f32], source: Source, backend: &Backend) -> Result<Self> {
        let (width, patch) = (config.decoder.width, size_of::<Patch>());
        let (key, source_hidden) = (width / 4, (width * 3 / 8).next_multiple_of(8));
        let head = |name: &str, outputs| Matrix::new(name, width, outputs).gain(HEAD_GAIN);
        let marks = |name: &str, rows| Matrix::new(name, rows, width).gain(MARK_SIZE * (rows as f32).sqrt());
        Ok(Self {
            decoder: Decoder::new(config.decoder, source)?,
            backend: backend.clone(),
            neighbor_table: backend.numbers(neighbor_table, (neighbor_table.len() / patch, patch), 1.0)?,
            words: Aligner::new("words", [WORD, 2 * width, width], source)?,
            source: Aligner::new("source", [BLOCK_PATCHES * patch, source_hidden, width], source)?,
            patches: Aligner::new("painter.neighbors", [NEIGHBORS * patch, width, width], source)?,
            patch_marks: source(marks("painter.marks", PATCH_MARK_ROWS))?,
            patch_head: source(head("painter.codes", config.ink_codes + config.color_codes))?,
            views: Aligner::new("pen.view", [VIEW, width, width], source)?,
            pen_marks: source(marks("pen.marks", PEN_MARK_ROWS))?,
            cell_head: source(head("pen.cells", PATCHES))?,
            token_head: source(head("pen.tokens", VOCABULARY - PATCHES))?,
            undrawn_head: source(head("pen.undrawn", PATCHES))?,
            query_head: source(head("pen.query", key))?,
            cell_keys: Aligner::new("pen.keys", [CELL_VIEW, width / 2, key], source)?,
        })
    }

    pub fn read(&self, Conditions { count, words, shares, sources }: &Conditions) -> Result<Context> {
        let words = self.words.align_word(&self.backend.numbers(words, (*count, WORDS, WORD), 1.0)?)?;
        let mut prefix = words.clone();
        if !sources.is_empty() {
            let pixels = self.backend.look_up(&self.neighbor_table, sources, BLOCK_PATCHES)?;
            let places: Vec<u32> = (0..count * BLOCKS).map(|block| (PATCHES + block % BLOCKS) as u32).collect();
            let places = self.backend.marks(&places, 1, PATCH_MARK_ROWS)?.project(&self.patch_marks)?;
            let blocks = self.source.align(&pixels)?.plus(&places)?.reshape((*count, BLOCKS, ()))?;
            prefix = Value::join(&[&words, &blocks], 1)?;
        }
        Ok(Context { prefix, words, shares: shares.clone() })
    }

    /// The inputs for as many patches of each sequence as `patches` holds.
    pub fn embed_patches(&self, context: &Context, patches: &Patches) -> Result<Value> {
        let count = context.shares.len();
        let places = patches.marks.len() / PATCH_MARKS / count;
        let shares: Vec<_> = context.shares.iter().flat_map(|&shares| std::iter::repeat_n(shares, places)).collect();
        let gist = context.words.blend(&self.backend.numbers(shares.as_flattened(), (count, places, WORDS), 1.0)?)?;
        let pixels = self.backend.look_up(&self.neighbor_table, &patches.neighbors, NEIGHBORS)?;
        let marks = self.backend.marks(&patches.marks, PATCH_MARKS, PATCH_MARK_ROWS)?;
        gist.plus(&self.patches.align(&pixels)?)?.plus(&marks.project(&self.patch_marks)?)
    }

    /// The paper's generation head.
    pub fn code_logits(&self, states: &Value) -> Result<Value> {
        states.project(&self.patch_head)
    }

    /// The inputs for the steps of `count` pens.
    pub fn embed_steps(&self, steps: &Steps, count: usize) -> Result<Value> {
        let views = self.backend.numbers(&steps.views, (count, steps.views.len() / VIEW / count, VIEW), PER_BYTE)?;
        let marks = self.backend.marks(&steps.marks, PEN_MARKS, PEN_MARK_ROWS)?;
        self.views.align(&views)?.plus(&marks.project(&self.pen_marks)?)
    }

    /// What each cell of each guide offers the pen.
    pub fn cell_keys(&self, cell_views: &[u8]) -> Result<Value> {
        let shape = (cell_views.len() / (PATCHES * CELL_VIEW), PATCHES, CELL_VIEW);
        self.cell_keys.align(&self.backend.numbers(cell_views, shape, PER_BYTE)?)
    }

    /// The paper's LM head. A cell's logit also asks what the cell looks like, and how much of it is undrawn.
    pub fn token_logits(&self, states: &Value, steps: &Steps, cell_keys: &Value) -> Result<Value> {
        let undrawn = self.backend.numbers(&steps.undrawn, steps.undrawn.len(), PER_BYTE)?;
        let cells = states.project(&self.cell_head)?.plus(&states.project(&self.query_head)?.dot_rows(cell_keys)?)?;
        let cells = cells.plus(&states.project(&self.undrawn_head)?.times(&undrawn)?)?;
        Value::join(&[&cells, &states.project(&self.token_head)?], 2)
    }
}
