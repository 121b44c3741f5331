//! What `-o OUT` means, and writing there.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::Context;
use clap::ValueEnum;
use inkloom_assist::export::{notices_beside, notices_in, write_with_notices};
use inkloom_document::SvgFile;

use crate::Failure;

/// A kind of file that a command can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Svg,
    Svgz,
    Png,
}

impl Format {
    /// The formats that hold paths.
    pub const VECTOR: &[Self] = &[Self::Svg, Self::Svgz];

    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Svgz => "svgz",
            Self::Png => "png",
        }
    }
}

/// The contents of one file to write.
pub struct Product {
    pub bytes: Vec<u8>,
    /// The icon sets whose notices must go with it.
    pub sets: BTreeSet<String>,
}

impl Product {
    /// `bytes`, made from `source`.
    pub fn new(bytes: Vec<u8>, source: &SvgFile) -> Self {
        Self { bytes, sets: source.document.credited_sets().into_iter().map(str::to_owned).collect() }
    }

    /// `source` as the document's writer saves it at `target`.
    pub fn vector(source: &SvgFile, target: &Path) -> anyhow::Result<Self> {
        Ok(Self::new(source.bytes_for(target)?, source))
    }
}

/// Where a command's results go.
pub enum Output {
    File(PathBuf, Format),
    Folder(PathBuf),
}

impl Output {
    /// A path with an extension is one file, unless it is a folder already or ends with a slash.
    pub fn new(path: PathBuf, formats: &[Format]) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Err(Failure::WrongCall("OUT must be a file or a folder, not standard output".to_owned()));
        }
        if path.extension().is_none() || path.is_dir() || path.to_string_lossy().ends_with(path::is_separator) {
            return Ok(Self::Folder(path));
        }
        match Format::of(&path).filter(|format| formats.contains(format)) {
            Some(format) => Ok(Self::File(path, format)),
            None => {
                let endings: Vec<_> = formats.iter().map(|format| format!(".{}", format.extension())).collect();
                let (path, endings) = (path.display(), endings.join(" or "));
                Err(Failure::WrongCall(format!("{path}: OUT must end in {endings}, or be a folder")))
            }
        }
    }

    /// The files for `count` candidates, best first. One file takes only the best.
    pub fn in_rank_order(&self, count: usize) -> Vec<PathBuf> {
        match self {
            Self::File(path, _) => vec![path.clone()],
            Self::Folder(folder) => (1..=count).map(|rank| folder.join(format!("{rank:02}.svg"))).collect(),
        }
    }

    /// The file for each input. In a folder it has the input's name and the ending of `format(input)`.
    pub fn named_after(&self, inputs: &[PathBuf], format: impl Fn(&Path) -> Format) -> Result<Vec<PathBuf>, Failure> {
        match self {
            Self::File(path, _) if inputs.len() == 1 => Ok(vec![path.clone()]),
            Self::File(path, _) => {
                let (path, count) = (path.display(), inputs.len());
                Err(Failure::WrongCall(format!("{path}: {count} inputs need a folder as OUT, not one file")))
            }
            Self::Folder(folder) => Ok(distinct_paths(folder, inputs, format)),
        }
    }

    /// Writes one of this output's files, with its notices.
    pub fn write(&self, target: &Path, product: &Product) -> anyhow::Result<()> {
        let notices = match self {
            Self::File(..) => notices_beside(target),
            Self::Folder(folder) => notices_in(folder),
        };
        make_folders_for(target)?;
        write_with_notices(target, &product.bytes, &notices, product.sets.iter().map(String::as_str))?;
        Ok(())
    }
}

/// Makes the folders that lead to a file.
pub fn make_folders_for(path: &Path) -> anyhow::Result<()> {
    let Some(folder) = path.parent() else { return Ok(()) };
    fs::create_dir_all(folder).with_context(|| format!("{}: cannot make this folder", folder.display()))
}

/// Whether two paths lead to one existing file.
pub fn is_same_file(left: &Path, right: &Path) -> bool {
    matches!((left.canonicalize(), right.canonicalize()), (Ok(left), Ok(right)) if left == right)
}

/// Paths in `folder` that differ even where case is ignored, and of which none is another input.
/// Inputs whose own name is free get it first; the others add `-2`, `-3` and so on.
fn distinct_paths(folder: &Path, inputs: &[PathBuf], format: impl Fn(&Path) -> Format) -> Vec<PathBuf> {
    let sources: HashSet<_> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    let mut taken = HashSet::new();
    let mut claim = |input: &Path, suffix: &str| {
        let mut name = OsString::from(input.file_stem().unwrap_or_default());
        name.push(format!("{suffix}.{}", format(input).extension()));
        let path = folder.join(&name);
        let is_other_input =
            path.canonicalize().is_ok_and(|real| sources.contains(&real)) && !is_same_file(&path, input);
        (!is_other_input && taken.insert(name.to_string_lossy().to_lowercase())).then_some(path)
    };
    let own_names: Vec<_> = inputs.iter().map(|input| claim(input, "")).collect();
    // Each input rules out at most two names, the one that it has and the one that it is given.
    let numbers = 2..=2 * inputs.len() + 2;
    let mut untried = HashMap::new();
    let path = |(own_name, input): (Option<PathBuf>, &PathBuf)| {
        let numbers = untried.entry(input.file_name().map(OsString::from)).or_insert_with(|| numbers.clone());
        own_name.or_else(|| numbers.find_map(|number| claim(input, &format!("-{number}"))))
    };
    own_names.into_iter().zip(inputs).map(path).collect::<Option<_>>().expect("there are more numbers than names")
}
