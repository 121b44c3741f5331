//! The open document: its tree, the gesture in progress, and undo and redo.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Index;

use rustc_hash::FxHashMap;

use crate::history::{Recorder, Step, reverse};
use crate::style::Sheet;
use crate::tree::{Tree, Verbatim};
use crate::{Change, Edit, EditError, Element, NodeKey, OpenError, Touched, Transaction};

/// An SVG document that keeps every byte that wasn't edited. Its [`Display`](fmt::Display) form is its text.
///
/// A gesture builds a *draft*: edits that show at once, and are then committed as one transaction or discarded.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) tree: Tree,
    /// The `<style>` elements, attached or not, with their rules.
    sheets: Vec<(NodeKey, Sheet)>,
    revision: u32,
    /// The revision at which each element last changed, for those that have.
    changed: FxHashMap<NodeKey, u32>,
    draft: Option<Draft>,
    undoable: Vec<Record>,
    redoable: Vec<Record>,
    touched: Touched,
}

#[derive(Clone, Debug)]
struct Draft {
    edits: Vec<Edit>,
    reversal: Vec<Step>,
    /// How many elements the arena had before. Discarding gives their keys back, as a mirror never sees drafts.
    element_count: usize,
}

#[derive(Clone, Debug)]
struct Record {
    label: String,
    /// The revision that the transaction first made, which names the state after it.
    state: u32,
    steps: Vec<Step>,
}

impl Document {
    /// Reads a document from its text. To read a file's bytes, see [`SvgFile`](crate::SvgFile).
    pub fn parse(text: &str) -> Result<Self, OpenError> {
        let tree = Tree::parse(text)?;
        Ok(Self {
            sheets: sheets_from(&tree, 0).collect(),
            tree,
            revision: 0,
            changed: FxHashMap::default(),
            draft: None,
            undoable: Vec::new(),
            redoable: Vec::new(),
            touched: Touched::default(),
        })
    }

    /// The element, if it is in the document now. Use this, not indexing, for keys that come from outside.
    pub fn get(&self, key: NodeKey) -> Option<&Element> {
        self.tree.is_attached(key).then(|| &self.tree[key])
    }

