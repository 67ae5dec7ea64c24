//! Each limit, and the clean-up after it. Every program here would end by itself within a minute.

#![cfg(target_os = "linux")]

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::check::users::{as_each_user, wait_until};

const SPIN: &str = "alarm(60); for (;;);";

#[test]
fn cpu_time() {
    as_each_user(|user| {
        let limit = ["--cpu-seconds=0.2", "--wall-seconds=50"];
        user.check(SPIN, &limit)
            .is("time-limit")
            .says("0.2 s of computing");
        let in_a_child = format!("if (fork() == 0) {{ {SPIN} }} wait(NULL);");
        user.check(&in_a_child, &limit)
            .is("time-limit")
            .says("of computing");
    });
}

#[test]
fn wall_time() {
    as_each_user(|user| {
        user.check("sleep(60);", &["--wall-seconds=0.3"])
            .is("time-limit")
            .says("still waiting");
        let closes_its_output = "puts(\"7\"); fclose(stdout); fclose(stderr); sleep(60);";
        user.check(closes_its_output, &["--wall-seconds=0.3"])
            .is("time-limit");
        user.check("usleep(300000); puts(\"7\");", &["--cpu-seconds=0.1"])
            .is("passed");
    });
}

#[test]
fn memory() {
    let uses = |mebibytes| format!("memset(malloc({mebibytes} << 20), 1, {mebibytes} << 20);");
    as_each_user(|user| {
        let limit = ["--memory-mib=32"];
        user.check(&format!("{} puts(\"7\");", uses(40)), &limit)
            .is("memory-limit")
            .says("32 MiB");
        user.check(&format!("{} puts(\"7\");", uses(20)), &limit)
            .is("passed");
        user.check("if (malloc(1 << 30)) puts(\"7\");", &limit)
            .is("passed");
        user.files.write("ex/a.in", "3 4\n".repeat(10 << 20));
        user.check("puts(\"7\");", &limit).is("passed");
        user.files.write("ex/a.in", "");
        let between_four = format!("fork(); fork(); {} sleep(60);", uses(20));
        user.check(&between_four, &limit).is("memory-limit");
    });
}

#[test]
fn output() {
    let prints = |count| format!("putchar('7'); for (int i = 1; i < {count}; i++) putchar('\\n');");
    as_each_user(|user| {
        let limit = (1 << 20) + 2 * "7\n".len();
        user.check(&prints(limit), &["--compare=spacing"])
            .is("passed");
        user.check(&prints(limit + 1), &["--compare=spacing"])
            .is("output-limit");
        let megabytes = |file, count| {
            format!(
                "static char b[1 << 20]; for (int i = 0; i < {count}; i++) write({file}, b, sizeof b);"
            )
        };
        user.check(&(megabytes("2", 8) + "puts(\"7\");"), &[])
            .is("passed");
        user.check(&megabytes("2", 200), &["--cpu-seconds=20"])
            .is("output-limit");
        let to_a_file = format!("int f = creat(\"big\", 0600); {}", megabytes("f", 70));
        user.check(&to_a_file, &["--cpu-seconds=20"])
            .is("output-limit");
    });
}

#[test]
#[ignore = "slow"]
fn the_build_has_limits() {
    let mut macros = String::from("#define M0 x++;\n");
    macros.extend((1..7).map(|n| format!("#define M{n} {}\n", format!("M{} ", n - 1).repeat(9))));
    as_each_user(|user| {
        for limit in ["--build-seconds=0.2", "--build-memory-mib=48"] {
            let checked = user.check(&format!("{macros} int x = 0; M6"), &[limit]);
            checked
                .is("build-failed")
                .says("The compiler had to be stopped");
        }
    });
}

#[test]
#[ignore = "slow"]
fn the_grader_stays_under_64_mebibytes() {
    as_each_user(|user| {
        for case in 0..70 {
            user.files
                .write(format!("ex/{case}.in"), "")
                .write(format!("ex/{case}.out"), "7\n");
        }
        // A cap on allocation is stricter than the promise, which is about resident memory.
        let inner = user.check_command("printf(\"8%1000000d\", 1);", &["--jobs=1"]);
        let mut shell = user.command("sh");
        shell.args(["-c", "ulimit -d 65536 && exec \"$@\"", "sh"]);
        let output = shell
            .arg(inner.get_program())
            .args(inner.get_args())
            .output()
            .unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["outcome"], "wrong-answer");
    });
}

