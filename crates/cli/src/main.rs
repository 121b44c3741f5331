//! The inkloom command.

fn main() {}
