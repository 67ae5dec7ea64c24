//! Looks for the exercises that no glob fits: by number, by heading and by function.

use super::{MOST_TRIED, Sorted};
use crate::grader::language::Language;
use crate::grader::model::Result;
use crate::grader::sandbox::Scratch;
use crate::grader::sheet::claim::Claim;
use crate::grader::sheet::file::Item;
use crate::grader::sheet::numbers::Numbering;
use crate::grader::sheet::pieces::{self, Extent};
use crate::grader::sheet::share::Doubt;

impl Sorted<'_> {
    /// Gives the program `at` to the exercise with this `number`, unless that is one of the `settled` ones.
    pub(super) fn give(&mut self, at: usize, number: Option<u32>, settled: &[bool]) {
        match number.map(|number| self.sheet.with_number(number)) {
            Some(Some(exercise)) if !settled[exercise] => self.found[exercise].programs.push(at),
            Some(None) => self.not_set.extend([at]),
            _ => {}
        }
    }

    pub(super) fn by_name_and_heading(&mut self, scratch: &Scratch) -> Result<()> {
        let settled = |sorted: &Self| {
            Vec::from_iter((0..sorted.found.len()).map(|exercise| !sorted.is_missing(exercise)))
        };
        let is_program = |file: &&Item| file.is_program() && !file.is_empty();
        let programs = self.files.iter().filter(is_program);
        let numbering = Numbering::of(programs.map(|file| &*file.entry.name));
        let number_of = |file: &Item| numbering.number(&file.entry.name);
        let mut candidates = self.spare();
        let numbers = candidates
            .iter()
            .filter_map(|&at| number_of(&self.files[at]));
        // A few numbered files are more likely the parts of a sheet, such as `parte1.py` and `parte2.py`.
        let are_few = 2 * numbers.count() < self.found.len();
        let (by_globs, mut cut) = (settled(self), Vec::new());
        // A file of nothing but comments may be a whole sheet that is commented out.
        candidates.extend((0..self.files.len()).filter(|&at| self.files[at].is_empty()));
        for at in candidates {
            let number = number_of(&self.files[at]);
            let is_python = self.files[at].entry.language() == Some(Language::Python);
            let pieces = if is_python && (number.is_none() || are_few) {
                pieces::cut(&self.files[at].text)
            } else {
                Vec::new()
            };
            let sections = pieces.iter().filter(|own| own.extent != Extent::Half);
            let sections = sections.count();
            if sections > 1 + usize::from(number.is_some()) {
                cut.push((at, pieces));
            } else if !self.files[at].is_empty() {
                self.give(at, number, &by_globs);
            }
        }
        let by_names = settled(self);
        for (at, pieces) in cut {
            for piece in pieces {
                let exercise = piece
                    .number
                    .and_then(|number| self.sheet.with_number(number));
                match (piece.source, exercise) {
                    (_, Some(exercise)) if by_names[exercise] => {}
                    (Some(source), _) => {
                        let entry = self.files[at].entry.with_text(&source, scratch)?;
                        self.files.push(Item {
                            lines: Some(piece.lines),
                            ..Item::new(entry, Claim::default())
                        });
                        let last = self.files.len() - 1;
                        self.give(last, piece.number, &by_names);
                        if let Some(exercise) = exercise.filter(|_| piece.extent == Extent::Joined)
                        {
                            self.found[exercise].doubt =
                                Some(Doubt::Joined(self.files[last].shown()));
                        }
                    }
                    (None, Some(exercise)) => {
                        self.found[exercise].doubt =
                            Some(Doubt::CommentedOut(self.files[at].shown()))
                    }
                    (None, None) => {}
                }
            }
        }
        Ok(())
    }

    /// Gives a missing exercise on functions the files that define one of them. One file may so serve several exercises.
    pub(super) fn by_function(&mut self) {
        for (exercise, grader) in self.sheet.graders.iter().enumerate() {
            let functions = &grader.exercise.functions;
            if functions.is_empty() || !self.is_missing(exercise) {
                continue;
            }
            let sources = self
                .files
                .iter()
                .enumerate()
                .filter(|(_, file)| file.lines.is_none() && file.entry.language().is_some());
            let defining = sources
                .take(MOST_TRIED)
                .filter(|(_, file)| file.entry.defines_any(functions));
            self.found[exercise].programs = defining.map(|(at, _)| at).collect();
        }
    }
}
