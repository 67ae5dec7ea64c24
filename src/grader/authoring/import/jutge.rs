//! A problem of Jutge.org: a folder of `NAME.inp` and `NAME.cor`, with `handler.yml` and `scores.yml` if it has them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::Value;

use super::draft::{Draft, DraftCase, NO_LINE};
use crate::grader::compare::Mode;
use crate::grader::model::Files;
use crate::grader::text::{self, yaml};

/// The keys of `handler.yml` that change no verdict. A presentation error fails a case, as a wrong answer does.
const HARMLESS: [&str; 3] = ["presentation_error", "solution", "pylibs"];

#[derive(Default, Deserialize)]
struct Handler {
    handler: Option<String>,
    source_modifier: Option<String>,
    checker: Option<String>,
    separator: Option<String>,
    epsilon: Option<f64>,
    #[serde(default)]
    relative: Flag,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

/// Jutge's files write a flag as `true` or as `1`.
#[derive(Deserialize, PartialEq)]
#[serde(untagged)]
enum Flag {
    Word(bool),
    Number(u8),
}

impl Default for Flag {
    fn default() -> Self {
        Self::Word(false)
    }
}

/// A row of `scores.yml`: points for passing every case whose name starts with `prefix`.
#[derive(Deserialize)]
struct Part {
    part: String,
    prefix: String,
    points: u32,
}

pub fn read(files: &Files) -> Result<Draft> {
    let (handler, parts): (Handler, Vec<Part>) =
        (parsed(files, "handler.yml")?, parsed(files, "scores.yml")?);
    let mut draft = Draft::default();
    let (mode, keys) = comparison(&handler, &mut draft)?;
    if !files.contents.contains_key("handler.yml") {
        draft.note(NO_LINE, "there is no handler.yml, so this assumes the checker std and a whole program; see whether the statement asks for others");
    }
    if parts.is_empty() {
        draft.note(NO_LINE, "with no scores.yml Jutge gives one verdict; here each case also earns its share of the score");
    }
    let names = files
        .contents
        .keys()
        .filter_map(|name| name.strip_suffix(".inp"));
    let mut names: Vec<&str> = names.filter(|name| !name.contains('/')).collect();
    names.sort_by_key(|name| !is_a_sample(name));
    names.retain(|name| {
        let has_golden = files.contents.contains_key(&format!("{name}.cor"));
        if !has_golden {
            draft.leave_out(
                NO_LINE,
                format!("{name}.inp has no {name}.cor; Jutge's toolkit makes it from the solution"),
            );
        }
        has_golden
    });
    let case = |name: &str, is_visible: bool| {
        let mut keys = keys.clone();
        if !is_visible {
            keys.insert("visibility", "hidden".into());
        }
        let script = files.contents[&format!("{name}.inp")].clone();
        DraftCase {
            goldens: vec![(mode, files.contents[&format!("{name}.cor")].clone())],
            keys,
            ..DraftCase::new(name, script, Vec::new())
        }
    };
    for (number, part) in (1..).zip(&parts) {
        ensure!(
            part.points <= 1_000_000,
            "scores.yml: {} has over 1000000 points",
            part.part
        );
        let own = || names.iter().filter(|name| name.starts_with(&part.prefix));
        if own().next().is_none() {
            draft.lose(NO_LINE, format!("scores.yml: {} has no case", part.part));
        }
        for name in own() {
            let mut case = case(name, own().all(|name| is_a_sample(name)));
            case.rule = Some(format!("{number}. {}", part.part));
            case.keys.insert("weight", part.points.into());
            draft.add(NO_LINE, case);
        }
    }
    for name in names
        .iter()
        .filter(|name| !parts.iter().any(|part| name.starts_with(&part.prefix)))
    {
        let mut case = case(name, is_a_sample(name));
        if !parts.is_empty() {
            case.keys.insert("weight", 0.into());
        }
        draft.add(NO_LINE, case);
    }
    let is_worth_nothing = |case: &DraftCase| case.keys.get("weight") == Some(&0.into());
    ensure!(
        draft.cases.is_empty() || !draft.cases.iter().all(is_worth_nothing),
        "scores.yml gives no case any points"
    );
    keep_time_limit(files, &mut draft);
    Ok(draft)
}

/// Jutge shows students only these cases.
fn is_a_sample(name: &str) -> bool {
    name.starts_with("sample")
}

fn parsed<T: DeserializeOwned + Default>(files: &Files, name: &str) -> Result<T> {
    let bytes = files.contents.get(name).map_or(&[][..], Vec::as_slice);
    yaml::parse(&text::read(bytes)).with_context(|| name.to_owned())
}

/// The way to compare that stands for the problem's checker, with the other keys that it needs.
fn comparison(
    handler: &Handler,
    draft: &mut Draft,
) -> Result<(Mode, IndexMap<&'static str, Value>)> {
    let kind = handler.handler.as_deref().unwrap_or("std");
    ensure!(
        kind == "std",
        "handler.yml: a problem of the kind {kind} has no output in text to compare"
    );
    if let Some(modifier) = handler
        .source_modifier
        .as_deref()
        .filter(|&own| own != "none")
    {
        let text = format!(
            "handler.yml: source_modifier {modifier} is not kept, so a submission must have its own main"
        );
        draft.lose(NO_LINE, text);
    }
    for key in handler
        .others
        .keys()
        .filter(|key| !HARMLESS.contains(&key.as_str()))
    {
        draft.note(NO_LINE, format!("handler.yml: {key} is not kept"));
    }
    Ok(
        match (
            handler.checker.as_deref().unwrap_or("std"),
            handler.separator.as_deref(),
        ) {
            ("std", _) => (Mode::Whole, IndexMap::new()),
            ("loosy", _) => (Mode::Tokens, IndexMap::new()),
            ("elastic" | "elastic1", Some("\n")) => {
                (Mode::Whole, [("any_order", true.into())].into())
            }
            ("epsilon", _) => {
                let epsilon = handler.epsilon.filter(|own| (0.0..0.3).contains(own));
                let epsilon =
                    epsilon.context("handler.yml: epsilon must be a number from 0 to 0.3")?;
                let key = match handler.relative {
                    Flag::Word(false) | Flag::Number(0) => ("tolerance", epsilon.into()),
                    _ => (
                        "relative_tolerance",
                        (2.0 * epsilon / (1.0 - epsilon)).into(),
                    ),
                };
                draft.note(NO_LINE, "handler.yml: Jutge wants one number on each line; here any whitespace may part them");
                (Mode::Tokens, [key].into())
            }
            (checker, _) => {
                draft.lose(NO_LINE, format!("handler.yml: the checker {checker} is not kept, so every byte is compared; write a `checker`"));
                (Mode::Exact, IndexMap::new())
            }
        },
    )
}

/// Gives every case the longest time that a `NAME.ops` asks for.
fn keep_time_limit(files: &Files, draft: &mut Draft) {
    let mut longest = 0.0_f64;
    for (name, bytes) in files
        .contents
        .iter()
        .filter(|(name, _)| name.ends_with(".ops"))
    {
        for option in text::read(bytes).split_whitespace() {
            let seconds = option
                .strip_prefix("--maxtime=")
                .and_then(|times| times.split(':').next()?.parse().ok());
            match seconds.filter(|seconds| (0.0..=3600.0).contains(seconds)) {
                Some(seconds) => longest = longest.max(seconds),
                // The limit on output already grows with the golden.
                None if option.starts_with("--maxoutput=") => {}
                None => draft.note(NO_LINE, format!("{name}: {option} is not kept")),
            }
        }
    }
    if longest > 2.0 {
        draft
            .settings
            .push(format!("limits.cpu_seconds = {longest}"));
    }
    draft.note(NO_LINE, "Jutge measures a program's time against its own solution's; here the limit is fixed, under [limits]");
}
