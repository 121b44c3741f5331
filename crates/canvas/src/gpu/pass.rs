//! Render passes, as they wait to be encoded.

use std::ops::Range;

use kurbo::{Affine, Rect};

use super::{Blend, Picture, Shader, Stencil, Target};
use crate::Color;

/// A target, and the part of the caller's space that is drawn into it.
#[derive(Clone)]
pub struct Stage {
    pub target: Target,
    /// Nothing is drawn outside this.
    pub area: Rect,
    /// From the caller's space to the target's pixels. It takes `area` to whole pixels inside the target.
    pub to_pixels: Affine,
}

pub(super) struct Pass {
    pub stage: Stage,
    pub clear: Option<Color>,
    pub resolve: Option<wgpu::TextureView>,
    pub stencil: Option<wgpu::TextureView>,
    pub draws: Vec<Draw>,
}

pub(super) struct Draw {
    pub shader: Shader,
    pub blend: Blend,
    pub stencil: Option<Stencil>,
    pub pictures: [Option<Picture>; 2],
    pub indices: Range<u32>,
}

impl Pass {
    pub fn has_effect(&self) -> bool {
        !self.draws.is_empty() || self.clear.is_some() || self.resolve.is_some()
    }

    pub fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let load = self.clear.map_or(wgpu::LoadOp::Load, |color| {
            let [r, g, b, a] = color.map(|channel| f64::from(channel) / 255.0);
            wgpu::LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a })
        });
        let color = wgpu::RenderPassColorAttachment {
            view: &self.stage.target.view,
            depth_slice: None,
            resolve_target: self.resolve.as_ref(),
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        };
        let stencil = self.stencil.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
            stencil_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0), store: wgpu::StoreOp::Discard }),
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: stencil,
            ..Default::default()
        });
        let scissor = self.stage.to_pixels.transform_rect_bbox(self.stage.area).round();
        pass.set_scissor_rect(scissor.x0 as u32, scissor.y0 as u32, scissor.width() as u32, scissor.height() as u32);
        pass
    }
}
