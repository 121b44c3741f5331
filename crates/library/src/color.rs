//! Colours, and a perceptual space in which to compare and shift them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An opaque sRGB colour. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Color(pub [u8; 3]);

impl Color {
    /// The ink of every one-colour icon.
    pub const BLACK: Self = Self([0; 3]);

    /// The colour written `0xrrggbb`.
    pub const fn from_hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue])
    }
}

impl From<svgtypes::Color> for Color {
    fn from(color: svgtypes::Color) -> Self {
        Self([color.red, color.green, color.blue])
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A colour in Björn Ottosson's Oklab, in polar form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Oklch {
    /// From 0 for black to 1 for white.
    pub lightness: f32,
    /// From 0 for grey to about 0.3.
    pub chroma: f32,
    /// In radians.
    pub hue: f32,
}

type Matrix = [[f32; 3]; 3];

const RGB_TO_CONES: Matrix =
    [[0.412_221, 0.536_333, 0.051_446], [0.211_903, 0.680_700, 0.107_397], [0.088_302, 0.281_719, 0.629_979]];
const CONES_TO_LAB: Matrix =
    [[0.210_454, 0.793_618, -0.004_072], [1.977_998, -2.428_592, 0.450_594], [0.025_904, 0.782_772, -0.808_676]];
const LAB_TO_CONES: Matrix =
    [[1.0, 0.396_338, 0.215_804], [1.0, -0.105_561, -0.063_854], [1.0, -0.089_484, -1.291_486]];
const CONES_TO_RGB: Matrix =
    [[4.076_742, -3.307_712, 0.230_970], [-1.268_438, 2.609_757, -0.341_319], [-0.004_196, -0.703_419, 1.707_615]];

fn multiply(matrix: Matrix, [x, y, z]: [f32; 3]) -> [f32; 3] {
    matrix.map(|[a, b, c]| a * x + b * y + c * z)
}

impl From<Color> for Oklch {
    fn from(color: Color) -> Self {
        let linear = color.0.map(|channel| match f32::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        });
        let [lightness, a, b] = multiply(CONES_TO_LAB, multiply(RGB_TO_CONES, linear).map(f32::cbrt));
        Self { lightness, chroma: a.hypot(b), hue: b.atan2(a) }
    }
}

impl From<Oklch> for Color {
    /// Channels outside sRGB are clipped.
    fn from(Oklch { lightness, chroma, hue }: Oklch) -> Self {
        let cones = multiply(LAB_TO_CONES, [lightness, chroma * hue.cos(), chroma * hue.sin()]);
        Self(multiply(CONES_TO_RGB, cones.map(|cone| cone.powi(3))).map(|channel| {
            let encoded = match channel {
                ..=0.003_130_8 => channel * 12.92,
                _ => 1.055 * channel.powf(1.0 / 2.4) - 0.055,
            };
            (encoded * 255.0).round() as u8
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colors_survive_the_perceptual_space() {
        for color in (0..0x100_0000).step_by(4099).map(Color::from_hex) {
            assert_eq!(Color::from(Oklch::from(color)), color);
        }
    }

    #[test]
    fn red_has_the_coordinates_that_css_gives_it() {
        let red = Oklch::from(Color::from_hex(0xff0000));
        assert!((red.lightness - 0.628).abs() < 1e-3 && (red.chroma - 0.258).abs() < 1e-3, "{red:?}");
        assert!((red.hue.to_degrees() - 29.23).abs() < 0.1, "{red:?}");
    }
}
