//! Draws a scene, its guides and overlays with wgpu and lyon.
