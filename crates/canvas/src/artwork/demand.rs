//! What resvg will allocate for a node besides its target. It sizes these by the zoom, with no limit of its own.

use inkloom_document::scene::to_affine;
use inkloom_document::usvg::{self, Group, ImageKind, Node, Paint, filtra_types};
use kurbo::Affine;

#[derive(Default)]
pub struct Demand {
    /// The pixels in the largest tile of a pattern.
    pub tile_pixels: f64,
    /// Whether there is a filter, which works on up to five times the target's width and height.
    pub has_filter: bool,
}

impl Demand {
    /// `transform` leads from the space that `node` is in to pixels.
    pub fn of(node: &Node, transform: Affine) -> Self {
        let mut demand = Self::default();
        demand.node(node, transform);
        demand
    }

    fn node(&mut self, node: &Node, transform: Affine) {
        match node {
            Node::Group(group) => self.group(group, transform),
            Node::Text(text) => self.group(text.flattened(), transform),
            Node::Image(image) => {
                if let ImageKind::SVG(tree) = image.kind() {
                    self.group(tree.root(), transform);
                }
            }
            Node::Path(path) => {
                for paint in [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)] {
                    if let Some(Paint::Pattern(pattern)) = paint {
                        let transform = transform * to_affine(pattern.transform());
                        let [width, height] = tile_size(pattern, transform);
                        self.tile_pixels = self.tile_pixels.max(width * height);
                        self.group(pattern.root(), transform);
                    }
                }
            }
        }
    }

    fn group(&mut self, group: &Group, outer: Affine) {
        let transform = outer * to_affine(group.transform());
        group.children().iter().for_each(|child| self.node(child, transform));
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            self.group(mask.root(), transform);
        }
        for step in group.filters().iter().flat_map(|filter| filter.nodes()) {
            self.has_filter = true;
            if let filtra_types::Primitive::Image(root) = &step.primitive {
                self.group(root, transform);
            }
        }
    }
}

/// The width and height in pixels of the tile of `pattern`, whose own space `transform` takes to pixels.
pub fn tile_size(pattern: &usvg::Pattern, transform: Affine) -> [f64; 2] {
    let [a, b, c, d, ..] = transform.as_coeffs();
    [f64::from(pattern.rect().width()) * a.hypot(b), f64::from(pattern.rect().height()) * c.hypot(d)]
}
