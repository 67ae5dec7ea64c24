//! Moodle VPL's `vpl_evaluate.cases`: what each of its cases means.

mod parse;

use anyhow::{Result, bail};
use parse::{Entry, leading_number};

use super::draft::{Draft, DraftCase};
use super::expression;
use crate::grader::compare::{Mode, Value};
use crate::grader::model::Status;

/// What VPL's evaluator takes when it is not told.
const USUAL_GRADE: f64 = 10.0;

/// What a VPL activity knows, and its file of cases does not.
#[derive(Default)]
pub struct Activity {
    pub max_grade: Option<u32>,
    pub variation: Option<String>,
}

pub fn opens_a_case(line: &str) -> bool {
    parse::split(line).is_some_and(|(key, _)| key == "case")
}

pub fn read(text: &str, activity: &Activity) -> Draft {
    let mut draft = Draft::default();
    let entries = parse::entries(text, &mut draft);
    // A `--variation` that no case has may be a typo, and so excuses no case.
    let is_chosen = |name: &str| {
        let chosen = activity.variation.as_ref();
        chosen.is_some_and(|chosen| chosen.eq_ignore_ascii_case(name))
    };
    let has_chosen = entries
        .iter()
        .filter_map(variation)
        .any(|(_, name)| is_chosen(name));
    for entry in &entries {
        if let Some((line, name)) = variation(entry).filter(|(_, name)| !is_chosen(name)) {
            if has_chosen {
                draft.note(
                    line,
                    format!("as in VPL, the case of variation {name} is skipped"),
                );
            } else {
                draft.leave_out(line, format!("it needs --variation {name}"));
            }
            continue;
        }
        match case(entry, activity, &mut draft) {
            Ok(case) => draft.add(entry.line, case),
            Err((line, cause)) => draft.leave_out(line, cause),
        }
    }
    if let Some(first) = entries.first().filter(|_| !draft.cases.is_empty()) {
        let note = "VPL also compares what a program prints on stderr; here only stdout counts";
        draft.note(first.line, note);
    }
    draft
}

/// The variation that a case belongs to, with the line that says so.
fn variation<'a>(entry: &Entry<'a>) -> Option<(usize, &'a str)> {
    let key = entry.keys.get("variation").copied();
    key.filter(|(_, name)| !name.is_empty())
}

fn case(
    entry: &Entry,
    activity: &Activity,
    draft: &mut Draft,
) -> Result<DraftCase, (usize, String)> {
    let key = |name: &str| entry.keys.get(name).filter(|(_, value)| !value.is_empty());
    let text = |name| key(name).map_or("", |(_, value)| value);
    if let Some(&(line, program)) = key("programtorun").filter(|own| own.1 != "./vpl_test") {
        return Err((line, format!("it runs {program}, and not the submission")));
    }
    if let Some(line) = line_with_hard_space(entry) {
        return Err((
            line,
            "a value starts with a no-break space; type it again as a plain one".into(),
        ));
    }
    let arguments = parse::arguments(text("programarguments"));
    let mut case = DraftCase::new(text("case"), entry.input.clone(), arguments);
    for (line, output) in &entry.outputs {
        let (mode, golden) = golden(output).map_err(|error| (*line, error.to_string()))?;
        if matches!(mode, Mode::Whole | Mode::Values) && entry.input.lines().nth(1).is_some() {
            draft.note(
                *line,
                "VPL overlooks what a quick program prints before its last line of input, and here it \
                 counts; to allow prompts, set compare to \"ending\" or \"last-values\"",
            );
        }
        case.goldens.push((mode, golden.into()));
    }
    let mut status = None;
    if let Some(&(line, code)) = entry.keys.get("expectedexitcode") {
        status = u8::try_from(number(line, code, draft) as i64).ok();
        if status.is_none() {
            draft.note(
                line,
                "no program can have this exit code, so it is not kept",
            );
        }
    }
    case.stored.status = Status::Code(status.unwrap_or(0).into());
    match (case.goldens.is_empty(), status) {
        (true, None) => return Err((entry.line, "it has no output, so it always fails".into())),
        (true, Some(_)) => case.goldens.push((Mode::Contains, Vec::new())),
        (false, None) => drop(case.keys.insert("exit_code", "ignored".into())),
        (false, Some(_)) => drop(case.keys.insert("exit_code", "enough".into())),
    }
    if let Some(&(line, reduction)) = entry.keys.get("gradereduction") {
        let penalty = penalty(line, reduction, activity, draft);
        case.keys.insert("penalty", penalty.into());
    }
    // VPL shows this message in place of the input and the outputs.
    if let Some((_, message)) = key("failmessage") {
        let parts = [text("case"), message].into_iter();
        let rule = Vec::from_iter(parts.filter(|part| !part.is_empty())).join(": ");
        case.keys.insert("rule", rule.into());
        case.keys.insert("visibility", "hidden".into());
    }
    Ok(case)
}

