//! The desktop editor.

fn main() {}
