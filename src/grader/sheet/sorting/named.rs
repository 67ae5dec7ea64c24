//! The file that the teacher names for an exercise, in place of the one that was found.

use super::Sorted;
use crate::grader::sheet::file::Item;
use crate::grader::sheet::share::Share;
use crate::grader::text::composed;

impl Sorted<'_> {
    /// The name of each program in the delivery. That of a piece ends in its lines, as in `tp.py:3-10`.
    pub fn programs(&self) -> Vec<String> {
        let programs = self.files.iter().filter(|file| file.is_program());
        programs.map(Item::shown).collect()
    }

    /// The file called `name`, with those that it uses. Its folders may be left out, and its letter case may differ,
    /// as long as only one file fits.
    pub fn named(&self, exercise: usize, name: &str) -> Option<Share> {
        let name = composed(&name.replace('\\', "/"));
        let ending = format!("/{}", name.trim_start_matches("./").to_lowercase());
        let fits = |file: &&Item| format!("/{}", file.shown().to_lowercase()).ends_with(&ending);
        let fitting: Vec<_> = self.files.iter().filter(fits).collect();
        let file = match fitting[..] {
            [only] => only,
            _ => fitting.into_iter().find(|file| file.shown() == name)?,
        };
        Some(Share {
            lines: file.lines.clone(),
            ..self.with_what_they_use(exercise, vec![file])
        })
    }
}
