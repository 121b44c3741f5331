//! Cleans a scan or a photograph of paper: evens out the light, and makes each pen one ink however hard it was pressed.

use crate::color::{Color, Space, Tally};
use crate::grid::{Grid, SIDES, walk, window};

/// Blocks along the longer side, in each of which the paper's colour is measured.
const BLOCKS: usize = 40;

/// The least share of the picture that is bare paper.
const BARE: f32 = 0.65;

/// How much darker or lighter than its surroundings bare paper may be, as a share.
const MOTTLE: f32 = 0.1;

/// The least share of the darkest ink's darkness that is a line, and not a smudge or the other side showing through.
const FAINTEST: f32 = 0.4;

/// How many times darker than the usual speck of paper a line must be.
const ABOVE_GRAIN: f32 = 4.5;

/// The most pens that are told apart, and the least cosine between the hues of two that are one.
const MOST_PENS: usize = 5;
const SAME_PEN: f32 = 0.97;

/// The share of the paper's light in red, green and blue that a pixel has lost.
type Loss = [f32; 3];

fn size(loss: Loss) -> f32 {
    loss.iter().map(|share| share.max(0.0).powi(2)).sum::<f32>().sqrt() / 3f32.sqrt()
}

/// `colors` as clean lines on even paper, and the deviation of those lines' edges in pixels, if they show lines on pale paper.
pub(super) fn cleaned(colors: &Grid<Color>) -> Option<(Grid<Color>, f64)> {
    if colors.width.min(colors.height) < 2 * BLOCKS {
        return None;
    }
    let block = colors.width.max(colors.height).div_ceil(BLOCKS);
    let papers = papers(colors, block);
    let mut ranked = papers.values.clone();
    let brightest =
        *ranked.select_nth_unstable_by(papers.values.len() / 20, |a, b| b.lightness().total_cmp(&a.lightness())).1;
    let [darkest, lightest] =
        [f32::min, f32::max].map(|pick| levels(brightest).into_iter().reduce(pick).unwrap_or(0.0));
    if lightest < 110.0 || darkest < 0.7 * lightest || !is_one_sheet(&papers, brightest) {
        return None;
    }
    let mut losses = colors.filled([0.0; 3]);
    losses.fill_rows(|y, row| {
        for (x, loss) in row.iter_mut().enumerate() {
            let [own, paper] =
                [colors.row(y)[x], blended(&papers, [x, y].map(|at| (at as f32 + 0.5) / block as f32 - 0.5))]
                    .map(levels);
            *loss = std::array::from_fn(|channel| 1.0 - own[channel] / paper[channel].max(1.0));
        }
    });
    let mut inked: Vec<f32> = losses.values.iter().map(|&loss| size(loss)).filter(|&size| size > MOTTLE).collect();
    // Nothing on paper is lighter than it is.
    let glints = losses.values.iter().filter(|loss| loss[1] < -1.5 * MOTTLE).count();
    if inked.len() <= 25 * glints || inked.len() as f32 > (1.0 - BARE) * losses.values.len() as f32 {
        return None;
    }
    let rank = inked.len() * 9 / 10;
    let mut all: Vec<f32> = losses.values.iter().step_by(7).map(|&loss| size(loss)).collect();
    let middle = all.len() / 2;
    let grain = *all.select_nth_unstable_by(middle, f32::total_cmp).1;
    let floor = (FAINTEST * *inked.select_nth_unstable_by(rank, f32::total_cmp).1).max(MOTTLE).max(ABOVE_GRAIN * grain);
    inked_evenly(&losses, floor, levels(brightest))
}

/// Red, green and blue.
fn levels(color: Color) -> [f32; 3] {
    let [red, green, blue, _] = Space::CLEAN.rgba(color).into();
    [red, green, blue].map(f32::from)
}

/// The paper's colour in each block: the lighter part of its pixels, or of its neighbours' where ink fills it.
fn papers(colors: &Grid<Color>, block: usize) -> Grid<Color> {
    let mut papers = Grid::new(colors.width.div_ceil(block), colors.height.div_ceil(block), Color::default());
    papers.fill_rows(|row, papers| {
        for (column, paper) in papers.iter_mut().enumerate() {
            let rows = (row * block..colors.height.min((row + 1) * block)).map(|y| &colors.row(y)[column * block..]);
            let mut own: Vec<Color> =
                rows.flat_map(|row| row.iter().take(block).step_by(block / 16 + 1)).copied().collect();
            own.sort_by(|a, b| a.lightness().total_cmp(&b.lightness()));
            *paper = own[own.len() * 6 / 10..].iter().copied().collect::<Tally>().mean();
        }
    });
    // A closing fills dark spots a few blocks wide, and leaves a shadow's edge where it is.
    let extreme = |papers: &Grid<Color>, sign: f32| {
        let around = |at: usize| window(papers.cell(at), 2).filter_map(|cell| papers.get(cell));
        let most = |at: usize| {
            around(at).max_by(|a, b| (sign * a.lightness()).total_cmp(&(sign * b.lightness()))).unwrap_or_default()
        };
        Grid { values: (0..papers.values.len()).map(most).collect(), ..*papers }
    };
    let closed = extreme(&extreme(&papers, 1.0), -1.0);
    for (paper, closed) in papers.values.iter_mut().zip(closed.values) {
        if paper.lightness() + 127.5 < (1.0 - MOTTLE) * (closed.lightness() + 127.5) {
            *paper = closed;
        }
    }
    papers
}

