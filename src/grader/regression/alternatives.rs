//! Keeps `record` and `capture` from losing an alternative golden, `NAME.alt1.out`, which the teacher may have written by hand.

use std::path::Path;

use anyhow::Result;

use crate::grader::disk::Batch;
use crate::grader::exercise::{Case, Exercise};
use crate::grader::runner::reference::Manifest;
use crate::grader::warnings::Warnings;

/// Looks at what `batch` does to each alternative. One whose text would be lost is copied to a backup. One
/// that stays beside a changed first golden is pointed out, since it may be out of date too.
pub fn protect(exercise: &Exercise, batch: &mut Batch, warnings: &Warnings) -> Result<()> {
    for case in exercise.cases().filter(|case| case.expected.len() > 1) {
        let mut after = Vec::new();
        for name in &case.golden_files {
            after.push(batch.read(name)?);
        }
        let holds = |place: usize, golden: &[u8]| after[place].as_deref() == Some(golden);
        let has_new_first = !holds(0, &case.expected[0].golden);
        for (place, name) in case.golden_files.iter().enumerate().skip(1) {
            let golden = &case.expected[place].golden;
            if holds(place, golden) && has_new_first {
                warnings.add(format!(
                    "{name} is kept, and still passes a program; delete it if it is out of date"
                ));
            } else if !holds(place, golden) && is_lost(case, name, golden, batch)? {
                let backup = free_name(name, batch)?;
                warnings.add(format!(
                    "the reference does not give {name}, which is kept as {backup}"
                ));
                batch.write(backup, golden.clone());
            }
        }
    }
    Ok(())
}

/// Whether no golden of the case will have this text, and `generate` did not write it.
fn is_lost(case: &Case, name: &str, golden: &[u8], batch: &Batch) -> Result<bool> {
    let has_moved = batch.written().any(|(path, bytes)| {
        let is_own = path
            .to_str()
            .is_some_and(|path| path.starts_with(&format!("{}.", case.name)));
        is_own && case.comparison.masks.equate(golden, bytes)
    });
    let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
    Ok(!has_moved && !Manifest::read(&batch.path(Path::new(folder)))?.vouches_for(file))
}

fn free_name(name: &str, batch: &Batch) -> Result<String> {
    let (mut backup, mut number) = (format!("{name}.bak"), 1);
    while batch.read(&backup)?.is_some() {
        number += 1;
        backup = format!("{name}.{number}.bak");
    }
    Ok(backup)
}
