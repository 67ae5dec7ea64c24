//! The *servers* that keep a runtime up: Python for one program, a JVM for any number of them, and Java's compiler.
//!
//! A server's stdin is a socket. On it, it first says a line: `ready`, or why the program must start
//! cold. A job is then one byte and two fields, each after its length in four bytes, the highest first:
//! the orders, which each server describes, and the script. The program writes to the server's own stdout
//! and stderr. The answer is a line of three numbers: the exit code, or -1 if only a cold run can tell
//! the end; and the microseconds of CPU and the peak KiB of a process that the server made for the job.

pub mod chance;

use std::ffi::OsString;
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use zip::result::ZipResult;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Language, java, without_version};

const PYTHON: [(&str, &str); 2] = [
    ("serve.py", include_str!("serve.py")),
    ("screening.py", include_str!("screening.py")),
];
/// The compiled classes of Java's servers. There are none if the grader was built without a JDK.
static CLASSES: Dir = include_dir!("$OUT_DIR/warm");
const AGENT_JAR: &str = "agent.jar";

/// How to start a server.
#[derive(Clone, PartialEq)]
pub enum Server {
    Python {
        main: OsString,
        /// The program ends in our driver, which is not screened.
        has_driver: bool,
    },
    /// A JVM for programs with this limit of memory.
    Java(u64),
    /// Java's compiler, for builds with this limit of memory.
    Javac(u64),
}

impl Server {
    /// The server for a program, or `None` unless `command` starts Python or Java in the usual way.
    pub fn of(command: &[OsString], memory_limit: u64, has_driver: bool) -> Option<Self> {
        let (runtime, arguments) = command.split_first()?;
        let runtime = Path::new(runtime).file_name()?.to_str()?;
        match (without_version(runtime), arguments) {
            ("python", [main]) if Language::of(main.as_ref()) == Some(Language::Python) => {
                Path::new(main).is_absolute().then(|| Self::Python {
                    main: main.clone(),
                    has_driver,
                })
            }
            ("java", [options @ .., _, _]) if options == java::options(memory_limit) => {
                has_classes().then_some(Self::Java(memory_limit))
            }
            _ => None,
        }
    }

    /// The path and the contents of each file that the server needs, to be written in a folder of its own.
    pub fn files(&self) -> Vec<(&'static Path, &'static [u8])> {
        static AGENT: LazyLock<Vec<u8>> = LazyLock::new(|| agent_jar().unwrap_or_default());
        if let Self::Python { .. } = self {
            return PYTHON
                .map(|(name, text)| (Path::new(name), text.as_bytes()))
                .into();
        }
        let classes = CLASSES.dirs().flat_map(Dir::files);
        let classes = classes.map(|file| (file.path(), file.contents()));
        classes
            .chain([(Path::new(AGENT_JAR), &AGENT[..])])
            .collect()
    }

    /// The arguments that make the runtime start this server, once its files are in `folder`.
    pub fn arguments(&self, folder: &Path) -> Vec<OsString> {
        let option = |name: &str, path: &Path| {
            let mut option = OsString::from(name);
            option.push(path);
            option
        };
        let (memory_limit, own) = match self {
            Self::Python { main, has_driver } => {
                let kind = if *has_driver { "driver" } else { "plain" };
                return vec![folder.join(PYTHON[0].0).into(), main.clone(), kind.into()];
            }
            Self::Java(limit) => (
                limit,
                vec![
                    ".".into(),
                    option("-Xbootclasspath/a:", folder),
                    option("-javaagent:", &folder.join(AGENT_JAR)),
                    "cotejo.Serve".into(),
                ],
            ),
            // With this property, as under the `javac` command, a build's class path is the current folder.
            Self::Javac(limit) => (
                limit,
                vec![
                    folder.into(),
                    option("-Dapplication.home=", folder),
                    "cotejo.Compile".into(),
                ],
            ),
        };
        // What fits in an eighth of the memory is far from its limit in any JVM. The last `-Xmx` counts.
        let heap = format!("-Xmx{}m", (memory_limit >> 23).max(8));
        let mut arguments = java::options(*memory_limit);
        let class_path = arguments.len() - 1;
        let more = [&heap, "-XX:+ExitOnOutOfMemoryError"].map(OsString::from);
        arguments.splice(class_path..class_path, more);
        arguments.extend(own);
        arguments
    }
}

/// Whether this build has Java's servers.
pub fn has_classes() -> bool {
    class_file(chance::CLASS_FILE).is_some()
}

/// One of our compiled classes, by its path, such as `Probe.class`.
pub fn class_file(path: &str) -> Option<&'static [u8]> {
    Some(CLASSES.get_file(path)?.contents())
}

/// A JVM takes an agent only as a jar. This one just names `IdentityHashes`, which lies with the server.
fn agent_jar() -> ZipResult<Vec<u8>> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    jar.start_file("META-INF/MANIFEST.MF", SimpleFileOptions::default())?;
    jar.write_all(b"Premain-Class: cotejo.IdentityHashes\nCan-Redefine-Classes: true\n")?;
    Ok(jar.finish()?.into_inner())
}
