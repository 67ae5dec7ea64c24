//! The tests that run the real commands, in one binary with a module for each topic.
//!
//! `make test` runs all but those marked `#[ignore]`, and `make test-slow` runs the ones ignored as "slow".
//! The rest need more tools, and have Make targets of their own.

#[path = "../support/mod.rs"]
mod support;

#[cfg(all(feature = "grader", target_os = "linux"))]
mod bundles;
#[cfg(feature = "grader")]
mod check;
#[cfg(feature = "grader")]
mod class;
#[cfg(feature = "grader")]
mod comparing;
#[cfg(feature = "grader")]
mod completions;
mod flags;
#[cfg(feature = "grader")]
mod formats;
#[cfg(feature = "grader")]
mod functions;
#[cfg(feature = "grader")]
mod generate;
#[cfg(feature = "grader")]
mod goldens;
#[cfg(feature = "grader")]
mod import;
#[cfg(all(feature = "grader", target_os = "linux"))]
mod interruptions;
mod minijuegos;
mod models;
#[cfg(feature = "grader")]
mod pseint;
#[cfg(feature = "grader")]
mod regression;
#[cfg(feature = "grader")]
mod released;
mod sessions;
#[cfg(feature = "grader")]
mod sheets;
#[cfg(feature = "grader")]
mod solutions;
#[cfg(unix)]
mod streams;
#[cfg(feature = "grader")]
mod structure;
#[cfg(all(feature = "grader", target_os = "linux"))]
mod toolchains;
#[cfg(all(feature = "grader", target_os = "linux"))]
mod warm;
