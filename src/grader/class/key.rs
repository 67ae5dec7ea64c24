//! A result's `key`: its fingerprint, after a short digest of each thing that often changes.
//!
//! The fingerprint alone decides whether a result is reused. The rest tells the teacher why it was not.

use crate::grader::digest::Digest;

/// Hexadecimal digits in a key, and in each of the short digests.
const LENGTH: usize = 64;
const SHORT: usize = 8;
/// In the order of the short digests.
const CAUSES: [Cause; 3] = [Cause::Grader, Cause::Options, Cause::Exercise];

/// Why a result has to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Absent,
    Damaged,
    CutShort,
    Grader,
    Options,
    Exercise,
    Submission,
}

impl Cause {
    pub fn words(self) -> &'static str {
        match self {
            Self::Absent => "there was no result: a new delivery, an interruption or a lost shard",
            Self::Damaged => "the result was damaged",
            Self::CutShort => "--deadline cut the result short",
            Self::Grader => "another build of cotejo made the result",
            Self::Options => "the options changed",
            Self::Exercise => "the exercise changed",
            Self::Submission => "the submission or its compiler changed",
        }
    }
}

/// Makes a key of the digests of the grader, of the options and of the exercise, and of the `fingerprint`.
pub fn of(parts: &[String; CAUSES.len()], fingerprint: Digest) -> String {
    let start: String = parts.iter().map(|part| &part[..SHORT]).collect();
    format!("{start}{}", &fingerprint.finish()[..LENGTH - start.len()])
}

/// What has changed between a result's `stored` key and the `wanted` one, or `None` if the result is still good.
pub fn change(stored: &str, wanted: &str) -> Option<Cause> {
    let fingerprint = CAUSES.len() * SHORT;
    if stored.get(fingerprint..) == wanted.get(fingerprint..) {
        return None;
    }
    let [before, after] = [stored, wanted].map(|key| key.as_bytes().chunks(SHORT));
    let mut parts = CAUSES.into_iter().zip(before.zip(after));
    Some(match parts.find(|(_, (before, after))| before != after) {
        Some((cause, _)) => cause,
        None if stored.is_empty() => Cause::CutShort,
        None => Cause::Submission,
    })
}
