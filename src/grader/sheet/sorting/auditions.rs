//! Looks for exercises by what the programs do, where their names have not settled it.

use std::cmp::Reverse;
use std::collections::btree_map::{BTreeMap, Entry};

use super::{Found, MOST_TRIED, NAMES_SHOWN, Sorted};
use crate::grader::model::{Error, Result};
use crate::grader::runner::Runner;
use crate::grader::sandbox::{Launcher, Program};
use crate::grader::sheet::behaviour::{Audition, CASES, Fit, Patience};
use crate::grader::sheet::share::Doubt;
use crate::grader::submission::{Build, Treatment};

/// The index of an exercise, and that of a program.
type Pair = (usize, usize);

/// Tries programs on exercises, and remembers how they did.
#[derive(Default)]
struct Scorecard<'a> {
    /// A launcher for each exercise.
    launchers: &'a [Launcher],
    /// The first usual exercise that was tried. Its builds serve for all the usual ones.
    first_usual: Option<usize>,
    /// `None` for a program that does not build.
    builds: BTreeMap<Pair, Option<Program>>,
    /// The latest program stays ready, so that one warm start serves for all the exercises that it is tried on.
    running: Option<(Pair, Runner<'a>)>,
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
        let mut build = pair;
        if audition.is_usual {
            build.0 = *self.first_usual.get_or_insert(exercise);
        }
        if self.running.as_ref().is_none_or(|(own, _)| *own != build) {
            self.running = None;
            let launcher = &self.launchers[build.0];
            let built = match self.builds.entry(build) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(sorted.build(pair, launcher)?),
            };
            if let Some(program) = built {
                self.running = Some((build, Runner::new(launcher, program)?.expecting(CASES)));
            }
        }
        let Some((_, runner)) = &mut self.running else {
            return Ok(Fit::default());
        };
        let fit = audition.fit(runner, patience)?;
        self.fits.extend(fit.map(|fit| (pair, fit)));
        Ok(fit.unwrap_or_default())
    }
}

impl Sorted<'_> {
    /// Chooses among rivals. Then, if an exercise is missing, the student may have misnumbered others too: so every exercise
    /// that has no program which plainly does it is looked for among the programs that plainly do no other.
    pub(super) fn by_behaviour(&mut self) -> Result<()> {
        let deadline = self.sheet.graders[0].options.deadline.map(|all| all / 4);
        let mut launchers = Vec::new();
        for grader in self.sheet.graders {
            launchers.push(grader.host.launcher(deadline)?);
        }
        let mut scorecard = Scorecard {
            launchers: &launchers,
            ..Scorecard::default()
        };
        self.choose_among_rivals(&mut scorecard)?;
        if (0..self.found.len()).any(|exercise| self.is_missing(exercise)) {
            let fits = self.try_loose_programs(&mut scorecard)?;
            self.pair_the_best(fits);
        }
        Ok(())
    }

    /// Builds the program `at` as `exercise` asks. Returns `None` if it does not build.
    fn build(&self, (exercise, at): Pair, launcher: &Launcher) -> Result<Option<Program>> {
        let builder = self.sheet.graders[exercise].builder(launcher);
        let share = self.with_what_they_use(exercise, vec![&self.files[at]]);
        let staged = share.stage(&launcher.scratch);
        match staged.and_then(|path| builder.build(&builder.choose(&path)?, Treatment::default())) {
            Ok(Build::Ready(program) | Build::Failed(_, Some(program))) => {
                Ok(Some(program.for_grading()))
            }
            Ok(Build::Failed(..)) | Err(Error::Submission(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Whether the program `at` defines a function that `exercise` calls, or `None` if that calls none.
    fn has_its_functions(&self, exercise: usize, at: usize) -> Option<bool> {
        let functions = &self.sheet.graders[exercise].exercise.functions;
        (!functions.is_empty()).then(|| self.files[at].entry.defines_any(functions))
    }

    fn choose_among_rivals(&mut self, scorecard: &mut Scorecard) -> Result<()> {
        for exercise in 0..self.found.len() {
            let mut all = self.found[exercise].programs.clone();
            all.truncate(MOST_TRIED);
            let is_imported = |at: usize| {
                all.iter()
                    .any(|&other| other != at && self.files[other].uses()(&self.files[at]))
            };
            let mut rivals = Vec::from_iter(all.iter().copied().filter(|&at| !is_imported(at)));
            // The first stands if the deadline comes.
            self.found[exercise].programs = Vec::from_iter(rivals.first().or(all.first()).copied());
            if rivals.len() > 1 {
                rivals.truncate(NAMES_SHOWN);
                let mut ranked = Vec::new();
                for at in rivals {
                    ranked.push((Reverse(scorecard.fit(self, (exercise, at))?), at));
                }
                ranked.sort();
                let names = ranked.iter().map(|&(_, at)| self.files[at].shown());
                self.found[exercise] = Found {
                    programs: vec![ranked[0].1],
                    doubt: Some(Doubt::Several(names.collect())),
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
        let mut plain: Vec<_> = fits.into_iter().filter(|(_, fit)| fit.is_plain()).collect();
        plain.sort_by_key(|&(_, fit)| Reverse(fit));
        while let Some(&((exercise, at), _)) = plain.first() {
            // A file that was cut may be one program after all. It and its pieces exclude each other.
            let (file, files) = (&self.files[at], &self.files);
            let overlaps = |other: usize| {
                other == at
                    || (files[other].entry.name == file.entry.name
                        && files[other].lines.is_some() != file.lines.is_some())
            };
            plain.retain(|&((other, program), _)| other != exercise && !overlaps(program));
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
