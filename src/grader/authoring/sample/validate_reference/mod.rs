//! The reference is a program like any other. A script on which it crashes, hangs, varies or trips a
//! sanitizer is an error that shows the smallest such script.

mod report;

use std::time::SystemTime;

use anyhow::anyhow;

use crate::grader::exercise::PatternFile;
use crate::grader::language::{self, Variant};
use crate::grader::model::{CALL_RESULT, Case, End, Input, Result, ensure};
use crate::grader::runner::reference::{
    self, Alternatives, AuthoringContext, Flaw, Oracle, questions, wait_for_a_second_after,
};
use crate::grader::runner::{Executor, Observed, Runner, Start};
use crate::grader::sandbox::Program;
use crate::grader::workers;

pub struct ReferenceValidator<'a> {
    context: &'a AuthoringContext,
    file: &'a PatternFile,
    sanitized: Option<Program>,
}

/// How hard the reference is looked at.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Once,
    Twice,
    /// The second time in another second of the clock.
    Later,
}

impl<'a> ReferenceValidator<'a> {
    pub fn new(context: &'a AuthoringContext, file: &'a PatternFile) -> Result<Self> {
        let mut validator = Self::plain(context, file);
        if let Some(source) = context.reference.source() {
            let builder = reference::builder(&context.exercise, &context.launcher);
            let choice = &source.choice;
            let variant =
                (context.exercise.settings).audited_or(Variant::Sanitized, choice.main.language());
            let built = builder.build_variant(choice, variant, false)?;
            if built.is_none() && !choice.tunings(Variant::Sanitized).is_empty() {
                context.launcher.host.warnings.add("the reference does not build with the sanitizers here, so it is not checked with them");
            }
            validator.sanitized = built.map(|(program, _)| program);
        }
        Ok(validator)
    }

    /// A validator that runs only the reference's usual build, with no sanitizers.
    pub fn plain(context: &'a AuthoringContext, file: &'a PatternFile) -> Self {
        Self {
            context,
            file,
            sanitized: None,
        }
    }

    /// The case for `input`, from one run. [`Self::settle`] confirms it cold.
    pub fn case(&self, oracle: &mut Oracle, start: Start, input: &Input) -> Result<Case> {
        let made = oracle.case_from(start, input, &self.blank_case())?;
        made.or_else(|flaw| Err(self.report(oracle, input, flaw, Look::Once)?))
    }

    /// Runs each case a second time, under the sanitizers if there are any, or else from `start`.
    pub fn look_again(&self, cases: &[Case], start: Start) -> Result<()> {
        let runners = |_| Ok((self.context.oracle()?, self.sanitized_runner()?));
        let look = |(oracle, sanitized): &mut (Oracle, _), case: &Case| match self
            .second_look(oracle, sanitized, case, start)?
        {
            Some(flaw) => Err(self.report(oracle, &case.input, flaw, Look::Later)?),
            None => Ok(()),
        };
        workers::spread(
            cases,
            self.context.jobs,
            &self.context.launcher.host.stop,
            runners,
            look,
        )
        .map(drop)
    }

    /// The last check of cases that are to be graded with, whose goldens were made before `made`: they
    /// hold in another second too. If the reference tosses a coin, they get all its outputs instead.
    pub fn settle(&self, cases: &mut [Case], made: SystemTime) -> Result<()> {
        if self
            .context
            .reference
            .is_foreseeable(&self.context.exercise)
        {
            wait_for_a_second_after(made);
            Self::plain(self.context, self.file).look_again(cases, Start::Cold)?;
            return questions::mark(self.context, cases);
        }
        let outputs = self.context.in_rounds(
            cases,
            true,
            |oracle, case, outputs: &mut Alternatives| {
                let (script, again) = (
                    case.input.shown(),
                    self.case(oracle, Start::Cold, &case.input)?,
                );
                ensure!(
                    again.status == case.status,
                    "the reference has two exit codes for this script; give it a fixed seed{script}"
                );
                for expected in again.expected {
                    outputs
                        .add(case, expected.golden)
                        .map_err(|error| anyhow!("{error}{script}"))?;
                }
                Ok(())
            },
        )?;
        for (case, outputs) in cases.iter_mut().zip(outputs) {
            // A file has only one golden, and a coin may decide what is in it.
            case.after.retain(|name, _| name == CALL_RESULT);
            case.expected = outputs
                .0
                .into_values()
                .map(|golden| case.expect(golden))
                .collect();
        }
        questions::mark(self.context, cases)
    }

    fn blank_case(&self) -> Case {
        self.context.exercise.blank_case(&self.file.name)
    }

    fn sanitized_runner(&self) -> Result<Option<Runner<'a>>> {
        self.sanitized
            .as_ref()
            .map(|program| Runner::new(&self.context.launcher, program))
            .transpose()
    }

    /// The sanitized build also fills unset variables with other garbage, so reading one shows as varying.
    fn second_look(
        &self,
        oracle: &mut Oracle,
        sanitized: &mut Option<Runner>,
        case: &Case,
        start: Start,
    ) -> Result<Option<Flaw>> {
        let Observed {
            run, ruling, files, ..
        } = match sanitized {
            // Nothing can be preloaded into a sanitized build, so it would draw other numbers than the case's.
            Some(_) if case.input.stored_seed.is_some() => {
                return self.second_look(oracle, &mut None, case, start);
            }
            Some(runner) => runner.run(case, oracle.limits(case).for_sanitizers())?,
            None => oracle.observe_from(start, case)?,
        };
        if sanitized.is_some() && language::shows(&run.stderr, |signs| signs.sanitizer_report) {
            return Ok(Some(Flaw::Unsafe(run.stderr)));
        }
        let is_stopped = !matches!(run.end, End::Exited(_) | End::Signalled(_));
        if sanitized.is_some()
            && (is_stopped || language::shows(&run.stderr, |signs| signs.sanitizer_trouble))
        {
            self.context.launcher.host.warnings.add("the sanitizers could not finish here, so the reference is not fully checked with them");
            sanitized.take_if(|_| !is_stopped);
            return Ok(None);
        }
        if let Some(ruling) = ruling.filter(|_| Flaw::exit_code(&run, case.status).is_ok()) {
            return Ok(Flaw::of_ruling(&ruling));
        }
        let may_vary = self.context.exercise.settings.generate.alternatives;
        let equate = |golden: &[u8], again: &[u8]| case.comparison.masks.equate(golden, again);
        let leaves_the_same = case
            .files_left()
            .all(|(name, golden)| files.get(name).is_some_and(|again| equate(golden, again)));
        let is_same = may_vary
            || (leaves_the_same
                && case
                    .goldens()
                    .iter()
                    .all(|golden| equate(golden, &run.stdout)));
        Ok(match Flaw::exit_code(&run, case.status) {
            Ok(_) if case.status.accepts(run.end) && is_same => None,
            Err(flaw) if sanitized.is_none() => Some(flaw),
            _ => Some(Flaw::Varies),
        })
    }
}
