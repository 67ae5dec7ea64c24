//! Runs the teacher's checker or interactor in a sandbox of its own, by the protocol of programming contests.
//!
//! Its arguments are the script, the golden and a folder for its messages. It exits with 42 to accept
//! and with 43 to reject.

use std::io::Write;
use std::path::Path;

use super::left::read_one;
use crate::grader::model::{Case, Checker, Context, End, Limits, Result, Run, bail};
use crate::grader::sandbox::{self, Launcher, Purpose, Sandbox, Speaker, Wiring};
use crate::grader::text::plain;

const ACCEPTS: End = End::Exited(42);
const REJECTS: End = End::Exited(43);
const FILES: [&str; 3] = ["case.in", "case.ans", "feedback/"];
const FOR_STUDENT: &str = "feedback/teammessage.txt";
const FOR_TEACHER: &str = "feedback/judgemessage.txt";
const SCORE_FILES: [&str; 2] = ["feedback/score.txt", "feedback/score_multiplier.txt"];
const MESSAGE_LIMIT: usize = 4096;

/// What a checker made of a run.
pub struct Ruling {
    pub accepts: bool,
    pub for_student: Vec<u8>,
    pub for_teacher: Vec<u8>,
    /// What the program and its interactor both printed, if the case has one.
    pub conversation: Option<Vec<u8>>,
    /// The program and its interactor were each waiting for the other.
    pub is_stuck: bool,
}

pub struct CheckerSandbox<'a>(Sandbox<'a>);

impl<'a> CheckerSandbox<'a> {
    pub fn new(launcher: &'a Launcher, checker: &Checker) -> Result<Self> {
        let program = launcher.host.stock.programs.get(&checker.path);
        let program = program.with_context(|| format!("the {checker} is not built"))?;
        launcher.launch(program, Purpose::Run).map(Self)
    }

    /// The inner error is the checker's own failure.
    pub fn check(
        &mut self,
        checker: &Checker,
        case: &Case,
        output: &[u8],
        limits: Limits,
    ) -> Result<Result<Ruling>> {
        let arguments = self.prepare(checker, case)?;
        let run = self
            .0
            .run(&arguments, output, case.limit_settings.for_checker(limits))?;
        Ok(self.ruling(checker, case, &run))
    }

    /// A program that is rejected before it ends has given a wrong answer, however it then ends.
    pub fn interact(
        &mut self,
        checker: &Checker,
        case: &Case,
        program: Speaker<'_, 'a>,
    ) -> Result<(Run, Ruling)> {
        let arguments = self.prepare(checker, case)?;
        let partner = Speaker {
            sandbox: &mut self.0,
            arguments: &arguments,
            limits: case.limit_settings.for_checker(program.limits),
        };
        let mut talk =
            sandbox::converse(program, partner, wiring_for(checker), |end| end != ACCEPTS)?;
        let ruling = Ruling {
            conversation: Some(talk.text),
            is_stuck: talk.is_stuck,
            ..self.ruling(checker, case, &talk.partner)?
        };
        if talk.is_ended_by_partner && !ruling.accepts {
            talk.program.end = case.status.example();
        }
        Ok((talk.program, ruling))
    }

    /// Writes the script and the golden into the checker's folder, and returns its arguments.
    fn prepare(&mut self, checker: &Checker, case: &Case) -> Result<Vec<String>> {
        let golden = case.expected.first().map_or(&[][..], |first| &first.golden);
        self.0.clear()?;
        for (name, bytes) in [
            (FILES[0], &case.input.stdin[..]),
            (FILES[1], golden),
            (FOR_STUDENT, b""),
        ] {
            let written = self.0.create(name.as_ref())?.write_all(bytes);
            written.with_context(|| format!("cannot write the files of the {checker}"))?;
        }
        let own = checker.arguments.iter().cloned();
        Ok(FILES.map(String::from).into_iter().chain(own).collect())
    }

    fn ruling(&self, checker: &Checker, case: &Case, run: &Run) -> Result<Ruling> {
        let message =
            |name: &str| read_one(self.0.folder(), name, MESSAGE_LIMIT).unwrap_or_default();
        if run.end != ACCEPTS && run.end != REJECTS {
            // In a bundle, it is the student who reads this.
            let said = match case.is_hidden {
                true => b"(what it said is left out, since the case is hidden)".into(),
                false => [&message(FOR_TEACHER)[..], &run.stderr].concat(),
            };
            let lines = Vec::from_iter(said.trim_ascii().split(|&byte| byte == b'\n'));
            let last = lines
                .iter()
                .skip(lines.len().saturating_sub(8))
                .filter(|line| !line.is_empty());
            let last = last.map(|line| {
                format!(
                    "\n    {}",
                    plain::bytes(&line[..line.len().min(200)], false)
                )
            });
            let case = match case.name.is_empty() {
                true => "a drawn script".into(),
                false => format!("case {}", plain::text(&case.name)),
            };
            bail!(
                "the {checker} {} on {case}; it must exit with 42 to accept or 43 to reject, \
                 whatever the program prints and however soon that ends{}",
                run.end,
                String::from_iter(last)
            );
        }
        if let Some(name) = SCORE_FILES
            .into_iter()
            .find(|name| !message(name).is_empty())
        {
            bail!("the {checker} wrote {name}, which is not supported: a case passes or fails");
        }
        Ok(Ruling {
            accepts: run.end == ACCEPTS,
            for_student: message(FOR_STUDENT),
            for_teacher: message(FOR_TEACHER),
            conversation: None,
            is_stuck: false,
        })
    }
}

/// A course's programs are written at a terminal, and need not flush. A contest's rule is that they must,
/// and a contest package is known by the folder of its interactor.
fn wiring_for(interactor: &Checker) -> Wiring {
    let is_in = |folder| Path::new(&interactor.path).starts_with(folder);
    if is_in("output_validator") || is_in("output_validators") {
        Wiring::Pipes
    } else {
        Wiring::StdoutOnTerminal
    }
}
