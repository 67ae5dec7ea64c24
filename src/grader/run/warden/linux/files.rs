//! The Landlock ruleset: a program writes only in its folder, and reads only that and what is listed.

use std::os::fd::OwnedFd;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use crate::grader::run::protocol::Walls;

const KNOWN: ABI = ABI::V6;

/// The ruleset for programs that run in the current folder; none if the kernel has no Landlock.
pub fn ruleset(walls: &Walls) -> Result<Option<OwnedFd>, RulesetError> {
    let everything = AccessFs::from_all(KNOWN);
    let devices: BitFlags<_> = AccessFs::MakeBlock | AccessFs::MakeChar;
    let ruleset = Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(KNOWN))?
        .create()?
        .add_rules(path_beneath_rules(
            &walls.readable,
            AccessFs::from_read(KNOWN),
        ))?
        .add_rules(path_beneath_rules(&walls.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(
            [".", "/dev/null"],
            everything & !devices,
        ))?;
    Ok(ruleset.into())
}

/// Whether that ruleset also keeps signals from leaving the program's own processes.
pub fn stops_signals() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.scope(Scope::Signal).is_ok()
}
