//! The libFuzzer driver for `make fuzz`: the parser to try is named in `PARSER`.

#![cfg_attr(fuzzing, no_main)]

#[cfg(fuzzing)]
static CHECK: std::sync::LazyLock<fn(&[u8])> = std::sync::LazyLock::new(|| {
    let name = std::env::var("PARSER").expect("PARSER is not set");
    let target = cotejo::fuzz::TARGETS.iter().find(|target| target.0 == name);
    let (_, check, seed) = target.expect("there is no such parser");
    // libFuzzer reads its corpus, which is the current folder, once this has run.
    std::fs::write("seed", seed).unwrap();
    *check
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(init: std::sync::LazyLock::force(&CHECK), |bytes: &[u8]| CHECK(bytes));

#[cfg(not(fuzzing))]
fn main() {
    eprintln!("run this through `make fuzz`");
}
