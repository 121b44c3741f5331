//! What the panels show, worked out once a frame and only where something that it depends on has changed.

mod layers;
mod selection;
pub mod state;
mod status;

use std::collections::BTreeSet;

use inkloom_document::{LinkProblem, NodeKey, Warning};

use self::layers::LayersPanel;
use self::state::{DocumentState, FitRequest, GuideInfo, LayersState, SelectionState, Status, Update};
use crate::Editor;
use crate::drawing::Drawing;
use crate::layer;
use crate::selection::Generations;

pub(crate) struct Panels {
    pub layers: LayersPanel,
    pub errors: Vec<String>,
    pub added_guides: Vec<GuideInfo>,
    pub fit: Option<FitRequest>,
    /// The guides and the credited sets, by revision.
    contents: Memo<u32, (Vec<GuideInfo>, Vec<String>)>,
    /// All of the selection's state but its bounds.
    appearance: Memo<Generations, SelectionState>,
    sent: Sent,
}

/// What the user interface has now.
#[derive(Default)]
struct Sent {
    status: Option<Status>,
    document: Option<DocumentState>,
    layers: Option<LayersState>,
    selection: Option<SelectionState>,
}

/// A value that is worked out again only when its key changes.
struct Memo<Key, Value>(Option<(Key, Value)>);

impl<Key: PartialEq, Value> Memo<Key, Value> {
    fn get(&mut self, key: Key, work: impl FnOnce() -> Value) -> &Value {
        self.0.take_if(|(kept, _)| *kept != key);
        &self.0.get_or_insert_with(|| (key, work())).1
    }
}

impl Panels {
    pub fn new(drawing: &Drawing) -> Self {
        Self {
            layers: LayersPanel::new(drawing),
            errors: Vec::new(),
            added_guides: Vec::new(),
            fit: None,
            contents: Memo(None),
            appearance: Memo(None),
            sent: Sent::default(),
        }
    }

    /// The guides at the last update.
    pub fn guides(&self) -> &[GuideInfo] {
        self.contents.0.as_ref().map_or(&[], |(_, (guides, _))| guides)
    }
}

impl Editor {
    /// The panels' states that have changed since the last call.
    pub fn take_update(&mut self) -> Update {
        let (document, status, bounds) = (self.document_state(), self.status(), self.bounds());
        let (drawing, selection, panels) = (&self.drawing, &self.selection, &mut self.panels);
        let generations = selection.generations(drawing);
        let appearance = panels.appearance.get(generations, || selection::appearance(drawing, selection));
        Update {
            status: if_changed(&mut panels.sent.status, &status),
            document: if_changed(&mut panels.sent.document, &document),
            layers: if_changed(&mut panels.sent.layers, panels.layers.state(drawing, selection)),
            selection: if_changed(&mut panels.sent.selection, &SelectionState { bounds, ..appearance.clone() }),
            errors: std::mem::take(&mut panels.errors),
            added_guides: std::mem::take(&mut panels.added_guides),
            fit: panels.fit.take(),
        }
    }

    fn document_state(&mut self) -> DocumentState {
        let (drawing, document, scene) = (&self.drawing, self.drawing.document(), self.drawing.scene());
        let (guides, credited_sets) = self.panels.contents.get(document.revision(), || contents(drawing)).clone();
        let is_outside =
            |warning: &Warning| matches!(warning, Warning::Link { problem: LinkProblem::OutsideFolder, .. });
        DocumentState {
            state: document.state(),
            undo: document.undo_label().map(str::to_owned),
            redo: document.redo_label().map(str::to_owned),
            empty: layer::children(document, NodeKey::ROOT).next().is_none() && !self.is_drawing_path(),
            page_width: self.grid().tidy(scene.page().width()),
            page_height: self.grid().tidy(scene.page().height()),
            warnings: scene.warnings().map(Warning::to_string).collect(),
            has_outside_links: scene.warnings().any(is_outside),
            guides,
            credited_sets,
        }
    }
}

/// The guides and the credited sets, without those of a preview.
fn contents(drawing: &Drawing) -> (Vec<GuideInfo>, Vec<String>) {
    let (document, mut guides, mut sets) = (drawing.document(), Vec::new(), BTreeSet::new());
    for key in document.subtree(NodeKey::ROOT).filter(|&key| !drawing.is_drafted(key)) {
        guides.extend(document[key].guide_id().map(|id| GuideInfo { key, id }));
        sets.extend(document[key].attribute("inkloom:set"));
    }
    (guides, sets.into_iter().map(str::to_owned).collect())
}

fn if_changed<State: Clone + PartialEq>(sent: &mut Option<State>, state: &State) -> Option<State> {
    (sent.as_ref() != Some(state)).then(|| sent.insert(state.clone()).clone())
}
