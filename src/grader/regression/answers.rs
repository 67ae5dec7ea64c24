//! Puts a case's answers among the prompts of its diff, so that `Base: Altura: ` is shown as the terminal showed it.
//!
//! The program is run once more, on a terminal, to see where it waits. No verdict depends on that run.

use std::collections::BTreeSet;

use super::Changes;
use super::changes::File;
use super::pieces::Edit;
use super::revise::seeded;
use super::revision::{Revision, Topic};
use crate::grader::model::{Case, Result};
use crate::grader::runner::reference::{AuthoringContext, Reference};
use crate::grader::runner::{Runner, Screen, Stroke};

/// A longer script is not worth typing for the sake of a diff.
const MOST_ANSWERS: usize = 200;
/// The most cases that are run again. Whoever has more changes than these reads the first ones.
const MOST_CASES: usize = 30;

impl Changes<'_> {
    /// Finds the answers for each golden of stdout that is shown as an example.
    pub fn place_answers(&mut self, context: &AuthoringContext) -> Result<()> {
        let Reference::Program(program, _) = &context.reference else {
            return Ok(());
        };
        let examples = self.all.iter().flat_map(|change| &change.examples);
        let shown: BTreeSet<usize> = examples.map(|example| example.file).collect();
        let is_worth_it = |&index: &usize| {
            let File { case, revision, .. } = &self.files[index];
            let (script, edits) = (&self.cases[*case].input.stdin, &revision.edits);
            revision.step.is_none()
                && edits.iter().all(|(topic, _)| *topic == Topic::Stdout)
                && !script.is_empty()
                && memchr::memchr_iter(b'\n', script).count() <= MOST_ANSWERS
        };
        let chosen: Vec<usize> = shown.into_iter().filter(is_worth_it).collect();
        if chosen.is_empty() {
            return Ok(());
        }
        let runner = &mut Runner::new(&context.launcher, program)?;
        for index in chosen.into_iter().take(MOST_CASES) {
            let (case, file) = (self.cases[self.files[index].case], &mut self.files[index]);
            if let Some(screen) = runner.replay(&seeded(case), case.limits())? {
                let answers = answers_in(screen, runner, case, &file.revision);
                file.with_answers = answers.map(|answers| with_answers(&file.revision, &answers));
            }
        }
        Ok(())
    }
}

/// Each answer, with its offset in the revision's new text. `None` unless the terminal shows that same text, and the
/// program asks before it reads: the input of a filter such as `sort` would only be noise.
fn answers_in(
    screen: Screen,
    runner: &Runner,
    case: &Case,
    revision: &Revision,
) -> Option<Vec<(usize, Vec<u8>)>> {
    let (masks, mut printed, mut answers) = (&case.comparison.masks, Vec::new(), Vec::new());
    for stroke in screen {
        match stroke {
            Stroke::Printed(mut text) => {
                runner.redact_paths(&mut text, case);
                printed.extend(text);
            }
            Stroke::Typed(_) if printed.is_empty() => return None,
            Stroke::Typed(line) => {
                answers.push((masks.apply(&printed).len(), [&line[..], b"\n"].concat()))
            }
            Stroke::EndOfInput => {}
            Stroke::Flood => return None,
        }
    }
    let text = revision.new.text();
    (masks.apply(&printed) == text
        && answers.is_sorted_by_key(|answer| answer.0)
        && answers.iter().all(|answer| answer.0 <= text.len()))
    .then_some(answers)
}

/// The revision with `answers` in both its texts. One in the middle of an edit has no known place in the old text.
fn with_answers(revision: &Revision, answers: &[(usize, Vec<u8>)]) -> Revision {
    let (mut old, mut new, mut edits) = (Vec::new(), Vec::new(), Vec::new());
    let (mut answers, mut done) = (answers.iter().peekable(), 0);
    // Copies the new text up to `end`, with the answers that come before `limit`.
    let mut copy = |end: usize, limit: usize| {
        let mut text = Vec::new();
        while let Some((at, answer)) = answers.next_if(|(at, _)| *at < limit) {
            text.extend(&revision.new.text()[done..*at]);
            text.extend(answer);
            done = *at;
        }
        text.extend(&revision.new.text()[done..end]);
        done = end;
        text
    };
    for (topic, edit) in &revision.edits {
        let same = copy(edit.new.start, edit.new.start + 1);
        old.extend(&same);
        new.extend(&same);
        let (old_start, new_start) = (old.len(), new.len());
        old.extend(&revision.old.text()[edit.old.clone()]);
        // The answer to a question that is new belongs with that question.
        new.extend(copy(
            edit.new.end,
            edit.new.end + usize::from(edit.old.is_empty()),
        ));
        edits.push((
            topic.clone(),
            Edit {
                old: old_start..old.len(),
                new: new_start..new.len(),
            },
        ));
    }
    let same = copy(revision.new.text().len(), usize::MAX);
    old.extend(&same);
    new.extend(&same);
    Revision {
        name: revision.name.clone(),
        stored: None,
        old: old.into(),
        new: new.into(),
        is_to_go: false,
        step: None,
        edits,
    }
}
