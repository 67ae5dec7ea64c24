//! `cotejo generate`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::authoring::AuthoringArgs;
use crate::grader::authoring::generate::{draft, generate};
use crate::grader::class::Deliveries;
use crate::grader::cli::terminal::print;
use crate::grader::exercise::{Exercise, Goldens, Origin, Overrides};
use crate::grader::model::{Result, bail, ensure};
use crate::grader::sandbox::Stop;
use crate::grader::text::{plain, teacher};
use crate::grader::warnings::Warnings;

/// Write an exercise's cases from its reference and its patterns
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Generate {
    /// Also add a case for each way in which a program of this class fails, though it passes today
    #[arg(long, value_name = "SUBMISSIONS")]
    from_class: Option<PathBuf>,
    #[command(flatten)]
    authoring: AuthoringArgs,
}

const AFTER_HELP: &str = "\
NAME.gen is a script with holes, and its cases go in NAME/:
  {$n = 1..20}
  {repeat $n}
  {-100..100}
  {end}

NAME.ask is for a program that asks. Each line has a piece of a question, and then its answers:
  Edad: {0..120}
  Otro? {S|N}

With no pattern, it drafts one from the cases that are there.

Exit codes: 0 written, 2 not written.";

impl Generate {
    pub fn run(self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        if let Some(parts) = self.authoring.parts()? {
            ensure!(
                self.from_class.is_none(),
                "--from-class takes one exercise, and that exercise's programs"
            );
            for (name, part) in parts {
                print(&format!("{}:\n", plain::text(&name)))?;
                let exercise = Exercise::load(
                    Origin::Folder(part.exercise.clone()),
                    Goldens::ToBeGenerated,
                    Overrides::default(),
                    &Warnings::default(),
                )?;
                if exercise.patterns()?.is_empty() {
                    print("no pattern, so its cases stay as they are\n")?;
                } else {
                    Self {
                        from_class: None,
                        authoring: part,
                    }
                    .run(stop.clone(), warnings)?;
                }
            }
            return Ok(ExitCode::SUCCESS);
        }
        let (root, submissions) = (&self.authoring.exercise, self.from_class.as_deref());
        let class = submissions
            .map(|path| Deliveries::open(path, &[root], false, warnings))
            .transpose()?;
        let (context, patterns) = (self.authoring).open(
            Goldens::ToBeGenerated,
            submissions.as_slice(),
            stop,
            warnings,
        )?;
        if patterns.is_empty() {
            let (path, pattern) = draft(&context, root)?;
            bail!(
                "there was no pattern, so here is a draft, in {}:{}\nOnly you know what the assignment allows: correct it, and run this again.",
                path.display(),
                teacher::quoted(pattern.as_bytes())
            );
        }
        let summary = generate(&context, root, &patterns, class.as_ref())?;
        print(&format!("{summary}{}\n", context.launcher.host.tally))?;
        Ok(ExitCode::SUCCESS)
    }
}
