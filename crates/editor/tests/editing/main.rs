//! The editor as a designer uses it: chains of gestures, checked against the text that would be saved.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod any_sequence;
mod assist;
mod desk;
mod drawing;
mod fitting;
mod inspector;
mod layers;
mod nodes;
mod selecting;
mod transforming;
mod view;
