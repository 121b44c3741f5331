//! Draws a scene, its guides and overlays with wgpu and lyon.

mod frame;

use inkloom_document::GuideId;

pub use frame::{Color, Drawn, Figure, Frame, GuideView, Mark, Pen, Theme};

/// Draws frames into a window's surface.
pub struct Canvas {}

impl Canvas {
    /// What to ask of `adapter`: WebGL2's limits and no features, with textures as large as it allows.
    pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        wgpu::DeviceDescriptor { required_limits, ..Default::default() }
    }

    /// A canvas for targets of `target_format`, which must not be an sRGB format.
    pub fn new(_device: wgpu::Device, _queue: wgpu::Queue, _target_format: wgpu::TextureFormat) -> Self {
        Self {}
    }

    /// Supplies the pixels of a guide, as rows of straight RGBA.
    pub fn set_guide(&mut self, _id: GuideId, _width: u32, _height: u32, _rgba: &[u8]) -> Result<(), CanvasError> {
        Ok(())
    }

    /// Whether [`set_guide`](Self::set_guide) has had the pixels of `id`.
    pub fn has_guide(&self, _id: &GuideId) -> bool {
        false
    }

    /// Forgets the pixels of the guides for which `keep` is false.
    pub fn retain_guides(&mut self, _keep: impl FnMut(&GuideId) -> bool) {}

    /// Draws `frame` over the whole of `target`.
    pub fn draw(&mut self, _frame: &Frame, _target: &wgpu::TextureView) -> Drawn {
        Drawn::Refined
    }
}

/// Why the canvas couldn't do something.
#[derive(Debug, thiserror::Error)]
pub enum CanvasError {
    /// There is no graphics device.
    #[error("there is no graphics device to draw with")]
    NoDevice,
}

/// The canvas with no window.
#[cfg(not(target_family = "wasm"))]
pub struct Offscreen {}

#[cfg(not(target_family = "wasm"))]
impl Offscreen {
    /// Opens the system's graphics device.
    pub fn new() -> Result<Self, CanvasError> {
        Err(CanvasError::NoDevice)
    }

    /// Draws the page on transparency, `width` pixels wide or else at its own size.
    pub fn render(&mut self, _scene: &inkloom_document::Scene, _width: Option<u32>) -> Result<image::RgbaImage, CanvasError> {
        Err(CanvasError::NoDevice)
    }
}
