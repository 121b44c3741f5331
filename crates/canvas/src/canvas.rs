//! One frame of the window, from the back to the front.

use inkloom_document::GuideId;
use kurbo::{Affine, Rect};
use rustc_hash::FxHashMap;

use crate::artwork::{Painter, TILE, Tiles};
use crate::gpu::{Gpu, Picture, Pixels, Stage, Target};
use crate::window::guides::Comparison;
use crate::window::{overlay, page};
use crate::{CanvasError, Drawn, Frame, GuideView};

/// The furthest that the page's corner may be from the window, in pixels, for `f64` to tell tiles apart with ease.
const MAX_PAN: f64 = 1e13;

/// Draws frames into a window's surface.
pub struct Canvas {
    painter: Painter,
    target_format: wgpu::TextureFormat,
    tiles: Option<Tiles>,
    guides: FxHashMap<GuideId, Picture>,
}

impl Canvas {
    /// What to ask of `adapter`: WebGL2's limits and no features, with textures as large as it allows.
    pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        wgpu::DeviceDescriptor { required_limits, ..Default::default() }
    }

    /// A canvas for targets of `target_format`, which must not be an sRGB format: the colours written are already encoded.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, target_format: wgpu::TextureFormat) -> Self {
        Self {
            painter: Painter::new(Gpu::new(device, queue)),
            target_format,
            tiles: None,
            guides: FxHashMap::default(),
        }
    }

    /// Supplies the pixels of a guide, as rows of straight RGBA. One that is too large for a texture is scaled down.
    pub fn set_guide(&mut self, id: GuideId, width: u32, height: u32, rgba: &[u8]) -> Result<(), CanvasError> {
        let (pixels, rest) = rgba.as_chunks::<4>();
        if pixels.is_empty() || !rest.is_empty() || pixels.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(CanvasError::GuideSize { width, height, bytes: rgba.len() });
        }
        let premultiplied = pixels.iter().flat_map(|&[red, green, blue, alpha]| {
            [red, green, blue, 255].map(|channel| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8)
        });
        let pixels = Pixels { size: [width, height], data: premultiplied.collect() };
        self.guides.insert(id, Picture::with_levels(&self.painter.recorder.gpu, pixels));
        Ok(())
    }

    /// Whether [`set_guide`](Self::set_guide) has had the pixels of `id`.
    pub fn has_guide(&self, id: &GuideId) -> bool {
        self.guides.contains_key(id)
    }

    /// Forgets the pixels of the guides for which `keep` is false.
    pub fn retain_guides(&mut self, mut keep: impl FnMut(&GuideId) -> bool) {
        self.guides.retain(|id, _| keep(id));
    }

    /// Draws `frame` over the whole of `target`, whose size must be the frame's.
    ///
    /// The view and the overlay move by up to half a pixel, to put the page's corner between pixels.
    /// A frame with no size, or whose view isn't a usable transform, draws nothing.
    pub fn draw(&mut self, frame: &Frame, target: &wgpu::TextureView) -> Drawn {
        let page_corner = frame.scene.page().origin();
        let corner = (frame.view * page_corner).to_vec2();
        if frame.size.contains(&0) || !frame.view.determinant().is_normal() || !(..MAX_PAN).contains(&corner.hypot()) {
            return Drawn::Refined;
        }
        let to_plane = frame.view.with_translation(kurbo::Vec2::ZERO).pre_translate(-page_corner.to_vec2());
        let view = to_plane.then_translate(corner.round());
        let window = Rect::new(0.0, 0.0, frame.size[0].into(), frame.size[1].into());

        let gpu = &self.painter.recorder.gpu;
        let size = Tiles::size_for(gpu, frame.size);
        self.tiles.take_if(|tiles| tiles.picture.size() != size);
        let tiles = self.tiles.get_or_insert_with(|| Tiles::new(gpu, size));
        // Only a window within a tile of the texture limit is larger than this.
        let cached = window.intersect(tiles.picture.area().inset((0.0, 0.0, -TILE, -TILE)));
        let on_plane = cached - corner.round();
        // The heat map needs the very pixels of the artwork.
        let may_stretch = !frame.at_rest && frame.guide_view != GuideView::Difference;
        let root = frame.scene.root();
        let (artwork, drawn) = match tiles.stretched(root, to_plane, on_plane).filter(|_| may_stretch) {
            Some(artwork) => (artwork, Drawn::Rough),
            None => {
                let drawn = tiles.update(&mut self.painter, root, to_plane, on_plane, frame.at_rest);
                (tiles.shown(), drawn)
            }
        };

        let recorder = &mut self.painter.recorder;
        let target = Target { view: target.clone(), size: frame.size, format: self.target_format, samples: 1 };
        let stage = Stage { target, area: cached, to_pixels: Affine::IDENTITY };
        recorder.enter(&stage, Some(frame.theme.backdrop));
        page::draw_page(recorder, frame, view, window);

        Comparison { frame, view, guides: &self.guides, artwork }.draw(recorder, &stage);
        page::draw_grid(recorder, frame, view, window);
        overlay::draw(
            recorder,
            frame,
            Affine::scale(frame.pixel_ratio).then_translate(corner.round() - corner),
            window,
        );
        recorder.submit();
        drawn
    }
}
