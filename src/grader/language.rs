//! The five languages: how their files are known, and how each is usually built.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

/// What a compiler is told to make, and the folder for Java's classes.
pub const OUTPUT: &str = "program";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    C,
    #[serde(alias = "c++")]
    Cpp,
    Python,
    Rust,
    Java,
}

impl Language {
    pub const ALL: [Self; 5] = [Self::C, Self::Cpp, Self::Python, Self::Rust, Self::Java];

    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Python => "Python",
            Self::Rust => "Rust",
            Self::Java => "Java",
        }
    }

    /// The usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::Python => &["py"],
            Self::Rust => &["rs"],
            Self::Java => &["java"],
        }
    }

    /// The compiler, or the interpreter.
    pub fn tool(self) -> &'static str {
        match self {
            Self::C => "gcc",
            Self::Cpp => "g++",
            Self::Python => "python3",
            Self::Rust => "rustc",
            Self::Java => "javac",
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL
            .into_iter()
            .find(|language| language.extensions().contains(&&*extension))
    }

    /// Whether a program can start in this source. Any Python file can.
    pub fn has_main(self, source: &str) -> bool {
        static MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bmain\s*\("));
        static COMMENT_OR_STRING: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"//.*|/\*(?s:.*?)\*/|'"'|"(?:[^"\\\n]|\\.)*""#)
                .expect("the pattern is valid")
        });
        self == Self::Python || MAIN.is_match(&COMMENT_OR_STRING.replace_all(source, " "))
    }

    /// The compiler is given every source, and not only the main one.
    pub fn lists_all_sources(self) -> bool {
        matches!(self, Self::C | Self::Cpp | Self::Java)
    }

    /// The usual build command. C and C++ are not optimised, as on a student's own machine.
    pub fn build_command(self, sources: &[String]) -> Vec<String> {
        let (before, after): (&[&str], &[&str]) = match self {
            Self::C => (&[], &["-o", OUTPUT, "-lm"]),
            Self::Cpp => (&["-std=gnu++20"], &["-o", OUTPUT]),
            Self::Python => (&["-I", "-m", "py_compile"], &[]),
            Self::Rust => (
                &["-O", "--edition=2021", "--crate-name", OUTPUT],
                &["-o", OUTPUT],
            ),
            Self::Java => (&JAVAC_OPTIONS, &["-d", OUTPUT]),
        };
        let words = [
            &[self.tool()],
            before,
            &Vec::from_iter(sources.iter().map(|s| &**s)),
            after,
        ];
        words.concat().into_iter().map(Into::into).collect()
    }

    /// The least program there is. If it does not build, the toolchain is at fault.
    pub fn canary(self) -> &'static str {
        match self {
            Self::C | Self::Cpp => "#include <stdio.h>\nint main(void) { return 0; }\n",
            Self::Python => "pass\n",
            Self::Rust => "fn main() {}\n",
            Self::Java => "class Canary {}\n",
        }
    }
}

const JAVAC_OPTIONS: [&str; 6] = [
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:-UsePerfData",
    "-proc:none",
    "-encoding",
    "UTF-8",
];

/// A small, quick JVM that prints UTF-8, with a heap that fits the memory limit.
pub fn java_options(memory_limit: u64) -> [String; 7] {
    let heap = format!("-Xmx{}m", (memory_limit >> 20).max(8));
    [
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-XX:-UsePerfData",
        "-Xms8m",
        &heap,
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
    ]
    .map(Into::into)
}

/// The name that javac insists on for a file: that of its public top-level class.
pub fn java_file_name(source: &str) -> Option<String> {
    static CLASS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?m)(?:^|;) ?public\s+(?:(?:final|abstract)\s+)*class\s+((?u:[^\x00-/:-@\[-^`{-\x7F])+)",
        )
    });
    Some(format!("{}.java", &CLASS.captures(source)?[1]))
}

/// Every word on the `import` lines of a Python source. Some name modules.
pub fn python_imports(source: &str) -> impl Iterator<Item = &str> {
    let is_import = |line: &&str| line.starts_with("import ") || line.starts_with("from ");
    let lines = source.lines().map(str::trim_start).filter(is_import);
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| !word.is_empty())
}

/// Whether `stderr` holds the report of an exception or a panic that ended the program.
pub fn reports_uncaught_error(stderr: &[u8]) -> bool {
    let signs = [
        "Traceback (most recent call last)",
        "Exception in thread",
        " panicked at ",
    ];
    signs
        .iter()
        .any(|sign| memchr::memmem::find(stderr, sign.as_bytes()).is_some())
}

fn pattern(ascii: &str) -> Regex {
    Regex::new(&format!("(?-u){ascii}")).expect("the patterns here are valid")
}