/// Whether nearly all blocks have the hue of the `brightest`, and much the same light as the next.
fn is_one_sheet(papers: &Grid<Color>, brightest: Color) -> bool {
    /// The most that the channels' shares of the light differ, and that the light changes from block to block.
    const LIMITS: [f32; 2] = [0.12, 0.05];
    let light = |color: Color| color.lightness() + 127.5;
    let is_paper = |&(at, &own): &(usize, &Color)| {
        let shares = [0, 1, 2].map(|channel| levels(own)[channel] / levels(brightest)[channel]);
        let is_pale = shares.iter().all(|share| (share - light(own) / light(brightest)).abs() < LIMITS[0]);
        let steps = papers.neighbours(at).map(|other| (light(papers[other]) - light(own)).abs());
        is_pale && light(own) > light(brightest) / 4.0 && steps.sum::<f32>() < 4.0 * LIMITS[1] * light(brightest)
    };
    20 * papers.values.iter().enumerate().filter(is_paper).count() >= 19 * papers.values.len()
}

/// The colour between the four values round a point, or beyond the outermost.
fn blended(grid: &Grid<Color>, [x, y]: [f32; 2]) -> Color {
    let split = |at: f32, count: usize| {
        let before = (at as usize).min(count.saturating_sub(2));
        (before, (before + 1).min(count - 1), at - before as f32)
    };
    let ((left, right, across), (top, bottom, down)) = (split(x, grid.width), split(y, grid.height));
    let along = |row: usize| grid.row(row)[left] * (1.0 - across) + grid.row(row)[right] * across;
    along(top) * (1.0 - down) + along(bottom) * down
}

/// Each line in its pen's one ink, with its edge where it has lost half as much light as at its middle. There is none
/// if much of the ink is in broad areas, whose tones may matter.
fn inked_evenly(losses: &Grid<Loss>, floor: f32, paper: [f32; 3]) -> Option<(Grid<Color>, f64)> {
    /// How far a line's middle may be from its edge, in pixels, and how much an edge is steepened, at most.
    const REACH: f32 = 3.0;
    const STEEPER: f32 = 1.5;
    /// The deviation of an edge, as a share of the lines' width, and at most in pixels.
    const DOUBT: [f32; 2] = [0.04, 0.25];
    let sizes = losses.map(size);
    let is_ink = sizes.map(|size| size > 1.5 * floor);
    let crossings = is_ink.values.array_windows().filter(|[left, right]| left != right).count();
    let width = 1.3 * is_ink.values.iter().filter(|&&is_ink| is_ink).count() as f32 / crossings.max(1) as f32;
    // The tones of a thin line are all that says where it runs.
    let (reach, steeper) = ((width / 2.0 + 1.0).min(REACH) as i32, (width / 3.0).clamp(1.0, STEEPER));
    let middle = |at: usize| {
        window(sizes.cell(at), reach)
            .filter_map(|cell| sizes.position(cell))
            .fold(at, |best, other| if sizes[other] > sizes[best] { other } else { best })
    };
    let marks: Vec<(usize, usize)> = (0..sizes.values.len())
        .filter(|&at| sizes[at] > floor / 4.0)
        .map(|at| (at, middle(at)))
        .filter(|&(_, middle)| sizes[middle] > floor)
        .collect();
    let depth = (sizes.width.max(sizes.height) / 60).max(4) as i32;
    let is_deep = |&&(at, _): &&(usize, usize)| {
        SIDES.iter().all(|&side| {
            (1..=depth).all(|steps| sizes.get(walk(sizes.cell(at), side, steps)).is_some_and(|size| size > floor))
        })
    };
    if 4 * marks.iter().filter(is_deep).count() > marks.len() {
        return None;
    }

    let likeness = |a: Loss, b: Loss| {
        (0..3).map(|channel| a[channel] * b[channel]).sum::<f32>() / (3.0 * size(a) * size(b) + f32::EPSILON)
    };
    let nearest = |pens: &[(Loss, f32)], loss: Loss| {
        (0..pens.len()).max_by(|&a, &b| likeness(pens[a].0, loss).total_cmp(&likeness(pens[b].0, loss)))
    };
    let mut pens: Vec<(Loss, f32)> = Vec::new();
    for loss in marks.iter().step_by((marks.len() / 5000) | 1).map(|&(_, middle)| losses[middle]) {
        match nearest(&pens, loss).filter(|&pen| pens.len() == 4 * MOST_PENS || likeness(pens[pen].0, loss) > SAME_PEN)
        {
            Some(pen) => {
                pens[pen] = (std::array::from_fn(|channel| pens[pen].0[channel] + loss[channel]), pens[pen].1 + 1.0);
            }
            None => pens.push((loss, 1.0)),
        }
    }
    pens.sort_by(|a, b| b.1.total_cmp(&a.1));
    let rarest = pens.first()?.1 / 30.0;
    pens.retain(|pen| pen.1 >= rarest);
    pens.truncate(MOST_PENS);

    let color = |loss: Loss| {
        let [red, green, blue] = std::array::from_fn(|channel| (paper[channel] * (1.0 - loss[channel])).round() as u8);
        Space::CLEAN.color([red, green, blue, u8::MAX])
    };
    let (bare, inks): (_, Vec<Color>) =
        (color([0.0; 3]), pens.iter().map(|(sum, count)| color(sum.map(|sum| sum / count))).collect());
    let mut even = losses.filled(bare);
    for (at, middle) in marks {
        let cover = ((sizes[at] / sizes[middle] - 0.5) * steeper + 0.5).clamp(0.0, 1.0);
        even[at] = bare + (inks[nearest(&pens, losses[middle])?] - bare) * cover;
    }
    Some((even, (DOUBT[0] * width).min(DOUBT[1]).into()))
}
