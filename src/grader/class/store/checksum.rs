//! Checksums that tell a file as `class` wrote it from one that the teacher has edited.
//!
//! A result carries its own checksum, because shards write results on other machines. The reports have no
//! room for one, so the [`Manifest`] lists theirs.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::grader::digest::Digest;

/// The manifest's name in `--out`.
pub const MANIFEST: &str = ".cotejo.manifest";
/// What comes before the value of a result's last field.
const FIELD: &str = ",\n  \"checksum\": ";

/// The checksums of each report, by its path under `--out`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Manifest(BTreeMap<String, String>);

impl Manifest {
    /// A missing or damaged manifest is empty, so every report counts as edited and none is lost.
    pub fn read(out: &Path) -> Self {
        let bytes = fs::read(out.join(MANIFEST)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn lists(&self, name: &str, bytes: &[u8]) -> bool {
        self.0.get(name) == Some(&checksum(bytes))
    }

    pub fn set(&mut self, name: &str, bytes: &[u8]) {
        self.0.insert(name.into(), checksum(bytes));
    }

    /// Drops the reports that are no longer in `out`.
    pub fn prune(&mut self, out: &Path) {
        self.0.retain(|name, _| out.join(name).exists());
    }
}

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

fn checksum(bytes: &[u8]) -> String {
    let mut digest = Digest::default();
    digest.add(bytes);
    digest.finish()
}
