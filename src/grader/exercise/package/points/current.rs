//! Points as version 2025-09 gives them: `max_score`, `score_aggregation` and `require_pass`.

use anyhow::{Result, bail, ensure};

use super::{Points, Share, unsupported};
use crate::grader::exercise::package::data::{Data, SECRET, Tree, parent};

pub fn points(tree: &Tree) -> Result<Points> {
    let secret = tree.data.get(SECRET);
    let aggregation = secret
        .and_then(|data| data.score_aggregation.as_deref())
        .unwrap_or("sum");
    let groups: Vec<(&str, &Data)> = tree
        .children(SECRET)
        .filter(|name| !tree.cases.contains(*name))
        .filter_map(|name| Some((name, tree.data.get(name)?)))
        .collect();
    let is_summed = |data: &Data| data.score_aggregation.as_deref() == Some("sum");

    let shares = if aggregation != "sum" {
        if let Some((_, data)) = groups.iter().find(|(_, data)| is_summed(data)) {
            let what = format!("score_aggregation: sum, where secret has {aggregation},");
            return Err(unsupported(&data.path, &what));
        }
        vec![Share::new(SECRET, 1.0)]
    } else if groups.is_empty() {
        if let Some(data) = secret.filter(|data| data.max_score.is_some()) {
            max_score(data)?;
        }
        each_case(tree, SECRET, 100.0)
    } else {
        if let Some(loose) = tree
            .children(SECRET)
            .find(|name| groups.iter().all(|(group, _)| group != name))
        {
            bail!(
                "{loose} is in no group, and so has no points; put it in a folder with a test_group.yaml"
            );
        }
        let mut shares = Vec::new();
        for &(name, data) in &groups {
            if is_summed(data) {
                shares.extend(each_case(tree, name, max_score(data)?));
            } else {
                shares.push(Share::new(name, max_score(data)?));
            }
        }
        shares
    };

    let mut needs_samples = false;
    for (name, data) in &tree.data {
        if let Some(key) = data.current_key() {
            ensure!(
                name == SECRET || parent(name) == Some(SECRET),
                "{}: {key} is only for {SECRET} and the folders directly in it",
                data.path
            );
        }
        // Where all of secret is one rule, any failure in it already costs everything.
        let holds_for_all = name == SECRET || shares.len() == 1;
        for required in &data.require_pass.0 {
            if required == "sample" && holds_for_all {
                needs_samples = true;
            } else if shares.len() > 1 {
                return Err(unsupported(
                    &data.path,
                    &format!("require_pass: {required}"),
                ));
            }
        }
    }
    Ok(Points {
        secret: shares,
        sample_penalty: if needs_samples { 100.0 } else { 0.0 },
    })
}

fn each_case(tree: &Tree, folder: &str, points: f64) -> Vec<Share> {
    let each = points / tree.cases_in(folder).count() as f64;
    tree.cases_in(folder)
        .map(|case| Share::new(case, each))
        .collect()
}

/// A group's `max_score`. It must be a number, since otherwise only a validator could give points.
fn max_score(data: &Data) -> Result<f64> {
    let text = data.max_score.as_deref().unwrap_or("unbounded");
    let points = text
        .parse()
        .ok()
        .filter(|points| (0.0..=1e6).contains(points));
    points.ok_or_else(|| match data.max_score {
        Some(_) => unsupported(&data.path, &format!("max_score: {text}")),
        None => unsupported(&data.path, "a group without max_score"),
    })
}
