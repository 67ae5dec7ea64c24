//! What the grader's caller, machine or container lacks gives the true grade or none.

#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::process::Command;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::check::users::{Account, as_each_user};
use crate::support::workspace::Checked;

const DEEP: &str =
    "int f(int n) { volatile char a[100]; a[0] = 0; return n ? f(n - 1) + a[0] : 7; }
    printf(\"%d\\n\", f(500000));";

fn after(user: &Account, setup: &str, body: &str, options: &[&str]) -> Checked {
    let script = format!("{setup} && exec \"$@\"");
    user.check_under(&["sh", "-c", &script, "sh"], body, options)
}

/// Each limit, set low, and a right program that needs more.
const LIMITS: [(&str, &str); 5] = [
    ("s 1024", DEEP),
    ("v 2000000", "*(char *)malloc(3ul << 30) = 1; puts(\"7\");"),
    ("d 2000000", "*(char *)malloc(3ul << 30) = 1; puts(\"7\");"),
    (
        "f 2000",
        "pwrite(creat(\"f\", 0600), \"x\", 1, 9 << 20); puts(\"7\");",
    ),
    (
        "n 64",
        "for (int i = 0; i < 500; i++) if (dup(0) < 0) return 1; puts(\"7\");",
    ),
];

#[test]
#[ignore = "slow"]
fn no_soft_limit_of_the_caller_and_no_signal_it_ignores_changes_a_grade() {
    as_each_user(|user| {
        for (limit, body) in LIMITS {
            after(user, &format!("ulimit -S -{limit}"), body, &[]).is("passed");
        }
        after(user, "trap '' USR1", "raise(SIGUSR1); puts(\"7\");", &[]).is("crashed");
    });
}

#[test]
#[ignore = "slow"]
fn a_hard_limit_gives_the_true_grade_or_is_named() {
    as_each_user(|user| {
        for (limit, body) in LIMITS {
            let setup = format!("ulimit -{limit}");
            let checked = after(user, &setup, body, &[]);
            match checked.code {
                Some(0) if user.is_root() => {}
                _ => checked.is_refused(&format!("-{}", &limit[..1])),
            }
            after(user, &setup, "puts(\"8\");", &[]).is("wrong-answer");
        }
        after(user, "ulimit -s 8192", "*(volatile int *)0 = 1;", &[]).is("crashed");
    });
}

#[test]
fn a_full_disk_gives_no_grade_unless_the_program_filled_it() {
    let mut probe = Command::new("unshare");
    if !probe
        .args(["--mount", "true"])
        .status()
        .is_ok_and(|end| end.success())
    {
        return crate::support::skip("this machine lets no test mount a small disk");
    }
    let writes = |mebibytes: usize| {
        format!(
            "static char b[1 << 20]; char name[9] = {{0}}; int all = 1;
            for (int i = 0; i < {mebibytes}; i++)
                sprintf(name, \"%d\", i), all &= write(creat(name, 0600), b, sizeof b) == sizeof b;
            puts(all ? \"7\" : \"lost\");"
        )
    };
    as_each_user(|user| {
        if !user.is_root() {
            return;
        }
        let on_disk = |size: &str, body: &str| {
            let script = format!("mount -t tmpfs -o size={size} small tmp && exec \"$@\"");
            user.check_under(
                &["unshare", "--mount", "sh", "-c", &script, "sh"],
                body,
                &[],
            )
        };
        on_disk("8m", &writes(4)).is("passed");
        on_disk("8m", &writes(12)).is_refused("No space left on device");
        on_disk("16k", &writes(0)).is_refused("pace");
        on_disk("70m", &writes(80)).is("output-limit");
    });
}

#[test]
#[ignore = "slow"]
fn programs_that_would_not_fit_in_memory_together_take_turns() {
    as_each_user(|user| {
        user.files.write("ex/b.in", "").write("ex/b.out", "7\n");
        let alone = "int made = mkdir(\"@ROOT/running\", 0700) == 0; usleep(300000);
            if (made) rmdir(\"@ROOT/running\"), puts(\"7\");";
        let given = format!("export COTEJO_MEMORY_BYTES={}", 512 << 20);
        after(user, &given, alone, &["--jobs=2", "--no-confine"]).is("passed");
    });
}

#[test]
#[ignore = "slow"]
fn a_program_that_needs_more_memory_than_the_machine_has_gets_no_grade() {
    as_each_user(|user| {
        let given = format!("export COTEJO_MEMORY_BYTES={}", 128 << 20);
        let large = "memset(malloc(110 << 20), 1, 110 << 20); puts(\"7\");";
        after(user, &given, large, &[]).is_refused("give it more memory");
        after(user, &given, large, &["--memory-mib=64"]).is("memory-limit");
        after(user, &given, "puts(\"7\");", &[]).is("passed");
    });
}

#[test]
#[ignore = "slow"]
fn a_kernel_without_subreapers_still_grades_and_says_so() {
    let option = libc::PR_SET_CHILD_SUBREAPER as u64;
    let is_that = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, option);
    let rule = SeccompRule::new(vec![is_that.unwrap()]).unwrap();
    let filter = SeccompFilter::new(
        BTreeMap::from([(libc::SYS_prctl, vec![rule])]),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::EINVAL as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    // The filter stays on the thread that takes it.
    let old_kernel = std::thread::spawn(move || {
        seccompiler::apply_filter(&filter).unwrap();
        as_each_user(|user| {
            let checked = user.check("puts(\"7\");", &[]);
            assert!(checked.is("passed").stderr.contains("without a subreaper"));
            user.check("puts(\"7\");", &["--no-confine"]).is("passed");
            user.check("sleep(60);", &["--wall-seconds=0.2"])
                .is("time-limit");
        });
    });
    old_kernel.join().unwrap();
}

/// The kernel keeps the details of such a process from all who have no leave to trace any.
const UNTRACEABLE: &str = "#include <sys/prctl.h>\nprctl(PR_SET_DUMPABLE, 0);";

/// As in a container with Docker's usual capabilities.
fn with_no_leave_to_trace(user: &Account, body: &str, options: &[&str]) -> Checked {
    let body = format!("{UNTRACEABLE} {body}");
    match user.is_root() {
        true => user.check_under(&["setpriv", "--bounding-set=-sys_ptrace"], &body, options),
        // Confined, an ordinary user has that leave inside a user namespace.
        false => user.check(&body, &[options, &["--no-confine"]].concat()),
    }
}

#[test]
fn the_terminal_view_needs_no_leave_to_trace() {
    as_each_user(|user| {
        let asks =
            "int a, b; printf(\"Numbers? \"); scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a * b);";
        with_no_leave_to_trace(user, asks, &[])
            .is("wrong-answer")
            .says("Numbers? 3 4");
    });
}

#[test]
#[ignore = "slow"]
fn the_memory_of_several_processes_counts_where_their_shares_cannot_be_read() {
    as_each_user(|user| {
        let four = "fork(); fork(); memset(malloc(20 << 20), 1, 20 << 20); sleep(60);";
        with_no_leave_to_trace(user, four, &["--memory-mib=32"]).is("memory-limit");
    });
}
