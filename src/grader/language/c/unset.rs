//! Guesses from a source's text whether it may read a variable that it never set.
//!
//! The guess only decides whether a second build is worth its time, so a false alarm changes no grade.

use regex::regex;

use crate::grader::language::words;
use crate::grader::text::{is_in_name, split_at_word};

/// Whether `source` declares, with no value, a string or a number that it seems to read before writing.
pub fn may_read_unset(source: &str) -> bool {
    /// Each declared name is searched for in the rest of the source, which a huge source must not make slow.
    const MOST_NAMES: usize = 500;
    let declarations =
        regex!(r"(?-u)\b(static\s+)?(char|short|int|long|float|double)\s+((?u:[^;(){}])*);");
    let code = super::code(source).join(" ");
    let mut searches = 0;
    for declaration in declarations.captures_iter(&code) {
        // A static variable starts as zero.
        if declaration.get(1).is_some() {
            continue;
        }
        let rest = &code[declaration.get(0).map_or(0, |whole| whole.end())..];
        for declarator in declaration[3].split(',').filter(|one| !one.contains('=')) {
            // Reading a line sets only the start of its array.
            let is_string = &declaration[2] == "char" && declarator.contains('[');
            let name = declarator.split('[').find_map(|part| words(part).last());
            searches += 1;
            if is_string
                || searches > MOST_NAMES
                || name.is_some_and(|name| is_read_first(name, rest))
            {
                return true;
            }
        }
    }
    false
}

/// Whether the first mention of `name` in `code` is other than `&name`, `>> name` or `name = value`.
fn is_read_first(name: &str, code: &str) -> bool {
    let Some((before, after)) = split_at_word(code, name, is_in_name) else {
        return false;
    };
    let before = before.trim_end();
    let is_scanned = before.ends_with(">>") || before.ends_with('&') && !before.ends_with("&&");
    let statement = after.split(';').next().unwrap_or_default().trim_start();
    let is_assigned = statement
        .strip_prefix('=')
        .is_some_and(|value| !value.starts_with('=') && words(value).all(|word| word != name));
    !is_scanned && !is_assigned
}

#[test]
fn only_a_string_or_a_number_that_is_read_first_is_suspected() {
    for (source, is_suspected) in [
        ("int a, b; scanf(\"%d %d\", &a, &b);", false),
        ("static char buffer[99]; puts(buffer);", false),
        ("long long n; cin >> n;", false),
        ("int i, suma = 0; for (i = 0; i < 9; i++) suma += i;", false),
        ("int f(int a, int b); char s[9] = \"\"; int unused;", false),
        ("int x = 1, mayor; if (x > mayor) mayor = x;", true),
        ("double mayor; mayor = fmax(mayor, 1);", true),
        ("int n; if (a && n == 1) n = 0;", true),
        ("char línea[20]; fgets(línea, 20, stdin);", true),
    ] {
        assert_eq!(may_read_unset(source), is_suspected, "{source}");
    }
}
