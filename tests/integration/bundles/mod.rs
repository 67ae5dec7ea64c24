//! `cotejo pack`: each bundle is run as its platform runs it, step by step.
//!
//! All are slow, since they need a static build. Those called `platform_tools_…` also need busybox, actionlint
//! or shellcheck, and `make test-platforms` runs them.
mod classroom50;
mod contents;
pub mod course;
mod github;
mod gradescope;
mod kwyjibo;
mod packing;
mod students;
mod vpl;
