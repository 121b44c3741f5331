//! Gathers triangles into as few draw calls as their order allows, and submits them.
//!
//! Vertices are placed on the CPU, by transforms composed in `f64`, so the GPU only sees coordinates near its target.
//! Whatever else a shader needs is in the *paint table*, a texture of floats into which each vertex points. With no
//! uniforms to change, any run of solid and gradient shapes is one draw call.

use kurbo::{Affine, Point, Rect};

use super::pass::{Draw, Pass, Stage};
use super::pipelines::Pipelines;
use super::{Blend, Gpu, Picture, Sampling, Shader, Stencil, Surface, plain_texture};
use crate::Color;

/// Entries to a row of the paint table, as in `paint.wgsl`.
const TABLE_WIDTH: usize = 1024;

/// The vertices, or entries of the paint table, after which a recording is submitted early: 16 MiB of either.
const MAX_RECORDED: usize = 1 << 20;

/// The most vertices in a mesh that is drawn at all. Twice as many would overflow the largest buffer.
const MAX_MESH: usize = 1 << 23;

/// The triangles that take about as long to record and draw as starting a pass does.
const PASS_WORK: u64 = 200;

/// The most vertices in a mesh that is copied whole, because looking for its visible triangles would cost more.
const MAX_UNCULLED: usize = 256;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Vertex {
    position: [f32; 2],
    ink: Ink,
}

/// What a vertex carries to the fragment shader.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Ink {
    /// Shaders other than the solid one use only its alpha.
    color: Color,
    /// An index in the paint table, or -1. A float, because flat varyings are slow where WebGL runs on Metal.
    paint: f32,
}

impl Ink {
    pub fn solid(color: Color) -> Self {
        Self { color, paint: -1.0 }
    }

    pub fn faded(mut self, opacity: f32) -> Self {
        self.color[3] = (f32::from(self.color[3]) * opacity + 0.5) as u8;
        self
    }
}

/// What can't change within a draw call. The default draws solid inks over the target.
#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    pub shader: Shader,
    pub blend: Blend,
    /// Set exactly when drawing after [`Recorder::enter_with_stencil`].
    pub stencil: Option<Stencil>,
    pub source: Option<&'a Picture>,
    pub backdrop: Option<&'a Picture>,
}

