//! Finds the lists and dictionaries that a programming language prints, such as `['pan', 'leche']`.

use crate::grader::compare::tokens::{Token, has_words};

/// The most tokens in the key of a dictionary.
const LONGEST_KEY: usize = 16;

/// For each token, how many lists it is inside. A list closes on its own line. If it has words, it has a comma or
/// a quote too, which `[Enter]` lacks.
pub fn depths(tokens: &[Token]) -> Vec<usize> {
    let mut depths = vec![0; tokens.len()];
    let (mut depth, mut start) = (0_usize, 0);
    let is_a_list = |own: &[Token]| !has_words(own) || own.iter().any(|one| one.is_mark_in(",'\""));
    for (at, token) in tokens.iter().enumerate() {
        if token.opens_line && depth > 0 {
            depths[start..at].fill(0);
            depth = 0;
        }
        if token.is_mark_in("[{") {
            if depth == 0 {
                start = at;
            }
            depth += 1;
        }
        depths[at] = depth;
        if token.is_mark_in("]}") && depth > 0 {
            depth -= 1;
            if depth == 0 && !is_a_list(&tokens[start..=at]) {
                depths[start..=at].fill(0);
            }
        }
    }
    if depth > 0 {
        depths[start..].fill(0);
    }
    depths
}

/// Whether the token `at` is a word in a list, and not the key of a dictionary, which is a label.
pub fn is_an_item(tokens: &[Token], depths: &[usize], at: usize) -> bool {
    let is_a_key = || {
        let mut rest = tokens[at..]
            .iter()
            .take(LONGEST_KEY)
            .filter_map(Token::mark);
        rest.find(|mark| ":,]}".contains(*mark)) == Some(':')
    };
    depths[at] > 0 && tokens[at].word().is_some() && !is_a_key()
}

/// Whether the value `at` is the first of its list, and whether it is the last. `None` if it is in no list.
/// These show how lists nest, also where each row of a matrix has a line of its own.
pub fn ends(tokens: &[Token], depths: &[usize], at: usize) -> Option<[bool; 2]> {
    let shows = |token: &&Token| !token.is_mark_in("'\"(),");
    (depths[at] > 0).then(|| {
        let (before, after) = (
            tokens[..at].iter().rfind(shows),
            tokens[at + 1..].iter().find(shows),
        );
        [
            before.is_some_and(|token| token.is_mark_in("[")),
            after.is_some_and(|token| token.is_mark_in("]")),
        ]
    })
}

pub fn has_listed_words(tokens: &[Token]) -> bool {
    let depths = depths(tokens);
    (0..tokens.len()).any(|at| is_an_item(tokens, &depths, at))
}
