//! A person uses the program, and what they type is kept as a script.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::revise::{Behaviour, Revisions};
use super::{Changes, Scope, seen};
use crate::grader::compare::Mode;
use crate::grader::disk::{self, Batch, read};
use crate::grader::exercise::{
    Case, Exercise, Files, Goldens, LimitSettings, Origin, Overrides, Part, Settings, part_of,
};
use crate::grader::runner::Runner;
use crate::grader::runner::reference::{AuthoringContext, questions};
use crate::grader::sandbox::{End, Limits, Pause};
use crate::grader::text;
use crate::grader::text::teacher;
use crate::grader::warnings::Warnings;

const SETTINGS: &str = "exercise.toml";
/// A terminal's Ctrl-D.
const END_OF_INPUT: u8 = 4;
/// A program that asks again so often once its input has ended will never stop.
const MOST_ENDS: usize = 20;
const CPU_OF_A_SITTING: Duration = Duration::from_secs(600);

/// What the person has done since they were last asked.
pub enum Typed {
    Nothing,
    Line(Vec<u8>),
    End,
}

/// What happened on the terminal.
pub struct Sitting {
    /// The lines that the person typed.
    pub script: Vec<u8>,
    /// All that the program printed, on stdout and on stderr.
    pub shown: Vec<u8>,
}

/// Runs the program on a terminal. `person` is shown what it prints, and is told whether it waits.
pub fn sit(
    runner: &mut Runner,
    case: &Case,
    limits: Limits,
    mut person: impl FnMut(&[u8], bool) -> Result<Typed>,
) -> Result<Sitting> {
    let (mut script, mut shown, mut ends, mut failure) = (Vec::new(), Vec::new(), 0, None);
    let limits = Limits {
        cpu: limits.cpu.max(CPU_OF_A_SITTING),
        ..limits
    };
    let had_terminal = runner.talk(case, limits, &mut |printed, pause| {
        shown.extend_from_slice(printed);
        let typed = person(printed, pause == Pause::Waiting && ends == 0);
        match typed.map_err(|cause| failure = Some(cause)).ok()? {
            Typed::Nothing if ends == 0 => Some(Vec::new()),
            Typed::Line(mut line) => {
                script.extend(&line);
                line.extend((!line.ends_with(b"\n")).then_some(END_OF_INPUT));
                Some(line)
            }
            // A pipe that has ended says so to every read, and a terminal only to one.
            Typed::Nothing | Typed::End => {
                ends += 1;
                (ends <= MOST_ENDS).then_some(vec![END_OF_INPUT])
            }
        }
    })?;
    ensure!(
        had_terminal,
        "this needs a pseudo-terminal, and the machine has none"
    );
    runner.redact_paths(&mut shown, case);
    failure.map_or(Ok(Sitting { script, shown }), Err)
}

/// Pipes in the script of the sitting, and returns the changes that make that run the case's only golden.
/// It fails unless the run ends by itself and prints what the person saw.
pub fn replay<'a>(
    context: &AuthoringContext<'a>,
    folder: &'a Path,
    sitting: &Sitting,
) -> Result<Changes<'a>> {
    let case = context
        .exercise
        .cases()
        .next()
        .context("the case is missing")?;
    let mut oracle = context.oracle()?;
    let run = oracle.observe(case)?.run;
    let End::Exited(status) = run.end else {
        bail!("with that script piped in, the program {}", run.end);
    };
    ensure!(
        seen::is_the_same(sitting, &run, &case.comparison.masks),
        "with that script piped in, the program does not print what it just did on the terminal. It may draw \
         random numbers, print the time (list that under `masks`), or read a pipe in another way, as Node's \
         readline does. Piped, it prints:{}",
        teacher::quoted(&[&run.stdout[..], &run.stderr].concat())
    );
    let behaviour = Behaviour {
        status,
        stderr: run.stderr,
        files: oracle.left(case)?,
    };
    let mut revisions = Revisions::new(folder, case);
    revisions.add_all_goldens(vec![run.stdout]);
    revisions.add(behaviour, Scope::Everything)?;
    Ok(Changes::new(folder, vec![case], vec![revisions.finish()]))
}

