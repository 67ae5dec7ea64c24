//! `--case`: which cases are run.

use std::collections::BTreeSet;
use std::path::Path;

use glob::Pattern;

use super::transcript::SUFFIX;
use crate::grader::exercise::Exercise;
use crate::grader::model::{Context, Result, ensure};
use crate::grader::text::composed;

/// Keeps the cases that any of `wanted` names, or all if there is none. Each must name some case.
pub fn select(exercises: &mut [&mut Exercise], folder: &Path, wanted: &[String]) -> Result<()> {
    if wanted.is_empty() {
        return Ok(());
    }
    let cases = exercises.iter().flat_map(|exercise| exercise.cases());
    let names: Vec<String> = cases.map(|case| composed(&case.name)).collect();
    let mut kept = BTreeSet::new();
    for word in wanted {
        let found =
            named(&names, &composed(word), folder).with_context(|| format!("--case {word}"))?;
        kept.extend(found);
    }
    for exercise in exercises {
        exercise.retain_cases(|case| kept.contains(&composed(&case.name)));
    }
    Ok(())
}

/// A whole name means that case alone. Anything else is a glob for a case or a folder, at any depth.
fn named<'a>(names: &'a [String], word: &str, folder: &Path) -> Result<Vec<&'a String>> {
    // As a shell completes it: with the folder before it, and a suffix.
    let inner = Path::new(word)
        .strip_prefix(folder)
        .ok()
        .and_then(Path::to_str);
    let forms = [Some(word), inner].into_iter().flatten();
    let forms = forms.flat_map(|form| {
        let suffixes = [".in", ".args", ".out", "/"].iter();
        [form]
            .into_iter()
            .chain(suffixes.filter_map(|suffix| form.strip_suffix(suffix)))
    });
    let forms = Vec::from_iter(forms);
    if let Some(name) = forms
        .iter()
        .find_map(|form| names.iter().find(|name| name == form))
    {
        return Ok(vec![name]);
    }
    let mut globs = Vec::new();
    for form in forms {
        Pattern::new(form).context("it is not a valid glob")?;
        for glob in [
            format!("**/{form}"),
            format!("**/{form}/*"),
            format!("**/{}.{SUFFIX}", form.trim_end_matches('*')),
        ] {
            globs.push(Pattern::new(&glob)?);
        }
    }
    let is_wanted = |name: &&String| globs.iter().any(|glob| glob.matches(name));
    let found = Vec::from_iter(names.iter().filter(is_wanted));
    ensure!(
        !found.is_empty(),
        "no case in {} has that name",
        folder.display()
    );
    Ok(found)
}
