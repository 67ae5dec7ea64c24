//! What leaves the grader: a report in one of the [`formats`], or a bundle that [`pack`] makes for a platform.

pub mod formats;
pub mod pack;
