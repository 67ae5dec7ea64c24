//! Runs the reference until it can be trusted, and works out the goldens that it gives.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::revise::{Behaviour, Revisions};
use super::revision::Finding;
use super::{Changes, Scope};
use crate::grader::compare::Matcher;
use crate::grader::grading::Judge;
use crate::grader::language::reports_uncaught_error;
use crate::grader::language::uncaught::Uncaught;
use crate::grader::model::{Case, Context, End, Result, Run, bail, ensure};
use crate::grader::runner::reference::{AuthoringContext, Flaw, MOST_ALTERNATIVES, Oracle};
use crate::grader::runner::{Left, Observed};
use crate::grader::text::{plain, teacher};

/// What a program did in all the runs of one case.
#[derive(Default)]
struct Recording {
    /// By their masked text.
    outputs: BTreeMap<Vec<u8>, Vec<u8>>,
    /// It must be the same in every run.
    behaviour: Option<Behaviour>,
    unguarded: BTreeSet<String>,
    /// Its goldens are another grader's, and the reference passes them as they are.
    is_kept: bool,
}

/// What would make the goldens those of the reference. It fails unless every case can be trusted.
pub fn record<'a>(
    context: &AuthoringContext<'a>,
    folder: &'a Path,
    scope: Scope,
    alternatives: bool,
) -> Result<Changes<'a>> {
    let cases = Vec::from_iter(context.exercise.cases());
    let recordings = cases
        .iter()
        .map(|&case| (case, Mutex::<Recording>::default()));
    let recordings = Vec::from_iter(recordings);
    context.in_rounds(&recordings, alternatives, |oracle, (case, recording)| {
        let mut recording = recording.lock().unwrap_or_else(PoisonError::into_inner);
        let added = recording.add_run(oracle, case, scope, alternatives);
        added.with_context(|| format!("nothing was recorded: case {}", case.name))
    })?;
    let (mut findings, mut unguarded) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (case, recording) in recordings {
        let recording = recording
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        if recording.is_kept {
            findings.push(Finding::Ended {
                revisions: Vec::new(),
                unchanged: case.expected.len(),
            });
            continue;
        }
        let mut revisions = Revisions::new(folder, case);
        let mut outputs: Vec<Vec<u8>> = recording.outputs.into_values().collect();
        if case.comparison.matcher.takes_an_expression() {
            outputs = (outputs.into_iter().map(|output| case.expect(output).golden)).collect();
        }
        match <[_; 1]>::try_from(outputs) {
            Ok([output]) => revisions.add_first_golden(output),
            Err(outputs) => revisions.add_all_goldens(outputs),
        }
        revisions.add(recording.behaviour.unwrap_or_default(), scope)?;
        findings.push(revisions.finish());
        for what in recording.unguarded {
            unguarded.entry(what).or_default().push(&*case.name);
        }
    }
    let mut changes = Changes::new(folder, cases, findings);
    changes.unguarded = unguarded;
    Ok(changes)
}

impl Recording {
    fn add_run(
        &mut self,
        oracle: &mut Oracle,
        case: &Case,
        scope: Scope,
        alternatives: bool,
    ) -> Result<()> {
        let observed = oracle.observe(case)?;
        self.is_kept = keeps_imported_goldens(case, &observed)?;
        if self.is_kept {
            return Ok(());
        }
        let Observed { run, files, .. } = observed;
        let status = trusted_status(&run, case, scope)?;
        let (stderr, files) = match scope {
            Scope::Everything => (run.stderr, oracle.left(case)?),
            Scope::Listed => {
                self.note_files(oracle.left(case).ok(), case);
                (
                    self.listed_stderr(run.stderr, status, case),
                    listed_files(files, case)?,
                )
            }
        };
        let behaviour = Behaviour {
            status,
            stderr,
            files,
        };
        match &self.behaviour {
            Some(first) => ensure_alike(first, &behaviour, case)?,
            None => self.behaviour = Some(behaviour),
        }
        if let Some(first) = self.outputs.values().next().filter(|_| !alternatives)
            && let Some(lines) = first_difference(first, &run.stdout, case)
        {
            bail!(
                "two runs of the reference differ; if both are right, pass --alternatives, \
                 or list what varies under `masks` in exercise.toml{lines}"
            );
        }
        let masked = case.comparison.masks.apply(&run.stdout).into_owned();
        self.outputs.entry(masked).or_insert(run.stdout);
        ensure!(
            self.outputs.len() <= MOST_ALTERNATIVES,
            "the reference gave more than {MOST_ALTERNATIVES} different outputs; give it a fixed seed",
        );
        Ok(())
    }

