//! Draws shapes over a picture's pixels, and works out how hard the difference pulls on each edge.
//!
//! Moving an edge by `δ` changes the cover of a pixel by `δ` times the edge's length in it, and so changes its colour
//! by that times the contrast: the shape's paint less what lies beneath, as far as shapes above let it show.
//!
//! The difference is blurred over two pixels, or an edge would stop at the side of its pixel, blind to the next.
//! Edges that share pixels are each made stiffer by the others' lengths. That bounds the true curvature from above
//! (Cauchy and Schwarz), so every shape can be solved for on its own.

use kurbo::{Point, Size};
use rayon::prelude::*;

use crate::color::{Color, Space};
use crate::drawing::{Paint, Shape};
use crate::grid::Grid;
use crate::ramp::Ramp;
use crate::raster::{Coverage, Edge, fill_edges, stroke_edges};

/// A picture that shapes answer to.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub colors: &'a Grid<Color>,
    /// The width and height that the pixels stand for. The last column and row may reach past them.
    pub extent: Size,
    pub space: Space,
    /// What lies beneath all shapes.
    pub ground: Color,
    /// How far a strong edge may be from where the picture shows it, in pixels.
    pub doubt: f64,
    /// How far a pixel's colour may be off, in levels.
    pub noise: f32,
}

/// What the picture asks of one edge. A move of `δ` along its normal adds `stiffness δ² − 2 force δ` to the error.
#[derive(Clone, Copy)]
pub(crate) struct Pull {
    pub edge: Edge,
    pub stiffness: f64,
    pub force: f64,
}

/// What the picture asks of one shape.
#[derive(Default)]
pub(crate) struct Pulls {
    pub edges: Vec<Pull>,
    /// The sum along its visible edges of their squared distances from the picture's, in deviations.
    pub error: f64,
    /// The length of those edges, with faint ones counting for less.
    pub seen: f64,
}

/// A fill or a stroke.
struct Layer {
    shape: usize,
    paint: Result<Color, Ramp<Color>>,
    edges: Vec<Edge>,
    coverage: Coverage,
    /// For each fragment, how its pixel changes with the area that it sweeps.
    contrasts: Vec<Color>,
}

/// Room to draw in, which is kept between passes.
pub(crate) struct Easel<'a> {
    pub target: Target<'a>,
    /// What is drawn.
    canvas: Grid<Color>,
    /// How much shows through the layers above, and after a pass the contrast of the edges in each pixel.
    scratch: Grid<f32>,
}

impl<'a> Easel<'a> {
    pub fn new(target: Target<'a>) -> Self {
        Self { target, canvas: target.colors.filled(target.ground), scratch: target.colors.filled(1.0) }
    }

    /// The pulls on each of `shapes`, which are in the picture's pixels.
    pub fn pulls(&mut self, shapes: &[Shape]) -> Vec<Pulls> {
        let mut layers = self.layers(shapes);
        self.draw(&mut layers);
        self.hide(&mut layers);
        self.scratch.values.fill(0.0);
        for Layer { coverage, contrasts, .. } in &layers {
            for (fragment, contrast) in coverage.fragments.iter().zip(contrasts) {
                self.scratch[fragment.position as usize] += fragment.length * contrast.dot(*contrast).sqrt();
            }
        }
        let mut pulls: Vec<Pulls> = shapes.iter().map(|_| Pulls::default()).collect();
        for (shape, layer) in layers.par_iter().map(|layer| (layer.shape, self.pull_on(layer))).collect::<Vec<_>>() {
            pulls[shape].edges.extend(layer.edges);
            pulls[shape].error += layer.error;
            pulls[shape].seen += layer.seen;
        }
        pulls
    }

    /// The largest difference in the last pass, averaged over two by two pixels, in levels.
    pub fn worst_difference(&self) -> f32 {
        let Grid { width, height, .. } = self.canvas;
        let lack = |at: usize| self.target.colors[at] - self.canvas[at];
        let corners = (0..height - 1).flat_map(|y| y * width..(y + 1) * width - 1);
        let sums = corners.map(|at| lack(at) + lack(at + 1) + lack(at + width) + lack(at + width + 1));
        sums.fold(0.0, |worst: f32, sum| worst.max(sum.dot(sum))).sqrt() / 4.0
    }

