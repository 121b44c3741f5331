//! The little of wgpu that the canvas needs: triangles with a paint, drawn into targets, within WebGL2's means.

mod pass;
mod picture;
mod pipelines;
mod recorder;
mod surface;

pub use self::pass::Stage;
pub use self::picture::{Picture, Pixels, Sampling, Wrap};
pub use self::pipelines::{Blend, Shader, Stencil};
pub use self::recorder::{Ink, Recorder, Style};
pub use self::surface::{Surface, SurfacePool, Target};

/// The format of every texture with colours in it. They are premultiplied, and blended in sRGB as SVG asks.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// The one format with a stencil that every WebGL2 can draw into.
const STENCIL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;

/// The device, and what every texture and pipeline made on it shares.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    table_layout: wgpu::BindGroupLayout,
    picture_layout: wgpu::BindGroupLayout,
    clamping: wgpu::Sampler,
    repeating: wgpu::Sampler,
}

impl Gpu {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let texture = |filterable| wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let layout =
            |entries: &[_]| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let sampler = |mode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        };
        let filtering = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            table_layout: layout(&[entry(0, texture(false))]),
            picture_layout: layout(&[entry(0, texture(true)), entry(1, filtering)]),
            clamping: sampler(wgpu::AddressMode::ClampToEdge),
            repeating: sampler(wgpu::AddressMode::Repeat),
            device,
            queue,
        }
    }

    /// The longest side that a texture may have.
    pub fn texture_limit(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Makes the texture that `descriptor` describes.
    pub fn texture(&self, descriptor: &TextureDescriptor) -> wgpu::TextureView {
        self.device.create_texture(descriptor).create_view(&wgpu::TextureViewDescriptor::default())
    }

    /// Fills the top left of one level of a texture with whole rows of `bytes`.
    fn write(&self, view: &wgpu::TextureView, mip_level: u32, size: [u32; 2], bytes: &[u8]) {
        let destination = wgpu::TexelCopyTextureInfo { mip_level, ..view.texture().as_image_copy() };
        let bytes_per_row = Some((bytes.len() / size[1] as usize) as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue.write_texture(destination, bytes, layout, extent(size));
    }
}

type TextureDescriptor = wgpu::TextureDescriptor<'static>;

/// Describes a texture of colours with one level and one sample.
pub fn plain_texture(size: [u32; 2], usage: wgpu::TextureUsages) -> TextureDescriptor {
    TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}
