//! What can go wrong.

/// The most pixels in an image that the canvas decodes or renders: about half a gigabyte of RGBA.
pub const MAX_PIXELS: u64 = 128_000_000;

/// Why the canvas couldn't do something.
#[derive(Debug, thiserror::Error)]
pub enum CanvasError {
    /// The system has no graphics adapter.
    #[error("there is no graphics device to draw with: {0}")]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// The adapter is there, but wouldn't open.
    #[error("the graphics device can't be used: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// The device failed while drawing or handing pixels back.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// An image would have no pixels, or more than [`MAX_PIXELS`].
    #[error("can't draw {width} × {height} pixels: an image has from 1 to {MAX_PIXELS}")]
    ImageSize {
        /// The width asked for.
        width: u32,
        /// The height that goes with it.
        height: u32,
    },
    /// A guide is empty, or its size and its pixels disagree.
    #[error("{bytes} bytes aren't the pixels of a {width} × {height} guide")]
    GuideSize {
        /// The width given.
        width: u32,
        /// The height given.
        height: u32,
        /// The length of the pixels.
        bytes: usize,
    },
}
