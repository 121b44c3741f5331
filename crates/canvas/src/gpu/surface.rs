//! Textures that are drawn into.

use std::cell::OnceCell;

use super::{FORMAT, Gpu, Picture, STENCIL_FORMAT, plain_texture};

/// Samples to a pixel of a [`Surface`]: all that WebGL2 promises.
const SAMPLES: u32 = 4;

/// The shortest side of a surface in pixels. Smaller ones would save nothing, and be reused less.
const MIN_SIDE: u32 = 32;

/// The memory that idle surfaces may keep, in bytes: several nested layers of a refined tile.
const POOL_BYTES: usize = 128 << 20;

/// Something to draw into.
#[derive(Clone, PartialEq)]
pub struct Target {
    pub view: wgpu::TextureView,
    pub size: [u32; 2],
    pub format: wgpu::TextureFormat,
    pub samples: u32,
}

impl Target {
    /// A texture in the canvas's own format.
    pub fn new(view: wgpu::TextureView) -> Self {
        let texture = view.texture();
        Self { size: [texture.width(), texture.height()], format: FORMAT, samples: texture.sample_count(), view }
    }

    /// A picture made by [`Picture::blank`].
    pub fn of(picture: &Picture) -> Self {
        Self::new(picture.view.clone())
    }
}

/// A multisampled target, and the picture into which its samples are averaged.
pub struct Surface {
    pub target: Target,
    pub resolved: Picture,
    stencil: OnceCell<wgpu::TextureView>,
}

impl Surface {
    /// Few drawings need a stencil, so it is made on first use.
    pub(super) fn stencil(&self, gpu: &Gpu) -> &wgpu::TextureView {
        self.stencil.get_or_init(|| multisampled(gpu, self.target.size, STENCIL_FORMAT))
    }

    fn bytes(&self) -> usize {
        self.resolved.bytes() * (1 + SAMPLES as usize * (1 + self.stencil.get().iter().len()))
    }
}

fn multisampled(gpu: &Gpu, size: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
    let plain = plain_texture(size, wgpu::TextureUsages::RENDER_ATTACHMENT);
    gpu.texture(&wgpu::TextureDescriptor { sample_count: SAMPLES, format, ..plain })
}

/// Surfaces between uses. Sides are powers of two, so that a few surfaces serve layers of every size.
#[derive(Default)]
pub struct SurfacePool {
    /// The most recently used is last.
    idle: Vec<Surface>,
}

impl SurfacePool {
    /// A surface of at least `size`.
    pub fn take(&mut self, gpu: &Gpu, size: [u32; 2]) -> Surface {
        let size = size.map(|side| side.max(MIN_SIDE).next_power_of_two());
        if let Some(index) = self.idle.iter().rposition(|surface| surface.target.size == size) {
            return self.idle.remove(index);
        }
        let target = Target::new(multisampled(gpu, size, FORMAT));
        Surface { target, resolved: Picture::blank(gpu, size), stencil: OnceCell::new() }
    }

    /// Passes run in the order of their recording, so a surface may come back as soon as its last use is recorded.
    pub fn put_back(&mut self, surface: Surface) {
        self.idle.push(surface);
    }

    /// Frees the surfaces that have been idle longest, down to the budget.
    pub fn trim(&mut self) {
        let mut bytes = 0;
        let excess = self.idle.iter().rposition(|surface| {
            bytes += surface.bytes();
            bytes > POOL_BYTES
        });
        self.idle.drain(..excess.map_or(0, |last| last + 1));
    }
}