/// Adds the golden's questions to `batch`. The exercise's other cases, if they can be read, help to tell them.
pub fn stage_questions(
    context: &AuthoringContext,
    place: &Place,
    limits: LimitSettings,
    batch: &mut Batch,
) -> Result<questions::Stored> {
    if !context.exercise.cases().any(Case::has_free_questions) {
        return Ok(questions::Stored::default());
    }
    let overrides = Overrides {
        compare: Some(Mode::Exact),
        limits,
    };
    let origin = Origin::Folder(place.folder.clone());
    let whole = Exercise::load(
        origin,
        Goldens::ToBeRecorded,
        overrides,
        &Warnings::default(),
    );
    let known = whole.map(|whole| whole.comparisons.of(&place.name).repertoire.clone());
    questions::stage(context, batch, known.ok())
}

/// Where a captured case goes.
pub struct Place {
    /// The nearest folder around it with an `exercise.toml`, or else its own.
    pub folder: PathBuf,
    /// Its path in that folder.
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
        let own = case.parent().filter(|folder| folder.exists());
        for entry in own
            .into_iter()
            .flat_map(|folder| WalkDir::new(folder).min_depth(1).max_depth(1))
        {
            let entry = entry?;
            if !entry
                .path()
                .as_os_str()
                .as_encoded_bytes()
                .starts_with(case.as_os_str().as_encoded_bytes())
            {
                continue;
            }
            for file in WalkDir::new(entry.path()).follow_links(true) {
                let file = file?;
                let name = file.path().strip_prefix(&self.folder)?.to_string_lossy();
                let is_own = part_of(&name).is_some_and(|(case, _)| case == self.name);
                if is_own && (file.file_type().is_file() || file.file_type().is_dir()) {
                    files.insert_from_disk(&name, file.path())?;
                }
            }
        }
        Ok(files)
    }

    /// A file that makes this a case already. What a case is given may be written beforehand.
    pub fn taken(&self) -> Result<Option<PathBuf>> {
        let is_given =
            |part: Part| matches!(part, Part::Arguments | Part::Environment | Part::Before(_));
        let is_taken = |name: &String| part_of(name).is_some_and(|(_, part)| !is_given(part));
        let file = self.files()?.contents.into_keys().find(is_taken);
        Ok(file.map(|name| self.folder.join(name)))
    }

    /// The masks and the questions that the groups around this case set, from the outermost in.
    fn keys_of_own_groups(&self, groups: Option<&toml::Value>) -> Vec<(String, toml::Value)> {
        let groups = groups.and_then(toml::Value::as_array).into_iter().flatten();
        let named = groups.filter_map(|group| {
            Some((
                text::composed(group.get("name")?.as_str()?),
                group.as_table()?,
            ))
        });
        let name = text::composed(&self.name);
        let mut own =
            Vec::from_iter(named.filter(|(folder, _)| Path::new(&name).starts_with(folder)));
        own.sort_by_key(|(folder, _)| folder.len());
        let keys = own.into_iter().flat_map(|(_, group)| group.clone());
        keys.filter(|(key, _)| key == "masks" || key == "questions")
            .collect()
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
        if let Some(bytes) = read(&self.folder.join(SETTINGS))? {
            Settings::parse(&bytes)?;
            // The other keys are about grades, and name files and cases that are not loaded here.
            let mut settings: toml::Table = toml::from_str(&text::read(&bytes))?;
            let groups = settings.remove("group");
            settings.retain(|key, _| {
                ["masks", "questions", "limits", "keep_bom", "keep_bytes"].contains(&key)
            });
            settings.extend(self.keys_of_own_groups(groups.as_ref()));
            files
                .contents
                .insert(SETTINGS.into(), settings.to_string().into());
        }
        let overrides = Overrides {
            compare: Some(Mode::Exact),
            limits,
        };
        limits.validate()?;
        let origin = Origin::Folder(self.folder.clone());
        Exercise::from_files(origin, files, Goldens::ToBeRecorded, overrides, warnings)
    }
}
