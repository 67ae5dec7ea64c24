//! Puts a case to a program: a fresh folder, the case's files, the run, and the files it leaves.

mod batch;
mod call;
mod checker;
mod left;
mod observed;
mod options;
mod path_redaction;
mod preload;
pub mod reference;
pub mod shell;
mod terminal;
mod typist;
mod warm;

use std::collections::btree_map::{BTreeMap, Entry};
use std::io::Write;
use std::sync::Arc;

use call::Exchange;
use checker::CheckerSandbox;
pub use checker::Ruling;
pub use left::Left;
pub use observed::Observed;
pub use options::RunOptions;
use path_redaction::PathRedaction;
use preload::{Orders, Preload};
pub use typist::{MOST_ENDS, Pace, Screen, Stroke, Typist, printed_on};
use warm::Warm;

use crate::grader::language::pseint;
use crate::grader::language::uncaught::Uncaught;
use crate::grader::model::{
    Case, Checker, CheckerKind, Context, End, EntryPoint, Limits, Result, Run,
};
use crate::grader::sandbox::{self, Launcher, Program, Purpose, Sandbox, Speaker, is_typeable};

/// One program, ready for one case after another. Tests put a function in its place.
pub trait Executor {
    fn run(&mut self, case: &Case, limits: Limits) -> Result<Observed>;

    /// Runs the case from a warm start if the program and the case allow one, and else cold.
    fn run_soonest(&mut self, case: &Case, limits: Limits) -> Result<Observed> {
        self.run(case, limits)
    }
}

/// A warm run is what a cold one would have been, but never gives a golden that is kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Cold,
    WarmIfPossible,
}

/// The real thing, in a sandbox of its own.
pub struct Runner<'a> {
    sandbox: Sandbox<'a>,
    warm: Warm<'a>,
    /// How [`Executor::run_soonest`] starts the program.
    soonest: Start,
    preload: Option<Preload>,
    /// Scripts are typed on a terminal, and not piped.
    is_typed_at: bool,
    /// The program is our PSeInt interpreter, which takes its random seed from a variable.
    takes_seed: bool,
    paths: PathRedaction,
    launcher: &'a Launcher,
    /// A sandbox for each checker that has been needed, by the checker's path.
    checker_sandboxes: BTreeMap<String, CheckerSandbox<'a>>,
    program: Program,
    /// A runner for each other entry point of the program that has been needed.
    others: BTreeMap<EntryPoint, Runner<'a>>,
}

impl Executor for Runner<'_> {
    fn run(&mut self, case: &Case, limits: Limits) -> Result<Observed> {
        self.run_from(Start::Cold, case, limits)
    }

    fn run_soonest(&mut self, case: &Case, limits: Limits) -> Result<Observed> {
        self.run_from(self.soonest, case, limits)
    }
}

impl Runner<'_> {
    pub fn run_from(&mut self, start: Start, case: &Case, limits: Limits) -> Result<Observed> {
        let runner = self.for_case(case)?;
        match Exchange::new(runner.program.driver.clone(), case) {
            None => runner.run_script(start, case, limits),
            Some(Ok(call)) => Ok(call.finish(runner.run_script(start, &call.case, limits)?)),
            Some(Err(refusal)) => Ok(refusal),
        }
    }

    fn run_script(&mut self, start: Start, case: &Case, limits: Limits) -> Result<Observed> {
        let warm = match start {
            Start::WarmIfPossible => self.warm.run(case, limits)?,
            Start::Cold => None,
        };
        let is_warm = warm.is_some();
        let (mut run, mut ruling) = match warm {
            Some(run) => (run, None),
            None => self.start(case, limits, false)?,
        };
        if !is_warm {
            self.warm.note(case, &run);
        }
        // A flood of output is the program's own doing, whatever the machine's limit on files.
        let has_flooded = run.stdout.len() >= limits.output;
        self.paths.hide(&mut run.stdout, case);
        self.paths.hide(&mut run.stderr, case);
        let mut files = Left::new();
        for (name, expected) in &case.after {
            let most = expected.golden.len() + limits.output;
            if let Some(mut text) = left::read_one(self.sandbox.folder(), name, most) {
                self.paths.hide(&mut text, case);
                files.insert(name.clone(), text);
            }
        }
        if run.end == End::Signalled(libc::SIGSEGV) {
            match self.overflows_its_stack(case, limits)? {
                Some(true) => run.end = End::StackOverflow,
                Some(false) => {}
                None => self.sandbox.check_failure(End::StackOverflow, &limits)?,
            }
        }
        if !case.status.accepts(run.end) && !has_flooded {
            self.sandbox.check_failure(run.end, &limits)?;
        }
        if let Some(checker) = case.checker_with(CheckerKind::Output) {
            ruling = self.check(checker, case, &run, limits)?;
        }
        Ok(Observed {
            run,
            files,
            ruling: ruling.map(Arc::new),
            is_warm,
        })
    }
}

