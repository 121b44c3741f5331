//! Choosing among an icon file's pictures. `image` would take the deepest colour before the largest size.

use image::ImageFormat;

use crate::RasterError;

const HEADER_BYTES: usize = 6;
const ENTRY_BYTES: usize = 16;

/// The largest picture in `icon` as a file of its own: a PNG, or an icon with just that one bitmap.
pub(crate) fn largest_picture(icon: &[u8]) -> Result<(Vec<u8>, ImageFormat), RasterError> {
    let header: &[u8; HEADER_BYTES] = icon.first_chunk().ok_or(RasterError::Truncated)?;
    let count = usize::from(u16::from_le_bytes([header[4], header[5]]));
    let directory = icon.get(HEADER_BYTES..HEADER_BYTES + count * ENTRY_BYTES).ok_or(RasterError::Truncated)?;
    let side = |byte: u8| if byte == 0 { 256 } else { u32::from(byte) };
    let area_then_depth = |entry: &&[u8; ENTRY_BYTES]| (side(entry[0]) * side(entry[1]), entry[6]);
    let entry = directory.as_chunks().0.iter().max_by_key(area_then_depth).ok_or(RasterError::NoPixels)?;

    let field = |at: usize| u32::from_le_bytes([entry[at], entry[at + 1], entry[at + 2], entry[at + 3]]) as usize;
    let picture = icon.get(field(12)..).and_then(|rest| rest.get(..field(8))).ok_or(RasterError::Truncated)?;
    if matches!(image::guess_format(picture), Ok(ImageFormat::Png)) {
        return Ok((picture.to_vec(), ImageFormat::Png));
    }
    let offset = ((HEADER_BYTES + ENTRY_BYTES) as u32).to_le_bytes();
    Ok(([&header[..4], &[1, 0], &entry[..12], &offset, picture].concat(), ImageFormat::Ico))
}
