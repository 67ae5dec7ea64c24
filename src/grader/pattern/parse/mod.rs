//! Reads the text of a pattern: its lines, its braces and the blocks that they open.

mod blocks;
mod file;
mod hole;
mod outline;
mod quotes;
mod sections;
mod tokens;

use hole::{Names, split_name};
use outline::Outline;
use sections::Sections;
use tokens::{Result, START, Token, keyword, tokens};

use super::notation::Section;
use super::notation::{Alternative, Body, Hole, LARGEST_SCRIPT, Mistake, Pattern, Piece, Place};

const LARGEST_PATTERN: usize = 64 << 10;
const DEEPEST: usize = 20;
const EOF_IS_LAST: &str = "{eof} must be the last thing in the pattern, outside any block";

struct Parser {
    names: Names,
    /// The pieces that were parsed outside any block.
    top: Sequence,
    /// The stack of blocks whose `{end}` has not come yet.
    open: Vec<Block>,
    /// For each hole: the name that its value is given, and whether it is a repeat's count.
    sites: Vec<(Option<usize>, bool)>,
    /// The names that some count depends on.
    counting: Vec<usize>,
    /// The pattern is a `.ask`, where `{word}` is a fixed answer. In a `.gen` that is an error.
    is_dialogue: bool,
    /// Where `{eof}` stands, once it has been read.
    eof: Option<Place>,
    sections: Sections,
}

#[derive(Default)]
struct Sequence {
    pieces: Vec<Piece>,
    /// The most bytes that they write. A piece that writes none counts as one, for its time.
    size: usize,
}

struct Block {
    place: Place,
    /// A repeat's count and its greatest value; none for an `either`.
    count: Option<(Hole, usize)>,
    earlier: Vec<Sequence>,
    body: Sequence,
}

impl Parser {
    fn new(text: &str, is_dialogue: bool) -> Result<Self> {
        if text.len() > LARGEST_PATTERN {
            return Err(START.mistake(format!("a pattern may take {} KiB", LARGEST_PATTERN >> 10)));
        }
        if text.contains('\0') {
            return Err(START.mistake("it is not text; save it as UTF-8"));
        }
        Ok(Self {
            names: Names::default(),
            top: Sequence::default(),
            open: Vec::new(),
            sites: Vec::new(),
            counting: Vec::new(),
            is_dialogue,
            eof: None,
            sections: Sections::default(),
        })
    }

    /// Parses one line of the pattern, and returns whether it makes a line of the script.
    fn line(&mut self, start: Place, line: &str) -> Result<bool> {
        let tokens = tokens(start, line)?;
        let writes = |token: &Token| match token {
            Token::Text(text) => !text.trim().is_empty(),
            Token::Braces(_, inner) => keyword(inner).is_none(),
        };
        let gives_line =
            self.eof.is_none() && (line.trim().is_empty() || tokens.iter().any(writes));
        if line.trim().is_empty() && self.open.is_empty() && self.sections.defers_blank_line() {
            return Ok(gives_line);
        }
        let mut ends_a_section = false;
        for token in tokens {
            if let Some(eof) = self.eof {
                if token.is_blank_or_comment() {
                    continue;
                }
                return Err(eof.mistake(EOF_IS_LAST));
            }
            match token {
                Token::Text(text) if gives_line => {
                    self.add(start, Piece::Text(text.into()), text.len())?
                }
                Token::Text(_) => {}
                Token::Braces(place, "end") if self.open.is_empty() && self.sections.is_open() => {
                    self.close_section(place, gives_line)?;
                    ends_a_section = true;
                }
                Token::Braces(place, inner) => self.braces(place, inner)?,
            }
        }
        if gives_line && !ends_a_section {
            self.add(start, Piece::Text("\n".into()), 1)?;
        }
        Ok(gives_line)
    }

    fn braces(&mut self, place: Place, inner: &str) -> Result<()> {
        match keyword(inner) {
            None => self.value(place, inner, true),
            Some(("let", rest)) => self.value(place, rest, false),
            Some(("repeat", rest)) => {
                let (count, outline) = self.hole(place, rest, true)?;
                if !outline.can_count() || outline.high < 0 {
                    return Err(place.mistake("repeat takes a count: 3, 0..9 or $n"));
                }
                self.counting.extend(count.names());
                self.begin(
                    place,
                    Some((count, outline.high.try_into().unwrap_or(usize::MAX))),
                )
            }
            Some(("either", _)) => self.begin(place, None),
            Some(("or", _)) => {
                let block = self.open.last_mut().filter(|block| block.count.is_none());
                let block =
                    block.ok_or(place.mistake("this {or} is not directly inside an {either}"))?;
                block.earlier.push(std::mem::take(&mut block.body));
                Ok(())
            }
            Some(("end", _)) => self.end(place),
            Some(("args", _)) => self.open_section(place, Section::Arguments),
            Some(("file", name)) => self.open_section(place, Section::File(name.into())),
            Some(("eof", _)) => self.eof(place),
            Some(_comment) => Ok(()),
        }
    }

