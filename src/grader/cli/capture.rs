//! `cotejo capture`.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::keyboard::Keyboard;
use super::suite;
use crate::grader::cli::options::LimitArgs;
use crate::grader::cli::terminal::{print, say_on_stderr};
use crate::grader::disk::Batch;
use crate::grader::exercise::{Exercise, backups};
use crate::grader::model::{Case, Context, Error, Result, ensure};
use crate::grader::regression::capture::{self, Typed};
use crate::grader::regression::transcript::capture::Captured;
use crate::grader::regression::{Place, settings_in, transcript};
use crate::grader::runner::reference::{AuthoringContext, Reference, questions};
use crate::grader::runner::shell::Shell;
use crate::grader::runner::{RunOptions, Runner};
use crate::grader::sandbox::{Launcher, Program, Stop, is_typeable};
use crate::grader::submission::resolve_command;
use crate::grader::warnings::Warnings;

/// Use your program by hand, and keep what you typed and what it did as a case
#[derive(clap::Args)]
pub struct Capture {
    /// The case to make: NAME.console for one readable file, or a bare NAME for NAME.in and NAME.out
    #[arg(value_name = "FOLDER/NAME")]
    case: PathBuf,
    /// The program, as you would type it [default: the `command` in exercise.toml]
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Replace the case, if there is one, without asking
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Capture {
    pub fn run(mut self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let place = Place::of(&self.case)?;
        if self.command.is_empty() {
            self.command = settings_in(&place.folder)?.command_words();
        }
        ensure!(
            !self.command.is_empty(),
            "give the program after --, or name it in exercise.toml: command = [\"python3\", \"FILE\"]"
        );
        let program = resolve_command(&self.command)?;
        let mut keyboard = Keyboard::new(&stop);
        let is_a_transcript = self
            .case
            .extension()
            .is_some_and(|suffix| suffix == transcript::SUFFIX);
        let taken = if is_a_transcript {
            Some(self.case.clone()).filter(|path| path.exists())
        } else {
            place.taken()?
        };
        if let Some(file) = taken.as_ref().filter(|_| !self.force) {
            let exists = format!("{} exists already", file.display());
            // From a pipe, the first line of the script would be taken for the answer.
            ensure!(
                io::stdin().is_terminal(),
                "{exists}; --force replaces the case"
            );
            let answer = keyboard.yes_or_no(&format!("{exists}. Replace the case?"))?;
            ensure!(answer == Some(true), "{exists}; nothing was written");
        }
        let sitting = Sitting {
            place,
            options: self.limits.unconfined(),
            is_replacing: taken.is_some(),
            seed: RandomState::new().hash_one(()),
            keyboard,
            stop: &stop,
            warnings,
        };
        let written = if is_a_transcript {
            sitting.transcript(&self.command)?
        } else {
            sitting.script(program)?
        };
        print(&format!("\n{written}"))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// One use of the program by hand. Both ways to keep it return the list of the files written.
struct Sitting<'a> {
    place: Place,
    options: RunOptions,
    is_replacing: bool,
    /// A new random seed, for a case that stores none. It is stored only if the case does not pass without it.
    seed: u64,
    keyboard: Keyboard<'a>,
    stop: &'a Stop,
    warnings: &'a Warnings,
}

impl Sitting<'_> {
    /// Keeps the sitting as `NAME.in` and its goldens.
    fn script(mut self, program: Program) -> Result<String> {
        let exercise = self.place.load(b"", self.options.limits, self.warnings)?;
        let (launcher, _, seeded) = self.begin(&exercise)?;
        let sitting = capture::sit(
            &mut Runner::new(&launcher, &program)?,
            &seeded,
            |printed, is_waiting| self.attend(printed, is_waiting),
        )?;

        let place = &self.place;
        let mut context = AuthoringContext {
            exercise: place.load(&sitting.script, self.options.limits, self.warnings)?,
            reference: Reference::Program(program.into(), None),
            launcher,
            jobs: 1,
        };
        let (name, mut batch) = (format!("{}.in", place.name), Batch::new(&place.folder));
        batch.write(&name, sitting.script.clone());
        let replay = |context: &AuthoringContext, batch: &mut Batch| {
            capture::replay(context, &place.folder, &sitting)?.stage(|_| true, batch)?;
            questions::stage(context, batch)
        };
        let mut replayed = replay(&context, &mut batch);
        if replayed.is_err() && seeded.input.stored_seed == Some(self.seed) {
            context.exercise.retain_cases(|case| {
                case.input.stored_seed = Some(self.seed);
                true
            });
            replayed = replay(&context, &mut batch);
            if replayed.is_ok() {
                batch.write(format!("{}.seed", place.name), format!("{}\n", self.seed));
            }
        }
        if let Err(cause) = replayed {
            let saved = format!("{name} is saved, but it has no golden");
            return self.salvage(batch, cause, &saved);
        }
        let (lines, _) = suite::describe(&batch);
        backups::protect(&context.exercise, &mut batch, self.warnings)?;
        batch.commit()?;
        Ok(lines)
    }

    /// Keeps the sitting as `NAME.console`.
    fn transcript(mut self, words: &[OsString]) -> Result<String> {
        let words: Option<Vec<&str>> = words.iter().map(|word| word.to_str()).collect();
        let command = shlex::try_join(words.context("the command is not UTF-8")?)?;
        let name = self.place.name.clone();
        let mut exercise = transcript::load(
            &self.place.folder,
            std::slice::from_ref(&name),
            self.options.limits,
            self.warnings,
        )?;
        // The old text of a case that is being replaced has no say in the new one.
        exercise.retain_cases(|case| {
            case.expected.clear();
            true
        });
        let (launcher, case, seeded) = self.begin(&exercise)?;
        let mut shell = Shell::new(&launcher)?;
        let person = |printed: &[u8], is_waiting| match self.attend(printed, is_waiting)? {
            Typed::Line(line) if !is_typeable(&line) => {
                say_on_stderr(
                    "that line has a control character, such as an arrow key's, or over 1,000 bytes; type it again",
                );
                Ok(Typed::Nothing)
            }
            typed => Ok(typed),
        };
        let Captured { text, stopped } =
            transcript::capture::sit(&mut shell, &seeded, &command, person)
                .context("nothing was written")?;

        let mut batch = Batch::new(&self.place.folder);
        batch.write(&name, text.clone());
        let saved = format!("{name} is saved, but it does not pass");
        if let Some(end) = stopped {
            return self.salvage(batch, anyhow::anyhow!("the program {end}").into(), &saved);
        }
        let mut change = transcript::capture::first_change(&mut shell, &case, &text)?;
        if change.is_some() && case.input.stored_seed.is_none() {
            change = transcript::capture::first_change(&mut shell, &seeded, &text)?;
            // Also if it still differs: once the time that it prints is masked, it needs these numbers.
            batch.write(
                Path::new(&name).with_extension("seed"),
                format!("{}\n", self.seed),
            );
        }
        if let Some(line) = change {
            let cause = anyhow::anyhow!(
                "run again with the same answers, the program differs at line {line}. It may print the time (list that \
                 under `masks`), or draw random numbers from a seed that cannot be fixed"
            );
            return self.salvage(batch, cause.into(), &saved);
        }
        let (lines, _) = suite::describe(&batch);
        batch.commit()?;
        Ok(lines)
    }

    /// Returns a launcher, the exercise's one case, and that case with the seed of this sitting.
    fn begin(&self, exercise: &Exercise) -> Result<(Launcher, Case, Case)> {
        let host = self
            .options
            .host(exercise, &[], self.stop.clone(), self.warnings)?;
        let case = exercise.cases().next().context("the case is missing")?;
        let mut seeded = case.clone();
        seeded.input.stored_seed.get_or_insert(self.seed);
        say_on_stderr("capturing; Ctrl-D ends the input, and Ctrl-C leaves without saving");
        Ok((host.launcher(None)?, case.clone(), seeded))
    }

    /// Shows what the program has printed, and takes a line from the keyboard if it waits.
    fn attend(&mut self, printed: &[u8], is_waiting: bool) -> Result<Typed> {
        // What the program prints is the author's own, and goes to their screen as it is.
        let mut stdout = io::stdout();
        let _ = stdout.write_all(printed).and_then(|()| stdout.flush());
        if is_waiting {
            self.keyboard.glance()
        } else {
            Ok(Typed::Nothing)
        }
    }

    /// Saves what was typed for a case that does not pass, unless a case would be lost. It always fails, with `cause`.
    fn salvage(&self, batch: Batch, cause: Error, saved: &str) -> Result<String> {
        self.stop.check()?;
        if self.is_replacing {
            return Err(cause.context("nothing was written"));
        }
        batch.commit()?;
        Err(cause.context(saved))
    }
}