    fn listed_stderr(&mut self, stderr: Vec<u8>, status: i32, case: &Case) -> Vec<u8> {
        match Uncaught::of(&stderr).filter(|_| status != 0) {
            Some((error, _)) => error.summary(),
            None if case.stderr.is_some() => stderr,
            None => {
                self.unguarded
                    .extend((!stderr.is_empty()).then(|| "stderr".into()));
                Vec::new()
            }
        }
    }

    /// Files that cannot be read are no reason not to record the rest.
    fn note_files(&mut self, left: Option<Left>, case: &Case) {
        let Some(mut left) = left else {
            self.unguarded.insert("files that cannot be read".into());
            return;
        };
        let mut touched = Vec::new();
        for (name, before) in &case.input.files.contents {
            match left.remove(name) {
                None => touched.push(("deleted", name.clone())),
                Some(now) if now != *before => touched.push(("changed", name.clone())),
                Some(_) => {}
            }
        }
        touched.extend(left.into_keys().map(|name| ("new", name)));
        touched.retain(|(_, name)| case.after.iter().all(|(listed, _)| listed != name));
        let phrases = touched
            .iter()
            .map(|(how, name)| format!("the {how} file {name}"));
        self.unguarded.extend(phrases);
    }
}

/// Whether a case that compares as another grader does is to be left as it is. Its goldens may have been typed
/// by hand, so they stay for as long as the reference passes them.
fn keeps_imported_goldens(case: &Case, observed: &Observed) -> Result<bool> {
    let mut matchers = case.expected.iter().map(|one| &one.comparison.matcher);
    if !matchers.any(Matcher::is_another_graders) {
        return Ok(false);
    }
    let passes = !Judge::default().judge(case, observed).outcome.is_fault();
    if let Some(file) = case.partial_golden().filter(|_| !passes) {
        bail!(
            "the reference fails it, and {file} may have been typed by hand; correct the case, or delete that \
             file to record the whole output. The reference prints:{}",
            teacher::quoted(&observed.run.stdout)
        );
    }
    Ok(passes)
}

/// A reference that fails would otherwise become the standard that right programs miss.
fn trusted_status(run: &Run, case: &Case, scope: Scope) -> Result<i32> {
    const CANNOT_START: [i32; 2] = [126, 127];
    // A refusal on stderr is an answer like any other, where stderr is kept and no transcript is lost.
    let may_refuse = scope == Scope::Everything
        && case.golden_size() == 0
        && !reports_uncaught_error(&run.stderr);
    match Flaw::exit_code(run, case.status) {
        Ok(status) => Ok(status),
        Err(Flaw::Ended(End::Exited(code), _)) if may_refuse && !CANNOT_START.contains(&code) => {
            Ok(code)
        }
        Err(flaw @ Flaw::Ended(End::Exited(code), _)) => bail!(
            "the reference {flaw}; if that is right, write {code} in {}.status{}",
            case.name,
            flaw.details()
        ),
        Err(flaw) => bail!("the reference {flaw}{}", flaw.details()),
    }
}

fn listed_files(files: Vec<Option<Vec<u8>>>, case: &Case) -> Result<Left> {
    let named = |((name, _), bytes): (&(String, _), Option<Vec<u8>>)| {
        let bytes = bytes.with_context(|| format!("the reference left no file {name}"))?;
        Ok((name.clone(), bytes))
    };
    case.after.iter().zip(files).map(named).collect()
}

fn ensure_alike(one: &Behaviour, other: &Behaviour, case: &Case) -> Result<()> {
    const VARIES: &str = "two runs of the reference differ in";
    ensure!(one.status == other.status, "{VARIES} their exit code");
    ensure!(
        one.files.keys().eq(other.files.keys()),
        "{VARIES} the names of their files"
    );
    let files = one.files.iter().zip(other.files.values());
    let files = files.map(|((name, own), theirs)| (&**name, own, theirs));
    for (name, own, theirs) in files.chain([("stderr", &one.stderr, &other.stderr)]) {
        if let Some(lines) = first_difference(own, theirs, case) {
            bail!("{VARIES} {name}; list what varies under `masks` in exercise.toml{lines}");
        }
    }
    Ok(())
}

/// The two lines, each after a newline.
fn first_difference(one: &[u8], other: &[u8], case: &Case) -> Option<String> {
    let (one, other) = (
        case.comparison.masks.apply(one),
        case.comparison.masks.apply(other),
    );
    let difference = Matcher::Exact.mismatch(&one, &other)?.difference;
    let lines =
        [difference.expected, difference.actual].map(|spot| [spot.before, spot.after].concat());
    Some(
        lines
            .map(|line| format!("\n    {}", plain::bytes(&line, true)))
            .concat(),
    )
}
