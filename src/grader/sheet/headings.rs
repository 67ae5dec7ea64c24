//! The numbered headings of a Python file. Headings are numbers that count up, whatever their words.

use std::collections::BTreeMap;

use regex::regex;

use super::python::{Kind, is_text, statements};

/// No more lines that could be headings are looked at.
const MOST: usize = 1000;
/// So many styles of heading are tried.
const STYLES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading {
    /// The index of its line.
    pub line: usize,
    pub number: u32,
}

/// What headings of one kind share: how the line starts, the words before the number, and the mark after it.
type Style = (Opening, String, String);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Opening {
    /// An indented comment.
    Inner,
    Function,
    Print,
    /// A comment, or a line of a string that stands by itself.
    Comment,
}

fn candidate(line: &str, code: &str) -> Option<(Style, u32)> {
    let numbered =
        regex!(r"^[\W_]*((?:[^\W\d_]+[\W_]*){0,3})([0-9]{1,2})(?:$|\s*([^\s\w]?)(?:$|[^0-9]))");
    let condition = regex!(r"^[#\s]*(?:if|elif|while)\b");
    // Code that is commented out may count up too: `# elif n < 4:`.
    if condition.is_match(line) {
        return None;
    }
    let is_text = is_text(code);
    let (opening, text) = match line.split_once(['(', ' ']) {
        _ if is_text && line.starts_with([' ', '\t']) && code.trim().is_empty() => {
            (Opening::Inner, line)
        }
        _ if is_text => (Opening::Comment, line),
        Some(("print", text)) if code.replace(' ', "").trim_end() == "print(\")" => {
            (Opening::Print, text)
        }
        Some(("def", text)) => (Opening::Function, text),
        _ => return None,
    };
    let text = text.replace("\\n", " ");
    let parts = numbered.captures(&text)?;
    let letters = parts[1].chars().filter(|letter| letter.is_alphabetic());
    let words = letters.flat_map(char::to_lowercase).collect();
    let mark = parts.get(3).map_or("", |mark| mark.as_str());
    Some(((opening, words, mark.into()), parts[2].parse().ok()?))
}

/// The heaviest list among `weighed` whose numbers count up. Of two as heavy, the one whose lines come first.
fn counting_up(weighed: &[(Heading, usize)]) -> Vec<Heading> {
    // For each heading, the weight of the best list that ends in it, and the heading before it there.
    let mut best = Vec::<(usize, Option<usize>)>::new();
    for (heading, weight) in weighed {
        let earlier = (0..best.len())
            .rev()
            .filter(|&at| weighed[at].0.number < heading.number);
        let before = earlier.max_by_key(|&at| best[at].0);
        best.push((weight + before.map_or(0, |at| best[at].0), before));
    }
    let last = (0..best.len()).rev().max_by_key(|&at| best[at].0);
    let mut list =
        Vec::from_iter(std::iter::successors(last, |&at| best[at].1).map(|at| weighed[at].0));
    list.reverse();
    list
}

/// The few likeliest lists of headings, the longest first: a numbered menu may be longer than the sheet.
/// `code` has the file's `lines` without their comments and strings.
pub fn headings(lines: &[&str], code: &[String]) -> Vec<Vec<Heading>> {
    // A string is a heading only by itself, and not as one line of a long prompt.
    let mut is_inside = vec![false; code.len()];
    for statement in statements(code, 0..code.len(), 0) {
        if statement.kind != Kind::Text {
            is_inside[statement.lines.start + 1..statement.lines.end].fill(true);
        }
    }
    let heading_at = |line: usize| {
        let is_prompt = is_inside[line] && code[line].trim_start().starts_with(['"', '\\']);
        let (style, number) = candidate(lines[line], &code[line]).filter(|_| !is_prompt)?;
        Some((style, Heading { line, number }))
    };
    let numbered: Vec<_> = (0..lines.len()).filter_map(heading_at).take(MOST).collect();
    let mut by_style = BTreeMap::<_, Vec<_>>::new();
    for (style, heading) in &numbered {
        by_style.entry(style).or_default().push((*heading, 1));
    }
    let mut lists: Vec<_> = by_style
        .iter()
        .map(|(&style, own)| (style, counting_up(own)))
        .collect();
    lists.sort_by_key(|(_, list)| list.len());
    let longest = lists.iter().rev().take(STYLES);
    longest
        .map(|(style, list)| completed(style, list, &numbered))
        .collect()
}

/// The `sure` headings, which are in the `usual` style, with those of the other `numbered` lines that fit among them.
fn completed(usual: &Style, sure: &[Heading], numbered: &[(Style, Heading)]) -> Vec<Heading> {
    // A heading that is written a little differently only ever fills a gap between the others.
    let is_akin = |(opening, words, _): &Style| match opening {
        Opening::Inner => !words.is_empty() && *words == usual.1,
        _ => words.is_empty() || words.chars().take(2).eq(usual.1.chars().take(2)),
    };
    let fills_a_gap = |heading: &Heading| {
        heading.number > 0
            && sure
                .last()
                .is_some_and(|last| heading.number <= last.number + 2)
    };
    let weigh = |(style, heading): &(Style, Heading)| match sure.contains(heading) {
        true => Some((*heading, MOST * 2)),
        false if style.0 == usual.0 && style.1 == usual.1 => Some((*heading, 2)),
        false => (fills_a_gap(heading) && is_akin(style)).then_some((*heading, 1)),
    };
    counting_up(&Vec::from_iter(numbered.iter().filter_map(weigh)))
}
