//! The open document with its scene, kept in step, and the changes that the host has yet to hear of.
//!
//! Whatever is unfinished, such as a drag or a preview, is a draft that is thrown away and made again from scratch
//! each time that it changes. So nothing has to be undone by hand, and a commit never takes another's draft with it.

use inkloom_document::{Change, Document, Edit, Kind, NodeKey, Resources, Scene};
use kurbo::Affine;
use rustc_hash::FxHashSet;

use crate::edit::Draft;
use crate::error::Result;
use crate::layer;

pub(crate) struct Drawing {
    document: Document,
    scene: Scene,
    resources: Box<dyn Resources>,
    changes: Vec<Change>,
    /// Edits that are drafted over everything else, until the next change to the history.
    preview: Vec<Edit>,
    /// The first element that the draft inserted. Keys are given out in order, so all later ones are the draft's too.
    first_drafted: Option<NodeKey>,
    /// Counts the times that the scene has been brought up to date.
    generation: u64,
    /// Decided once, so that a group doesn't change its behaviour when something is drawn beside it.
    exporters_wrappers: FxHashSet<NodeKey>,
}

impl Drawing {
    pub fn open(text: &str, resources: Box<dyn Resources>) -> Result<Self> {
        let document = Document::parse(text)?;
        Ok(Self {
            scene: Scene::new(&document, &*resources)?,
            exporters_wrappers: layer::exporters_wrappers(&document),
            document,
            resources,
            changes: Vec::new(),
            preview: Vec::new(),
            first_drafted: None,
            generation: 0,
        })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    pub fn set_resources(&mut self, resources: Box<dyn Resources>) -> Result {
        self.scene = Scene::new(&self.document, &*resources)?;
        self.resources = resources;
        self.generation += 1;
        Ok(())
    }

    /// Whether `key` is only in the draft. Such an element is drawn, but can't be picked or listed.
    pub fn is_drafted(&self, key: NodeKey) -> bool {
        self.first_drafted.is_some_and(|first| key >= first)
    }

    /// Whether a key that came from outside names a layer.
    pub fn is_layer(&self, key: NodeKey) -> bool {
        let is_container = |outer| self.document[outer].kind() == Kind::Container;
        self.document.get(key).is_some_and(|element| element.kind() != Kind::Other)
            && key != NodeKey::ROOT
            && !self.is_drafted(key)
            && self.document.lineage(key).skip(1).all(is_container)
    }

    /// The layers directly in `parent`, back to front.
    pub fn layers(&self, parent: NodeKey) -> impl DoubleEndedIterator<Item = NodeKey> + '_ {
        layer::children(&self.document, parent).filter(|&key| !self.is_drafted(key))
    }

    /// Whether `key` is a group that clicks go straight through: an exporter's layer, or a guide with its traces.
    pub fn is_wrapper(&self, key: NodeKey) -> bool {
        self.is_exporters_wrapper(key) || layer::guide_in(&self.document, key).is_some()
    }

    pub fn is_exporters_wrapper(&self, key: NodeKey) -> bool {
        self.exporters_wrappers.contains(&key)
    }

    /// Where new artwork goes: the top-most exporter's layer that would show it unchanged, or else the root.
    pub fn home(&self) -> NodeKey {
        let takes_artwork = |key: &NodeKey| {
            self.is_exporters_wrapper(*key)
                && self.document[*key].name() != "switch"
                && !layer::is_locked(&self.document, *key)
                && self.scene.item(*key).and_then(|item| item.group()).is_some_and(|group| group.is_plain())
        };
        let inward = |&parent: &NodeKey| self.layers(parent).next_back().filter(takes_artwork);
        std::iter::successors(Some(NodeKey::ROOT), inward).last().unwrap_or(NodeKey::ROOT)
    }

    /// Replaces the draft with what `edit` does, under the preview. `edit` sees the document with no draft, but the
    /// scene as it was last shown: [`rewind`](Self::rewind) first if that matters.
    pub fn show(&mut self, edit: impl FnOnce(&mut Draft) -> Result) -> Result {
        let preview = self.preview.clone();
        self.attempt(|draft| edit(draft).and_then(|()| draft.apply(preview).map(drop)))
    }

    /// Shows the document with no draft but the preview.
    pub fn rewind(&mut self) -> Result {
        self.show(|_| Ok(()))
    }

    /// Works something out from the document as it is without any draft, which is then no longer shown.
    pub fn consider<T>(&mut self, work: impl FnOnce(&Draft) -> Result<T>) -> Result<T> {
        self.attempt(|draft| work(draft))
    }

    /// Makes what `edit` does one undo step, and drops the preview, which was worked out for the old document.
    pub fn commit<T>(&mut self, label: &str, edit: impl FnOnce(&mut Draft) -> Result<T>) -> Result<T> {
        self.preview.clear();
        let value = self.attempt(edit)?;
        self.first_drafted = None;
        self.changes.extend(self.document.commit(label).map(Change::Apply));
        Ok(value)
    }

    /// Undoes or redoes, and drops the preview.
    pub fn travel(&mut self, change: Change) -> Result {
        self.preview.clear();
        self.first_drafted = None;
        self.document.replay(change.clone())?;
        self.changes.push(change);
        self.refresh()
    }

    pub fn has_preview(&self) -> bool {
        !self.preview.is_empty()
    }

    /// Whether `key` is hidden only because the preview would replace it.
    pub fn is_under_preview(&self, key: NodeKey) -> bool {
        self.preview.iter().any(|edit| matches!(edit, Edit::SetAttribute { node, .. } if *node == key))
    }

    /// Shows `edits` in place of the last preview, and of any other draft.
    pub fn set_preview(&mut self, edits: Vec<Edit>) -> Result {
        self.preview = edits;
        self.rewind().inspect_err(|_| self.preview.clear())
    }

    /// See [`Scene::set_transforms`].
    pub fn set_transforms(&mut self, transforms: impl IntoIterator<Item = (NodeKey, Affine)>) {
        self.scene.set_transforms(&self.document, transforms);
    }

    fn attempt<T>(&mut self, edit: impl FnOnce(&mut Draft) -> Result<T>) -> Result<T> {
        self.document.discard();
        let mut draft = Draft::new(&mut self.document, &self.scene);
        let outcome = edit(&mut draft);
        self.first_drafted = draft.first_inserted();
        let outcome = outcome.and_then(|value| self.refresh().map(|()| value));
        if outcome.is_err() {
            self.document.discard();
            self.first_drafted = None;
            self.refresh()?;
        }
        outcome
    }

    fn refresh(&mut self) -> Result {
        let touched = self.document.take_touched();
        self.generation += u64::from(!touched.is_empty());
        Ok(self.scene.refresh(&self.document, touched, &*self.resources)?)
    }
}
