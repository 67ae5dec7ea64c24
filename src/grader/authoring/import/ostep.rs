//! The `tests` folder of a project of "Operating Systems: Three Easy Pieces".
//!
//! Test N is the command in `N.run`, with `N.out`, `N.err` and `N.rc` for what it must give. Its runner starts in the
//! folder above, so commands name `tests/N.in`, and may write in `tests-out/`.

use memchr::memmem;
use regex::regex;

use super::command;
use super::draft::{Draft, DraftCase, NO_LINE};
use crate::grader::compare::{Matcher, Mode};
use crate::grader::model::{Case, Context, End, Error, Files, Input, Result, Status, bail, ensure};
use crate::grader::runner::{Executor, Runner};
use crate::grader::sandbox::Launcher;
use crate::grader::submission::tool;
use crate::grader::text;

/// Runs its argument, and then names the links that it has made.
const SET_UP: &str = r#"eval "$1" > /dev/null; find . -type l -o -type f -links +1"#;
/// A larger file is data, and is not searched for the names of other files.
const LARGEST_SCRIPT: usize = 64 << 10;

/// Runs a test's `N.pre` on its files, and returns them as it leaves them.
pub type SetUp<'a> = dyn FnMut(&str, &Files) -> Result<Files> + 'a;

/// A [`SetUp`] that runs the command with `bash`, confined as a student's program is.
pub fn set_up(launcher: &Launcher, command: &str, files: &Files) -> Result<Files> {
    let case = Case {
        input: Input {
            args: ["-c", SET_UP, "bash", command].map(Into::into).into(),
            files: files.clone(),
            ..Input::default()
        },
        ..Case::default()
    };
    let mut runner = Runner::new(launcher, &tool("bash".as_ref())?)?;
    let run = runner.run(&case, case.limits())?.run;
    ensure!(run.end == End::Exited(0), "it {}", run.end);
    ensure!(
        run.stdout.is_empty(),
        "it makes a link, which a case cannot start with"
    );
    Ok(Files {
        contents: runner.left(&case)?,
        ..files.clone()
    })
}

pub fn read(files: &Files, set_up: &mut SetUp) -> Result<Draft> {
    let (mut draft, mut program) = (Draft::default(), None);
    if files.contents.contains_key("pre") {
        draft.lose(NO_LINE, "pre, which sets up all the tests, is not run");
    }
    // As its runner does, this stops at the first number that has no test.
    for number in (1..).take_while(|number| files.contents.contains_key(&format!("{number}.run"))) {
        match case(number, files, set_up, &mut program, &mut draft) {
            Ok(case) => draft.add(NO_LINE, case),
            Err(Error::Exercise(cause)) => {
                draft.leave_out(NO_LINE, format!("test {number}: {cause:#}"))
            }
            Err(other) => return Err(other),
        }
    }
    // The runner has no limits, and the tests of the shell sleep for seconds.
    let settings = [
        "keep_bytes = true",
        "limits.cpu_seconds = 10",
        "limits.wall_seconds = 30",
    ];
    draft.settings.extend(settings.map(Into::into));
    Ok(draft)
}

