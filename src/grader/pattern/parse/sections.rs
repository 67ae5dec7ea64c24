//! The sections that `{args}` and `{file NAME}` have cut a pattern into so far.

use super::tokens::Result;
use crate::grader::pattern::notation::{Place, Section};

pub struct Sections {
    /// The last is the one being read.
    pub list: Vec<Section>,
    /// Where that one began, if it is a block.
    pub opened_at: Option<Place>,
    /// The pattern has blocks. A blank line beside one is then only layout, and is not written.
    pub has_blocks: bool,
    /// How many blank lines are held back.
    pub blank_lines: usize,
}

impl Default for Sections {
    fn default() -> Self {
        Self {
            list: vec![Section::Gap],
            opened_at: None,
            has_blocks: false,
            blank_lines: 0,
        }
    }
}

impl Sections {
    pub fn is_open(&self) -> bool {
        self.opened_at.is_some()
    }

    /// Whether a blank line is held back, to be written only if it turns out to be inside the script.
    pub fn defers_blank_line(&mut self) -> bool {
        self.blank_lines +=
            usize::from(self.has_blocks && self.list.last() == Some(&Section::Script));
        self.has_blocks && !self.is_open()
    }

    pub fn check_closed(&self) -> Result<()> {
        self.opened_at.map_or(
            Ok(()),
            |place| Err(place.mistake("this block has no {end}")),
        )
    }

    pub fn into_list(self) -> Vec<Section> {
        self.list
    }
}
