//! Part of the build script: compiles `library.c`, so that grading needs no C compiler for it.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

pub fn compile() -> io::Result<()> {
    let setting = |name| env::var(name).unwrap_or_default();
    let library = Path::new(&setting("OUT_DIR")).join("preload.so");
    if setting("CARGO_CFG_TARGET_OS") != "linux" || setting("CARGO_FEATURE_GRADER").is_empty() {
        return fs::write(library, "");
    }
    // Rust links through a C compiler, so there is one for the target.
    let mut compiler = Command::new(env::var("RUSTC_LINKER").unwrap_or("cc".into()));
    compiler.args(["-shared", "-fPIC", "-O1", "-s", "-nostdlib"]);
    compiler.args(["-fno-stack-protector", "-U_FORTIFY_SOURCE"]);
    compiler.args(["src/grader/runner/preload/library.c", "-lgcc", "-o"]);
    compiler.arg(library);
    if setting("CARGO_CFG_TARGET_ENV") == "gnu" {
        // Where `dlsym` was before glibc 2.34.
        compiler.args(["-Wl,--no-as-needed", "-l:libdl.so.2"]);
    }
    match compiler.status()?.success() {
        true => Ok(()),
        false => Err(io::Error::other(format!("{compiler:?} failed"))),
    }
}
