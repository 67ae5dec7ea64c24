//! The doubts of a class, each listed once, and the file `wordings.toml` in which the teacher settles them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::gradebook::Column;
use super::student_result::Grade;
use crate::grader::compare::{Doubt, Wordings};
use crate::grader::disk::{self, Batch};
use crate::grader::exercise::Exercise;
use crate::grader::exercise::WORDINGS;
use crate::grader::grading::settle::settle;
use crate::grader::model::Case;
use crate::grader::text;

/// One doubt in one exercise. Exercises and students are given by their places in the gradebook.
pub struct Listed {
    pub exercise: usize,
    pub doubt: Doubt,
    pub students: Vec<usize>,
    /// Whether the text is right, if the teacher has said so since the programs were run.
    pub ruling: Option<bool>,
}

/// Lists the doubts in `column`, the commonest first, and settles those of its grades that `wordings` are about.
pub fn list_and_settle(exercise: usize, column: &mut Column, wordings: &Wordings) -> Vec<Listed> {
    let mut students = BTreeMap::<Doubt, BTreeSet<usize>>::new();
    for (student, grade) in column.grades() {
        for doubt in grade.rules.iter().flat_map(|rule| &rule.doubt) {
            let mut doubt = doubt.clone();
            // A nearly right number is one doubt, in whatever words it is said.
            if doubt.is_nearly {
                doubt.says.clear();
            }
            students.entry(doubt).or_default().insert(student);
        }
    }
    let listed = students.into_iter().map(|(doubt, students)| Listed {
        exercise,
        ruling: wordings.settles(&doubt),
        doubt,
        students: students.into_iter().collect(),
    });
    let mut listed: Vec<_> = listed.collect();
    listed.sort_by_key(|own| Reverse(own.students.len()));
    let settled = listed.iter().filter(|own| own.ruling.is_some());
    for &student in settled
        .flat_map(|own| &own.students)
        .collect::<BTreeSet<_>>()
    {
        if let Ok(grade) = &mut column.standings[student].grade
            && let Some(report) = &grade.doubtful
            && let Some(report) = settle(report, column.exercise, wordings)
        {
            *grade = Arc::new(Grade::new(report, grade.delivery.clone()));
        }
    }
    listed
}

/// The text of the exercise's `wordings.toml` as it now is on the disk. It is empty if there is none.
pub fn read_wordings(exercise: &Exercise) -> Result<String> {
    let Some(folder) = exercise.origin.folder() else {
        return Ok(String::new());
    };
    let bytes = disk::read(&folder.join(WORDINGS))?.unwrap_or_default();
    Ok(text::read(&bytes))
}

/// Reads wordings, and fails on any that would keep the exercise from loading.
pub fn parse_wordings(text: &str, exercise: &Exercise) -> Result<Wordings> {
    let parse = || {
        let wordings = Wordings::parse(text)?;
        let goldens: Vec<_> = exercise.cases().flat_map(Case::goldens).collect();
        wordings.check(goldens.into_iter())?;
        anyhow::Ok(wordings)
    };
    parse().with_context(|| format!("{}/{WORDINGS}", exercise.name))
}

/// Saves the teacher's `ruling` on `doubt`, which is whether its text is right. `None` takes a ruling back.
pub fn save_ruling(exercise: &Exercise, doubt: &Doubt, ruling: Option<bool>) -> Result<()> {
    let folder = exercise.origin.folder();
    let folder = folder.with_context(|| format!("a built-in exercise has no {WORDINGS}"))?;
    let mut text = format!("\n{}\n", read_wordings(exercise)?.trim_end());
    for is_right in [true, false] {
        text = text.replace(&format!("\n{}", Wordings::entry(doubt, is_right)), "");
    }
    if let Some(is_right) = ruling {
        text = format!(
            "{}\n\n{}",
            text.trim_end(),
            Wordings::entry(doubt, is_right)
        );
    }
    let text = text.trim_start();
    ensure!(
        parse_wordings(text, exercise)?.settles(doubt) == ruling,
        "another entry of {WORDINGS} is about this text; take that one back first"
    );
    let mut batch = Batch::new(folder);
    if text.is_empty() {
        batch.remove(WORDINGS);
    } else {
        batch.write(WORDINGS, text);
    }
    batch.commit()
}
