//! Tools, selection and commands, with no window.
