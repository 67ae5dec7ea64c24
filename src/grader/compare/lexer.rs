//! Cuts a text into tokens that know their places, and finds the first token in which two texts differ.
//!
//! Every way to compare is a choice of tokens, a filter that drops some of them, and an equality for the rest.

/// A piece of a text, after the offset at which it starts.
pub type Token<T> = (usize, T);

/// The offsets of a token of the golden and of one of the output. An offset is `None` for a text that has run out.
pub type Offsets = (Option<usize>, Option<usize>);

/// Walks two lists of tokens side by side, and finds the first pair that is not `equal`.
pub fn first_unequal<T>(
    golden: impl IntoIterator<Item = Token<T>>,
    actual: impl IntoIterator<Item = Token<T>>,
    equal: impl Fn(&T, &T) -> bool,
) -> Option<Offsets> {
    let (mut golden, mut actual) = (golden.into_iter(), actual.into_iter());
    loop {
        match (golden.next(), actual.next()) {
            (None, None) => return None,
            (Some((_, one)), Some((_, other))) if equal(&one, &other) => {}
            (one, other) => return Some((one.map(|(at, _)| at), other.map(|(at, _)| at))),
        }
    }
}

/// Cuts `text` wherever two neighbouring bytes are not `joined`.
pub fn pieces(
    text: &[u8],
    joined: impl Fn(&u8, &u8) -> bool,
) -> impl DoubleEndedIterator<Item = Token<&[u8]>> {
    let offset = |piece: &[u8]| piece.as_ptr().addr() - text.as_ptr().addr();
    text.chunk_by(joined)
        .map(move |piece| (offset(piece), piece))
}

/// The lines of `text`, each with its newline.
pub fn lines(text: &[u8]) -> impl Iterator<Item = Token<&[u8]>> {
    pieces(text, |&last, _| last != b'\n')
}

/// The words of `text`, and the runs of whitespace between them.
pub fn words_and_blanks(text: &[u8]) -> impl Iterator<Item = Token<&[u8]>> {
    pieces(text, |one, next| is_blank(one) == is_blank(next))
}

pub fn is_blank(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0x0B
}

/// The offset of a token, or for one that is missing, the end of the last word of `text`.
pub fn or_end(offset: Option<usize>, text: &[u8]) -> usize {
    offset.unwrap_or(text.trim_ascii_end().len())
}
