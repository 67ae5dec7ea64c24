//! Kwyjibo takes one script, runs it in the unzipped delivery and kills it after 30 seconds.

use std::time::Duration;

use anyhow::Result;

use super::bundle::{Bundle, File};
use super::{Contract, MIB, Payload, Secrecy};

pub(super) const CONTRACT: Contract = Contract {
    name: "Kwyjibo",
    deadline: Duration::from_secs(24),
    // It sets no limit, but the script must unpack itself in what the deadline leaves.
    largest_file: 64 * MIB,
    secrecy: Secrecy::Private,
    longest_deadline: Some((28, "Kwyjibo kills a script after 30 s")),
    bundle,
    next_step: |_, _| "Upload it as the assignment's script.".into(),
};

fn bundle(payload: Payload) -> Result<Bundle> {
    let script = payload.script_with_archive(include_str!("templates/kwyjibo.sh"))?;
    Ok(Bundle::Single(File::new("cotejo.sh", script)))
}
