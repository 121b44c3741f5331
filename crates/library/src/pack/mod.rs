//! The pack's format, and its writer.
//!
//! A pack is a compressed index, read whole when it opens, followed by blocks of drawings, each compressed alone and
//! read only when a search needs one of its icons.

mod index;
mod write;

use std::convert::Infallible;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use index::{Entry, Index, WordId, fraction, to_byte};
pub use write::{Contents, Icon, Phrase, Subject};

/// Opens every file. Its last byte is the format's version.
const SIGNATURE: &[u8] = b"inkloom\x01";

/// Packs are written seldom and read often, so they take zstd's slowest ordinary level.
const COMPRESSION_LEVEL: i32 = 19;

/// Why a pack could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    /// The bytes are not a pack, or are one of another version.
    #[error("this is not an icon pack of this version")]
    Signature,
    /// Compression failed, or compressed data is damaged.
    #[error("the icon pack's compression failed: {0}")]
    Compression(#[from] std::io::Error),
    /// The data does not have the expected fields.
    #[error("the icon pack is damaged: {0}")]
    Layout(#[from] postcard::DeserializerError<postcard::UnexpectedEnd, Infallible>),
    /// The parts do not fit one another.
    #[error("the icon pack's parts do not fit together")]
    Inconsistent,
    /// There is more of something than the format can number.
    #[error("the icon pack has too many {0}")]
    TooMany(&'static str),
}

pub(crate) fn serialize(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("plain data serializes into a vector")
}

pub(crate) fn compress(value: &impl Serialize) -> Result<Vec<u8>, PackError> {
    Ok(zstd::bulk::compress(&serialize(value), COMPRESSION_LEVEL)?)
}

pub(crate) fn decompress(bytes: &[u8]) -> Result<Vec<u8>, PackError> {
    let size = zstd::zstd_safe::get_frame_content_size(bytes).ok().flatten().ok_or(PackError::Inconsistent)?;
    Ok(zstd::bulk::decompress(bytes, size as usize)?)
}

/// A file of a compressed `head` and a `body` that is used in place.
pub(crate) fn write_container(head: &impl Serialize, body: &[u8]) -> Result<Vec<u8>, PackError> {
    Ok([SIGNATURE, &serialize(&compress(head)?), body].concat())
}

pub(crate) fn read_container<Head: DeserializeOwned>(bytes: &[u8]) -> Result<(Head, &[u8]), PackError> {
    let (head, body) = postcard::take_from_bytes(bytes.strip_prefix(SIGNATURE).ok_or(PackError::Signature)?)?;
    Ok((postcard::from_bytes(&decompress(head)?)?, body))
}