/// `program` is the one that the earlier tests run, if there are any.
fn case(
    number: usize,
    all: &Files,
    set_up: &mut SetUp,
    program: &mut Option<String>,
    draft: &mut Draft,
) -> Result<DraftCase> {
    let text_of = |suffix: &str| {
        Some(
            text::read(all.contents.get(&format!("{number}.{suffix}"))?)
                .trim()
                .to_owned(),
        )
    };
    let line = text_of("run").unwrap_or_default();
    // The two ways in which a command gives its program a file as stdin.
    let piped = regex!(r"^cat +(?<file>\S+) *\|(?<command>.*)$").captures(&line);
    let parts = piped.or_else(|| regex!(r"^(?<command>.*)< *(?<file>\S+)$").captures(&line));
    let part = |name| parts.as_ref().map(|parts| &parts[name]);
    ensure!(!line.contains("&&"), "its command needs a shell: {line}");
    let command = command::read(part("command").unwrap_or(&line))?;
    ensure!(
        command.is_understood && *program.get_or_insert(command.program.clone()) == command.program,
        "it does not run the submission alone: {line}"
    );
    let pre = text_of("pre");
    let mut files = files_of(
        all,
        &format!("{line} {}", pre.as_deref().unwrap_or_default()),
        number,
    );
    if let Some(pre) = pre {
        files = set_up(&pre, &files).with_context(|| format!("{number}.pre"))?;
    }
    let input = match part("file") {
        Some(name) => files
            .contents
            .get(name)
            .with_context(|| format!("there is no {name}"))?
            .clone(),
        None => Vec::new(),
    };
    // A program must not find its own goldens, unless the command hands it one.
    let mut golden = |suffix: &str| {
        let name = format!("tests/{number}.{suffix}");
        let bytes = if line.contains(&name) {
            files.contents.get(&name).cloned()
        } else {
            files.contents.remove(&name)
        };
        bytes.with_context(|| format!("there is no {number}.{suffix}"))
    };
    let (stdout, stderr, other) = (golden("out")?, golden("err")?, golden("other").ok());
    let Ok(status) = text::read(&golden("rc")?).trim().parse::<u8>() else {
        bail!("{number}.rc is no exit code");
    };
    let title = text_of("desc").unwrap_or_default();
    let mut case = DraftCase::new(
        title.lines().next().unwrap_or_default(),
        input,
        command.arguments,
    );
    case.number = Some(number);
    let shows_tmp = |golden: &[u8]| memmem::find(golden, b"/tmp/").is_some();
    case.stored.input.files = files;
    if !shows_tmp(&stdout) && !shows_tmp(&stderr) && moves_out_of_tmp(&mut case.stored.input) {
        draft.note(NO_LINE, "files in /tmp/ become tmp-NAME in the case's folder, the only one in which a program may write");
    }
    case.goldens.push((Mode::Exact, stdout));
    case.stored.status = Status::Code(status.into());
    case.stored.stderr = Some(Matcher::Exact.expect(stderr));
    if let Some(golden) = other {
        case.stored
            .expect_file(&format!("tests-out/{number}.other"), golden);
    }
    Ok(case)
}

/// The files that test `number` sees, as paths from where its runner starts. Those are the files of no test in
/// particular, its goldens, and whatever its `commands` name, directly or in a script.
fn files_of(all: &Files, commands: &str, number: usize) -> Files {
    let names =
        |text: &[u8], name: &str| memmem::find(text, format!("tests/{name}").as_bytes()).is_some();
    let named = all
        .contents
        .iter()
        .filter(|(name, bytes)| names(commands.as_bytes(), name) && bytes.len() <= LARGEST_SCRIPT);
    let texts: Vec<&[u8]> = named
        .map(|(_, bytes)| &bytes[..])
        .chain([commands.as_bytes()])
        .collect();
    let mut files = Files::default();
    for (name, bytes) in &all.contents {
        let is_a_golden = ["out", "err", "rc", "other"]
            .iter()
            .any(|suffix| *name == format!("{number}.{suffix}"));
        let is_of_a_test = name.starts_with(|c: char| c.is_ascii_digit());
        if !is_of_a_test || is_a_golden || texts.iter().any(|text| names(text, name)) {
            files
                .contents
                .insert(format!("tests/{name}"), bytes.clone());
            if all.executables.contains(name) {
                files.executables.insert(format!("tests/{name}"));
            }
        }
    }
    if commands.contains("tests-out") {
        files.contents.insert("tests-out/.keep".into(), Vec::new());
    }
    files
}

/// Renames the files in `/tmp/` that the case's scripts use. Says whether it did.
fn moves_out_of_tmp(input: &mut Input) -> bool {
    let mut has_moved = false;
    for name in &input.args {
        if let Some(bytes) = input.files.contents.get_mut(name)
            && let Ok(script) = str::from_utf8(bytes)
            && (script.contains("> /tmp/") || script.contains(">/tmp/"))
        {
            *bytes = script.replace("/tmp/", "tmp-").into();
            has_moved = true;
        }
    }
    has_moved
}
