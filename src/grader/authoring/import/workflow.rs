//! The grader steps of a GitHub Classroom workflow.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_saphyr::Spanned;

use super::Draft;
use super::classroom::{self, Test};
use crate::grader::text::yaml;

const GRADERS: [&str; 2] = ["/autograding-io-grader", "/autograding-command-grader"];
/// They decide no grade.
const PLUMBING: [&str; 2] = ["actions/checkout", "/autograding-grading-reporter"];

#[derive(Default, Deserialize)]
struct Workflow {
    #[serde(default)]
    jobs: BTreeMap<String, Job>,
}

#[derive(Deserialize)]
struct Job {
    #[serde(default)]
    steps: Vec<Spanned<Step>>,
}

#[derive(Deserialize)]
struct Step {
    uses: Option<String>,
    with: Option<BTreeMap<String, Spanned<Option<String>>>>,
    #[serde(rename = "if")]
    condition: Option<IgnoredAny>,
}

pub fn read(text: &str) -> Result<Draft> {
    let workflow: Workflow = yaml::parse(text)?;
    let (mut draft, mut tests) = (Draft::default(), Vec::new());
    for step in workflow.jobs.into_values().flat_map(|job| job.steps) {
        let (line, step) = (step.referenced.line() as usize, step.value);
        let uses = step.uses.as_deref().unwrap_or_default().to_lowercase();
        let action = uses.split('@').next().unwrap_or_default();
        let is_among = |names: [&str; 2]| names.iter().any(|name| action.ends_with(name));
        match action {
            _ if is_among(PLUMBING) => {}
            _ if is_among(GRADERS) => {
                if step.condition.is_some() {
                    draft.note(line, "the step's `if` is not kept");
                }
                let test = test(line, step);
                match test.keys.values().find(|(_, text)| text.contains("${{")) {
                    Some((line, _)) => draft.leave_out(*line, "only GitHub can fill in ${{ }}"),
                    None => tests.push(test),
                }
            }
            "education/autograding" => draft.lose(
                line,
                "this step's tests are in .github/classroom/autograding.json; import that file",
            ),
            _ if action.ends_with("-grader") => {
                draft.leave_out(line, format!("{action} has no input and output to keep"));
            }
            _ => draft.note(line, "this step is no grader, and is not run"),
        }
    }
    tests.sort_by_key(|test| test.line);
    classroom::add(&tests, &mut draft);
    Ok(draft)
}

/// An action is given each value trimmed.
fn test(line: usize, step: Step) -> Test {
    let keys = step.with.into_iter().flatten().filter_map(|(key, text)| {
        let key = match &*key.to_lowercase() {
            "test-name" => "name",
            "setup-command" => "setup",
            "command" => "run",
            "expected-output" => "output",
            "comparison-method" => "comparison",
            "max-score" => "points",
            other => other,
        }
        .to_owned();
        let (line, text) = (text.referenced.line() as usize, text.value?);
        (!text.trim().is_empty()).then(|| (key, (line, text.trim().to_owned())))
    });
    Test {
        line,
        keys: keys.collect(),
    }
}
