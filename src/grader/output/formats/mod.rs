//! The formats that a [`Report`] is written in.

mod github;
mod gradescope;
pub mod junit;
mod rubric;
pub mod text;
mod vpl;

use crate::grader::model::Report;

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
    Junit,
    Gradescope,
    Github,
    Vpl,
}

impl Format {
    pub fn render(self, report: &Report) -> anyhow::Result<String> {
        match self {
            Self::Text => Ok(text::render(report)),
            Self::Json => Ok(serde_json::to_string_pretty(report)? + "\n"),
            Self::Junit => junit::render(report),
            Self::Gradescope => gradescope::render(report),
            Self::Github => github::render(report),
            Self::Vpl => vpl::render(report),
        }
    }
}
