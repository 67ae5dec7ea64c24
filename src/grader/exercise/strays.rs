//! Files in an exercise's folder that are no part of it, though their author may think so.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};

use super::part::{Part, part_of};
use super::{package, settings};
use crate::grader::model::CALL_RESULT;
use crate::grader::model::Files;
use crate::grader::text::teacher::first_few;
use crate::grader::warnings::Warnings;

const IMPORTABLE: [&str; 2] = ["vpl_evaluate.cases", "autograding.json"];
/// The suffixes that other runners give to the files of a case, each with ours for that file.
const FOREIGN_SUFFIXES: [(&[&str], &str); 5] = [
    (&["inp", "input", "stdin"], "in"),
    (
        &["cor", "output", "stdout", "expected", "exp", "sol"],
        "out",
    ),
    (&["stderr"], "err"),
    (&["rc", "ret", "exit", "exitcode"], "status"),
    (&["run", "cmd", "arg", "argv"], "args"),
];
/// Commands that other runners execute before and after a case.
const FOREIGN_HOOKS: [&str; 2] = ["pre", "post"];
const MOST_FILES_NAMED: usize = 4;
/// The settings of a reference's own tools.
const OTHER_TOML: [&str; 2] = ["cargo.toml", "pyproject.toml"];

/// A misnamed part of the exercise is an error: without it, grades would change or hidden cases show.
pub fn review(ignored: &[String], files: &Files, warnings: &Warnings) -> Result<()> {
    refuse_foreign_cases(ignored, files)?;
    for path in ignored {
        refuse_package_settings(path, files)?;
        let meant = without_txt(path);
        let lower = meant.to_ascii_lowercase();
        if lower == settings::FILE_NAME {
            bail!("{path} would be ignored: name it {lower}");
        }
        if let Some(meant) = missing_part(meant, files) {
            bail!("{path} would be ignored: name it {meant}");
        }
        let is_at_the_top = !lower.contains('/');
        let name = lower.rsplit('/').next().unwrap_or(&lower);
        if IMPORTABLE.contains(&name) {
            warnings.add(format!(
                "{path} is ignored: `cotejo import` makes an exercise of it"
            ));
        } else if is_at_the_top && lower.ends_with(".toml") && !OTHER_TOML.contains(&&*lower) {
            warnings.add(format!(
                "{path} is ignored: settings are read only from exercise.toml"
            ));
        }
    }
    Ok(())
}

/// Takes out the files, such as `alta.seed`, that go with a transcript among the `ignored` and with no script.
pub fn drop_parts_of_transcripts(ignored: &[String], files: &mut Files) {
    let has_a_script = |name: &str| {
        ["in", "call", "args"]
            .iter()
            .any(|suffix| files.contents.contains_key(&format!("{name}.{suffix}")))
    };
    let names = ignored
        .iter()
        .filter_map(|path| path.strip_suffix(".console"));
    let names: BTreeSet<&str> = names.filter(|name| !has_a_script(name)).collect();
    files.contents.retain(|path, _| {
        !matches!(part_of(path), Some((name, Part::Environment | Part::Seed | Part::Before(_))) if names.contains(name))
    });
}

/// Refuses a contest package's YAML that was not read, if there are cases that it would describe.
fn refuse_package_settings(path: &str, files: &Files) -> Result<()> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let (stem, suffix) = without_txt(name).rsplit_once('.').unwrap_or_default();
    if !suffix.eq_ignore_ascii_case("yaml") && !suffix.eq_ignore_ascii_case("yml") {
        return Ok(());
    }
    let lower = format!("{}.yaml", stem.to_ascii_lowercase());
    let is_known = lower == package::PROBLEM || package::GROUP_FILES.contains(&lower.as_str());
    let meant = if is_known {
        lower
    } else {
        format!("{stem}.yaml")
    };
    let holds_cases = || {
        files
            .contents
            .keys()
            .any(|other| other.starts_with(folder) && part_of(other).is_some())
    };
    let is_of_a_case =
        files.contents.contains_key(&format!("{folder}{stem}.in")) && folder.starts_with("data/");
    if name != meant && (is_of_a_case || (is_known && holds_cases())) {
        bail!("{path} would be ignored: name it {folder}{meant}");
    }
    ensure!(
        !is_known || !(folder.is_empty() || holds_cases()),
        "{path} would be ignored: a contest package is a folder with problem.yaml at its top, \
         and cases in data/sample or data/secret"
    );
    Ok(())
}

/// Refuses the files of another runner's cases, such as `1.rc` beside `1.out`, or `a.inp` beside
/// `a.cor`. Without them, a right program would fail, or the case would not be run.
fn refuse_foreign_cases(ignored: &[String], files: &Files) -> Result<()> {
    let mut foreign = BTreeMap::<&str, Vec<(&str, Option<&str>)>>::new();
    for path in ignored {
        let Some((case, suffix)) = path.rsplit_once('.') else {
            continue;
        };
        let suffix = suffix.to_ascii_lowercase();
        let known = FOREIGN_SUFFIXES
            .iter()
            .find(|(theirs, _)| theirs.contains(&suffix.as_str()));
        if known.is_some() || FOREIGN_HOOKS.contains(&suffix.as_str()) {
            foreign
                .entry(case)
                .or_default()
                .push((path, known.map(|&(_, ours)| ours)));
        }
    }
    let mut advice = Vec::new();
    for (case, strays) in foreign {
        let has = |suffix: &str| files.contents.contains_key(&format!("{case}.{suffix}"));
        if strays.len() == 1 && !["in", "out", "ans", "args"].into_iter().any(has) {
            continue;
        }
        for (path, ours) in strays {
            advice.push(match ours {
                Some(ours) if has(ours) || (ours == "out" && has("ans")) => continue,
                Some("args") => format!("{path}: put the arguments in {case}.args, one to a line"),
                Some(ours) => format!("{path}: name it {case}.{ours}"),
                None => format!("{path}: remove it; starting files go in {case}.before/"),
            });
        }
    }
    if advice.is_empty() {
        return Ok(());
    }
    bail!(
        "these files of another runner's cases would be ignored (`cotejo import` takes a folder of Jutge's or OSTEP's):\n  {}",
        first_few(advice, MOST_FILES_NAMED).join("\n  ")
    )
}

/// Notepad adds `.txt`, and Windows then hides it.
fn without_txt(mut path: &str) -> &str {
    while let Some((stem, suffix)) = path.rsplit_once('.')
        && suffix.eq_ignore_ascii_case("txt")
    {
        path = stem;
    }
    path
}

/// The name under which `path` would be a script, or a part that some case lacks.
fn missing_part(path: &str, files: &Files) -> Option<String> {
    let lower = path.to_ascii_lowercase();
    let (name, part) = part_of(&lower)?;
    let name = &path[..name.len()];
    let known = || {
        let paths = files
            .contents
            .range(name.to_owned()..)
            .map(|(path, _)| path);
        let parts = paths.take_while(|path| path.starts_with(name));
        parts.filter_map(|path| part_of(path))
    };
    let has = |part: &Part| known().any(|(case, own)| case == name && own == *part);
    let is_missing = !has(&part)
        && (matches!(part, Part::Input | Part::Call)
            || [Part::Input, Part::Call, Part::Arguments].iter().any(has));
    is_missing.then(|| match part {
        Part::Before(_) => format!("a file in {name}.before/"),
        Part::After(file) if file != CALL_RESULT => format!("a file in {name}.after/"),
        _ => path.into(),
    })
}
