//! `inkloom models`.

use clap::Subcommand;
use inkloom_assist::{Assist, Request, Settings};
use inkloom_neural::{Model, Store};
use serde_json::json;

use crate::console::{Console, megabytes};
use crate::{Failure, jobs};

#[derive(Subcommand)]
pub enum Command {
    /// Show each model, its size and licence, and whether it is downloaded
    List {
        /// Only these models
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
    /// Fetch models, carrying on from an earlier try, and check them
    Download {
        /// Which models [default: the encoders that the assist uses]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
    },
    /// Delete downloaded models
    Remove {
        /// Which models
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
}

pub async fn run(command: Command, console: &Console) -> Result<(), Failure> {
    let store = Store::from_environment()?;
    match command {
        Command::List { names, json } => {
            let models = named_or(&store, &names, store.models())?;
            if json { list_as_json(&store, &models, console) } else { list(&store, &models, console) }
        }
        Command::Download { names } => {
            for model in named_or(&store, &names, store.encoders())? {
                download(&store, model, console).await?;
            }
        }
        Command::Remove { names } => {
            for Model { name, .. } in named_or(&store, &names, [])? {
                match store.remove(name)? {
                    0 => console.result(format_args!("{name} was not downloaded")),
                    freed => console.result(format_args!("{name} is removed, which frees {}", megabytes(freed))),
                }
            }
        }
    }
    Ok(())
}

/// The models called `names`, or `otherwise` if there are no names.
fn named_or<'a>(
    store: &'a Store,
    names: &[String],
    otherwise: impl IntoIterator<Item = &'a Model>,
) -> Result<Vec<&'a Model>, Failure> {
    if names.is_empty() {
        return Ok(otherwise.into_iter().collect());
    }
    names.iter().map(|name| store.model(name).map_err(|cause| Failure::WrongCall(cause.to_string()))).collect()
}

async fn download(store: &Store, model: &Model, console: &Console) -> anyhow::Result<()> {
    let Model { name, license, repository, .. } = model;
    if !store.is_downloaded(model) {
        let size = megabytes(store.missing_bytes(model));
        console.note(format_args!("fetching {size} of {name} ({repository}, {license})"));
    }
    let job = Assist::new(store.clone()).start(Request::Download { names: vec![name.clone()] }, Settings::default());
    jobs::follow(job, console).await?;
    console.result(format_args!("{name} is downloaded and checked, in {}", store.folder().display()));
    Ok(())
}

fn list(store: &Store, models: &[&Model], console: &Console) {
    for model in models {
        let state = match store.missing_bytes(model) {
            _ if store.is_downloaded(model) => "downloaded".to_owned(),
            missing if missing < model.size() => format!("{} to go", megabytes(missing)),
            _ => "not downloaded".to_owned(),
        };
        let Model { name, license, purpose, .. } = model;
        console.result(format_args!("{name:<8} {:>7}  {state:<14}  {license:<10}  {purpose}", megabytes(model.size())));
    }
    console.result(format_args!("Models are kept in {}", store.folder().display()));
}

fn list_as_json(store: &Store, models: &[&Model], console: &Console) {
    let entry = |model: &&Model| {
        json!({
            "name": model.name,
            "purpose": model.purpose,
            "license": model.license,
            "repository": model.repository,
            "bytes": model.size(),
            "missingBytes": store.missing_bytes(model),
            "downloaded": store.is_downloaded(model),
        })
    };
    let models: Vec<_> = models.iter().map(entry).collect();
    console.result(json!({ "folder": store.folder().to_string_lossy(), "models": models }));
}
