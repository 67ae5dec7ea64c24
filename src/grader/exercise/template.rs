//! `cotejo new`: the first files of an exercise.

use std::path::Path;

use anyhow::Result;

use super::settings;
use crate::grader::builtin::Builtin;
use crate::grader::model::Files;

const BLANK: &str = include_str!("template.toml");

/// Writes a blank exercise, or a copy of a built-in one. It never overwrites a file.
pub fn create(folder: &Path, from: Option<&Builtin>) -> Result<()> {
    let files = match from {
        Some(builtin) => Files::embedded(&builtin.files),
        None => Files::from_iter([(settings::FILE_NAME.into(), BLANK.into())]),
    };
    files.write_new(folder)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grader::exercise::Settings;

    #[test]
    fn every_example_in_the_template_is_valid_once_uncommented() {
        let is_example = |line: &&str| line.starts_with('[') || line.contains(" = ");
        let examples = BLANK
            .lines()
            .filter_map(|line| line.strip_prefix("# "))
            .filter(is_example);
        let settings = Settings::parse(Vec::from_iter(examples).join("\n").as_bytes()).unwrap();
        assert_eq!((settings.groups.len(), settings.phrases.len()), (1, 1));
    }
}
