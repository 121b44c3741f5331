//! The backward pass against finite differences, and the cache against its absence.

use candle_core::{Result, Tensor};

use super::*;

const CONFIG: DecoderConfig = DecoderConfig {
    width: 16,
    layers: 2,
    heads: 2,
    hidden: 8,
    rotary_base: 100.0,
    normalized_heads: true,
    score_scale: 0.5,
};
const SEQUENCES: usize = 2;
const PLACES: usize = 170;

fn wave(shape: (usize, usize, usize)) -> Result<Value> {
    let numbers: Vec<f32> = (0..shape.0 * shape.1 * shape.2).map(|index| (index as f32 + 0.5).powi(2).sin()).collect();
    Backend::CPU.numbers(&numbers, shape, 1.0)
}

/// A model that uses every operation.
struct Everything(DecoderConfig);

impl Course for Everything {
    type Batch = ();

    fn prepare(&self, _: u64, _: f64) -> Vec<()> {
        vec![()]
    }

    fn losses(&self, (): &(), source: Source, backend: &Backend) -> Result<Vec<Loss>> {
        let marks = backend.marks(&[0, 1, 2, 2, 3, u32::MAX, 1, 0], 2, 4)?.reshape((SEQUENCES, 2, 4))?;
        let words = marks.project(&source(Matrix::new("words", 4, 16))?)?;
        let pixels = wave((SEQUENCES, 4, 3))?.project(&source(Matrix::new("pixels", 3, 16))?)?.relu()?;
        let inputs = Value::join(&[&words, &pixels.plus(&words.blend(&wave((SEQUENCES, 4, 2))?)?)?], 1)?;
        let states = Decoder::new(self.0, source)?.forward(inputs, None)?.span(3, 3)?;
        let head = states.project(&source(Matrix::new("head", 16, 3))?)?.times(&wave((SEQUENCES, 3, 3))?)?;
        let logits = Value::join(&[&states.dot_rows(&words)?, &head], 2)?;
        Ok(vec![Loss { name: "all", sum: logits.cross_entropy(&[0, 4, u32::MAX, 2, 1, 3], 1.0)?, tokens: 1 }])
    }
}

#[test]
fn gradients_match_finite_differences() -> Result<()> {
    const STEP: f64 = 2e-3;
    for normalized_heads in [true, false] {
        let course = Everything(DecoderConfig { normalized_heads, ..CONFIG });
        let weights = Weights::random(1, |source| course.losses(&(), source, &Backend::CPU))?;
        let mut start = 0;
        for (matrix, gradient) in weights.matrices.iter().zip(gradients(&course, &(), &weights, &Backend::CPU)?.1) {
            // Along a true gradient, the loss rises by the gradient's length.
            let gradient: Tensor = gradient.unwrap().flatten_all()?;
            let length = f64::from(gradient.sqr()?.sum_all()?.to_scalar::<f32>()?).sqrt();
            let direction = (gradient / length)?.pad_with_zeros(0, start, weights.count() - start - matrix.len())?;
            let loss = |step: f64| {
                let moved = Weights { numbers: (&weights.numbers + (&direction * step)?)?, ..weights.clone() };
                evaluate(&course, &[()], &moved, &Backend::CPU).map(|means| f64::from(means["all"]))
            };
            let slope = (loss(STEP)? - loss(-STEP)?) / (2.0 * STEP);
            assert!((slope / length - 1.0).abs() < 0.02, "{}: {slope} against {length}", matrix.name);
            start += matrix.len();
        }
    }
    Ok(())
}

#[test]
fn cached_decoding_equals_uncached() -> Result<()> {
    let build = |source: Source| Decoder::new(CONFIG, source);
    let weights = Weights::random(2, build)?;
    let (plain, frozen) = (weights.lend(&Backend::CPU, None, build)?, weights.freeze(&Backend::CPU, build)?);
    let inputs = wave((SEQUENCES, PLACES, CONFIG.width))?;
    let whole = plain.forward(inputs.clone(), None)?;
    for (decoder, tolerance) in [(plain, 1e-4), (frozen, 5e-3)] {
        let mut cache = Cache::default();
        for (start, length) in [(0, 2), (2, 1), (3, 2), (5, 1), (3, 150), (153, 16), (169, 1), (0, 1)] {
            cache.rewind(start);
            let part = decoder.forward(inputs.span(start, length)?, Some(&mut cache))?;
            let error = (part.tensor() - whole.span(start, length)?.tensor())?.abs()?.max_all()?.to_scalar::<f32>()?;
            assert!(error < tolerance, "{error} from place {start}");
        }
    }
    Ok(())
}
