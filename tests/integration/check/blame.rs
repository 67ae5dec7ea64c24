//! Faults of the machine and of the exercise, put in on purpose: each gives the true grade or none.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use assert_cmd::Command;

use crate::check::c_main;
use crate::check::users::as_each_user;
use crate::support::workspace::{Checked, Workspace, zip};

fn right() -> String {
    c_main("puts(\"7\");")
}

/// Checks `submission` with the tools in `sdk/bin` before the system's.
fn check_with_sdk(workspace: &Workspace, submission: &str) -> Checked {
    let path = format!("{}:/usr/bin:/bin", workspace.path("sdk/bin").display());
    let mut command = workspace.cotejo(&["check", "--format=json", "ex", submission]);
    Checked::from_run(command.env("PATH", path))
}

#[test]
fn a_submission_that_cannot_be_read_has_no_grade() {
    as_each_user(|user| {
        if user.is_root() {
            return;
        }
        let files = &user.files;
        files.write("a/src/a.c", right()).script("b/a", "echo 7");
        files.write("c/a.zip", zip(&[("a.c", right())]));
        for (submission, locked) in [
            ("a", "a/src/a.c"),
            ("a", "a/src"),
            ("a", "a"),
            ("b", "b/a"),
            ("c", "c/a.zip"),
        ] {
            let mut command = user.command(files.path("cotejo").to_str().unwrap());
            command.args(["check", "--format=json", "ex", submission]);
            let set_mode =
                |mode| fs::set_permissions(files.path(locked), Permissions::from_mode(mode));
            set_mode(0).unwrap();
            let checked = Checked::from_run(&mut Command::from_std(command));
            set_mode(0o755).unwrap();
            checked.is_refused("Permission denied");
        }
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_temporary_folder_of_any_size_gives_the_true_grade_or_none() {
    let workspace = Workspace::with_sum();
    // Its object file and its executable take 400 KiB each.
    let source = format!("char table[400 << 10] = {{1}};\n{}", right());
    let data = "x".repeat(100 << 10);
    workspace
        .write("s.zip", zip(&[("a.c", &source), ("datos.txt", &data)]))
        .write("tmp/.keep", "");
    let in_a_small_folder = |options: &str, words: &[&str]| {
        let mut command = Command::new("unshare");
        let mount = format!("mount -t tmpfs -o {options} none tmp && TMPDIR=$PWD/tmp exec \"$@\"");
        command.arg(if rustix::process::geteuid().is_root() {
            "-m"
        } else {
            "-Urm"
        });
        command
            .args(["sh", "-c", &mount, "sh"])
            .args(words)
            .current_dir(workspace.root());
        command
    };
    if in_a_small_folder("size=4k", &["true"]).ok().is_err() {
        return crate::support::skip("this machine lets no test mount a folder of its own");
    }
    let cotejo = crate::support::binary("cotejo");
    let words = [
        cotejo.to_str().unwrap(),
        "check",
        "--format=json",
        "ex",
        "s.zip",
    ];
    let check = |options: &str| Checked::from_run(&mut in_a_small_folder(options, &words));
    // Unpacking, copying, compiling, assembling and linking run out in turn.
    for size in [
        "size=4k",
        "size=152k",
        "size=212k",
        "size=500k",
        "size=900k",
        "nr_inodes=7",
        "nr_inodes=9",
    ] {
        check(size).is_refused("No space left on device");
    }
    check("size=4m").is("passed");
}

#[test]
fn a_compiler_that_the_machine_stops_gives_no_grade_and_code_that_quotes_its_words_does() {
    let workspace = Workspace::with_sum();
    workspace.write("a.c", right());
    for (failure, cause) in [
        (
            "echo 'ld: Disk quota exceeded' >&2; exit 1",
            "Disk quota exceeded",
        ),
        (
            "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1",
            "Killed",
        ),
    ] {
        let gcc = format!("if [ -f a.c ]; then {failure}; fi\nexec /usr/bin/gcc \"$@\"");
        workspace.script("sdk/bin/gcc", &gcc);
        check_with_sdk(&workspace, "a.c").is_refused(cause);
    }
    workspace.write("a.c", "#error No space left on device");
    workspace.check(&["ex", "a.c"]).is("build-failed");
}

#[test]
#[ignore = "slow"]
fn a_build_that_needs_what_only_the_teacher_can_give_has_no_grade() {
    let workspace = Workspace::with_sum();
    workspace.write("a.c", right()).write("ex/sol/a.c", right());
    let check = |word: &str, more: &str| {
        let settings =
            format!("source = 'a.c'\nbuild = ['gcc', 'a.c', '{word}']\nrun = ['./a.out']\n{more}");
        workspace
            .write("ex/exercise.toml", settings)
            .check(&["ex", "a.c"])
    };
    check("calc.c", "").is("build-failed");
    check("-lnada", "").is_refused("names -lnada");
    check("calc.c", "reference = 'sol'").is_refused("fails as does the reference");
    workspace.write("ex/calc.c", "");
    check("calc.c", "").is_refused("names calc.c");
    // The reference shows that the file is one that students must write.
    workspace.write("ex/sol/calc.c", "");
    check("calc.c", "reference = 'sol'").is("build-failed");
    workspace
        .write("ex/sol/a.c", "the reference's own fault")
        .write("a.c", "oops");
    check("-lm", "reference = 'sol'").is("build-failed");
    workspace.write(
        "ex/exercise.toml",
        "build = ['no-such-make']\nrun = ['./a']",
    );
    workspace
        .check(&["ex", "a.c"])
        .is_refused("cannot find no-such-make");
}

#[test]
#[ignore = "slow"]
fn an_interpreter_that_runs_nothing_gives_no_grade() {
    let workspace = Workspace::with_sum();
    workspace
        .write("a.py", "print(7)")
        .write("ex/sol.py", "print(7)");
    let check = |run: &str, more: &str| {
        workspace.write(
            "ex/exercise.toml",
            format!("source = 'a.py'\nrun = [{run}]\n{more}"),
        );
        check_with_sdk(&workspace, "a.py")
    };
    workspace.script("sdk/bin/broken", "echo \"cannot load $1\" >&2; exit 1");
    check("'broken', 'a.py'", "").is_refused("even with an empty program");
    check("'python3', '--no-such-option', 'a.py'", "").is_refused("even with an empty program");
    check("'broken'", "reference = 'sol.py'")
        .is_refused("the reference fails with exit code 1 too");
    check("'no-such-python', 'a.py'", "").is_refused("cannot find no-such-python");
    workspace.write("ex/driver.py", "import a");
    check("'python3', 'driver.py'", "").is_refused("names driver.py");
    for own_fault in ["exit(1)", "print(no_existe)"] {
        workspace.write("a.py", own_fault);
        check("'python3', 'a.py'", "").is("crashed");
        check("'python3', 'a.py'", "reference = 'sol.py'").is("crashed");
    }

    let checks_only = "case $1 in -I) exit 0;; esac; exit 1";
    workspace
        .write("ex/exercise.toml", "")
        .write("a.py", "print(7)");
    workspace.script("sdk/bin/python3", checks_only);
    check_with_sdk(&workspace, "a.py").is_refused("not even an empty program in Python");
}

#[test]
fn a_run_command_that_complains_on_stdout_and_fails_gives_no_grade() {
    let workspace = Workspace::with_sum();
    workspace
        .write(
            "ex/exercise.toml",
            "run = ['sh', '-c', 'echo cannot start; exit 127']",
        )
        .write("s.py", "print(7)");
    workspace.check(&["ex", "s.py"]).is_refused("check `run`");
}
