//! Runs a test as an ordinary user and, where the suite has the power to, as root as well.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::check::c_main;
use crate::support::workspace::{Checked, Workspace};
use crate::support::{PATIENCE, binary};

const NOBODY: u32 = 65_534;

/// A workspace with the sum exercise, and a temporary folder of its own for the grader.
pub struct Account {
    pub files: Workspace,
    /// Who to become, if not ourselves.
    user: Option<u32>,
}

pub fn as_each_user(test: impl Fn(&Account)) {
    let is_root = rustix::process::geteuid().is_root();
    for user in [Some(None), is_root.then_some(Some(NOBODY))]
        .into_iter()
        .flatten()
    {
        println!("as user {user:?}");
        let files = Workspace::with_sum();
        fs::create_dir(files.path("tmp")).unwrap();
        // The build folder may be out of another user's reach.
        run(Command::new("cp").arg(binary("cotejo")).arg(files.root()));
        let account = Account { files, user };
        test(&account);
        assert!(account.is_tidy(), "a temporary file is left");
    }
}

fn run(command: &mut Command) {
    assert!(command.status().unwrap().success());
}

impl Account {
    pub fn is_root(&self) -> bool {
        self.user.is_none() && rustix::process::geteuid().is_root()
    }

    pub fn is_tidy(&self) -> bool {
        fs::read_dir(self.files.path("tmp"))
            .unwrap()
            .next()
            .is_none()
    }

    /// Any program, run by this user, who owns the workspace.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.files.root())
            .env("TMPDIR", self.files.path("tmp"));
        if let Some(user) = self.user {
            run(Command::new("chown")
                .args(["-R", &user.to_string()])
                .arg(self.files.root()));
            command
                .uid(user)
                .gid(user)
                .env("PATH", "/usr/local/bin:/usr/bin:/bin");
        }
        command
    }

    /// Writes `main.c`, and gives the command that checks it.
    pub fn check_command(&self, body: &str, options: &[&str]) -> Command {
        let root = self.files.root().canonicalize().unwrap();
        let source = c_main(&body.replace("@ROOT", root.to_str().unwrap()));
        self.files.write("main.c", source);
        let mut command = self.command(self.files.path("cotejo").to_str().unwrap());
        command
            .args(["check", "ex", "main.c", "--format=json", "--lang=en"])
            .args(options);
        command
    }

    /// Checks a C program with this `main`, in which `@ROOT` stands for the workspace.
    pub fn check(&self, body: &str, options: &[&str]) -> Checked {
        let mut command = assert_cmd::Command::from_std(self.check_command(body, options));
        Checked::from_run(command.timeout(PATIENCE))
    }

    /// The same, with the grader started by `wrapper`: a command that runs the words after its own.
    pub fn check_under(&self, wrapper: &[&str], body: &str, options: &[&str]) -> Checked {
        let inner = self.check_command(body, options);
        let mut command = self.command(wrapper[0]);
        command.args(&wrapper[1..]);
        command.arg(inner.get_program()).args(inner.get_args());
        Checked::from_run(assert_cmd::Command::from_std(command).timeout(PATIENCE))
    }

    /// How many processes are running a program out of this account's temporary folder.
    pub fn running(&self) -> usize {
        let temporary = self.files.path("tmp");
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let commands = processes.flat_map(|process| fs::read(process.path().join("cmdline")));
        commands
            .filter(|command| command.starts_with(temporary.as_os_str().as_encoded_bytes()))
            .count()
    }
}

pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}
