//! PSeInt, which `cotejo pseint` runs. Its build is a check of the syntax and the types.

use std::ffi::OsString;

use regex::regex;

use super::driver;
use super::{OWN_TOOL, Profile, Signs, Start, Syntax, words};
use crate::grader::source::Grammar;
use crate::pseint::{Base, signs};

/// The variables that stand in for `--base` and `--seed`, so that they also reach a `run` command.
pub const BASE: &str = "COTEJO_PSEINT_BASE";
pub const SEED: &str = "COTEJO_PSEINT_SEED";
/// The variable that makes `cotejo pseint` a driver: it then reads a call, and makes it in place of the main program.
pub const DRIVER: &str = "COTEJO_PSEINT_DRIVER";

pub static PROFILE: Profile = Profile {
    name: "PSeInt",
    extensions: &["psc"],
    is_for_drafts: true,
    tool: OWN_TOOL,
    canary: "Algoritmo nada\nFinAlgoritmo\n",
    has_main,
    // From the wrong base, a part of a text has other characters.
    depends_on_base: |source| words(source).any(|word| word.eq_ignore_ascii_case("subcadena")),
    options: (&["pseint", "--check"], &[]),
    start: |built| {
        let main = built.folder.join(built.main);
        Start::Interpreted(vec!["pseint".into(), main.into(), "--".into()])
    },
    signs: Signs {
        uncaught_error: &[signs::ERROR],
        out_of_memory: &[signs::OUT_OF_MEMORY],
        end_of_input: &[signs::END_OF_INPUT],
        ..Signs::NONE
    },
    syntax: SYNTAX,
    grammar: Some(Grammar::Pseint),
    loops: ["Para", "Mientras", "Repetir"],
    driver: Some(driver::pseint),
    chance: &["call:azar", "call:aleatorio"],
    ..Profile::DEFAULT
};

const SYNTAX: Syntax = Syntax {
    fixed_lines: &[
        "definir ",
        "algoritmo ",
        "proceso ",
        "subalgoritmo ",
        "subproceso ",
        "funcion ",
    ],
    keywords: "if Y O NO Verdadero Falso Escribir Leer",
    types: "",
    truths: ["Verdadero", "Falso"],
    and: "Y",
    or: "O",
    not: "NO ",
    after_condition: Some(":"),
    empty_line: Some(""),
    families: &[
        &["Verdadero", "Falso"],
        &["Trunc", "Redon"],
        &["Mayusculas", "Minusculas"],
    ],
    slips: &[
        ("^", "*"),
        ("Trunc", ""),
        ("Mayusculas", ""),
        ("Minusculas", ""),
    ],
    reads_as,
    commands: &["Escribir", "Leer"],
};

/// Each token that the search for mutants knows, and how PSeInt writes it. Words that only join the
/// parts of a statement end an expression, as a colon does.
const SPELLINGS: [(&str, &str); 18] = [
    ("if", "si mientras que"),
    (
        ":",
        "entonces hacer hasta con para segun según sino sin dimension dimensionar fin finsi \
        finpara finmientras finsegun finalgoritmo finproceso finfuncion finsubproceso repetir",
    ),
    ("=", "<- :="),
    ("!=", "<>"),
    ("%", "mod"),
    ("Y", "y & &&"),
    ("O", "o | ||"),
    ("NO", "no ! ~"),
    ("Verdadero", "verdadero"),
    ("Falso", "falso"),
    ("Escribir", "escribir mostrar imprimir informar"),
    ("Leer", "leer"),
    ("abs", "abs"),
    ("Trunc", "trunc"),
    ("Redon", "redon"),
    ("Mayusculas", "mayusculas mayúsculas"),
    ("Minusculas", "minusculas minúsculas"),
    (",", "saltar bajar"),
];

fn reads_as(line: &str, token: &str) -> Option<&'static str> {
    // The start of a statement, and then a variable or an element.
    let target = regex!(
        r"(?i-u)(?:^|[;:]|\b(?:entonces|sino|hacer|para))\s*((?:\w|(?u:[^\x00-\x7F]))+)(?:[\[(](?u:.)*[\])])?\s*$"
    );
    if token == "=" {
        let target = target.captures(line);
        let assigns = target.is_some_and(|target| reads_as("", &target[1]).is_none());
        return (!assigns).then_some("==");
    }
    let token = token.to_lowercase();
    let is_spelled = |(_, spellings): &&(_, &str)| spellings.split(' ').any(|own| own == token);
    SPELLINGS.iter().find(is_spelled).map(|&(known, _)| known)
}

fn has_main(source: &str) -> bool {
    let opens = |word: &str| ["algoritmo", "proceso"].contains(&&*word.to_ascii_lowercase());
    words(source).any(opens)
}

pub fn base_variable(base: Base) -> OsString {
    format!("{BASE}={}", base as u8).into()
}

/// Whether `stderr` says that the program ended on an index outside its array.
pub fn blames_an_index(stderr: &[u8]) -> bool {
    let says = |words: &str| memchr::memmem::find(stderr, words.as_bytes()).is_some();
    says(signs::ERROR) && says(signs::BAD_INDEX)
}
