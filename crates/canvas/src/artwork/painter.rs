//! Draws patches of the plane: each on a multisampled surface, with one more for every layer, and then into a target.

use inkloom_document::scene::Item;
use inkloom_document::usvg::{self, BlendMode, ImageRendering, Paint};
use kurbo::{Affine, Point, Rect};

use super::display::{self, Kind, Node, meet};
use super::rasters::{EffectRequest, Placed, Rasters, keeps_pixels};
use super::shapes::{Place, PlacedPart, Shapes};
use super::{Quality, gradient};
use crate::gpu::{Blend, Gpu, Ink, Recorder, Sampling, Shader, Stage, Style, Surface, SurfacePool, Target};

/// Surface pixels along one pixel of a refined patch. With multisampling that makes 64 samples to the pixel.
const SUPERSAMPLING: f64 = 4.0;

/// The deepest nesting of layers that is supersampled, since each level may then take 20 MiB.
const MAX_SUPERSAMPLED_DEPTH: usize = 12;

const TRANSPARENT: crate::Color = [0; 4];

/// A piece of the plane to draw, no larger than a tile.
pub struct Patch {
    /// Whole pixels.
    pub area: Rect,
    /// Where the area's top left corner goes in the target.
    pub corner: Point,
    pub quality: Quality,
}

/// What patches are pieces of.
pub struct Subject<'a> {
    pub root: &'a Item,
    /// From the world.
    pub to_plane: Affine,
    /// The part of the plane in which this and the next calls' patches lie.
    pub window: Rect,
    /// The most pixels that resvg may work on for one effect.
    pub max_effect_pixels: f64,
}

/// What holds for all the layers of one patch.
#[derive(Clone, Copy)]
struct Setting<'a> {
    subject: &'a Subject<'a>,
    quality: Quality,
    supersampling: f64,
}

pub struct Painter {
    pub recorder: Recorder,
    surfaces: SurfacePool,
    shapes: Shapes,
    rasters: Rasters,
}

