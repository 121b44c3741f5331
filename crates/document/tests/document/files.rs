use std::io::{Read, Write};

use inkloom_document::{Edit, MAX_DEPTH, NodeKey, OpenError, SvgFile, guide_markup};
use kurbo::Rect;

use crate::{EXPORTS, append, apply, by_id, drawing};

fn open(bytes: impl Into<Vec<u8>>) -> SvgFile {
    SvgFile::from_bytes(bytes.into()).expect("the file opens")
}

fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    SvgFile::from_bytes(bytes.into()).expect_err("the file is refused").to_string()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).expect("memory is writable");
    encoder.finish().expect("memory is writable")
}

#[test]
fn an_edited_file_is_saved_in_the_encoding_that_it_came_in() {
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [(&str, Encode); 6] = [
        ("UTF-8", |text| format!("\u{feff}{text}").into()),
        ("UTF-16", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("ISO-8859-1", |text| text.chars().map(|character| character as u8).collect()),
        // The mark outranks the declaration.
        ("ISO-8859-1", |text| format!("\u{feff}{text}").into()),
        // What .NET writes through a StringWriter.
        ("utf-16", |text| text.into()),
    ];
    for (label, encode) in encodings {
        let text = EXPORTS[1].replace("UTF-8", label);
        let mut file = open(encode(&text));
        let layer = by_id(&file.document, "layer1");
        assert_eq!(file.document[layer].attribute("inkscape:label"), Some("Ebene für Köpfe"), "{label}");
        apply(&mut file.document, Edit::set(layer, "inkscape:label", "Füße"));
        assert_eq!(file.to_bytes(false).unwrap(), encode(&text.replace("Ebene für Köpfe", "Füße")), "{label}");
    }
}

#[test]
fn a_character_that_the_declared_encoding_lacks_is_saved_as_a_reference() {
    let cases: [(&str, &[u8]); 3] = [
        ("us-ascii", b"&#233;&#8364;&#29483;"),
        ("ISO-8859-1", b"\xe9&#8364;&#29483;"),
        ("windows-1252", b"\xe9\x80&#29483;"),
    ];
    for (label, written) in cases {
        // A quotation mark from Windows, which such files often have against their own declaration.
        let bytes = |name| {
            [b"<?xml version='1.0' encoding='", label.as_bytes(), b"'?><!--\x93--><svg id='", name, b"'/>"].concat()
        };
        let mut file = open(bytes(b"a"));
        apply(&mut file.document, Edit::set(NodeKey::ROOT, "id", "é€猫"));
        assert_eq!(file.to_bytes(false).unwrap(), bytes(written), "{label}");
    }
}

#[test]
fn compression_follows_the_name_that_is_saved_to() {
    let compressed = gzip(EXPORTS[2].as_bytes());
    let mut file = open(compressed.clone());
    let saved = |file: &SvgFile, name: &str| file.bytes_for(name.as_ref()).unwrap();
    assert_eq!(saved(&file, "same.svgz"), compressed);
    assert_eq!(saved(&file, "plain.svg"), EXPORTS[2].as_bytes());

    apply(&mut file.document, Edit::set(NodeKey::ROOT, "fill", "red"));
    let mut text = String::new();
    flate2::read::GzDecoder::new(&*saved(&file, "edited.SVGZ")).read_to_string(&mut text).unwrap();
    assert_eq!(text, EXPORTS[2].replacen(r#"fill="none""#, r#"fill="red""#, 1));
}

#[test]
fn a_refusal_gives_the_line_and_the_cause() {
    assert_eq!(refusal("<svg>\n<g>\n</svg>"), "line 3: expected 'g' tag, not 'svg'");
    assert!(refusal("<svg>\n<g>\n<path d='M0").starts_with("line 3: the file ends before"));
    assert_eq!(refusal(*b"<svg>\n<title>caf\xe9</title></svg>"), "line 2: the bytes here aren't UTF-8 text");
    assert!(refusal("<html><body>404</body></html>").contains("<html>"));
    assert_eq!(refusal(""), "the file is empty");
    assert!(refusal(&gzip(EXPORTS[0].as_bytes())[..200]).contains("compressed data is damaged"));
}

#[test]
fn a_refusal_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Логотип (final).svg");
    std::fs::write(&path, "<svg>\n&nbsp;</svg>").unwrap();
    let message = SvgFile::open(&path).unwrap_err().to_string();
    assert!(message.ends_with("Логотип (final).svg: line 2: unknown entity reference 'nbsp'"), "{message}");
}

#[test]
fn nesting_is_accepted_up_to_the_limit_and_refused_far_past_it() {
    let nested =
        |depth: usize| drawing(&("<g>".repeat(depth - 2) + "<rect width='1' height='1'/>" + &"</g>".repeat(depth - 2)));
    let file = open(nested(MAX_DEPTH));
    let scene = inkloom_document::Scene::new(&file.document, &inkloom_document::Bundle::default()).unwrap();
    assert_eq!(scene.root().bounds, Some(Rect::new(0.0, 0.0, 1.0, 1.0)));
    for depth in [MAX_DEPTH + 1, 200_000] {
        assert!(matches!(SvgFile::from_bytes(nested(depth).into()), Err(OpenError::TooDeep)));
    }
}

#[test]
fn guide_pixels_are_in_the_file_but_never_in_the_document() {
    let pixels = b"\x89PNG and so on".repeat(20);
    let mut file = open(drawing(""));
    let id = file.add_guide(&pixels);
    apply(&mut file.document, append(NodeKey::ROOT, &guide_markup(&id, Rect::new(0.0, 0.0, 24.0, 24.0))));
    let saved = file.to_bytes(false).unwrap();

    let mut reopened = open(saved.clone());
    assert_eq!(reopened.guide_png(&id), Some(pixels.clone()));
    assert!(reopened.document.to_string().len() + pixels.len() < saved.len());

    let (node, _) = reopened.document.guides().next().unwrap();
    apply(&mut reopened.document, Edit::set(node, "x", "1"));
    let moved = String::from_utf8(saved).unwrap().replace(r#" x="0""#, r#" x="1""#);
    assert_eq!(reopened.to_bytes(false).unwrap(), moved.as_bytes());
    apply(&mut reopened.document, Edit::Remove { node });
    assert!(reopened.to_bytes(false).unwrap().len() < pixels.len());
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link_and_respects_write_protection() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use inkloom_document::write_atomically;

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.svg"), folder.path().join("link.svg"));
    fs::write(&real, "earlier").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    write_atomically(&link, EXPORTS[2].as_bytes()).unwrap();
    assert!(link.is_symlink());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(write_atomically(&link, b"later").unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read_to_string(&real).unwrap(), EXPORTS[2]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
