//! Lines from standard input, read so that Ctrl-C is heeded while none comes.

use std::io::{self, IsTerminal};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

use crate::grader::cli::terminal::print;
use crate::grader::model::{Context, Result, bail};
use crate::grader::regression::capture::Typed;
use crate::grader::sandbox::Stop;
use crate::grader::text;

const GLANCE: Duration = Duration::from_millis(50);

pub struct Keyboard<'a> {
    stop: &'a Stop,
    unfinished: Vec<u8>,
}

impl<'a> Keyboard<'a> {
    pub fn new(stop: &'a Stop) -> Self {
        Self {
            stop,
            unfinished: Vec::new(),
        }
    }

    /// Waits only for a moment. It takes no byte beyond the line.
    pub fn glance(&mut self) -> Result<Typed> {
        let stdin = io::stdin();
        loop {
            self.stop.check()?;
            let mut byte = [0];
            let mut files = [PollFd::new(&stdin, PollFlags::IN)];
            let read = match poll(&mut files, GLANCE.try_into().ok().as_ref()) {
                Ok(0) => return Ok(Typed::Nothing),
                ready => ready.and_then(|_| rustix::io::read(&stdin, &mut byte)),
            };
            match read {
                Err(Errno::INTR | Errno::AGAIN) => continue,
                Ok(0) if self.unfinished.is_empty() => return Ok(Typed::End),
                read => {
                    let count = read.context("cannot read standard input")?;
                    self.unfinished.extend(&byte[..count]);
                    if count == 0 || byte == *b"\n" {
                        return Ok(Typed::Line(std::mem::take(&mut self.unfinished)));
                    }
                }
            }
        }
    }

    /// None if the input has ended, or the answer is `q`.
    pub fn yes_or_no(&mut self, question: &str) -> Result<Option<bool>> {
        let is_typed = io::stdin().is_terminal();
        print(&format!("{question} [y/n] "))?;
        loop {
            let answer = match self.glance()? {
                Typed::Nothing => continue,
                Typed::End => return print("\n").map(|()| None),
                Typed::Line(line) => text::read(&line).trim().to_lowercase(),
            };
            let meaning = match &*answer {
                "y" | "yes" => Some(true),
                "n" | "no" => Some(false),
                "q" | "quit" => None,
                _ if is_typed => {
                    print("Type y, n, or q to stop: ")?;
                    continue;
                }
                "" => continue,
                // To ask again would give each later answer to the wrong question.
                _ => {
                    print("\n")?;
                    bail!("the answer {answer:?} is neither y nor n; give one a line")
                }
            };
            if !is_typed {
                print(&format!("{answer}\n"))?;
            }
            return Ok(meaning);
        }
    }
}
