//! Writes what a teacher uploads to an autograder platform, or hands to students: a file for each here.
//!
//! Every bundle is a shell script and a [`payload`] with the exercise and a static [`executable`].
//! The scripts are in `templates/`, and share `prelude.sh`, which unpacks and runs the grader.

mod bundle;
mod classroom50;
mod drivers;
mod executable;
mod forwarded;
mod github;
mod gradescope;
mod kwyjibo;
mod payload;
mod students;
mod visible;
mod vpl;

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bundle::Bundle;
pub use executable::{Architecture, Executable};
pub use forwarded::Forwarded;
use payload::Payload;
pub use students::{refuse_leftovers, refuse_overlap};

use crate::grader::exercise::Exercise;
use crate::grader::model::Files;
use crate::grader::sandbox::memory_needed;
use crate::grader::warnings::Warnings;

const MIB: usize = 1 << 20;
/// With these in its folder, git keeps a bundle as it is, whatever the repository says of archives and
/// line ends.
const KEEP_BYTES: &str = "* -text -filter\n";
const KEEP_FILES: &str = "!*\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Kwyjibo,
    Gradescope,
    Classroom50,
    Github,
    Vpl,
    Students,
}

/// What students can read of a bundle, and so what it may hold.
#[derive(Clone, Copy, PartialEq)]
enum Secrecy {
    /// They read nothing, so it holds the whole exercise.
    Private,
    /// They read all of it, and its score is recorded. An exercise with a hidden case is refused.
    Public,
    /// They read all of it, and its score is only advice. What is hidden is left out.
    VisibleOnly,
}

/// What a platform asks of a bundle, and how to make one.
struct Contract {
    name: &'static str,
    /// Leaves time to unpack and to report before the platform's usual limit.
    deadline: Duration,
    /// The most bytes in one file.
    largest_file: usize,
    secrecy: Secrecy,
    /// The most seconds that `--deadline` may be, and why.
    longest_deadline: Option<(u64, &'static str)>,
    bundle: fn(Payload) -> Result<Bundle>,
    /// Words what the teacher does next, given the MiB that a case needs and those that a build does.
    next_step: fn(u64, u64) -> String,
}

impl Platform {
    fn contract(self) -> Contract {
        match self {
            Self::Kwyjibo => kwyjibo::CONTRACT,
            Self::Gradescope => gradescope::CONTRACT,
            Self::Classroom50 => classroom50::CONTRACT,
            Self::Github => github::CONTRACT,
            Self::Vpl => vpl::CONTRACT,
            Self::Students => students::CONTRACT,
        }
    }

    /// What the teacher does with the bundle.
    pub fn next_step(self, exercises: &[Exercise]) -> String {
        let (mut case, mut build) = (0, 0);
        for exercise in exercises {
            case = case.max(exercise.settings.limits.memory());
            build = build.max(exercise.settings.limits.for_build().memory);
        }
        let needed = |limit| memory_needed(limit).div_ceil(MIB as u64);
        (self.contract().next_step)(needed(case), needed(build))
    }
}

/// Makes a bundle in memory. The same arguments always give the same bytes.
/// `sheet` is the name of the sheet that the `exercises` are of. Without one, there is a single exercise.
pub fn pack(
    platform: Platform,
    sheet: Option<&str>,
    exercises: &[Exercise],
    grading: &Forwarded,
    grader: impl FnOnce() -> Result<Executable>,
    warnings: &Warnings,
) -> Result<Bundle> {
    let contract = platform.contract();
    let deadline = grading.options.deadline.unwrap_or(contract.deadline);
    if let Some((seconds, why)) = contract.longest_deadline {
        ensure!(
            deadline <= Duration::from_secs(seconds),
            "{why}, so --deadline can be at most {seconds}"
        );
    }
    let (mut files, mut has_more) = (Files::default(), false);
    for exercise in exercises {
        let mut own = files_of(exercise, &contract, grading);
        let mut folder = String::new();
        if sheet.is_some() {
            own = own.context(exercise.name.clone());
            folder = format!("{}/", exercise.name);
        }
        let (own, lacks_some) = own?;
        if sheet.is_some() && own.is_empty() {
            warnings.add(format!(
                "every case of {} is hidden, so students cannot try that exercise",
                exercise.name
            ));
        }
        has_more |= lacks_some;
        files.add_renamed(own, |name| Some(format!("{folder}{name}")));
    }
    ensure!(
        !files.is_empty(),
        "every case is hidden, so students would have nothing to try; make some visible"
    );
    let bundle = (contract.bundle)(Payload {
        name: sheet.unwrap_or(&exercises[0].name),
        files,
        has_more,
        exercises,
        grading,
        deadline,
        grader: grader()?,
    })?;
    for file in bundle.files() {
        ensure!(
            file.bytes.len() <= contract.largest_file,
            "{} would be {} MiB, and the limit for {} is {} MiB; \
             use smaller cases, or the grader that `make dist` builds",
            file.name,
            file.bytes.len().div_ceil(MIB),
            contract.name,
            contract.largest_file / MIB,
        );
    }
    Ok(bundle)
}

/// The files of `exercise` that the platform may have, and whether they lack a case or a rule.
fn files_of(
    exercise: &Exercise,
    contract: &Contract,
    grading: &Forwarded,
) -> Result<(Files, bool)> {
    const NO_PROBES: &str =
        "--probes needs the reference, which students could read in this bundle";
    let probes = grading.options.probes;
    match contract.secrecy {
        Secrecy::Private => Ok((exercise.origin.files()?, false)),
        Secrecy::VisibleOnly => {
            ensure!(!probes, NO_PROBES);
            visible::part_of(exercise)
        }
        Secrecy::Public => {
            // Leaving it out would give a score that is not the exercise's, and the platform would record it.
            if let Some(case) = exercise.cases().find(|case| case.is_hidden) {
                let folder = case.name.rsplit_once('/').map(|(folder, _)| folder);
                bail!(
                    "{:?} is hidden, but students can read all that is in a bundle for {}; \
                     pack a copy of the exercise without it, or make it visible",
                    folder.unwrap_or(&case.name),
                    contract.name
                );
            }
            let has_own_reference = exercise.settings.reference_path().is_some();
            ensure!(!(probes && has_own_reference), NO_PROBES);
            Ok((exercise.public_files()?, false))
        }
    }
}
