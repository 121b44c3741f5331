//! What the designer does to rows of the layers panel.

use inkloom_document::{Edit, EditError, Kind, NodeKey};

use crate::edit::arrange::{self, Slot};
use crate::edit::ids::Ids;
use crate::error::Result;
use crate::{DropPlace, Editor, LayerAction, Modifiers, layer};

impl Editor {
    pub(crate) fn act_on_layer(&mut self, key: NodeKey, action: LayerAction) -> Result {
        if !self.drawing.is_layer(key) {
            return Err(EditError::Missing.into());
        }
        if !matches!(action, LayerAction::Expand { .. }) {
            self.conclude()?;
        }
        match action {
            LayerAction::Expand { expanded } => self.panels.layers.expand(key, expanded),
            LayerAction::Select { modifiers } => self.select_row(key, modifiers),
            LayerAction::Rename { name } => self.rename(key, name.trim())?,
            LayerAction::Hide { hidden: true } => {
                self.commit("Hide", |draft| draft.set_style(key, "display", "none"))?;
            }
            LayerAction::Hide { hidden: false } => self.commit("Show", |draft| {
                layer::HIDERS.into_iter().try_for_each(|(property, hiding, showing)| {
                    let hides = draft.document().style(key, property) == Some(hiding);
                    if hides { draft.clear_style(key, property, showing) } else { Ok(()) }
                })
            })?,
            LayerAction::Lock { locked: true } => {
                self.commit("Lock", |draft| draft.edit(Edit::set(key, layer::LOCKS[0], "true")))?;
            }
            LayerAction::Lock { locked: false } => {
                self.commit("Unlock", |draft| draft.apply(layer::LOCKS.map(|name| Edit::unset(key, name))).map(drop))?;
            }
            LayerAction::Drop { target, place } => self.drop_rows(key, target, place)?,
        }
        Ok(())
    }

    fn select_row(&mut self, key: NodeKey, modifiers: Modifiers) {
        match self.selected().first().copied() {
            _ if modifiers.ctrl => self.selection.toggle(&self.drawing, key),
            Some(anchor) if modifiers.shift => {
                let run = self.panels.layers.run(&self.drawing, anchor, key);
                self.select(std::iter::once(anchor).chain(run));
            }
            _ => self.select([key]),
        }
    }

    fn rename(&mut self, key: NodeKey, name: &str) -> Result {
        if name == layer::name(self.document(), key) {
            return Ok(());
        }
        let edit = if name.is_empty() { Edit::unset(key, layer::NAME) } else { Edit::set(key, layer::NAME, name) };
        self.commit("Rename", |draft| draft.edit(edit))
    }

    fn drop_rows(&mut self, key: NodeKey, target: NodeKey, place: DropPlace) -> Result {
        let document = self.document();
        let keys = if self.selection.contains(key) { self.selection.in_paint_order(document) } else { vec![key] };
        if !self.drawing.is_layer(target) {
            return Err(EditError::Missing.into());
        } else if document.lineage(target).any(|outer| keys.contains(&outer)) {
            // Dropping rows on themselves is how a drag is abandoned.
            return Ok(());
        }
        // A `<switch>` draws only one of its children, so another would hide the artwork or be hidden.
        let parent = &document[if place == DropPlace::Inside { target } else { layer::parent(document, target) }];
        if parent.kind() != Kind::Container || parent.name() == "switch" {
            return Err(EditError::Misplaced.into());
        }
        self.commit_and_select("Move layers", |draft| {
            let slot = match place {
                DropPlace::Above => Slot::in_front_of(draft.document(), target),
                DropPlace::Below => Slot::behind(draft.document(), target),
                DropPlace::Inside => Slot { parent: target, before: None },
            };
            arrange::transfer(draft, &keys, slot, &Ids::of(draft.document())).map(|()| keys)
        })
    }
}
