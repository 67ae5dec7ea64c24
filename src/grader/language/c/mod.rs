//! C. It is not optimised, as on a student's own machine.

mod reports;
pub mod tunings;
mod unset;

use encoding_rs::Encoding;
use regex::regex;

use super::driver;
use super::{Companions, Habit, OUTPUT, Profile, Signs, ToolFolders};
use crate::grader::source::Grammar;

pub const PROFILE: Profile = Profile {
    name: "C",
    extensions: &["c"],
    tool: "gcc",
    packages: &[
        ("gcc", &["gcc", "libc6-dev"]),
        ("cc", &["gcc", "libc6-dev"]),
    ],
    canary: "#include <stdio.h>\nint main(void) { return 0; }\n",
    tool_folders: &[ToolFolders {
        names: &["CMakeFiles"],
        marks: &[],
    }],
    has_main: |source| Grammar::Cpp.has_main(source),
    includes,
    headers: &["h", "hpp"],
    objects: &["o", "a"],
    companions: Companions::Near,
    // Windows-1252 stays as it is, because its strings are what the program prints.
    is_recoded: |source| Encoding::for_bom(source).is_some() || str::from_utf8(source).is_ok(),
    exit_code_mend,
    habits,
    options: (&[], &["-o", OUTPUT, "-lm"]),
    dialects: tunings::dialects,
    may_read_unset: unset::may_read_unset,
    tunings: tunings::of_c,
    memory_faults: reports::faults,
    grammar: Some(Grammar::C),
    driver: Some(driver::c::write),
    chance: &["call:rand", "call:random", "call:drand48"],
    signs: Signs {
        sanitizer_report: &["SUMMARY: AddressSanitizer", ": runtime error: "],
        sanitizer_trouble: &["Sanitizer", "ASan"],
        volatile: &[r"(/cc)[0-9A-Za-z]{6}(\.o)"],
        ..Signs::NONE
    },

    ..Profile::DEFAULT
};

/// What lies between the comments and the strings. C++'s grammar finds those of C too.
fn code(source: &str) -> Vec<&str> {
    Grammar::Cpp.code(source)
}

fn includes(source: &str) -> Vec<&str> {
    included(source, "\"").collect()
}

/// The names that are included after this `opening` mark.
fn included<'a>(source: &'a str, opening: &str) -> impl Iterator<Item = &'a str> {
    let include = regex!(r#"(?m-u)^[ \t]*#[ \t]*include[ \t]*(["<])((?u:[^">\n])+)"#);
    let found = include.captures_iter(source).map(|found| found.extract().1);
    found.filter_map(move |[mark, name]| (mark == opening).then_some(name))
}

/// `void main` is called by a proper one, so an `exit` within it still counts.
fn exit_code_mend(source: &str) -> Option<[&'static str; 2]> {
    let void_main = regex!(r"(?-u)\bvoid\s+main\s*\(");
    // Most sources are settled without being parsed.
    (void_main.is_match(source) && void_main.is_match(&code(source).join(" "))).then_some([
        "#define main void_main\n#line 1\n",
        "\n\n#undef main\nint main(int count, char **words) {\n\
         ((void (*)(int, char **))(void (*)(void))void_main)(count, words);\n\
         return 0;\n}\n",
    ])
}

fn habits(source: &str) -> Vec<(Habit, &str)> {
    let call_site = regex!(
        r"(?-u)\b((?:__fpurge|fpurge|fflush) *\( *stdin *\))|\b(_?getche?|_?kbhit|clrscr) *\("
    );
    let of_header = |name| match &*str::to_ascii_lowercase(name) {
        "conio.h" => Some((Habit::UsesConsole, name)),
        "windows.h" => Some((Habit::UsesWindows, name)),
        _ => None,
    };
    let headers = included(source, "<").chain(includes(source));
    let mut habits = Vec::from_iter(headers.filter_map(of_header));
    for call in code(source)
        .into_iter()
        .flat_map(|code| call_site.captures_iter(code))
    {
        habits.extend(call.get(1).map(|at| (Habit::DiscardsInput, at.as_str())));
        habits.extend(call.get(2).map(|at| (Habit::UsesConsole, at.as_str())));
    }
    habits
}
