//! What `cotejo generate` says when it ends.

use std::fmt;

use super::Plan;
use super::from_class::{ClassFindings, Dispute};
use crate::grader::model::CALL_RESULT;
use crate::grader::text::plain;
use crate::grader::text::teacher::{self, counted};

const DISPUTES_SHOWN: usize = 3;

pub struct Summary {
    pub(super) made: Vec<Made>,
    pub(super) findings: Option<ClassFindings>,
    /// The line on the texts that are not compared, if there are any.
    pub(super) dress: String,
}

/// What became of one pattern.
pub(super) struct Made {
    pub pattern: String,
    pub folder: String,
    pub scripts: usize,
    pub dropped: usize,
    pub drawn: usize,
    pub from_class: usize,
    pub edited: usize,
    /// Cases in which the reference ends with a code other than 0, or prints no phrase.
    pub with_status: usize,
    pub without_phrase: usize,
    pub caught: Option<(usize, usize)>,
    pub has_changed: bool,
}

impl Made {
    pub fn new(plan: &Plan) -> Self {
        let cases = || plan.drawn.iter().chain(&plan.from_class);
        Self {
            pattern: plain::text(&plan.file.path),
            folder: plain::text(&plan.file.name),
            scripts: plan.sample.scripts,
            dropped: plan.sample.dropped,
            drawn: plan.drawn.len(),
            from_class: plan.from_class.len(),
            edited: plan.folder.edited,
            with_status: cases().filter(|case| case.status.is_failure()).count(),
            without_phrase: cases()
                .filter(|case| {
                    case.expected
                        .iter()
                        .any(|expected| expected.lacks_phrases())
                })
                .count(),
            caught: plan.caught,
            has_changed: false,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.made.iter().try_for_each(|made| write!(f, "{made}"))?;
        f.write_str(&self.dress)?;
        self.findings
            .iter()
            .try_for_each(|findings| write!(f, "{findings}"))
    }
}

impl fmt::Display for Made {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            pattern,
            folder,
            drawn,
            ..
        } = self;
        let same = if self.has_changed { "" } else { " (no change)" };
        writeln!(
            f,
            "{pattern}: drew {}, and kept {drawn} in {folder}/{same}",
            counted(self.scripts, "different script")
        )?;
        if let Some((caught, all)) = self.caught {
            let more = if caught < all {
                "; `cotejo strength` shows the rest"
            } else {
                ""
            };
            writeln!(
                f,
                "  They catch at least {caught} of {} of the reference{more}.",
                counted(all, "mutant")
            )?;
        }
        let notes = [
            (self.from_class, "Cases that came from a class, and stay"),
            (
                self.edited,
                "Cases that were edited by hand, and are left as they are",
            ),
            (
                self.dropped,
                "Dialogues that passed `answers`, and were dropped",
            ),
            (
                self.with_status,
                "Cases that ask for an exit code other than 0, as the reference gave",
            ),
            (
                self.without_phrase,
                "Cases whose golden holds no phrase, and so pass nearly any output",
            ),
        ];
        let mut notes = notes.into_iter().filter(|(count, _)| *count > 0);
        notes.try_for_each(|(count, note)| writeln!(f, "  {note}: {count}."))
    }
}

impl fmt::Display for ClassFindings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (programs, added) = (
            counted(self.programs, "program"),
            counted(self.added.len(), "case"),
        );
        writeln!(
            f,
            "The class has {programs} that can run, and {} passed until now. Added {added}.",
            self.passing
        )?;
        for (script, names) in &self.added {
            let names = Vec::from_iter(names.iter().map(|name| plain::text(name))).join(", ");
            writeln!(f, "  It catches {names}:{}", script.shown())?;
        }
        if !self.disputes.is_empty() {
            let scripts = counted(self.disputes.len(), "script");
            writeln!(
                f,
                "\nMost of the class agrees against the reference on {scripts}, so no case was added for that."
            )?;
            writeln!(
                f,
                "Suspect the reference, or a pattern that allows more than the assignment does."
            )?;
        }
        for Dispute {
            case,
            students,
            theirs,
        } in self.disputes.iter().take(DISPUTES_SHOWN)
        {
            let kept = if case.name.is_empty() {
                String::new()
            } else {
                format!(", which is case {}", plain::text(&case.name))
            };
            let golden = case
                .expected
                .first()
                .map_or(&[][..], |expected| &expected.golden);
            writeln!(f, "\n  On this script{kept}:{}", case.input.shown())?;
            writeln!(
                f,
                "  the reference prints:{}",
                teacher::quoted(
                    &[
                        golden,
                        case.after
                            .get(CALL_RESULT)
                            .map_or(&[], |result| &result.golden)
                    ]
                    .concat()
                )
            )?;
            writeln!(f, "  and each of {students} programs {theirs}")?;
        }
        Ok(())
    }
}
