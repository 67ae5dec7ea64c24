//! Reads what gcc's sanitizers and warnings say of a program's use of memory.

use regex::regex;

use crate::grader::language::{Lines, MemoryFault, Misuse, words};

/// The first of these words that a report has tells its kind.
const KINDS: [(&str, Misuse); 20] = [
    ("leak", Misuse::Leak),
    ("use-after-free", Misuse::UsedAfterFree),
    ("use-after", Misuse::UsedOutOfScope),
    ("double-free", Misuse::FreedTwice),
    ("bad-free", Misuse::FreedWrongly),
    ("-mismatch", Misuse::FreedWrongly),
    ("-overflow", Misuse::OutOfBounds),
    ("-underflow", Misuse::OutOfBounds),
    ("out of bounds", Misuse::OutOfBounds),
    ("insufficient space", Misuse::OutOfBounds),
    ("SEGV", Misuse::BadPointer),
    ("null pointer", Misuse::BadPointer),
    ("misaligned", Misuse::BadPointer),
    ("cannot be represented", Misuse::Overflow),
    ("division by zero", Misuse::DivisionByZero),
    ("FPE", Misuse::DivisionByZero),
    ("not a valid value", Misuse::Unset),
    ("without returning a value", Misuse::NoReturn),
    ("size()", Misuse::OutOfBounds),
    ("empty()", Misuse::EmptyContainer),
];
const MOST_VARIABLES: usize = 3;

/// A sanitizer stops at its first fault, and a compiler may name several variables.
pub fn faults(said: &str, lines: &Lines) -> Vec<MemoryFault> {
    match undefined(said, lines).or_else(|| address(said, lines)) {
        Some(fault) => vec![fault],
        None => unset_variables(said, lines),
    }
}

fn undefined(said: &str, lines: &Lines) -> Option<MemoryFault> {
    let error_line = regex!(r"(?m)([^/\n]+):([0-9]+):([0-9]+): runtime error: (.*)");
    let error = error_line.captures(said)?;
    let [file, line, column, what] = error.extract().1;
    let report = &said[error.get(0)?.end()..];
    let (misuse, found) = (kind(what), locate(file, line, lines));
    let array = |(_, text): &(_, String)| indexed(text, column.parse().ok()?);
    Some(MemoryFault {
        misuse,
        variable: (found.as_ref().and_then(array)).filter(|_| misuse == Misuse::OutOfBounds),
        place: found
            .or_else(|| own_frame(report, lines))
            .map(|(place, _)| place),
    })
}

fn address(said: &str, lines: &Lines) -> Option<MemoryFault> {
    let library_check = regex!(r"/c\+\+/.*: Assertion '(.*)' failed\.");
    let variable_name =
        regex!(r"(?-u)'(\w+)' (?:\(line [0-9]+\) )?<== Memory access|global variable '(\w+)'");
    let (before, summary) = said.split_once("SUMMARY: AddressSanitizer: ")?;
    let name = summary.split_whitespace().next()?;
    let mut misuse = match name {
        // The end of the stack has its own explanation.
        "stack-overflow" => return None,
        // Since g++ 15 the C++ library checks each index, and aborts. Any other abort is the program's own wish.
        "ABRT" => kind(&library_check.captures(before)?[1]),
        _ => kind(name),
    };
    let report = &said[before
        .rfind("ERROR: AddressSanitizer")
        .unwrap_or(before.len())..];
    let (place, text) = own_frame(report, lines).unzip();
    if misuse == Misuse::BadPointer && text.is_some_and(|text| text.contains("scanf")) {
        misuse = Misuse::NoAddress;
    }
    let variable = variable_name
        .captures(report)
        .map(|found| found.extract::<1>().1[0]);
    Some(MemoryFault {
        misuse,
        place,
        variable: variable.map(Into::into),
    })
}

/// The innermost call that lies in the program's own source, with the text of that line.
fn own_frame(report: &str, lines: &Lines) -> Option<((String, usize), String)> {
    let frame_line = regex!(r"(?m)^ *#[0-9]+ .*?([^/ \n][^/\n]*):([0-9]+)(?::[0-9]+)?$");
    // Later stacks tell where the block was allocated and freed.
    let first_stack = report
        .find("#0 ")
        .map_or("", |at| report[at..].split("\n\n").next().unwrap_or(""));
    let mut frames = frame_line
        .captures_iter(first_stack)
        .map(|frame| frame.extract().1);
    // The name of the function comes before that of a file with no folder.
    frames.find_map(|[file, line]| {
        let mut starts = [0]
            .into_iter()
            .chain(file.match_indices(' ').map(|(at, _)| at + 1));
        starts.find_map(|start| locate(&file[start..], line, lines))
    })
}

fn unset_variables(said: &str, lines: &Lines) -> Vec<MemoryFault> {
    let warning = regex!(
        r"(?m)([^/\n]+):([0-9]+):[0-9]+: error: [^‘'\n]*[‘']([^’'\n]+)[’'].*uninitialized.*\]$"
    );
    let mut faults = Vec::new();
    for (_, [file, line, expression]) in warning.captures_iter(said).map(|found| found.extract()) {
        let Some((place, text)) = locate(file, line, lines) else {
            continue;
        };
        // The compiler also has names of its own.
        let variable = words(expression).find(|name| words(&text).any(|word| word == *name));
        faults.push(MemoryFault {
            misuse: Misuse::Unset,
            place: Some(place),
            variable: variable.map(Into::into),
        });
    }
    faults.sort_by(|one, other| one.place.cmp(&other.place));
    let mut seen = std::collections::HashSet::new();
    faults.retain(|fault| seen.insert(fault.variable.clone()));
    faults.truncate(MOST_VARIABLES);
    faults
}

fn kind(report: &str) -> Misuse {
    let known = KINDS.iter().find(|(words, _)| report.contains(words));
    known.map_or(Misuse::Undefined, |(_, misuse)| *misuse)
}

/// Finds the file and line that a report names, with that line's text. `None` if the file is not the program's.
fn locate(file: &str, line: &str, lines: &Lines) -> Option<((String, usize), String)> {
    let line = line.parse().ok()?;
    Some(((file.into(), line), lines(file, line)?))
}

/// The array whose subscript is at this column.
fn indexed(text: &str, column: usize) -> Option<String> {
    let subscript = regex!(r"(?-u)(\w+) *\[");
    let arrays = subscript
        .captures_iter(text)
        .filter_map(|found| found.get(1));
    let is_around = |name: &regex::Match| {
        let through = text.as_bytes().get(name.end()..column).unwrap_or_default();
        let mut depth = 0;
        let stays_within = through.iter().all(|&byte| {
            depth += i32::from(byte == b'[');
            let is_within = depth > 0 || byte == b' ';
            depth -= i32::from(byte == b']');
            is_within
        });
        stays_within && !through.is_empty()
    };
    let before = arrays.take_while(|name| name.start() < column);
    before
        .filter(is_around)
        .last()
        .map(|name| name.as_str().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_array_is_the_one_whose_bracket_is_at_the_column() {
        for (text, column, array) in [
            ("s += v[i];", 7, "v"),
            ("s += v[i];", 9, "v"),
            ("a[b[i]] = 0;", 2, "a"),
            ("a[b[i]] = 0;", 4, "b"),
            ("a[b[i]] = 0;", 7, "a"),
            ("m[f[i]][j] = 0;", 8, "m"),
        ] {
            assert_eq!(indexed(text, column).as_deref(), Some(array), "{text}");
        }
        assert_eq!(indexed("*p = v[0] + *q;", 13), None);
    }
}
