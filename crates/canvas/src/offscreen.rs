//! The canvas with no window, for export and tests.

use std::fmt::Display;

use image::{GenericImage, RgbaImage};
use inkloom_document::Scene;
use inkloom_document::scene::picture_size;
use kurbo::{Affine, Rect};

use crate::artwork::{Painter, Patch, Quality, Subject, TILE, squares};
use crate::gpu::{FORMAT, Gpu, Target, plain_texture};
use crate::{Canvas, CanvasError, Drawn, Frame, MAX_PIXELS};

/// The side in pixels of the sheets in which an image is drawn and read back: the least texture limit of WebGL2.
const SHEET: f64 = 2048.0;

/// The most pixels that resvg works on for one effect. An export waits for more than a window would.
const MAX_EFFECT_PIXELS: f64 = 8192.0 * 8192.0;

/// The system's graphics device, held to WebGL2's limits, drawing into memory.
pub struct Offscreen {
    gpu: Gpu,
    painter: Painter,
}

impl Offscreen {
    /// Opens the graphics device. wgpu's variables, such as `WGPU_BACKEND`, choose among several.
    pub fn new() -> Result<Self, CanvasError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Canvas::device_descriptor(&adapter)))?;
        let gpu = Gpu::new(device, queue);
        Ok(Self { painter: Painter::new(gpu.clone()), gpu })
    }

    /// Draws the page on transparency, refined and with no guides, `width` pixels wide or else at its own size.
    /// Part of a pixel rounds up to a whole one. The result has straight alpha.
    pub fn render(&mut self, scene: &Scene, width: Option<u32>) -> Result<RgbaImage, CanvasError> {
        let exact = picture_size([scene.size().width as f32, scene.size().height as f32], width);
        let [width, height] = exact.map(|side| side.ceil() as u32);
        if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
            return Err(CanvasError::ImageSize { width, height });
        }
        let page = scene.page();
        let to_plane = Affine::scale(f64::from(exact[0]) / page.width()).pre_translate(-page.origin().to_vec2());
        let whole = Rect::new(0.0, 0.0, width.into(), height.into());

        let mut image = RgbaImage::new(width, height);
        for window in squares(whole, SHEET).map(|sheet| sheet.intersect(whole)) {
            let subject = Subject { root: scene.root(), to_plane, window, max_effect_pixels: MAX_EFFECT_PIXELS };
            let patch = |area: Rect| Patch {
                area,
                corner: (area.origin() - window.origin()).to_point(),
                quality: Quality::Refined,
            };
            let patches: Vec<_> = squares(window, TILE).map(|tile| patch(tile.intersect(window))).collect();
            let sheet = read_after(&self.gpu, [window.width() as u32, window.height() as u32], |target| {
                self.painter.paint(&subject, &patches, &Target::new(target.clone()));
                self.painter.recorder.submit();
            })?;
            image.copy_from(&sheet, window.x0 as u32, window.y0 as u32).map_err(failure)?;
        }
        for image::Rgba([color @ .., alpha]) in image.pixels_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
            let alpha = u32::from(*alpha);
            *color = color.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
        Ok(image)
    }

    /// A canvas on this device, for [`capture`](Self::capture).
    pub fn canvas(&self) -> Canvas {
        Canvas::new(self.gpu.device.clone(), self.gpu.queue.clone(), FORMAT)
    }

    /// What a window would show after `canvas` had drawn `frame` in it.
    pub fn capture(&self, canvas: &mut Canvas, frame: &Frame) -> Result<(RgbaImage, Drawn), CanvasError> {
        let [width, height] = frame.size;
        if !frame.size.iter().all(|side| (1..=self.gpu.texture_limit()).contains(side)) {
            return Err(CanvasError::ImageSize { width, height });
        }
        let mut drawn = Drawn::Rough;
        let image = read_after(&self.gpu, frame.size, |target| drawn = canvas.draw(frame, target))?;
        Ok((image, drawn))
    }

    /// A texture of `size` for such a canvas to draw into, where its pixels needn't come back.
    pub fn target(&self, size: [u32; 2]) -> wgpu::TextureView {
        self.gpu.texture(&plain_texture(size, wgpu::TextureUsages::RENDER_ATTACHMENT))
    }

    /// The device that everything here is drawn on.
    pub fn device(&self) -> &wgpu::Device {
        &self.gpu.device
    }
}

/// The pixels of a new texture of `size`, once `draw` has submitted its work on it.
fn read_after(gpu: &Gpu, size: [u32; 2], draw: impl FnOnce(&wgpu::TextureView)) -> Result<RgbaImage, CanvasError> {
    let out_of_memory = gpu.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
    let target =
        gpu.texture(&plain_texture(size, wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC));
    draw(&target);
    if let Some(error) = pollster::block_on(out_of_memory.pop()) {
        return Err(failure(error));
    }

    let [width, height] = size;
    let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(stride) * u64::from(height),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let texture = target.texture();
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    gpu.queue.submit([encoder.finish()]);
    // If mapping fails, so does asking for the mapped range.
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failure)?;
    let padded = buffer.get_mapped_range(..).map_err(failure)?;
    let mut image = RgbaImage::new(width, height);
    for (row, padded) in image.chunks_mut(width as usize * 4).zip(padded.chunks(stride as usize)) {
        row.copy_from_slice(&padded[..row.len()]);
    }
    Ok(image)
}

fn failure(cause: impl Display) -> CanvasError {
    CanvasError::Device(cause.to_string())
}
