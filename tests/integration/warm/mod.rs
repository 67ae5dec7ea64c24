//! Warm starts change no result. Each test also checks whether there were any, and if not, why.

mod commands;
mod confinement;
mod java;
mod java_sharing;
mod python;

use crate::support::workspace::{Checked, Workspace};

/// Has `cotejo` end by telling how each program was started.
const TELL: &str = "COTEJO_TELL_STARTS";
/// The system's Python starts far sooner than a version manager's.
const SYSTEM: &str = "/usr/local/bin:/usr/bin:/bin";

/// An exercise `ex` of six cases: a number, and the next. The first three are run cold; 100000 comes last.
fn counting() -> Workspace {
    let files = Workspace::new();
    for n in (0..6).map(|power| 10_u32.pow(power)) {
        files.write(format!("ex/g/{n}.in"), format!("{n}\n"));
        files.write(format!("ex/g/{n}.out"), format!("{}\n", n + 1));
    }
    files
}

/// The count of warm starts that each runner has told, in order.
fn counts(stderr: &str) -> impl Iterator<Item = usize> {
    let before = stderr.split(" warm starts and ");
    before.map(|text| text.rsplit(' ').next().unwrap().parse().unwrap_or(0))
}

fn warm_starts(stderr: &str) -> usize {
    counts(stderr).sum()
}

/// Checks with warm starts and without, and gives the first.
#[track_caller]
fn both_ways(files: &Workspace, words: &[&str], path: Option<&str>) -> Checked {
    let check = |more: &[&str]| {
        let mut cotejo = files.cotejo(&["check", "--format=json", "--lang=en", "--jobs=1"]);
        cotejo.envs(path.map(|path| ("PATH", path))).env(TELL, "1");
        // A whole exercise in Java, cold, takes minutes on a busy machine.
        cotejo.timeout(crate::support::PATIENCE * 5);
        Checked::from_run(cotejo.args(more).args(words))
    };
    let (warm, cold) = (check(&[]), check(&["--cold"]));
    assert_eq!((warm.code, &warm.report), (cold.code, &cold.report));
    assert_eq!(warm_starts(&cold.stderr), 0);
    warm
}

/// How a program is expected to be started.
#[derive(Clone, Copy)]
enum Start {
    /// In so many of the last three cases.
    Warm(usize),
    /// Never warm, for this reason.
    Cold(&'static str),
}

impl Start {
    #[track_caller]
    fn was(self, checked: &Checked) {
        let said = &checked.stderr;
        match self {
            Self::Warm(count) => assert_eq!(counts(said).next(), Some(count), "{said}"),
            Self::Cold(reason) => {
                assert!(warm_starts(said) == 0 && said.contains(reason), "{said}")
            }
        }
    }
}