impl<'a> Runner<'a> {
    pub fn new(launcher: &'a Launcher, original: &Program) -> Result<Self> {
        let preload = Preload::new(original, &launcher.scratch)?;
        let mut program = original.clone();
        program
            .readable
            .extend(preload.iter().map(|preload| preload.folder.clone()));
        let sandbox = launcher.launch(&program, Purpose::Run)?;
        let orders = Orders {
            forks: program.is_graded,
            ..Orders::default()
        };
        let needed = preload.iter().filter(|preload| preload.is_needed);
        let variables = needed.flat_map(|preload| preload.variables(&orders));
        Ok(Self {
            warm: Warm::new(launcher, &program, variables.collect()),
            paths: PathRedaction::new(sandbox.folder(), &program.as_typed),
            sandbox,
            soonest: Start::WarmIfPossible,
            preload,
            // A driver is given its call through a pipe.
            is_typed_at: (program.is_typed_at || launcher.host.types_scripts)
                && program.driver.is_none(),
            takes_seed: sandbox::own_executable().is_ok_and(|own| own == program.command[0]),
            launcher,
            checker_sandboxes: BTreeMap::new(),
            program: original.clone(),
            others: BTreeMap::new(),
        })
    }

    /// Says that about so many `cases` are coming, which may be worth a warm start from the first.
    pub fn expecting(mut self, cases: usize) -> Self {
        self.warm.expect(cases);
        self
    }

    /// Rules out warm starts.
    pub fn cold(mut self) -> Self {
        self.soonest = Start::Cold;
        self
    }

