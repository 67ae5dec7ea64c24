//! Rust, with `rustc` alone: no Cargo, and no crates.

use std::path::PathBuf;

use super::driver;
use super::profile::Ask;
use super::syntax::C_SYNTAX;
use super::{OUTPUT, Profile, Signs, Syntax, ToolFolders, Tuning, Variant, without_version, words};
use crate::grader::source::Grammar;

pub static PROFILE: Profile = Profile {
    name: "Rust",
    extensions: &["rs"],
    tool: "rustc",
    installation,
    canary: "fn main() {}\n",
    tool_folders: &[ToolFolders {
        names: &["target"],
        marks: &["Cargo.toml"],
    }],
    has_main: |source| Grammar::Rust.has_main(source),
    imports,
    options: (
        &["-O", "--edition=2021", "--crate-name", OUTPUT],
        &["-o", OUTPUT],
    ),
    tunings,
    signs: Signs {
        uncaught_error: &[" panicked at "],
        out_of_memory: &["memory allocation of"],
        sanitizer_report: &[" with overflow"],
        volatile: &[r"(') \([0-9]+\)( panicked)"],
        ..Signs::NONE
    },
    syntax: SYNTAX,
    grammar: Some(Grammar::Rust),
    driver: Some(driver::rust::write),
    ..Profile::DEFAULT
};

const SYNTAX: Syntax = Syntax {
    fixed_lines: &["use ", "#[", "#!["],
    keywords: "as break const continue else enum false fn for if impl in let loop match mod move mut pub ref return self \
        static struct true while",
    types: "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize",
    truths: ["true", "false"],
    after_condition: Some("{"),
    families: &[
        &["true", "false"],
        &["..", "..="],
        &["any", "all"],
        &["floor", "ceil", "round"],
    ],
    slips: &[],
    ..C_SYNTAX
};

fn tunings(variant: Variant) -> &'static [Tuning] {
    match variant {
        Variant::Sanitized => &[Tuning {
            options: &["-Coverflow-checks=on"],
            ..Tuning::NONE
        }],
        _ => Tuning::only_mutants(variant),
    }
}

/// The names that follow `mod`.
fn imports(source: &str) -> Vec<&str> {
    let names = Vec::from_iter(Grammar::Rust.code(source).into_iter().flat_map(words));
    let modules = names.windows(2).filter(|pair| pair[0] == "mod");
    modules.map(|pair| pair[1]).collect()
}

fn installation(command: &str, ask: &Ask) -> Option<Vec<PathBuf>> {
    if without_version(command) != "rustc" {
        return None;
    }
    let sysroot = ask(&["--print", "sysroot"])?;
    Some(vec![sysroot.first()?.join("bin/rustc")])
}
