//! Where the assist's work meets the document: guides, previews and placed candidates.

use std::hash::BuildHasher;

use inkloom_document::{Bundle, Document, Edit, EditError, GuideId, Kind, NodeKey, Scene, escape, guide_markup};
use kurbo::{Affine, Rect, Size};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::edit::arrange::Slot;
use crate::edit::coordinates::area_of;
use crate::edit::ids::{self, Ids};
use crate::edit::reshape::{Strokes, reshape_each};
use crate::edit::style::Inheritance;
use crate::edit::{Draft, page};
use crate::error::{EditorError, Result};
use crate::fit::Sent;
use crate::{Artwork, Editor, GuideInfo, Message, Tool, layer};

/// The attributes of a candidate's root that are about its page, and mean nothing on a group.
const PAGE_ATTRIBUTES: [&str; 9] =
    ["x", "y", "width", "height", "viewBox", "preserveAspectRatio", "version", "xmlns", layer::NAME];

#[derive(Default)]
pub(crate) struct Assist {
    previewed: Option<Artwork>,
    /// Results that arrived during a drag or a scrub.
    pub waiting: Vec<Message>,
    /// The shapes that a job is fitting to a guide.
    pub fitting: Vec<Sent>,
    /// Each trace that was placed, with its guide and the hash of its text then.
    traces: FxHashMap<NodeKey, (NodeKey, u64)>,
}

/// A candidate made ready for the document.
struct Placement {
    insert: Edit,
    /// The earlier trace that it takes the place of.
    replaces: Option<NodeKey>,
}

impl Editor {
    pub(crate) fn add_guide(&mut self, id: GuideId, width: u32, height: u32, name: &str) -> Result {
        if width == 0 || height == 0 {
            return Err(EditorError::OutOfRange("the image has no pixels"));
        }
        let is_empty = self.drawing.layers(NodeKey::ROOT).next().is_none() && !self.is_drawing_path();
        let (image, parent) = (Size::new(width.into(), height.into()).to_rect(), self.drawing.home());
        let group = self.land("Add image", |draft| {
            let area = if is_empty {
                page::set_pixels(draft, image.size()).map(|()| image)?
            } else {
                onto_page(draft, parent, image).transform_rect_bbox(image)
            };
            let markup = format!("<g {}=\"{}\">\n  {}\n</g>", layer::NAME, escape(name), guide_markup(&id, area));
            draft.add(Edit::Insert { parent, before: None, markup })
        })?;
        let key = layer::guide_in(self.document(), group);
        self.panels.added_guides.extend(key.map(|key| GuideInfo { key, id }));
        Ok(())
    }

    pub(crate) fn place(&mut self, artwork: &Artwork) -> Result {
        self.preview(None)?;
        let Placement { insert, replaces } =
            self.placement(artwork).or_else(|error| self.show_path().and(Err(error)))?;
        let group = self.land(if artwork.guide.is_some() { "Place trace" } else { "Place drawing" }, |draft| {
            let group = draft.add(insert)?;
            draft.apply(replaces.map(|node| Edit::Remove { node })).map(|_| group)
        })?;
        if let Some(guide) = artwork.guide {
            self.assist.traces.insert(group, (guide, text_hash(self.document(), group)));
        }
        Ok(())
    }

    /// Commits an edit that adds a group, and selects that. A path that the pen is drawing goes on.
    fn land(&mut self, label: &str, add: impl FnOnce(&mut Draft) -> Result<NodeKey>) -> Result<NodeKey> {
        let outcome = self.commit_and_select(label, |draft| Ok(vec![add(draft)?]));
        if outcome.is_ok() && !self.is_drawing_path() {
            self.tool = Tool::Select;
        }
        self.show_path().and(outcome)?;
        Ok(self.selection.only().ok_or(EditError::Missing)?)
    }

    pub(crate) fn preview(&mut self, artwork: Option<Artwork>) -> Result {
        self.assist.previewed = None;
        let shown = self.drawing.set_preview(Vec::new()).and_then(|()| {
            let Some(artwork) = artwork else { return Ok(()) };
            let Placement { insert, replaces } = self.placement(&artwork)?;
            // Hidden rather than removed, since it may be selected.
            let hide = replaces.map(|key| self.document().style_edit(key, "display", "none"));
            let painting = artwork.painting.as_ref().map(|id| self.underlay(id)).transpose()?;
            self.drawing.set_preview(hide.into_iter().chain(painting).chain([insert]).collect())?;
            self.assist.previewed = Some(artwork);
            Ok(())
        });
        self.show_unfinished().and(shown)
    }

