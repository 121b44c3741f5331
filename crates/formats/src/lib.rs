//! Rasters in, PNG out.