    /// The runner of the build that `case` is for. A typed command or an executable has only one.
    fn for_case(&mut self, case: &Case) -> Result<&mut Self> {
        let (own, wanted) = (&self.program, case.entry_point());
        let Some(other) = own.others.iter().find(|other| other.entry_point == wanted) else {
            return Ok(self);
        };
        Ok(match self.others.entry(wanted) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let other = Program {
                    environment: own.environment,
                    is_graded: own.is_graded,
                    is_typed_at: self.is_typed_at,
                    variables: [&other.variables[..], &own.variables].concat(),
                    ..other.clone()
                };
                new.insert(Self::new(self.launcher, &other)?)
            }
        })
    }

    /// Puts `[CASE_DIR]` and the like in place of this machine's paths, as in the output of a run.
    pub fn redact_paths(&self, text: &mut Vec<u8>, case: &Case) {
        self.paths.hide(text, case);
    }

    /// Every file in the folder, once `case` has run.
    pub fn left(&self, case: &Case) -> Result<Left> {
        if let Some(other) = self.others.get(&case.entry_point()) {
            return other.left(case);
        }
        let mut files = left::read(self.sandbox.folder())?;
        for (name, bytes) in &mut files {
            if case.input.files.contents.get(name) != Some(bytes) {
                self.paths.hide(bytes, case);
            }
        }
        Ok(files)
    }

    /// A few large frames leave no trace in the memory used, so the case is run again, watched. None if
    /// the program cannot be.
    fn overflows_its_stack(&mut self, case: &Case, limits: Limits) -> Result<Option<bool>> {
        if self.preload.is_none() {
            return Ok(None);
        }
        let end = self.start(case, limits, true)?.0.end;
        Ok(Some(matches!(
            end,
            sandbox::STACK_OVERFLOW | End::StackOverflow
        )))
    }

    /// The run, with the ruling of its interactor.
    fn start(
        &mut self,
        case: &Case,
        limits: Limits,
        watches_stack: bool,
    ) -> Result<(Run, Option<Ruling>)> {
        self.prepare(case, watches_stack)?;
        let Some(interactor) = case.checker_with(CheckerKind::Interactor) else {
            let run = if self.is_typed_at && is_typeable(&case.input.stdin) {
                self.type_script(case, limits)?
                    .ok_or_else(terminal::no_terminal)?
            } else {
                self.sandbox
                    .run(&case.input.args, &case.input.stdin, limits)?
            };
            return Ok((run, None));
        };
        let program = Speaker {
            sandbox: &mut self.sandbox,
            arguments: &case.input.args,
            limits,
        };
        let sandbox = sandbox_of(&mut self.checker_sandboxes, self.launcher, interactor)?;
        let (run, ruling) = sandbox.interact(interactor, case, program)?;
        Ok((run, Some(ruling)))
    }

    /// A program that died of reading past its script may have printed its whole output, or so little
    /// that the checker cannot be blamed for failing on it.
    fn check(
        &mut self,
        checker: &Checker,
        case: &Case,
        run: &Run,
        limits: Limits,
    ) -> Result<Option<Ruling>> {
        let has_ended_well = case.status.accepts(run.end);
        let read_too_far = || {
            Uncaught::of(&run.stderr).is_some_and(|(error, _)| error.is_end_of_input(&run.stderr))
        };
        if !has_ended_well && !read_too_far() {
            return Ok(None);
        }
        let sandbox = sandbox_of(&mut self.checker_sandboxes, self.launcher, checker)?;
        let ruling = sandbox.check(checker, case, &run.stdout, limits)?;
        match has_ended_well {
            true => ruling.map(Some),
            false => Ok(ruling.ok()),
        }
    }

    fn prepare(&mut self, case: &Case, watches_stack: bool) -> Result<()> {
        let is_seeded = self.program.is_graded || case.input.stored_seed.is_some();
        let preload = self.preload.as_ref();
        let preload = preload.filter(|preload| preload.is_needed || watches_stack);
        self.sandbox.variables = preload.map_or(Vec::new(), |preload| {
            preload.variables(&Orders {
                seed: is_seeded.then(|| case.input.seed()),
                moves_clock: self.program.is_graded,
                ignores_stderr: self.program.is_graded && case.stderr.is_none(),
                watches_stack,
                forks: false,
            })
        });
        if is_seeded && self.takes_seed {
            let seed = format!("{}={}", pseint::SEED, case.input.seed());
            self.sandbox.variables.push(seed);
        }
        let own = case.input.env.iter().map(|pair| self.paths.reveal(pair));
        self.sandbox.variables.extend(own);
        self.sandbox.clear()?;
        for (name, bytes) in &case.input.files.contents {
            let failed = || format!("cannot write {name} for case {}", case.name);
            let is_executable = case.input.files.executables.contains(name);
            let mut file = if is_executable {
                self.sandbox.create_executable(name.as_ref())?
            } else {
                self.sandbox.create(name.as_ref())?
            };
            file.write_all(bytes).with_context(failed)?;
        }
        for name in &case.input.files.empty_folders {
            self.sandbox.create_folder(name.as_ref())?;
        }
        Ok(())
    }
}

fn sandbox_of<'b, 'a>(
    checker_sandboxes: &'b mut BTreeMap<String, CheckerSandbox<'a>>,
    launcher: &'a Launcher,
    checker: &Checker,
) -> Result<&'b mut CheckerSandbox<'a>> {
    Ok(match checker_sandboxes.entry(checker.path.clone()) {
        Entry::Occupied(sandbox) => sandbox.into_mut(),
        Entry::Vacant(place) => place.insert(CheckerSandbox::new(launcher, checker)?),
    })
}

/// A program that is a function from its script to its end and its output.
#[cfg(test)]
pub struct StandIn<F>(pub F);

#[cfg(test)]
impl<F: FnMut(&str) -> (End, String)> Executor for StandIn<F> {
    fn run(&mut self, case: &Case, _: Limits) -> Result<Observed> {
        let (end, stdout) = self.0(&String::from_utf8_lossy(&case.input.stdin));
        Ok(Run::new(end, stdout.into()).into())
    }
}
