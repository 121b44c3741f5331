//! How large a picture of a page is.

/// A side this close to a whole number of pixels is that number. Inkscape writes a 16 px page as `4.2333335mm`.
const WHOLE_PIXEL_TOLERANCE: f32 = 0.01;

/// The exact size in pixels of a page of size `own`, drawn `width` wide or else at its own size. A picture rounds it up.
///
/// It is worked out in `f32`, so that a height which is nearly whole rounds as it does in resvg's own command.
pub fn picture_size(own: [f32; 2], width: Option<u32>) -> [f32; 2] {
    match width {
        Some(width) => [width as f32, width as f32 * own[1] / own[0]],
        None => own.map(|side| if (side - side.round()).abs() < WHOLE_PIXEL_TOLERANCE { side.round() } else { side }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_rounding_error_is_rounded_away() {
        assert_eq!(picture_size([16.000_002, 16.5], None), [16.0, 16.5]);
    }
}
