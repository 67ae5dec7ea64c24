//! The report that a runtime prints when an exception or a panic ends a program.

use memchr::memmem;
use regex::{Captures, regex};

use super::{profiles, shows};

/// What is the same in every program's report of one error: no path, line or message.
#[derive(Clone, Debug, PartialEq)]
pub struct Uncaught {
    /// The words that mark it as a report.
    sign: &'static str,
    /// Such as `ValueError`. A panic has none.
    class: Option<String>,
}

impl Uncaught {
    /// The error that `stderr` reports, and what the program itself had written there before.
    pub fn of(stderr: &[u8]) -> Option<(Self, &[u8])> {
        // Frames are indented, and where one error led to another the last is what ended the program.
        let class_name = regex!(r"(?-u)\b[A-Z]\w*(?:Error|Exception)\b");
        let signs = profiles().flat_map(|profile| profile.signs.uncaught_error);
        let place = |&sign: &&'static str| Some((memmem::find(stderr, sign.as_bytes())?, sign));
        let (at, sign) = signs.filter_map(place).min()?;
        let report = String::from_utf8_lossy(&stderr[at..]);
        let headings = report.lines().filter(|line| !line.starts_with([' ', '\t']));
        let class = headings.rev().find_map(|line| class_name.find(line));
        let line = memchr::memrchr(b'\n', &stderr[..at]).map_or(0, |end| end + 1);
        let class = class.map(|class| class.as_str().into());
        Some((Self { sign, class }, &stderr[..line]))
    }

    /// Whether this is the error that `wanted` asks for. One without a class asks for any.
    pub fn is(&self, wanted: &Self) -> bool {
        wanted.class.is_none() || self.class == wanted.class
    }

    /// The program tried to read, and its input had ended.
    pub fn is_end_of_input(&self, stderr: &[u8]) -> bool {
        let start = self.class.as_deref().unwrap_or(self.sign);
        let report = memmem::rfind(stderr, start.as_bytes()).map(|at| &stderr[at..]);
        report.is_some_and(|report| shows(report, |signs| signs.end_of_input))
    }

    /// A text that reads as this error again.
    pub fn summary(&self) -> Vec<u8> {
        let lines = [self.sign].into_iter().chain(self.class.as_deref());
        String::from_iter(lines.flat_map(|line| [line, "\n"])).into()
    }
}

/// What a student needs of the report of an uncaught error, however long that is.
#[derive(Clone, Debug, PartialEq)]
pub struct Crash {
    /// Such as `ZeroDivisionError: division by zero`.
    pub error: String,
    /// Such as `ZeroDivisionError`, or `panic`.
    pub class: String,
    /// The name of the file and the line of the innermost call that is not the library's.
    pub place: Option<(String, u32)>,
}

impl Crash {
    /// Reads the error that ended a program. Of a chain of errors, it takes Python's last and Java's deepest.
    pub fn of(stderr: &[u8]) -> Option<Self> {
        let (_, before) = Uncaught::of(stderr)?;
        let report = String::from_utf8_lossy(&stderr[before.len()..]);
        Self::in_python(&report)
            .or_else(|| Self::in_java(&report))
            .or_else(|| Self::in_rust(&report))
    }

    /// The calls come outermost first, and then the error.
    fn in_python(report: &str) -> Option<Self> {
        let call_site = regex!(r#"(?m-u)^  File "((?u:.)+)", line (\d+)"#);
        let is_library = |path: &str| {
            path.starts_with('<') || path.contains("/lib/python") || path.contains("/lib64/python")
        };
        let (_, calls) = report.rsplit_once("Traceback (most recent call last)")?;
        let last_call = call_site.find_iter(calls).last()?;
        let mut after = calls[last_call.start()..].lines();
        let own = call_site
            .captures_iter(calls)
            .filter(|call| !is_library(&call[1]));
        let error = after.find(|line| !line.starts_with(' '))?;
        Some(Self {
            error: error.into(),
            class: class_in(error),
            place: own.last().and_then(|call| place(&call)),
        })
    }

    /// The error comes first, and then the calls, innermost first. The library's have a module and a `/`.
    fn in_java(report: &str) -> Option<Self> {
        let error_line =
            regex!(r#"(?m-u)(?:Exception in thread "(?u:.)*?" |^Caused by: )((?u:.)+)"#);
        let own_call = regex!(r"(?m-u)^\tat (?u:[^/(\n])+\(((?u:[^:\n])+):(\d+)\)");
        let error = error_line.captures_iter(report).last()?.get(1)?;
        let call = own_call.captures(&report[error.end()..]);
        Some(Self {
            error: error.as_str().into(),
            class: class_in(error.as_str()),
            place: call
                .or_else(|| own_call.captures(report))
                .and_then(|call| place(&call)),
        })
    }

    /// Reads a Rust panic, in which one line has the place and the next the message.
    fn in_rust(report: &str) -> Option<Self> {
        let panic_report = regex!(r"(?-u)panicked at ((?u:.)+):(\d+):\d+:\n((?u:.)+)");
        let panic = panic_report.captures(report)?;
        Some(Self {
            error: panic[3].into(),
            class: "panic".into(),
            place: place(&panic).filter(|_| !panic[1].contains("library/")),
        })
    }
}

/// `ArithmeticException` for `java.lang.ArithmeticException: / by zero`.
fn class_in(error: &str) -> String {
    let name = error.split(':').next().unwrap_or(error).trim();
    name.rsplit(['.', '$'])
        .next()
        .unwrap_or(name)
        .chars()
        .take(100)
        .collect()
}

/// The file and the line in a match whose first two groups are a path and a number.
fn place(call: &Captures) -> Option<(String, u32)> {
    let file = call[1].rsplit('/').next()?;
    Some((file.into(), call[2].parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_known_by_its_last_class_and_reads_back_from_its_summary() {
        let python = "ojo\nTraceback (most recent call last):\n  File \"a.py\"\nEOFError: EOF\n\n\
            Traceback (most recent call last):\n    showError()\nNameError: no KeyError\n";
        let java = "Exception in thread \"main\" java.util.NoSuchElementException: No line found\n\
            \tat MyError.main(MyError.java:3)\n";
        let rust = "thread 'main' (7) panicked at a.rs:1:1:\nay\n";
        for (stderr, class, own, is_end_of_input) in [
            (python, Some("NameError"), "ojo\n", false),
            (java, Some("NoSuchElementException"), "", true),
            (rust, None, "", false),
        ] {
            let (error, before) = Uncaught::of(stderr.as_bytes()).unwrap();
            assert_eq!((error.class.as_deref(), before), (class, own.as_bytes()));
            assert_eq!(error.is_end_of_input(stderr.as_bytes()), is_end_of_input);
            assert_eq!(Uncaught::of(&error.summary()).unwrap().0, error);
        }
        assert!(Uncaught::of(b"ValueError: caught and printed").is_none());
    }
}
