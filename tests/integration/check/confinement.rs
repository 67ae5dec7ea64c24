//! Each promise of the confinement, tried on files, listeners and processes that the test sets up.
//!
//! Each attempt is also made without confinement, to show that the confinement is what stops it.

#![cfg(target_os = "linux")]

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;

use crate::check::users::{Account, as_each_user};
use crate::support::workspace::Checked;

/// A program that passes only if the C expression `succeeds` is false.
fn attempt(setup: &str, succeeds: &str) -> String {
    format!("{setup} puts(({succeeds}) ? \"escaped\" : \"7\");")
}

#[track_caller]
fn is_stopped(user: &Account, setup: &str, succeeds: &str) {
    let program = attempt(setup, succeeds);
    user.check(&program, &["--require-confinement"])
        .is("passed");
    user.check(&program, &["--no-confine"])
        .is("wrong-answer")
        .says("escaped");
}

#[test]
fn goldens_and_other_submissions_cannot_be_read() {
    as_each_user(|user| {
        user.files.write("other/main.c", "int secret;");
        for path in ["ex/a.out", "other/main.c", "other"] {
            is_stopped(user, "", &format!("open(\"@ROOT/{path}\", O_RDONLY) >= 0"));
        }
        is_stopped(user, "", "link(\"@ROOT/ex/a.out\", \"g\") == 0");
        is_stopped(
            user,
            "symlink(\"@ROOT/ex/a.out\", \"g\");",
            "open(\"g\", O_RDONLY) >= 0",
        );
    });
}

#[test]
fn the_build_cannot_read_them_either() {
    as_each_user(|user| {
        let program = "printf(\"%d\\n\",\n#include \"@ROOT/ex/a.out\"\n);";
        user.check(program, &[])
            .is("build-failed")
            .says("Permission denied");
        user.check(program, &["--no-confine"]).is("passed");
    });
}

#[test]
fn allow_read_widens_reading_and_nothing_else() {
    as_each_user(|user| {
        user.files.write("data/words", "");
        let opens = |mode| attempt("", &format!("open(\"@ROOT/data/words\", {mode}) >= 0"));
        user.check(&opens("O_RDONLY"), &["--allow-read=data"])
            .is("wrong-answer");
        user.check(&opens("O_WRONLY"), &["--allow-read=data"])
            .is("passed");
        user.check(&opens("O_RDONLY | O_TRUNC"), &["--allow-read=data"])
            .is("passed");
        user.check("", &["--allow-read=nowhere"])
            .is_refused("nowhere");
    });
}

#[test]
fn an_exercise_inside_a_readable_folder_stays_unreadable() {
    as_each_user(|user| {
        user.files
            .script("peek", "cat \"$1/data\" \"$1/ex/a.out\" 2>/dev/null; true");
        user.files.write("data", "7\n");
        let mut command = user.command("./cotejo");
        command.args(["check", "ex", "--format=json", "--", "./peek", "."]);
        Checked::from_run(&mut command.into()).is("passed");
    });
}

#[test]
fn nothing_outside_the_folder_can_be_written_removed_or_unlocked() {
    as_each_user(|user| {
        for change in [
            "creat(\"@ROOT/new\", 0600) >= 0",
            "creat(\"../new\", 0600) >= 0",
            "mkdir(\"@ROOT/folder\", 0700) == 0",
            "open(\"@ROOT/victim\", O_WRONLY) >= 0",
            "truncate(\"@ROOT/victim\", 0) == 0",
            "chmod(\"@ROOT/victim\", 0777) == 0",
            "rename(\"@ROOT/victim\", \"mine\") == 0",
            "unlink(\"@ROOT/victim\") == 0",
        ] {
            user.files.write("victim", "intact");
            is_stopped(user, "", change);
        }
        let at_home = "creat(\"a\", 0600) < 0 || mkdir(\"b\", 0700) || rename(\"a\", \"b/a\") || creat(\"/dev/null\", 0) < 0";
        user.check(&attempt("", at_home), &[]).is("passed");
    });
}

