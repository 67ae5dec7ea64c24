//! The reference at work for one thread: it answers scripts, and its questions shape dialogues.

use std::time::{Duration, Instant};

use super::{Flaw, Reference, in_process};
use crate::grader::builtin::{Builtin, Dialogue};
use crate::grader::compare::Talk;
use crate::grader::exercise::Exercise;
use crate::grader::model::CALL_RESULT;
use crate::grader::model::{
    Case, CheckerKind, Context, End, Input, Limits, Result, Status, Time, ensure,
};
use crate::grader::pattern::{
    self, Answerer, Choice, Chooser, Partner, Pattern, Reader, Replay, Script, Trier, Unfit,
    Verdict,
};
use crate::grader::runner::{Left, Observed, Pace, Runner, Screen, Start, Typist, printed_on};
use crate::grader::sandbox::{Launcher, is_typeable};

/// The most that a reference may print, since there is no golden yet to measure it by.
const OUTPUT_LIMIT: usize = 64 << 20;
/// After so many answers the questions only repeat, and are known by their text.
const MOST_ANSWERS: usize = 300;

pub struct Oracle<'a> {
    pub exercise: &'a Exercise,
    engine: Engine<'a>,
    spent: Duration,
    /// The longest time of any run of the reference that ended by itself.
    pub slowest: Time,
    /// A hang is expected, and is not waited for in full.
    pub has_short_timeout: bool,
}

