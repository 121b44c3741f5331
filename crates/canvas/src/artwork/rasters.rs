//! The pictures that come from resvg, one node at a time: filters and masks, the tiles of patterns, and decoded images.

use std::sync::Arc;

use inkloom_document::scene::{to_affine, to_rect};
use inkloom_document::usvg::{self, ImageKind, Node};
use kurbo::{Affine, Rect, Size};
use resvg::tiny_skia::Pixmap;

use super::Quality;
use super::cache::{Cache, Weigh};
use super::demand::{Demand, tile_size};
use crate::MAX_PIXELS;
use crate::gpu::{Gpu, Picture, Pixels, Wrap};

/// The memory that each of the three kinds of picture may keep, in bytes.
const BUDGET: usize = 128 << 20;

/// The most pixels that resvg works on for one effect while the designer is moving something.
const ROUGH_EFFECT_PIXELS: f64 = 384.0 * 384.0;

/// How far past the window an effect is drawn when it is too large to draw whole, in pixels. resvg runs a filter only
/// within twice its target's size of the target, so a sliver of one needs some room.
const EFFECT_MARGIN: f64 = 128.0;

/// The longest side of a pattern's tile in pixels, when rough and when refined. Larger tiles are stretched.
const MAX_TILE_SIDES: [f64; 2] = [512.0, 2048.0];

/// A picture and where it goes.
#[derive(Clone)]
pub struct Placed {
    pub picture: Picture,
    /// From the picture's pixels to the plane.
    pub placement: Affine,
}

/// Where and how finely an effect is wanted.
pub struct EffectRequest {
    /// From the space of the effect's children to the plane.
    pub transform: Affine,
    /// All that it paints, and the part of that which is about to be drawn.
    pub bounds: Rect,
    pub needed: Rect,
    /// The part of the plane that is in view, and so likely to be needed next.
    pub window: Rect,
    pub quality: Quality,
    /// The most pixels that resvg may work on at refined quality. Past this the picture is drawn smaller and stretched.
    pub max_pixels: f64,
}

struct Effect {
    picture: Option<Picture>,
    /// The part of the plane that the picture covered, under the transform that the effect had then.
    area: Rect,
    transform: Affine,
    is_whole: bool,
    quality: Quality,
}

impl Weigh for Option<Picture> {
    fn bytes(&self) -> usize {
        self.as_ref().map_or(0, Picture::bytes)
    }
}

impl Weigh for Effect {
    fn bytes(&self) -> usize {
        self.picture.bytes()
    }
}

pub struct Rasters {
    gpu: Gpu,
    effects: Cache<Effect>,
    tiles: Cache<Option<Picture>>,
    images: Cache<Option<Picture>>,
}

impl Rasters {
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, effects: Cache::new(BUDGET), tiles: Cache::new(BUDGET), images: Cache::new(BUDGET) }
    }

    /// A group with a filter or a mask. At rough quality any earlier picture of it will do, moved and stretched.
    pub fn effect(&mut self, node: &Arc<Node>, request: &EffectRequest) -> Option<Placed> {
        let serves = |effect: &Effect| {
            let back = effect.transform * request.transform.inverse();
            let covers = effect.is_whole
                || effect.area.inflate(0.5, 0.5).contains_rect(back.transform_rect_bbox(request.needed));
            covers && (request.quality == Quality::Rough || (effect.quality == Quality::Refined && keeps_pixels(back)))
        };
        let effect = self.effects.get(node, 0, serves, || draw_effect(&self.gpu, node, request));
        let picture = effect.picture.clone()?;
        Some(Placed { placement: request.transform * effect.transform.inverse() * picture.onto(effect.area), picture })
    }

    /// The tile of `pattern` on a shape whose space `transform` takes to the plane.
    pub fn tile(&mut self, pattern: &Arc<usvg::Pattern>, transform: Affine, quality: Quality) -> Option<Placed> {
        let transform = transform * to_affine(pattern.transform());
        let cell = to_rect(pattern.rect().to_rect());
        let size = tile_size(pattern, transform).map(|side| {
            let side = side.round().clamp(1.0, MAX_TILE_SIDES[quality as usize]) as u32;
            // While zooming, one tile then serves for a whole octave.
            if quality == Quality::Rough { side.next_power_of_two() } else { side }
        });
        let draw = || {
            let root = Node::Group(Box::new(pattern.root().clone()));
            let size = Size::new(size[0].into(), size[1].into());
            let inner = Demand::of(&root, stretch(cell.size(), size)).tile_pixels;
            let size = shrunk(size, (MAX_TILE_SIDES[1].powi(2) / inner).sqrt());
            let pixels = render(&root, stretch(cell.size(), size), size)?;
            Some(Picture::flat(&self.gpu, pixels, Wrap::Repeat))
        };
        let picture = self.tiles.get(pattern, size[0] << 16 | size[1], |_| true, draw).clone()?;
        Some(Placed { placement: transform * picture.onto(cell), picture })
            .filter(|tile| tile.placement.inverse().is_finite())
    }

    /// A raster image whose space `transform` takes to the plane.
    pub fn image(&mut self, image: &usvg::Image, transform: Affine) -> Option<Placed> {
        let (ImageKind::PNG(file) | ImageKind::JPEG(file) | ImageKind::GIF(file) | ImageKind::WEBP(file)) =
            image.kind()
        else {
            return None;
        };
        let size = Size::new(image.size().width().into(), image.size().height().into());
        // resvg has the decoders, and with no transform it copies their pixels unchanged.
        let decode = || {
            let node = (size.area() <= MAX_PIXELS as f64).then(|| Node::Image(Box::new(image.clone())))?;
            let pixels = render(&node, Affine::IDENTITY, size)?;
            Some(Picture::with_levels(&self.gpu, pixels))
        };
        let picture = self.images.get(file, 0, |_| true, decode).clone()?;
        Some(Placed { placement: transform * picture.onto(size.to_rect()), picture })
    }

    pub fn end_frame(&mut self) {
        self.effects.end_frame();
        self.tiles.end_frame();
        self.images.end_frame();
    }
}

