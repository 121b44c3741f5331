//! A corpus as files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::{Corpus, Icon, Set, Subject};
use crate::Style;
use crate::drawing::Columns;
use crate::pack::{PackError, read_container, write_container};

const INDEX: &str = "index";

/// Shards are named by their number and their count of icons, as in `003-8192.shard`.
const SHARD_EXTENSION: &str = "shard";

/// Icons in a shard: enough to compress well, and few enough that a bundle's limit wastes little.
const SHARD_ICONS: usize = 8192;

/// Stored steps of weight from one weight to its half. A byte then spans a ratio of 60,000.
const STEPS_PER_HALVING: f32 = 16.0;

/// Why a corpus could not be read.
#[derive(Debug, thiserror::Error)]
pub enum CorpusError {
    /// A file or the folder is missing or unreadable.
    #[error("cannot read {}: {}. `cargo xtask data corpus` builds the corpus", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// A file is not what the corpus's writer wrote.
    #[error("{} is damaged or of another version: {}", .0.display(), .1)]
    Damaged(PathBuf, PackError),
}

/// What is known of an icon beside its name and drawing.
#[derive(Serialize, Deserialize)]
struct Entry {
    set: usize,
    subject: usize,
    style: Style,
    weight: u8,
}

type Shard = (Vec<String>, Vec<Entry>, Columns);

impl Corpus {
    /// Where `cargo xtask data corpus` leaves the corpus, if this system has a cache folder.
    pub fn default_folder() -> Option<PathBuf> {
        Some(dirs::cache_dir()?.join("inkloom-data").join("corpus"))
    }

    /// Reads every shard in `folder`.
    pub fn open(folder: &Path) -> Result<Self, CorpusError> {
        Self::open_best(folder, usize::MAX)
    }

    /// Reads whole shards, those of the highest weights first, until it has at least `icons` icons.
    pub fn open_best(folder: &Path, icons: usize) -> Result<Self, CorpusError> {
        let (sets, subjects): (Vec<Set>, Vec<Subject>) =
            read(&folder.join(INDEX), |bytes| Ok(read_container(bytes)?.0))?;
        let mut corpus = Self { sets, subjects, icons: Vec::new() };
        let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut files: Vec<PathBuf> = listed.map_err(|error| CorpusError::Read(folder.to_owned(), error))?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == SHARD_EXTENSION));
        files.sort();
        for file in files {
            if corpus.icons.len() >= icons {
                break;
            }
            read(&file, |bytes| corpus.add_shard(bytes))?;
        }
        Ok(corpus)
    }

    /// The name and bytes of each file of the corpus's folder. Each is compressed when the iterator reaches it.
    pub fn files(&self) -> impl Iterator<Item = Result<(String, Vec<u8>), PackError>> {
        let mut icons: Vec<_> = self.icons.iter().collect();
        icons.sort_by_key(|icon| (weight_step(icon.weight), icon.subject));
        let shards: Vec<_> = icons.chunks(SHARD_ICONS).map(<[_]>::to_vec).collect();
        let shards = shards.into_iter().enumerate().map(|(number, icons)| {
            Ok((format!("{number:03}-{}.{SHARD_EXTENSION}", icons.len()), encode_shard(icons)?))
        });
        let index = write_container(&(&self.sets, &self.subjects), &[]).map(|bytes| (INDEX.to_owned(), bytes));
        std::iter::once(index).chain(shards)
    }

    fn add_shard(&mut self, bytes: &[u8]) -> Result<(), PackError> {
        let ((names, entries, columns), _): (Shard, _) = read_container(bytes)?;
        let drawings = columns.into_drawings().ok_or(PackError::Inconsistent)?;
        let is_listed = |entry: &Entry| entry.set < self.sets.len() && entry.subject < self.subjects.len();
        if names.len() != drawings.len() || entries.len() != drawings.len() || !entries.iter().all(is_listed) {
            return Err(PackError::Inconsistent);
        }
        for ((name, Entry { set, subject, style, weight }), drawing) in names.into_iter().zip(entries).zip(drawings) {
            let weight = (-f32::from(weight) / STEPS_PER_HALVING).exp2();
            self.icons.push(Icon { name, set, subject, style, weight, drawing });
        }
        Ok(())
    }
}

fn read<T>(file: &Path, decode: impl FnOnce(&[u8]) -> Result<T, PackError>) -> Result<T, CorpusError> {
    let bytes = fs::read(file).map_err(|error| CorpusError::Read(file.to_owned(), error))?;
    decode(&bytes).map_err(|error| CorpusError::Damaged(file.to_owned(), error))
}

fn weight_step(weight: f32) -> u8 {
    (-weight.log2() * STEPS_PER_HALVING).round() as u8
}

fn encode_shard(mut icons: Vec<&Icon>) -> Result<Vec<u8>, PackError> {
    // Icons of one set with like names share their parts.
    icons.sort_by_key(|icon| (icon.set, &icon.name));
    let entry =
        |&&Icon { set, subject, style, weight, .. }: &&Icon| Entry { set, subject, style, weight: weight_step(weight) };
    let shard: Shard = (
        icons.iter().map(|icon| icon.name.clone()).collect(),
        icons.iter().map(entry).collect(),
        icons.iter().map(|icon| &icon.drawing).collect(),
    );
    write_container(&shard, &[])
}
