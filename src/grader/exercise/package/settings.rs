//! The `exercise.toml` that a package stands for. The keys of a real one in the package go over it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml::{Table, Value};

use super::data::{Data, SAMPLE, SECRET, Tree};
use super::problem::Problem;
use super::{PROBLEM, VALIDATORS, points};
use crate::grader::compare::{Matcher, Mode};
use crate::grader::exercise::{Settings, settings};
use crate::grader::model::Files;
use crate::grader::text;

const WAYS_TO_JUDGE: [&str; 3] = ["compare", "checker", "interactor"];

/// `files` hold the teacher's `exercise.toml`, if any, and `own` the package's validators.
pub fn table(problem: &Problem, tree: &Tree, files: &Files, own: &Files) -> Result<Table> {
    let bytes = files.contents.get(settings::FILE_NAME);
    let mut table: Table = toml::from_str(&text::read(bytes.map_or(b"", Vec::as_slice)))?;
    let teachers = files.settings()?;

    if !WAYS_TO_JUDGE.iter().any(|key| table.contains_key(*key)) {
        table.entry("wording_credit").or_insert(0.into());
        let (key, value) = match validator(problem, own)? {
            Some(path) if problem.is("interactive") => ("interactor", path),
            Some(path) => ("checker", path),
            None => {
                check_default_flags(problem, tree)?;
                ("compare", "contest")
            }
        };
        table.insert(key.into(), value.into());
    }
    if !table.contains_key("checker_args") {
        add_flags(&mut table, problem, tree, &teachers);
    }
    if !table.contains_key("languages")
        && let Some(languages) = problem.languages().context(PROBLEM)?
    {
        table.insert("languages".into(), languages.into());
    }

    let teachers_limits: Table = table
        .remove("limits")
        .map_or(Ok(Table::new()), Value::try_into)?;
    let mut limits = problem
        .limits(teachers_limits.contains_key("cpu_seconds"))
        .context(PROBLEM)?;
    limits.extend(teachers_limits);
    table.insert("limits".into(), limits.into());

    // With no secret cases there are no points to give, and the samples are graded as plain rules.
    if tree.has_cases_in(SECRET) {
        let groups = match table.remove("group") {
            Some(groups) => with_weightless_samples(groups.try_into()?, problem, tree, &teachers),
            None => points::of(problem, tree)?.groups(tree),
        };
        table.insert("group".into(), groups.into());
    }
    Ok(table)
}

fn validator(problem: &Problem, own: &Files) -> Result<Option<&'static str>> {
    let entries = |folder: &str| {
        let paths = own.contents.keys().map(Path::new);
        let within = paths.filter_map(|path| path.strip_prefix(folder).ok()?.iter().next());
        within.collect::<BTreeSet<_>>().len()
    };
    let is_needed = problem.is("custom") || problem.is("interactive");
    match VALIDATORS.map(entries) {
        [0, 0] if !is_needed => Ok(None),
        _ if problem.is_legacy() && !is_needed => {
            // `validation: default` says that the validator is not meant. Without the key, it may well be.
            ensure!(
                problem.is("default"),
                "the package's output validator would be ignored: write `validation: custom` \
                 in {PROBLEM}, or `validation: default` to do without it"
            );
            Ok(None)
        }
        [(1..), _] => Ok(Some(VALIDATORS[0])),
        [0, 1] => Ok(Some(VALIDATORS[1])),
        [0, count] => bail!("{PROBLEM} needs one output validator, and the package has {count}"),
    }
}

/// Checks the default validator's flags in each file, so that a mistake is reported where it was made.
fn check_default_flags(problem: &Problem, tree: &Tree) -> Result<()> {
    let check = |flags: &[String]| Matcher::new(Mode::Contest, &[])?.with_flags(flags);
    check(&problem.validator_flags.0).context(PROBLEM)?;
    for data in tree.data.values() {
        check(&data.flags().unwrap_or_default()).with_context(|| data.path.clone())?;
    }
    Ok(())
}

/// Sets `checker_args` to the flags of the secret cases, and `case_checker_args` for each case that
/// has others. A group of the teacher's that has `checker_args` keeps them.
fn add_flags(table: &mut Table, problem: &Problem, tree: &Tree, teachers: &Settings) {
    let flags = |name: &str| {
        let own = tree.inherited(name, Data::flags).unwrap_or_default();
        [problem.validator_flags.0.clone(), own].concat()
    };
    let common = flags(SECRET);
    let mut by_case = Table::new();
    for case in &tree.cases {
        let groups = teachers.groups.around(case);
        if flags(case) != common && groups.iter().all(|group| group.checker_args.is_none()) {
            by_case.insert(case.clone(), flags(case).into());
        }
    }
    for (case, arguments) in &teachers.case_checker_args {
        by_case.insert(case.clone(), arguments.clone().into());
    }
    table.insert("checker_args".into(), common.into());
    table.insert("case_checker_args".into(), by_case.into());
}

/// The teacher's groups take the place of the package's points. Samples still earn nothing, unless a
/// group gives them a weight.
fn with_weightless_samples(
    mut groups: Vec<Table>,
    problem: &Problem,
    tree: &Tree,
    teachers: &Settings,
) -> Vec<Table> {
    if tree
        .cases_in(SAMPLE)
        .any(|case| teachers.groups.nearest(case).is_none())
    {
        groups.insert(0, Table::from_iter([("name".into(), SAMPLE.into())]));
    }
    for group in &mut groups {
        let name = group
            .get("name")
            .and_then(Value::as_str)
            .unwrap_or_default();
        if Path::new(name).starts_with(SAMPLE) && !group.contains_key("weight") {
            group.insert("weight".into(), 0.into());
            if !problem.is("scoring") {
                group
                    .entry("penalty")
                    .or_insert(points::pass_fail_penalty(tree).into());
            }
        }
    }
    groups
}
