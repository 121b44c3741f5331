//! From a query to finished candidates: meanings, then scores for subjects, then a varied pick of their icons.

mod meaning;
mod pick;
mod score;

use crate::{IconSet, Library, Query, StoredIcon, Style};

/// The most icons that one search returns: more than a tray shows, and few enough to compare each with each.
const MAX_COUNT: usize = 128;

/// How well the head of a prompt must be met for an icon to be called close: about what one set's tag earns.
const CLOSE: f32 = 0.55;

/// An icon that answers a query.
#[derive(Clone, Debug)]
pub struct Found<'a> {
    /// Its name in its set, such as `bell-off`.
    pub name: String,
    /// The set that it comes from, with its licence.
    pub set: &'a IconSet,
    /// How it is drawn. This differs from the query's style when no icon of the subject has that one.
    pub style: Style,
    /// How well its name and tags answer the whole query, from 0 to 1. Variety also decides the order of results.
    pub score: f32,
    /// A standalone SVG file, in the query's colour and line weight.
    pub svg: String,
    close: bool,
}

impl Found<'_> {
    /// Whether it shows the prompt's main subject, and is not merely the nearest thing that the library has.
    pub fn is_close(&self) -> bool {
        self.close
    }
}

impl Library<'_> {
    /// Up to `count` visibly different icons for `query`, the best first, and never more than 128.
    ///
    /// There are none when the prompt has no word that the library knows. The same query gives the same icons, and a
    /// larger count keeps the first ones.
    pub fn search(&self, query: &Query, count: usize) -> Vec<Found<'_>> {
        let fits = score::fit_subjects(&self.index, &self.meanings(query));
        let picks = pick::pick(self, query, &fits, count.min(MAX_COUNT));
        let found = picks.into_iter().map(|(StoredIcon { name, set, style, mut drawing }, fit)| {
            query.restyle(&mut drawing, style);
            Found { name, set, style, score: fit.score, svg: drawing.to_svg(Some(set)), close: fit.head >= CLOSE }
        });
        found.collect()
    }
}
