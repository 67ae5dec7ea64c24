//! A package's cases, and the YAML files of its folders and cases.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::problem::{Words, ensure_known};
use crate::grader::model::Files;
use crate::grader::text::{self, yaml};

pub fn is_a_test(path: &str) -> bool {
    [SAMPLE, SECRET]
        .iter()
        .any(|folder| Path::new(path).starts_with(folder))
}

/// The folder that `path` describes, if it is a `testdata.yaml` or a `test_group.yaml`.
pub fn folder_of_group_file(path: &str) -> Option<&str> {
    let (folder, name) = path.rsplit_once('/')?;
    GROUP_FILES.contains(&name).then_some(folder)
}

pub const SAMPLE: &str = "data/sample";

pub const SECRET: &str = "data/secret";

pub const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

const GRADER_FLAGS: [&str; 9] = [
    "worst_error",
    "first_error",
    "always_accept",
    "accept_if_any_accepted",
    "ignore_sample",
    "sum",
    "avg",
    "min",
    "max",
];

/// `testdata.yaml`, `test_group.yaml`, or a case's own file. An unknown key is an error, and
/// the keys that change no grade are `IgnoredAny`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Data {
    /// The file's path, for messages.
    #[serde(skip)]
    pub path: String,
    output_validator_args: Option<Vec<String>>,
    output_validator_flags: Option<Words>,
    pub args: Option<Vec<String>>,

    /// A number, or `unbounded`.
    pub max_score: Option<String>,
    pub score_aggregation: Option<String>,
    pub require_pass: Words,
    static_validation_score: Option<IgnoredAny>,

    pub on_reject: Option<String>,
    pub grading: Option<String>,
    pub grader_flags: Option<Words>,
    pub accept_score: Option<f64>,
    pub reject_score: Option<f64>,

    pub scoring: Option<DraftScoring>,

    range: IgnoredAny,
    input_validator_flags: IgnoredAny,
    input_validator_args: IgnoredAny,
    static_validator_args: IgnoredAny,
    input_visualizer_args: IgnoredAny,
    output_visualizer_args: IgnoredAny,
    full_feedback: IgnoredAny,
    hint: IgnoredAny,
    description: IgnoredAny,
}

/// How the drafts between the two versions give points.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DraftScoring {
    pub score: Option<f64>,
    pub aggregation: Option<String>,
}

impl Data {
    fn parse(path: &str, bytes: &[u8]) -> Result<Self> {
        let mut data: Self = yaml::parse(&text::read(bytes))?;
        data.path = path.into();
        ensure_known(
            "score_aggregation",
            &data.score_aggregation,
            &["pass-fail", "sum", "min"],
        )?;
        ensure_known("on_reject", &data.on_reject, &["break", "continue"])?;
        ensure_known("grading", &data.grading, &["default", "custom"])?;
        ensure_known(
            "grader_flags",
            data.grader_flags.iter().flat_map(|flags| &flags.0),
            &GRADER_FLAGS,
        )?;
        let aggregation = data.scoring.iter().flat_map(|own| &own.aggregation);
        ensure_known("aggregation", aggregation, &["sum", "avg", "min", "max"])?;
        ensure!(
            data.static_validation_score.is_none(),
            "static_validation_score is not supported, since no static validator is run; remove the key"
        );
        if let Some(args) = &data.args {
            let has_break = args.iter().any(|word| word.contains(['\n', '\r']));
            ensure!(
                !has_break && !args.last().is_some_and(String::is_empty),
                "args: a line break, or an empty argument at the end, is not supported"
            );
        }
        Ok(data)
    }

    pub fn flags(&self) -> Option<Vec<String>> {
        let legacy = || Some(self.output_validator_flags.clone()?.0);
        self.output_validator_args.clone().or_else(legacy)
    }

