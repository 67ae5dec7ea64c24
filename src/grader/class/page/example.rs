//! Examples that only the teacher sees. They are put together from the exercise, so that no hidden case is in `results/`.

use super::Page;
use crate::grader::class::gradebook::Column;
use crate::grader::class::student_result::Grade;
use crate::grader::model::{CALL_RESULT, Case};
use crate::grader::text::{draw, plain};

impl Page<'_> {
    /// The worst hidden case that the program fails, and of several such the smallest.
    pub(super) fn hidden_example(&self, column: &Column, grade: &Grade) -> Option<String> {
        let hidden = column.exercise.cases().filter(|case| case.is_hidden);
        let failed = hidden.filter_map(|case| Some((case, grade.failures.get(&case.name)?)));
        let (case, (outcome, answer)) =
            failed.min_by_key(|&(case, (outcome, _))| (*outcome, case.input.by_size()))?;
        let example = self.case_example(case, self.lang.program_says(), &answer.says);
        Some(format!(
            "{}: {}\n{example}",
            plain::text(&case.name),
            self.lang.outcome(*outcome)
        ))
    }

    /// In the layout of a student's feedback: what `case` gives and expects, and under `title` what a program `says`.
    pub(super) fn case_example(&self, case: &Case, title: &str, says: &str) -> String {
        let (lang, result) = (self.lang, case.after.get(CALL_RESULT));
        let mut parts = lang.given(case);
        parts.extend(lang.script(case));
        let goldens = case.expected.first().into_iter().chain(result);
        for expected in goldens.filter(|own| !own.golden.is_empty()) {
            let lines = draw::shortened(draw::lines(&expected.golden).collect());
            parts.push(lang.quote(lang.expected(), lines));
        }
        parts.push(lang.quote(title, says.lines().map(Into::into).collect()));
        parts.join("\n")
    }
}
