//! Each command that writes, killed or out of space at each step, leaves the old state or the new one, and can
//! be run again. `strace` lists the steps of one whole run, and then breaks each in a run of its own.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::workspace::Workspace;
use assert_cmd::Command;

/// The system calls that change a file or a folder. `?` marks those that some processors lack.
const CALLS: &str =
    "write,?mkdir,mkdirat,?rename,?renameat,renameat2,?unlink,unlinkat,?rmdir,linkat";
const ACCIDENTS: [&str; 2] = ["signal=KILL", "error=ENOSPC"];
/// Most of a run's time is spent waiting for the clock's next second.
const RUNS_AT_ONCE: usize = 6;

struct Scenario<'a> {
    /// Makes the old state.
    prepare: fn(&Workspace),
    /// The program and its arguments, with spaces between them.
    command: &'a str,
    stdin: &'a str,
}

/// Every file and folder, with the contents of the files.
type State = BTreeMap<PathBuf, Option<Vec<u8>>>;

impl Scenario<'_> {
    fn workspace(&self) -> Workspace {
        let workspace = Workspace::new();
        fs::create_dir(workspace.path("tmp")).unwrap();
        fs::create_dir(workspace.path("work")).unwrap();
        (self.prepare)(&workspace);
        workspace
    }

    /// Runs the command under `strace` with these options, and says whether it succeeded.
    fn run(&self, workspace: &Workspace, options: &[&str]) -> bool {
        let mut words = self.command.split(' ');
        let program = crate::support::binary(words.next().unwrap());
        let mut strace = Command::new("strace");
        strace
            .args(["-y", "-o", "../trace", "-e"])
            .arg(format!("trace={CALLS}"));
        strace.args(options).arg(program).args(words);
        strace
            .current_dir(workspace.path("work"))
            .env("TMPDIR", workspace.path("tmp"));
        let output = strace
            .timeout(crate::support::PATIENCE)
            .write_stdin(self.stdin)
            .output();
        output.unwrap().status.success()
    }

    /// Each call of a whole run that touches the user's files, as `strace` names the nth call of its kind.
    fn steps(&self, workspace: &Workspace) -> Vec<String> {
        assert!(self.run(workspace, &[]), "{}", self.command);
        let scratch = workspace.path("tmp").display().to_string();
        let (mut steps, mut counts) = (Vec::new(), HashMap::new());
        for line in workspace.read("trace").lines() {
            let Some((call, arguments)) = line.split_once('(') else {
                continue;
            };
            let count = counts.entry(call.to_owned()).or_insert(0);
            *count += 1;
            let is_a_stream = call == "write" && !arguments.contains("/work/");
            if !is_a_stream && !arguments.contains(&scratch) {
                steps.push(format!("{call}:when={count}"));
            }
        }
        steps
    }

    fn survives_every_accident(&self) {
        let whole = self.workspace();
        let old = state(&whole);
        let steps = self.steps(&whole);
        let new = state(&whole);
        assert!(old != new && steps.len() > 1, "{steps:?}");
        let accidents: Vec<String> = (steps.iter())
            .flat_map(|step| ACCIDENTS.map(|accident| format!("inject={step}:{accident}")))
            .collect();
        for some in accidents.chunks(RUNS_AT_ONCE) {
            std::thread::scope(|scope| {
                for accident in some {
                    scope.spawn(|| self.survives(accident, &old, &new));
                }
            });
        }
    }

    fn survives(&self, accident: &str, old: &State, new: &State) {
        let workspace = self.workspace();
        let has_succeeded = self.run(&workspace, &["-e", accident]);
        // What counts is what the next command to open the folder finds there.
        workspace.check(&["work", "--case", "none", "--", "true"]);
        let mut left = state(&workspace);
        left.retain(|path, _| !is_a_draft(path));
        assert!(
            left == *new || left == *old && !has_succeeded,
            "{accident} leaves {:#?}",
            left.keys()
        );
        // A command that adds a case may refuse to add it twice.
        assert!(
            self.run(&workspace, &[]) || left == *new,
            "no retry after {accident}"
        );
        assert!(state(&workspace) == *new, "after {accident} and a retry");
    }
}

fn is_a_draft(path: &Path) -> bool {
    path.to_string_lossy().contains(".cotejo-")
}

fn state(workspace: &Workspace) -> State {
    let (root, mut state) = (workspace.path("work"), State::new());
    let mut folders = vec![root.clone()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            state.insert(
                path.strip_prefix(&root).unwrap().into(),
                fs::read(&path).ok(),
            );
            if path.is_dir() {
                folders.push(path);
            }
        }
    }
    state
}

