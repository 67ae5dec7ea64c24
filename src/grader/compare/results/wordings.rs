//! `wordings.toml`: the teacher's answers to doubts.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::value::Likeness;
use super::words::Words;
use crate::grader::compare::Doubt;

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wordings {
    #[serde(default)]
    wording: Vec<Wording>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wording {
    says: String,
    means: Option<String>,
    #[serde(default)]
    wrong: bool,
}

impl Wordings {
    pub fn parse(text: &str) -> Result<Self> {
        let wordings: Self = toml::from_str(text)?;
        for (number, Wording { says, means, wrong }) in (1..).zip(&wordings.wording) {
            ensure!(
                !says.trim().is_empty(),
                "wording {number} has nothing in `says`"
            );
            ensure!(
                means.is_some() != *wrong,
                "wording {number} ({says:?}) needs either `means` or `wrong = true`"
            );
        }
        for (number, one) in wordings.wording.iter().enumerate() {
            let says = Words::read(&one.says);
            let contradicts = |other: &Wording| {
                !says.is_empty() && Words::read(&other.says).are(&says) && other.means != one.means
            };
            ensure!(
                !wordings.wording[..number].iter().any(contradicts),
                "{:?} is given two meanings; keep the right one",
                one.says
            );
        }
        Ok(wordings)
    }

    /// Fails on a `means` that no line of the `goldens` says, since it would fail the very students that it is for.
    pub fn check<'a>(&self, goldens: impl Iterator<Item = &'a [u8]> + Clone) -> Result<()> {
        for means in self
            .wording
            .iter()
            .filter_map(|wording| wording.means.as_deref())
        {
            let (words, mut lines) = (
                Words::read(means),
                goldens
                    .clone()
                    .flat_map(|golden| golden.split(|&byte| byte == b'\n')),
            );
            let is_said =
                words.is_empty() || lines.any(|line| words.are_within(&Words::all_in(line)));
            ensure!(
                is_said,
                "no line of a golden says {means:?}; copy `means` from what the reference prints"
            );
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.wording.is_empty()
    }

    /// Whether the text in `doubt` is right, or `None` if no wording is about it.
    pub fn settles(&self, doubt: &Doubt) -> Option<bool> {
        if self.is_empty() || doubt.is_nearly {
            return None;
        }
        let says = Words::read(&doubt.says);
        let meant = (!doubt.means.is_empty()).then(|| Words::read(&doubt.means));
        let ruling = self.ruling(&says, &says, meant.as_ref())?;
        Some(ruling == Likeness::Same)
    }

    /// The lines of `wordings.toml` that settle `doubt`.
    pub fn entry(doubt: &Doubt, is_right: bool) -> String {
        // A JSON string is one line of TOML, once DEL is escaped too.
        let quoted = |text: &str| {
            let json = serde_json::Value::from(text).to_string();
            json.replace('\x7F', "\\u007F")
        };
        let ruling = if is_right {
            format!("means = {}", quoted(&doubt.means))
        } else {
            "wrong = true".into()
        };
        format!("[[wording]]\nsays = {}\n{ruling}\n", quoted(&doubt.says))
    }

    /// The teacher's word on `clause`, in `line`, where the golden has the line `meant` or nothing. Only words count,
    /// and `says` may take in more of the line than the clause.
    pub(super) fn ruling(
        &self,
        clause: &Words,
        line: &Words,
        meant: Option<&Words>,
    ) -> Option<Likeness> {
        // A line with several results does not say which of them is meant.
        let is_clear = |wording: &&Wording| {
            let both = meant.zip(wording.means.as_deref());
            both.is_none_or(|(meant, means)| {
                meant.is_empty() || !meant.are_fewer_than(&Words::read(means))
            })
        };
        let rulings = self.about(clause, line).filter(is_clear).map(|wording| {
            match (wording.means.as_deref().map(str::trim), meant) {
                (Some(""), None) => true,
                (Some(means), Some(meant)) => {
                    !means.is_empty() && Words::read(means).are_within(meant)
                }
                _ => false,
            }
        });
        rulings.max().map(|is_right| {
            if is_right {
                Likeness::Same
            } else {
                Likeness::Different
            }
        })
    }

    pub(super) fn forbids(&self, clause: &Words, line: &Words) -> bool {
        !clause.is_empty() && self.about(clause, line).any(|wording| wording.wrong)
    }

    fn about(&self, clause: &Words, line: &Words) -> impl Iterator<Item = &Wording> {
        self.wording.iter().filter(|wording| {
            let says = Words::read(&wording.says);
            clause.are_within(&says)
                && says.are_within(line)
                && clause.is_empty() == says.is_empty()
        })
    }
}
