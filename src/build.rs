//! Tells Cargo of the folders that the grader embeds, so that a new case is never left out, and gives
//! the grader a fingerprint of its own source, so that it never reuses another grader's results.

#[path = "grader/runner/preload/compile.rs"]
mod preload;
#[path = "grader/language/warm/compile.rs"]
mod warm;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=fixtures/caliz/assignment");
    println!("cargo::rerun-if-changed=fixtures/treinta/assignment");
    println!("cargo::rerun-if-changed=src");
    let mut source = DefaultHasher::new();
    // The arcade takes no part in grading. The other two programs are built-in references.
    for part in [
        "caliz",
        "chance.rs",
        "console",
        "grader",
        "pseint",
        "treinta",
    ] {
        hash_source(&Path::new("src").join(part), &mut source)?;
    }
    println!("cargo::rustc-env=COTEJO_SOURCE={:016x}", source.finish());
    warm::compile()?;
    preload::compile()
}

fn hash_source(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        let children = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut children = children.collect::<io::Result<Vec<_>>>()?;
        children.sort();
        for child in children {
            hash_source(&child, hasher)?;
        }
    } else if path.is_file()
        && path.extension().is_some_and(|kind| {
            ["rs", "c", "py", "java", "txt"]
                .iter()
                .any(|own| kind == *own)
        })
    {
        fs::read(path)?.hash(hasher);
    }
    Ok(())
}