fn vpl_cases(workspace: &Workspace) {
    let cases =
        "case = a\ninput = 1\noutput = 1\ncase = b\nfail message = no\ninput = 2\noutput = 2\n";
    workspace.write("work/vpl_evaluate.cases", cases);
}

/// An exercise whose reference has changed since its two cases were recorded.
fn outdated(workspace: &Workspace) {
    workspace
        .script("work/ex/r.sh", "printf 'N: '; read n; echo $((n + 1))")
        .write(
            "work/ex/exercise.toml",
            "reference = 'r.sh'\nquestions = 'free'",
        )
        .write("work/ex/a.in", "1\n")
        .write("work/ex/a.out", "N: 1\n")
        .write("work/ex/a.status", "3\n")
        .write("work/ex/g/b.in", "2\n");
}

fn survives(prepare: fn(&Workspace), command: &str, stdin: &str) {
    let scenario = Scenario {
        prepare,
        command,
        stdin,
    };
    scenario.survives_every_accident();
}

#[test]
fn new() {
    survives(|_| {}, "cotejo new ex", "");
}

#[test]
fn import_into_a_new_folder() {
    survives(vpl_cases, "cotejo import vpl_evaluate.cases --out ex", "");
}

#[test]
#[ignore = "slow"]
fn import_into_a_folder_that_exists() {
    let prepare = |workspace: &Workspace| vpl_cases(workspace.write("work/ex/notes.md", "mine"));
    survives(prepare, "cotejo import vpl_evaluate.cases --out ex", "");
}

#[test]
#[ignore = "slow"]
fn import_of_a_pasted_run() {
    let prepare = |workspace: &Workspace| outdated(workspace.write("work/run.txt", "N: 7\n8\n"));
    survives(
        prepare,
        "cotejo import run.txt --out ex --reference ex/r.sh",
        "",
    );
}

#[test]
#[ignore = "slow"]
fn record() {
    survives(outdated, "cotejo record ex", "");
}

#[test]
#[ignore = "slow"]
fn review() {
    survives(outdated, "cotejo review ex --jobs 1", "y\ny\ny\n");
}

#[test]
#[ignore = "slow"]
fn capture() {
    survives(outdated, "cotejo capture ex/a --force -- ex/r.sh", "5\n");
}

#[test]
#[ignore = "slow"]
fn generate() {
    let prepare = |workspace: &Workspace| {
        let settings = "reference = 'r.sh'\n[generate]\ncases = 1\ndraws = 3";
        workspace
            .script("work/ex/r.sh", "cat")
            .write("work/ex/exercise.toml", settings)
            .write("work/ex/casos.gen", "{1..9}\n")
            .write("work/ex/secret.gen", "{10..99}\n");
    };
    survives(prepare, "cotejo generate ex --jobs 1", "");
}

#[test]
#[ignore = "slow"]
fn strength_writing_mutants() {
    let prepare = |workspace: &Workspace| {
        workspace
            .write("work/ex/r.py", "print(1)\n")
            .write("work/ex/exercise.toml", "reference = 'r.py'");
    };
    survives(prepare, "cotejo strength ex --write-mutants wrong", "");
}

/// `class` saves each result as it is made, so a run that is broken may leave some. Its reports go together.
#[test]
#[ignore = "slow"]
fn class() {
    let prepare = |workspace: &Workspace| {
        workspace
            .write("work/ex/a.in", "")
            .write("work/ex/a.out", "7\n")
            .script("work/subs/ana.sh", "echo 7");
        let mut first = workspace.cotejo(&["class", "work/ex", "work/subs", "--out", "work/notas"]);
        first.assert().success();
        workspace.script("work/subs/ana.sh", "echo 8");
        let mut results =
            workspace.cotejo(&["class", "work/ex", "work/subs", "--out", "work/notas"]);
        results.args(["--shard", "1/1"]).assert().success();
    };
    survives(prepare, "cotejo class ex subs --out notas --jobs 1", "");
}

#[test]
#[ignore = "slow"]
fn pack_over_an_earlier_bundle() {
    let prepare = |workspace: &Workspace| {
        let grader = &*crate::bundles::course::GRADER;
        std::os::unix::fs::symlink(grader, workspace.path("grader")).unwrap();
        workspace
            .write("work/ex/a.in", "")
            .write("work/ex/a.out", "7\n")
            .write("work/tp/grader.tar.gz", "old")
            .write("work/tp/autograder.py", "old");
    };
    let options = format!(
        "--for classroom50 --out tp --grader ../grader --arch {}",
        std::env::consts::ARCH
    );
    survives(prepare, &format!("cotejo pack ex {options}"), "");
}
