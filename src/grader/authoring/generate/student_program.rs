//! A student's program, kept built during `--from-class`, and what it does with some cases.

use std::collections::BTreeMap;

use crate::grader::class::Deliveries;
use crate::grader::grading::explain::FailureKey;
use crate::grader::grading::{Judge, schedule};
use crate::grader::model::CALL_RESULT;
use crate::grader::model::{Case, End, Error, Outcome, Result, Time};
use crate::grader::runner::Runner;
use crate::grader::runner::reference::AuthoringContext;
use crate::grader::sandbox::{Launcher, Program};
use crate::grader::submission::{Build, Builder, Treatment};
use crate::grader::workers;

/// A program is tried no further once it has had to be stopped this often.
pub const MOST_STOPS: usize = 3;

pub struct StudentProgram {
    pub name: String,
    program: Program,
    /// Owns the scratch folder that holds the built program.
    launcher: Launcher,
    /// Knows how to read it.
    pub judge: Judge,
    pub passes: bool,
    pub slowest: Time,
    pub stops: usize,
}

/// A wrong result. Wording is nobody's bug here.
pub struct Failure {
    pub key: FailureKey,
    pub end: End,
    pub stdout: Vec<u8>,
}

/// What one program did with a list of cases.
#[derive(Default)]
pub struct Showing {
    /// The failures, by the index of the case in the list that was tried.
    pub failures: BTreeMap<usize, Failure>,
    pub slowest: Time,
    pub stops: usize,
}

impl StudentProgram {
    /// Builds every submission of the class, and leaves out those that do not build.
    pub fn all_of(class: &Deliveries, context: &AuthoringContext) -> Result<Vec<Self>> {
        let (exercise, host) = (&context.exercise, &context.launcher.host);
        let students = workers::map(
            "Building",
            &class.students,
            context.jobs,
            &host.stop,
            |student, _| {
                let launcher = host.launcher(None)?;
                let builder = Builder {
                    exercise,
                    launcher: &launcher,
                    allowed: exercise.settings.languages.as_deref(),
                };
                let staged = class.stage(student, &launcher.scratch);
                let program = match staged
                    .and_then(|path| builder.build(&builder.choose(&path)?, Treatment::default()))
                {
                    Ok(Build::Ready(program)) => program.for_grading(),
                    Ok(Build::Failed(..)) | Err(Error::Submission(_)) => return Ok(None),
                    Err(error) => return Err(error),
                };
                let mut judge = Judge::default();
                if exercise.cases().any(Case::reads_results) {
                    let start = || Runner::new(&launcher, &program);
                    (judge, _) = schedule::rehearse(&exercise.rules, &judge, start, 1)?;
                }
                Ok(Some(Self {
                    judge,
                    name: student.name.clone(),
                    program,
                    launcher,
                    passes: false,
                    slowest: Time::default(),
                    stops: 0,
                }))
            },
        )?;
        Ok(students.into_iter().flatten().collect())
    }

    pub fn runner(&self) -> Result<Runner<'_>> {
        Runner::new(&self.launcher, &self.program)
    }

    pub fn show(&self, cases: &[&Case]) -> Result<Showing> {
        let (mut program, mut showing) = (self.runner()?, Showing::default());
        for (place, case) in cases.iter().enumerate() {
            let limits = case.limits();
            let (trial, observed) = self.judge.observe(&mut program, case, limits)?;
            if trial.outcome < Outcome::Wording {
                let failure = Failure {
                    key: FailureKey::of(case, &trial),
                    end: observed.run.end,
                    stdout: (observed
                        .ruling
                        .and_then(|ruling| ruling.conversation.clone()))
                    .unwrap_or_else(|| {
                        [
                            observed.run.stdout,
                            observed.files.get(CALL_RESULT).cloned().unwrap_or_default(),
                        ]
                        .concat()
                    }),
                };
                showing.failures.insert(place, failure);
            }
            match trial.outcome.is_limit() {
                true => showing.stops += 1,
                false => showing.slowest = showing.slowest.max(trial.time),
            }
            if showing.stops == MOST_STOPS {
                break;
            }
        }
        Ok(showing)
    }
}
