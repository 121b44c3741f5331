//! Render pipelines, each compiled when it is first needed.

use rustc_hash::FxHashMap;
use wgpu::BlendFactor;

use super::recorder::Vertex;
use super::{Gpu, STENCIL_FORMAT, Target};

const SOURCE: &str = concat!(include_str!("paint.wgsl"), include_str!("layer.wgsl"), include_str!("window.wgsl"));

/// A fragment shader. Each says, where it is defined, what it expects in the paint table.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Shader {
    #[default]
    Solid,
    /// Draws solid inks too, so that a run of both is one draw call.
    Gradient,
    Image,
    Layer,
    Mix,
    Artwork,
    Difference,
}

impl Shader {
    fn entry_point(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Gradient => "gradient",
            Self::Image => "image",
            Self::Layer => "layer",
            Self::Mix => "mixed_layer",
            Self::Artwork => "artwork",
            Self::Difference => "difference",
        }
    }
}

/// What becomes of a fragment and the pixel under it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    #[default]
    Over,
    Replace,
    /// The pixel is kept as far as the fragment is opaque.
    Mask,
}

impl Blend {
    fn state(self) -> Option<wgpu::BlendState> {
        let (src_factor, dst_factor) = match self {
            Self::Over => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
            Self::Mask => (BlendFactor::Zero, BlendFactor::SrcAlpha),
            Self::Replace => return None,
        };
        let component = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
        Some(wgpu::BlendState { color: component, alpha: component })
    }
}

/// What a draw does with the stencil, which holds winding numbers modulo 256.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stencil {
    /// Adds each triangle's winding, and draws nothing.
    Count,
    /// Draws where the count isn't zero.
    NonZero,
    /// Draws where it is odd.
    Odd,
}

impl Stencil {
    fn state(self) -> wgpu::DepthStencilState {
        let face = |pass_op| match self {
            Self::Count => wgpu::StencilFaceState { pass_op, ..wgpu::StencilFaceState::IGNORE },
            _ => wgpu::StencilFaceState { compare: wgpu::CompareFunction::NotEqual, ..wgpu::StencilFaceState::IGNORE },
        };
        let stencil = wgpu::StencilState {
            front: face(wgpu::StencilOperation::IncrementWrap),
            back: face(wgpu::StencilOperation::DecrementWrap),
            read_mask: if self == Self::Odd { 1 } else { 0xff },
            write_mask: 0xff,
        };
        wgpu::DepthStencilState {
            depth_write_enabled: Some(false),
            ..wgpu::DepthStencilState::stencil(STENCIL_FORMAT, stencil)
        }
    }
}

/// The part of a style that is compiled into a pipeline.
pub(super) type Recipe = (Shader, Blend, Option<Stencil>);

pub(super) struct Pipelines {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    compiled: FxHashMap<(Recipe, wgpu::TextureFormat, u32), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SOURCE.into());
        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("canvas"), source });
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&gpu.table_layout), Some(&gpu.picture_layout), Some(&gpu.picture_layout)],
            ..Default::default()
        });
        Self { device: gpu.device.clone(), module, layout, compiled: FxHashMap::default() }
    }

    pub fn get(&mut self, recipe: Recipe, target: &Target) -> &wgpu::RenderPipeline {
        let (shader, blend, stencil) = recipe;
        self.compiled.entry((recipe, target.format, target.samples)).or_insert_with(|| {
            let vertices = wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4, 2 => Float32],
            };
            let write_mask =
                if stencil == Some(Stencil::Count) { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
            let color = wgpu::ColorTargetState { format: target.format, blend: blend.state(), write_mask };
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(shader.entry_point()),
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: Some("place"),
                    compilation_options: Default::default(),
                    buffers: &[Some(vertices)],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some(shader.entry_point()),
                    compilation_options: Default::default(),
                    targets: &[Some(color)],
                }),
                primitive: wgpu::PrimitiveState::default(),
                depth_stencil: stencil.map(Stencil::state),
                multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
                multiview_mask: None,
                cache: None,
            })
        })
    }
}
