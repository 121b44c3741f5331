//! Noticing a JPEG that was cut short. The decoder would fill the missing rows in without a word.

const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];

/// Whether an end marker follows the first scan. The segments before it are stepped over, since a thumbnail among
/// them has an end marker of its own.
pub(crate) fn is_complete(jpeg: &[u8]) -> bool {
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [first, marker, high, low, ..] = *rest {
        let length = match (first, marker) {
            (0xFF, START_OF_SCAN) => return rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE),
            (0xFF, 0x01..=0xFE) => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => 1, // padding between segments
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    false
}