/// Whether `transform` takes pixels to pixels, as near as shows.
pub fn keeps_pixels(transform: Affine) -> bool {
    let [a, b, c, d, e, f] = transform.as_coeffs();
    [a - 1.0, b, c, d - 1.0].iter().all(|error| error.abs() < 1e-6)
        && [e, f].iter().all(|shift| (shift - shift.round()).abs() < 0.01)
}

fn draw_effect(gpu: &Gpu, node: &Node, request: &EffectRequest) -> Effect {
    let &EffectRequest { transform, bounds, window, quality, .. } = request;
    let near = window.inflate(EFFECT_MARGIN, EFFECT_MARGIN);
    let area = if bounds.size().max_side() <= near.size().max_side() { bounds } else { bounds.intersect(near) };
    // resvg applies the transform that the group had when it was resolved, which a drag has since replaced.
    let outer =
        if let Node::Group(group) = node { transform * to_affine(group.transform()).inverse() } else { transform };
    let demand = Demand::of(node, outer);
    let filtered = area.inflate(2.0 * area.width(), 2.0 * area.height());
    let worked_on = if demand.has_filter { bounds.intersect(filtered) } else { area };
    let max_pixels = if quality == Quality::Rough { ROUGH_EFFECT_PIXELS } else { request.max_pixels };
    let for_tiles = MAX_TILE_SIDES[quality as usize].max(max_pixels.sqrt()) / demand.tile_pixels.sqrt();
    let affordable = (max_pixels / worked_on.area()).sqrt().min(for_tiles);
    let size = shrunk(area.size(), affordable.min(f64::from(gpu.texture_limit()) / area.size().max_side()));
    // At the very deepest zooms even one pixel of the picture would need too large a tile.
    let is_possible = for_tiles * area.size().min_side() >= 1.0;
    let to_picture = stretch(area.size(), size).pre_translate(-area.origin().to_vec2());
    let pixels = is_possible.then(|| render(node, to_picture * outer, size)).flatten();
    Effect {
        picture: pixels.map(|pixels| Picture::flat(gpu, pixels, Wrap::Clamp)),
        area,
        transform,
        is_whole: area == bounds,
        quality: if size == area.size() { Quality::Refined } else { quality },
    }
}

/// `size` times `factor` if that is smaller, in whole pixels.
fn shrunk(size: Size, factor: f64) -> Size {
    (size * factor.min(1.0)).floor().max(Size::new(1.0, 1.0))
}

fn stretch(from: Size, to: Size) -> Affine {
    Affine::scale_non_uniform(to.width / from.width, to.height / from.height)
}

/// `transform` leads from the space that `node` is in to the pixels.
fn render(node: &Node, transform: Affine, size: Size) -> Option<Pixels> {
    let size = [size.width as u32, size.height as u32];
    let mut pixmap = Pixmap::new(size[0], size[1])?;
    let [sx, ky, kx, sy, tx, ty] = transform.as_coeffs().map(|value| value as f32);
    // resvg moves the corner of this box to the origin.
    let corner = node.abs_layer_bounding_box()?;
    let transform = usvg::Transform { sx, ky, kx, sy, tx, ty }.pre_translate(corner.x(), corner.y());
    resvg::render_node(node, transform, &mut pixmap.as_mut())?;
    Some(Pixels { size, data: pixmap.take() })
}
