//! Other graders, installed on first use under the build folder and apart from our dependencies.

// Each benchmark uses its own part of this module.
#![allow(dead_code)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::succeed;

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("peers")
        .join(name)
}

/// A program that runs trycmd on the cases that its argument matches.
pub fn trycmd() -> PathBuf {
    const MANIFEST: &str = "[workspace]\n[package]\nname = \"peer\"\nedition = \"2021\"\n\
                            [dependencies]\ntrycmd = \"=1.2.1\"\n";
    const MAIN: &str =
        "fn main() { trycmd::TestCases::new().case(std::env::args().nth(1).unwrap()); }";
    let folder = folder("trycmd");
    let program = folder.join("target/release/peer");
    if !program.exists() {
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("Cargo.toml"), MANIFEST).unwrap();
        fs::write(folder.join("src/main.rs"), MAIN).unwrap();
        let mut cargo = Command::new("cargo");
        succeed(
            cargo
                .args(["build", "--release", "--target-dir=target"])
                .current_dir(folder),
        );
    }
    program
}

pub fn online_judge_tools() -> PathBuf {
    from_pypi("oj", &["online-judge-tools==11.5.1", "setuptools"])
}

pub fn prysk() -> PathBuf {
    from_pypi("prysk", &["prysk==0.20.0"])
}

fn from_pypi(name: &str, packages: &[&str]) -> PathBuf {
    let folder = folder(name);
    let program = folder.join("bin").join(name);
    if !program.exists() {
        succeed(Command::new("python3").args(["-m", "venv"]).arg(&folder));
        succeed(
            Command::new(folder.join("bin/pip"))
                .arg("install")
                .args(packages),
        );
    }
    program
}