#[test]
#[ignore = "slow"]
fn a_script_that_is_never_read_is_no_error() {
    as_each_user(|user| {
        user.files.write("ex/a.in", "3 4\n".repeat(500_000));
        user.check("puts(\"7\");", &[]).is("passed");
        user.check("close(0); usleep(50000); puts(\"7\");", &[])
            .is("passed");
        let reads_all = "long n = 0; while (getchar() != EOF) n++; if (n == 2000000) puts(\"7\");";
        user.check(reads_all, &[]).is("passed");
    });
}

#[test]
#[ignore = "slow"]
fn no_process_outlives_its_case_even_if_it_detaches_and_keeps_stdout() {
    let daemons = "int p[2]; char c; pipe(p);
        if (fork() == 0) { setsid(); fork(); fork(); write(p[1], \"x\", 1); sleep(60); _exit(0); }
        for (int i = 0; i < 4; i++) read(p[0], &c, 1);
        puts(\"7\");";
    as_each_user(|user| {
        for options in [&[][..], &["--no-confine"]] {
            user.check(daemons, options).is("passed");
            assert_eq!(user.running(), 0);
        }
    });
}

#[test]
#[ignore = "slow"]
fn each_case_has_a_fresh_folder_whatever_the_last_one_left() {
    let litter = "if (access(\"d\", F_OK) != 0) puts(\"7\");
        chmod(\".\", 0500); chmod(\".\", 0700); symlink(\"@ROOT/ex\", \"link\");
        for (int i = 0; i < 2500; i++) { mkdir(\"d\", 0300); mkdir(\"locked\", 0); chdir(\"d\"); }";
    as_each_user(|user| {
        user.files.write("ex/b.in", "").write("ex/b.out", "7\n");
        user.check(litter, &["--jobs=1", "--cpu-seconds=20"])
            .is("passed");
        assert_eq!(user.files.read("ex/a.out"), "7\n");
    });
}

#[test]
fn a_signal_to_the_grader_leaves_nothing_behind() {
    as_each_user(|user| {
        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            let mut command = user.check_command(
                "if (fork() == 0) setsid(); sleep(60);",
                &["--wall-seconds=50"],
            );
            let mut grader = command.stdout(Stdio::null()).spawn().unwrap();
            wait_until(|| user.running() == 2);
            kill_process(Pid::from_child(&grader), signal).unwrap();
            assert_eq!(grader.wait().unwrap().signal(), Some(signal.as_raw()));
            if signal == Signal::KILL {
                wait_until(|| user.is_tidy());
            }
            assert_eq!((user.running(), user.is_tidy()), (0, true));
        }
    });
}

#[test]
#[ignore = "slow"]
fn under_nohup_a_hangup_is_ignored() {
    as_each_user(|user| {
        let inner = user.check_command("sleep(2); puts(\"7\");", &[]);
        let mut nohup = user.command("nohup");
        nohup.arg(inner.get_program()).args(inner.get_args());
        let mut grader = nohup.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| user.running() == 1);
        kill_process(Pid::from_child(&grader), Signal::HUP).unwrap();
        assert!(grader.wait().unwrap().success());
    });
}

#[test]
#[ignore = "slow"]
fn the_deadline_gives_no_grade_unless_the_score_is_known() {
    as_each_user(|user| {
        user.files
            .write("ex/b.in", "slow\n")
            .write("ex/b.out", "7\n");
        let slow = "if (getchar() == 's') sleep(60);";
        let options = ["--wall-seconds=50", "--deadline=6"];
        user.check(&format!("{slow} puts(\"7\");"), &["--deadline=1"])
            .is_refused("deadline");
        user.files.write(
            "ex/exercise.toml",
            "group = [{ name = 'a' }, { name = 'b', weight = 0 }]",
        );
        let wrong = user.check(&format!("{slow} puts(\"8\");"), &options);
        assert_eq!(
            wrong.is("wrong-answer").case_outcomes(),
            ["wrong-answer", "skipped"]
        );
        assert_eq!(user.running(), 0);
    });
}
