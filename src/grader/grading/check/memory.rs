//! When a submission's use of memory is looked into, and what that is worth.

use super::{Attempt, Examination, Grader};
use crate::grader::grading::evidence::Remark;
use crate::grader::grading::memory::{Rebuilder, Search};
use crate::grader::language::Misuse;
use crate::grader::model::{Outcome, Result, until_deadline};
use crate::grader::submission::{Builder, Choice};

impl Grader {
    /// The usual build's pattern makes an unset number very low, which exposes `int menor;` and suits `int mayor;`.
    /// A program that does worse with the opposite filling, text, is graded with that one.
    pub(super) fn try_painted(
        &self,
        attempt: &mut Attempt,
        builder: &Builder,
        choice: &Choice,
        jobs: usize,
    ) -> Result<()> {
        let is_usual = builder.own_build(choice).is_none()
            && !matches!(attempt.remark, Some(Remark::Optimised));
        if !is_usual || attempt.results.ran_out_of_time {
            return Ok(());
        }
        let search = self.search(attempt, builder, choice);
        let Some(painted) = until_deadline(search.failing_when_painted())?.flatten() else {
            return Ok(());
        };
        let results = self.try_all(builder.launcher, &painted, jobs)?;
        if !results.ran_out_of_time && self.merit(&results) < self.merit(&attempt.results) {
            (attempt.program, attempt.results) = (painted, results);
        }
        Ok(())
    }

    /// The rule of `sanitize`. It is earned only with some right result, since a program that does nothing
    /// has no fault to find. A command has no source to look into.
    pub(super) fn judge_memory(
        &self,
        attempt: &Attempt,
        builder: &Builder,
        choice: Option<&Choice>,
        found: &mut Examination,
    ) -> Result<()> {
        let outcomes = &attempt.results.outcomes;
        // A program that has spent the deadline on its limits must still get its grade.
        let is_late = attempt.results.ran_out_of_time && attempt.results.has_reached_a_limit();
        let is_wanted = self.exercise.memory_rule.is_some() && found.obstacle.is_none() && !is_late;
        if is_wanted
            && outcomes
                .iter()
                .any(|&own| own == Outcome::Passed || own == Outcome::Wording)
        {
            let search = choice.map(|choice| self.search(attempt, builder, choice).thoroughly());
            found.memory_faults = search.transpose()?.flatten();
            found.is_memory_judged = true;
        }
        Ok(())
    }

    pub(super) fn hint_at_memory(
        &self,
        attempt: &Attempt,
        builder: &Builder,
        choice: Option<&Choice>,
        found: &mut Examination,
    ) -> Result<()> {
        if let Some(choice) = choice.filter(|_| !found.is_memory_judged) {
            found.memory_faults = self.search(attempt, builder, choice).for_a_hint()?;
        }
        Ok(())
    }

    /// Such a program hangs by one build's luck and passes by another's; it is not slow.
    pub(super) fn has_stray_access(
        &self,
        attempt: &Attempt,
        builder: &Builder,
        choice: &Choice,
    ) -> Result<bool> {
        let found = self.search(attempt, builder, choice).for_a_hint()?;
        let mut faults = found.iter().flat_map(|found| &found.faults);
        Ok(faults.any(|fault| {
            matches!(
                fault.misuse,
                Misuse::OutOfBounds | Misuse::UsedAfterFree | Misuse::Unset
            )
        }))
    }

    fn search<'a>(
        &'a self,
        attempt: &'a Attempt,
        builder: &'a Builder,
        choice: &'a Choice,
    ) -> Search<'a> {
        Search {
            exercise: &self.exercise,
            judge: &self.judge,
            source: Rebuilder {
                builder,
                choice,
                recodes: attempt.is_recoded,
            },
            outcomes: &attempt.results.outcomes,
            slowest: attempt.results.slowest,
        }
    }
}

impl Examination {
    /// That of the rule of `sanitize`.
    pub(super) fn memory_outcome(&self) -> Outcome {
        match (self.is_memory_judged, &self.memory_faults) {
            (false, _) => Outcome::Skipped,
            (true, None) => Outcome::Passed,
            (true, Some(_)) => Outcome::Crashed,
        }
    }
}
