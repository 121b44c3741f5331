//! Prepares the icon pack and its word vectors.

fn main() {}
