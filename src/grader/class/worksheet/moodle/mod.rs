//! Moodle's grading worksheet, in which each student's grade and comment are filled in.

mod comment;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod matching;
mod sheet;

use std::collections::HashSet;

use super::filled::{Filled, lists, points};
use crate::grader::class::gradebook::{Overall, Total};
use crate::grader::text::plain;
use crate::grader::warnings::Warnings;
use matching::Match;
use sheet::Participant;
pub use sheet::Worksheet;

/// Nothing here shows whether grades have reached Moodle since the sheet was downloaded, so it is
/// always said.
const REGRADE: &str = "to replace grades that Moodle already has, tick \"Allow updating records that \
    have been modified more recently in Moodle than in the spreadsheet\" when you upload the \
    worksheet; otherwise Moodle may skip those rows";

impl Worksheet {
    pub fn warn(&self, warnings: &Warnings) {
        if self.columns.comments.is_none() {
            warnings
                .add("the worksheet has no column for feedback comments, so it gets only grades");
        }
    }

    pub fn fill(&self, totals: &[Total]) -> Filled {
        let students = Vec::from_iter(totals.iter().map(|total| total.student));
        let (mut edits, mut placed) = (Vec::new(), HashSet::new());
        let [mut absent, mut several, mut misnamed, mut twins] = [const { Vec::new() }; 4];
        for (participant, found) in self.participants.iter().zip(self.matches(&students)) {
            let row = self.describe(participant);
            match found {
                Match::Absent => absent.push(row),
                Match::One(student) => {
                    placed.insert(student);
                    if let Some(grade) = &totals[student].grade {
                        let values = self.values(participant, grade);
                        edits.extend(participant.row.set(values, self.delimiter));
                    }
                }
                Match::Several(students) => {
                    placed.extend(students);
                    several.push(row);
                }
                Match::OtherName(student) => {
                    misnamed.push(format!("{row} is not {}", totals[student].name()));
                }
                Match::TwinGroup(students) => {
                    placed.extend(students);
                    twins.push(row);
                }
            }
        }
        let unlisted = (0..totals.len()).filter(|student| !placed.contains(student));
        let unlisted = Vec::from_iter(unlisted.map(|student| totals[student].name()));
        let left = |why| format!("in the worksheet {why}, and left as they were");
        let lists = lists([
            (left("with no submission"), absent),
            (left("with more than one submission"), several),
            (
                left("with the number of a submission in another name"),
                misnamed,
            ),
            (left("in groups whose folders Moodle names alike"), twins),
            (
                "with a submission but not in the worksheet".into(),
                unlisted,
            ),
        ]);
        let advice = (!edits.is_empty()).then(|| REGRADE.into());
        Filled {
            bytes: self.source.edited(edits),
            warnings: lists.chain(advice).collect(),
        }
    }

    fn values(&self, participant: &Participant, grade: &Overall) -> Vec<(usize, String)> {
        let points = points(grade.score, participant.maximum, self.decimal_mark);
        let comment = |column| (column, comment::html(&grade.feedback));
        let comment = self.columns.comments.map(comment);
        [(self.columns.grade, points)]
            .into_iter()
            .chain(comment)
            .collect()
    }

    fn describe(&self, participant: &Participant) -> String {
        let value = |column| participant.row.value(column);
        let (name, identifier) = (
            value(self.columns.name),
            value(Some(self.columns.identifier)),
        );
        plain::text(format!("{name} ({identifier})").trim_start())
    }
}