    fn layers(&self, shapes: &[Shape]) -> Vec<Layer> {
        let (size, space) = ([self.canvas.width, self.canvas.height], self.target.space);
        let layer = |shape: usize, paint: &Paint, edges: Vec<Edge>, is_even_odd: bool| {
            let paint = match paint {
                Paint::Flat(color) => Ok(space.color(*color)),
                Paint::Gradient(ramp) => Err(ramp.map(|color| space.color(color))),
            };
            let coverage = Coverage::new(edges.iter().map(|edge| edge.line), size, is_even_odd);
            Layer { shape, paint, contrasts: vec![Color::default(); coverage.fragments.len()], edges, coverage }
        };
        let layers = shapes.par_iter().enumerate().flat_map_iter(
            |(index, Shape { outlines, fill, stroke, is_even_odd, .. })| {
                let fill = fill.as_ref().map(|paint| layer(index, paint, fill_edges(outlines), *is_even_odd));
                let stroke =
                    stroke.as_ref().map(|stroke| layer(index, &stroke.paint, stroke_edges(outlines, stroke), false));
                fill.into_iter().chain(stroke)
            },
        );
        layers.collect()
    }

    /// Paints from the bottom up, and notes each edge's contrast with what lay beneath it.
    fn draw(&mut self, layers: &mut [Layer]) {
        self.canvas.values.fill(self.target.ground);
        let width = self.canvas.width;
        for Layer { paint, coverage, contrasts, .. } in layers {
            coverage.for_each_span(|span| {
                let start = span.pixels.start;
                let pixels = &mut self.canvas.values[span.pixels];
                let (x, y) = ((start % width) as f64 + 0.5, (start / width) as f64 + 0.5);
                let paint_at = |step: usize| {
                    paint.as_ref().map_or_else(|ramp| ramp.at(Point::new(x + step as f64, y)), |flat| *flat)
                };
                let change = |paint: Color, below: Color| paint - below * paint.opacity();
                contrasts[span.fragments].fill(change(paint_at(0), pixels[0]) * span.slope);
                for (step, pixel) in pixels.iter_mut().enumerate() {
                    *pixel += change(paint_at(step), *pixel) * span.cover;
                }
            });
        }
    }

    /// Dims each edge's contrast by what covers it, from the top down.
    fn hide(&mut self, layers: &mut [Layer]) {
        self.scratch.values.fill(1.0);
        for Layer { paint, coverage, contrasts, .. } in layers.iter_mut().rev() {
            let mean = |ramp: &Ramp<Color>| {
                ramp.stops.iter().map(|stop| stop.1.opacity()).sum::<f32>() / ramp.stops.len() as f32
            };
            let opacity = paint.as_ref().map_or_else(mean, |flat| flat.opacity());
            coverage.for_each_span(|span| {
                let showing = &mut self.scratch.values[span.pixels];
                contrasts[span.fragments].iter_mut().for_each(|contrast| *contrast = *contrast * showing[0]);
                showing.iter_mut().for_each(|showing| *showing *= 1.0 - opacity * span.cover);
            });
        }
    }

    fn pull_on(&self, layer: &Layer) -> Pulls {
        /// The squared contrast, in levels, under which an edge does not show.
        const FAINTEST: f32 = 4.0;
        let Target { colors, extent, doubt, noise, .. } = self.target;
        let doubt = (doubt * doubt) as f32;
        let edges = layer.edges.iter().map(|&edge| Pull { edge, stiffness: 0.0, force: 0.0 }).collect();
        let mut pulls = Pulls { edges, ..Pulls::default() };
        for (fragment, &contrast) in layer.coverage.fragments.iter().zip(&layer.contrasts) {
            let (squared, [x, y]) = (contrast.dot(contrast), colors.cell(fragment.position as usize));
            if squared < FAINTEST
                || fragment.length == 0.0
                || f64::from(x + 1) > extent.width
                || f64::from(y + 1) > extent.height
            {
                continue;
            }
            let (mut lack, mut crowd) = (Color::default(), 0.0);
            for (row, across) in [(y - 1, 0.25), (y, 0.5), (y + 1, 0.25)] {
                for (column, along) in [(x - 1, 0.5), (x, 1.0), (x + 1, 0.5)] {
                    if let Some(at) = colors.position([column, row]) {
                        lack += (colors[at] - self.canvas[at]) * (across * along);
                        crowd += self.scratch[at] * across * along;
                    }
                }
            }
            let (weight, lack) = (fragment.length / (doubt * squared + noise * noise), lack.dot(contrast));
            let pull = &mut pulls.edges[fragment.edge as usize];
            pull.stiffness += f64::from(weight * squared.sqrt() * crowd);
            pull.force += f64::from(weight * lack);
            pulls.error += f64::from(weight * lack * lack / squared);
            pulls.seen += f64::from(weight * squared * doubt);
        }
        pulls.edges.retain(|pull| pull.stiffness > 0.0);
        pulls
    }
}
