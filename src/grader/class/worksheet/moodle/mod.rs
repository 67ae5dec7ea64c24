//! Moodle's grading worksheet, in which each student's grade and comment are filled in.

mod comment;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod matching;
mod sheet;

use std::collections::HashSet;

use super::filled::{points, warn};
use crate::grader::class::gradebook::Total;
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
    pub fn fill(&self, totals: &[Total], warnings: &Warnings) -> Vec<u8> {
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
                        let points = points(grade.score, participant.maximum, self.decimal_mark);
                        let mut values = vec![(self.columns.grade, points)];
                        let comment = |column| (column, comment::html(&grade.feedback));
                        values.extend(self.columns.comments.map(comment));
                        edits.extend(participant.row.set(values));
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
        let left = [
            ("with no submission", absent),
            ("with more than one submission", several),
            ("with the number of a submission in another name", misnamed),
            ("in groups whose folders Moodle names alike", twins),
        ];
        warn("worksheet", &left, &unlisted, warnings);
        if !edits.is_empty() {
            warnings.add(REGRADE);
        }
        self.source.edited(edits)
    }

    fn describe(&self, Participant { row, .. }: &Participant) -> String {
        let (name, identifier) = (
            row.value(self.columns.name),
            row.value(self.columns.identifier),
        );
        plain::text(format!("{name} ({identifier})").trim_start())
    }
}
