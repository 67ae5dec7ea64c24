//! Looks for exercises by what the programs do, where their names have not settled it.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Found, MOST_TRIED, NAMES_SHOWN, Sorted};
use crate::grader::model::Result;
use crate::grader::sandbox::Launcher;
use crate::grader::sheet::behaviour::{Audition, Builds, Fit, Patience};
use crate::grader::sheet::share::Doubt;

/// The index of an exercise, and that of a program.
type Pair = (usize, usize);

/// Tries programs on exercises, and remembers how they did.
struct Scorecard<'a> {
    builds: Builds<'a>,
    fits: BTreeMap<Pair, Fit>,
}

impl Scorecard<'_> {
    fn fit(&mut self, sorted: &Sorted, pair: Pair) -> Result<Fit> {
        self.fit_with(sorted, pair, Patience::AllCases)
    }

    /// An audition that runs out of `patience` gives the worst fit, and is not remembered.
    fn fit_with(&mut self, sorted: &Sorted, pair: Pair, patience: Patience) -> Result<Fit> {
        if let Some(&known) = self.fits.get(&pair) {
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
        let fit = audition.fit(grader, pair, stage, &mut self.builds, patience)?;
        self.fits.extend(fit.map(|fit| (pair, fit)));
        Ok(fit.unwrap_or_default())
    }
}

impl Sorted<'_> {
    /// Chooses among rivals. Then, if an exercise is missing, the student may have misnumbered others too: so every exercise
    /// that has no program which plainly does it is looked for among the programs that plainly do no other.
    pub(super) fn by_behaviour(&mut self) -> Result<()> {
        let deadline = self.sheet.graders[0].options.deadline;
        let launchers: Vec<_> = (0..=self.found.len()).map(|_| OnceCell::new()).collect();
        let mut scorecard = Scorecard {
            builds: Builds::new(&launchers, deadline.map(|all| all / 4)),
            fits: BTreeMap::new(),
        };
        self.choose_among_rivals(&mut scorecard)?;
        if (0..self.found.len()).any(|exercise| self.is_missing(exercise)) {
            let fits = self.try_loose_programs(&mut scorecard)?;
            self.pair_the_best(fits);
        }
        Ok(())
    }

    /// Whether the program `at` defines a function that `exercise` calls, or `None` if that calls none.
    fn has_its_functions(&self, exercise: usize, at: usize) -> Option<bool> {
        let functions = &self.sheet.graders[exercise].exercise.functions;
        (!functions.is_empty()).then(|| self.files[at].entry.defines_any(functions))
    }

    fn choose_among_rivals(&mut self, scorecard: &mut Scorecard) -> Result<()> {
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
                    .map(|&at| Ok((Reverse(scorecard.fit(self, (exercise, at))?), at)))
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
        Ok(())
    }

    /// How well the programs that plainly do no exercise yet do the exercises that lack such a program.
    fn try_loose_programs(&self, scorecard: &mut Scorecard) -> Result<BTreeMap<Pair, Fit>> {
        let (mut open, mut loose) = (Vec::new(), self.spare());
        for exercise in 0..self.found.len() {
            match self.found[exercise].programs.first() {
                Some(&at) if self.has_its_functions(exercise, at) == Some(true) => {}
                Some(&at) if !scorecard.fit(self, (exercise, at))?.is_plain() => {
                    open.push(exercise);
                    loose.insert(0, at);
                }
                None if self.is_missing(exercise) => open.push(exercise),
                _ => {}
            }
        }
        loose.truncate(MOST_TRIED);
        let mut fits = BTreeMap::new();
        // Most programs are right, so a quick round pairs most of them, and leaves few for the thorough one.
        for patience in [Patience::FirstCases, Patience::AllCases] {
            for at in loose.clone() {
                for exercise in open.clone() {
                    if self.has_its_functions(exercise, at) == Some(false) {
                        continue;
                    }
                    let fit = scorecard.fit_with(self, (exercise, at), patience)?;
                    fits.insert((exercise, at), fit);
                    // Neither of the two could find a better match.
                    if fit.is_perfect() {
                        open.retain(|&other| other != exercise);
                        loose.retain(|&other| other != at);
                        break;
                    }
                }
            }
        }
        Ok(fits)
    }

    /// Gives each exercise the program that does it best, among those that plainly do it and no other better.
    fn pair_the_best(&mut self, fits: BTreeMap<Pair, Fit>) {
        let mut plain = Vec::from_iter(
            fits.into_iter()
                .filter(|(_, fit)| fit.is_plain())
                .map(|((exercise, at), fit)| (Reverse(fit), exercise, at)),
        );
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
    }
}
