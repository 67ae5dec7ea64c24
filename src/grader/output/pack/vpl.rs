//! Moodle VPL takes `vpl_evaluate.sh` among an activity's execution files.
//!
//! The archive is inside that script. Any other file would also be sent when a student clicks Run,
//! where a compiler could be made to include it; and VPL tells text from binary by a file's name.

use std::time::Duration;

use anyhow::Result;

use super::bundle::{Bundle, File};
use super::{Contract, MIB, Payload, Secrecy};

pub(super) const CONTRACT: Contract = Contract {
    name: "VPL",
    // An activity has 4 minutes unless its teacher says otherwise.
    deadline: Duration::from_secs(200),
    // An execution server takes files of 64,000,000 bytes unless told otherwise.
    largest_file: 61 * MIB,
    secrecy: Secrecy::Private,
    longest_deadline: None,
    bundle,
    next_step,
};

fn next_step(case: u64, _: u64) -> String {
    format!(
        "Upload it under Execution files, and allow {} MiB under Maximum execution resources limits.\n\
         With VPL's usual 128 MiB, a program or a compiler that needs more gets no grade.",
        case.next_power_of_two().max(512)
    )
}

fn bundle(payload: Payload) -> Result<Bundle> {
    let script = payload.script_with_archive(include_str!("templates/vpl_evaluate.sh"))?;
    Ok(Bundle::Folder(vec![File::new("vpl_evaluate.sh", script)]))
}
