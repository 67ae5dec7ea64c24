//! A reference that cannot be trusted gives no cases, and the smallest script that shows it.

use super::*;

#[track_caller]
fn is_refused(body: &str, cause: &str, script: &str) {
    let keys = "draws = 200\n[limits]\ncpu_seconds = 0.2";
    let workspace = exercise("r.c", &of_three(body), "{0..99} {0..99} {0..99}", keys);
    has(
        &said(&workspace, &["generate", "ex"], 2),
        &[cause, &format!(" {script}⏎\n")],
    );
    assert!(!workspace.path("ex/casos").exists());
}

#[test]
fn one_that_crashes() {
    is_refused("if (b > 41) abort();", "dies of SIGABRT", "0 42 0");
}

#[test]
#[ignore = "slow"]
fn one_that_hangs() {
    is_refused("while (c > 1) {}", "time limit", "0 0 2");
}

#[test]
#[ignore = "slow"]
fn one_that_varies() {
    let noise = "fread(&b, sizeof b, 1, fopen(\"/dev/urandom\", \"r\"));";
    is_refused(
        &format!("if (a > 4) {{ {noise} printf(\"%d\", b); }}"),
        "alternatives = true",
        "5 0 0",
    );
}

#[test]
#[ignore = "slow"]
fn one_that_reads_past_an_array() {
    let body =
        "int *v = calloc(10, sizeof *v); printf(\"%d\", 0 * *(volatile int *)&v[a > 10 ? 10 : 0]);";
    is_refused(body, "heap-buffer-overflow", "11 0 0");
}

#[test]
fn one_that_hangs_because_it_writes_past_an_array() {
    let body = "struct { int v[4]; volatile int i; } s;\n\
                for (s.i = 0; s.i < a; s.i++) s.v[s.i] = 0;";
    is_refused(body, "r.c:7:", "5 0 0");
}

#[test]
#[ignore = "slow"]
fn one_that_overflows_an_integer() {
    is_refused(
        "printf(\"%d\", 2147483640 + c);",
        "signed integer overflow",
        "0 0 8",
    );
}

#[test]
#[ignore = "slow"]
fn one_that_tosses_a_coin_gets_each_of_its_outputs_when_told() {
    let coin = "read a; echo $a $(($(od -An -N1 -tu1 /dev/urandom) % 2))";
    let workspace = exercise("r.sh", coin, "{1..1}", "draws = 5\nalternatives = true");
    generate(&workspace);
    let files = contents(&workspace, "ex/casos");
    assert_eq!(
        [&files["001.out"], &files["001.alt1.out"]],
        ["1 0\n", "1 1\n"]
    );
}
