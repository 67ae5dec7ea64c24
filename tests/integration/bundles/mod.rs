//! `cotejo pack`: each bundle is run as its platform runs it, step by step.
//!
//! The ignored tests need busybox, actionlint and shellcheck: `make test-platforms` runs them.
mod classroom50;
mod contents;
mod course;
mod github;
mod gradescope;
mod kwyjibo;
mod packing;
mod vpl;
