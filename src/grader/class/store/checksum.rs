//! Checksums that tell a file as `class` wrote it from one that the teacher has edited.
//!
//! A result carries its own checksum, because shards write results on other machines. The reports have no
//! room for one, so the [`Manifest`] lists theirs.

use std::collections::BTreeMap;

use crate::grader::digest::Digest;

/// The manifest's name in `--out`.
pub const MANIFEST: &str = ".cotejo.manifest";
/// What comes before the value of a result's last field.
const FIELD: &str = ",\n  \"checksum\": ";

/// The checksum of each report, by its path under `--out`.
pub type Manifest = BTreeMap<String, String>;

/// Adds a last field, `checksum`, to a pretty-printed JSON object. It covers all the text before it.
pub fn with_checksum(json: &str) -> String {
    close(json.strip_suffix("\n}").unwrap_or(json))
}

/// Whether `bytes` are exactly as [`with_checksum`] made them.
pub fn has_valid_checksum(bytes: &[u8]) -> bool {
    let text = str::from_utf8(bytes).unwrap_or_default();
    let split = text.rsplit_once(FIELD);
    split.is_some_and(|(fields, _)| close(fields) == text)
}

fn close(fields: &str) -> String {
    format!("{fields}{FIELD}\"{}\"\n}}\n", checksum(fields.as_bytes()))
}

pub fn checksum(bytes: &[u8]) -> String {
    let mut digest = Digest::default();
    digest.add(bytes);
    digest.finish()
}
