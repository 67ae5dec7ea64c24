//! `cotejo import`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::grader::authoring::import::{self, Activity, SIZE_LIMIT, pasted};
use crate::grader::cli::options::RunArgs;
use crate::grader::cli::terminal::print;
use crate::grader::disk::{Batch, read_start};
use crate::grader::exercise::{Exercise, Goldens, Origin, Overrides, package};
use crate::grader::model::{Context, Result, ensure};
use crate::grader::runner::Runner;
use crate::grader::runner::reference::{AuthoringContext, Reference, build_own, questions};
use crate::grader::sandbox::Stop;
use crate::grader::text::{self, plain};
use crate::grader::warnings::Warnings;

/// Make an exercise of another grader's cases, or a case of a pasted run
#[derive(clap::Args)]
pub struct Import {
    /// VPL's vpl_evaluate.cases, GitHub Classroom's autograding.json or workflow, a folder of Jutge's or OSTEP's, or a pasted run
    file: PathBuf,
    /// The exercise's folder; no file in it is overwritten
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// FILE is a run as a terminal showed it, and this source, folder or executable is your solution
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["max_grade", "variation", "partial"])]
    reference: Option<PathBuf>,
    /// Write the exercise even if some of the file's tests cannot be kept
    #[arg(long)]
    partial: bool,
    /// For VPL: the activity's highest grade less its lowest, which reductions come off [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_grade: Option<u32>,
    /// For VPL: also take the cases of this variation
    #[arg(long, value_name = "NAME")]
    variation: Option<String>,
    #[command(flatten)]
    options: RunArgs,
}

impl Import {
    pub fn run(self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let file = self.file.display().to_string();
        let is_a_package =
            self.file.ends_with(package::PROBLEM) || self.file.join(package::PROBLEM).exists();
        ensure!(
            !is_a_package,
            "{file}: a contest package needs no import: give its folder to `cotejo check` or `cotejo class`"
        );
        let (batch, mut said) = match &self.reference {
            Some(program) => self.pasted(program, stop, warnings),
            None => self.foreign(stop, warnings),
        }
        .context(file)?;
        batch.commit()?;
        // A bare name could mean a built-in exercise.
        let folder = plain::text(&Path::new(".").join(&self.out).to_string_lossy());
        said += &format!("\nGrade with it: cotejo check {folder} SUBMISSION\n");
        print(&said)?;
        Ok(ExitCode::SUCCESS)
    }

    fn text(&self) -> Result<String> {
        let bytes = read_start(&self.file, SIZE_LIMIT + 1).context("cannot read it")?;
        ensure!(
            bytes.len() as u64 <= SIZE_LIMIT,
            "it is over {} MiB",
            SIZE_LIMIT >> 20
        );
        Ok(text::read(&bytes))
    }

    fn foreign(&self, stop: Stop, warnings: &Warnings) -> Result<(Batch, String)> {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let activity = Activity {
            max_grade: self.max_grade,
            variation: self.variation.clone(),
        };
        let draft = if self.file.is_dir() {
            let options = self.options.options();
            let blank = Exercise::blank(Origin::Folder(self.out.clone()), options.limits)?;
            let host = options.host(&blank, &[], stop, warnings)?;
            import::read_folder(&self.file, &host.launcher(None)?)?
        } else {
            import::read(&name, &self.text()?, &activity)?
        };
        for note in draft.notes(&self.file.to_string_lossy()) {
            warnings.add(note);
        }
        let (kept, all) = (draft.cases.len(), draft.cases.len() + draft.left_out);
        ensure!(
            kept > 0,
            "it has no case that can be kept; nothing was written"
        );
        ensure!(
            self.partial || !draft.is_partial,
            "not all that it tests can be kept ({kept} of {all} cases), so grades would differ; \
             nothing was written. Mend the lines named, or add --partial to import what can be kept"
        );
        Ok((
            draft.exercise(&name).to_add(&self.out),
            format!("Imported {kept} of {all} cases."),
        ))
    }

    fn pasted(&self, program: &Path, stop: Stop, warnings: &Warnings) -> Result<(Batch, String)> {
        let (text, options) = (&self.text()?, self.options.options());
        let origin = || Origin::Folder(self.out.clone());
        // An exercise that is there already may say how programs are built.
        let has_settings = self.out.join("exercise.toml").exists();
        let exercise = if has_settings {
            options.load(origin(), Goldens::ToBeGenerated, None, warnings)?
        } else {
            Exercise::blank(origin(), options.limits)?
        };
        let host = options.host(&exercise, &[], stop, warnings)?;
        let launcher = host.launcher(None)?;
        let built = build_own(&exercise, program, &launcher);
        let (built, _) = built.with_context(|| format!("reference {}", program.display()))?;
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let mut reference = Runner::new(&launcher, &built)?;
        let new = pasted::read(&stem, text, &mut reference, exercise.settings.limits)?;
        drop(reference);
        let mut batch = new.to_add(&self.out);
        // Under free questions, a golden whose questions are not noted would be compared whole.
        if has_settings {
            let mut files = origin().files()?;
            files.contents.extend(new.contents.clone());
            let overrides = Overrides {
                compare: None,
                limits: options.limits,
            };
            let mut exercise =
                Exercise::from_files(origin(), files, Goldens::ToBeRecorded, overrides, warnings)?;
            exercise.retain_cases(|case| new.contents.contains_key(&format!("{}.in", case.name)));
            let context = AuthoringContext {
                exercise,
                reference: Reference::Program(built.into(), None),
                launcher,
                jobs: 1,
            };
            questions::stage(&context, &mut batch)?;
        }
        let mut said = Vec::new();
        for (name, script) in &new.contents {
            if name.ends_with(".in") {
                let lines: Vec<_> = text::read(script).lines().map(plain::text).collect();
                said.push(format!("{name}: typed {lines:?}"));
            }
        }
        Ok((batch, said.join("\n")))
    }
}
