//! A file of steps, which can be written again with some of them changed and every other byte as it was.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs::Encoding;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use regex::regex;
use similar::{Algorithm, DiffOp};

use super::notation;
use super::step::{self, Step, lines_of};
use crate::console::text::{decode_file, tidy};
use crate::grader::text::encoded;

pub struct Document {
    pub steps: Vec<Step>,
    /// In Markdown, a line of only `…` stands for any lines.
    pub is_markdown: bool,
    /// The file's text, with its own line ends and any byte order mark.
    text: String,
    encoding: &'static Encoding,
}

pub fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| {
        suffix.eq_ignore_ascii_case("md") || suffix.eq_ignore_ascii_case("markdown")
    })
}

impl Document {
    /// Reads the file called `name`. An error names its line.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let (file, is_markdown) = (decode_file(bytes), is_markdown(name.as_ref()));
        ensure!(!file.is_damaged, "it is not valid {}", file.encoding.name());
        let text = tidy(&file.text);
        let steps = if is_markdown {
            steps_in_markdown(&text)?
        } else {
            step::parse(&text, 0)?
        };
        ensure!(
            !steps.is_empty(),
            "it has no command; one is a line that starts with \"$ \"{}",
            if is_markdown {
                ", in a block marked `console`"
            } else {
                ""
            }
        );
        Ok(Self {
            steps,
            is_markdown,
            text: file.text.into(),
            encoding: file.encoding,
        })
    }

    /// The file with another screen and exit code for some steps, which are given by their indexes.
    pub fn rewritten(&self, changed: &BTreeMap<usize, (Vec<u8>, i32)>) -> Vec<u8> {
        let body = self.text.trim_end_matches('\x1A');
        let any_line = regex!(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+");
        let lines: Vec<&str> = any_line.find_iter(body).map(|line| line.as_str()).collect();
        let newline = ["\r\n", "\r"]
            .into_iter()
            .find(|end| lines[0].ends_with(end))
            .unwrap_or("\n");
        let (mut text, mut done) = (String::new(), 0);
        let mut add = |line: &str| {
            // The file's last line may have had no newline. An empty line must not join a CR before it.
            if text.ends_with('\r') && line.starts_with('\n') {
                text += "\n";
            } else if !text.is_empty() && !text.ends_with(['\n', '\r']) {
                text += newline;
            }
            text += line;
        };
        for (&index, (screen, status)) in changed {
            let step = &self.steps[index];
            lines[done..step.lines.start]
                .iter()
                .copied()
                .for_each(&mut add);
            done = step.lines.end;
            let own = &lines[step.lines.clone()];
            let spelt = |text: String| {
                let margin = if text.is_empty() {
                    step.margin.trim_end()
                } else {
                    &step.margin
                };
                format!("{margin}{text}{newline}")
            };
            let (old, new) = (lines_of(&step.screen), lines_of(screen));
            for part in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
                for (offset, at) in part.new_range().enumerate() {
                    // A line such as `[2]` is text only for as long as more text follows it.
                    let may_be_a_status = *status == 0
                        && new[at].starts_with(b"[")
                        && new[at + 1..]
                            .iter()
                            .all(|line| String::from_utf8_lossy(line).trim().is_empty());
                    match part {
                        DiffOp::Equal { old_index, .. } if !may_be_a_status => {
                            add(own[old_index + offset])
                        }
                        _ => add(&spelt(notation::write_line(new[at]))),
                    }
                }
            }
            if *status != 0 {
                let is_new = *status != step.status;
                if is_new {
                    add(&spelt(format!("[{status}]")));
                }
                let rest = own.iter().skip(old.len() + usize::from(is_new));
                rest.copied().for_each(&mut add);
            }
        }
        lines[done..].iter().copied().for_each(add);
        text += &self.text[body.len()..];
        // The file keeps its encoding, unless it would not read back the same.
        let bytes = encoded(&text, self.encoding);
        if decode_file(&bytes).text == text {
            bytes
        } else {
            text.into()
        }
    }
}

/// The steps of the fenced blocks that are marked `console` or `sh setup`. One marked `console ignore` is only shown.
fn steps_in_markdown(text: &str) -> Result<Vec<Step>> {
    let (mut steps, mut events) = (
        Vec::new(),
        Parser::new_ext(text, Options::empty()).into_offset_iter(),
    );
    let newlines: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    while let Some((event, span)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else {
            continue;
        };
        let mut content = String::new();
        while let Some((Event::Text(piece), _)) = events.next() {
            content += &piece;
        }
        let fence = newlines.partition_point(|&at| at < span.start);
        let marks: Vec<&str> = info.split([' ', '\t', ',']).collect();
        if marks[0].eq_ignore_ascii_case("console") && !marks.contains(&"ignore") {
            let before =
                &text[fence.checked_sub(1).map_or(0, |line| newlines[line] + 1)..span.start];
            let own = step::parse(&content, fence + 1).map_err(|error| {
                anyhow::anyhow!("{error:#}; mark the block `console ignore` if it is not to be run")
            })?;
            steps.extend(own.into_iter().map(|step| Step {
                margin: margin_under(before),
                ..step
            }));
        } else if marks[0] == "sh" && marks.contains(&"setup") {
            steps.push(Step {
                command: format!("set -e; {content}"),
                lines: fence..fence,
                is_setup: true,
                ..Step::default()
            });
        }
    }
    Ok(steps)
}

/// What keeps a line inside a block whose fence has the text `before` it, such as `> 1. `.
fn margin_under(before: &str) -> String {
    let mut margin = String::new();
    let mut characters = before.chars().peekable();
    while let Some(c) = characters.next() {
        margin.push(if c == '>' || c == '\t' { c } else { ' ' });
        // The first space after a quotation's mark belongs to the mark.
        if c == '>' && !characters.peek().is_some_and(|next| next.is_whitespace()) {
            margin.push(' ');
        }
    }
    margin
}
