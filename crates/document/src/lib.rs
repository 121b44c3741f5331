//! The lossless SVG tree, its edits and history, and the resolved scene.
