//! Finds where a captured case goes, and loads it apart from whatever else its folder holds.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::grader::compare::Mode;
use crate::grader::disk::{self, read};
use crate::grader::exercise::{Exercise, Goldens, Origin, Overrides, Part, Settings, part_of};
use crate::grader::model::{Files, LimitSettings};
use crate::grader::text;
use crate::grader::warnings::Warnings;

const SETTINGS: &str = "exercise.toml";

/// Where a captured case goes.
pub struct Place {
    /// The nearest folder around it with an `exercise.toml`, or else its own.
    pub folder: PathBuf,
    /// The case's path in `folder`.
    pub name: String,
}

impl Place {
    pub fn of(case: &Path) -> Result<Self> {
        let text = case.to_str().context("the name of a case must be UTF-8")?;
        let text = text.strip_suffix(".in").unwrap_or(text);
        let last = text.rsplit('/').next().unwrap_or(text);
        let is_a_name = part_of(&format!("{last}.out")) == Some((last, Part::Golden(0)));
        ensure!(
            is_a_name && !last.is_empty() && !last.starts_with('.'),
            "{text} cannot name a case; write FOLDER/NAME, as in tests/login"
        );
        let case = Path::new(text);
        let folders = || {
            case.ancestors()
                .skip(1)
                .take_while(|folder| !folder.ends_with(".."))
        };
        let folder = folders().find(|folder| folder.join(SETTINGS).is_file());
        let folder = folder.or(case.parent()).unwrap_or(case);
        Ok(Self {
            name: case.strip_prefix(folder)?.to_string_lossy().into(),
            folder: if folder == Path::new("") {
                ".".into()
            } else {
                folder.into()
            },
        })
    }

    /// The settings and the files of this case alone, since the folder may hold anything else.
    fn files(&self) -> Result<Files> {
        disk::recover(&self.folder)?;
        let mut files = Files::default();
        let case = self.folder.join(&self.name);
        let Some(beside) = case.parent().filter(|folder| folder.exists()) else {
            return Ok(files);
        };
        for entry in fs::read_dir(beside)? {
            let path = entry?.path();
            let name = path.strip_prefix(&self.folder)?.to_string_lossy();
            let slash = if path.is_dir() { "/" } else { "" };
            if part_of(&format!("{name}{slash}")).is_some_and(|(case, _)| case == self.name) {
                files.insert_tree(&name, &path)?;
            }
        }
        Ok(files)
    }

    /// A file that makes this a case already. What a case is given may be written beforehand.
    pub fn taken(&self) -> Result<Option<PathBuf>> {
        let is_given = |part: Part| {
            matches!(
                part,
                Part::Arguments | Part::Environment | Part::Seed | Part::Before(_)
            )
        };
        let is_taken = |name: &String| part_of(name).is_some_and(|(_, part)| !is_given(part));
        let file = self.files()?.contents.into_keys().find(is_taken);
        Ok(file.map(|name| self.folder.join(name)))
    }

    /// An exercise of this one case, with `script` as its script.
    pub fn load(
        &self,
        script: &[u8],
        limits: LimitSettings,
        warnings: &Warnings,
    ) -> Result<Exercise> {
        let mut files = self.files()?;
        files
            .contents
            .insert(format!("{}.in", self.name), script.into());
        exercise_of(
            &self.folder,
            files,
            std::slice::from_ref(&self.name),
            limits,
            warnings,
        )
    }
}

/// The `exercise.toml` of `folder`, or the defaults if it has none.
pub fn settings_in(folder: &Path) -> Result<Settings> {
    let settings = Settings::parse(&read(&folder.join(SETTINGS))?.unwrap_or_default());
    settings.with_context(|| format!("exercise {}", folder.display()))
}

/// An exercise of the cases with these `names`, whose `files` are given, under the settings of `folder` that bear on them.
pub(super) fn exercise_of(
    folder: &Path,
    mut files: Files,
    names: &[String],
    limits: LimitSettings,
    warnings: &Warnings,
) -> Result<Exercise> {
    if let Some(bytes) = read(&folder.join(SETTINGS))? {
        Settings::parse(&bytes)?;
        // The other keys are about grades, and name files and cases that are not loaded here.
        let mut settings: toml::Table = toml::from_str(&text::read(&bytes))?;
        let groups = settings.remove("group");
        settings.retain(|key, _| {
            [
                "masks",
                "questions",
                "limits",
                "input",
                "keep_bom",
                "keep_bytes",
            ]
            .contains(&key)
        });
        let own_groups = names
            .iter()
            .map(|name| group_of(name, groups.as_ref()).into());
        settings.insert("group".into(), toml::Value::Array(own_groups.collect()));
        files
            .contents
            .insert(SETTINGS.into(), settings.to_string().into());
    }
    let overrides = Overrides {
        compare: Some(Mode::Exact),
        limits,
    };
    limits.validate()?;
    Exercise::from_files(
        Origin::Folder(folder.into()),
        files,
        Goldens::ToBeRecorded,
        overrides,
        warnings,
    )
}

/// A group for the case `name` alone, with the masks and the questions that the `groups` around it set.
fn group_of(name: &str, groups: Option<&toml::Value>) -> toml::Table {
    let groups = groups.and_then(toml::Value::as_array).into_iter().flatten();
    let named = groups.filter_map(|group| {
        Some((
            text::composed(group.get("name")?.as_str()?),
            group.as_table()?,
        ))
    });
    let mut around: Vec<_> = named
        .filter(|(folder, _)| Path::new(&text::composed(name)).starts_with(folder))
        .collect();
    around.sort_by_key(|(folder, _)| folder.len());
    let keys = around.into_iter().flat_map(|(_, group)| group.clone());
    let keys = keys.filter(|(key, _)| key == "masks" || key == "questions");
    keys.chain([("name".into(), name.into())]).collect()
}
