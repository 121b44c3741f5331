//! The document through its public interface, on drawings in the dialects of the common editors.

mod editing;
mod files;
mod properties;
mod resources;
mod scene;

use inkloom_document::{Document, Edit, NodeKey, Transaction};

const EXPORTS: [&str; 4] = [
    include_str!("../files/illustrator.svg"),
    include_str!("../files/inkscape.svg"),
    include_str!("../files/figma.svg"),
    include_str!("../files/sketch.svg"),
];

fn drawing(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{body}</svg>"#)
}

fn parse(text: &str) -> Document {
    Document::parse(text).expect("the drawing is well formed")
}

fn by_id(document: &Document, id: &str) -> NodeKey {
    document.subtree(NodeKey::ROOT).find(|&key| document[key].attribute("id") == Some(id)).expect("the id is there")
}

fn transaction(document: &Document, edits: impl IntoIterator<Item = Edit>) -> Transaction {
    Transaction { label: "Edit".into(), revision: document.revision(), edits: edits.into_iter().collect() }
}

fn apply(document: &mut Document, edit: Edit) -> Vec<NodeKey> {
    document.apply(transaction(document, [edit])).expect("the edit is valid")
}

fn append(parent: NodeKey, markup: &str) -> Edit {
    Edit::Insert { parent, before: None, markup: markup.into() }
}
