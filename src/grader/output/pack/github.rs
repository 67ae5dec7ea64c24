//! GitHub Actions runs a workflow in each student's copy of a template repository.

use std::time::Duration;

use anyhow::Result;

use super::bundle::{Bundle, File};
use super::{Architecture, Contract, MIB, Payload, Secrecy};

/// The job's time beyond the deadline, for the checkout and the report.
const SPARE_MINUTES: u64 = 2;

pub(super) const CONTRACT: Contract = Contract {
    name: "GitHub",
    deadline: Duration::from_secs(480),
    largest_file: 100 * MIB,
    secrecy: Secrecy::Public,
    longest_deadline: None,
    bundle,
    next_step: |_, _| "Commit them to the assignment's template repository.".into(),
};

fn bundle(payload: Payload) -> Result<Bundle> {
    let runner = match payload.grader.architecture {
        Architecture::X86_64 => "ubuntu-latest",
        Architecture::Aarch64 => "ubuntu-24.04-arm",
    };
    let minutes = payload.deadline.as_secs().div_ceil(60) + SPARE_MINUTES;
    let workflow = include_str!("templates/classroom.yml")
        .replace("@RUNNER@", runner)
        .replace("@MINUTES@", &minutes.to_string());
    let script = payload.script(include_str!("templates/grade.sh"));
    Ok(Bundle::Folder(vec![
        File::new(".github/workflows/classroom.yml", workflow),
        File::new(".github/cotejo/grade.sh", script),
        File::new(
            ".github/cotejo/report.py",
            include_str!("templates/report.py"),
        ),
        File::new(".github/cotejo/grader.tar.gz", payload.archive()?),
        File::new(".github/cotejo/.gitattributes", super::KEEP_BYTES),
        File::new(".github/cotejo/.gitignore", super::KEEP_FILES),
    ]))
}