    /// A key of this file that gives points as the legacy version does.
    pub fn legacy_key(&self) -> Option<&'static str> {
        first_set([
            ("accept_score", self.accept_score.is_some()),
            ("reject_score", self.reject_score.is_some()),
            ("grader_flags", self.grader_flags.is_some()),
            ("on_reject", self.on_reject.is_some()),
            ("grading", self.grading.is_some()),
        ])
    }

    /// A key of this file that gives points as 2025-09 does.
    pub fn current_key(&self) -> Option<&'static str> {
        first_set([
            ("max_score", self.max_score.is_some()),
            ("score_aggregation", self.score_aggregation.is_some()),
            ("require_pass", !self.require_pass.0.is_empty()),
        ])
    }

    pub fn draft_key(&self) -> Option<&'static str> {
        self.scoring.as_ref().map(|_| "scoring")
    }
}

fn first_set<const N: usize>(keys: [(&'static str, bool); N]) -> Option<&'static str> {
    keys.into_iter()
        .find(|&(_, is_set)| is_set)
        .map(|(key, _)| key)
}

/// The folder that holds a case or a folder.
pub fn parent(name: &str) -> Option<&str> {
    name.rsplit_once('/').map(|(folder, _)| folder)
}

/// Cases and folders are named by their paths in the package, as in `data/secret/1`.
pub struct Tree {
    pub cases: BTreeSet<String>,
    /// The keys of each folder and case that has a file of them.
    pub data: BTreeMap<String, Data>,
    /// The cases and folders directly in each folder that leads to a case.
    children: BTreeMap<String, BTreeSet<String>>,
}

impl Tree {
    /// The cases are found in `files`, and the YAML in `own`.
    pub fn read(files: &Files, own: &Files) -> Result<Self> {
        let cases: BTreeSet<String> = files
            .contents
            .keys()
            .filter(|path| is_a_test(path) && !path.contains(".files/"))
            .filter_map(|path| path.strip_suffix(".in"))
            .map(Into::into)
            .collect();
        let mut children = BTreeMap::<String, BTreeSet<String>>::new();
        for mut name in cases.iter().map(String::as_str) {
            while let Some(folder) = parent(name) {
                ensure!(
                    !cases.contains(folder),
                    "{folder}.in and the folder {folder} have one name; rename one"
                );
                children
                    .entry(folder.into())
                    .or_default()
                    .insert(name.into());
                name = folder;
            }
        }
        let mut data = BTreeMap::new();
        for (path, bytes) in &own.contents {
            let is_of_tests = is_a_test(path) && !path.contains(".files/");
            let name = match (folder_of_group_file(path), path.strip_suffix(".yaml")) {
                (Some(folder), _) if is_of_tests || folder == "data" => folder,
                (_, Some(case)) if cases.contains(case) => case,
                _ if is_of_tests => bail!(
                    "{path} would be ignored: it is no test_group.yaml or testdata.yaml, and no case has its name"
                ),
                _ => continue,
            };
            let keys = Data::parse(path, bytes).with_context(|| path.clone())?;
            let of_points = keys
                .legacy_key()
                .or(keys.current_key())
                .or(keys.draft_key());
            if let Some(key) = of_points.filter(|_| cases.contains(name)) {
                bail!("{path}: {key} is a key of a folder, and not of a case");
            }
            if let Some(twin) = data.insert(name.to_owned(), keys) {
                bail!("{} and {path} describe one folder; keep one", twin.path);
            }
        }
        Ok(Self {
            cases,
            data,
            children,
        })
    }

    /// The cases and folders directly in `folder`, in the order in which a contest runs them.
    pub fn children(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.children
            .get(folder)
            .into_iter()
            .flatten()
            .map(String::as_str)
    }

    pub fn has_cases_in(&self, folder: &str) -> bool {
        self.children.contains_key(folder)
    }

    /// The cases in `folder`, at any depth.
    pub fn cases_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = format!("{folder}/");
        let from_there = self.cases.range(prefix.clone()..).map(String::as_str);
        from_there.take_while(move |case| case.starts_with(&prefix))
    }

    /// The value of `key` in the nearest file that sets it, from `name` outwards.
    pub fn inherited<'a, T>(
        &'a self,
        name: &str,
        key: impl Fn(&'a Data) -> Option<T>,
    ) -> Option<T> {
        let mut places = std::iter::successors(Some(name), |name| parent(name));
        places.find_map(|place| key(self.data.get(place)?))
    }
}
