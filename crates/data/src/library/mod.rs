//! Builds the files in `assets/library`: the icon pack, its word vectors, and the credits for both.

mod credits;
mod select;
mod subjects;

use std::path::Path;

use anyhow::{Result, ensure};
use inkloom_library::pack::Contents;

use crate::cache::{self, Cache};
use crate::icons;
use crate::icons::brands::{self, Brands};
use crate::icons::iconify::Collection;
use crate::icons::sources::SOURCES;
use crate::icons::tags::Tags;
use crate::words::{Dictionary, vectors};
pub use credits::icon_set;
use select::Member;

/// The most bytes that the pack and the word vectors may add to the program.
const MAX_BYTES: usize = 12 << 20;

pub fn build(cache: &Cache, out: &Path) -> Result<()> {
    let collections = Collection::load_all(cache, SOURCES.iter().map(|source| source.id))?;
    let dictionary = Dictionary::load(cache)?;
    let brands = Brands::new(cache, &dictionary, &collections)?;

    let (mut sets, mut members) = (Vec::new(), Vec::new());
    for (set, (source, collection)) in SOURCES.iter().zip(&collections).enumerate() {
        sets.push(icon_set(cache, source, collection)?);
        let mut icons = icons::prepare(cache, source, collection)?;
        let (clean, marked) = (icons.len(), brands::marked_logos(collection));
        icons.retain(|icon| !marked.contains(icon.name.as_str()) && !brands.is_logo(source, &icon.label.text));
        let listed = collection.names().count();
        eprintln!("{:28}{listed:6} listed,{clean:6} distinct and clean,{:6} without logos", source.id, icons.len());
        members.extend(icons.into_iter().map(|icon| Member::new(set, icon)));
    }

    let members = select::remove_duplicates(members);
    let (subjects, numbers) = subjects::describe(&members, &collections, &Tags::load(cache)?);
    let kinds = dictionary.kinds(subjects::is_drawn(&subjects));
    let icons = select::rate(members, &numbers, &sets);
    let contents = Contents { sets, subjects, icons, kinds };

    let name_words = contents.subjects.iter().flat_map(|subject| &subject.phrases).flat_map(|phrase| &phrase.words);
    let tag_words = contents.subjects.iter().flat_map(|subject| &subject.tags).map(|(word, _)| word);
    let words = vectors::distil(cache, &dictionary, name_words.chain(tag_words).map(String::as_str))?;
    let pack = contents.encode()?;
    let (icons, subjects) = (contents.icons.len(), contents.subjects.len());
    eprintln!(
        "{icons} icons of {subjects} subjects in {} bytes, and {} bytes of word vectors",
        pack.len(),
        words.len()
    );
    ensure!(pack.len() + words.len() <= MAX_BYTES, "the library is larger than {MAX_BYTES} bytes");

    cache::write(&out.join("icons.pack"), &pack)?;
    cache::write(&out.join("words.pack"), &words)?;
    credits::write(cache, &contents, out)
}
