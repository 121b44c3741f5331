//! The embedded library, tested through its public interface.

mod corpus;
mod drawings;
mod pack;
mod prompts;
mod search;
mod words;

use inkloom_library::{Found, Library, Query};
use resvg::{tiny_skia, usvg};

fn search(prompt: &str) -> Vec<Found<'static>> {
    Library::embedded().search(&Query::parse(prompt), 4)
}

/// What resvg draws for a square SVG file: premultiplied RGBA.
fn render(svg: &str, side: u32) -> Vec<[u8; 4]> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default()).expect("valid SVG");
    let mut pixmap = tiny_skia::Pixmap::new(side, side).expect("a size above zero");
    let scale = side as f32 / tree.size().width().max(tree.size().height());
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.data().as_chunks().0.to_vec()
}

/// The mean difference of two pictures' channels, in 255ths.
fn difference(left: &[[u8; 4]], right: &[[u8; 4]]) -> f32 {
    let channels = left.as_flattened().iter().zip(right.as_flattened());
    channels.map(|(left, right)| f32::from(left.abs_diff(*right))).sum::<f32>() / (4 * left.len()) as f32
}
