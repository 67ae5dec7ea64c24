//! A first pattern, from the cases that the teacher has typed: the questions asked, and the ranges seen.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use crate::console::text;
use crate::grader::disk::Batch;
use crate::grader::exercise::patterns::{DIALOGUE, SCRIPT};
use crate::grader::model::{Result, ensure};
use crate::grader::pattern::{Partner, sketch};
use crate::grader::runner::reference::AuthoringContext;
use crate::grader::sandbox::is_typeable;

/// It names the rule that students see.
const NAME: &str = "generados";
const MOST_CASES: usize = 200;
const HEADING: &str = "{# A draft, from the typed cases. Widen each range to all that the assignment allows, and no further.}\n";

/// Writes it in the exercise's folder, `root`, and gives its path and its lines. Students will see what
/// the pattern draws, so no hidden case goes into it.
pub fn draft(context: &AuthoringContext, root: &Path) -> Result<(PathBuf, String)> {
    let cases = context
        .exercise
        .cases()
        .filter(|case| case.is_only_a_script() && !case.is_hidden);
    let scripts = Vec::from_iter(
        cases
            .take(MOST_CASES)
            .map(|case| text::tidy(&text::decode(&case.input.stdin))),
    );
    ensure!(
        !scripts.is_empty(),
        "there is no pattern, and no visible case to draft one from; write {} with a line such as {{1..99}} {{1..99}}",
        root.join(format!("{NAME}{SCRIPT}")).display()
    );
    let (suffix, pattern) = match questions(context, &scripts)? {
        Some(answers) => (DIALOGUE, sketch::dialogue(&answers)),
        None => (SCRIPT, sketch::script(&scripts)),
    };
    let (name, mut batch) = (format!("{NAME}{suffix}"), Batch::without_replacing(root));
    batch.write(&name, format!("{HEADING}{pattern}"));
    batch.commit()?;
    Ok((root.join(name), pattern))
}

/// Each last line that the reference printed before a wait, with the lines that were typed there. None
/// if it ever waits without asking.
fn questions(
    context: &AuthoringContext,
    scripts: &[String],
) -> Result<Option<IndexMap<String, Vec<String>>>> {
    let (mut oracle, mut answers) = (context.oracle()?, IndexMap::<_, Vec<_>>::new());
    let mut always_asks = scripts.iter().all(|script| is_typeable(script.as_bytes()));
    for script in scripts {
        if !always_asks {
            break;
        }
        let mut lines = script.lines();
        oracle.talk(None, &mut |printed| {
            let printed = text::decode(printed);
            let question = printed
                .lines()
                .map(str::trim)
                .rfind(|line| line.contains(char::is_alphabetic));
            always_asks &= question.is_some();
            let line = lines.next()?;
            answers
                .entry(question?.to_owned())
                .or_default()
                .push(line.to_owned());
            Some(format!("{line}\n").into())
        })?;
    }
    Ok((always_asks && !answers.is_empty()).then_some(answers))
}
