//! The *servers* that give Python and Java a warm start: each keeps a runtime ready for one program.
//!
//! A server's stdin is a socket. On it, it first says a line: `ready`, or why the program must start
//! cold. A case is then one byte and two fields, each after its length in four bytes, the highest first:
//! the orders for the preloaded library, and the script. The program writes to the server's own stdout
//! and stderr. The answer is a line of three numbers: the exit code, or -1 if only a cold run can tell
//! the end; and the microseconds of CPU and the peak KiB of a process that the server made for the case.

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
/// The compiled classes of Java's server. There are none if the grader was built without a JDK.
static CLASSES: Dir = include_dir!("$OUT_DIR/warm");
const AGENT_JAR: &str = "agent.jar";

pub struct Server {
    /// The path and the contents of each file that the server needs, to be written in a folder of its own.
    pub files: Vec<(&'static Path, &'static [u8])>,
    runtime: Runtime,
}

enum Runtime {
    Python {
        main: OsString,
        /// The program ends in our driver, which is not screened.
        has_driver: bool,
    },
    Java {
        options: Vec<OsString>,
        classes: OsString,
        main: OsString,
    },
}

impl Server {
    /// The server for a program, or `None` unless `command` starts Python or Java in the usual way.
    pub fn of(command: &[OsString], memory_limit: u64, has_driver: bool) -> Option<Self> {
        let (runtime, arguments) = command.split_first()?;
        let runtime = Path::new(runtime).file_name()?.to_str()?;
        match (without_version(runtime), arguments) {
            ("python", [main]) if Language::of(main.as_ref()) == Some(Language::Python) => {
                let file =
                    |(name, text): (&'static str, &'static str)| (Path::new(name), text.as_bytes());
                Path::new(main).is_absolute().then(|| Self {
                    files: PYTHON.map(file).into(),
                    runtime: Runtime::Python {
                        main: main.clone(),
                        has_driver,
                    },
                })
            }
            ("java", [options @ .., classes, main]) if options == java::options(memory_limit) => {
                static AGENT: LazyLock<Option<Vec<u8>>> = LazyLock::new(|| agent_jar().ok());
                // A program that fits in this heap is far from its limit in any JVM.
                let heap = format!("-Xmx{}m", (memory_limit >> 23).max(8));
                let own = [&heap, "-XX:+ExitOnOutOfMemoryError"].map(OsString::from);
                let (_class_path, options) = options.split_last()?;
                let files = CLASSES.get_dir("cotejo")?.files();
                let files = files.map(|file| (file.path(), file.contents()));
                let agent = (Path::new(AGENT_JAR), AGENT.as_deref()?);
                Some(Self {
                    files: files.chain([agent]).collect(),
                    runtime: Runtime::Java {
                        options: [options, &own].concat(),
                        classes: classes.clone(),
                        main: main.clone(),
                    },
                })
            }
            _ => None,
        }
    }

    /// The arguments that make the program's runtime start this server, once its files are in `folder`.
    pub fn arguments(&self, folder: &Path) -> Vec<OsString> {
        match &self.runtime {
            Runtime::Python { main, has_driver } => {
                let kind = if *has_driver { "driver" } else { "plain" };
                vec![folder.join(PYTHON[0].0).into(), main.clone(), kind.into()]
            }
            Runtime::Java {
                options,
                classes,
                main,
            } => {
                let option = |name: &str, path: &Path| {
                    let mut option = OsString::from(name);
                    option.push(path);
                    option
                };
                let server = [
                    option("-Xbootclasspath/a:", folder),
                    option("-javaagent:", &folder.join(AGENT_JAR)),
                    "cotejo.Serve".into(),
                    classes.clone(),
                    main.clone(),
                ];
                [&options[..], &server].concat()
            }
        }
    }
}

/// A JVM takes an agent only as a jar. This one just names `IdentityHashes`, which lies with the server.
fn agent_jar() -> ZipResult<Vec<u8>> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    jar.start_file("META-INF/MANIFEST.MF", SimpleFileOptions::default())?;
    jar.write_all(b"Premain-Class: cotejo.IdentityHashes\nCan-Redefine-Classes: true\n")?;
    Ok(jar.finish()?.into_inner())
}
