//! The embedded icon pack and its search by meaning.
