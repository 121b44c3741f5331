//! Distances between pictures, and between sets of features.

use candle_core::{DType, Device, Result, Tensor};
use inkloom_formats::RgbaImage;

/// What two identical pictures score, in decibels.
const HIGHEST_PSNR: f64 = 60.0;
/// Pixels along a side of SSIM's window, and its constants for levels from 0 to 1: those of scikit-image.
const WINDOW: usize = 7;
const STABILIZERS: [f64; 2] = [0.01 * 0.01, 0.03 * 0.03];
/// Steps towards a matrix's square root. Each one more than doubles the smallest eigenvalue that it has reached.
const ROOT_STEPS: usize = 40;

/// How light each pixel is on white paper, from 0 to 1.
fn greys(picture: &RgbaImage) -> Vec<f64> {
    let grey = |[red, green, blue, alpha]: [f64; 4]| 1.0 - alpha * (1.0 - (red + green + blue) / 3.0);
    picture.pixels().map(|pixel| grey(pixel.0.map(|level| f64::from(level) / 255.0))).collect()
}

/// The peak signal-to-noise ratio of two pictures of one size, in decibels.
pub fn psnr(left: &RgbaImage, right: &RgbaImage) -> f64 {
    let squares = greys(left).into_iter().zip(greys(right)).map(|(left, right)| (left - right).powi(2));
    (-10.0 * mean(squares).log10()).min(HIGHEST_PSNR)
}

/// The structural similarity of Wang and others (2004), over square windows.
pub fn ssim(left: &RgbaImage, right: &RgbaImage) -> f64 {
    const COUNT: f64 = (WINDOW * WINDOW) as f64;
    let (width, height) = (left.width() as usize, left.height() as usize);
    let (left, right) = (greys(left), greys(right));
    let similarity = |corner: usize| {
        let pixels = (0..WINDOW).flat_map(|row| (0..WINDOW).map(move |column| corner + row * width + column));
        let add =
            |sums: [f64; 4], (x, y): (f64, f64)| [sums[0] + x, sums[1] + y, sums[2] + x * x + y * y, sums[3] + x * y];
        let [x, y, squares, product] =
            pixels.map(|at| (left[at], right[at])).fold([0.0; 4], add).map(|sum| sum / COUNT);
        let [variances, covariance] =
            [squares - x * x - y * y, product - x * y].map(|moment| moment * COUNT / (COUNT - 1.0));
        (2.0 * x * y + STABILIZERS[0]) / (x * x + y * y + STABILIZERS[0]) * (2.0 * covariance + STABILIZERS[1])
            / (variances + STABILIZERS[1])
    };
    mean(
        (0..=height - WINDOW)
            .flat_map(|row| (0..=width - WINDOW).map(move |column| row * width + column))
            .map(similarity),
    )
}

pub fn cosine(left: &[f32], right: &[f32]) -> f32 {
    let dot = |left: &[f32], right: &[f32]| left.iter().zip(right).map(|(left, right)| left * right).sum::<f32>();
    dot(left, right) / (dot(left, left) * dot(right, right)).sqrt()
}

pub fn mean(values: impl IntoIterator<Item = impl Into<f64>>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value.into(), count + 1.0));
    sum / count
}

/// The squared Fréchet distance between the normal distributions that fit two sets of vectors.
pub fn frechet_distance(left: &[Vec<f32>], right: &[Vec<f32>]) -> Result<f64> {
    let moments = |vectors: &[Vec<f32>]| {
        let rows = Tensor::new(vectors.to_vec(), &Device::Cpu)?.to_dtype(DType::F64)?;
        let center = rows.mean_keepdim(0)?;
        let offsets = rows.broadcast_sub(&center)?;
        Ok::<_, candle_core::Error>((center, (offsets.t()?.matmul(&offsets)? / (vectors.len() - 1) as f64)?))
    };
    let ((left_center, left), (right_center, right)) = (moments(left)?, moments(right)?);
    let identity = Tensor::eye(left.dim(0)?, DType::F64, &Device::Cpu)?;
    let trace = |matrix: &Tensor| (matrix * &identity)?.sum_all()?.to_scalar::<f64>();

    // Newton and Schulz's iteration finds the root of a matrix whose eigenvalues are all under one.
    let product = left.matmul(&right)?;
    let scale = trace(&product)?;
    let (mut root, mut inverse) = (((product / scale)? + (&identity * 1e-13)?)?, identity.clone());
    for _ in 0..ROOT_STEPS {
        let step = (((&identity * 3.0)? - inverse.matmul(&root)?)? / 2.0)?;
        (root, inverse) = (root.matmul(&step)?, step.matmul(&inverse)?);
    }
    let apart = (left_center - right_center)?.sqr()?.sum_all()?.to_scalar::<f64>()?;
    Ok(apart + trace(&left)? + trace(&right)? - 2.0 * scale.sqrt() * trace(&root)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn psnr_and_ssim_match_scikit_image() {
        let picture =
            |shift: u32| RgbaImage::from_fn(20, 16, |x, y| [0, 0, 0, ((x + shift) * y * 7 % 256) as u8].into());
        let (left, right) = (picture(0), picture(1));
        assert!((psnr(&left, &right) - 8.657_300).abs() < 1e-4 && (ssim(&left, &right) - 0.100_662).abs() < 1e-4);
    }

    #[test]
    fn the_frechet_distance_of_a_scaled_and_shifted_copy_is_known() -> Result<()> {
        // Fewer vectors than dimensions, so the covariances are singular.
        let vector = |row: u8| {
            (0..40u8).map(|column| (f32::from(row) * 1.7 + f32::from(column).powi(2)).powi(2).sin()).collect()
        };
        let half: Vec<Vec<f32>> = (0..15).map(vector).collect();
        let map = |vectors: &[Vec<f32>], scale: f32, shift: f32| -> Vec<Vec<f32>> {
            vectors.iter().map(|vector| vector.iter().map(|value| value * scale + shift).collect()).collect()
        };
        let centered = [map(&half, -1.0, 0.0), half].concat();
        let variance = f64::from(centered.iter().flatten().map(|value| value * value).sum::<f32>()) / 29.0;
        let found = frechet_distance(&centered, &map(&centered, 3.0, 0.5))?;
        assert!((found - (40.0 * 0.25 + 4.0 * variance)).abs() < 0.01, "{found}");
        Ok(())
    }
}
