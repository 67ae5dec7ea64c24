//! `problem.yaml`, in the legacy version, in 2025-09 and in the drafts between.
//!
//! An unknown key is an error, as the format says: a misspelt `validator_flags` would change verdicts.
//! The keys that change no grade are `IgnoredAny`.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use toml::Table;

use crate::grader::text::yaml;

const VERSIONS: [&str; 7] = [
    "legacy",
    "legacy-icpc",
    "2025-09",
    "2025-09-draft",
    "2023-07",
    "2023-07-draft",
    "draft",
];
const TYPES: [&str; 5] = [
    "pass-fail",
    "scoring",
    "interactive",
    "multi-pass",
    "submit-answer",
];
const VALIDATIONS: [&str; 5] = ["default", "custom", "interactive", "score", "multi-pass"];
/// The format's code for each language that we build, and our name for it.
const LANGUAGES: [(&str, &str); 5] = [
    ("c", "c"),
    ("cpp", "cpp"),
    ("python3", "python"),
    ("java", "java"),
    ("rust", "rust"),
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Problem {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Words,
    validation: Words,
    pub validator_flags: Words,
    limits: Option<Limits>,
    languages: Words,
    allow_file_writing: Option<bool>,
    #[serde(alias = "scoring")]
    grading: Option<Grading>,
    pub constants: Option<BTreeMap<String, Value>>,
    name: IgnoredAny,
    uuid: IgnoredAny,
    version: IgnoredAny,
    author: IgnoredAny,
    credits: IgnoredAny,
    source: IgnoredAny,
    source_url: IgnoredAny,
    license: IgnoredAny,
    rights_owner: IgnoredAny,
    #[serde(alias = "embargo-until")]
    embargo_until: IgnoredAny,
    keywords: IgnoredAny,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Limits {
    time_limit: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<f64>,
    memory: Option<f64>,
    output: Option<f64>,
    code: Option<f64>,
    compilation_time: Option<f64>,
    compilation_memory: Option<f64>,
    validation_time: Option<f64>,
    validation_memory: Option<f64>,
    validation_output: Option<f64>,
    validation_passes: IgnoredAny,
    time_safety_margin: IgnoredAny,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
    time_limit_to_tle: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Grading {
    objective: Option<String>,
    show_test_data_groups: IgnoredAny,
}

/// A string of words, a list of them, or a map that has them as its `flags`.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub struct Words(pub Vec<String>);

impl From<Value> for Words {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::Null => Vec::new(),
            Value::String(text) => text.split_whitespace().map(Into::into).collect(),
            Value::Array(list) => list.into_iter().flat_map(|one| Self::from(one).0).collect(),
            Value::Object(mut map) => Self::from(map.remove("flags").unwrap_or_default()).0,
            other => vec![other.to_string()],
        })
    }
}

/// Refuses a value of `key` that is not among those `known`.
pub fn ensure_known<'a>(
    key: &str,
    words: impl IntoIterator<Item = &'a String>,
    known: &[&str],
) -> Result<()> {
    for word in words {
        ensure!(
            known.contains(&word.as_str()),
            "{key}: {word:?} is none of {}",
            known.join(", ")
        );
    }
    Ok(())
}

impl Problem {
    /// Reads the file, and refuses what no setting of ours can stand for.
    pub fn parse(text: &str) -> Result<Self> {
        let problem: Self = yaml::parse(text)?;
        ensure_known(
            "problem_format_version",
            &problem.problem_format_version,
            &VERSIONS,
        )?;
        ensure_known("type", &problem.kind.0, &TYPES)?;
        ensure_known("validation", &problem.validation.0, &VALIDATIONS)?;
        for kind in ["multi-pass", "submit-answer"] {
            ensure!(!problem.is(kind), "type: {kind} is not supported");
        }
        ensure!(
            !problem.is("score"),
            "validation: score is not supported, since a case here passes or fails"
        );
        let objective = problem
            .grading
            .as_ref()
            .and_then(|own| own.objective.as_ref());
        if let Some(objective) = objective.filter(|own| *own != "max") {
            bail!(
                "objective: {objective} is not supported, since a higher score here is a better one"
            );
        }
        ensure!(
            problem.allow_file_writing != Some(false),
            "allow_file_writing: false is not supported, since a program may write in its own folder; remove the key"
        );
        ensure!(
            problem.limits.is_none_or(|limits| limits.code.is_none()),
            "limits: code is not supported; remove the key to take a source of any size"
        );
        Ok(problem)
    }

    pub fn is_legacy(&self) -> bool {
        (self.problem_format_version.as_ref()).is_none_or(|version| version.starts_with("legacy"))
    }

    /// Whether `word` describes the problem. One version says so in `type`, and the other in `validation`.
    pub fn is(&self, word: &str) -> bool {
        (self.kind.0.iter().chain(&self.validation.0)).any(|own| own == word)
    }

    /// The `[limits]` table. `has_cpu_seconds` says that `exercise.toml` sets the time limit.
    pub fn limits(&self, has_cpu_seconds: bool) -> Result<Table> {
        let limits = self.limits.unwrap_or_default();
        for (key, value) in [
            ("time_multiplier", limits.time_multiplier),
            (
                "ac_to_time_limit",
                limits.time_multipliers.and_then(|own| own.ac_to_time_limit),
            ),
            ("time_resolution", limits.time_resolution),
        ] {
            ensure!(
                value.is_none() || limits.time_limit.is_some() || has_cpu_seconds,
                "limits: {key} is not supported, since the package's submissions are not timed; \
                 set time_limit, or cpu_seconds under [limits] in exercise.toml"
            );
        }
        let mut table = Table::new();
        for (key, value) in [
            ("cpu_seconds", limits.time_limit),
            ("memory_mib", limits.memory),
            ("output_mib", limits.output),
            ("build_seconds", limits.compilation_time),
            ("build_memory_mib", limits.compilation_memory),
            ("checker_seconds", limits.validation_time),
            ("checker_memory_mib", limits.validation_memory),
            ("checker_output_mib", limits.validation_output),
        ] {
            if let Some(value) = value {
                table.insert(key.into(), value.into());
            }
        }
        Ok(table)
    }

    /// Our names for the languages that the problem allows, or none if it allows all.
    pub fn languages(&self) -> Result<Option<Vec<&'static str>>> {
        let codes = &self.languages.0;
        if codes.is_empty() || codes == &["all"] {
            return Ok(None);
        }
        let ours: Vec<_> = LANGUAGES
            .iter()
            .filter(|(code, _)| codes.iter().any(|own| own == code))
            .map(|&(_, name)| name)
            .collect();
        ensure!(
            !ours.is_empty(),
            "languages: none of {} is supported",
            codes.join(", ")
        );
        Ok(Some(ours))
    }
}
