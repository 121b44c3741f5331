//! The layers panel: a flat list of the rows outside closed groups, of which only those in view are described.

use inkloom_document::usvg::Paint;
use inkloom_document::{Kind, NodeKey};
use rustc_hash::FxHashSet;

use super::Memo;
use super::state::{LayerRow, LayersState};
use crate::drawing::Drawing;
use crate::edit::paint::hex;
use crate::selection::{Generations, Selection};
use crate::{layer, pick};

/// How many rows are described until the user interface says what it has room for.
const FIRST_ROWS: u32 = 100;

pub(crate) struct LayersPanel {
    /// The first row in view, and how many there is room for.
    pub window: (u32, u32),
    outline: Outline,
    /// The generation of the selection that groups were last opened for.
    revealed: u64,
    state: Memo<(Version, Generations, (u32, u32)), LayersState>,
}

/// The document's revision, and how often groups have been opened or closed.
type Version = (u32, u64);

struct Outline {
    expanded: FxHashSet<NodeKey>,
    expansions: u64,
    /// Each row's layer and depth.
    rows: Memo<Version, Vec<(NodeKey, u32)>>,
}

impl Outline {
    fn version(&self, drawing: &Drawing) -> Version {
        (drawing.document().revision(), self.expansions)
    }

    fn rows(&mut self, drawing: &Drawing) -> &[(NodeKey, u32)] {
        self.rows.get(self.version(drawing), || {
            let (mut rows, mut pending) =
                (Vec::new(), drawing.layers(NodeKey::ROOT).map(|key| (key, 0)).collect::<Vec<_>>());
            while let Some((key, depth)) = pending.pop() {
                rows.push((key, depth));
                if self.expanded.contains(&key) {
                    pending.extend(drawing.layers(key).map(|inner| (inner, depth + 1)));
                }
            }
            rows
        })
    }
}

impl LayersPanel {
    /// With the groups that clicks go through open, since what is in them is what the designer thinks of as layers.
    pub fn new(drawing: &Drawing) -> Self {
        let expanded = drawing.document().subtree(NodeKey::ROOT).filter(|&key| drawing.is_wrapper(key)).collect();
        let outline = Outline { expanded, expansions: 0, rows: Memo(None) };
        Self { window: (0, FIRST_ROWS), outline, revealed: 0, state: Memo(None) }
    }

    pub fn expand(&mut self, key: NodeKey, expanded: bool) {
        let has_changed = if expanded { self.outline.expanded.insert(key) } else { self.outline.expanded.remove(&key) };
        self.outline.expansions += u64::from(has_changed);
    }

    /// The layers of the rows from one to another, in either order.
    pub fn run(&mut self, drawing: &Drawing, from: NodeKey, to: NodeKey) -> Vec<NodeKey> {
        let rows = self.outline.rows(drawing);
        match [from, to].map(|end| rows.iter().position(|&(key, _)| key == end)) {
            [Some(from), Some(to)] => rows[from.min(to)..=from.max(to)].iter().map(|&(key, _)| key).collect(),
            _ => vec![to],
        }
    }

    pub(super) fn state(&mut self, drawing: &Drawing, selection: &Selection) -> &LayersState {
        if std::mem::replace(&mut self.revealed, selection.generation()) != selection.generation() {
            selection.entered().filter(|&group| group != NodeKey::ROOT).for_each(|group| self.expand(group, true));
        }
        let (outline, (start, count)) = (&mut self.outline, self.window);
        self.state.get((outline.version(drawing), selection.generations(drawing), self.window), || {
            let all = outline.rows(drawing);
            let (total, first_selected) = (all.len() as u32, all.iter().position(|&(key, _)| selection.contains(key)));
            let in_view: Vec<_> = all.iter().copied().skip(start as usize).take(count as usize).collect();
            let rows = in_view.into_iter().map(|(key, depth)| LayerRow {
                key,
                depth,
                name: layer::name(drawing.document(), key),
                kind: layer::kind(&drawing.document()[key]),
                hidden: layer::is_hidden(drawing.document(), key) && !drawing.is_under_preview(key),
                locked: layer::is_locked(drawing.document(), key),
                selected: selection.contains(key),
                expanded: drawing.layers(key).next().map(|_| outline.expanded.contains(&key)),
                swatch: swatch(drawing, key),
            });
            LayersState { total, start, rows: rows.collect(), first_selected: first_selected.map(|index| index as u32) }
        })
    }
}

/// A layer's fill, or else its stroke. A gradient is known by its first colour.
fn swatch(drawing: &Drawing, key: NodeKey) -> Option<String> {
    let item = drawing.scene().item(key).filter(|_| drawing.document()[key].kind() != Kind::Container)?;
    let path = &pick::shapes(item).next()?.path;
    let color = match path.fill().map(|fill| fill.paint()).or(path.stroke().map(|stroke| stroke.paint()))? {
        Paint::Color(color) => *color,
        Paint::LinearGradient(gradient) => gradient.stops().first()?.color(),
        Paint::RadialGradient(gradient) => gradient.stops().first()?.color(),
        Paint::Pattern(_) => return None,
    };
    Some(hex(color.red, color.green, color.blue))
}
