//! Draws known pictures with resvg, traces them, and compares the result with the drawing that they came from.

mod fidelity;
mod options;
mod pictures;
mod robustness;
mod structure;
