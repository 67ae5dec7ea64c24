//! What must hold of any text that is given as a pattern.

use super::{Answerer, Drawer, Hints, Partner, Pattern, Reader, Replay};
use crate::grader::model::Result;

const MOST_ANSWERS: usize = 20;
/// Longer scripts would only slow the search down.
const LONGEST_READ: usize = 2000;

/// Asks the pattern's own lines, once each.
struct Asker<'a>(&'a str);

impl Partner for Asker<'_> {
    fn talk(&mut self, _: Option<u64>, answer: &mut Answerer) -> Result<()> {
        let mut lines = self.0.lines();
        lines.all(|line| answer(line.as_bytes()).is_some());
        Ok(())
    }
}

/// A mistake names a line that exists. A drawn script comes back from its choices, and what is read
/// of it is that script.
pub fn patterns(bytes: &[u8]) {
    let source = &*String::from_utf8_lossy(bytes);
    for parsed in [
        Pattern::script(source),
        Pattern::script_file(source),
        Pattern::dialogue(source),
    ] {
        let pattern = match parsed {
            Ok(pattern) => pattern,
            Err(mistake) => {
                assert!((1..=source.split('\n').count()).contains(&mistake.0.line));
                continue;
            }
        };
        let write = |chooser: &mut dyn super::Chooser| {
            let written = pattern.write(chooser, &mut Asker(source), MOST_ANSWERS);
            written.expect("only a partner can fail").ok()
        };
        let hints = Hints::default();
        let mut drawer = Drawer::new(1, bytes.len(), &hints, MOST_ANSWERS);
        let Some(script) = write(&mut drawer).filter(|script| script.text.len() <= LONGEST_READ)
        else {
            continue;
        };
        let replayed = write(&mut Replay::new(&script.choices()));
        assert_eq!(
            replayed.map(|again| again.text).as_ref(),
            Some(&script.text)
        );
        let read = write(&mut Reader::new(&pattern, &script.text));
        if let Some(read) = read {
            if pattern.has_eof {
                assert_eq!(read.text, script.text);
            } else {
                // A script that lacks its last newline may be read as one that has it.
                let with_newline = [&script.text[..], b"\n"].concat();
                assert!(with_newline.starts_with(&read.text));
            }
        }
    }
}
