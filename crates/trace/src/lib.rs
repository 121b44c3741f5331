//! Turns a raster into shapes.
