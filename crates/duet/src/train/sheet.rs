//! Sample sheets: each guide beside the paths that were drawn over it. Nothing is chosen or fitted.

use inkloom_formats::{RgbaImage, encode_png};
use inkloom_library::Drawing;
use inkloom_library::corpus::Corpus;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rayon::prelude::*;

use super::examples::Examples;
use crate::{DuetError, Guide, Prompt, Sampler, Sampling, Task};

/// Subjects in a row of the sheet, and samples.
const SUBJECTS: usize = 3;
const ROW: usize = SUBJECTS * Prompt::STYLES.len();
/// Pixels from one picture to the next.
const PITCH: usize = Guide::SIDE + 4;
/// The grey behind a guide. Paths are on white.
const GUIDE_PAPER: u8 = 232;

/// A PNG with rows of the corpus's commonest things, made from their names, then rows traced from pictures.
pub fn draw(
    sampler: &Sampler,
    corpus: &Corpus,
    to_trace: &Examples,
    [generated, traced]: [usize; 2],
) -> Result<Vec<u8>, DuetError> {
    let named = corpus.common_things().into_iter().take(generated * SUBJECTS).map(|thing| &corpus.subjects[thing]);
    let prompts: Vec<_> = named.flat_map(|thing| Prompt::STYLES.map(|style| Prompt::new(&thing.name, style))).collect();
    let sampling = Sampling { resamples: 0, ..Sampling::DEFAULT };
    let paintings = sampler.paint(&prompts, &sampling, |_, _| Ok(()))?;
    let guides = paintings.iter().map(|painting| sampler.codebook().decode(&painting.codes));

    let random = &mut StdRng::seed_from_u64(0);
    let examples = (0..traced * ROW).map(|_| to_trace.plain(Task::Trace, to_trace.to_draw.pick(random), random));
    let pictures = examples.map(|example| (example.prompt, example.picture));
    let wanted: Vec<(Prompt, Guide)> = prompts.into_iter().zip(guides).chain(pictures).collect();
    let samples = wanted.into_par_iter().map(|(prompt, guide)| {
        let draft = sampler.draw(&prompt, &guide, &sampling, &|_, _| Ok(0.0), |_| Ok(()))?;
        Ok((guide, draft.drawing))
    });
    encode(&samples.collect::<Result<Vec<_>, DuetError>>()?)
}

fn encode(samples: &[(Guide, Drawing)]) -> Result<Vec<u8>, DuetError> {
    let (width, height) = (2 * ROW * PITCH, samples.len().div_ceil(ROW) * PITCH);
    let mut sheet = RgbaImage::from_pixel(width as u32, height as u32, [u8::MAX; 4].into());
    let pictures =
        samples.iter().flat_map(|(guide, paths)| [(guide.clone(), GUIDE_PAPER), (Guide::of(paths), u8::MAX)]);
    for (number, (picture, paper)) in pictures.enumerate() {
        let (left, top) = (number % (2 * ROW) * PITCH, number / (2 * ROW) * PITCH);
        for (index, &[red, green, blue, alpha]) in picture.pixels().iter().enumerate() {
            let behind = (u32::from(paper) * u32::from(u8::MAX - alpha) / 255) as u8;
            let [red, green, blue] = [red, green, blue].map(|channel| channel.saturating_add(behind));
            let (x, y) = (left + index % Guide::SIDE, top + index / Guide::SIDE);
            sheet.put_pixel(x as u32, y as u32, [red, green, blue, u8::MAX].into());
        }
    }
    Ok(encode_png(&sheet)?)
}
