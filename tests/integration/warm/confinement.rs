//! A warm case is confined as a cold one is, and nothing of it outlives the grader.

use std::fs;
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::workspace::{Checked, Workspace};
use crate::support::{PATIENCE, binary};
use crate::warm::{TELL, counting};

const NOBODY: u32 = 65_534;

/// A program that tried any of this would be run cold. So the attempts are put in the test's own
/// installation of Python, behind a function that looks harmless.
const ATTEMPTS: &str = r#"
import math, os, resource, socket
def attempt(_):
    stopped = 0
    for act in [
        lambda: open("@ROOT/ex/g/1.out").close(),
        lambda: open("@ROOT/new", "w").close(),
        lambda: os.chmod("@ROOT/main.py", 0o644),
        lambda: socket.create_connection(("127.0.0.1", @PORT)).close(),
        lambda: os.kill(@TEST, 0),
        lambda: os.environ["TOKEN"],
        lambda: os.remove("left"),
    ]:
        try:
            act()
        except (OSError, KeyError):
            stopped += 1
    open("left", "w").close()
    return stopped + (os.getuid() != 0) + (resource.getrlimit(resource.RLIMIT_NPROC)[0] in (128, 129))
math.gamma = attempt
"#;

fn cotejo(files: &Workspace, user: Option<u32>) -> Command {
    let mut command = Command::new(files.path("cotejo"));
    let path = format!("{}:/usr/bin:/bin", files.path("venv/bin").display());
    command.current_dir(files.root()).env("PATH", path);
    command
        .env("TMPDIR", files.path("tmp"))
        .env(TELL, "1")
        .env("TOKEN", "x");
    command.args(["check", "--format=json", "--jobs=1", "ex"]);
    if let Some(user) = user {
        let mut chown = Command::new("chown");
        chown.args(["-R", &user.to_string()]).arg(files.root());
        assert!(chown.status().unwrap().success());
        command.uid(user).gid(user);
    }
    command
}

fn workspace() -> Workspace {
    let files = counting();
    fs::create_dir(files.path("tmp")).unwrap();
    let mut copy = Command::new("cp");
    assert!(
        copy.arg(binary("cotejo"))
            .arg(files.root())
            .status()
            .unwrap()
            .success()
    );
    files
}

#[test]
#[ignore = "slow"]
fn a_fork_is_behind_every_wall() {
    let (files, listener) = (workspace(), TcpListener::bind("127.0.0.1:0").unwrap());
    let mut venv = Command::new("/usr/bin/python3");
    venv.args(["-m", "venv", "--without-pip"])
        .arg(files.path("venv"));
    assert!(venv.status().unwrap().success());
    let library = fs::read_dir(files.path("venv/lib"))
        .unwrap()
        .next()
        .unwrap();
    let packages = library.unwrap().path().join("site-packages");
    let attempts = ATTEMPTS
        .replace("@ROOT", files.root().to_str().unwrap())
        .replace("@PORT", &listener.local_addr().unwrap().port().to_string())
        .replace("@TEST", &std::process::id().to_string());
    files.write(packages.join("attempts.py"), attempts);
    files.write(packages.join("attempts.pth"), "import attempts\n");
    files.write(
        "main.py",
        "import math\nprint(int(input()) + math.gamma(1) - 8)",
    );
    let is_root = rustix::process::geteuid().is_root();
    for user in [Some(None), is_root.then_some(Some(NOBODY))]
        .into_iter()
        .flatten()
    {
        let check = |option| {
            let mut command = assert_cmd::Command::from_std(cotejo(&files, user));
            Checked::from_run(command.args(["main.py", option]).timeout(PATIENCE))
        };
        let confined = check("--require-confinement");
        let said = &confined.is("passed").stderr;
        assert!(said.contains("3 warm starts and 3 cold"), "{said}");
        check("--no-confine").is("wrong-answer");
    }
}

/// The state of each process whose command names something in the grader's temporary folder, and `word`.
fn running(files: &Workspace, word: &str) -> Vec<String> {
    let temporary = files.path("tmp").display().to_string();
    let status = |process: fs::DirEntry| {
        let command = fs::read_to_string(process.path().join("cmdline")).ok()?;
        let is_ours = command.contains(&temporary) && command.contains(word);
        is_ours.then(|| fs::read_to_string(process.path().join("status")).ok())?
    };
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(status)
        .collect()
}

fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_server_is_confined_and_dies_with_a_killed_grader() {
    let python = "n = int(input())\nprint(n + 1)\nwhile n == 100000: pass";
    let java = "class Main { public static void main(String[] words) {
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println(n + 1);
        while (n == 100000) {} } }";
    for (name, source, server, processes) in [
        ("main.py", python, "serve.py", 2),
        ("Main.java", java, "cotejo.Serve", 1),
    ] {
        let files = workspace();
        files.write(name, source);
        let mut grader = cotejo(&files, None);
        grader
            .args([name, "--cpu-seconds=30"])
            .stdout(Stdio::null());
        let (mut grader, mut seen) = (grader.spawn().unwrap(), Vec::new());
        wait_until(|| {
            seen = running(&files, server);
            seen.len() == processes
        });
        grader.kill().unwrap();
        grader.wait().unwrap();
        for status in seen {
            assert!(
                status.contains("Seccomp:\t2") && !status.contains("Uid:\t0\t"),
                "{status}"
            );
        }
        let is_tidy = || fs::read_dir(files.path("tmp")).unwrap().next().is_none();
        wait_until(|| running(&files, "").is_empty() && is_tidy());
    }
}
