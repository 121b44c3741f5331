use std::sync::Arc;

use inkloom_document::{Bundle, Disk, Document, Edit, Kind, NodeKey, Scene, guide_markup};
use kurbo::{Affine, Point, Rect};

use crate::{EXPORTS, append, apply, by_id, drawing, parse};

fn resolve(document: &Document) -> Scene {
    Scene::new(document, &Disk::default()).expect("the drawing resolves")
}

#[test]
fn every_layer_has_an_item_with_its_key() {
    for document in EXPORTS.map(parse) {
        let scene = resolve(&document);
        let is_layer = |&key: &NodeKey| {
            document[key].kind() != Kind::Other
                && document.lineage(key).skip(1).all(|outer| document[outer].kind() == Kind::Container)
        };
        for key in document.subtree(NodeKey::ROOT).skip(1).filter(is_layer) {
            assert_eq!(scene.item(key).and_then(|item| item.key), Some(key), "{}", document.markup(key));
        }
    }
}

#[test]
fn the_world_is_the_view_box() {
    assert_eq!(resolve(&parse(EXPORTS[3])).page(), Rect::new(-8.0, -8.0, 24.0, 24.0));
    let document = parse(EXPORTS[1]);
    let corner = resolve(&document).world_transform(&document, by_id(&document, "box")) * Point::new(2.0, 2.0);
    assert!(corner.distance(Point::new(3.0, 3.0)) < 1e-6);
}

#[test]
fn an_edit_leaves_the_other_items_as_they_were() {
    let mut document = parse(EXPORTS[0]);
    let mut scene = resolve(&document);
    let (sun, left) = (by_id(&document, "sun"), by_id(&document, "left"));
    let before = scene.clone();
    apply(&mut document, Edit::set(left, "inkloom:name", "Eye"));
    apply(&mut document, Edit::set(left, "x", "1"));
    let touched = document.take_touched();
    scene.refresh(&document, touched, &Bundle::default()).unwrap();
    assert_eq!(scene.item(left).unwrap().bounds.unwrap().x0, 1.0);
    assert!(Arc::ptr_eq(scene.item(sun).unwrap(), before.item(sun).unwrap()));
}

#[test]
fn a_drag_keeps_the_content_and_carries_a_guide_along() {
    let mut document = parse(&drawing(r#"<g id="trace"><path id="path" d="M0 0H4V4Z"/></g>"#));
    let (trace, path) = (by_id(&document, "trace"), by_id(&document, "path"));
    apply(&mut document, append(trace, &guide_markup(&"a".to_owned().into(), Rect::new(0.0, 0.0, 8.0, 6.0))));
    let mut scene = resolve(&document);
    let content = scene.item(path).unwrap().content.clone();
    scene.set_transforms(&document, [(trace, Affine::translate((10.0, 0.0))), (path, Affine::translate((0.0, 9.0)))]);
    assert!(Arc::ptr_eq(&scene.item(path).unwrap().content, &content));
    assert_eq!(scene.root().bounds, Some(Rect::new(10.0, 0.0, 18.0, 13.0)));
    assert_eq!(scene.guides(&document).next().unwrap().transform * Point::new(1.0, 1.0), Point::new(18.0, 6.0));
}

#[test]
fn a_sprite_sheet_with_no_size_opens() {
    let scene = resolve(&parse(r#"<svg width="0" height="0"><symbol id="a"><path d="M0 0H4V4Z"/></symbol></svg>"#));
    assert!(scene.page().area() > 0.0);
}
