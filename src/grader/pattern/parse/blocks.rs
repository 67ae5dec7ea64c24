//! Reads the blocks `{args}` and `{file NAME}`.

use std::path::{Component, Path};

use super::Parser;
use super::tokens::Result;
use crate::grader::pattern::notation::{Piece, Place, Section};
use crate::grader::pattern::sections::SEPARATOR;

impl Parser {
    pub(super) fn open_section(&mut self, place: Place, section: Section) -> Result<()> {
        if !self.sections.has_blocks || !self.open.is_empty() || self.sections.is_open() {
            return Err(
                place.mistake("{args} and {file} are only for a .gen, outside any other block")
            );
        }
        if let Section::File(name) = &section {
            let is_inside = Path::new(name)
                .components()
                .all(|part| matches!(part, Component::Normal(_)));
            if name.is_empty() || name.ends_with('/') || !is_inside || name.contains(['"', '\\']) {
                return Err(place.mistake(
                    "a file needs a name inside the case's folder, as in {file notas.csv}",
                ));
            }
        }
        if self.sections.list.contains(&section) {
            return Err(place.mistake("the pattern already has this block"));
        }
        (self.sections.opened_at, self.sections.blank_lines) = (Some(place), 0);
        self.sections.list.push(section);
        self.push(place, Piece::Text(SEPARATOR.into()), 1)
    }

    /// If the `{end}` is `mid_line`, a file has no last newline, and the last argument is given its own.
    pub(super) fn close_section(&mut self, place: Place, mid_line: bool) -> Result<()> {
        let newline = if mid_line && self.sections.list.last() == Some(&Section::Arguments) {
            "\n"
        } else {
            ""
        };
        self.sections.opened_at = None;
        self.sections.list.push(Section::Gap);
        self.push(place, Piece::Text(format!("{newline}{SEPARATOR}")), 2)
    }

    /// Notes that something is about to be written. Outside a block, that makes this section the script.
    pub(super) fn write_to_script(&mut self, place: Place) -> Result<()> {
        let sections = &mut self.sections;
        if sections.list.last() == Some(&Section::Gap) {
            if sections.list.contains(&Section::Script) {
                return Err(place.mistake("the script's lines must stand together, before or after the {args} and {file} blocks"));
            }
            sections.list.pop();
            sections.list.push(Section::Script);
        }
        match std::mem::take(&mut sections.blank_lines) {
            0 => Ok(()),
            count => self.push(place, Piece::Text("\n".repeat(count)), count),
        }
    }
}