    /// A change to the history drops the preview from the drawing, and this fits it to the new document.
    pub(crate) fn restore_preview(&mut self) -> Result {
        let dropped = self.assist.previewed.take_if(|_| !self.drawing.has_preview());
        match dropped.map(|artwork| self.preview(Some(artwork))) {
            None | Some(Err(EditorError::GuideDeleted)) => Ok(()),
            Some(outcome) => outcome,
        }
    }

    /// The edit that shows a painted guide where its drawing goes.
    fn underlay(&mut self, id: &GuideId) -> Result<Edit> {
        let (parent, square) = (self.drawing.home(), Rect::new(0.0, 0.0, 1.0, 1.0));
        let area = self.drawing.consider(|draft| Ok(onto_page(draft, parent, square).transform_rect_bbox(square)))?;
        Ok(Edit::Insert { parent, before: None, markup: guide_markup(id, area) })
    }

    fn placement(&mut self, artwork: &Artwork) -> Result<Placement> {
        let home = self.drawing.home();
        let traces = &self.assist.traces;
        self.drawing.consider(|draft| {
            let document = draft.document();
            let Some(guide) = artwork.guide else {
                let to_parent = |page| onto_page(draft, home, page);
                let insert = insertion(draft, artwork, Slot { parent: home, before: None }, to_parent)?;
                return Ok(Placement { insert, replaces: None });
            };
            let element = document.get(guide).filter(|element| element.kind() == Kind::Guide);
            let area = element.and_then(area_of).ok_or(EditorError::GuideDeleted)?;
            let parent = layer::parent(document, guide);
            let is_untouched =
                |key: &NodeKey| traces.get(key).is_some_and(|&trace| trace == (guide, text_hash(document, *key)));
            let replaces = layer::children(document, parent).rfind(is_untouched);
            let to_parent = |page| {
                draft.own_transform(guide) * Affine::map_unit_square(area) * Affine::map_unit_square(page).inverse()
            };
            Ok(Placement { insert: insertion(draft, artwork, Slot { parent, before: replaces }, to_parent)?, replaces })
        })
    }
}

pub(crate) fn text_hash(document: &Document, key: NodeKey) -> u64 {
    FxBuildHasher.hash_one(document.markup(key))
}

/// The transform, in the space of `parent`, that makes `area` as large as fits on the page and centres it there.
fn onto_page(draft: &Draft, parent: NodeKey, area: Rect) -> Affine {
    let page = draft.scene.page();
    let scale = (page.width() / area.width()).min(page.height() / area.height());
    let fitted = Affine::scale(scale).pre_translate(-area.center().to_vec2()).then_translate(page.center().to_vec2());
    draft.to_world(parent).inverse() * fitted
}

/// The edit that puts `artwork` in `slot` as a group. `to_parent` leads from its page to the space there.
///
/// It is fitted in a document of its own, so that one edit with the finished text is all that the real one sees.
fn insertion(target: &Draft, artwork: &Artwork, slot: Slot, to_parent: impl FnOnce(Rect) -> Affine) -> Result<Edit> {
    let source = Document::parse(&artwork.svg)?;
    let scene = Scene::new(&source, &Bundle::default())?;
    let root = &source[NodeKey::ROOT];
    let is_kept = |&(name, _): &(&str, &str)| !PAGE_ATTRIBUTES.contains(&name) && !name.starts_with("xmlns:");
    let attributes = std::iter::once((layer::NAME, &*artwork.name)).chain(root.attributes().filter(is_kept));
    let attributes: String = attributes.map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
    let contents: String = root.children().map(|key| format!("\n  {}", source.markup(key))).collect();
    let markup = format!("<g{attributes}>{contents}\n</g>");

    let to_parent = to_parent(scene.page());
    let mut document = Document::parse(r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#)?;
    let mut draft = Draft::new(&mut document, &scene).with_grid(target.grid().within(target.to_world(slot.parent)));
    let group = draft.add(Edit::Insert { parent: NodeKey::ROOT, before: None, markup })?;
    ids::make_unique(&mut draft, &[group], &Ids::of(target.document()))?;
    reshape_each(&mut draft, &[(group, to_parent)], Strokes::Scale)?;
    Inheritance::initial().keep(&mut draft, group, &Inheritance::from(target.document(), slot.parent))?;
    Ok(Edit::Insert { parent: slot.parent, before: slot.before, markup: document.markup(group) })
}
