//! What the platforms' tests share: a static grader, and the trials that every bundle must pass.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::LazyLock;

use assert_cmd::Command;

use crate::sheets;
use crate::support::PATIENCE;
use crate::support::workspace::{Workspace, caliz_with};

/// A static `cotejo`, built once.
pub static GRADER: LazyLock<PathBuf> = LazyLock::new(|| {
    let version = succeed(Command::new(env!("CARGO")).arg("-vV"));
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    let host = host.unwrap();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("static");
    succeed(
        Command::new(env!("CARGO"))
            .args(["build", "--locked", "--bin=cotejo", "--target", host])
            .arg("--target-dir")
            .arg(&folder)
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .env("RUSTFLAGS", "-Ctarget-feature=+crt-static -Cstrip=symbols")
            // Built as the tests are, it would be too large for Classroom 50.
            .env("CARGO_PROFILE_DEV_OPT_LEVEL", "1")
            .env("CARGO_PROFILE_DEV_INCREMENTAL", "false")
            .env("CARGO_PROFILE_DEV_PANIC", "abort")
            .env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false")
            .current_dir(env!("CARGO_MANIFEST_DIR")),
    );
    folder.join(host).join("debug/cotejo")
});

/// The standard output of a command that must succeed.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    stdout(command.assert().success().get_output())
}

pub fn stdout(output: &Output) -> String {
    String::from_utf8(output.stdout.clone()).unwrap()
}

/// `cotejo pack` with a static grader, writing to `bundle`.
pub fn pack(workspace: &Workspace, platform: &str, args: &[&str]) -> Command {
    let mut pack = workspace.cotejo(&["pack", "--out=bundle", "--arch", ARCH, "--for", platform]);
    pack.arg("--grader").arg(&*GRADER).args(args);
    pack
}

/// A command with no environment but a `TMPDIR`, which [`Job`] checks is left empty.
pub fn bare(program: impl AsRef<Path>, job: &Job) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_clear().env("TMPDIR", job.0.path("tmp"));
    command.current_dir(job.0.root()).timeout(PATIENCE);
    command
}

/// The machine on which a platform grades one submission.
pub struct Job(pub Workspace);

impl Job {
    pub fn new(folder: &str, submission: Files) -> Self {
        let machine = Workspace::new();
        fs::create_dir(machine.path("tmp")).unwrap();
        fs::create_dir(machine.path(folder)).unwrap();
        for (name, contents) in submission {
            machine.write(Path::new(folder).join(name), contents);
        }
        Self(machine)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        let left = fs::read_dir(self.0.path("tmp")).unwrap().count();
        assert!(left == 0 || std::thread::panicking(), "TMPDIR is not empty");
    }
}

/// Names and contents.
pub type Files<'a> = &'a [(&'a str, &'a str)];

/// What the student sees.
#[derive(Debug)]
pub struct Graded {
    /// Out of 100.
    pub score: Option<f64>,
    pub feedback: String,
}

impl Graded {
    #[track_caller]
    pub fn is(&self, score: Option<f64>, words: &str) {
        assert_eq!(self.score, score, "{}", self.feedback);
        assert!(self.feedback.contains(words), "{}", self.feedback);
    }
}

pub struct Platform {
    pub name: &'static str,
    /// Grades a submission with the workspace's bundle.
    pub grade: fn(&Workspace, Files) -> Graded,
    /// Its scores are whole numbers.
    pub rounds: bool,
}

impl Platform {
    pub fn grades_caliz_as_check_does(&self) {
        let workspace = Workspace::new();
        succeed(&mut pack(
            &workspace,
            self.name,
            &["caliz", "--cpu-seconds=0.5"],
        ));
        let grade = |source: &str| (self.grade)(&workspace, &[("tp 1/caliz.c", source)]);

        grade(&caliz_with(&[])).is(Some(100.0), "todo correcto");
        let wrong = caliz_with(&[("< MINIMUM_AGE", "<= MINIMUM_AGE")]);
        workspace.write("wrong.c", &wrong);
        let score = workspace.check(&["caliz", "wrong.c"]).report["score"].as_f64();
        assert!(score.is_some_and(|score| 0.0 < score && score < 100.0));
        let score = score.map(|score| if self.rounds { score.round() } else { score });
        grade(&wrong).is(score, "17⏎");
        grade("int main(void) { return undeclared; }").is(Some(0.0), "undeclared");
        grade("int main(void) { for (;;); }").is(Some(0.0), "no terminó a tiempo");
    }

    pub fn carries_a_folder_and_its_options(&self) {
        const NAME: &str = "it's $a \"sum\" ñ";
        let workspace = Workspace::new();
        let case = format!("{NAME}/{}/a", "long".repeat(40));
        workspace.write(format!("{case}.in"), b"\xFF\r\n");
        workspace.write(format!("{case}.out"), b"\xFF\r\n\n\n");
        let args = [NAME, "--compare", "spacing", "--lang=en"];
        succeed(&mut pack(&workspace, self.name, &args));
        fs::remove_dir_all(workspace.path(NAME)).unwrap();

        let grade = |files| (self.grade)(&workspace, files);
        grade(&[("program", "#!/bin/sh\ncat")]).is(Some(100.0), "all correct");
        let pseint = "Algoritmo eco\nLeer t\nEscribir t\nFinAlgoritmo";
        (self.grade)(&workspace, &[("eco.psc", pseint)]).is(Some(100.0), "all correct");
        // The bundle's own scripts would be candidates here.
        grade(&[]).is(Some(0.0), &format!("{NAME}: bad submission"));
    }

    /// `is_public` says that the platform shows students its files, and so takes no hidden case.
    pub fn grades_a_sheet_in_one_file(&self, is_public: bool) {
        let workspace = sheets::sheet();
        if is_public {
            pack(&workspace, self.name, &["tp"]).assert().code(2);
            fs::rename(
                workspace.path("tp/a-3/secret"),
                workspace.path("tp/a-3/casos"),
            )
            .unwrap();
        }
        succeed(&mut pack(&workspace, self.name, &["tp"]));
        let file = sheets::one_file([sheets::DOUBLE, sheets::PARITY, "print(input())"]);
        let graded = (self.grade)(&workspace, &[("todo.py", &file)]);
        graded.is(Some(50.0), "a-3");
        assert_eq!(graded.feedback.contains("Cuadrado"), is_public);
    }

    pub fn gives_no_grade_for_its_own_fault(&self) {
        let workspace = Workspace::with_sum();
        workspace.write(
            "ex/exercise.toml",
            "build = ['no-such-compiler']\nrun = ['./a']",
        );
        succeed(&mut pack(&workspace, self.name, &["ex"]));
        let graded = (self.grade)(&workspace, &[("a.c", "int main(void) {}")]);
        graded.is(None, "no tiene nota");
        graded.is(None, "no-such-compiler");
    }
}
