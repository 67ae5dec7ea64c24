//! Decides what is hidden from students. Feedback, `generate` and `pack` all go by [`Groups::hides`].

use anyhow::Result;

use super::groups::{Groups, Visibility, place};
use super::role::{Role, WORDINGS};
use super::{Exercise, part_of, patterns, settings};
use crate::grader::model::Files;
use crate::grader::text;

impl Groups {
    /// Whether the case or the folder called `name` is hidden.
    ///
    /// The nearest folder around it that says anything decides. A folder says so with its group's
    /// `visibility`, or else by being called `secret`, as in contest problems. So `data/secret` stays hidden
    /// inside a visible `data`, and `examen/a` is hidden with `examen` even if it has a group of its own.
    pub fn hides(&self, name: &str) -> bool {
        for folder in place(name).ancestors() {
            if let Some(visibility) = self.of(folder).and_then(|group| group.visibility) {
                return visibility == Visibility::Hidden;
            }
            let own_name = folder.file_name().unwrap_or_default();
            if own_name.eq_ignore_ascii_case("secret") {
                return true;
            }
        }
        false
    }
}

impl Exercise {
    /// The files that may be published to students: what grading needs of the visible cases, and the settings
    /// without their comments. A built-in reference is public already, so its visible patterns stay.
    pub fn public_files(&self) -> Result<Files> {
        let has_own_reference = self.settings.reference_path().is_some();
        let is_public = |path: &str| match Role::of(path, &self.settings) {
            Some(Role::Settings | Role::Wordings | Role::Checker | Role::Support) => true,
            Some(Role::Case) => part_of(path).is_some_and(|(case, _)| !self.hides(case)),
            Some(Role::Pattern) if !has_own_reference => {
                patterns::split(path).is_some_and(|(folder, _)| !self.hides(folder))
            }
            Some(Role::Pattern | Role::Reference) | None => false,
        };
        let mut files = Files::default();
        files.add_renamed(self.origin.files()?, |path| {
            is_public(path).then(|| path.into())
        });
        for name in [settings::FILE_NAME, WORDINGS] {
            if let Some(bytes) = files.contents.get_mut(name) {
                let table: toml::Table = toml::from_str(&text::read(bytes))?;
                *bytes = table.to_string().into();
            }
        }
        Ok(files)
    }
}
