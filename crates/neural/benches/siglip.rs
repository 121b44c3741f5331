//! Times SigLIP on all cores. Needs `inkloom models download`.

use std::error::Error;
use std::time::Instant;

use image::{Rgba, RgbaImage};
use inkloom_neural::{Cancel, Device, ModelError, Siglip, Store};

const RUNS: usize = 5;

fn time<T>(name: &str, mut work: impl FnMut() -> Result<T, ModelError>) -> Result<(), ModelError> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let _kept_until_timed = work()?;
        times.push(start.elapsed());
    }
    times.sort();
    println!("siglip, {name}: {} ms", times[RUNS / 2].as_millis());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (store, cancel) = (Store::from_environment()?, Cancel::default());
    time("load", || Siglip::load(&store, &Device::Cpu))?;
    let siglip = Siglip::load(&store, &Device::Cpu)?;
    let side = siglip.image_side();
    let pictures = vec![RgbaImage::from_fn(side, side, |x, y| Rgba([x as u8, y as u8, (x ^ y) as u8, 255])); 4];
    time("one text", || siglip.embed_text("an icon of a rocket", &cancel))?;
    time("one picture", || siglip.embed_images(&pictures[..1], &cancel))?;
    time("four pictures", || siglip.embed_images(&pictures, &cancel))?;
    Ok(())
}
