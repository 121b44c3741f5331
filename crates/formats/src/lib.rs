//! Rasters in, PNG out.
//!
//! Whatever a file holds, [`decode`] hands back one kind of picture: upright 8-bit sRGB with straight alpha.
//! [`rasterize`] makes the same kind from a drawing, and [`encode_png`] writes it. Errors give only
//! the cause and the caller adds the file's name.

mod decode;
mod error;
mod ico;
mod jpeg;
mod png;
mod profile;
mod rasterize;

pub use decode::{EXTENSIONS, decode, open};
pub use error::{MAX_PIXELS, RasterError};
pub use image::RgbaImage;
pub use png::encode_png;
pub use rasterize::rasterize;
