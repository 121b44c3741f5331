//! The `<canvas>` element as a wgpu surface.

use inkloom_canvas::{Canvas, Drawn, Frame};
use wasm_bindgen::JsError;
use web_sys::HtmlCanvasElement;
use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};

/// SVG blends in sRGB itself, so the surface must not convert. The first format that WebGL offers would.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) struct Screen {
    pub canvas: Canvas,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Screen {
    pub async fn new(element: HtmlCanvasElement) -> Result<Self, JsError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(element))?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&Canvas::device_descriptor(&adapter)).await?;
        let offered = surface.get_default_config(&adapter, 1, 1);
        let offered = offered.ok_or_else(|| JsError::new("the graphics device can't draw into this window"))?;
        let configuration = wgpu::SurfaceConfiguration { format: FORMAT, ..offered };
        surface.configure(&device, &configuration);
        Ok(Self { canvas: Canvas::new(device.clone(), queue.clone(), FORMAT), surface, configuration, device, queue })
    }

    /// The most device pixels along a side.
    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Resizing clears the element, so it waits until there is a frame to put there.
    pub fn draw(&mut self, frame: &Frame) -> Drawn {
        if [self.configuration.width, self.configuration.height] != frame.size {
            [self.configuration.width, self.configuration.height] = frame.size;
            self.surface.configure(&self.device, &self.configuration);
        }
        let (Success(target) | Suboptimal(target)) = self.surface.get_current_texture() else {
            self.surface.configure(&self.device, &self.configuration);
            return Drawn::Rough;
        };
        let drawn = self.canvas.draw(frame, &target.texture.create_view(&wgpu::TextureViewDescriptor::default()));
        self.queue.present(target);
        drawn
    }
}
