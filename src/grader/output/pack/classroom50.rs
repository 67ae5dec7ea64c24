//! Classroom 50 publishes an assignment's folder, and runs its `autograder.py` in each student's checkout.

use std::time::Duration;

use anyhow::Result;

use super::bundle::{ARCHIVE, Bundle, File};
use super::{Contract, MIB, Payload, Secrecy};

pub(super) const CONTRACT: Contract = Contract {
    name: "Classroom 50",
    // The job has 15 minutes, in which it also installs its tools and publishes the result.
    deadline: Duration::from_secs(600),
    // The runner fetches 10 MiB at most, for the whole folder.
    largest_file: 9 * MIB,
    secrecy: Secrecy::Public,
    longest_deadline: Some((840, "Classroom 50 ends a job after 15 minutes")),
    bundle,
    next_step: |_, _| {
        "Commit them as CLASSROOM/autograders/ASSIGNMENT/ in your classroom50 repository. \
         Anyone can read them once they are published."
            .into()
    },
};

fn bundle(payload: Payload) -> Result<Bundle> {
    let script = payload.script(include_str!("templates/classroom50.sh"));
    Ok(Bundle::Folder(vec![
        File::new("autograder.py", include_str!("templates/autograder.py")),
        File::new("grade.sh", script),
        File::new(ARCHIVE, payload.archive()?),
        File::new(".gitattributes", super::KEEP_BYTES),
        File::new(".gitignore", super::KEEP_FILES),
    ]))
}
