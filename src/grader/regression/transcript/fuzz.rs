//! What must hold of transcripts, on any bytes.

use std::collections::BTreeMap;

use super::document::Document;
use super::elision::elide;
use super::follow::Follower;
use super::step;
use crate::grader::compare::Masks;

/// The parts are a file and a screen. Either kind of file can be given that screen in any step, reads it back, and keeps
/// its other steps. Any step can answer a program that prints that screen.
pub fn transcripts(bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let [file, screen] = [(); 2].map(|()| parts.next().unwrap_or_default());
    let captured = Document::parse("a.console", step::write("true", screen, 0).as_bytes()).unwrap();
    assert_eq!(
        (&captured.steps[0].screen[..], captured.steps[0].status),
        (screen, 0)
    );
    let masks = Masks::default();
    for name in ["a.console", "a.md"] {
        let Ok(document) = Document::parse(name, file) else {
            continue;
        };
        assert_eq!(document.rewritten(&BTreeMap::new()), file);
        let index = screen.len() % document.steps.len();
        let (step, status) = (&document.steps[index], screen.len() as i32 % 3);
        // A command that ends its block in a backslash would take in a line that is added after it.
        if step.is_setup || step.command.ends_with('\\') {
            continue;
        }
        let again = Document::parse(
            name,
            &document.rewritten(&[(index, (screen.into(), status))].into()),
        )
        .unwrap();
        assert_eq!(again.steps.len(), document.steps.len());
        for (at, (old, new)) in document.steps.iter().zip(&again.steps).enumerate() {
            let wanted = if at == index {
                (screen, status)
            } else {
                (&old.screen[..], old.status)
            };
            assert_eq!(
                (&new.command, (&new.screen[..], new.status)),
                (&old.command, wanted)
            );
        }
        let mut follower = Follower::new(&step.screen, &masks, document.is_markdown);
        let mut turns = screen.split(|&byte| byte == 0);
        if turns.all(|printed| follower.answer(printed).is_some()) {
            follower.finish(screen);
        }
        assert!(
            follower
                .unanswered
                .is_none_or(|point| point.expected <= step.screen.len()
                    && point.actual <= follower.screen.len())
        );
        elide(&step.screen, screen, &masks, &|line| {
            follower.has_a_known_prompt(line)
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::notation::write_answer;
    use super::*;

    const TEXT: &str = r"(\$ |\$|\[2\]|\n|\n|\r| |\t|\\|\\x41| \(esc\)| \(no-eol\)|```|~~~|> |\^D|\^V|…|é|Edad: |\x1B|\x1A|\x00|\u{FEFF}){0,7}";
    const ANSWER: &str = r"(\$ |\[2\]|\r| |\t|\\| \(esc\)|\^D|\^V|é|7){0,3}\n|";

    fn bytes() -> impl Strategy<Value = Vec<u8>> {
        prop_oneof![4 => TEXT.prop_map(String::into_bytes), 1 => prop::collection::vec(any::<u8>(), 0..6)]
    }

    proptest! {
        #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_captured_run_reads_back_to_the_same_bytes_and_answers(
            command in "[a\\\\\n é]{0,4}( \\(esc\\))?",
            turns in prop::collection::vec((bytes(), ANSWER), 0..5),
            ending in bytes(),
            status in 0..3,
        ) {
            let mut screen = Vec::new();
            for (printed, input) in &turns {
                screen.extend(printed);
                screen.extend(write_answer(input.as_bytes(), screen.last().is_some_and(|&last| last != b'\n')));
            }
            screen.extend(&ending);
            let document = Document::parse("a.console", step::write(&command, &screen, status).as_bytes()).unwrap();
            let [step] = &document.steps[..] else { panic!("it is not one step") };
            assert_eq!((&step.command, &step.screen, step.status), (&command, &screen, status));
            let masks = Masks::default();
            let mut follower = Follower::new(&step.screen, &masks, false);
            for (printed, input) in turns {
                assert_eq!(follower.answer(&printed), Some(input.into_bytes()));
            }
            assert!(follower.finish(&ending).is_some());
            assert_eq!(follower.screen, screen);
        }

        #[test]
        fn any_screen_can_be_written_into_any_block_and_no_other_step_changes(
            (first, margin) in prop::sample::select(vec![("", ""), ("  ", "  "), ("> ", "> "), (">", "> "), ("1. ", "   "), ("> - ", ">   ")]),
            newline in "\n|\r\n|\r",
            screen in bytes(),
        ) {
            let block = ["$ a", "uno", "[2]", "", "dos", "$ b", "[1]", ""].map(|line| format!("{margin}{line}\n")).concat();
            for file in [format!("# Título\n\n{first}```console\n{block}{margin}```\n\nFin"), "$ a\n[2]\nuno\n$ b".into()] {
                transcripts(&[file.replace('\n', &newline).as_bytes(), b"\0", &screen].concat());
            }
        }
    }
}
