//! The formats that a [`Report`] is written in, a file each.

mod github;
mod gradescope;
mod json;
mod junit;
mod rubric;
pub mod text;
mod vpl;

use crate::grader::model::Report;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Feedback for the student
    Text,
    /// The whole result, for programs
    Json,
    /// JUnit XML, for a CI system
    Junit,
    /// Gradescope's results.json
    Gradescope,
    /// The step output for GitHub Classroom's reporter: JSON in base64
    Github,
    /// Comments and a grade for Moodle VPL, from VPL_GRADEMIN to VPL_GRADEMAX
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
