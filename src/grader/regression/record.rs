//! Runs the reference until it can be trusted, and works out the goldens that it gives.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Changes;
use super::revise::{Scope, Stdout, revise, seeded};
use super::revision::Finding;
use crate::grader::compare::Matcher;
use crate::grader::grading::Judge;
use crate::grader::language::reports_uncaught_error;
use crate::grader::language::uncaught::Uncaught;
use crate::grader::model::CALL_RESULT;
use crate::grader::model::{Case, Context, End, Result, Run, bail, ensure};
use crate::grader::runner::reference::{Alternatives, AuthoringContext, Flaw, Oracle};
use crate::grader::runner::{Left, Observed};
use crate::grader::text::{plain, teacher};

/// What a program did in all the runs of one case.
#[derive(Default)]
struct Recording {
    outputs: Alternatives,
    /// The first run. All but its stdout must be the same in every other.
    first: Option<Observed>,
    unguarded: BTreeSet<String>,
    /// The case's goldens are another grader's, and the reference passes them as they are.
    is_kept: bool,
}

/// What would make the goldens those of the reference. It fails unless every case can be trusted.
pub fn record<'a>(
    context: &'a AuthoringContext,
    folder: &'a Path,
    scope: Scope,
    alternatives: bool,
) -> Result<Changes<'a>> {
    let cases = Vec::from_iter(context.exercise.cases());
    let recordings = context.in_rounds(
        &cases,
        alternatives,
        |oracle, case, recording: &mut Recording| {
            // `test` fixes the seed, so all that it guards is recorded under that seed.
            let fixed = (scope == Scope::Everything && !alternatives).then(|| seeded(case));
            let added =
                recording.add_run(oracle, fixed.as_ref().unwrap_or(case), scope, alternatives);
            added.with_context(|| format!("nothing was recorded: case {}", case.name))
        },
    )?;
    let (mut findings, mut unguarded) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (&case, recording) in cases.iter().zip(recordings) {
        let Some(mut observed) = recording.first.filter(|_| !recording.is_kept) else {
            findings.push(Finding {
                unchanged: case.expected.len(),
                ..Finding::default()
            });
            continue;
        };
        let outputs = recording.outputs.0.into_values();
        let outputs: Vec<_> = outputs.map(|output| case.expect(output).golden).collect();
        observed.run.stdout.clone_from(&outputs[0]);
        let stdout = if outputs.len() == 1 {
            Stdout::First
        } else {
            Stdout::All(outputs)
        };
        findings.push(revise(folder, case, observed, stdout, scope)?);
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
        let mut observed = oracle.observe(case)?;
        self.is_kept = keeps_imported_goldens(case, &observed)?;
        if self.is_kept {
            return Ok(());
        }
        let status = trusted_status(&observed.run, case, scope)?;
        if let Some(flaw) = Flaw::of_call(
            &case.input,
            observed.files.get(CALL_RESULT),
            &observed.run,
            &oracle.exercise.reference,
        ) {
            bail!("the reference {flaw} in this call{}", flaw.details());
        }
        if scope == Scope::Everything {
            observed.files.extend(oracle.left(case)?);
        } else {
            self.note_files(oracle.left(case).ok(), case);
            observed.run.stderr = self.listed_stderr(observed.run.stderr, status, case);
            if let Some(name) = case
                .after
                .keys()
                .find(|&name| !observed.files.contains_key(name))
            {
                bail!("the reference left no file {name}");
            }
        }
        if let Some(first) = &self.first {
            ensure_alike(first, &observed, case)?;
            if !alternatives
                && let Some(lines) = first_difference(&first.run.stdout, &observed.run.stdout, case)
            {
                bail!(
                    "two runs of the reference differ; if both are right, pass --alternatives, \
                 or list what varies under `masks` in exercise.toml{lines}"
                );
            }
        }
        self.outputs.add(case, observed.run.stdout.clone())?;
        self.first.get_or_insert(observed);
        Ok(())
    }

    /// The part of stderr that is recorded: an uncaught error's summary, or all of it where it already has a golden.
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
        touched.retain(|(_, name)| !case.after.contains_key(name));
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

fn ensure_alike(one: &Observed, other: &Observed, case: &Case) -> Result<()> {
    const VARIES: &str = "two runs of the reference differ in";
    ensure!(one.run.end == other.run.end, "{VARIES} their exit code");
    ensure!(
        one.files.keys().eq(other.files.keys()),
        "{VARIES} the names of their files"
    );
    let files = one.files.iter().zip(other.files.values());
    let files = files.map(|((name, own), theirs)| (&**name, own, theirs));
    for (name, own, theirs) in files.chain([("stderr", &one.run.stderr, &other.run.stderr)]) {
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
    let lines = [difference.expected, difference.actual].map(|spot| spot.line_text());
    Some(
        lines
            .map(|line| format!("\n    {}", plain::bytes(&line, true)))
            .concat(),
    )
}
