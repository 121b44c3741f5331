//! Image to SVG, on held-out icons of one colour.

use inkloom_library::corpus::{Icon, Split};
use inkloom_library::{Drawing, Style};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::measures::{cosine, mean, psnr, ssim};
use super::{Bench, Table, picture, sheet};
use crate::DuetError;
use crate::finish::traced;

/// The paper's size of picture.
const SIDE: usize = 384;

const COLUMNS: &[(&str, usize)] = &[("DINO", 3), ("SSIM", 3), ("PSNR", 1), ("perceptual", 3), ("segments", 1)];
const ROWS: [&str; 3] = ["decoded paths", "fitted and tidied", "the tracer's paths"];

pub(super) fn measure(bench: &Bench) -> Result<Option<Table>, DuetError> {
    let is_tested = |icon: &&Icon| bench.corpus.split(icon) == Split::HeldOut && icon.style != Style::Flat;
    let icons: Vec<&Icon> = bench.corpus.icons.iter().filter(is_tested).collect();
    let icons: Vec<&Icon> = icons.sample(&mut StdRng::seed_from_u64(0), bench.options.pictures).copied().collect();
    if icons.is_empty() {
        return Ok(None);
    }
    let results = bench.each("Redrawing pictures", &icons, |number, icon| {
        let original = picture(&icon.drawing, SIDE);
        let redrawn = bench.sampler.redraw(&original, &bench.options.sampling.fork(number), bench)?;
        let (drawings, seen) = ([redrawn.decoded, redrawn.fitted, traced(&original, true)?], bench.see(&icon.drawing)?);
        let figures = |drawing: &Drawing| {
            let (drawn, features) = (picture(drawing, SIDE), bench.see(drawing)?);
            let (likeness, distance) = (cosine(&seen.whole, &features.whole).into(), seen.distance(&features).into());
            Ok([likeness, ssim(&original, &drawn), psnr(&original, &drawn), distance, drawing.segment_count() as f64])
        };
        Ok((drawings.iter().map(figures).collect::<Result<Vec<_>, DuetError>>()?, drawings))
    })?;

    let groups = icons.iter().zip(&results).map(|(icon, (_, drawings))| {
        (bench.corpus.subjects[icon.subject].name.as_str(), vec![&icon.drawing, &drawings[0], &drawings[1]])
    });
    for (number, sheet) in (1..).zip(sheet::sheets(&groups.collect::<Vec<_>>())) {
        crate::write(&bench.options.out.join(format!("redrawn-{number}.svg")), sheet.as_bytes())?;
    }
    let means =
        |row: usize| (0..COLUMNS.len()).map(|column| mean(results.iter().map(|(rows, _)| rows[row][column]))).collect();
    let segments = mean(icons.iter().map(|icon| icon.drawing.segment_count() as f64));
    Ok(Some(Table {
        heading: format!("Image to SVG: {} held-out icons of one colour, at {SIDE} px", icons.len()),
        columns: COLUMNS,
        rows: ROWS.into_iter().enumerate().map(|(row, name)| (name, means(row))).collect(),
        remarks: vec![format!("The originals have {segments:.1} segments.")],
    }))
}
