//! The three comparisons that read results: `compare = "results"`, `compare = "numbers"` and `questions = "free"`.

use super::results::{Answer, Comparing, Reading};
use super::view::{View, through};
use super::{Comparison, Mismatch, filters};

/// Judges `answer` under the `reading` of its program. Without one, the program is taken for a version of the reference.
pub fn mismatch(
    comparison: &Comparison,
    reading: Option<&Reading>,
    answer: Answer,
) -> Option<Mismatch> {
    let (key, strictness) = (&comparison.key, comparison.strictness());
    let as_text = filters::mismatch(comparison, answer.golden, answer.output)?;
    if key.is_too_varied() {
        return Some(as_text);
    }
    if key.results_in(answer.script, answer.golden).is_none() {
        // Nothing says what the results of such a golden are. That must not fail a student, or spare a mutant.
        return reading.is_none().then_some(as_text);
    }
    let alone;
    let reading = match reading {
        Some(reading) => reading,
        None if key.own_reading().knows(answer) => key.own_reading(),
        None => {
            alone = key.read(&[answer], strictness);
            &alone
        }
    };
    let comparing = key.compare(reading, strictness, answer);
    let in_results = comparing.mismatch();
    if !comparison.matcher.reads_all_text()
        || in_results.as_ref().is_some_and(|own| !own.is_wording)
    {
        return in_results;
    }
    in_words(comparison, &comparing, answer).or(in_results)
}

/// Under free questions, the clauses that hold results must also be in the reference's words.
fn in_words(comparison: &Comparison, comparing: &Comparing, answer: Answer) -> Option<Mismatch> {
    let [mut wanted, mut found] = comparing.result_clauses();
    if wanted.len() == found.len() {
        for ((expected, _), (own, end)) in wanted.iter_mut().zip(&mut found) {
            // A prompt may run straight into the result. The golden's own can be told only from its `.questions` file.
            let prompt = expected
                .iter()
                .position(|&at| b":?>".contains(&answer.golden[at]))
                .filter(|_| expected[0] == 0 && !comparison.key.knows_prompts());
            if let Some(mark) = prompt.filter(|&mark| mark + 1 < expected.len()) {
                expected.drain(..=mark);
            }
            // The next prompt may follow it on its line, too.
            if own.len() > expected.len()
                && b":?>".contains(&answer.output[*end - 1])
                && answer.output[own[0]] == answer.golden[expected[0]]
            {
                *end = answer.output[..own[expected.len()]].trim_ascii_end().len();
                own.truncate(expected.len());
            }
            own.drain(..own.len().saturating_sub(expected.len()));
        }
    }
    let view = |text, clauses: Vec<(Vec<usize>, usize)>| {
        let mut view = View::new(text);
        for (starts, end) in clauses {
            view.keep(starts[0]..end);
            view.put(end..end, b"\n");
        }
        view
    };
    let compare = |golden: &[u8], actual: &[u8]| filters::mismatch(comparison, golden, actual);
    through(
        &view(answer.golden, wanted),
        &view(answer.output, found),
        compare,
    )
}
