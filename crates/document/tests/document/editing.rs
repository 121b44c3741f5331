use inkloom_document::{Edit, EditError, MAX_DEPTH, NodeKey};

use crate::{EXPORTS, append, apply, by_id, drawing, parse, transaction};

#[test]
fn every_dialect_is_written_back_as_it_was_read() {
    for text in EXPORTS.into_iter().flat_map(|text| [text.to_owned(), text.replace('\n', "\r\n")]) {
        assert_eq!(parse(&text).to_string(), text);
    }
}

#[test]
fn an_attribute_keeps_its_place_and_its_quotes() {
    let mut document = parse(EXPORTS[3]);
    let edit = Edit::set(by_id(&document, "Rectangle"), "fill", "red");
    apply(&mut document, edit);
    assert_eq!(document.to_string(), EXPORTS[3].replace("fill='#4A90E2'", "fill='red'"));
}

#[test]
fn a_style_is_set_where_it_wins_and_a_shared_class_is_left_alone() {
    let cases = [
        (EXPORTS[0], "left", r#"width="8" height="8"/>"#, r#"width="8" height="8" style="fill:teal"/>"#),
        (EXPORTS[1], "box", "fill:url(#placed);", "fill:teal;"),
        (EXPORTS[3], "Mask", "#D8D8D8", "teal"),
    ];
    for (text, id, old, new) in cases {
        let mut document = parse(text);
        let key = by_id(&document, id);
        let edit = document.style_edit(key, "fill", "teal");
        apply(&mut document, edit);
        assert_eq!(document.to_string(), text.replacen(old, new, 1));
        assert_eq!(document.style(key, "fill"), Some("teal"));
    }
}

#[test]
fn a_name_stays_text_and_its_prefix_gets_declared() {
    let name = "\"/><script>alert('&')</script>\n\t日本";
    let mut document = parse(&drawing(r#"<g id="a"/>"#));
    let edit = Edit::set(by_id(&document, "a"), "inkloom:name", format!("{name}\u{1}"));
    apply(&mut document, edit);
    let text = document.to_string();
    let xml = roxmltree::Document::parse(&text).unwrap();
    let elements: Vec<_> = xml.root_element().descendants().filter(|node| node.is_element()).collect();
    assert_eq!(elements.len(), 2);
    assert_eq!(elements[1].attribute((inkloom_document::NAMESPACE, "name")), Some(name));
}

#[test]
fn inserted_markup_is_indented_like_its_siblings() {
    let mut document = parse("<svg>\r\n\t<rect/>\r\n</svg>");
    apply(&mut document, append(NodeKey::ROOT, "<g>\n  <path/>\n</g>"));
    assert_eq!(document.to_string(), "<svg>\r\n\t<rect/>\r\n\t<g>\r\n\t  <path/>\r\n\t</g>\r\n</svg>");
}

#[test]
fn elements_added_to_a_prefixed_file_are_in_the_svg_namespace() {
    let mut document = parse(r#"<s:svg xmlns:s="http://www.w3.org/2000/svg"/>"#);
    apply(&mut document, append(NodeKey::ROOT, "<path/>"));
    let text = document.to_string();
    let xml = roxmltree::Document::parse(&text).unwrap();
    assert!(xml.root_element().first_element_child().unwrap().has_tag_name(("http://www.w3.org/2000/svg", "path")));
}

#[test]
fn deleting_an_element_keeps_the_comment_before_it() {
    let mut document = parse("<svg>\n  <!-- eyes -->\n  <path id='a'/>\n</svg>");
    let node = by_id(&document, "a");
    apply(&mut document, Edit::Remove { node });
    assert_eq!(document.to_string(), "<svg>\n  <!-- eyes -->\n</svg>");
}

#[test]
fn a_transaction_that_fails_part_way_changes_nothing() {
    let text = drawing(r#"<g id="outer"><g id="inner"/></g>"#);
    let mut document = parse(&text);
    let (outer, inner) = (by_id(&document, "outer"), by_id(&document, "inner"));
    let faults = [
        Edit::Move { node: outer, parent: inner, before: None },
        Edit::Remove { node: NodeKey::ROOT },
        Edit::set(inner, "a b=''", "c"),
        append(inner, "<path>"),
        append(inner, &("<g>".repeat(MAX_DEPTH - 1) + &"</g>".repeat(MAX_DEPTH - 1))),
    ];
    for fault in faults {
        assert!(document.apply(transaction(&document, [Edit::set(outer, "fill", "red"), fault])).is_err());
        assert_eq!((document.to_string(), document.undo_label()), (text.clone(), None));
    }
}

#[test]
fn a_late_transaction_is_refused_only_if_its_own_targets_changed() {
    let mut document = parse(&drawing(r#"<g id="group"><path id="a"/></g><path id="b"/><path id="c"/>"#));
    let [group, a, b, c] = ["group", "a", "b", "c"].map(|id| by_id(&document, id));
    let [on_group, on_b, on_c] = [group, b, c].map(|key| transaction(&document, [Edit::set(key, "fill", "red")]));
    apply(&mut document, Edit::set(a, "d", "M0 0H1"));
    apply(&mut document, Edit::Remove { node: c });
    assert!(matches!(document.apply(on_group), Err(EditError::Conflict)));
    assert!(matches!(document.apply(on_c), Err(EditError::Missing)));
    assert!(document.apply(on_b).is_ok());
}

#[test]
fn the_state_tells_undone_work_from_other_work() {
    let mut document = parse(&drawing(""));
    apply(&mut document, append(NodeKey::ROOT, "<path/>"));
    let saved = document.state();
    document.undo();
    assert_eq!(document.state(), 0);
    document.redo();
    assert_eq!(document.state(), saved);
    document.undo();
    apply(&mut document, append(NodeKey::ROOT, "<rect/>"));
    assert_ne!(document.state(), saved);
}

#[test]
fn an_element_takes_the_namespaces_that_it_needs_along() {
    let mut document = parse(&drawing(r#"<g xmlns:i="urn:example"><rect id="a" i:knockout="Off"></rect></g>"#));
    let node = by_id(&document, "a");
    apply(&mut document, Edit::Move { node, parent: NodeKey::ROOT, before: None });
    apply(&mut document, Edit::Rename { node, name: "path".into() });
    let moved = r#"<g xmlns:i="urn:example"></g><path id="a" i:knockout="Off" xmlns:i="urn:example"></path>"#;
    assert_eq!(document.to_string(), drawing(moved));
}
