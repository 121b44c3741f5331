//! The class that the page holds. Objects cross as plain JavaScript values, of the types that each method names.

use inkloom_canvas::{Drawn, Frame, GuideView, Theme};
use inkloom_document::Bundle;
use inkloom_editor::{Command, Editor};
use kurbo::{Affine, Size};
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::marks::marks;
use crate::screen::Screen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

/// An editor, with the canvas that shows it.
#[wasm_bindgen]
pub struct Workbench {
    editor: Editor,
    screen: Screen,
    theme: Theme,
    guide_view: GuideView,
    /// In device pixels.
    size: [u32; 2],
    pixel_ratio: f64,
}

#[wasm_bindgen]
impl Workbench {
    /// Takes over `canvas`, with a new, empty document. Call `getContext('webgl2', …)` on it first.
    pub async fn create(canvas: HtmlCanvasElement) -> Result<Workbench, JsError> {
        std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
        Ok(Self {
            editor: Editor::open(Editor::BLANK, Box::new(Bundle::default()))?,
            screen: Screen::new(canvas).await?,
            theme: Theme::default(),
            guide_view: GuideView::default(),
            size: [1, 1],
            pixel_ratio: 1.0,
        })
    }

    /// The text of a new document.
    #[wasm_bindgen(js_name = blankDocument)]
    pub fn blank_document() -> String {
        Editor::BLANK.to_owned()
    }

    /// The table of commands, as `CommandInfo[]`.
    pub fn commands() -> Result<JsValue, JsError> {
        to_value(&Command::table())
    }

    /// The `Command` that a key press runs, or `null`, from a `KeyboardEvent`'s `key` and `code` and the `Modifiers`.
    #[wasm_bindgen(js_name = commandForKey)]
    pub fn command_for_key(key: &str, code: &str, modifiers: JsValue) -> Result<JsValue, JsError> {
        to_value(&Command::for_key(key, code, from_value(modifiers)?))
    }

    /// Replaces the document, fits it in the view and forgets the old guides' pixels. `bundle` is a postcard
    /// `Bundle`, or empty for none. On failure it throws, and the old document stays.
    pub fn open(&mut self, text: &str, bundle: &[u8]) -> Result<(), JsError> {
        self.editor.replace_document(text, read_bundle(bundle)?)?;
        self.screen.canvas.retain_guides(|_| false);
        Ok(())
    }

    /// Draws the same document with other fonts and linked images.
    #[wasm_bindgen(js_name = setResources)]
    pub fn set_resources(&mut self, bundle: &[u8]) -> Result<(), JsError> {
        Ok(self.editor.set_resources(read_bundle(bundle)?)?)
    }

    /// Supplies a guide's pixels, as rows of straight RGBA. They are kept until the next `open`.
    #[wasm_bindgen(js_name = setGuidePixels)]
    pub fn set_guide_pixels(&mut self, id: String, width: u32, height: u32, rgba: &[u8]) -> Result<(), JsError> {
        Ok(self.screen.canvas.set_guide(id.into(), width, height, rgba)?)
    }

    /// Whether `setGuidePixels` has had the pixels of `id`.
    #[wasm_bindgen(js_name = hasGuidePixels)]
    pub fn has_guide_pixels(&self, id: String) -> bool {
        self.screen.canvas.has_guide(&id.into())
    }

    /// Sets the colours around the artwork, from a `Theme`. The overlay takes its accent.
    #[wasm_bindgen(js_name = setTheme)]
    pub fn set_theme(&mut self, theme: JsValue) -> Result<(), JsError> {
        self.theme = from_value(theme)?;
        Ok(())
    }

    /// Sets how guides are shown, from a `GuideView`.
    #[wasm_bindgen(js_name = setGuideView)]
    pub fn set_guide_view(&mut self, view: JsValue) -> Result<(), JsError> {
        self.guide_view = from_value(view)?;
        Ok(())
    }

    /// Gives the canvas's size on the page. The next `draw` sets the element's own `width` and `height`.
    pub fn resize(&mut self, css_width: f64, css_height: f64, device_pixel_ratio: f64) {
        let largest = self.screen.largest_side();
        self.pixel_ratio = device_pixel_ratio.min(f64::from(largest) / css_width.max(css_height));
        self.size = [css_width, css_height].map(|side| ((side * self.pixel_ratio).round() as u32).clamp(1, largest));
        self.editor.resize(Size::new(css_width, css_height));
    }

    /// Handles a `Message`. It throws only if the value isn't one; a refused operation shows in `Update.errors`.
    pub fn send(&mut self, message: JsValue) -> Result<(), JsError> {
        self.editor.send(from_value(message)?);
        Ok(())
    }

    /// Draws a frame. Returns whether another call, at rest, would refine it.
    pub fn draw(&mut self, at_rest: bool) -> bool {
        let scene = self.editor.scene();
        let frame = Frame {
            scene,
            guides: &scene.guides(self.editor.document()).collect::<Vec<_>>(),
            guide_view: self.guide_view,
            view: Affine::scale(self.pixel_ratio) * self.editor.view(),
            size: self.size,
            pixel_ratio: self.pixel_ratio,
            theme: self.theme,
            overlay: &marks(self.editor.overlay(), self.theme.accent),
            at_rest,
        };
        self.screen.draw(&frame) == Drawn::Rough
    }

    /// The `Update` for the panels: call it once a frame. After `create` or `open`, it holds every state.
    #[wasm_bindgen(js_name = takeUpdate)]
    pub fn take_update(&mut self) -> Result<JsValue, JsError> {
        to_value(&self.editor.take_update())
    }

    /// The changes since the last call, as the JSON of a `Vec<Change>` for the host's copy of the document to replay.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&mut self) -> Result<Option<String>, JsError> {
        let changes = self.editor.take_changes();
        Ok(if changes.is_empty() { None } else { Some(serde_json::to_string(&changes)?) })
    }
}

fn read_bundle(bytes: &[u8]) -> Result<Box<Bundle>, JsError> {
    Ok(if bytes.is_empty() { Box::default() } else { postcard::from_bytes(bytes)? })
}

/// As JSON would have it, with `null` for `None`, which is what the generated TypeScript types say.
fn to_value(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}
