//! A corpus of the library's own icons, written to a folder and read back.

use std::fs;

use inkloom_library::corpus::{Change, Corpus, CorpusError, Detail, Icon, Kind, Set, Split, Subject};
use inkloom_library::drawing::Stroke;
use inkloom_library::{Color, Library, Style};
use tempfile::TempDir;

/// The first `count` icons of the library, as one set and one subject, with weights of 1, 1/2 and 1/4 in turn.
fn corpus(count: usize) -> Corpus {
    let stored: Vec<_> = (0..count).filter_map(|number| Library::embedded().icon(number)).collect();
    let set = Set { credit: stored[0].set.clone(), family: "all".to_owned(), split: Split::HeldOut };
    let tags = vec!["alarm".to_owned(), "ring".to_owned()];
    let subject = Subject { name: "bell".to_owned(), tags, kind: Kind::Thing, families: 1 };
    let icons = stored.into_iter().zip([1.0, 0.5, 0.25].into_iter().cycle()).map(|(icon, weight)| Icon {
        name: format!("{}:{}", icon.set.id, icon.name),
        set: 0,
        subject: 0,
        style: icon.style,
        weight,
        drawing: icon.drawing,
    });
    Corpus { sets: vec![set], subjects: vec![subject], icons: icons.collect() }
}

fn write(corpus: &Corpus) -> TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for file in corpus.files() {
        let (name, bytes) = file.expect("the corpus compresses");
        fs::write(folder.path().join(name), bytes).expect("the folder is writable");
    }
    folder
}

#[test]
fn a_corpus_reads_back_as_it_was() {
    let mut corpus = corpus(300);
    corpus.icons.sort_by_key(|icon| icon.name.clone());
    assert_eq!(Corpus::open(write(&corpus).path()).unwrap(), corpus);
}

#[test]
fn the_first_shard_has_the_highest_weights() {
    let mut corpus = corpus(3);
    corpus.icons.iter_mut().for_each(|icon| icon.drawing.shapes.clear());
    corpus.icons = corpus.icons.iter().cycle().take(15_000).cloned().collect();
    let folder = write(&corpus);
    let best = Corpus::open_best(folder.path(), 1).unwrap().icons;
    assert_eq!(best.iter().filter(|icon| icon.weight == 1.0).count(), 5_000);
    assert!(best.iter().all(|icon| icon.weight > 0.25));
    assert_eq!(Corpus::open(folder.path()).unwrap().icons.len(), 15_000);
}

#[test]
fn a_missing_corpus_and_a_cut_shard_are_named() {
    let folder = write(&corpus(20));
    let missing = Corpus::open(&folder.path().join("nothing")).unwrap_err().to_string();
    assert!(missing.contains("nothing") && missing.contains("cargo xtask data corpus"), "{missing}");
    let shard = folder.path().join("000-20.shard");
    let bytes = fs::read(&shard).unwrap();
    fs::write(&shard, &bytes[..bytes.len() - 1]).unwrap();
    assert!(matches!(Corpus::open(folder.path()), Err(CorpusError::Damaged(file, _)) if file == shard));
}

#[test]
fn captions_grow_from_the_name_to_the_look() {
    let corpus = corpus(1);
    let mut icon = corpus.icons[0].clone();
    icon.drawing.set_stroke_width(1.0);
    let captions = Detail::ALL.map(|detail| corpus.caption(&icon, detail));
    assert_eq!(captions, ["bell", "bell, alarm, ring", "thin outline bell, alarm, ring"]);

    icon.style = Style::Flat;
    for shape in &mut icon.drawing.shapes {
        let red = |stroke| Stroke { color: Color::from_hex(0xe02020), width: 4.0, ..stroke };
        shape.paint.stroke = shape.paint.stroke.map(red);
    }
    assert_eq!(icon.look(), "flat red");
}

#[test]
fn names_give_pairs_where_the_measured_styles_agree() {
    use Style::{Flat, Outline, Solid};
    let named = [
        ("bell-20-regular", Outline),
        ("bell-20-filled", Solid),
        ("bell-off-20-regular", Outline),
        ("bell-add-20-regular", Solid),
        ("bell-off-24-regular", Outline),
        ("star", Outline),
        ("star", Flat),
        ("off", Outline),
        ("star-off", Outline),
    ];
    let mut corpus = corpus(named.len());
    for (icon, (name, style)) in corpus.icons.iter_mut().zip(named) {
        (icon.name, icon.style) = (name.to_owned(), style);
    }
    let pairs: Vec<_> = corpus.pairs().iter().map(|pair| (pair.before, pair.after, pair.change)).collect();
    let slash = Change::Add("slash");
    assert_eq!(pairs, [(0, 1, Change::Fill), (0, 2, slash), (5, 6, Change::Color), (5, 8, slash)]);
    assert_eq!(slash.instructions(), ["add a slash", "remove the slash"]);
}