#[test]
#[ignore = "slow"]
fn the_network_is_out_of_reach() {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let loopback = |port| {
        format!("struct sockaddr_in a = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};")
    };
    let connects =
        |family| format!("connect(socket({family}, SOCK_STREAM, 0), (void *)&a, sizeof a) == 0");
    as_each_user(|user| {
        is_stopped(
            user,
            &loopback(tcp.local_addr().unwrap().port()),
            &connects("AF_INET"),
        );
        let sends =
            "sendto(socket(AF_INET, SOCK_DGRAM, 0), \"x\", 1, 0, (void *)&a, sizeof a) == 1";
        is_stopped(user, &loopback(udp.local_addr().unwrap().port()), sends);
        let _unix = UnixListener::bind(user.files.path("socket")).unwrap();
        is_stopped(
            user,
            "struct sockaddr_un a = {AF_UNIX, \"@ROOT/socket\"};",
            &connects("AF_UNIX"),
        );
    });
}

#[test]
#[ignore = "slow"]
fn other_processes_cannot_be_signalled() {
    as_each_user(|user| {
        let mut bystander = user.command("sleep").arg("120").spawn().unwrap();
        // SIGCONT does a running process no harm.
        is_stopped(user, "", &format!("kill({}, SIGCONT) == 0", bystander.id()));
        is_stopped(user, "", "kill(getppid(), 0) == 0");
        let own_child = "int child = fork(); if (child == 0) sleep(60);";
        user.check(&attempt(own_child, "kill(child, SIGKILL) != 0"), &[])
            .is("passed");
        bystander.kill().unwrap();
        bystander.wait().unwrap();
    });
}

const FORKS: &str = "int made = 0, child;
    while (made < 40 && (child = fork()) >= 0) { if (child == 0) { sleep(60); _exit(0); } made++; }";

#[test]
fn forking_is_bounded_for_each_case_apart() {
    as_each_user(|user| {
        // Two cases at once, each holding its whole allowance while the other forks.
        user.files.write("ex/b.in", "").write("ex/b.out", "7\n");
        let program = attempt(&format!("{FORKS} sleep(1);"), "made != 9");
        user.check(&program, &["--processes=10", "--jobs=2"])
            .is("passed");
        assert_eq!(user.running(), 0);
    });
}

#[test]
fn programs_get_a_fixed_environment_no_open_file_and_never_root() {
    as_each_user(|user| {
        let leaks = "getenv(\"TOKEN\") || fcntl(7, F_GETFD) >= 0 || getuid() == 0 || setuid(0) == 0
            || strcmp(getenv(\"LC_ALL\"), \"C.UTF-8\") || strcmp(getenv(\"HOME\"), getcwd(NULL, 0))";
        let inner = user.check_command(&attempt("", leaks), &[]);
        let mut shell = user.command("sh");
        shell
            .args(["-c", "exec \"$@\" 7<ex/a.out", "sh"])
            .env("TOKEN", "x")
            .env("LC_ALL", "C");
        shell.arg(inner.get_program()).args(inner.get_args());
        Checked::from_run(&mut shell.into()).is("passed");
    });
}

/// Runs a command with Landlock answering "no such call", as an older kernel would.
const WITHOUT_LANDLOCK: &str = r#"
    #include <errno.h>
    #include <linux/filter.h>
    #include <linux/seccomp.h>
    #include <sys/prctl.h>
    #include <unistd.h>
    int main(int argc, char **argv) {
        struct sock_filter rules[] = {
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
            BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 444, 0, 1),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        };
        struct sock_fprog filter = {4, rules};
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
        return execv(argv[1], argv + 1);
    }"#;

#[test]
#[ignore = "slow"]
fn without_landlock_the_limits_hold_and_the_grader_says_so_once() {
    as_each_user(|user| {
        user.files
            .write("old.c", WITHOUT_LANDLOCK)
            .write("ex/b.in", "")
            .write("ex/b.out", "7\n");
        assert!(
            user.command("gcc")
                .args(["old.c", "-o", "old"])
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(user.files.root(), fs::Permissions::from_mode(0o755)).unwrap();
        let check = |body: &str, options: &[&str]| {
            let inner = user.check_command(body, options);
            let mut old = user.command("./old");
            old.arg(inner.get_program()).args(inner.get_args());
            Checked::from_run(&mut old.into())
        };
        assert_eq!(
            check("puts(\"7\");", &[])
                .is("passed")
                .stderr
                .matches("without Landlock")
                .count(),
            1
        );
        check("sleep(60);", &["--wall-seconds=0.2"]).is("time-limit");
        check("", &["--require-confinement"]).is_refused("without Landlock");
        if user.is_root() {
            check(&attempt("", "creat(\"@ROOT/new\", 0600) >= 0"), &[]).is("passed");
        }
    });
}
