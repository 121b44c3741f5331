use inkloom_library::pack::{Contents, Icon, PackError, Phrase, Subject};
use inkloom_library::{Library, Query, WordVectors};

use crate::search;

const ICONS: &[u8] = include_bytes!("../../../../assets/library/icons.pack");
const WORDS: &[u8] = include_bytes!("../../../../assets/library/words.pack");

#[test]
fn the_pack_is_large_in_icons_and_small_in_bytes() {
    let library = Library::embedded();
    assert!(library.icon_count() >= 40_000 && ICONS.len() + WORDS.len() <= 12 << 20);
    assert!(library.icon(library.icon_count() - 1).is_some() && library.icon(library.icon_count()).is_none());
}

#[test]
fn every_set_has_an_open_license_with_its_text_and_holder() {
    for set in Library::embedded().sets() {
        let wording = match set.license.as_str() {
            "MIT" => "Permission is hereby granted",
            "ISC" => "Permission to use, copy, modify",
            "Apache-2.0" => "Apache License",
            "CC0-1.0" => "CC0 1.0 Universal",
            other => panic!("{} is under {other}", set.id),
        };
        assert!(set.license_text.contains(wording) && set.license_text.contains("Copyright"), "{}", set.id);
        assert!(!set.license_text.contains("<copyright holders>"), "{}", set.id);
    }
}

#[test]
fn notices_name_each_set_that_needs_one_once() {
    let library = Library::embedded();
    let text = library.notices(["tabler", "pinhead", "noto", "tabler", "unheard-of"]).unwrap();
    assert_eq!(text.matches("Tabler Icons (tabler)").count(), 1);
    assert!(text.contains("Paweł Kuna") && text.contains("Apache License") && !text.contains("pinhead"));
    assert_eq!(library.notices(["pinhead", "unheard-of"]), None);
}

#[test]
fn brands_find_no_logo() {
    for brand in ["github", "facebook", "google", "twitter", "android", "youtube", "spotify", "figma", "windows"] {
        assert!(search(brand).iter().all(|icon| !icon.name.contains(brand)), "{brand}");
    }
}

#[test]
fn a_written_pack_can_be_searched() {
    let stored = Library::embedded().icon(0).unwrap();
    let subject = Subject { phrases: vec![Phrase { words: vec!["violin".into()], strength: 1.0 }], tags: Vec::new() };
    let icon = Icon {
        name: "only".into(),
        set: 0,
        subject: 0,
        style: stored.style,
        quality: 1.0,
        drawing: stored.drawing.clone(),
    };
    let contents =
        Contents { sets: vec![stored.set.clone()], subjects: vec![subject], icons: vec![icon], ..Contents::default() };
    let bytes = contents.encode().unwrap();
    let library = Library::open(&bytes, WordVectors::embedded()).unwrap();
    // Only the word vectors connect these two words.
    let found = library.search(&Query::parse("cello"), 4);
    assert_eq!(found.iter().map(|icon| &icon.svg).collect::<Vec<_>>(), [&stored.drawing.to_svg(Some(stored.set))]);
}

#[test]
fn other_bytes_are_refused() {
    let open = |bytes| Library::open(bytes, WordVectors::embedded()).map(|_| ());
    assert!(matches!(open(b"<svg/>"), Err(PackError::Signature)));
    assert!(matches!(open(&ICONS[..ICONS.len() - 1]), Err(PackError::Inconsistent)));
    assert!(open(&ICONS[..1000]).is_err() && open(WORDS).is_err() && WordVectors::open(ICONS).is_err());
}
