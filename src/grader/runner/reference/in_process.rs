//! Runs one of our own programs inside the grader, as if it were a process.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read, Write};

use crate::console::{Console, Transcript};
use crate::grader::builtin::Dialogue;
use crate::grader::model::{End, Run};
use crate::grader::pattern::Answerer;

pub fn run(dialogue: Dialogue, mut script: &[u8]) -> Run {
    let mut stdout = Vec::new();
    match play(dialogue, &mut script, &mut stdout) {
        Ok(()) => Run::new(End::Exited(0), stdout),
        Err(error) => Run {
            stderr: format!("{error:#}\n").into(),
            ..Run::new(End::Exited(1), stdout)
        },
    }
}

pub fn talk(dialogue: Dialogue, answer: &mut Answerer) {
    let printed = RefCell::default();
    let mut keyboard = Keyboard {
        printed: &printed,
        answer,
        typed: VecDeque::new(),
    };
    // The only failure is the end of the input, which `answer` has decided on.
    let _ = play(dialogue, &mut keyboard, &mut Display(&printed));
}

fn play(dialogue: Dialogue, input: &mut dyn Read, output: &mut dyn Write) -> anyhow::Result<()> {
    let mut console = Console::new(input, output, Transcript::Plain);
    dialogue(&mut console).and_then(|()| console.flush())
}

struct Display<'a>(&'a RefCell<Vec<u8>>);

/// A console flushes what it has said before each read, so all of the question is there by then.
struct Keyboard<'a, 'b> {
    printed: &'a RefCell<Vec<u8>>,
    answer: &'a mut Answerer<'b>,
    typed: VecDeque<u8>,
}

impl Write for Display<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Keyboard<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.typed.is_empty() {
            self.typed = (self.answer)(&self.printed.take())
                .unwrap_or_default()
                .into();
        }
        self.typed.read(buffer)
    }
}
