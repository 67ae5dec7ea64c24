//! The kinds of pattern file, line by line.

use super::Parser;
use super::tokens::{Result, START, is_blank_or_comment, refuse_invisible};
use super::tokens::{Token, keyword, tokens};
use crate::grader::call::Call;
use crate::grader::pattern::notation::{Body, Pattern, Place, Question, normalize_question};
use crate::grader::pattern::notation::{Piece, Section};

impl Pattern {
    /// Reads a `.gen` file. What an editor leaves unseen is no part of it: spaces at the end of a
    /// line, and blank lines at the end of the file.
    pub fn script_file(text: &str) -> Result<Self> {
        let mut lines: Vec<&str> = text.lines().map(str::trim_end).collect();
        while lines.last().is_some_and(|line| is_blank_or_comment(line)) {
            lines.pop();
        }
        let pattern = Self::script(&lines.join("\n"))?;
        for (line, text) in (1..).zip(lines) {
            refuse_invisible(Place { line, column: 1 }, text)?;
        }
        Ok(pattern)
    }

    /// Reads the pattern of a script, in which every character counts, as it does in a probe.
    pub fn script(text: &str) -> Result<Self> {
        let mut parser = Parser::new(text, false)?;
        parser.sections.has_blocks = text.lines().flat_map(|line| tokens(START, line)).flatten().any(|token| {
 matches!(token, Token::Braces(_, inner) if matches!(keyword(inner), Some(("args" | "file", _))))
});
        for (number, line) in (1..).zip(text.lines()) {
            let start = Place {
                line: number,
                column: 1,
            };
            parser.line(start, line)?;
        }
        let pieces = parser.finish()?;
        if pieces.is_empty() && parser.eof.is_none() {
            return Err(START.mistake("the pattern is empty"));
        }
        Ok(parser.into_pattern(Body::Script(pieces)))
    }

    /// Reads a `.calls` file, of which each draw is one of the lines.
    pub fn calls(text: &str) -> Result<Self> {
        let (mut parser, mut bodies) = (Parser::new(text, false)?, Vec::new());
        for (line, text) in (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, text)| !is_blank_or_comment(text))
        {
            let start = Place { line, column: 1 };
            refuse_invisible(start, text)?;
            if Call::function_in(text).is_none()
                || !parser.line(start, text)?
                || parser.eof.is_some()
            {
                return Err(start.mistake("each line is a call with holes, such as area({1..99})"));
            }
            bodies.push(parser.finish()?);
        }
        let pieces = match bodies.len() {
            0 => return Err(START.mistake("the pattern is empty")),
            1 => bodies.remove(0),
            _ => vec![Piece::Either {
                site: parser.new_site(false),
                bodies,
            }],
        };
        Ok(Self {
            sections: vec![Section::Call],
            ..parser.into_pattern(Body::Script(pieces))
        })
    }

    /// Reads a `.ask` file.
    pub fn dialogue(text: &str) -> Result<Self> {
        let (mut parser, mut questions) = (Parser::new(text, true)?, Vec::<Question>::new());
        for (number, line) in (1..).zip(text.lines().map(str::trim_end)) {
            let (before, answer) = line.split_at(line.find('{').unwrap_or(line.len()));
            let place = Place {
                line: number,
                column: 1 + before.chars().count(),
            };
            let piece = normalize_question(before).trim().to_owned();
            refuse_invisible(place, answer)?;
            let is_answered = !answer.is_empty() && parser.line(place, answer)?;
            let answer = parser.finish()?;
            if piece.is_empty() && answer.is_empty() {
                continue;
            }
            if !is_answered {
                return Err(
                    place.mistake("the question needs its answer in braces, such as {1..9}")
                );
            }
            if questions.iter().any(|earlier| earlier.piece == piece) {
                return Err(
                    place.mistake("an earlier line has this question; join their answers with |")
                );
            }
            questions.push(Question { piece, answer });
        }
        if questions.is_empty() {
            return Err(START.mistake("the pattern is empty"));
        }
        Ok(parser.into_pattern(Body::Dialogue(questions)))
    }
}
