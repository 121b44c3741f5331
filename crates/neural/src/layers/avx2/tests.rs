//! The kernels against candle's plain operations. On a processor without AVX2 both sides are the plain form.

use candle_core::{Device, Module, Tensor};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::layers::{Activation, LayerNorm, Linear, product, softmax};

fn random(random: &mut StdRng, rows: usize, columns: usize, reach: f32) -> Tensor {
    let numbers: Vec<f32> = (0..rows * columns).map(|_| random.random_range(-reach..reach)).collect();
    Tensor::from_vec(numbers, (rows, columns), &Device::Cpu).unwrap()
}

fn largest(tensor: &Tensor) -> f32 {
    let numbers: Vec<f32> = tensor.flatten_all().unwrap().to_vec1().unwrap();
    assert!(numbers.iter().all(|number| number.is_finite()));
    numbers.into_iter().map(f32::abs).fold(0.0, f32::max)
}

fn assert_matches_plain(input: &Tensor, weight: &Tensor, bias: &Tensor, activation: Activation) {
    let plain = Linear::Plain(candle_nn::Linear::new(weight.clone(), Some(bias.clone())), activation);
    let expected = plain.forward(input).unwrap();
    let found = Linear::new(weight.clone(), bias.clone(), activation).unwrap().forward(input).unwrap();
    let error = largest(&(found - &expected).unwrap()) / largest(&expected);
    assert!(error < 2e-3, "{:?} × {:?}: off by {error}", input.shape(), weight.shape());
}

#[test]
fn linear_matches_at_sizes_that_do_and_do_not_fill_tiles() {
    let generator = &mut StdRng::seed_from_u64(1);
    for (rows, inputs, outputs) in [(1, 2, 16), (3, 770, 32), (7, 3072, 16), (203, 64, 48), (5, 33, 16), (5, 32, 20)] {
        for activation in [Activation::Identity, Activation::Gelu] {
            let (input, weight) = (random(generator, rows, inputs, 3.0), random(generator, outputs, inputs, 0.2));
            assert_matches_plain(&input, &weight, &random(generator, 1, outputs, 1.0).squeeze(0).unwrap(), activation);
        }
    }
}

#[test]
fn linear_does_not_overflow_on_parallel_lone_or_empty_rows() {
    let width = 3072;
    let row = |index: usize| -> Vec<f32> {
        let entry = |column| [1e3, -1e3, if column == 5 { 5e4 } else { 0.0 }, 0.0][index % 4];
        (0..width).map(entry).collect()
    };
    let rows = Tensor::new((0..16).map(row).collect::<Vec<_>>(), &Device::Cpu).unwrap();
    assert_matches_plain(&rows, &rows, &Tensor::new(&[0.5f32; 16], &Device::Cpu).unwrap(), Activation::Gelu);
}

#[test]
fn products_match_with_either_factor_transposed_and_in_stacks() {
    let generator = &mut StdRng::seed_from_u64(3);
    for (rows, inner, columns) in [(96, 96, 96), (176, 301, 112), (103, 128, 96), (96, 97, 100)] {
        for [left, right] in [[false, false], [true, false], [false, true], [true, true]] {
            let mut factor = |is_turned, rows, columns, reach| {
                let shape = if is_turned { (2, columns, rows) } else { (2, rows, columns) };
                let stack = random(generator, 2 * rows, columns, reach).reshape(shape).unwrap();
                if is_turned { stack.t().unwrap() } else { stack }
            };
            let (left, right) = (factor(left, rows, inner, 3.0), factor(right, inner, columns, 1e-9));
            let expected = left.matmul(&right).unwrap();
            let error = largest(&(product(&left, &right).unwrap() - &expected).unwrap()) / largest(&expected);
            assert!(error < 1e-3, "{:?} × {:?}: off by {error}", left.layout(), right.layout());
        }
    }
}

#[test]
fn a_product_does_not_hide_a_nan() {
    let broken = Tensor::full(f32::NAN, (96, 96), &Device::Cpu).unwrap().contiguous().unwrap();
    assert!(product(&broken, &broken.ones_like().unwrap()).unwrap().to_vec2::<f32>().unwrap()[0][0].is_nan());
}

#[test]
fn softmax_matches_for_mild_and_extreme_scores() {
    let generator = &mut StdRng::seed_from_u64(2);
    for (columns, reach) in [(1, 1.0), (7, 10.0), (196, 40.0), (64, 1e4)] {
        let scores = random(generator, 5, columns, reach);
        let expected = candle_nn::ops::softmax_last_dim(&(&scores * 0.125).unwrap()).unwrap();
        assert!(largest(&(softmax(&scores, 0.125).unwrap() - expected).unwrap()) < 1e-5);
    }
}

#[test]
fn layer_norm_matches_away_from_zero() {
    let generator = &mut StdRng::seed_from_u64(3);
    for columns in [3, 768] {
        let input = (random(generator, 5, columns, 10.0) + 7.0).unwrap();
        let [weight, bias] = [(); 2].map(|()| random(generator, 1, columns, 2.0).squeeze(0).unwrap());
        let expected = candle_nn::ops::layer_norm_slow(&input, &weight, &bias, 1e-6).unwrap();
        let found = LayerNorm::new(weight, bias, 1e-6).unwrap().forward(&input).unwrap();
        assert!(largest(&(found - expected).unwrap()) < 1e-4);
    }
}
