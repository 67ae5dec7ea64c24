//! What the grader knows of a language: data with defaults, and a few optional hooks.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use super::driver::WriteDriver;
use super::syntax::C_SYNTAX;
use super::{Lines, MemoryFault, Syntax};
use crate::grader::source::{Breach, Grammar, SourceFile, SourceRule, Word};

/// What a compiler is told to make.
pub const OUTPUT: &str = "program";
/// The tool of a language that this very program runs, wherever it lies and whatever it is called.
pub const OWN_TOOL: &str = "cotejo";

pub struct Profile {
    pub name: &'static str,
    /// The usual one first.
    pub extensions: &'static [&'static str],
    /// Students draft in this language and then rewrite in another. So its file is graded only if there is no
    /// other program, or if only this one is named after the exercise.
    pub is_for_drafts: bool,

    /// The compiler, or the interpreter.
    pub tool: &'static str,
    /// Commands of this language whose Ubuntu packages are not named after them.
    pub packages: &'static [(&'static str, &'static [&'static str])],
    /// Finds where a command of this language really is, behind a version manager such as pyenv. The program comes
    /// first, and then the folders that hold its libraries.
    pub installation: fn(command: &str, ask: &Ask) -> Option<Vec<PathBuf>>,
    /// What every program is started with, in case it is in this language.
    pub environment: &'static [&'static str],
    /// The least program there is. If it does not build, the toolchain is at fault.
    pub canary: &'static str,

    /// What its tools leave among a student's files.
    pub tool_folders: &'static [ToolFolders],
    /// Whether a program can start in this source.
    pub has_main: fn(source: &str) -> bool,
    /// Words of a source that may be the stems of files that it uses, and which are thus no programs.
    pub imports: fn(source: &str) -> Vec<&str>,
    /// The files that a source names by their paths, as it spells them.
    pub includes: fn(source: &str) -> Vec<&str>,
    /// Stems that are never a program's, and those that mark one among several.
    pub never_main: &'static [&'static str],
    pub usual_main: &'static [&'static str],
    pub headers: &'static [&'static str],
    /// The suffixes of compiled files that the usual build takes beside the sources.
    pub objects: &'static [&'static str],
    pub companions: Companions,
    /// Whether its sources name the folders that they lie in, which a build must then keep.
    pub names_folders: bool,
    /// The name that the compiler insists on for a source whose file has this stem.
    pub file_name: fn(source: &str, stem: &str) -> Option<String>,
    /// Whether a source that an editor saved in this way must become UTF-8 to build.
    pub is_recoded: fn(source: &[u8]) -> bool,
    /// The text to put around a source whose exit code is left to chance, as by `void main`, so that it is 0.
    pub exit_code_mend: fn(source: &str) -> Option<[&'static str; 2]>,
    /// What a source uses that works on its author's system, and not in grading.
    pub habits: fn(source: &str) -> Vec<(Habit, &str)>,

    /// The usual build's options, before the sources and after them.
    pub options: (&'static [&'static str], &'static [&'static str]),
    /// The sets of options with which a compiler's `command` is to try a source, if there are several.
    pub dialects: fn(command: &str) -> &'static [&'static [&'static str]],
    /// Whether a source looks as if it may read a variable that it never set, and go on with the garbage.
    pub may_read_unset: fn(source: &str) -> bool,
    /// Whether a source gives another result, and no error, if positions are counted from 0 and not from 1.
    pub depends_on_base: fn(source: &str) -> bool,
    /// The ways to build a variant, to be tried in turn.
    pub tunings: fn(Variant) -> &'static [Tuning],
    /// What the stderr of a sanitized run, or of an analysed build, tells.
    pub memory_faults: fn(said: &str, lines: &Lines) -> Vec<MemoryFault>,
    pub start: fn(&Built) -> Start,
    /// What a command that the user typed must be given to work from another folder.
    pub needs: fn(command: &OsStr, arguments: &[OsString]) -> io::Result<Needs>,
    pub signs: Signs,

    pub syntax: Syntax,
    /// With `None`, no rule on the source can be checked.
    pub grammar: Option<Grammar>,
    /// What students call its `for`, `while` and `do`-`while` loops.
    pub loops: [&'static str; 3],
    /// With `None`, no function can be called.
    pub driver: Option<WriteDriver>,
    /// What a source that draws random numbers has, in the words of a rule on the source. It is empty where a case's seed
    /// does not decide those numbers.
    pub chance: &'static [&'static str],
    /// On how many drawn scripts a mutant is tried: fewer where a program is slow to start.
    pub trials: usize,
}

/// Runs a command with these arguments, and gives the existing paths that it prints.
pub type Ask<'a> = dyn Fn(&[&str]) -> Option<Vec<PathBuf>> + 'a;

/// Folders of these names hold nothing of the student's, if they lie beside one of the marks.
pub struct ToolFolders {
    pub names: &'static [&'static str],
    /// Files such as `Cargo.toml` that must lie beside the folder. The list is empty if its name is enough.
    pub marks: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Habit {
    /// Asks the library to drop what is left of the line that was typed.
    DiscardsInput,
    /// Reads keys, or draws, through the console of DOS.
    UsesConsole,
    UsesWindows,
}

