//! Runs the steps of a transcript, and works out what each would have to become.

use regex::bytes::regex;

use super::document::Document;
use super::elision::elide;
use super::follow::{Follower, Point};
use super::step::{Step, lines_of};
use crate::grader::exercise::Exercise;
use crate::grader::model::{Case, Context, End, Result, Status, ensure};
use crate::grader::regression::pieces::Edit;
use crate::grader::regression::revision::{Finding, Revision, StepPlace, Topic};
use crate::grader::runner::shell::{Commands, Shell};
use crate::grader::sandbox::{Launcher, is_typeable};
use crate::grader::workers;

/// Runs each transcript of `exercise` once, up to `jobs` at a time. All are read before any command is run.
pub fn test(exercise: &Exercise, launcher: &Launcher, jobs: usize) -> Result<Vec<Finding>> {
    let mut documents = Vec::new();
    for case in exercise.cases() {
        let document = Document::parse(&case.name, &case.expected[0].golden);
        documents.push((case, document.with_context(|| case.name.clone())?));
    }
    let run = |shell: &mut Shell, (case, document): &(&Case, Document)| {
        let revisions = revise(shell, case, document).with_context(|| case.name.clone())?;
        Ok(Finding {
            revisions,
            ..Finding::default()
        })
    };
    workers::spread(
        &documents,
        jobs,
        &launcher.host.stop,
        |_| Shell::new(launcher),
        run,
    )
}

/// The revisions of the steps that differ. The steps after one that had to be stopped are not run.
pub(super) fn revise(shell: &mut Shell, case: &Case, document: &Document) -> Result<Vec<Revision>> {
    let all: Vec<&str> = document
        .steps
        .iter()
        .map(|step| step.command.as_str())
        .collect();
    let (mut commands, mut revisions) = (shell.open(case, &all)?, Vec::new());
    for (index, step) in document.steps.iter().enumerate() {
        let trial = StepTrial {
            case,
            step,
            index,
            is_markdown: document.is_markdown,
        };
        let line = step.lines.start + usize::from(step.is_setup);
        let own = trial
            .run(&mut commands)
            .with_context(|| format!("the command of line {line}"))?;
        let mut edits = own.iter().flat_map(|one| &one.edits);
        let is_stopped = edits.any(|(topic, _)| !topic.can_be_accepted());
        revisions.extend(own);
        if is_stopped {
            break;
        }
    }
    Ok(revisions)
}

struct StepTrial<'a> {
    case: &'a Case,
    step: &'a Step,
    index: usize,
    is_markdown: bool,
}

impl StepTrial<'_> {
    fn run(&self, commands: &mut Commands) -> Result<Vec<Revision>> {
        let (step, masks) = (self.step, &self.case.comparison.masks);
        let mut follower = Follower::new(&step.screen, masks, self.is_markdown);
        let ending = commands.run(&step.command, self.case.limits(), |printed| {
            let input = follower.answer(&self.visible(printed));
            ensure!(
                input.as_deref().is_none_or(is_typeable),
                "an answer has a control character or over 1,000 bytes, which a terminal cannot take"
            );
            Ok(input)
        })?;
        let ended =
            ending.and_then(|run| Some((follower.finish(&self.visible(&run.stdout))?, run)));
        let (topic, point) = match ended.map(|(point, run)| (run.end, point)) {
            Some((End::Exited(0), _)) if step.is_setup => return Ok(Vec::new()),
            Some((End::Exited(code), _)) if !step.is_setup => {
                return Ok(self.ended(&follower, code));
            }
            Some((end, point)) => (Topic::Stopped(end), Some(point)),
            None => (Topic::Unanswered, follower.unanswered),
        };
        let point = point.context("the program was stopped for no reason")?;
        Ok(vec![self.stopped(topic, &follower.screen, point)])
    }

    /// The revisions of the screen and of the exit code, for a command that ended by itself.
    fn ended(&self, follower: &Follower, code: i32) -> Vec<Revision> {
        let (step, mut revisions) = (self.step, Vec::new());
        let screen = self.elided(&step.screen, &follower.screen, &|line| {
            follower.has_a_known_prompt(line)
        });
        if !self.case.comparison.masks.equate(&step.screen, &screen) {
            let mut revision = self.revision(Topic::Stdout, &step.screen, screen, 0);
            mark_unread(&mut revision, follower);
            revisions.push(revision);
        }
        if code != step.status {
            let topic = Topic::Status {
                was: Status::Code(step.status),
                is: code,
            };
            revisions.push(self.revision(topic, b"", Vec::new(), lines_of(&step.screen).len()));
        }
        revisions
    }

    /// The revision of a command that went no further than `point`. Its last edit says why, and cannot be accepted.
    fn stopped(&self, topic: Topic, screen: &[u8], point: Point) -> Revision {
        let (old, masks) = (&self.step.screen, &self.case.comparison.masks);
        let before = self.elided(&old[..point.expected], &screen[..point.actual], &|_| false);
        let mut revision = self.revision(Topic::Stdout, &old[..point.expected], before.clone(), 0);
        let (old_start, new_start) = (revision.old.text().len(), revision.new.text().len());
        revision.old = masks.mask(old.clone());
        revision.new = masks.mask([&before, &screen[point.actual..]].concat());
        let line = lines_of(&revision.old.text()[old_start..])
            .first()
            .map_or(0, |line| line.len());
        let edit = Edit {
            old: old_start..old_start + line,
            new: new_start..revision.new.text().len(),
        };
        revision.edits.push((topic, edit));
        revision
    }

    /// A page cannot show the CRLF and the byte order mark of a CSV file, so in Markdown they are dropped.
    fn visible(&self, printed: &[u8]) -> Vec<u8> {
        if self.is_markdown {
            regex!("\r(\n)|\u{FEFF}").replace_all(printed, b"$1").into()
        } else {
            printed.into()
        }
    }

    fn elided(
        &self,
        expected: &[u8],
        actual: &[u8],
        has_an_answer: &dyn Fn(&[u8]) -> bool,
    ) -> Vec<u8> {
        if self.is_markdown {
            elide(expected, actual, &self.case.comparison.masks, has_an_answer)
        } else {
            actual.into()
        }
    }

    /// A revision whose text starts so many `lines` into the step's screen.
    fn revision(&self, topic: Topic, old: &[u8], new: Vec<u8>, lines: usize) -> Revision {
        let name = self.case.name.clone();
        Revision {
            step: Some(StepPlace {
                index: self.index,
                lines_before: self.step.lines.start + lines,
            }),
            ..Revision::new(self.case, name, topic, Some(old), Some(new))
        }
    }
}

/// Tells apart the edits that drop what the program never came to: the end of the screen, or a later answer.
fn mark_unread(revision: &mut Revision, follower: &Follower) {
    let old = revision.old.text();
    for (topic, edit) in &mut revision.edits {
        let lines = lines_of(&old[edit.old.clone()]);
        let is_dropped = lines.len() > lines_of(&revision.new.text()[edit.new.clone()]).len();
        if is_dropped
            && revision.old.raw_span(&edit.old).end > follower.answered()
            && (edit.old.end == old.len()
                || lines.iter().any(|line| follower.has_a_known_prompt(line)))
        {
            *topic = Topic::Unread;
        }
    }
}
