//! Times whole runs of the `inkloom` command, from starting the process to its last file.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 5;

/// The files in a batch.
const BATCH: usize = 100;

type Outcome = Result<(), Box<dyn Error>>;

fn run(folder: &Path, call: &str) -> Outcome {
    let output = Command::new(env!("CARGO_BIN_EXE_inkloom")).args(call.split(' ')).current_dir(folder).output()?;
    // A note, such as that the encoders are missing, means that the figure would be of something else.
    let said = String::from_utf8_lossy(&output.stderr);
    if output.status.success() && !said.contains("note:") { Ok(()) } else { Err(format!("{call}: {said}").into()) }
}

fn time(folder: &Path, name: &str, call: &str) -> Outcome {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        run(folder, call)?;
        times.push(start.elapsed());
    }
    times.sort();
    println!("inkloom {name}: {} ms", times[RUNS / 2].as_millis());
    Ok(())
}

/// `side` by `side` overlapping drops in six colours.
fn drops(side: usize) -> Result<String, std::fmt::Error> {
    let colours = ["#e63946", "#f1a208", "#2a9d8f", "#264653", "#8338ec", "#3a86ff"];
    let mut svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}">"#, side * 10 + 4);
    for index in 0..side * side {
        let (x, y, colour) = (index % side * 10 + 7, index / side * 10 + 1, colours[index * 5 % 7 % 6]);
        write!(svg, r#"<path d="M{x} {y}c3 4 6 5 6 8s-3 4-6 4-6-1-6-4 3-4 6-8z" fill="{colour}"/>"#)?;
    }
    Ok(svg + "</svg>")
}

fn main() -> Outcome {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    for (name, side) in [("icon.svg", 3), ("poster.svg", 12), ("map.svg", 100)] {
        fs::write(folder.join(name), drops(side)?)?;
    }
    run(folder, "convert icon.svg --width 256 -o icon.png")?;
    run(folder, "convert poster.svg --width 2048 -o poster.png")?;
    let many = |name| vec![name; BATCH].join(" ");

    time(folder, "generate, 4 candidates", "generate rocket -o four")?;
    time(folder, "generate, 32 candidates", "generate rocket --count 32 -o many")?;
    time(folder, "generate --effort best, 4 candidates", "generate rocket --effort best -o best")?;
    time(folder, "generate --source duet, 4 candidates", "generate rocket --source duet -o new")?;
    time(folder, "generate --source duet, 40 candidates", "generate rocket --source duet --count 40 -o new")?;
    time(folder, "generate --source duet --effort best", "generate rocket --source duet --effort best -o new")?;
    time(folder, "vectorize, 256 px", "vectorize icon.png -o traced.svg")?;
    time(folder, "vectorize, 2,048 px", "vectorize poster.png -o traced.svg")?;
    time(folder, "vectorize, 100 files of 256 px", &format!("vectorize {} -o traced", many("icon.png")))?;
    time(folder, "convert to SVG, 9 paths", "convert icon.svg -o saved.svg")?;
    time(folder, "convert to SVG, 10,000 paths", "convert map.svg -o saved.svg")?;
    time(folder, "convert to PNG, 9 paths at 256 px", "convert icon.svg --width 256 -o drawn.png")?;
    time(folder, "convert to PNG, 10,000 paths at 2,048 px", "convert map.svg --width 2048 -o drawn.png")?;
    time(folder, "convert to PNG, 100 files at 256 px", &format!("convert {} --width 256 -o drawn", many("icon.svg")))
}
