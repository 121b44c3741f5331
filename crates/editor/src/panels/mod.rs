//! What the panels show.

pub mod state;
