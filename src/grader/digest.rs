//! A digest of a list of byte strings.

use std::hash::{DefaultHasher, Hash, Hasher};

use sha2::{Digest as _, Sha256};

#[derive(Clone, Default)]
pub struct Digest(Sha256);

impl Digest {
    /// Adds an item, with its length, so that no two lists of items give the same digest.
    pub fn add(&mut self, item: impl AsRef<[u8]>) -> &mut Self {
        self.0.update((item.as_ref().len() as u64).to_le_bytes());
        self.0.update(item);
        self
    }

    pub fn finish(self) -> String {
        let bytes = self.0.finalize();
        bytes.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// A quick hash that tells things apart within one run. It is never stored.
pub fn hash(what: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    what.hash(&mut hasher);
    hasher.finish()
}
