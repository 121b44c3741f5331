use std::fs;
use std::net::TcpListener;
use std::path::Path;

use inkloom_document::{Bundle, Disk, LinkProblem, Resources, Scene, Warning};
use resvg::tiny_skia::{Pixmap, Transform};

use crate::{drawing, parse};

/// A folder with `art/drawing.svg`, an image beside that and an image above it.
fn folders() -> std::io::Result<tempfile::TempDir> {
    let top = tempfile::tempdir()?;
    let image = drawing(r#"<rect width="24" height="24"/>"#);
    fs::create_dir(top.path().join("art"))?;
    for name in ["art/drawing.svg", "art/my image.svg", "art/100%25.svg", "private.svg"] {
        fs::write(top.path().join(name), &image)?;
    }
    Ok(top)
}

fn problem(href: &str, resources: &dyn Resources) -> Option<LinkProblem> {
    let document = parse(&drawing(&format!(r#"<image width="9" height="9" href="{href}"/>"#)));
    let scene = Scene::new(&document, resources).expect("the drawing resolves");
    let problem = scene.warnings().find_map(|warning| match warning {
        Warning::Link { problem, .. } => Some(*problem),
        Warning::MissingFont(_) => None,
    });
    assert_eq!(scene.root().bounds.is_some(), problem.is_none(), "{href}");
    problem
}

fn beside_drawing(top: &Path) -> Disk {
    Disk::beside(&top.join("art/drawing.svg"))
}

#[test]
fn images_in_the_drawings_own_folder_load() {
    let top = folders().unwrap();
    for href in ["my image.svg", "my%20image.svg", "./my image.svg", "../art/my image.svg", "100%25.svg"] {
        assert_eq!(problem(href, &beside_drawing(top.path())), None, "{href}");
    }
    assert_eq!(problem("absent.png", &beside_drawing(top.path())), Some(LinkProblem::Unreadable));
}

#[cfg(unix)]
#[test]
fn images_elsewhere_load_only_once_allowed() {
    let top = folders().unwrap();
    let private = top.path().join("private.svg");
    std::os::unix::fs::symlink(&private, top.path().join("art/link.svg")).unwrap();
    let (absolute, url) = (private.display().to_string(), format!("file://{}", private.display()));
    for href in ["../private.svg", "%2E%2E/private.svg", "link.svg", &absolute, &url] {
        assert_eq!(problem(href, &beside_drawing(top.path())), Some(LinkProblem::OutsideFolder), "{href}");
        assert_eq!(problem(href, &beside_drawing(top.path()).allowing_outside(true)), None, "{href}");
    }
}

#[test]
fn links_never_reach_a_network() {
    let top = folders().unwrap();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let address = server.local_addr().unwrap();
    for href in ["http://HOST/a.png", "//HOST/a.png", r"\\HOST\share\a.png", "file://HOST/a.png"] {
        let disk = beside_drawing(top.path()).allowing_outside(true);
        assert_eq!(problem(&href.replace("HOST", &address.to_string()), &disk), Some(LinkProblem::Remote), "{href}");
    }
    assert!(server.accept().is_err());
}

#[test]
fn a_bundle_draws_what_the_disk_draws_even_in_a_layer_that_was_hidden() {
    let top = folders().unwrap();
    let shown = drawing(
        r#"<text y="8" font-size="6" font-family="No Such Font">Ab</text><g display="inline">
        <text y="16" font-size="6" font-family="monospace" font-weight="bold">Ab ☂</text>
        <image x="18" width="6" height="6" href="my image.svg"/></g>"#,
    );
    let disk = beside_drawing(top.path());
    let bundle = Bundle::gather(&parse(&shown.replace("inline", "none")), &disk).unwrap();
    let bundle: Bundle = postcard::from_bytes(&postcard::to_vec(&bundle).unwrap()).unwrap();
    let draw = |resources: &dyn Resources| {
        let (tree, warnings) = parse(&shown).to_usvg(resources).unwrap();
        let mut pixmap = Pixmap::new(96, 96).unwrap();
        resvg::render(&tree, Transform::from_scale(4.0, 4.0), &mut pixmap.as_mut());
        (pixmap, Vec::from_iter(warnings))
    };
    let (expected, warnings) = draw(&disk);
    assert_eq!(warnings, [Warning::MissingFont("No Such Font".into())]);
    assert!(draw(&bundle) == (expected.clone(), warnings));
    assert!(draw(&Bundle::default()).0 != expected);
}