pub struct Recorder {
    pub gpu: Gpu,
    /// A running measure of all that has been recorded, in triangles.
    pub work: u64,
    pipelines: Pipelines,
    /// Stands in for the pictures that a shader doesn't read.
    unused: Picture,
    passes: Vec<Pass>,
    /// From the current stage's space to clip space, and from its pixels back.
    to_clip: Affine,
    from_pixels: Affine,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    table: Vec<[f32; 4]>,
    vertex_buffer: Option<wgpu::Buffer>,
    index_buffer: Option<wgpu::Buffer>,
    table_texture: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl Recorder {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            pipelines: Pipelines::new(&gpu),
            unused: Picture::blank(&gpu, [1, 1]),
            gpu,
            work: 0,
            passes: Vec::new(),
            to_clip: Affine::IDENTITY,
            from_pixels: Affine::IDENTITY,
            vertices: Vec::new(),
            indices: Vec::new(),
            table: Vec::new(),
            vertex_buffer: None,
            index_buffer: None,
            table_texture: None,
        }
    }

    /// Draws on `stage` from now on, after filling its whole target with `clear`, if given.
    pub fn enter(&mut self, stage: &Stage, clear: Option<Color>) {
        let [width, height] = stage.target.size.map(f64::from);
        self.to_clip = Affine::new([2.0 / width, 0.0, 0.0, -2.0 / height, -1.0, 1.0]) * stage.to_pixels;
        self.from_pixels = stage.to_pixels.inverse();
        self.passes.push(Pass { stage: stage.clone(), clear, resolve: None, stencil: None, draws: Vec::new() });
        self.work += PASS_WORK;
    }

    /// Draws on `stage`, which is on `surface`, with a stencil that starts at zero.
    pub fn enter_with_stencil(&mut self, stage: &Stage, surface: &Surface) {
        self.enter(stage, None);
        if let Some(pass) = self.passes.last_mut() {
            pass.stencil = Some(surface.stencil(&self.gpu).clone());
        }
    }

    /// Averages the samples of the current stage into `picture`. Drawing goes on after another [`enter`](Self::enter).
    pub fn resolve(&mut self, picture: &Picture) {
        // A pass can't write to a texture that it reads.
        let reads_it = |pass: &&Pass| pass.draws.iter().any(|draw| draw.pictures[1].as_ref() == Some(picture));
        if let Some(stage) = self.passes.last().filter(reads_it).map(|pass| pass.stage.clone()) {
            self.enter(&stage, None);
        }
        if let Some(pass) = self.passes.last_mut() {
            pass.resolve = Some(picture.view.clone());
        }
    }

    /// An ink, good until the next [`make_room`](Self::make_room), for which a shader finds in the paint table:
    /// a transform that ends as `to_paint` does, but starts from the target's pixels; two `options`; and `more`.
    pub fn ink(&mut self, to_paint: Affine, options: [f32; 2], more: impl IntoIterator<Item = [f32; 4]>) -> Ink {
        let paint = self.table.len() as f32;
        let [a, b, c, d, e, f] = (to_paint * self.from_pixels).as_coeffs().map(|value| value as f32);
        self.table.extend([[a, b, c, d], [e, f, options[0], options[1]]].into_iter().chain(more));
        Ink { color: [255; 4], paint }
    }

    /// The style and ink that paint with `picture`, whose pixels `placement` takes to the stage's space.
    pub fn image<'a>(&mut self, picture: &'a Picture, placement: Affine, sampling: Sampling) -> (Style<'a>, Ink) {
        let ink = self.ink(placement.inverse(), [sampling as u8 as f32, 0.0], []);
        (Style { shader: Shader::Image, source: Some(picture), ..Style::default() }, ink)
    }

    /// Fills `rect`, which `transform` takes to the stage's space.
    pub fn rect(&mut self, style: Style, ink: Ink, transform: Affine, rect: Rect) {
        let corners = [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x1, rect.y1), (rect.x0, rect.y1)];
        self.quad(style, corners.map(|corner| (transform * Point::from(corner), ink)));
    }

    /// Fills a convex quadrilateral, shading from the ink of one corner to the next.
    pub fn quad(&mut self, style: Style, corners: [(Point, Ink); 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.map(|(point, ink)| {
            let Point { x, y } = self.to_clip * point;
            Vertex { position: [x as f32, y as f32], ink }
        }));
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        self.draw_last(style, 6);
    }

    /// Fills triangles, whose `points` `transform` takes to the stage's space.
    pub fn triangles(&mut self, style: Style, ink: Ink, transform: Affine, points: &[[f32; 2]], indices: &[u32]) {
        let [a, b, c, d, e, f] = (self.to_clip * transform).as_coeffs().map(|value| value as f32);
        let vertices = points.iter().map(|[x, y]| Vertex { position: [a * x + c * y + e, b * x + d * y + f], ink });
        let (first, before) = (self.vertices.len() as u32, self.indices.len());
        if points.len() <= MAX_UNCULLED {
            self.vertices.extend(vertices);
            self.indices.extend(indices.iter().map(|index| first + index));
        } else if points.len() <= MAX_MESH {
            // A bit for each side of the target that a vertex is beyond, and the vertex's place once it is copied.
            let beyond = |[x, y]: [f32; 2]| {
                [x < -1.0, x > 1.0, y < -1.0, y > 1.0].into_iter().fold(0, |bits, is| bits * 2 + u8::from(is))
            };
            let mut placed: Vec<_> = vertices.map(|vertex| (vertex, beyond(vertex.position), None)).collect();
            for triangle in indices.as_chunks::<3>().0 {
                if triangle.iter().fold(u8::MAX, |all, &index| all & placed[index as usize].1) == 0 {
                    self.indices.extend(triangle.map(|index| {
                        let (vertex, _, copy) = &mut placed[index as usize];
                        *copy.get_or_insert_with(|| {
                            self.vertices.push(*vertex);
                            self.vertices.len() as u32 - 1
                        })
                    }));
                }
            }
        }
        self.draw_last(style, self.indices.len() - before);
    }

    /// Draws the last `count` indices, as part of the previous draw call if possible.
    fn draw_last(&mut self, style: Style, count: usize) {
        let Some(pass) = self.passes.last_mut().filter(|_| count > 0) else { return };
        self.work += count as u64 / 3;
        let end = self.indices.len() as u32;
        let pictures = [style.source, style.backdrop];
        if let Some(last) = pass.draws.last_mut()
            && (last.blend, last.stencil) == (style.blend, style.stencil)
            && last.pictures.each_ref().map(Option::as_ref) == pictures
            && let Some(shader) = shader_for_both(last.shader, style.shader)
        {
            (last.shader, last.indices.end) = (shader, end);
        } else {
            let (pictures, indices) = (pictures.map(Option::<&_>::cloned), end - count as u32..end);
            pass.draws.push(Draw {
                shader: style.shader,
                blend: style.blend,
                stencil: style.stencil,
                pictures,
                indices,
            });
        }
    }

    /// Submits what has been recorded if that is a lot, and carries on with the same stage.
    pub fn make_room(&mut self) {
        if self.vertices.len().max(self.table.len()) > MAX_RECORDED
            && let Some(stage) = self.passes.last().map(|pass| pass.stage.clone())
        {
            self.submit();
            self.enter(&stage, None);
        }
    }

    /// Sends everything that has been recorded to the GPU.
    pub fn submit(&mut self) {
        let table = self.upload_table();
        let vertices = upload(&self.gpu, &mut self.vertex_buffer, wgpu::BufferUsages::VERTEX, &mut self.vertices);
        let indices = upload(&self.gpu, &mut self.index_buffer, wgpu::BufferUsages::INDEX, &mut self.indices);
        let mut encoder = self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        for pass in self.passes.drain(..).filter(Pass::has_effect) {
            let (Pass { stage, draws, .. }, mut pass) = (&pass, pass.begin(&mut encoder));
            pass.set_bind_group(0, &table, &[]);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            for draw in draws {
                pass.set_pipeline(self.pipelines.get((draw.shader, draw.blend, draw.stencil), &stage.target));
                for (group, picture) in (1..).zip(&draw.pictures) {
                    pass.set_bind_group(group, &picture.as_ref().unwrap_or(&self.unused).binding, &[]);
                }
                pass.draw_indexed(draw.indices.clone(), 0, 0..1);
            }
        }
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// Moves the paint table to its texture, which grows as needed.
    fn upload_table(&mut self) -> wgpu::BindGroup {
        let gpu = &self.gpu;
        let rows = self.table.len().div_ceil(TABLE_WIDTH).clamp(1, gpu.texture_limit() as usize) as u32;
        self.table_texture.take_if(|(view, _)| view.texture().height() < rows);
        let (view, binding) = self.table_texture.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let plain = plain_texture([TABLE_WIDTH as u32, rows.next_power_of_two()], usage);
            let view = gpu.texture(&wgpu::TextureDescriptor { format: wgpu::TextureFormat::Rgba32Float, ..plain });
            let entries = [wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }];
            let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &gpu.table_layout, entries: &entries };
            let binding = gpu.device.create_bind_group(&descriptor);
            (view, binding)
        });
        self.table.resize(rows as usize * TABLE_WIDTH, [0.0; 4]);
        gpu.write(view, 0, [TABLE_WIDTH as u32, rows], bytemuck::cast_slice(&self.table));
        self.table.clear();
        binding.clone()
    }
}

fn shader_for_both(first: Shader, second: Shader) -> Option<Shader> {
    match (first, second) {
        (Shader::Solid, Shader::Gradient) | (Shader::Gradient, Shader::Solid) => Some(Shader::Gradient),
        _ => (first == second).then_some(first),
    }
}

/// Moves `data` to the buffer in `slot`, which grows as needed.
fn upload<T: bytemuck::Pod>(
    gpu: &Gpu,
    slot: &mut Option<wgpu::Buffer>,
    usage: wgpu::BufferUsages,
    data: &mut Vec<T>,
) -> wgpu::Buffer {
    let bytes: &[u8] = bytemuck::cast_slice(data);
    slot.take_if(|buffer| buffer.size() < bytes.len() as u64);
    let buffer = slot.get_or_insert_with(|| {
        let (size, usage) =
            (bytes.len().max(size_of::<T>()).next_power_of_two() as u64, usage | wgpu::BufferUsages::COPY_DST);
        gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    });
    gpu.queue.write_buffer(buffer, 0, bytes);
    data.clear();
    buffer.clone()
}
