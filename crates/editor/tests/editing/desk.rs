//! An editor with a hand on it, and the host's mirror beside it. Positions are in the page's units.

use inkloom_document::{Bundle, Document, NodeKey};
use inkloom_editor::{
    Button, Command, DocumentState, Editor, FitRequest, GuideInfo, LayerAction, LayersState, Message, Modifiers,
    Property, SelectionState, Status,
};
use kurbo::{Point, Size};
use resvg::tiny_skia::{Pixmap, Transform};

pub const NONE: Modifiers = Modifiers { shift: false, alt: false, ctrl: false };
pub const SHIFT: Modifiers = Modifiers { shift: true, ..NONE };
pub const ALT: Modifiers = Modifiers { alt: true, ..NONE };
pub const CTRL: Modifiers = Modifiers { ctrl: true, ..NONE };

/// Content that exporters write, and that an edit is likely to get wrong.
pub const AWKWARD: &str = include_str!("awkward.svg");

type At = (f64, f64);

pub struct Desk {
    pub editor: Editor,
    pub mirror: Document,
    pub status: Status,
    pub document: DocumentState,
    pub layers: LayersState,
    pub selection: SelectionState,
    pub errors: Vec<String>,
    pub added_guides: Vec<GuideInfo>,
    pub fit: Option<FitRequest>,
    modifiers: Modifiers,
    at: Point,
}

pub fn icon_text(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{body}</svg>"#)
}

impl Desk {
    /// A 24-unit icon, at a zoom where drags snap to half units.
    pub fn icon(body: &str) -> Self {
        Self::open(&icon_text(body))
    }

    pub fn open(text: &str) -> Self {
        let mut editor = Editor::open(text, Box::new(Bundle::default())).unwrap();
        editor.resize(Size::new(800.0, 700.0));
        let update = editor.take_update();
        Self {
            editor,
            mirror: Document::parse(text).unwrap(),
            status: update.status.unwrap(),
            document: update.document.unwrap(),
            layers: update.layers.unwrap(),
            selection: update.selection.unwrap(),
            errors: Vec::new(),
            added_guides: Vec::new(),
            fit: None,
            modifiers: NONE,
            at: Point::ZERO,
        }
    }

    /// Sends a message, and then does all that the window does in a frame.
    pub fn send(&mut self, message: Message) -> &mut Self {
        self.editor.send(message);
        self.editor.overlay();
        let changes = serde_json::to_string(&self.editor.take_changes()).unwrap();
        for change in serde_json::from_str::<Vec<_>>(&changes).unwrap() {
            self.mirror.replay(change).unwrap();
        }
        let update = self.editor.take_update();
        self.status = update.status.unwrap_or_else(|| self.status.clone());
        self.document = update.document.unwrap_or_else(|| self.document.clone());
        self.layers = update.layers.unwrap_or_else(|| self.layers.clone());
        self.selection = update.selection.unwrap_or_else(|| self.selection.clone());
        self.errors.extend(update.errors);
        self.added_guides.extend(update.added_guides);
        self.fit = update.fit.or(self.fit.take());
        self
    }

    pub fn hold(&mut self, modifiers: Modifiers) -> &mut Self {
        self.modifiers = modifiers;
        self.send(Message::Modifiers { modifiers })
    }

    pub fn move_to(&mut self, at: At) -> &mut Self {
        self.at = self.editor.view() * Point::from(at);
        self.send(Message::PointerMove { x: self.at.x, y: self.at.y, modifiers: self.modifiers })
    }

    pub fn press_with(&mut self, button: Button, clicks: u32) -> &mut Self {
        self.send(Message::PointerDown { x: self.at.x, y: self.at.y, button, modifiers: self.modifiers, clicks })
    }

    pub fn press(&mut self, at: At) -> &mut Self {
        self.move_to(at).press_with(Button::Left, 1)
    }

    pub fn release(&mut self) -> &mut Self {
        self.send(Message::PointerUp { x: self.at.x, y: self.at.y, modifiers: self.modifiers })
    }

    pub fn click(&mut self, at: At) -> &mut Self {
        self.press(at).release()
    }

    pub fn double_click(&mut self, at: At) -> &mut Self {
        self.click(at).press_with(Button::Left, 2).release()
    }

    pub fn drag(&mut self, from: At, to: At) -> &mut Self {
        self.press(from).move_to(Point::from(from).midpoint(to.into()).into()).move_to(to).release()
    }

    pub fn run(&mut self, command: Command) -> &mut Self {
        self.send(Message::Command { command })
    }

    pub fn set(&mut self, property: Property) -> &mut Self {
        self.send(Message::Set { property, live: false })
    }

    pub fn scrub(&mut self, property: Property) -> &mut Self {
        self.send(Message::Set { property, live: true })
    }

    pub fn key(&self, id: &str) -> NodeKey {
        self.mirror.subtree(NodeKey::ROOT).find(|&key| self.mirror[key].attribute("id") == Some(id)).unwrap()
    }

    pub fn row(&mut self, id: &str, action: LayerAction) -> &mut Self {
        self.send(Message::Layer { key: self.key(id), action })
    }

    /// Selects layers by their ids, in the panel.
    pub fn select(&mut self, ids: &[&str]) -> &mut Self {
        for (index, id) in ids.iter().enumerate() {
            self.row(id, LayerAction::Select { modifiers: if index == 0 { NONE } else { CTRL } });
        }
        self
    }

    /// The ids of the selected layers, in alphabetical order.
    pub fn selected(&self) -> Vec<&str> {
        let id = |&key| self.mirror[key].attribute("id").unwrap_or("?");
        let mut ids: Vec<_> = self.editor.selected().iter().map(id).collect();
        ids.sort_unstable();
        ids
    }

    /// What the host would save.
    pub fn saved(&self) -> String {
        self.mirror.to_string()
    }

    /// What the host would save inside the root, on one line.
    pub fn body(&self) -> String {
        let children = self.mirror[NodeKey::ROOT].children().map(|key| self.mirror.markup(key));
        children.collect::<String>().lines().map(str::trim).collect()
    }

    /// Checks the saved text, and that nothing was refused or is still a draft.
    #[track_caller]
    pub fn expect(&mut self, body: &str) -> &mut Self {
        assert_eq!(self.errors, [""; 0]);
        assert_eq!(self.body(), body);
        assert_eq!(self.editor.document().to_string(), self.saved());
        self
    }

    #[track_caller]
    pub fn expect_selected(&mut self, ids: &[&str]) -> &mut Self {
        assert_eq!(self.selected(), ids);
        self
    }

    /// Checks that resvg draws the saved file as it draws `expected`.
    #[track_caller]
    pub fn expect_look(&mut self, expected: &str) -> &mut Self {
        assert_eq!(self.errors, [""; 0]);
        let (actual, wanted) = (render(&self.saved()), render(expected));
        let differing = actual.data().iter().zip(wanted.data()).filter(|(left, right)| left.abs_diff(**right) > 70);
        assert!(differing.count() < 8, "this doesn't look as it should:\n{}", self.saved());
        self
    }
}

fn render(text: &str) -> Pixmap {
    let (tree, _) = Document::parse(text).unwrap().to_usvg(&Bundle::default()).unwrap();
    let mut pixmap = Pixmap::new(240, 240).unwrap();
    let scale = 240.0 / tree.size().width().max(tree.size().height());
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap
}
