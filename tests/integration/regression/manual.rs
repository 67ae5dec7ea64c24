//! The manual's examples and our programs' transcripts, run by `cotejo test` from the top of the checkout.

use crate::support::{binary, command};

#[track_caller]
fn passes(path: &str) {
    let folders = format!(
        "{}:{}",
        binary("cotejo").parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut cotejo = command("cotejo");
    cotejo.args(["test", path, "--cpu-seconds=600", "--memory-mib=2048"]);
    let output = cotejo
        .env("PATH", folders)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{path}:\n{said}");
}

#[test]
fn the_transcripts_of_our_programs() {
    passes("fixtures/transcripts");
}

#[test]
fn the_reference_pages() {
    for page in ["minijuegos", "minijuegos-data", "programs"] {
        passes(&format!("docs/reference/{page}.md"));
    }
}

#[test]
#[ignore = "slow"]
fn the_readme() {
    passes("README.md");
}

#[test]
#[ignore = "slow"]
fn the_teachers_guide() {
    passes("docs/guide/guia.md");
}
