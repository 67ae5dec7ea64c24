//! Tells whether a piped run says what a person has just seen on a terminal.

use regex::bytes::regex;

use crate::grader::compare::Masks;
use crate::grader::model::Run;

/// A terminal mixes stdout and stderr, in an order that pipes do not keep. So the screen must have each of the
/// two in its own order, and nothing else but the script, which a line editor echoes by itself.
pub fn is_the_same(script: &[u8], shown: &[u8], piped: &Run, masks: &Masks) -> bool {
    let [shown, script, stdout, stderr] =
        [shown, script, &piped.stdout, &piped.stderr].map(|text| visible(text, masks));
    let sorted = |parts: &[&[u8]]| {
        let mut bytes = parts.concat();
        bytes.sort_unstable();
        bytes
    };
    let is_in_order = |part: &[u8]| {
        let mut rest = shown.iter();
        part.iter().all(|byte| rest.any(|other| other == byte))
    };
    let on_screen = sorted(&[&shown]);
    is_in_order(&stdout)
        && is_in_order(&stderr)
        && (on_screen == sorted(&[&stdout, &stderr])
            || on_screen == sorted(&[&stdout, &stderr, &script]))
}

/// The text without whitespace, or the colours and cursor moves that many programs send only to a terminal.
fn visible(text: &[u8], masks: &Masks) -> Vec<u8> {
    let control_sequence = regex!(r"(?-u)\x1B\[[0-?]*[ -/]*[@-~]");
    let mut text = masks
        .apply(&control_sequence.replace_all(text, b""))
        .into_owned();
    text.retain(|byte| !byte.is_ascii_whitespace());
    text
}
