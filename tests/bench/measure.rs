//! Side-by-side timing. Contestants take turns, so that a change in load falls on all of them.

// Each benchmark uses its own part of this module.
#![allow(dead_code)]

use std::fs;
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
}

/// For ten times the work. The extra tenth is the noise of such runs.
pub const TEN_TIMES: Target = Target::AtMost(11.0);

/// Prints the ratio of two measures beside its target.
pub fn report(what: &str, numerator: f64, denominator: f64, target: Target) {
    let ratio = numerator / denominator;
    let mark = |met| if met { "met" } else { "MISSED" };
    let target = match target {
        Target::AtMost(limit) => format!("at most {limit:.2}: {}", mark(ratio <= limit)),
        Target::AtLeast(limit) => format!("at least {limit:.2}: {}", mark(ratio >= limit)),
    };
    println!("{what:<58}{ratio:>8.3}  ({numerator:.4} / {denominator:.4})  {target}");
}

/// One of the static binaries, in the folder that `make bench` names.
pub fn dist(program: &str) -> PathBuf {
    let folder = std::env::var_os("COTEJO_DIST").expect("run this through `make bench`");
    Path::new(&folder).join(program)
}

/// Writes a file, and makes its folders.
pub fn write(path: impl AsRef<Path>, text: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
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

/// Runs `command` without Cargo's library path, which would slow dynamic linking.
pub fn succeed(command: &mut Command) {
    let output = command.env_remove("LD_LIBRARY_PATH").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {said}");
}

/// The most memory that `command`, or any one process under it, held. It must end with `status`.
pub fn peak_mebibytes(command: &mut Command, status: i32) -> f64 {
    let mut time = Command::new("time");
    time.args(["-f", "%M"])
        .arg(command.get_program())
        .args(command.get_args());
    let output = time.output().expect("this needs GNU time");
    assert_eq!(output.status.code(), Some(status));
    let said = String::from_utf8_lossy(&output.stderr);
    said.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0
}
