//! `cotejo strength`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::authoring::AuthoringArgs;
use crate::grader::authoring::strength::{measure, mutants_of};
use crate::grader::cli::terminal::{print, verdict};
use crate::grader::exercise::Goldens;
use crate::grader::model::Result;
use crate::grader::runner::reference::AuthoringContext;
use crate::grader::sandbox::Stop;
use crate::grader::text::plain;
use crate::grader::text::teacher::counted;
use crate::grader::warnings::Warnings;

/// Plant small bugs in the reference, and see how many the cases catch
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Strength {
    /// How the result is written
    #[arg(long, default_value = "text")]
    format: Format,
    /// Only write the mutants into this new folder, as a class of wrong programs
    #[arg(long, value_name = "DIR", conflicts_with = "format")]
    write_mutants: Option<PathBuf>,
    #[command(flatten)]
    authoring: AuthoringArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

const AFTER_HELP: &str = "\
Exit codes: 0 no bug is known to get through, 1 a script exposes a mutant that the cases miss
(with no pattern: any mutant survives), 2 the exercise or the machine is at fault.";

impl Strength {
    pub fn run(self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let Some(parts) = self.authoring.parts()? else {
            let (said, has_a_gap) = self.measure(&self.authoring, "", stop, warnings)?;
            print(&said)?;
            return Ok(verdict(!has_a_gap));
        };
        let (mut all, mut has_a_gap) = (Vec::new(), false);
        for (name, part) in parts {
            let (said, is_weak) = self.measure(&part, &name, stop.clone(), warnings)?;
            has_a_gap |= is_weak;
            match self.format {
                Format::Text => print(&format!("{}:\n{said}", plain::text(&name)))?,
                Format::Json => {
                    let mut own: serde_json::Value = serde_json::from_str(&said)?;
                    own["exercise"] = name.into();
                    all.push(own);
                }
            }
        }
        if let Format::Json = self.format {
            print(&format!("{:#}\n", serde_json::json!({ "parts": all })))?;
        }
        Ok(verdict(!has_a_gap))
    }

    /// Returns what to print of one exercise, and whether its cases have a gap. `part` is its name, if it is part of a sheet.
    fn measure(
        &self,
        exercise: &AuthoringArgs,
        part: &str,
        stop: Stop,
        warnings: &Warnings,
    ) -> Result<(String, bool)> {
        if let Some(folder) = &self.write_mutants {
            let (context, _) = exercise.open(Goldens::ToBeGenerated, &[], stop, warnings)?;
            let folder = if part.is_empty() {
                folder.clone()
            } else {
                folder.join(part)
            };
            return Ok((write_mutants(&context, &folder)?, false));
        }
        let (context, patterns) = exercise.open(Goldens::Required, &[], stop, warnings)?;
        let strength = measure(&context, &patterns)?;
        let said = match self.format {
            Format::Text => format!("{strength}\n{}\n", context.launcher.host.tally),
            Format::Json => strength.json(),
        };
        Ok((said, strength.has_a_gap()))
    }
}

fn write_mutants(context: &AuthoringContext, folder: &Path) -> Result<String> {
    let changes = mutants_of(context)?.write(folder)?;
    let lines = changes
        .iter()
        .map(|(name, change)| plain::text(&format!("{name} {}", change.heading())) + "\n");
    let total = format!(
        "Wrote {} in {}\n",
        counted(changes.len(), "mutant"),
        plain::text(&folder.to_string_lossy())
    );
    Ok(String::from_iter(lines.chain([total])))
}
