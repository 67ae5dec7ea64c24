//! As much of a language's syntax as it takes to make small changes to a source.

pub struct Syntax {
    /// How the lines begin that are never changed, such as imports.
    pub fixed_lines: &'static [&'static str],
    /// Words that are no variables, with spaces between them. A type also tells what a variable is.
    pub keywords: &'static str,
    pub types: &'static str,
    /// A condition that always holds, and one that never does.
    pub truths: [&'static str; 2],
    pub and: &'static str,
    pub or: &'static str,
    pub not: &'static str,
    /// What follows the condition of an `if`, unless that is in parentheses.
    pub after_condition: Option<&'static str>,
    /// What takes a statement's place where lines end statements; none where `;` does.
    pub empty_line: Option<&'static str>,
    /// Groups of words, such as `min` and `max`, in which a mutant swaps one for another.
    pub families: &'static [&'static [&'static str]],
    /// What is written by mistake for a word, one way only.
    pub slips: &'static [(&'static str, &'static str)],
    /// The usual token for one that the language spells in its own way, given what comes before that on its line.
    pub reads_as: fn(line: &str, token: &str) -> Option<&'static str>,
    /// Words that open a statement which may be left out.
    pub commands: &'static [&'static str],
}

/// C's syntax, from which several other languages differ in little.
pub const C_SYNTAX: Syntax = Syntax {
    fixed_lines: &["#include", "#pragma", "#if", "#el", "#endif"],
    keywords: "break case const continue default define do else enum extern false for goto if namespace new return \
        sizeof static std stdin stdout struct switch true typedef using while",
    types: "auto bool char double float int long short signed size_t string unsigned void",
    truths: ["1", "0"],
    and: "&&",
    or: "||",
    not: "!",
    after_condition: None,
    empty_line: None,
    families: &[
        &["true", "false"],
        &["floor", "ceil", "round"],
        &["fmin", "fmax"],
        &["toupper", "tolower"],
    ],
    slips: &[
        ("==", "="),
        ("else", ""),
        ("long", "int"),
        ("double", "int"),
        ("float", "int"),
        ("fabs", ""),
    ],
    reads_as: |_, _| None,
    commands: &["break", "continue"],
};