impl Painter {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            rasters: Rasters::new(gpu.clone()),
            recorder: Recorder::new(gpu),
            surfaces: SurfacePool::default(),
            shapes: Shapes::new(),
        }
    }

    /// Records the drawing of `patches` over whatever `target` has there, and says of each whether it is empty.
    pub fn paint(&mut self, subject: &Subject, patches: &[Patch], target: &Target) -> Vec<bool> {
        let areas: Vec<_> = patches.iter().map(|patch| patch.area).collect();
        let nodes = display::list(subject.root, subject.to_plane, &areas);
        let is_shallow = display::depth(&nodes) <= MAX_SUPERSAMPLED_DEPTH;
        let mut paint = |&Patch { area, corner, quality }: &Patch| {
            let stage = Stage { target: target.clone(), area, to_pixels: Affine::translate(corner - area.origin()) };
            let is_empty = !nodes.iter().any(|node| meet(node.bounds, area));
            if is_empty {
                self.recorder.enter(&stage, None);
                let erase = Style { blend: Blend::Replace, ..Style::default() };
                self.recorder.rect(erase, Ink::solid(TRANSPARENT), Affine::IDENTITY, area);
            } else {
                let supersampling = if quality == Quality::Refined && is_shallow { SUPERSAMPLING } else { 1.0 };
                let layer = self.layer(&nodes, area, Setting { subject, quality, supersampling });
                self.recorder.enter(&stage, None);
                let style = Style { shader: Shader::Layer, blend: Blend::Replace, ..Style::default() };
                self.lay_down(layer, style, supersampling as f32, 1.0);
            }
            is_empty
        };
        let are_empty = patches.iter().map(&mut paint).collect();
        if !patches.is_empty() {
            self.surfaces.trim();
            self.shapes.meshes.end_frame();
            self.rasters.end_frame();
        }
        are_empty
    }

    /// Draws `nodes` on a clear surface that covers `area`, and resolves it.
    fn layer(&mut self, nodes: &[Node], area: Rect, setting: Setting) -> (Surface, Stage) {
        let size = area.size() * setting.supersampling;
        let surface = self.surfaces.take(&self.recorder.gpu, [size.width as u32, size.height as u32]);
        let to_pixels = Affine::scale(setting.supersampling).pre_translate(-area.origin().to_vec2());
        let stage = Stage { target: surface.target.clone(), area, to_pixels };
        self.recorder.enter(&stage, Some(TRANSPARENT));
        for node in nodes.iter().filter(|node| meet(node.bounds, area)) {
            self.recorder.make_room();
            self.node(node, &surface, &stage, setting);
        }
        self.recorder.resolve(&surface.resolved);
        (surface, stage)
    }

    /// Draws a finished layer on the current stage, passing `option` to the style's shader.
    fn lay_down(&mut self, (surface, stage): (Surface, Stage), style: Style, option: f32, opacity: f32) {
        let ink = self.recorder.ink(stage.to_pixels, [option, 0.0], []).faded(opacity);
        self.recorder.rect(Style { source: Some(&surface.resolved), ..style }, ink, Affine::IDENTITY, stage.area);
        self.surfaces.put_back(surface);
    }

    /// Draws `node` on the current stage. Whatever can't be drawn, such as a broken image, is left out.
    fn node(&mut self, node: &Node, surface: &Surface, stage: &Stage, setting: Setting) -> Option<()> {
        let needed = node.bounds.intersect(stage.area);
        match node.kind {
            Kind::Shape(placed) => {
                let Setting { quality, supersampling, .. } = setting;
                self.shape(placed, node.opacity, Place { surface, stage, needed, quality, supersampling })?;
            }
            Kind::Image(image, transform) => {
                let placed = self.rasters.image(image, transform)?;
                self.picture(&placed, image.rendering_mode(), node.opacity, needed);
            }
            Kind::Effect(effect, transform) => {
                let Setting { subject: &Subject { window, max_effect_pixels: max_pixels, .. }, quality, .. } = setting;
                let request = EffectRequest { transform, bounds: node.bounds, needed, window, quality, max_pixels };
                let placed = self.rasters.effect(effect, &request)?;
                self.picture(&placed, ImageRendering::Smooth, node.opacity, needed);
            }
            Kind::Clip(ref shapes) => {
                let layer = self.layer(shapes, stage.area, setting);
                self.recorder.enter(stage, None);
                self.lay_down(layer, Style { shader: Shader::Layer, blend: Blend::Mask, ..Style::default() }, 1.0, 1.0);
            }
            Kind::Layer(ref inner, mode) => {
                let layer = self.layer(inner, needed, setting);
                self.recorder.enter(stage, None);
                if mode == BlendMode::Normal {
                    self.lay_down(layer, Style { shader: Shader::Layer, ..Style::default() }, 1.0, node.opacity);
                } else {
                    self.recorder.resolve(&surface.resolved);
                    self.recorder.enter(stage, None);
                    let backdrop = Some(&surface.resolved);
                    let style = Style { shader: Shader::Mix, blend: Blend::Replace, backdrop, ..Style::default() };
                    self.lay_down(layer, style, mode as u8 as f32, node.opacity);
                }
            }
        }
        Some(())
    }

    fn shape(&mut self, placed: PlacedPart, opacity: f32, place: Place) -> Option<()> {
        let ((paint, own_opacity), transform) = (placed.paint()?, placed.transform);
        let graded = Style { shader: Shader::Gradient, ..Style::default() };
        let tile;
        let (style, ink) = match paint {
            &Paint::Color(usvg::Color { red, green, blue }) => (Style::default(), Ink::solid([red, green, blue, 255])),
            Paint::LinearGradient(linear) => (graded, gradient::linear(&mut self.recorder, linear, transform)?),
            Paint::RadialGradient(radial) => (graded, gradient::radial(&mut self.recorder, radial, transform)?),
            Paint::Pattern(pattern) => {
                tile = self.rasters.tile(pattern, transform, place.quality)?;
                self.recorder.image(&tile.picture, tile.placement, sampling(tile.placement, ImageRendering::Smooth))
            }
        };
        self.shapes.draw(&mut self.recorder, placed, style, ink.faded(opacity * own_opacity), place);
        Some(())
    }

    /// Draws the part of a picture that lies in `needed`.
    fn picture(
        &mut self,
        Placed { picture, placement }: &Placed,
        rendering: ImageRendering,
        opacity: f32,
        needed: Rect,
    ) {
        let (style, ink) = self.recorder.image(picture, *placement, sampling(*placement, rendering));
        self.recorder.rect(style, ink.faded(opacity), *placement, picture.part_in(needed, *placement));
    }
}

fn sampling(placement: Affine, rendering: ImageRendering) -> Sampling {
    match rendering {
        _ if keeps_pixels(placement) => Sampling::Nearest,
        ImageRendering::OptimizeSpeed | ImageRendering::CrispEdges | ImageRendering::Pixelated => Sampling::Nearest,
        ImageRendering::OptimizeQuality | ImageRendering::HighQuality if placement.determinant().abs() > 1.0 => {
            Sampling::Cubic
        }
        _ => Sampling::Linear,
    }
}
