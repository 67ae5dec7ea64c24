//! Points as the legacy version's default grader gives them, and as the drafts after it do.
//!
//! Each folder has a verdict and a score, made from those of its cases and folders. A folder that is
//! rejected scores nothing.

use anyhow::Result;

use super::{Points, Share, unsupported};
use crate::grader::exercise::package::data::{Data, SAMPLE, SECRET, Tree};

/// The rule by which a legacy package accepts a folder of tests.
#[derive(Clone, Copy, PartialEq)]
enum Accepted {
    IfAllPass,
    IfSomePass,
    Always,
}

/// What a folder's keys say, with those that it inherits.
struct Policy<'a> {
    accepted: Accepted,
    /// `sum`, `avg`, `min` or `max`.
    aggregation: &'a str,
    /// Nothing after the first rejected case or folder is run.
    breaks: bool,
    points_of_case: f64,
}

/// How a case or a folder scores. With one share, it is all or nothing.
struct Scored {
    shares: Vec<Share>,
    accepted: Accepted,
}

impl Scored {
    fn total(&self) -> f64 {
        self.shares.iter().map(|share| share.weight).sum()
    }
}

pub fn refuse_custom_grader(data: &Data) -> Result<()> {
    if data.grading.as_deref() == Some("custom") {
        return Err(unsupported(&data.path, "grading: custom"));
    }
    Ok(())
}

pub fn points(tree: &Tree) -> Result<Points> {
    for data in tree.data.values() {
        refuse_custom_grader(data)?;
        if data.reject_score.is_some_and(|points| points != 0.0) {
            return Err(unsupported(&data.path, "a reject_score other than 0"));
        }
    }
    let secret = score(tree, SECRET, policy)?;
    let sample_penalty = if tree.has_cases_in(SAMPLE) {
        sample_penalty(tree, &secret)?
    } else {
        0.0
    };
    Ok(Points {
        secret: secret.shares,
        sample_penalty,
    })
}

pub fn draft_points(tree: &Tree) -> Result<Points> {
    Ok(Points {
        secret: score(tree, SECRET, draft_policy)?.shares,
        sample_penalty: 0.0,
    })
}

fn grader_flags<'a>(tree: &'a Tree, folder: &str) -> Vec<&'a str> {
    let flags = tree.inherited(folder, |data| data.grader_flags.as_ref());
    flags
        .iter()
        .flat_map(|flags| &flags.0)
        .map(String::as_str)
        .collect()
}

fn policy<'a>(tree: &'a Tree, folder: &str) -> Policy<'a> {
    let flags = grader_flags(tree, folder);
    let last_of = |modes: &[&str]| flags.iter().copied().rfind(|flag| modes.contains(flag));
    let accepted =
        if last_of(&["worst_error", "first_error", "always_accept"]) == Some("always_accept") {
            Accepted::Always
        } else if flags.contains(&"accept_if_any_accepted") {
            Accepted::IfSomePass
        } else {
            Accepted::IfAllPass
        };
    Policy {
        accepted,
        aggregation: last_of(&["sum", "avg", "min", "max"]).unwrap_or("sum"),
        breaks: tree.inherited(folder, |data| data.on_reject.as_deref()) != Some("continue"),
        points_of_case: tree
            .inherited(folder, |data| data.accept_score)
            .unwrap_or(1.0),
    }
}

fn draft_policy<'a>(tree: &'a Tree, folder: &str) -> Policy<'a> {
    Policy {
        accepted: Accepted::Always,
        aggregation: tree
            .inherited(folder, |data| data.scoring.as_ref()?.aggregation.as_deref())
            .unwrap_or("sum"),
        breaks: false,
        points_of_case: tree
            .inherited(folder, |data| data.scoring.as_ref()?.score)
            .unwrap_or(1.0),
    }
}

fn score(
    tree: &Tree,
    folder: &str,
    policy_of: for<'a> fn(&'a Tree, &str) -> Policy<'a>,
) -> Result<Scored> {
    let policy = policy_of(tree, folder);
    let mut parts = Vec::new();
    for name in tree.children(folder) {
        if tree.cases.contains(name) {
            parts.push(Scored {
                shares: vec![Share::new(name, policy.points_of_case)],
                accepted: Accepted::IfAllPass,
            });
        } else {
            parts.push(score(tree, name, policy_of)?);
        }
    }
    let all_are = |accepted| parts.iter().all(|part| part.accepted == accepted);
    let accepted = match &parts[..] {
        _ if policy.accepted == Accepted::Always || all_are(Accepted::Always) => Accepted::Always,
        [only] => only.accepted,
        _ if policy.accepted == Accepted::IfSomePass || all_are(Accepted::IfAllPass) => {
            policy.accepted
        }
        _ => {
            return Err(unsupported(
                folder,
                "a verdict from folders with different grader_flags, without accept_if_any_accepted,",
            ));
        }
    };

    let totals = parts.iter().map(Scored::total);
    let scale = if policy.aggregation == "avg" {
        1.0 / parts.len() as f64
    } else {
        1.0
    };
    let are_whole = parts.iter().all(|part| part.shares.len() == 1);
    if accepted == Accepted::IfAllPass
        || (are_whole && (policy.aggregation == "min" || parts.len() == 1))
    {
        let total = match policy.aggregation {
            "min" => totals.fold(f64::INFINITY, f64::min),
            "max" => totals.fold(0.0, f64::max),
            _ => totals.sum::<f64>() * scale,
        };
        return Ok(Scored {
            shares: vec![Share::new(folder, total)],
            accepted,
        });
    }
    if parts.len() > 1 && ["min", "max"].contains(&policy.aggregation) {
        return Err(unsupported(
            folder,
            &format!("{} of partial scores", policy.aggregation),
        ));
    }
    let can_stop_early = parts
        .iter()
        .rev()
        .skip(1)
        .any(|part| part.accepted != Accepted::Always);
    if policy.breaks && can_stop_early {
        return Err(unsupported(
            folder,
            "on_reject: break (the default) in a folder that adds up partial scores",
        ));
    }
    let shares = parts.into_iter().flat_map(|part| part.shares);
    Ok(Scored {
        shares: shares
            .map(|share| Share::new(&share.name, share.weight * scale))
            .collect(),
        accepted,
    })
}

/// What failing a sample costs, by the keys of `data/` itself: everything or nothing.
fn sample_penalty(tree: &Tree, secret: &Scored) -> Result<f64> {
    let (root, samples) = (policy(tree, "data"), policy(tree, SAMPLE));
    let is_ignored = grader_flags(tree, "data").contains(&"ignore_sample");
    let needs_both = !is_ignored && root.accepted == Accepted::IfAllPass;
    // If secret must pass whole for anything to be earned, the samples' own points change no percentage.
    let is_all_or_nothing = needs_both
        && secret.accepted == Accepted::IfAllPass
        && samples.accepted == Accepted::IfAllPass;
    let adds_nothing = samples.points_of_case == 0.0 && root.aggregation != "min";
    if !(is_ignored || is_all_or_nothing || adds_nothing) {
        return Err(unsupported(
            "data",
            "a score that counts the samples, without grader_flags: ignore_sample,",
        ));
    }
    match samples.accepted {
        _ if !needs_both && !root.breaks => Ok(0.0),
        Accepted::Always => Ok(0.0),
        Accepted::IfAllPass => Ok(100.0),
        Accepted::IfSomePass => Err(unsupported(
            SAMPLE,
            "accept_if_any_accepted, where data needs the samples,",
        )),
    }
}
