//! Draws known pictures with resvg, traces them, and compares the result with the drawing that they came from.

mod fidelity;
mod fitting;
mod hard_input;
mod layers;
mod options;
mod pictures;
mod robustness;
mod shading;
mod strokes;
mod structure;
