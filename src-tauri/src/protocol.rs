//! Generates the page's TypeScript types from the Rust ones, and checks that the committed file is current.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

use crate::{dialogs, documents, jobs, rasters};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/src/protocol.ts");
const HEADER: &str = "// Generated from the Rust types. To update: INKLOOM_UPDATE_PROTOCOL=1 cargo xtask test\n";

#[derive(Default)]
struct Declarations(BTreeMap<String, (TypeId, String)>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let config = Config::new();
        let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
        match self.0.insert(T::ident(&config), (TypeId::of::<T>(), declaration)) {
            Some((earlier, _)) => assert_eq!(earlier, TypeId::of::<T>(), "two types are called {}", T::ident(&config)),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_pages_types_are_current() {
    let mut declarations = Declarations::default();
    declarations.visit::<inkloom_assist::Event>();
    declarations.visit::<inkloom_canvas::GuideView>();
    declarations.visit::<inkloom_canvas::Theme>();
    declarations.visit::<inkloom_editor::CommandInfo>();
    declarations.visit::<inkloom_editor::Message>();
    declarations.visit::<inkloom_editor::Update>();
    declarations.visit::<dialogs::Target>();
    declarations.visit::<documents::Written>();
    declarations.visit::<jobs::JobRequest>();
    declarations.visit::<rasters::Pasted>();
    let text: String = [HEADER].into_iter().chain(declarations.0.values().map(|(_, text)| text.as_str())).collect();
    if std::env::var_os("INKLOOM_UPDATE_PROTOCOL").is_some() {
        fs::write(PATH, &text).unwrap();
    }
    assert!(
        fs::read_to_string(PATH).unwrap().lines().eq(text.lines()),
        "ui/src/protocol.ts is out of date: see its first line"
    );
}
