//! The text of a pattern that would draw scripts like the given ones.

use indexmap::{IndexMap, IndexSet};

use super::notation::normalize_question;
use super::value::{Form, Number};

/// More different words than this are only examples of some text.
const MOST_WORDS: usize = 30;

/// A `.ask` file, from each question and the lines that answered it.
pub fn dialogue(answers: &IndexMap<String, Vec<String>>) -> String {
    // Questions that differ only in their numbers are one, known by its longest stretch without any.
    let is_changeable = |c: char| c.is_ascii_digit() || c == '{';
    let mut pieces = IndexMap::<_, Vec<&str>>::new();
    for (question, lines) in answers {
        let is_twin = |other: &String| {
            other != question
                && other
                    .split(is_changeable)
                    .filter(|part| !part.is_empty())
                    .eq(question
                        .split(is_changeable)
                        .filter(|part| !part.is_empty()))
        };
        let piece = match question.contains('{') || answers.keys().any(is_twin) {
            true => question
                .split(is_changeable)
                .max_by_key(|part| part.trim().len())
                .unwrap_or_default(),
            false => question,
        };
        pieces
            .entry(normalize_question(piece).trim().to_owned())
            .or_default()
            .extend(lines.iter().map(String::as_str));
    }
    pieces
        .iter()
        .map(|(piece, lines)| format!("{piece} {}\n", line(lines)))
        .collect()
}

/// A `.gen` file, which ends in `{eof}` if none of the scripts ends in a newline.
pub fn script(scripts: &[String]) -> String {
    let lines = script_lines(scripts);
    if !scripts.iter().any(|script| script.ends_with('\n')) {
        lines + "{eof}\n"
    } else if lines.is_empty() {
        "{\"\"}\n".into()
    } else {
        lines
    }
}

/// The lines of a `.gen` file, for scripts with the same lines, or lists that follow their length or
/// end in a mark.
fn script_lines(scripts: &[String]) -> String {
    let scripts = Vec::from_iter(
        scripts
            .iter()
            .map(|script| Vec::from_iter(script.trim_end().lines())),
    );
    let column =
        |at: usize| Vec::from_iter(scripts.iter().flat_map(|lines| lines.get(at).copied()));
    let lengths = || scripts.iter().map(Vec::len);
    let (shortest, longest) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
    let count = |lines: &[&str]| lines.first()?.trim().parse::<usize>().ok();
    let is_counted = |size: &dyn Fn(&[&str]) -> Option<usize>| {
        scripts
            .iter()
            .all(|lines| count(lines).is_some() && count(lines) == size(lines))
    };
    let from = |start: usize, end: usize| {
        Vec::from_iter(
            scripts
                .iter()
                .flat_map(|lines| &lines[start..lines.len() - end])
                .copied(),
        )
    };
    let length = || hole(&column(0)).replacen('{', "{$n = ", 1);

    if longest > 1 && is_counted(&|lines| Some(lines.len() - 1)) {
        return format!(
            "{}\n{{repeat $n}}\n{}\n{{end}}\n",
            length(),
            line(&from(1, 0))
        );
    }
    if shortest == longest {
        let mut lines = Vec::from_iter((0..longest).map(|at| line(&column(at)) + "\n"));
        if is_counted(&|lines| {
            Some(lines.get(1)?.split_whitespace().count()).filter(|&count| count > 0)
        }) {
            let item = hole(&Vec::from_iter(
                column(1).iter().flat_map(|line| line.split_whitespace()),
            ));
            lines.splice(
                ..2,
                [
                    length() + "\n",
                    format!("{item}{{repeat $n-1}} {item}{{end}}\n"),
                ],
            );
        }
        return lines.concat();
    }
    let last = IndexSet::<_>::from_iter(scripts.iter().map(|lines| lines.last()));
    let mark = last.first().copied().flatten().filter(|_| last.len() == 1);
    let marks = usize::from(mark.is_some());
    let ending = mark.map_or(String::new(), |mark| line(&[mark]) + "\n");
    format!(
        "{{repeat {}..{}}}\n{}\n{{end}}\n{ending}",
        shortest - marks,
        longest - marks,
        line(&from(0, marks))
    )
}

/// Drafts one line of a pattern that fits all of `lines`: a hole for each word, or a repeat of one.
fn line(lines: &[&str]) -> String {
    let rows = Vec::from_iter(
        lines
            .iter()
            .map(|line| Vec::from_iter(line.split_whitespace())),
    );
    let lengths = || rows.iter().map(Vec::len);
    match (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0)) {
        (0, _) => hole(lines),
        (least, most) if least == most => Vec::from_iter(
            (0..most).map(|at| hole(&Vec::from_iter(rows.iter().map(|row| row[at])))),
        )
        .join(" "),
        (least, most) => {
            let item = hole(&rows.concat());
            format!("{item}{{repeat {}..{}}} {item}{{end}}", least - 1, most - 1)
        }
    }
}

/// The range of the numbers among `words`, and each of the others.
fn hole(words: &[&str]) -> String {
    let numbers = Vec::from_iter(words.iter().filter_map(|word| Number::parse(word.trim())));
    let form = Form::plain(
        numbers
            .iter()
            .map(|number| number.places)
            .max()
            .unwrap_or(0),
    );
    let values = || numbers.iter().map(|number| number.at(form.places()));
    let range = values()
        .min()
        .zip(values().max())
        .map(|(low, high)| match low == high {
            true => form.spell(low),
            false => format!("{}..{}", form.spell(low), form.spell(high)),
        });
    let others = IndexSet::<_>::from_iter(
        words
            .iter()
            .filter(|word| Number::parse(word.trim()).is_none()),
    );
    let is_alone = range.is_none() && others.len() == 1;
    let written =
        |word: &&str| match is_alone || word.is_empty() || !word.chars().all(char::is_alphanumeric)
        {
            true => format!("\"{}\"", word.replace('\\', r"\\").replace('"', "\\\"")),
            false => word.to_string(),
        };
    let alternatives = range
        .into_iter()
        .chain(others.into_iter().take(MOST_WORDS).map(written));
    format!("{{{}}}", Vec::from_iter(alternatives).join("|"))
}
