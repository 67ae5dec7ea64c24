//! Keeps `record` and `capture` from losing a golden that the teacher may have written by hand.

use super::Manifest;
use crate::grader::disk::Batch;
use crate::grader::exercise::Exercise;
use crate::grader::model::{Case, Result};
use crate::grader::warnings::Warnings;

/// Looks at what `batch` does to each golden, and has it keep a copy of any hand-written one that it would lose.
/// An alternative that stays beside a changed first golden is pointed out, since it may be out of date too.
pub fn protect(exercise: &Exercise, batch: &mut Batch, warnings: &Warnings) -> Result<()> {
    for case in exercise.cases() {
        let mut has_new_first = false;
        for (place, name) in case.golden_files.iter().enumerate() {
            let golden = &case.expected[place].golden;
            let stays = batch.read(name)?.as_ref() == Some(golden);
            has_new_first |= place == 0 && !stays;
            if stays && has_new_first {
                warnings.add(format!(
                    "{name} is kept, and still passes a program; delete it if it is out of date"
                ));
            } else if !stays
                && is_hand_written(case, place, batch)?
                && !has_moved(case, golden, batch)
            {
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

/// Whether the golden at `place` is a generated one that was edited since, an alternative, or an imported one.
/// Any other is `record`'s to replace.
fn is_hand_written(case: &Case, place: usize, batch: &Batch) -> Result<bool> {
    let name = &case.golden_files[place];
    let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
    let manifest = Manifest::read(&batch.path(folder))?;
    if manifest.lists(file) {
        return Ok(!manifest.vouches_for(file));
    }
    Ok(place > 0 || case.expected[place].comparison.matcher.is_another_graders())
}

/// Whether `batch` writes this text as another golden of the case.
fn has_moved(case: &Case, golden: &[u8], batch: &Batch) -> bool {
    let prefix = format!("{}.", case.name);
    batch.written().any(|(path, bytes)| {
        path.to_string_lossy().starts_with(&prefix) && case.comparison.masks.equate(golden, bytes)
    })
}

fn free_name(name: &str, batch: &Batch) -> Result<String> {
    let (mut backup, mut number) = (format!("{name}.bak"), 1);
    while batch.read(&backup)?.is_some() {
        number += 1;
        backup = format!("{name}.{number}.bak");
    }
    Ok(backup)
}
