//! The wasm face of the editor and the canvas.
