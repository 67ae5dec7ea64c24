//! What `cotejo strength` found, as text and as JSON.

use std::fmt;

use serde_json::json;

use super::mutants::Change;
use crate::console::text;
use crate::grader::model::Input;
use crate::grader::text::plain;
use crate::grader::text::teacher::counted;

pub struct Strength {
    pub cases: usize,
    /// How many mutants compile.
    pub mutants: usize,
    pub unviable: usize,
    pub survivors: Vec<Survivor>,
    /// How many drawn scripts each survivor was tried on; none without a pattern.
    pub drawn: Option<usize>,
}

pub struct Survivor {
    pub change: Change,
    pub script: Option<Input>,
}

impl Strength {
    /// Whether a bug is known to get through: a script exposes a surviving mutant, or with no pattern any survives.
    pub fn has_a_gap(&self) -> bool {
        self.survivors
            .iter()
            .any(|survivor| survivor.script.is_some() || self.drawn.is_none())
    }

    pub fn json(&self) -> String {
        let survivor = |Survivor { change, script }: &Survivor| {
            let script = script.as_ref().map(|input| text::decode(&input.stdin));
            json!({ "file": change.file, "line": change.line, "change": change.summary, "script": script })
        };
        let survivors = Vec::from_iter(self.survivors.iter().map(survivor));
        let all = json!({ "mutants": self.mutants, "caught": self.caught(), "unviable": self.unviable, "survivors": survivors });
        format!("{all:#}\n")
    }

    fn caught(&self) -> usize {
        self.mutants - self.survivors.len()
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cases, mutants) = (counted(self.cases, "case"), counted(self.mutants, "mutant"));
        writeln!(
            f,
            "{cases} caught {} of {mutants} of the reference.",
            self.caught()
        )?;
        let (exposed, others): (Vec<_>, Vec<_>) =
            self.survivors.iter().partition(|one| one.script.is_some());
        if !exposed.is_empty() {
            writeln!(
                f,
                "\nMissed, though a script exposes each: {}. `cotejo generate` adds such cases, as far as `cases` in [generate] allows.",
                exposed.len()
            )?;
            exposed
                .iter()
                .try_for_each(|survivor| write!(f, "\n{survivor}"))?;
        }
        match self.drawn {
            _ if others.is_empty() => Ok(()),
            Some(drawn) => {
                let drawn = counted(drawn, "drawn script");
                writeln!(
                    f,
                    "\nProbably equivalent: {}. On {drawn}, each does what the reference does.",
                    others.len()
                )?;
                others.iter().try_for_each(|Survivor { change, .. }| {
                    writeln!(
                        f,
                        "  {}",
                        plain::text(&format!("{}, in {}", change.heading(), change.before))
                    )
                })
            }
            None => {
                writeln!(
                    f,
                    "\nNot caught: {}. With a pattern, each would come with a script that exposes it, or be set apart.",
                    others.len()
                )?;
                others
                    .iter()
                    .try_for_each(|survivor| write!(f, "\n{survivor}"))
            }
        }
    }
}

impl fmt::Display for Survivor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Change { before, after, .. } = &self.change;
        let [heading, before, after] =
            [&self.change.heading(), before, after].map(|text| plain::text(text));
        writeln!(f, "  {heading}\n  - {before}\n  + {after}")?;
        self.script
            .iter()
            .try_for_each(|script| writeln!(f, "  Exposed by:{}", script.shown()))
    }
}

impl Change {
    pub fn heading(&self) -> String {
        format!("{}:{}: {}", self.file, self.line, self.summary)
    }
}
