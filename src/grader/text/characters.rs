//! Kinds of character that the eye misses.

use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

/// Whether a character takes no room on a screen, or looks like a space without being one.
pub fn is_invisible(character: char) -> bool {
    let is_format = || character.general_category() == GeneralCategory::Format;
    match character {
        ' ' | '\n' => false,
        _ if character.is_ascii() => character.is_control(),
        _ => character.is_control() || character.is_whitespace() || is_format(),
    }
}

pub fn is_accent(character: char) -> bool {
    !character.is_ascii() && character.general_category_group() == GeneralCategoryGroup::Mark
}

/// `offset`, or up to three bytes before it, so that cutting `text` there splits no character.
pub fn character_start(text: &[u8], offset: usize) -> usize {
    let is_start = |at: &usize| !matches!(text.get(*at), Some(0x80..0xC0));
    (offset.saturating_sub(3)..=offset)
        .rfind(is_start)
        .unwrap_or(offset)
}