    /// `key`, its parent, and so on up to the root.
    pub fn lineage(&self, key: NodeKey) -> impl Iterator<Item = NodeKey> + '_ {
        self.tree.lineage(key)
    }

    /// `key` and everything inside it, in document order.
    pub fn subtree(&self, key: NodeKey) -> impl Iterator<Item = NodeKey> + '_ {
        self.tree.subtree(key)
    }

    /// The text of one element with its contents.
    pub fn markup(&self, key: NodeKey) -> String {
        let mut markup = String::new();
        self.tree.write(key, &Verbatim, &mut markup);
        markup
    }

    /// The icon sets that shapes in this document came from, by their `inkloom:set` attributes.
    pub fn credited_sets(&self) -> BTreeSet<&str> {
        self.subtree(NodeKey::ROOT).filter_map(|key| self[key].attribute("inkloom:set")).collect()
    }

    /// The `<style>` elements in the document, with their rules.
    pub(crate) fn style_sheets(&self) -> impl Iterator<Item = &(NodeKey, Sheet)> {
        self.sheets.iter().filter(|(key, _)| self.tree.is_attached(*key))
    }

    /// Counts every transaction, undo and redo. It never goes back.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Names the present place in the history, which undo and redo return to. Compare it with its value at the last
    /// save to learn whether there is unsaved work.
    pub fn state(&self) -> u32 {
        self.undoable.last().map_or(0, |record| record.state)
    }

    /// Whether `key` has been deleted, or it or anything in it has changed, since `revision`.
    pub fn changed_since(&self, key: NodeKey, revision: u32) -> bool {
        let changed = |key| self.changed.get(&key).is_some_and(|&at| at > revision);
        !self.tree.is_attached(key) || (revision < self.revision && self.subtree(key).any(changed))
    }

    /// What [`undo`](Self::undo) would undo.
    pub fn undo_label(&self) -> Option<&str> {
        self.undoable.last().map(|record| &*record.label)
    }

    /// What [`redo`](Self::redo) would do.
    pub fn redo_label(&self) -> Option<&str> {
        self.redoable.last().map(|record| &*record.label)
    }

    /// What has changed since this was last called, for [`Scene::refresh`](crate::Scene::refresh).
    pub fn take_touched(&mut self) -> Touched {
        std::mem::take(&mut self.touched)
    }

    /// Adds `edits` to the draft, and returns the outermost elements that they inserted.
    /// If one fails, the whole draft is discarded.
    pub fn draft(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<Vec<NodeKey>, EditError> {
        let element_count = self.tree.elements.len();
        let draft = self.draft.get_or_insert(Draft { edits: Vec::new(), reversal: Vec::new(), element_count });
        let mut recorder = Recorder { tree: &mut self.tree, touched: &mut self.touched, reversal: &mut draft.reversal };
        let mut inserted = Vec::new();
        let outcome = edits.into_iter().try_for_each(|edit| {
            inserted.extend(recorder.perform(&edit)?);
            draft.edits.push(edit);
            Ok(())
        });
        self.sheets.extend(sheets_from(&self.tree, element_count));
        outcome.map(|()| inserted).inspect_err(|_| self.discard())
    }

    /// Takes the draft back, leaving no trace of it. The keys of what it inserted will be given out again.
    pub fn discard(&mut self) {
        let Some(Draft { reversal, element_count, .. }) = self.draft.take() else { return };
        reverse(reversal, &mut self.tree, &mut self.touched);
        // The scene can't look at these elements again, so it must be told if they mattered to others.
        let is_named = |element: Element| element.is_style_sheet() || element.attribute("id").is_some();
        self.touched.ids |= self.tree.elements.drain(element_count..).any(is_named);
        let kept = |key: &NodeKey| key.index() < element_count;
        self.sheets.retain(|(key, _)| kept(key));
        self.touched.nodes.retain(kept);
        self.touched.parents.retain(kept);
    }

    /// Makes the draft one undoable step, and returns it for a mirror to replay. A draft that changed nothing isn't one.
    pub fn commit(&mut self, label: &str) -> Option<Transaction> {
        let Draft { edits, reversal, .. } = self.draft.take().filter(|draft| !draft.reversal.is_empty())?;
        let transaction = Transaction { label: label.to_owned(), revision: self.revision, edits };
        self.advance(&reversal);
        self.undoable.push(Record { label: label.to_owned(), state: self.revision, steps: reversal });
        self.redoable.clear();
        Some(transaction)
    }

    /// Applies a whole transaction, or nothing of it, and returns the outermost elements that it inserted.
    pub fn apply(&mut self, transaction: Transaction) -> Result<Vec<NodeKey>, EditError> {
        self.discard();
        let mut targets = transaction.edits.iter().filter_map(Edit::target);
        if targets.any(|key| self.tree.is_attached(key) && self.changed_since(key, transaction.revision)) {
            return Err(EditError::Conflict);
        }
        let inserted = self.draft(transaction.edits)?;
        self.commit(&transaction.label);
        Ok(inserted)
    }

    /// Undoes the latest transaction. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let record = self.undoable.pop().map(|record| self.reversed(record));
        record.map(|record| self.redoable.push(record)).is_some()
    }

    /// Does the latest undone transaction again. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        let record = self.redoable.pop().map(|record| self.reversed(record));
        record.map(|record| self.undoable.push(record)).is_some()
    }

    /// Does what another copy of this document did.
    pub fn replay(&mut self, change: Change) -> Result<(), EditError> {
        let done = match change {
            Change::Apply(transaction) => self.apply(transaction).map(|_| true)?,
            Change::Undo => self.undo(),
            Change::Redo => self.redo(),
        };
        done.then_some(()).ok_or(EditError::Conflict)
    }

    fn reversed(&mut self, record: Record) -> Record {
        self.discard();
        let steps = reverse(record.steps, &mut self.tree, &mut self.touched);
        self.advance(&steps);
        Record { steps, ..record }
    }

    fn advance(&mut self, steps: &[Step]) {
        self.revision += 1;
        for step in steps {
            self.changed.insert(step.node(), self.revision);
            if let Step::Attach { parent, .. } | Step::Detach { parent, .. } = step {
                self.changed.insert(*parent, self.revision);
            }
        }
    }
}

/// The style sheets among the arena's elements from `start` on.
fn sheets_from(tree: &Tree, start: usize) -> impl Iterator<Item = (NodeKey, Sheet)> + '_ {
    let keys = (start..tree.elements.len()).map(NodeKey::from_index).filter(|&key| tree[key].is_style_sheet());
    keys.map(|key| (key, Sheet::parse(tree[key].text().unwrap_or_default())))
}

impl Index<NodeKey> for Document {
    type Output = Element;

    fn index(&self, key: NodeKey) -> &Element {
        &self.tree[key]
    }
}

impl fmt::Display for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.tree.to_text(&Verbatim))
    }
}
