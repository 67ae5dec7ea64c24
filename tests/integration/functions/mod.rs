//! Exercises on functions, rules on the source, and generated arguments, files and seeds.

mod arguments;
mod batches;
mod chance;
mod feedback;
mod generated;
mod languages;
mod own_driver;
mod source_rules;

use crate::support::workspace::Workspace;

/// An exercise `ex` whose rule `funciones` has these calls, each with the contents of its `.value`.
fn with_calls(calls: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    for (number, (call, value)) in calls.iter().enumerate() {
        workspace.write(format!("ex/funciones/{number}.call"), call);
        workspace.write(format!("ex/funciones/{number}.value"), value);
    }
    workspace
}

/// An exercise `ex` that `cotejo new` has made from this reference and these flags.
fn made_from(name: &str, reference: &str, flags: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write(name, reference);
    workspace
        .cotejo(&[&["new", "ex", "--reference", name], flags].concat())
        .assert()
        .success();
    workspace
}

/// An exercise `ex` with fewer draws than usual, generated from this reference and one pattern file.
fn generated(name: &str, reference: &str, pattern_name: &str, pattern: &str) -> Workspace {
    let workspace = to_generate(name, reference, pattern_name, pattern);
    workspace.cotejo(&["generate", "ex"]).assert().success();
    workspace
}

fn to_generate(name: &str, reference: &str, pattern_name: &str, pattern: &str) -> Workspace {
    let workspace = Workspace::new();
    let settings = format!("reference = \"{name}\"\n[generate]\ndraws = 150\ncases = 20\n");
    workspace
        .write(format!("ex/{name}"), reference)
        .write(format!("ex/{pattern_name}"), pattern)
        .write("ex/exercise.toml", settings);
    workspace
}
