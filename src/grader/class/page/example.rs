//! Examples that only the teacher sees. They are put together from the exercise, so that no hidden case is in `results/`.

use super::Page;
use crate::grader::class::gradebook::Column;
use crate::grader::class::student_result::Grade;
use crate::grader::model::CALL_RESULT;
use crate::grader::model::Case;
use crate::grader::text::{Excerpt, draw, plain};

/// So many of the files that a case starts with are shown.
const FILES_SHOWN: usize = 3;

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
        let (lang, mut text) = (self.lang, String::new());
        let mut quote = |title: &str, lines: Vec<String>| {
            if !lines.is_empty() {
                text += &format!("{title}\n│ {}\n", lines.join("\n│ "));
            }
        };
        quote(
            lang.arguments(),
            case.input
                .args
                .iter()
                .map(|word| plain::text(word))
                .collect(),
        );
        for (name, bytes) in case.input.files.contents.iter().take(FILES_SHOWN) {
            quote(
                &lang.given_file_called(&plain::text(name)),
                draw::excerpt(&Excerpt::around(bytes, 0)),
            );
        }
        let script_title = if case.input.is_call {
            lang.with_this_call()
        } else {
            lang.input()
        };
        quote(script_title, draw::script(&case.input.stdin));
        for expected in case
            .expected
            .first()
            .into_iter()
            .chain(case.after.get(CALL_RESULT))
        {
            quote(
                lang.expected(),
                draw::shortened(draw::lines(&expected.golden).collect()),
            );
        }
        quote(
            title,
            vec![
                if says.is_empty() {
                    lang.nothing()
                } else {
                    says
                }
                .into(),
            ],
        );
        text
    }
}