enum Engine<'a> {
    /// A built-in program, once for each way its coin can land, and how many runs have gone by. They take turns.
    InProcess(&'static [Dialogue], usize),
    Process(Box<Runner<'a>>),
}

impl<'a> Oracle<'a> {
    pub fn new(
        exercise: &'a Exercise,
        reference: &'a Reference,
        launcher: &'a Launcher,
    ) -> Result<Self> {
        match reference {
            Reference::Builtin(builtin) => Ok(Self::built_in(exercise, builtin)),
            Reference::Program(program, _) => Ok(Self::with(
                exercise,
                Engine::Process(Runner::new(launcher, program)?.into()),
            )),
        }
    }

    /// An oracle that runs one of our own programs inside the grader, with no process.
    pub fn built_in(exercise: &'a Exercise, builtin: &Builtin) -> Self {
        Self::with(exercise, Engine::InProcess(builtin.dialogues, 0))
    }

    fn with(exercise: &'a Exercise, engine: Engine<'a>) -> Self {
        Self {
            exercise,
            engine,
            spent: Duration::ZERO,
            slowest: Time::default(),
            has_short_timeout: false,
        }
    }

    pub fn observe(&mut self, case: &Case) -> Result<Observed> {
        self.observe_from(Start::Cold, case)
    }

    pub fn observe_from(&mut self, start: Start, case: &Case) -> Result<Observed> {
        let limits = self.limits(case);
        let observed = match &mut self.engine {
            Engine::Process(runner) => runner.run_from(start, case, limits)?,
            Engine::InProcess(dialogues, runs) => {
                let run = in_process::run(dialogues[*runs % dialogues.len()], &case.input.stdin);
                *runs += 1;
                run.into()
            }
        };
        self.spent += observed.run.time.cpu;
        if let End::Exited(_) = observed.run.end {
            self.slowest = self.slowest.max(observed.run.time);
        }
        Ok(observed)
    }

    /// Runs `case`, and reads every file that is then in its folder, and not only those that it has goldens for.
    pub fn observe_everything(&mut self, case: &Case) -> Result<Observed> {
        let mut observed = self.observe(case)?;
        if let End::Exited(_) = observed.run.end {
            observed.files.extend(self.left(case)?);
        }
        Ok(observed)
    }

    /// Every file that is there once `case` has been observed.
    pub fn left(&self, case: &Case) -> Result<Left> {
        match &self.engine {
            Engine::Process(runner) => runner.left(case),
            Engine::InProcess(..) => Ok(case.input.files.contents.clone()),
        }
    }

    /// The case that holds a program to what the reference does with `input`, and is judged `like`
    /// another. If the reference is a process that tosses a coin, it has only one of the right outputs.
    pub fn case(&mut self, input: &Input, like: &Case) -> Result<Result<Case, Flaw>> {
        self.case_from(Start::Cold, input, like)
    }

    /// Makes a case as [`Self::case`] does, but from a given `start`. One from a warm start only guides a
    /// search: it is kept or shown only if a cold run agrees.
    pub fn case_from(
        &mut self,
        start: Start,
        input: &Input,
        like: &Case,
    ) -> Result<Result<Case, Flaw>> {
        let checker = like.checker.clone().filter(|_| !input.is_call);
        let mut case = Case {
            input: input.clone(),
            run: like.run.clone(),
            // A checker would need the golden that is still to be made.
            checker: checker
                .clone()
                .filter(|own| own.kind == CheckerKind::Interactor),
            comparison: like.comparison.clone(),
            is_hidden: like.is_hidden,
            limit_settings: like.limit_settings,
            ..Case::default()
        };
        let mut outputs = Vec::new();
        let tosses = match self.engine {
            Engine::InProcess(dialogues, _) => dialogues.len(),
            Engine::Process(_) => 1,
        };
        for _ in 0..tosses {
            let Observed {
                run,
                ruling,
                mut files,
                is_warm,
            } = self.observe_from(start, &case)?;
            case.status = match Flaw::exit_code(&run, Status::SUCCESS) {
                Ok(code) => Status::Code(code),
                Err(flaw) => return Ok(Err(flaw)),
            };
            let flaw = ruling.and_then(|ruling| Flaw::of_ruling(&ruling));
            let (result, source) = (files.get(CALL_RESULT), &self.exercise.reference);
            if let Some(flaw) = flaw.or_else(|| Flaw::of_call(input, result, &run, source)) {
                return Ok(Err(flaw));
            }
            outputs.push(run.stdout);
            // A warm start allows no files, and has a folder of its own.
            if !is_warm {
                files.extend(self.left(&case)?);
            }
            for (name, bytes) in files {
                if input.files.contents.get(&name) != Some(&bytes) {
                    case.expect_file(&name, bytes);
                }
            }
        }
        case.checker = checker;
        outputs.sort();
        case.expected = outputs
            .into_iter()
            .map(|golden| case.expect(golden))
            .collect();
        Ok(Ok(case))
    }

    /// The reference's run of `case` as a terminal shows it, if it prints the golden there and nothing else.
    pub fn replay(&mut self, case: &Case) -> Result<Option<Screen>> {
        let limits = self.limits(case);
        let Engine::Process(runner) = &mut self.engine else {
            return Ok(None);
        };
        let is_golden = |screen: &Screen| case.goldens().contains(&&printed_on(screen)[..]);
        Ok(runner.replay(case, limits)?.filter(is_golden))
    }

    /// What the reference prints between its waits in `case`. Nothing, if the machine has no terminal.
    pub fn listen(&mut self, case: &Case) -> Result<Talk> {
        let talk = self.listen_at(case, Pace::Words)?;
        // A program that takes what one read gives it for a line behaves otherwise at that pace.
        match case.goldens().iter().any(|golden| talk.gives(golden)) {
            true => Ok(talk),
            false => self.listen_at(case, Pace::Lines),
        }
    }

    fn listen_at(&mut self, case: &Case, pace: Pace) -> Result<Talk> {
        let (limits, start) = (self.limits(case), Instant::now());
        let mut typist = Typist::new(&case.input.stdin, pace, MOST_ANSWERS);
        match &mut self.engine {
            Engine::InProcess(dialogues, _) => {
                in_process::talk(dialogues[0], &mut |printed| typist.answer(printed))
            }
            Engine::Process(runner) => {
                runner.type_at(case, limits, &mut typist)?;
                self.spent += start.elapsed();
            }
        }
        Ok(typist.talk)
    }

    pub fn write(
        &mut self,
        pattern: &Pattern,
        chooser: &mut dyn Chooser,
    ) -> Result<Result<Script, Unfit>> {
        let most_answers = self.exercise.settings.generate.answers;
        pattern.write(chooser, self, most_answers)
    }

    /// The choices behind `input`, if `pattern` could have drawn it. What the reference never asks for
    /// is left off.
    pub fn read(&mut self, pattern: &Pattern, input: &Input) -> Result<Option<Script>> {
        let Some(text) = pattern.text_of(input) else {
            return Ok(None);
        };
        Ok(pattern
            .write(&mut Reader::new(pattern, &text), self, usize::MAX)?
            .ok())
    }

    /// The smallest script of `pattern` that is found to fail as `failing` does.
    pub fn shrink(
        &mut self,
        pattern: &Pattern,
        failing: Script,
        verdict: impl FnMut(&mut Self, &Input) -> Result<Verdict>,
    ) -> Result<Script> {
        pattern::shrink(
            failing,
            &mut OracleTrier {
                oracle: self,
                pattern,
                verdict,
            },
        )
    }

    /// The time that its processes have taken since this was last asked.
    pub fn take_time(&mut self) -> Duration {
        std::mem::take(&mut self.spent)
    }

    pub fn limits(&self, case: &Case) -> Limits {
        let limits = case.limits();
        let limits = if self.has_short_timeout {
            limits.with_short_timeout(self.slowest)
        } else {
            limits
        };
        Limits {
            output: OUTPUT_LIMIT,
            kept_stderr: OUTPUT_LIMIT,
            ..limits
        }
    }
}

impl Partner for Oracle<'_> {
    fn talk(&mut self, seed: Option<u64>, answer: &mut Answerer) -> Result<()> {
        let limits = self.limits(&self.exercise.blank_case(""));
        let runner = match &mut self.engine {
            Engine::Process(runner) => runner,
            Engine::InProcess(dialogues, _) => {
                in_process::talk(dialogues[0], answer);
                return Ok(());
            }
        };
        let start = Instant::now();
        let mut case = Case::default();
        case.input.stored_seed = seed;
        let session = runner
            .session(&case, limits)
            .context("a dialogue cannot be drawn, so use a .gen pattern")?;
        session.talk(|printed| {
    let text = answer(printed);
    ensure!(
        text.as_deref().is_none_or(is_typeable),
        "an answer has a control character or a line of over 1,000 bytes, which a terminal cannot take"
    );
    Ok(text)
})?;
        self.spent += start.elapsed();
        Ok(())
    }
}

struct OracleTrier<'a, 'b, F> {
    oracle: &'a mut Oracle<'b>,
    pattern: &'a Pattern,
    verdict: F,
}

impl<'b, F: FnMut(&mut Oracle<'b>, &Input) -> Result<Verdict>> Trier for OracleTrier<'_, 'b, F> {
    fn write(&mut self, choices: &[Choice], most_answers: usize) -> Result<Option<Script>> {
        Ok(self
            .pattern
            .write(&mut Replay::new(choices), self.oracle, most_answers)?
            .ok())
    }

    fn verdict(&mut self, script: &Script) -> Result<Verdict> {
        (self.verdict)(self.oracle, &script.input)
    }
}
