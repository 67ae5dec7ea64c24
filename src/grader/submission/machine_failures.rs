//! Reads in a failed build's messages whether the machine stopped it. Every build is checked so, since a compiler exits
//! in the same way on a syntax error as on a full table of files.

use super::choose::Choice;
use crate::grader::model::{End, Result, Run, bail, ensure};

/// How a tool words a failure of the machine. The sandbox itself sees a full disk.
const MACHINE_FAILURES: [&str; 2] = [
    "Too many open files in system",
    "Killed signal terminated program",
];

/// How a build tool words that one of its steps, such as the assembler, met a limit; and how that step ended.
const LIMITS_MET: [(&str, End); 10] = [
    ("File size limit exceeded", End::OutputLimit),
    ("File too large", End::OutputLimit),
    ("CPU time limit exceeded", End::Signalled(libc::SIGXCPU)),
    ("Killed signal", End::Signalled(libc::SIGKILL)),
    ("Segmentation fault", End::Signalled(libc::SIGSEGV)),
    ("memory exhausted", REFUSED),
    ("out of memory", REFUSED),
    ("Cannot allocate memory", REFUSED),
    ("Too many open files", REFUSED),
    ("Resource temporarily unavailable", REFUSED),
];
/// A step gives up when it is refused memory, a file or a process.
const REFUSED: End = End::Signalled(libc::SIGABRT);

/// Whether a build's tools said these words. Words that the code itself holds show nothing, since a compiler quotes
/// the code.
fn says(log: &str, words: &str, choice: &Choice) -> bool {
    let mut texts = choice.code().flat_map(|entry| entry.read_text());
    log.contains(words) && !texts.any(|text| text.contains(words))
}

/// How a step of a failed build ended, if it met a limit. The build itself then exits as it does on a syntax error.
pub(super) fn end_of_a_step(build: &Run, choice: &Choice) -> Option<End> {
    let log = build.log();
    let met = LIMITS_MET
        .iter()
        .find(|(words, _)| says(&log, words, choice));
    met.map(|&(_, end)| end)
}

/// Fails if the machine stopped a build.
pub(super) fn check_machine(build: &Run, choice: &Choice) -> Result<()> {
    let log = build.log();
    let mut failures = MACHINE_FAILURES.into_iter();
    if let Some(failure) = failures.find(|words| says(&log, words, choice)) {
        bail!(Machine, "the machine stopped the build: {failure}");
    }
    ensure!(
        build.end != End::Signalled(libc::SIGKILL),
        Machine,
        "the machine stopped the build: something killed the compiler"
    );
    Ok(())
}

/// Fails if the compiler refused the command itself. gcc names itself, and no file, only then.
pub(super) fn check_options(build: &Run, tool: &str) -> Result<()> {
    let complaint = String::from_utf8_lossy(&build.stderr);
    let is_refused = complaint.starts_with(&format!("{tool}: error: unrecognized"));
    ensure!(
        !is_refused,
        Machine,
        "{tool} refuses the build command\n{complaint}"
    );
    Ok(())
}
