//! Tells which exercise a program does, by trying it on a few small cases of each.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::grader::exercise::Exercise;
use crate::grader::grading::check::Grader;
use crate::grader::grading::score::count_right;
use crate::grader::grading::{Judge, schedule};
use crate::grader::model::EntryPoint;
use crate::grader::model::{Case, Error, Outcome, Result, Rule, RuleKind, Time};
use crate::grader::runner::{Executor, Runner};
use crate::grader::sandbox::{Launcher, Program};
use crate::grader::submission::{Build, Builder, Treatment};

/// On so many cases a program is tried.
const CASES: usize = 10;
/// A program that ends well in none of so many first ones is tried no further.
const FIRST: usize = 2;
/// A case that takes longer than ten times this counts as failed.
const USUAL: Duration = Duration::from_millis(100);
/// The percentage of the cases that a program must get right, if it plainly does the exercise.
const PLAINLY: usize = 70;

/// How well a program does an exercise. The better of two is the greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    percent_right: usize,
    /// How many cases it passes with no doubt or slip of wording.
    passed: usize,
}

impl Fit {
    pub fn is_plain(self) -> bool {
        self.percent_right >= PLAINLY
    }
}

/// The few cases of an exercise that programs are tried on.
pub struct Audition {
    rule: [Rule; 1],
    /// Its programs are built and judged with nothing of its own, so one build serves for all such exercises.
    is_usual: bool,
    /// The cases have different results.
    is_varied: bool,
}

/// The programs of one delivery that have been built.
pub struct Builds {
    end: Option<Instant>,
    /// By the number of an exercise, or `None` for all the usual ones.
    launchers: HashMap<Option<usize>, Launcher>,
    programs: HashMap<(Option<usize>, usize), Option<Program>>,
}

impl Audition {
    /// Takes the smallest case with each result in turn. A hidden one may be among them: nothing of it is shown.
    pub fn of(exercise: &Exercise) -> Self {
        let mut cases = Vec::from_iter(exercise.cases());
        cases.sort_by_key(|case| case.input.by_size());
        let mut seen = HashMap::<_, usize>::new();
        let round = |case: &&Case| {
            let count = seen.entry(case.gists().next()).or_default();
            *count += 1;
            *count
        };
        cases.sort_by_cached_key(round);
        cases.truncate(CASES);
        let gists = HashSet::<_>::from_iter(cases.iter().map(|case| case.gists().next()));
        let settings = &exercise.settings;
        let has_commands = settings.source.is_some()
            || settings.run.is_some()
            || settings.languages.is_some()
            || settings.pseint_base.is_some();
        Self {
            is_usual: !has_commands
                && exercise.entry_points.iter().eq([&EntryPoint::Main])
                && exercise.support.is_empty()
                && exercise.checkers.is_empty(),
            is_varied: gists.len() > 1,
            rule: [Rule::new(
                "",
                RuleKind::Cases(cases.into_iter().cloned().collect()),
            )],
        }
    }

    /// Tries a program for this exercise. `exercise` and `program` are the caller's numbers for them, and `stage` gives its files.
    pub fn fit(
        &self,
        grader: &Grader,
        (exercise, program): (usize, usize),
        stage: impl FnOnce(&Launcher) -> Result<PathBuf>,
        builds: &mut Builds,
    ) -> Result<Fit> {
        let kind = (!self.is_usual).then_some(exercise);
        let launcher = match builds.launchers.entry(kind) {
            Entry::Occupied(known) => &*known.into_mut(),
            Entry::Vacant(new) => new.insert(
                grader.host.launcher(
                    builds
                        .end
                        .map(|end| end.saturating_duration_since(Instant::now())),
                )?,
            ),
        };
        let built = match builds.programs.entry((kind, program)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(build(grader, launcher, stage)?),
        };
        let (Some(program), cases) = (built, self.rule[0].cases()) else {
            return Ok(Fit::default());
        };
        let mut runner = Runner::new(launcher, program)?;
        let mut ends_well = false;
        for case in cases.iter().take(FIRST) {
            let limits = case.limits().with_short_timeout(Time {
                cpu: USUAL,
                wall: USUAL,
            });
            ends_well = ends_well || case.status.accepts(runner.run(case, limits)?.run.end);
        }
        if !ends_well {
            return Ok(Fit::default());
        }
        let results = schedule::read_and_try_all(
            &self.rule,
            &Judge::default(),
            || Runner::new(launcher, program),
            1,
            |_, _| (),
        )?;
        let count = |least| count_right(&results.outcomes, least);
        // Where all the cases have one result, nearly any text would be a doubt.
        let right = count(if self.is_varied {
            Outcome::Wording
        } else {
            Outcome::Passed
        });
        Ok(Fit {
            percent_right: 100 * right / cases.len(),
            passed: count(Outcome::Passed),
        })
    }
}

impl Builds {
    pub fn new(deadline: Option<Duration>) -> Self {
        Self {
            end: deadline.map(|deadline| Instant::now() + deadline),
            launchers: HashMap::new(),
            programs: HashMap::new(),
        }
    }
}

fn build(
    grader: &Grader,
    launcher: &Launcher,
    stage: impl FnOnce(&Launcher) -> Result<PathBuf>,
) -> Result<Option<Program>> {
    let builder = Builder {
        exercise: &grader.exercise,
        launcher,
        allowed: grader.allowed_languages(),
    };
    match stage(launcher)
        .and_then(|path| builder.build(&builder.choose(&path)?, Treatment::default()))
    {
        Ok(Build::Ready(program) | Build::Failed(_, Some(program))) => {
            Ok(Some(program.for_grading()))
        }
        Ok(Build::Failed(..)) | Err(Error::Submission(_)) => Ok(None),
        Err(error) => Err(error),
    }
}
