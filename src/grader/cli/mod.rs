//! The command line of `cotejo`: a file for each command, and the exit codes here.

mod authoring;
mod capture;
mod check;
mod class;
mod completions;
mod generate;
mod import;
mod keyboard;
mod new;
mod options;
mod pack;
mod pseint;
mod pseint_driver;
mod record;
mod review;
mod strength;
mod suite;
mod terminal;
mod test;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use terminal::say_on_stderr;

use crate::grader::model::{Error, Stopped};
use crate::grader::sandbox::{Stop, supervisor};
use crate::grader::submission::servers;
use crate::grader::warnings::Warnings;

const NO_GRADE: u8 = 2;

/// Holds any program to golden files, and tells its author what is wrong.
#[derive(Parser)]
#[command(name = "cotejo", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  cotejo check caliz caliz.c
  cotejo generate suma
  cotejo record suma -- python3 reference.py
  cotejo check suma entrega.zip
  cotejo test tests -- python3 menu.py
  cotejo pack suma --for gradescope --out autograder.zip

Exit codes: 0 passed, 1 the submission is at fault, 2 the grader, the exercise or the machine is.";

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Class(class::Class),
    Generate(generate::Generate),
    Strength(strength::Strength),
    Record(record::Record),
    Test(test::Test),
    Review(review::Review),
    Capture(capture::Capture),
    New(new::New),
    Import(import::Import),
    Pack(pack::Pack),
    Pseint(pseint::Pseint),
    Completions(completions::Completions),
}

/// Runs `cotejo` on the process's arguments and standard streams.
pub fn main() -> ExitCode {
    let first = std::env::args_os().nth(1).unwrap_or_default();
    if first == supervisor::ARGUMENT {
        return supervisor::main();
    }
    // Each case of a program in PSeInt starts here, so it pays for no other command, and catches no signal.
    if first == "pseint" {
        let pseint::Alone::Pseint(pseint) = crate::console::arguments();
        return pseint.run().unwrap_or_else(give_up);
    }
    let cli: Cli = crate::console::arguments();
    let warnings = Warnings::default();
    let ending = Stop::on_signals()
        .map_err(Into::into)
        .and_then(|stop| match cli.command {
            Command::Check(check) => check.run(stop, &warnings),
            Command::Class(class) => class.run(stop, &warnings),
            Command::Generate(generate) => generate.run(stop, &warnings),
            Command::Strength(strength) => strength.run(stop, &warnings),
            Command::Record(record) => record.run(stop, &warnings),
            Command::Test(test) => test.run(stop, &warnings),
            Command::Review(review) => review.run(stop, &warnings),
            Command::Capture(capture) => capture.run(stop, &warnings),
            Command::New(new) => new.run(stop, &warnings),
            Command::Import(import) => import.run(stop, &warnings),
            Command::Pack(pack) => pack.run(stop, &warnings),
            Command::Pseint(pseint) => pseint.run(),
            Command::Completions(completions) => completions.run(Cli::command()),
        });
    servers::shut_down(&warnings);
    for warning in warnings.take() {
        say_on_stderr(&format!("warning: {warning}"));
    }
    ending.unwrap_or_else(give_up)
}

fn give_up(error: Error) -> ExitCode {
    if let Error::Stopped(Stopped::Signal(number)) = error {
        // All is cleaned up by now. Dying of the signal tells a calling shell to stop as well.
        let _ = signal_hook::low_level::emulate_default_handler(number);
    }
    say_on_stderr(&format!("{error:#}"));
    ExitCode::from(NO_GRADE)
}
