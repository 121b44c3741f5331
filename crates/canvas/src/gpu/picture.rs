//! Textures that shaders read.

use kurbo::{Affine, Rect};

use super::{Gpu, plain_texture};

/// Rows of premultiplied RGBA, at least one pixel each way.
pub struct Pixels {
    pub size: [u32; 2],
    pub data: Vec<u8>,
}

impl Pixels {
    /// Half the size, rounded down as the levels of a texture are. Each pixel is the mean of the area that it covers.
    fn halved(&self) -> Self {
        let size = self.size.map(|side| (side / 2).max(1));
        let [columns, rows] = self.size.map(shares);
        let stride = self.size[0] as usize * 4;
        let mut data = Vec::with_capacity(columns.len() * rows.len() * 4);
        let mut merged = vec![0.0; stride];
        for row in rows {
            merged.fill(0.0);
            for (y, share) in row {
                let values = &self.data[y * stride..][..stride];
                merged.iter_mut().zip(values).for_each(|(sum, &value)| *sum += share * f32::from(value));
            }
            let merged = merged.as_chunks::<4>().0;
            for column in &columns {
                let mean = |channel: usize| column.iter().map(|&(x, share)| share * merged[x][channel]).sum::<f32>();
                data.extend([0, 1, 2, 3].map(|channel| (mean(channel) + 0.5) as u8));
            }
        }
        Self { size, data }
    }
}

/// For each pixel along a halved side, the pixels that it covers and their shares in it. On an odd side there are three.
fn shares(side: u32) -> Vec<[(usize, f32); 3]> {
    let half = (side / 2).max(1);
    let covered = |index: u32| {
        let odd = [half - index, half, index + 1];
        let (parts, whole) = if side.is_multiple_of(2) || side == 1 { ([1, 1, 0], 2) } else { (odd, side) };
        [0, 1, 2].map(|step| ((2 * index + step).min(side - 1) as usize, parts[step as usize] as f32 / whole as f32))
    };
    (0..half).map(covered).collect()
}

/// What lies beyond a picture's edges.
#[derive(Clone, Copy)]
pub enum Wrap {
    Clamp,
    Repeat,
}

/// How a picture is read between its pixels. The numbers are those in `paint.wgsl`.
#[derive(Clone, Copy)]
pub enum Sampling {
    Nearest = 0,
    /// Between pixels, and between levels where the picture has them.
    Linear = 1,
    Cubic = 2,
}

/// A texture, ready to be bound.
#[derive(Clone, PartialEq)]
pub struct Picture {
    pub(super) view: wgpu::TextureView,
    pub(super) binding: wgpu::BindGroup,
}

impl Picture {
    /// A picture to draw into. It repeats beyond its edges.
    pub fn blank(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT;
        Self::new(gpu, gpu.texture(&plain_texture(size, usage)), Wrap::Repeat)
    }

    /// A picture that is shown at about its own size.
    pub fn flat(gpu: &Gpu, pixels: Pixels, wrap: Wrap) -> Self {
        Self::upload(gpu, pixels, wrap, false)
    }

    /// A picture that may be shown at any size.
    pub fn with_levels(gpu: &Gpu, pixels: Pixels) -> Self {
        Self::upload(gpu, pixels, Wrap::Clamp, true)
    }

    /// Pixels that are too many for a texture are halved until they fit.
    fn upload(gpu: &Gpu, pixels: Pixels, wrap: Wrap, has_levels: bool) -> Self {
        let longest = |pixels: &Pixels| pixels.size[0].max(pixels.size[1]);
        let levels = std::iter::successors(Some(pixels), |level| {
            (longest(level) > if has_levels { 1 } else { gpu.texture_limit() }).then(|| level.halved())
        });
        let levels: Vec<_> = levels.skip_while(|level| longest(level) > gpu.texture_limit()).collect();
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let mip_level_count = levels.len() as u32;
        let view = gpu.texture(&wgpu::TextureDescriptor { mip_level_count, ..plain_texture(levels[0].size, usage) });
        for (index, level) in (0..).zip(&levels) {
            gpu.write(&view, index, level.size, &level.data);
        }
        Self::new(gpu, view, wrap)
    }

    fn new(gpu: &Gpu, view: wgpu::TextureView, wrap: Wrap) -> Self {
        let sampler = match wrap {
            Wrap::Clamp => &gpu.clamping,
            Wrap::Repeat => &gpu.repeating,
        };
        let entries = [
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
        ];
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &gpu.picture_layout, entries: &entries };
        Self { binding: gpu.device.create_bind_group(&descriptor), view }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.view.texture().width(), self.view.texture().height()]
    }

    /// The picture's extent in its own pixels.
    pub fn area(&self) -> Rect {
        let [width, height] = self.size();
        Rect::new(0.0, 0.0, width.into(), height.into())
    }

    /// The transform that stretches the picture's pixels over `area`.
    pub fn onto(&self, area: Rect) -> Affine {
        let own = self.area();
        Affine::new([area.width() / own.width(), 0.0, 0.0, area.height() / own.height(), area.x0, area.y0])
    }

    /// A part of the picture that covers all of it that `placement` puts in `area`, and not much more.
    pub fn part_in(&self, area: Rect, placement: Affine) -> Rect {
        self.area().intersect(placement.inverse().transform_rect_bbox(area.inflate(1.0, 1.0)))
    }

    /// The memory that the picture's largest level takes.
    pub fn bytes(&self) -> usize {
        self.area().area() as usize * 4
    }
}
