//! Comparing what people write, whatever its case and accents.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `text` in capitals and without accents. Ñ becomes N.
pub fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_uppercase();
    }
    let bare = text.nfd().filter(|&c| !is_combining_mark(c));
    bare.flat_map(char::to_uppercase).collect()
}

/// [`plain`] without spaces or hyphens: what is left to spell.
pub fn letters(text: &str) -> String {
    let mut letters = plain(text);
    letters.retain(|c| c != ' ' && c != '-');
    letters
}

/// The [`plain`] words of `text`, without its punctuation.
pub fn words(text: &str) -> Vec<String> {
    // Unicode counts the ordinal signs as letters, but people type them for degrees.
    let is_break = |c: char| !c.is_alphanumeric() || c == 'º' || c == 'ª';
    let text = plain(text);
    let words = text.split(is_break).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

/// Whether `text` is the word that ends a list.
pub fn is_fin(text: &str) -> bool {
    plain(text) == "FIN"
}
