//! The formats that a [`Report`] is written in, a file each.

mod github;
mod gradescope;
mod json;
mod junit;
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
            Self::Json => json::render(report),
            Self::Junit => junit::render(report),
            Self::Gradescope => gradescope::render(report),
            Self::Github => github::render(report),
            Self::Vpl => Ok(vpl::render(report, vpl::Scale::from_environment()?)),
        }
    }
}
