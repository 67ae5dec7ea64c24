//! The ways to hold an output to a golden: the values of `compare`, and the function that each stands for.

use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::view::{View, through};
use super::{Mismatch, Phrases, expression, other_graders, whole};

/// The values of `compare`. `docs/reference/comparing.md` says what each accepts.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Exact,
    Spacing,
    Tokens,
    Numbers,
    Results,
    Phrases,
    Whole,
    Ending,
    Trimmed,
    Contains,
    LastWords,
    Values,
    LastValues,
    Regex,
    TrimmedRegex,
    Contest,
}

type Way = fn(&[u8], &[u8]) -> Option<Mismatch>;

#[derive(Clone, Default)]
pub enum Matcher {
    #[default]
    Exact,
    Spacing,
    Tokens,
    Numbers,
    Results,
    Phrases(Arc<Phrases>),
    Contest(other_graders::Flags),
    /// One of VPL's or GitHub's comparisons, which see the output without its carriage returns.
    Plain(Mode, Way),
}

impl Matcher {
    pub fn new(mode: Mode, phrases: &[String]) -> Result<Self> {
        let plain = |way: Way| Self::Plain(mode, way);
        Ok(match mode {
            Mode::Whole => plain(other_graders::whole),
            Mode::Ending => plain(other_graders::ending),
            Mode::Trimmed => plain(other_graders::trimmed),
            Mode::Contains => plain(other_graders::contains),
            Mode::LastWords => plain(other_graders::last_words),
            Mode::Values => plain(|golden, actual| other_graders::values(golden, actual, false)),
            Mode::LastValues => plain(|golden, actual| other_graders::values(golden, actual, true)),
            Mode::Regex => plain(|golden, actual| expression::mismatch(golden, actual, actual)),
            Mode::TrimmedRegex => plain(|golden, actual| {
                expression::mismatch(golden, actual, &actual[other_graders::core(actual)])
            }),
            Mode::Contest => Self::Contest(other_graders::Flags::default()),
            Mode::Exact => Self::Exact,
            Mode::Spacing => Self::Spacing,
            Mode::Tokens => Self::Tokens,
            Mode::Numbers => Self::Numbers,
            Mode::Results => Self::Results,
            Mode::Phrases => {
                ensure!(
                    !phrases.is_empty(),
                    "to compare phrases, list them in exercise.toml"
                );
                Self::Phrases(Phrases::new(phrases)?.into())
            }
        })
    }

    /// Applies `checker_args` to a `contest` matcher. Any other matcher is returned as it is.
    pub fn with_flags(self, flags: &[String]) -> Result<Self> {
        match self {
            Self::Contest(_) => other_graders::Flags::parse(flags).map(Self::Contest),
            other => Ok(other),
        }
    }

    /// Whether this is one of the ways in which VPL and GitHub Classroom compare, which `import` writes.
    pub fn is_another_graders(&self) -> bool {
        matches!(self, Self::Plain(..))
    }

    /// Whether the golden is a regular expression, and not an output.
    pub fn takes_an_expression(&self) -> bool {
        matches!(self, Self::Plain(Mode::Regex | Mode::TrimmedRegex, _))
    }

    /// With no filter before it. Results cannot be told from their dress in one text alone, so here it all counts.
    pub fn mismatch(&self, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
        match self {
            _ if golden == actual && !self.takes_an_expression() => None,
            Self::Contest(flags) => flags.mismatch(golden, actual),
            Self::Plain(_, way) => {
                let returns = memchr::memchr_iter(b'\r', actual).map(|at| (at..at + 1, &b""[..]));
                through(&golden.into(), &View::replacing(actual, returns), way)
            }
            Self::Exact => whole::exact(golden, actual),
            Self::Spacing | Self::Numbers | Self::Results => whole::spacing(golden, actual),
            Self::Tokens => whole::tokens(golden, actual),
            Self::Phrases(phrases) => phrases.mismatch(golden, actual),
        }
    }

    /// Whether all of the output's text counts, as opposed to only some phrases or values.
    pub fn reads_all_text(&self) -> bool {
        match self {
            Self::Exact | Self::Spacing | Self::Tokens | Self::Contest(_) => true,
            Self::Plain(mode, _) => matches!(mode, Mode::Whole | Mode::Trimmed),
            Self::Numbers | Self::Results | Self::Phrases(_) => false,
        }
    }

    /// The phrases, if all other text is free.
    pub fn phrases(&self) -> Option<&Phrases> {
        match self {
            Self::Phrases(phrases) => Some(phrases),
            _ => None,
        }
    }

    /// The matcher that goes with this one for stderr, which is compared whole.
    pub fn for_stderr(&self) -> Self {
        match self.reads_all_text() {
            true => self.clone(),
            false => Self::Spacing,
        }
    }
}
