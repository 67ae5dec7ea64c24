//! What a right program may count on while it runs: a deep stack, a shell and semaphores.

#![cfg(target_os = "linux")]

use crate::check::users::as_each_user;
use crate::support::workspace::{Checked, Workspace, caliz_with};

#[test]
#[ignore = "slow"]
fn the_end_of_the_stack_is_told_from_a_bad_pointer() {
    as_each_user(|user| {
        let check = |body| user.check(body, &["--memory-mib=32"]);
        for overflow in [
            "int f(int n) { return f(n + 1) + 1; } f(0);",
            "int f(int n) { volatile char a[900000]; a[0] = 1; return f(n + 1) + a[0]; } f(0);",
            "volatile int a[100000000]; a[0] = 1; puts(\"7\");",
        ] {
            check(overflow).is("crashed").says("overflowed its stack");
        }
        for bad_pointer in [
            "*(volatile int *)0 = 1;",
            "memset(malloc(20 << 20), 1, 20 << 20); *(volatile int *)8 = 1;",
            "volatile int a[2]; for (long i = 0; ; i++) a[0] = a[i];",
        ] {
            check(bad_pointer).is("crashed").says("SIGSEGV");
        }
    });
}

#[test]
#[ignore = "slow"]
fn clearing_the_screen_starts_one_shell_and_other_commands_start_theirs() {
    let workspace = Workspace::with_sum();
    let counted = "#include <sys/resource.h>
        struct rusage one, all; system(\"cls || clear\"); getrusage(RUSAGE_CHILDREN, &one);
        system(\"cls || clear\"); getrusage(RUSAGE_CHILDREN, &all);
        puts(one.ru_minflt > 0 && one.ru_minflt == all.ru_minflt ? \"7\" : \"again\");";
    workspace.write("a.c", crate::check::c_main(counted));
    workspace.check(&["ex", "a.c"]).is("passed");
    workspace.write(
        "a.c",
        crate::check::c_main("for (int i = 0; i < 2; i++) system(\"echo 7\");"),
    );
    workspace
        .write("ex/a.out", "7\n7\n")
        .check(&["ex", "a.c"])
        .is("passed");
    let clears = "if (system(\"cls\")) printf(\"%s\", prompt);";
    let source = caliz_with(&[("printf(\"%s\", prompt);", clears)]);
    workspace
        .write("caliz.c", source)
        .check(&["caliz", "caliz.c"])
        .is("passed");
}

#[test]
fn processes_can_share_named_semaphores() {
    let pool = "from multiprocessing import Pool\n\
        if __name__ == '__main__':\n    with Pool(2) as pool:\n        \
        print(sum(pool.map(int, input().split())))\n";
    let by_name = "#include <semaphore.h>
        sem_t *made = sem_open(\"/s\", O_CREAT | O_EXCL, 0600, 0);
        if (fork() == 0) _exit(sem_post(sem_open(\"/s\", 0)));
        int is_taken = sem_open(\"/s\", O_CREAT | O_EXCL, 0600, 0) == SEM_FAILED && errno == EEXIST;
        if (sem_wait(made) == 0 && is_taken && !sem_unlink(\"/s\") && !sem_open(\"/s\", 0)) puts(\"7\");";
    as_each_user(|user| {
        user.check(by_name, &[]).is("passed");
        user.files.write("sum.py", pool);
        let mut cotejo = user.command("./cotejo");
        cotejo.args(["check", "ex", "sum.py", "--format=json"]);
        Checked::from_run(&mut cotejo.into()).is("passed");
    });
}