/// Which other sources the compiler is given beside the main one.
#[derive(Clone, Copy, PartialEq)]
pub enum Companions {
    /// The compiler finds the other sources by itself.
    None,
    /// The sources in the main one's folder or under it. Another folder is another piece of work.
    Near,
    All,
}

/// What a build is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variant {
    /// The build that is graded, where the exercise has no command of its own.
    Usual,
    Optimised,
    /// Built with the sanitizers, which report undefined behaviour as it happens.
    Sanitized,
    /// Built with no warnings, and with fixed garbage in its unset variables. Mutants are built in this way.
    Garbage,
    /// Sanitized, and failing too if it loses memory.
    Audited,
    /// What it never set holds zeros.
    Zeroed,
    /// What its `main` never set holds text, which as a number is very high.
    Painted,
    /// A build that fails if the compiler sees a read of a variable that was never set.
    Analysed,
}

/// Options to add to a build, and what its program must then be started with.
pub struct Tuning {
    pub options: &'static [&'static str],
    /// More options, each left out if the compiler is too old for it.
    pub optional: &'static [&'static str],
    pub environment: &'static [&'static str],
    /// What the compiler is given on its standard input.
    pub source: &'static str,
}

impl Tuning {
    /// The tunings of a language that needs no options for its mutants, and has no other variant.
    pub fn only_mutants(variant: Variant) -> &'static [Self] {
        if variant == Variant::Garbage {
            &[Self::NONE]
        } else {
            &[]
        }
    }

    pub const NONE: Self = Self {
        options: &[],
        optional: &[],
        environment: &[],
        source: "",
    };
}

/// A finished build.
pub struct Built<'a> {
    pub folder: &'a Path,
    /// The main source, inside that folder.
    pub main: &'a Path,
    pub memory_limit: u64,
}

/// How what was built is started.
pub enum Start {
    Executable(PathBuf),
    /// The language's tool, with these arguments.
    Interpreted(Vec<OsString>),
    /// The command of this name that was installed with the tool, with these arguments.
    Runtime(&'static str, Vec<OsString>),
}

#[derive(Default)]
pub struct Needs {
    pub readable: Vec<PathBuf>,
    pub listable: Vec<PathBuf>,
    /// Options that go before the user's own arguments.
    pub options: Vec<OsString>,
    /// Environment variables, each as `NAME=value`.
    pub variables: Vec<OsString>,
    /// Which of the arguments is the name of a module, and so no path.
    pub module_at: Option<usize>,
}

/// Words on stderr that tell how a program or a build ended.
pub struct Signs {
    pub uncaught_error: &'static [&'static str],
    /// A runtime may hit a memory limit of its own, and then exit as if it had crashed.
    pub out_of_memory: &'static [&'static str],
    pub end_of_input: &'static [&'static str],
    /// A sanitizer has found a fault; or has itself been unable to work.
    pub sanitizer_report: &'static [&'static str],
    pub sanitizer_trouble: &'static [&'static str],
    /// Patterns of what differs in every run. All but their two groups is dropped.
    pub volatile: &'static [&'static str],
}

impl Signs {
    pub const NONE: Self = Self {
        uncaught_error: &[],
        out_of_memory: &[],
        end_of_input: &[],
        sanitizer_report: &[],
        sanitizer_trouble: &[],
        volatile: &[],
    };
}

impl Profile {
    /// A language of which nothing is known. Each real one names the fields in which it differs.
    pub const DEFAULT: Self = Self {
        name: "",
        extensions: &[],
        tool: "",
        canary: "",
        has_main: |_| true,
        options: (&[], &[]),
        signs: Signs::NONE,
        syntax: C_SYNTAX,
        grammar: None,
        loops: ["for", "while", "do-while"],
        driver: None,
        chance: &[],
        is_for_drafts: false,
        packages: &[],
        installation: |_, _| None,
        environment: &[],
        tool_folders: &[],
        imports: |_| Vec::new(),
        includes: |_| Vec::new(),
        never_main: &[],
        usual_main: &[],
        headers: &[],
        objects: &[],
        companions: Companions::None,
        names_folders: false,
        file_name: |_, _| None,
        is_recoded: |_| true,
        exit_code_mend: |_| None,
        habits: |_| Vec::new(),
        tunings: Tuning::only_mutants,
        memory_faults: |_, _| Vec::new(),
        start: |built| Start::Executable(built.folder.join(OUTPUT)),
        needs: |_, _| Ok(Needs::default()),
        dialects: |_| &[],
        may_read_unset: |_| false,
        depends_on_base: |_| false,
        trials: 1200,
    };

    /// Whether the program in `files` draws random numbers that a seed decides, in its main program or in one of the
    /// functions that are `called`.
    pub fn draws_numbers(&self, files: &[SourceFile], called: &BTreeSet<String>) -> bool {
        let words = self.chance.iter().map(|&word| word.to_owned());
        let rule = SourceRule {
            forbid: words.flat_map(Word::try_from).collect(),
            ..SourceRule::default()
        };
        matches!(rule.breaches(files, called)[..], [Breach::Has(..), ..])
    }

    /// The usual build command. The main source comes first.
    pub fn build_command(&self, sources: &[String]) -> Vec<String> {
        let (before, after) = self.options;
        let sources = Vec::from_iter(sources.iter().map(String::as_str));
        let words = [&[self.tool], before, &sources, after].concat();
        words.into_iter().map(Into::into).collect()
    }
}
