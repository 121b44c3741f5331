//! Operations on a document, each written as edits to a [`Draft`]. They know nothing of pointers or panels.

pub mod arrange;
pub mod coordinates;
pub mod ids;
pub mod page;
pub mod paint;
mod path_text;
pub mod reshape;
pub mod shape;
pub mod style;
pub mod transform;

use inkloom_document::{Document, Edit, EditError, NodeKey, Scene};

use crate::error::Result;
use crate::grid::Grid;

/// A document that is being edited. Each edit applies at once, so later ones can build on it.
pub(crate) struct Draft<'a> {
    document: &'a mut Document,
    /// The scene doesn't follow the draft's edits.
    pub scene: &'a Scene,
    grid: Grid,
    first_inserted: Option<NodeKey>,
}

impl<'a> Draft<'a> {
    pub fn new(document: &'a mut Document, scene: &'a Scene) -> Self {
        Self { document, scene, grid: Grid::new(scene.page()), first_inserted: None }
    }

    /// Writes numbers to suit another page than the document's own.
    pub fn with_grid(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    pub fn document(&self) -> &Document {
        self.document
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn first_inserted(&self) -> Option<NodeKey> {
        self.first_inserted
    }

    /// Returns the outermost elements that the edits added.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<Vec<NodeKey>> {
        let inserted = self.document.draft(edits)?;
        self.first_inserted = self.first_inserted.or(inserted.first().copied());
        Ok(inserted)
    }

    pub fn edit(&mut self, edit: Edit) -> Result {
        self.apply([edit]).map(drop)
    }

    /// Applies an edit that adds one element, and returns that.
    pub fn add(&mut self, edit: Edit) -> Result<NodeKey> {
        Ok(self.apply([edit])?.pop().ok_or(EditError::Missing)?)
    }

    pub fn set_style(&mut self, key: NodeKey, property: &str, value: &str) -> Result {
        self.edit(self.document.style_edit(key, property, value))
    }

    /// Takes a style property off `key`. Where that would mean changing its CSS, it is set to `neutral` instead.
    pub fn clear_style(&mut self, key: NodeKey, property: &str, neutral: &str) -> Result {
        self.edit(Edit::unset(key, property))?;
        match self.document.style(key, property) {
            Some(value) if value != neutral => self.set_style(key, property, neutral),
            _ => Ok(()),
        }
    }
}
