//! The streaming, cancellable jobs that the app and the command line share.
