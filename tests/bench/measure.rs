//! Side-by-side timing. Contestants take turns, so that a change in load falls on all of them.

// Each benchmark uses its own part of this module.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

/// The median seconds of each contestant over `rounds` turns.
pub fn race<const N: usize>(rounds: usize, mut contestants: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (contestant, times) in contestants.iter_mut().zip(&mut times) {
            let start = Instant::now();
            contestant();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    /// A peer's figure, given for comparison.
    None,
}

/// Prints the ratio of two measures beside its target.
pub fn report(what: &str, numerator: f64, denominator: f64, target: Target) {
    let ratio = numerator / denominator;
    let mark = |met| if met { "met" } else { "MISSED" };
    let target = match target {
        Target::AtMost(limit) => format!("at most {limit}: {}", mark(ratio <= limit)),
        Target::AtLeast(limit) => format!("at least {limit}: {}", mark(ratio >= limit)),
        Target::None => String::new(),
    };
    println!("{what:<58}{ratio:>8.3}  ({numerator:.4} / {denominator:.4})  {target}");
}

/// One of the static binaries, in the folder that `make bench` names.
pub fn dist(program: &str) -> PathBuf {
    let folder = std::env::var_os("COTEJO_DIST").expect("run this through `make bench`");
    Path::new(&folder).join(program)
}

/// Our C solution of Cáliz.
pub fn caliz_source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/solutions/caliz/caliz.c")
}

/// Compiles that solution at `-O2` into `folder`.
pub fn compile_caliz(folder: &Path) -> PathBuf {
    let binary = folder.join("caliz-in-c");
    let mut gcc = Command::new("gcc");
    gcc.arg(caliz_source())
        .args(["-std=c99", "-O2", "-o"])
        .arg(&binary);
    assert!(gcc.status().unwrap().success());
    binary
}