    fn eof(&mut self, place: Place) -> Result<()> {
        if self.is_dialogue {
            return Err(
                place.mistake(r#"{eof} is only for a .gen; to answer that word, write {"eof"}"#)
            );
        }
        if !self.open.is_empty() || self.sections.is_open() {
            return Err(place.mistake(EOF_IS_LAST));
        }
        self.write_to_script(place)?;
        self.eof = Some(place);
        Ok(())
    }

    fn value(&mut self, place: Place, text: &str, is_written: bool) -> Result<()> {
        let naming =
            split_name(text).and_then(|(name, rest)| Some((name, rest.strip_prefix('=')?)));
        if naming.is_none() && !is_written {
            return Err(place.mistake("let names a value, as in {let $n = 1..9}"));
        }
        let text = naming.map_or(text, |(_, rest)| rest.trim());
        let (hole, outline) = self.hole(place, text, false)?;
        let is_lone_word =
            matches!(hole.alternatives[..], [Alternative::Word(_)]) && !text.starts_with('"');
        if is_lone_word && !self.is_dialogue {
            return Err(place.mistake(format!(
                "{{{text}}} is no hole: write a range (1..9), alternatives (a|b), a $name or quoted text"
            )));
        }
        let name = naming.map(|(name, _)| self.names.give(name, outline));
        self.sites[hole.site].0 = name;
        let size = if is_written { outline.longest } else { 0 };
        self.add(
            place,
            Piece::Hole {
                hole,
                name,
                is_written,
            },
            size,
        )
    }

    fn hole(&mut self, place: Place, text: &str, is_count: bool) -> Result<(Hole, Outline)> {
        let (alternatives, outline) = self
            .names
            .alternatives(text)
            .map_err(|cause| place.mistake(cause))?;
        let site = self.new_site(is_count);
        Ok((
            Hole {
                site,
                place,
                alternatives,
            },
            outline,
        ))
    }

    fn new_site(&mut self, is_count: bool) -> usize {
        self.sites.push((None, is_count));
        self.sites.len() - 1
    }

    fn begin(&mut self, place: Place, count: Option<(Hole, usize)>) -> Result<()> {
        if self.open.len() == DEEPEST {
            return Err(place.mistake(format!("blocks may be {DEEPEST} deep")));
        }
        self.open.push(Block {
            place,
            count,
            earlier: Vec::new(),
            body: Sequence::default(),
        });
        Ok(())
    }

    fn end(&mut self, place: Place) -> Result<()> {
        let block = self
            .open
            .pop()
            .ok_or(place.mistake("this {end} has no {repeat} or {either} to close"))?;
        let Block {
            place,
            count,
            mut earlier,
            body,
        } = block;
        if let Some((count, most)) = count {
            let size = most.saturating_mul(body.size.max(1));
            return self.add(
                place,
                Piece::Repeat {
                    count,
                    body: body.pieces,
                },
                size,
            );
        }
        earlier.push(body);
        let size = earlier.iter().map(|body| body.size).max().unwrap_or(0);
        let bodies = earlier.into_iter().map(|body| body.pieces).collect();
        let site = self.new_site(false);
        self.add(place, Piece::Either { site, bodies }, size)
    }

    fn add(&mut self, place: Place, piece: Piece, size: usize) -> Result<()> {
        if !matches!(
            piece,
            Piece::Hole {
                is_written: false,
                ..
            }
        ) {
            self.write_to_script(place)?;
        }
        self.push(place, piece, size)
    }

    fn push(&mut self, place: Place, piece: Piece, size: usize) -> Result<()> {
        let sequence = self
            .open
            .last_mut()
            .map_or(&mut self.top, |block| &mut block.body);
        sequence.pieces.push(piece);
        sequence.size = sequence.size.saturating_add(size.max(1));
        match sequence.size > LARGEST_SCRIPT {
            true => Err(Mistake::too_large(place)),
            false => Ok(()),
        }
    }

    /// The pieces read since the last call.
    fn finish(&mut self) -> Result<Vec<Piece>> {
        self.sections.check_closed()?;
        match self.open.last() {
            Some(block) => Err(block.place.mistake("this block has no {end}")),
            None => Ok(std::mem::take(&mut self.top).pieces),
        }
    }

    fn into_pattern(self, body: Body) -> Pattern {
        let counts = |&(name, is_count): &(Option<usize>, bool)| {
            is_count || name.is_some_and(|name| self.counting.contains(&name))
        };
        Pattern {
            body,
            names: self.names.count(),
            counts: self.sites.iter().map(counts).collect(),
            has_eof: self.eof.is_some(),
            sections: self.sections.into_list(),
            opening: Vec::new(),
        }
    }
}

impl Mistake {
    pub(super) fn too_large(place: Place) -> Self {
        let most = LARGEST_SCRIPT >> 20;
        place.mistake(format!(
            "with this, a script could pass the limit of {most} MiB"
        ))
    }
}
