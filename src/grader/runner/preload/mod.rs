//! A small library, `library.c`, that is loaded into the programs that need it. Others pay nothing.
//!
//! - A program that is being graded takes its chance and its time of day from its case, so that it
//!   gets one report, and its coin falls on both sides across the cases.
//!   A JVM needs no library for that: it gets its seed in a variable, which `language/warm/Chance.java` reads.
//! - Clearing the screen starts one shell, and not one for each prompt.
//! - Named semaphores work, though `/dev/shm` is out of reach. For Python it also has `sitecustomize.py`
//!   run, which adapts the rest of `multiprocessing`.
//! - A fault at the end of the stack can be told from a bad pointer.

mod imports;

use std::path::{Path, PathBuf};

use imports::Imports;

use crate::grader::disk::write_readable;
use crate::grader::language::warm::chance;
use crate::grader::language::{Language, without_version};
use crate::grader::model::Result;
use crate::grader::sandbox::{Program, Scratch, is_portable};

const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/preload.so"));
const SITECUSTOMIZE: &[u8] = include_bytes!("sitecustomize.py");

const CHANCE: [&str; 7] = [
    "clock_gettime",
    "gettimeofday",
    "srand",
    "srand48",
    "srandom",
    "time",
    "timespec_get",
];
const CHANCE_IN_CPP: [&str; 2] = ["_clock3now", "random_device"];
/// These hand a reading of the clock back to the kernel, which would wait for the wrong moment.
const WAITS: [&str; 8] = [
    "clock_nanosleep",
    "clocklock",
    "clockwait",
    "rwlock_clock",
    "settime",
    "syscall",
    "_timed",
    "wait_until",
];
/// Parts of the symbols that a sanitized program imports. Nothing is preloaded into one, because the
/// sanitizer's runtime must be loaded first.
const SANITIZERS: [&str; 1] = ["san_init"];
/// Linux's flag for a file system from which no code may be loaded.
const NO_EXEC: u64 = 8;

/// What the library is to do in one run.
#[derive(Default)]
pub struct Orders {
    /// The seed of the program's random numbers. With `None`, they are real.
    pub seed: Option<u64>,
    /// The seed also decides the time of day. The date stays real, so no golden is recorded this way.
    pub moves_clock: bool,
    /// Shells that only complain may be left out.
    pub ignores_stderr: bool,
    /// An overflow is to end as [`crate::grader::sandbox::STACK_OVERFLOW`].
    pub watches_stack: bool,
    /// The program is a warm server, whose forks each take a seed.
    pub forks: bool,
}

/// The library, ready for one program.
pub struct Preload {
    /// What the program must be able to read.
    pub folder: PathBuf,
    /// Whether the program calls anything that the library stands in for.
    pub is_needed: bool,
    can_move_clock: bool,
    is_python: bool,
    is_java: bool,
}

impl Preload {
    /// Writes the library into `scratch` for `program`, or returns `None` if the program cannot load it.
    pub fn new(program: &Program, scratch: &Scratch) -> Result<Option<Self>> {
        let executable = Path::new(&program.command[0]);
        let Some(imports) = Imports::of(executable, LIBRARY).filter(|_| !is_portable()) else {
            return Ok(None);
        };
        let mount = rustix::fs::statvfs(scratch.path())?.f_flag;
        if mount.bits() & NO_EXEC != 0 || imports.has_part(&SANITIZERS) {
            return Ok(None);
        }
        // What an interpreter imports says nothing of the program that it runs.
        let language = language_of_tool(executable);
        let (is_interpreter, is_python) = (language.is_some(), language == Some(Language::Python));
        let is_java = executable.ends_with("java");
        let folder = scratch.folder()?;
        write_readable(&folder, "preload.so".as_ref(), LIBRARY)?;
        if is_python {
            write_readable(&folder, "sitecustomize.py".as_ref(), SITECUSTOMIZE)?;
        }
        Ok(Some(Self {
            folder,
            is_python,
            is_java,
            is_needed: is_interpreter
                || is_java
                || imports.has(&CHANCE)
                || imports.has_part(&CHANCE_IN_CPP)
                || imports.has(&["sem_open", "system"]),
            can_move_clock: !is_interpreter && !imports.has_part(&WAITS),
        }))
    }

    /// The environment that loads it into a program in a sandbox of the same scratch folder.
    pub fn variables(&self, orders: &Orders) -> Vec<String> {
        let seed = orders.seed.map_or(String::new(), |seed| seed.to_string());
        if self.is_java && !orders.watches_stack {
            return vec![format!("{}={seed}", chance::SEED)];
        }
        let letters = [
            ('C', self.can_move_clock && orders.moves_clock),
            ('F', orders.forks),
            // No warm case has a golden for stderr.
            ('S', orders.ignores_stderr || orders.forks),
            ('W', orders.watches_stack),
            ('Y', self.is_python),
        ];
        let letters = String::from_iter(letters.iter().filter(|one| one.1).map(|one| one.0));
        // Relative, because the loader would split a path at a space or a colon.
        let folder = self.folder.file_name().unwrap_or_default().display();
        vec![
            format!("LD_PRELOAD=../{folder}/preload.so"),
            format!("COTEJO_PRELOAD={letters}{seed}"),
        ]
    }

    /// The environment that gives `seed` to a shell and to every program that it starts. `None` if the loader would
    /// split the library's path, which must be absolute since a shell may change its folder.
    pub fn inherited_variables(&self, seed: u64) -> Option<[String; 3]> {
        let folder = self
            .folder
            .to_str()
            .filter(|path| !path.contains([' ', ':']))?;
        Some([
            format!("LD_PRELOAD={folder}/preload.so"),
            format!("COTEJO_PRELOAD=I{seed}"),
            // A sanitized program would refuse to start with a library before its own.
            "ASAN_OPTIONS=verify_asan_link_order=0".into(),
        ])
    }
}

fn language_of_tool(executable: &Path) -> Option<Language> {
    let name = executable.file_name().unwrap_or_default().to_string_lossy();
    let mut languages = Language::ALL.into_iter();
    languages.find(|language| without_version(language.tool) == without_version(&name))
}
