//! Plain signs that a command of the teacher's would fail with any submission.

use std::collections::HashSet;
use std::path::Path;

use regex::regex;

use crate::grader::exercise::Exercise;
use crate::grader::grading::feedback::Redaction;
use crate::grader::grading::subject::Subject;
use crate::grader::model::{End, Limits, Result, Run, ensure};
use crate::grader::sandbox::{Launcher, Program, Purpose};
use crate::grader::submission::Choice;
use crate::grader::text::teacher;

/// Fails if a `command` of the exercise complained of something that is the teacher's to provide: a
/// library, or a file that the submission lacks and the teacher has.
pub fn check_command(
    command: &[String],
    failed: &Run,
    exercise: &Exercise,
    choice: &Choice,
) -> Result<()> {
    let log = failed.log();
    let is_teachers = |word: &str| {
        let name = Path::new(word).file_name();
        let mut names = choice.entries.iter().map(|entry| entry.name.file_name());
        let source = exercise.settings.source.as_deref().map(Path::new);
        let is_students =
            names.any(|own| own == name) || source.is_some_and(|s| s.file_name() == name);
        let is_in = |folder: &Path| folder.join(word).is_file();
        let is_outside = word.starts_with('/') || word.starts_with("../");
        is_outside || (!is_students && exercise.origin.folder().is_some_and(is_in))
    };
    let made = exercise.settings.run.iter().flat_map(|words| words.first());
    let made = Vec::from_iter(made.map(|word| word.trim_start_matches("./")));
    for word in command.iter().skip(1) {
        let name = word.trim_start_matches("./");
        let is_library = word.starts_with("-l") && log.contains(&format!("cannot find {word}"));
        ensure!(
            !(is_library || is_missed(&log, name) && !made.contains(&name) && is_teachers(name)),
            "exercise.toml names {word}, which is not there: its commands get only the \
             submission's files, the system's and those listed in `support`{}",
            Redaction::of(exercise).apply(&teacher::quoted(log.as_bytes()))
        );
    }
    Ok(())
}

/// Whether `log` says that the file `name` cannot be opened.
fn is_missed(log: &str, name: &str) -> bool {
    !name.is_empty()
        && log
            .lines()
            .any(|line| line.contains(name) && tells_of_a_lack(line))
}

fn tells_of_a_lack(line: &str) -> bool {
    const WORDS: [&str; 8] = [
        "does not exist",
        "undefined reference",
        "unresolved import",
        "No such file",
        "not found",
        "cannot find",
        "cannot open",
        "Permission denied",
    ];
    WORDS.iter().any(|words| line.contains(words))
}

/// Whether two builds failed for one cause: their logs are equal, or both lack the same header, package or
/// library, whatever the files and the lines that ask for it.
pub fn fail_alike(one: &str, other: &str) -> bool {
    let lacks = |log: &str| -> HashSet<String> {
        let place = regex!(r"^.*?:(\d+|\(\S+\)): ");
        // javac says this of any misspelt name, and has the name on another line.
        let names_a_lack =
            |line: &&str| tells_of_a_lack(line) && !line.ends_with("cannot find symbol");
        let lines = log.lines().filter(names_a_lack);
        lines.map(|line| place.replace(line, "").into()).collect()
    };
    one == other || !lacks(one).is_disjoint(&lacks(other))
}

/// Fails if the interpreter that `program` starts with ends as in the `crash` when it is given an
/// empty script in place of the submission's files.
pub fn check_without_submission(
    program: &Program,
    crash: &Run,
    launcher: &Launcher,
    limits: Limits,
) -> Result<()> {
    let is_own = |word: &Path| word.starts_with(launcher.scratch.path()) && word.is_file();
    let (mut bare, mut said, mut had_files) = (program.clone(), crash.log(), false);
    for word in bare.command[1..]
        .iter_mut()
        .filter(|word| is_own(word.as_ref()))
    {
        said = said.replace(&*word.to_string_lossy(), "/dev/null");
        (*word, had_files) = ("/dev/null".into(), true);
    }
    if is_own(bare.command[0].as_ref()) {
        return Ok(());
    }
    let run = launcher
        .launch(&bare, Purpose::Run)?
        .run(&[], b"", limits)?;
    let cannot_start = matches!(run.end, End::Exited(126 | 127));
    let is_alike =
        run.end == crash.end && launcher.scratch.scrub(&run.log()) == launcher.scratch.scrub(&said);
    ensure!(
        run.end == End::Exited(0) || !(is_alike && (had_files || cannot_start)),
        "{} {} even with an empty program; check `run` in exercise.toml, or try --allow-read PATH{}",
        bare.command[0].display(),
        run.end,
        teacher::quoted(said.as_bytes())
    );
    Ok(())
}

/// Fails if confinement is what stops a command that crashes in every case.
///
/// An interpreter is tried on an empty script. A lone executable can only be blamed on its libraries.
pub fn check_interpreter(subject: &Subject, program: &Program) -> Result<()> {
    let limits = subject.exercise.blank_case("").limits();
    let mut bare = program.clone();
    let arguments = bare.command.split_off(1);
    let has_script = arguments.iter().any(|word| Path::new(word).is_absolute());
    let mut sandbox = subject.launcher.launch(&bare, Purpose::Run)?;
    let run = sandbox.run(
        &Vec::from_iter(has_script.then(|| "/dev/null".into())),
        b"",
        limits,
    )?;
    let complaint = String::from_utf8_lossy(&run.stderr);
    let cannot_start = matches!(run.end, End::Exited(126 | 127));
    let is_denied = complaint.contains("Permission denied") && (has_script || cannot_start);
    ensure!(
        run.end == End::Exited(0) || !(is_denied || complaint.contains("loading shared libraries")),
        Machine,
        "{} cannot run under confinement; try --allow-read PATH or --no-confine\n{complaint}",
        bare.command[0].display(),
    );
    Ok(())
}
