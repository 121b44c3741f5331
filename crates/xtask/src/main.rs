//! Sets up, builds, tests and times the project.

fn main() {}
