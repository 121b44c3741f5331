use std::fs;

use inkloom_assist::export::export_png;
use inkloom_document::{Disk, Document};
use tempfile::tempdir;

fn square(attributes: &str) -> Document {
    let root = r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkloom="urn:inkloom:1" viewBox="0 0 8 8">"#;
    Document::parse(&format!(r#"{root}<g><rect width="8" height="8" fill="red" {attributes}/></g></svg>"#)).unwrap()
}

#[test]
fn a_png_has_notices_beside_it_only_if_it_holds_library_shapes() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("logo.v2.png");
    assert_eq!(export_png(&square(""), &Disk::default(), Some(32), &path).unwrap().notices, None);
    assert_eq!(image::open(&path).unwrap().into_rgba8()[(31, 31)].0, [255, 0, 0, 255]);

    let exported = export_png(&square(r#"inkloom:set="lucide""#), &Disk::default(), None, &path).unwrap();
    let notices = folder.path().join("logo.v2.NOTICES.txt");
    assert_eq!(exported.notices.as_ref(), Some(&notices));
    assert!(fs::read_to_string(notices).unwrap().contains("ISC"));
}

#[test]
fn a_failed_export_writes_nothing() {
    let folder = tempdir().unwrap();
    let (document, path) = (square(r#"inkloom:set="lucide""#), folder.path().join("absent/logo.png"));
    assert!(export_png(&document, &Disk::default(), None, &path).unwrap_err().to_string().contains("absent/logo."));
    assert!(export_png(&document, &Disk::default(), Some(u32::MAX), &folder.path().join("logo.png")).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn an_export_keeps_the_notices_of_the_drawing_with_its_name_and_is_never_written_without_its_own() {
    let folder = tempdir().unwrap();
    let (png, notices) = (folder.path().join("logo.png"), folder.path().join("logo.NOTICES.txt"));
    let export = |set: &str| export_png(&square(&format!("inkloom:set='{set}'")), &Disk::default(), None, &png);
    export("lucide").unwrap();
    export("tabler").unwrap();
    let said = fs::read_to_string(&notices).unwrap();
    assert!(said.contains("(lucide)") && said.contains("(tabler)"));

    fs::write(&png, "earlier").unwrap();
    fs::remove_file(&notices).unwrap();
    fs::create_dir(&notices).unwrap();
    assert!(export("lucide").is_err());
    assert_eq!(fs::read(&png).unwrap(), b"earlier");
}
