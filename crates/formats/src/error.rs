//! Why a picture could not be read or made, and the one limit on its size.

use std::io::ErrorKind;

use image::ImageError;

/// The most pixels that a picture may have: above any phone's photograph, and 512 MB once decoded.
pub const MAX_PIXELS: u64 = 128_000_000;

/// The longest file that is read: the largest picture, uncompressed at 16 bits a channel, with room for its headers.
pub(crate) const MAX_FILE_BYTES: u64 = 9 * MAX_PIXELS;

/// Why a picture could not be read or made. Each message reads well after a file's name and a colon.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RasterError {
    /// The system could not read the file.
    #[error("{0}")]
    Unreadable(String),
    /// The file is longer than any picture within [`MAX_PIXELS`] needs.
    #[error("the file is larger than the limit of {} MB", MAX_FILE_BYTES / 1_000_000)]
    FileTooLarge,
    /// There are no bytes at all.
    #[error("the file is empty")]
    Empty,
    /// The bytes are not in a format that we read.
    #[error("not a PNG, JPEG, WebP, GIF, BMP, TIFF or ICO image")]
    UnknownFormat,
    /// The file stops before its last pixel.
    #[error("the file ends before the image does; it may not have been copied or downloaded in full")]
    Truncated,
    /// The picture has more than [`MAX_PIXELS`].
    #[error("{width} × {height} pixels is more than the limit of {} megapixels", MAX_PIXELS / 1_000_000)]
    TooLarge {
        /// Its width in pixels.
        width: u32,
        /// Its height in pixels.
        height: u32,
    },
    /// The picture's width or height is zero.
    #[error("the image has no pixels")]
    NoPixels,
    /// The file uses a part of its format that we don't read.
    #[error("this kind of image is not supported, so save it as a PNG first ({0})")]
    Unsupported(String),
    /// The file breaks its format's rules.
    #[error("the image is damaged ({0})")]
    Damaged(String),
    /// The PNG encoder failed.
    #[error("the PNG could not be written ({0})")]
    Encoding(String),
}

impl From<std::io::Error> for RasterError {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl From<ImageError> for RasterError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => Self::Truncated,
            ImageError::Unsupported(cause) => Self::Unsupported(cause.to_string()),
            ImageError::Limits(cause) => Self::Unsupported(cause.to_string()),
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// Refuses a size before any memory is set aside for it.
pub(crate) fn check_size(width: u32, height: u32) -> Result<(), RasterError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(RasterError::NoPixels),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(RasterError::TooLarge { width, height }),
    }
}
