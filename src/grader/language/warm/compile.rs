//! Part of the build script: gathers the servers' files, so that no grading pays for compiling Java.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

const HERE: &str = "src/grader/language/warm";
const SOURCES: [&str; 8] = [
    "Chance.java",
    "Channel.java",
    "Compile.java",
    "IdentityHashes.java",
    "Pool.java",
    "Probe.java",
    "Screening.java",
    "Serve.java",
];

pub fn compile() -> io::Result<()> {
    let out = env::var("OUT_DIR").unwrap_or_default();
    let (classes, stamp) = (
        Path::new(&out).join("warm"),
        Path::new(&out).join("warm.sources"),
    );
    let sources = SOURCES.map(|name| Path::new(HERE).join(name));
    let text = sources
        .iter()
        .map(fs::read)
        .collect::<io::Result<Vec<_>>>()?;
    let text = text.concat();
    if fs::read(&stamp).is_ok_and(|compiled| compiled == text) {
        return Ok(());
    }
    let _ = (fs::remove_file(&stamp), fs::remove_dir_all(&classes));
    fs::create_dir(&classes)?;
    if env::var_os("CARGO_FEATURE_GRADER").is_none() {
        return Ok(());
    }
    let mut javac = Command::new("javac");
    // The usual concatenation would take a JVM longer to link than the rest takes to run.
    javac.args(["--release", "11", "-XDstringConcat=inline", "-d"]);
    if javac
        .arg(&classes)
        .args(sources)
        .status()
        .is_ok_and(|end| end.success())
    {
        return fs::write(stamp, text);
    }
    println!(
        "cargo::warning=without the javac of a JDK 11 or later, Java will have no warm starts"
    );
    Ok(())
}