/// The first line whose value starts with a no-break space, as text copied from a web page does. VPL
/// would type that space into the program, or miss the quote that follows it.
fn line_with_hard_space(entry: &Entry) -> Option<usize> {
    let outputs = entry
        .outputs
        .iter()
        .map(|(line, text)| (*line, text.as_str()));
    outputs
        .chain(entry.keys.values().copied())
        .chain([(entry.line, entry.input.as_str())])
        .filter(|(_, text)| text.trim_ascii_start().starts_with('\u{A0}'))
        .map(|(line, _)| line)
        .min()
}

/// The expected text picks the way to compare.
fn golden(output: &str) -> Result<(Mode, String)> {
    let text = output.trim_ascii();
    let quoted = |opening| text.strip_prefix(opening)?.strip_suffix('"');
    if let Some(whole) = quoted("\"") {
        return Ok((Mode::Whole, whole.into()));
    }
    if let Some(ending) = quoted("*\"").filter(|ending| !ending.is_empty()) {
        return Ok((Mode::Ending, ending.into()));
    }
    let slashed = text.strip_prefix('/').filter(|_| text.len() > 2);
    if let Some((source, flags)) = slashed.and_then(|rest| rest.rsplit_once('/')) {
        if let Some(flag) = flags.chars().find(|flag| !"im ".contains(*flag)) {
            bail!("{flag:?} is no flag of a regular expression");
        }
        return Ok((Mode::Regex, expression::from_posix(source, flags)?));
    }
    let mut words = text.split(|c: char| c == '*' || c.is_ascii_whitespace());
    let has_only_numbers =
        words.all(|word| word.is_empty() || Value::of(word.as_bytes()).is_some());
    let (mode, text) = match text.strip_prefix('*') {
        _ if !has_only_numbers => (Mode::LastWords, text),
        Some(last) => (Mode::LastValues, last.trim_ascii()),
        None => (Mode::Values, text),
    };
    Ok((mode, format!("{text}\n")))
}

/// Converts a case's `grade reduction` into a percentage of the grade.
fn penalty(line: usize, reduction: &str, activity: &Activity, draft: &mut Draft) -> f64 {
    let percentage = match reduction.strip_suffix('%') {
        Some(percentage) => number(line, percentage.trim_ascii(), draft),
        None => {
            if activity.max_grade.is_none() {
                let note =
                    "points are taken to come off a grade of 10; for another, use --max-grade";
                draft.note(line, note);
            }
            let grade = activity.max_grade.map_or(USUAL_GRADE, f64::from);
            number(line, reduction, draft) * 100.0 / grade
        }
    };
    if percentage < 0.0 {
        draft.note(line, "a reduction below 0 is taken as 0");
    }
    percentage.clamp(0.0, 100.0)
}

fn number(line: usize, text: &str, draft: &mut Draft) -> f64 {
    let (value, is_whole) = leading_number(text);
    if !is_whole {
        draft.note(line, format!("as in VPL, {text:?} is read as {value}"));
    }
    value
}
