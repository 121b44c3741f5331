//! Chooses icons one by one, each the best that does not repeat those before it.

use std::cell::OnceCell;

use super::score::Fit;
use crate::color::Oklch;
use crate::drawing::Appearance;
use crate::pack::{Entry, fraction};
use crate::{Library, Query, StoredIcon, Style};

// Each of these is the share of its merit that an icon loses.

/// For the lowest quality. It orders icons of one subject, and is less than an extra word costs.
const POOR_QUALITY: f32 = 0.23;
/// For not having the style that was asked. The right thing in the wrong style still beats a mere relative.
const WRONG_STYLE: f32 = 0.36;
/// For having no strokes, when a line weight was asked.
const FIXED_WEIGHT: f32 = 0.2;
/// For having one colour when that is a pale one. An icon in colour keeps its details, and shows on white.
const FAINT: f32 = 0.2;
/// For being in colour when it comes first, where an icon in one colour suits more documents.
const FLAT_FIRST: f32 = 0.03;
/// For each earlier pick in the same style, when no style was asked.
const SAME_STYLE: f32 = 0.09;
/// For each earlier pick by the same makers.
const SAME_AUTHOR: f32 = 0.03;
/// For being the same makers' other form of an earlier pick's subject.
const TWIN: f32 = 0.45;
/// For looking like an earlier pick: from nothing at the first likeness to all of this at the second.
const LOOKALIKE: f32 = 0.24;
const LOOKALIKE_RANGE: (f32, f32) = (0.7, 0.96);
/// The likeness over which an icon repeats an earlier pick, and is never shown.
const SAME_PICTURE: f32 = 0.98;

/// The lightness over which a colour is pale.
const PALE: f32 = 0.9;

/// Icons considered. It does not depend on the count, so that asking for more keeps the first ones.
const SHORTLIST: usize = 2 * super::MAX_COUNT;

struct Candidate<'a> {
    number: usize,
    entry: Entry,
    merit: f32,
    /// Unpacked and drawn only when it stands a chance.
    seen: OnceCell<Option<(StoredIcon<'a>, Appearance)>>,
}

impl<'a> Candidate<'a> {
    fn see(&self, library: &'a Library) -> Option<&(StoredIcon<'a>, Appearance)> {
        let look = |icon: StoredIcon<'a>| {
            let appearance = Appearance::of(&icon.drawing);
            (icon, appearance)
        };
        self.seen.get_or_init(|| library.icon(self.number).map(look)).as_ref()
    }
}

/// Up to `count` icons in order, each with the fit of its subject.
pub(super) fn pick<'a>(library: &'a Library, query: &Query, fits: &[Fit], count: usize) -> Vec<(StoredIcon<'a>, Fit)> {
    let mut candidates = shortlist(library, query, fits);
    let mut picks: Vec<Candidate> = Vec::new();
    while picks.len() < count {
        let merits = candidates.iter().map(|candidate| candidate.merit * novelty(library, query, candidate, &picks));
        let mut hopes: Vec<(usize, f32)> = merits.enumerate().collect();
        hopes.sort_by(|left, right| right.1.total_cmp(&left.1));
        let (mut best, mut best_merit) = (None, 0.0);
        // Looking can only lower a merit, so stop at the first icon that could not win unseen.
        for (at, hope) in hopes {
            if hope <= best_merit {
                break;
            }
            let merit = hope * distinctness(library, &candidates[at], &picks);
            if merit > best_merit {
                (best, best_merit) = (Some(at), merit);
            }
        }
        let Some(best) = best else { break };
        picks.push(candidates.remove(best));
    }
    let unpack = |pick: Candidate<'a>| Some((pick.seen.into_inner()??.0, fits[usize::from(pick.entry.subject)]));
    picks.into_iter().filter_map(unpack).collect()
}

fn loss(applies: bool, share: f32) -> f32 {
    if applies { 1.0 - share } else { 1.0 }
}

fn shortlist<'a>(library: &Library, query: &Query, fits: &[Fit]) -> Vec<Candidate<'a>> {
    let icons = &library.index.icons;
    let is_pale = query.color.is_some_and(|color| Oklch::from(color).lightness > PALE);
    let merit = |entry: &Entry| {
        fits[usize::from(entry.subject)].score
            * (1.0 - POOR_QUALITY * (1.0 - fraction(entry.quality)))
            * loss(query.style.is_some_and(|style| style != entry.style), WRONG_STYLE)
            * loss(is_pale && query.style.is_none() && entry.style != Style::Flat, FAINT)
            * loss(query.line_weight.is_some() && entry.style == Style::Outline && !entry.stroked, FIXED_WEIGHT)
    };
    let mut merits: Vec<(usize, f32)> = icons.iter().map(merit).enumerate().filter(|&(_, merit)| merit > 0.0).collect();
    let best_first = |left: &(usize, f32), right: &(usize, f32)| right.1.total_cmp(&left.1).then(left.0.cmp(&right.0));
    if merits.len() > SHORTLIST {
        merits.select_nth_unstable_by(SHORTLIST, best_first);
        merits.truncate(SHORTLIST);
    }
    merits.sort_unstable_by(best_first);
    let candidate = |(number, merit)| Candidate { number, entry: icons[number], merit, seen: OnceCell::new() };
    merits.into_iter().map(candidate).collect()
}

/// The share of its merit that a candidate keeps beside `picks`, by what the index says of them.
fn novelty(library: &Library, query: &Query, candidate: &Candidate, picks: &[Candidate]) -> f32 {
    let (own, mixing) = (candidate.entry, query.style.is_none());
    let author = |entry: Entry| &library.sets()[usize::from(entry.set)].author;
    // A set's outline and filled forms are twins even when both measure as one style.
    let is_restyled = |other: Entry| own.set == other.set || own.style != other.style;
    let beside = |other: Entry| {
        let same_author = author(own) == author(other);
        loss(mixing && own.style == other.style, SAME_STYLE)
            * loss(same_author, SAME_AUTHOR)
            * loss(same_author && own.subject == other.subject && is_restyled(other), TWIN)
    };
    loss(mixing && picks.is_empty() && own.style == Style::Flat, FLAT_FIRST)
        * picks.iter().map(|pick| beside(pick.entry)).product::<f32>()
}

/// The share of its merit that a candidate keeps beside `picks`, by how they look.
fn distinctness<'a>(library: &'a Library, candidate: &Candidate<'a>, picks: &[Candidate<'a>]) -> f32 {
    let Some((_, appearance)) = candidate.see(library) else { return 0.0 };
    let seen = picks.iter().filter_map(|pick| pick.see(library));
    let likeness = seen.map(|(_, other)| appearance.likeness(other)).fold(0.0, f32::max);
    let (unlike, alike) = LOOKALIKE_RANGE;
    let repetition = ((likeness - unlike) / (alike - unlike)).clamp(0.0, 1.0);
    if likeness > SAME_PICTURE { 0.0 } else { 1.0 - LOOKALIKE * repetition.powi(2) }
}
