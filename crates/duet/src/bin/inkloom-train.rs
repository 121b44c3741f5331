//! The trainer alone, small enough to carry to a machine with a GPU.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use inkloom_duet::Duet;
use inkloom_duet::train::{self, Options};
use inkloom_neural::training::Backend;
use inkloom_neural::{Cancel, Device};

/// Icons that the check reads. It needs only a few.
const CHECK_ICONS: usize = 1000;

/// Trains DuetSVG.
#[derive(Parser)]
#[command(name = "inkloom-train", version)]
enum Command {
    /// Compare a device's losses and gradients with the processor's
    Check {
        /// The device to check
        #[arg(long, default_value_t)]
        device: Device,
        /// The corpus [default: $INKLOOM_CORPUS, or where `cargo xtask data corpus` leaves it]
        #[arg(long, value_name = "FOLDER")]
        corpus: Option<PathBuf>,
    },
    /// Train, as `inkloom train duet` does
    Train(Options),
}

#[expect(unsafe_code, reason = "sets a variable")]
fn main() -> ExitCode {
    // SAFETY: no other thread has started.
    unsafe { inkloom_neural::use_one_thread_pool() };
    run(Command::parse()).map_or_else(
        |cause| {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(command: Command) -> Result<(), Box<dyn Error>> {
    let bundled = || std::env::var_os("INKLOOM_CORPUS").map(PathBuf::from);
    match command {
        Command::Check { device, corpus } => {
            let corpus = train::open_corpus(corpus.or_else(bundled).as_deref(), Some(CHECK_ICONS))?;
            let agreement = train::check(&corpus, &Backend::open(device)?)?;
            for (kind, errors) in [("losses", &agreement.losses), ("gradients", &agreement.gradients)] {
                let worst = errors.iter().map(|(_, error)| *error).fold(0.0, f32::max);
                println!("{} {kind} are within {:.2}% of the processor's", errors.len(), 100.0 * worst);
            }
            let faults: Vec<_> = agreement.faults().map(|(name, error)| format!("{name} by {error:.2}")).collect();
            if !faults.is_empty() {
                return Err(format!("{device} disagrees with the processor on {}", faults.join(", ")).into());
            }
        }
        Command::Train(mut options) => {
            options.corpus = options.corpus.or_else(bundled);
            let corpus = options.open_corpus()?;
            eprintln!("{} icons", corpus.icons.len());
            let start = options.from.as_deref().map(Duet::open).transpose()?;
            train::run(&options, start, &corpus, &Cancel::default(), |progress| eprintln!("{progress}"))?;
        }
    }
    Ok(())
}
