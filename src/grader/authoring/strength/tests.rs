//! The mutants of small sources, in each language.

use super::mutate::{Edit, edits};
use super::tokens::Code;
use crate::grader::language::Language;

/// Every mutant of a one-line source.
fn mutants(language: Language, source: &str) -> Vec<String> {
    let apply = |edit: &Edit| {
        [
            &source[..edit.place.start],
            &edit.text,
            &source[edit.place.end..],
        ]
        .concat()
    };
    edits(&Code::read(source, language.profile()))
        .iter()
        .map(apply)
        .collect()
}

#[test]
fn each_language_gets_the_slips_of_its_own_students() {
    use Language::{C, Cpp, Java, Python, Rust};
    for (language, source, changes) in [
        (
            C,
            "int a, b; { if (a == 0 && b) a += b / 2.0; }",
            &[
                ("==", "="),
                ("a == 0 && b", "1"),
                ("a == 0", "!(a == 0)"),
                ("a += b / 2.0", ""),
                ("2.0", "2"),
                ("b /", "a /"),
                ("0 &&", "(-1) &&"),
            ][..],
        ),
        (
            Cpp,
            "{ cout << max(a, b); }",
            &[("max", "min"), ("cout << max(a, b)", "")],
        ),
        (
            Java,
            "{ while (c != 'N') n++; }",
            &[("while", "if"), ("'N'", "'n'"), ("++", "--")],
        ),
        (
            Rust,
            "{ for i in 0..=n { if i % 2 < 1 { s += i; } } }",
            &[("..=", ".."), ("i % 2 < 1", "false"), ("+=", "=")],
        ),
        (
            Python,
            "if a or not b:\n  c = a // b\nprint(f'{a + b:.1f}')",
            &[
                (" or ", " and "),
                ("not b", "True"),
                ("c = a // b", "pass"),
                ("//", "/"),
                ("+", "-"),
            ],
        ),
    ] {
        let all = mutants(language, source);
        for (old, new) in changes {
            let wanted = source.replacen(old, new, 1);
            assert!(all.contains(&wanted), "{wanted} is not in {all:#?}");
        }
    }
}

#[test]
fn comments_messages_imports_and_types_are_left_alone() {
    use Language::{C, Cpp, Java, Python, Rust};
    for (language, source) in [
        (
            C,
            "#include <stdio.h>\n/* 1 < 2 */ // 3\nchar *s = \"a < 1\";",
        ),
        (Cpp, "map<int, vector<string>> m;"),
        (Java, "import java.util.*;\nList<Integer> list;"),
        (Rust, "use std::io::*;\nfn f<'a>(v: Vec<&'a str>) {}"),
        (Python, "from a import *\n# 1 < 2\n'''1\n< 2'''"),
    ] {
        assert_eq!(mutants(language, source), [""; 0], "{source}");
    }
}
