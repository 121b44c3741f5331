//! Times opening the embedded library, and searching it for four icons.

use std::hint::black_box;
use std::time::Instant;

use inkloom_library::pack::PackError;
use inkloom_library::{Library, Query, WordVectors};

const RUNS: usize = 15;

const PROMPTS: [&str; 8] = [
    "anchor",
    "log out",
    "arrow",
    "a flat colour owl",
    "a purple butterfly",
    "stethoscpe",
    "a hand holding a coin",
    "a small robot watering a cactus in a pot beside a window",
];

fn median_milliseconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times: [f64; RUNS] = std::array::from_fn(|_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    });
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

fn main() {
    let open = median_milliseconds(|| -> Result<usize, PackError> {
        let vectors = WordVectors::open(include_bytes!("../../../assets/library/words.pack"))?;
        Ok(Library::open(include_bytes!("../../../assets/library/icons.pack"), &vectors)?.icon_count())
    });
    println!("library: open: {open:.1} ms");
    for prompt in PROMPTS {
        let search = median_milliseconds(|| Library::embedded().search(&Query::parse(prompt), 4));
        println!("library: search for \"{prompt}\": {search:.1} ms");
    }
}
