//! A package's points, as rules with weights.
//!
//! Our score is a sum over rules that are each all or nothing. A way of scoring that is no such sum
//! is refused, by the name of its key.

mod current;
mod legacy;

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, bail};

use super::data::{Data, SAMPLE, SECRET, Tree, parent};
use super::problem::Problem;

/// A folder or a case that earns its weight only if all of it passes.
pub struct Share {
    pub name: String,
    pub weight: f64,
}

pub struct Points {
    pub secret: Vec<Share>,
    /// The points, of 100, that failing a sample costs. Passing them earns none.
    pub sample_penalty: f64,
}

impl Share {
    fn new(name: &str, weight: f64) -> Self {
        Self {
            name: name.into(),
            weight,
        }
    }
}

fn unsupported(place: &str, what: &str) -> anyhow::Error {
    anyhow!(
        "{place}: {what} is not supported; to score in another way, write [[group]]s with weights in exercise.toml"
    )
}

pub fn of(problem: &Problem, tree: &Tree) -> Result<Points> {
    let find = |key: fn(&Data) -> Option<&'static str>| {
        let mut files = tree.data.values();
        files.find_map(|data| Some(format!("{}: {}", data.path, key(data)?)))
    };
    let (legacy, draft, current) = (
        find(Data::legacy_key),
        find(Data::draft_key),
        find(Data::current_key),
    );
    if !problem.is("scoring") {
        let accept_score = find(|data| data.accept_score.map(|_| "accept_score"));
        if let Some(key) = current.or(draft).or(accept_score) {
            bail!("{key} needs `type: scoring` in problem.yaml");
        }
        return pass_fail(tree);
    }
    match (legacy, draft, current) {
        (Some(one), Some(other), _) | (Some(one), _, Some(other)) | (_, Some(one), Some(other)) => {
            bail!("{one} and {other} are of different versions of the format; keep to one")
        }
        (Some(_), _, _) => legacy::points(tree),
        (_, Some(_), _) => legacy::draft_points(tree),
        (_, _, None) if problem.is_legacy() => legacy::points(tree),
        _ => current::points(tree),
    }
}

/// A pass-fail problem has no points of its own, so each secret folder weighs the same.
fn pass_fail(tree: &Tree) -> Result<Points> {
    for data in tree.data.values() {
        legacy::refuse_custom_grader(data)?;
        for flag in data.grader_flags.iter().flat_map(|flags| &flags.0) {
            if ["always_accept", "accept_if_any_accepted", "ignore_sample"].contains(&flag.as_str())
            {
                bail!(
                    "{}: grader_flags: {flag} needs `type: scoring` in problem.yaml",
                    data.path
                );
            }
        }
    }
    let folders = secret_folders(tree).into_iter();
    Ok(Points {
        secret: folders.map(|folder| Share::new(folder, 1.0)).collect(),
        sample_penalty: pass_fail_penalty(tree),
    })
}

fn secret_folders(tree: &Tree) -> BTreeSet<&str> {
    tree.cases_in(SECRET).filter_map(parent).collect()
}

/// What a failed sample costs in a pass-fail problem: as much as one secret folder.
pub fn pass_fail_penalty(tree: &Tree) -> f64 {
    100.0 / secret_folders(tree).len() as f64
}

/// A `[[group]]` table.
fn group(name: &str, weight: f64) -> toml::Table {
    toml::Table::from_iter([
        ("name".into(), name.into()),
        ("weight".into(), weight.into()),
    ])
}

impl Points {
    /// The `[[group]]` tables that score so.
    pub fn groups(&self, tree: &Tree) -> Vec<toml::Table> {
        let mut groups = Vec::new();
        if tree.has_cases_in(SAMPLE) {
            let mut samples = group(SAMPLE, 0.0);
            samples.insert("penalty".into(), self.sample_penalty.into());
            groups.push(samples);
        }
        groups.extend(
            self.secret
                .iter()
                .map(|share| group(&share.name, share.weight)),
        );
        groups
    }
}
