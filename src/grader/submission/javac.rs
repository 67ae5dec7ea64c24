//! Java's usual build. Loading the compiler takes ten times as long as a small build does, so a server keeps it loaded.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use walkdir::WalkDir;

use super::servers::Lease;
use super::tool;
use crate::grader::disk::{files_under, write_readable};
use crate::grader::language::warm::{self, Server, chance};
use crate::grader::language::{Language, OUTPUT};
use crate::grader::model::{Limits, Result, Run};
use crate::grader::sandbox::{Host, Program, Sandbox, WarmJob, WarmReply};

/// A warm build may take one part in so many of the time and of the memory. Only a cold one comes near a limit.
const MARGIN: u32 = 4;
/// Under a shorter limit, loading the compiler is itself a large part of it.
const LEAST_TIME: Duration = Duration::from_secs(10);
/// After so many servers in a row are lost, the machine is taken to be too slow or too small for one.
const MOST_LOSSES: usize = 3;
static LOSSES: AtomicUsize = AtomicUsize::new(0);

/// Runs `javac` on the files in `sandbox`, which is the compiler's. The run and the classes are the same warm or cold.
pub fn run(
    host: &Host,
    sandbox: &mut Sandbox,
    arguments: &[String],
    limits: Limits,
) -> Result<Run> {
    match run_warm(host, sandbox.folder(), arguments, limits)? {
        Some(run) => Ok(run),
        None => sandbox.run(arguments, b"", limits),
    }
}

fn run_warm(
    host: &Host,
    folder: &Path,
    arguments: &[String],
    limits: Limits,
) -> Result<Option<Run>> {
    let is_worthwhile = limits.cpu >= LEAST_TIME && LOSSES.load(Ordering::Relaxed) < MOST_LOSSES;
    if !(host.starts_warm && warm::has_classes() && is_worthwhile) {
        return Ok(None);
    }
    let (Some(java), Some(sources)) = (java_of_javac()?, sources_in(folder)) else {
        return Ok(None);
    };
    let memory = limits.memory / u64::from(MARGIN);
    let server = Server::Javac(limits.memory);
    let Ok(mut lease) = Lease::take(host, (&java, &server), limits, memory)? else {
        return Ok(None);
    };
    let Some(theirs) = lease.sandbox() else {
        return Ok(None);
    };
    theirs.clear()?;
    for name in sources {
        theirs
            .create(&name)?
            .write_all(&fs::read(folder.join(&name))?)?;
    }
    let classes = theirs.folder().join(OUTPUT);
    // Options that start with `-J` are for the compiler's JVM.
    let own = arguments.iter().filter(|word| !word.starts_with("-J"));
    let reply = lease.ask(WarmJob {
        orders: own.cloned().collect::<Vec<_>>().join("\0"),
        input: Vec::new(),
        limits: Limits {
            cpu: limits.cpu / MARGIN,
            wall: limits.wall / MARGIN,
            memory,
            ..limits
        },
        growth: u64::MAX,
    })?;
    host.stop.check()?;
    let WarmReply::Ready(Some(run)) = reply else {
        LOSSES.fetch_add(1, Ordering::Relaxed);
        return Ok(None);
    };
    LOSSES.store(0, Ordering::Relaxed);
    for name in files_under(&classes)? {
        let class = fs::read(classes.join(&name))?;
        write_readable(folder, &Path::new(OUTPUT).join(name), &class)?;
    }
    Ok(Some(run))
}

/// The `java` of the JDK whose `javac` is in `PATH`. There is none if that `javac` is a script that stands for another.
fn java_of_javac() -> Result<Option<Program>> {
    let mut program = tool(Language::Java.tool.as_ref())?;
    let javac = Path::new(&program.command[0]).canonicalize()?;
    let java = javac.with_file_name("java");
    let is_a_jdk = java.is_file() && javac.with_file_name("../release").is_file();
    program.command = vec![java.into()];
    Ok(is_a_jdk.then_some(program))
}

/// The sources in `folder`, or `None` if it also has a class file or a link, which a copy might not stand for.
fn sources_in(folder: &Path) -> Option<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for entry in WalkDir::new(folder) {
        let entry = entry.ok().filter(|entry| !entry.path_is_symlink())?;
        let name = entry.path().strip_prefix(folder).ok()?;
        match name.extension().and_then(|suffix| suffix.to_str()) {
            Some("class") => return None,
            Some("java") if entry.file_type().is_file() => sources.push(name.into()),
            _ => {}
        }
    }
    Some(sources)
}

/// Makes the program that was built in `folder` draw its random numbers from its case's seed.
pub fn seed_chance(folder: &Path) -> Result<()> {
    let (classes, name) = (folder.join(OUTPUT), Path::new(chance::CLASS_FILE));
    let Some(own) = warm::class_file(chance::CLASS_FILE).filter(|_| !classes.join(name).exists())
    else {
        return Ok(());
    };
    for class in files_under(&classes)? {
        if let Some(seeded) = chance::seeded(&fs::read(classes.join(&class))?) {
            fs::write(classes.join(class), seeded)?;
            write_readable(&classes, name, own)?;
        }
    }
    Ok(())
}
