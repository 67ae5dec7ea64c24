//! Looks for the exercises that no glob fits: by number, by heading, by function, and then by behaviour.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Found, NAMES_SHOWN, Sorted};
use crate::grader::language::Language;
use crate::grader::model::Result;
use crate::grader::sandbox::{Launcher, Scratch};
use crate::grader::sheet::behaviour::{Audition, Builds, Fit};
use crate::grader::sheet::claim::Claim;
use crate::grader::sheet::file::Item;
use crate::grader::sheet::numbers::Numbering;
use crate::grader::sheet::pieces;
use crate::grader::sheet::share::Doubt;

/// So many programs of one delivery are tried for what they do.
const MOST_TRIED: usize = 30;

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
        let programs = self
            .files
            .iter()
            .filter(|file| file.is_program() && !file.is_empty());
        let numbering = Numbering::of(programs.map(|file| &*file.entry.name));
        let numbered = Vec::from_iter(
            self.spare()
                .into_iter()
                .map(|at| (at, numbering.number(&self.files[at].entry.name))),
        );
        // A few numbered files are more likely the parts of a sheet, such as `parte1.py` and `parte2.py`.
        let are_few = 2 * numbered
            .iter()
            .filter(|(_, number)| number.is_some())
            .count()
            < self.found.len();
        let (by_globs, mut cut) = (settled(self), Vec::new());
        for (at, number) in numbered {
            let is_python = self.files[at].entry.language() == Some(Language::Python);
            let pieces = if is_python && (number.is_none() || are_few) {
                pieces::cut(&self.files[at].text)
            } else {
                Vec::new()
            };
            if pieces.len() > 1 + usize::from(number.is_some()) {
                cut.push((at, pieces));
            } else {
                self.give(at, number, &by_globs);
            }
        }
        // A file of nothing but comments may be a whole sheet that is commented out.
        for (at, file) in self.files.iter().enumerate() {
            if file.is_empty() && file.entry.language() == Some(Language::Python) {
                cut.push((at, pieces::cut(&file.text)));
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
                        self.give(self.files.len() - 1, piece.number, &by_names);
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

    /// Whether the program `at` defines a function that `exercise` calls, or `None` if that calls none.
    fn has_its_functions(&self, exercise: usize, at: usize) -> Option<bool> {
        let functions = &self.sheet.graders[exercise].exercise.functions;
        (!functions.is_empty()).then(|| self.files[at].entry.defines_any(functions))
    }

    /// Chooses among rivals. Then, if an exercise is missing, the student may have misnumbered others too: so every exercise
    /// that has no program which plainly does it is looked for among the programs that plainly do no other.
    pub(super) fn by_behaviour(&mut self) -> Result<()> {
        let deadline = self.sheet.graders[0].options.deadline;
        let launchers = Vec::from_iter((0..=self.found.len()).map(|_| OnceCell::new()));
        let mut builds = Builds::new(&launchers, deadline.map(|all| all / 4));
        let mut fits = BTreeMap::new();
        let mut fit = |sorted: &Self, pair: (usize, usize)| -> Result<Fit> {
            if let Some(&known) = fits.get(&pair) {
                return Ok(known);
            }
            let (exercise, grader) = (pair.0, &sorted.sheet.graders[pair.0]);
            let audition =
                sorted.sheet.auditions[exercise].get_or_init(|| Audition::of(&grader.exercise));
            let stage = |launcher: &Launcher| {
                sorted
                    .with_what_they_use(exercise, vec![&sorted.files[pair.1]])
                    .stage(&launcher.scratch)
            };
            Ok(*fits
                .entry(pair)
                .or_insert(audition.fit(grader, pair, stage, &mut builds)?))
        };
        for exercise in 0..self.found.len() {
            let all = Vec::from_iter(
                self.found[exercise]
                    .programs
                    .iter()
                    .take(MOST_TRIED)
                    .copied(),
            );
            let is_imported = |at: usize| {
                all.iter()
                    .any(|&other| other != at && self.files[other].uses()(&self.files[at]))
            };
            let mut rivals = Vec::from_iter(all.iter().copied().filter(|&at| !is_imported(at)));
            // The first stands if the deadline comes.
            self.found[exercise].programs = Vec::from_iter(rivals.first().or(all.first()).copied());
            if rivals.len() > 1 {
                rivals.truncate(NAMES_SHOWN);
                let mut ranked = rivals
                    .iter()
                    .map(|&at| Ok((Reverse(fit(self, (exercise, at))?), at)))
                    .collect::<Result<Vec<_>>>()?;
                ranked.sort();
                let names = ranked
                    .iter()
                    .map(|&(_, at)| self.files[at].shown())
                    .collect();
                self.found[exercise] = Found {
                    programs: vec![ranked[0].1],
                    doubt: Some(Doubt::Several(names)),
                };
            }
        }
        if !(0..self.found.len()).any(|exercise| self.is_missing(exercise)) {
            return Ok(());
        }
        let (mut open, mut loose) = (Vec::new(), self.spare());
        for exercise in 0..self.found.len() {
            match self.found[exercise].programs.first() {
                Some(&at) if self.has_its_functions(exercise, at) == Some(true) => {}
                Some(&at) if !fit(self, (exercise, at))?.is_plain() => {
                    open.push(exercise);
                    loose.insert(0, at);
                }
                None if self.is_missing(exercise) => open.push(exercise),
                _ => {}
            }
        }
        let mut plain = Vec::new();
        for &at in loose.iter().take(MOST_TRIED) {
            for (place, exercise) in open.clone().into_iter().enumerate() {
                if self.has_its_functions(exercise, at) == Some(false) {
                    continue;
                }
                let own = fit(self, (exercise, at))?;
                plain.push((Reverse(own), exercise, at));
                // Neither of the two could find a better match.
                if own.is_perfect() {
                    open.remove(place);
                    break;
                }
            }
        }
        plain.retain(|(Reverse(fit), ..)| fit.is_plain());
        plain.sort();
        while let Some(&(_, exercise, at)) = plain.first() {
            // A file that was cut may be one program after all. It and its pieces exclude each other.
            let (file, files) = (&self.files[at], &self.files);
            let overlaps = |other: usize| {
                other == at
                    || (files[other].entry.name == file.entry.name
                        && files[other].lines.is_some() != file.lines.is_some())
            };
            plain.retain(|&(_, other, program)| other != exercise && !overlaps(program));
            self.found
                .iter_mut()
                .filter(|found| found.programs.iter().any(|&other| overlaps(other)))
                .for_each(|found| *found = Found::default());
            self.found[exercise] = Found {
                programs: vec![at],
                doubt: Some(Doubt::Guessed(self.files[at].shown())),
            };
        }
        Ok(())
    }
}
