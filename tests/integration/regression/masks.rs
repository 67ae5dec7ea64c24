//! What masks forgive, and what they do not.

use crate::regression::{fed, has, said};
use crate::support::workspace::Workspace;

fn with_a_stamp() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("t/a.in", "echo pid $$ at $(date +%s); echo total 7");
    workspace
}

#[test]
#[ignore = "slow"]
fn what_varies_is_recorded_only_under_a_mask_and_is_then_left_alone() {
    let workspace = with_a_stamp();
    has(&said(&workspace, "record t -- sh", 2), &["masks", "pid "]);
    workspace.write("t/exercise.toml", r"masks = ['\d{10,}', 'pid \d+']");
    workspace.write("t/a.out", "pid 1 at 1000000000\nsum 7\n");
    has(&said(&workspace, "record t -- sh", 0), &["1 changed"]);
    assert_eq!(workspace.read("t/a.out"), "pid 1 at 1000000000\ntotal 7\n");
    said(&workspace, "test t -- sh", 0);
}

#[test]
fn check_forgives_the_match_and_nothing_around_it() {
    for compare in ["exact", "spacing"] {
        let workspace = with_a_stamp();
        let settings = format!("compare = '{compare}'\nmasks = ['\\d{{10,}}', 'pid \\d+']");
        workspace.write("t/exercise.toml", settings);
        workspace.write("t/a.out", "pid 1 at 1000000000\ntotal 7\n");
        workspace.check(&["t", "--", "sh"]).is("passed");
        workspace.write("t/a.out", "pid 1 at 1000000000\ntotal 8\n");
        workspace
            .check(&["t", "--", "sh"])
            .is("wrong-answer")
            .says("total 8");
        workspace.write("t/a.out", "pid 1 at 100\ntotal 7\n");
        workspace.check(&["t", "--", "sh"]).is("wrong-answer");
    }
}

#[test]
fn a_change_beside_a_masked_text_is_accepted_alone() {
    let workspace = Workspace::new();
    workspace.write("t/exercise.toml", r"masks = ['\d\d:\d\d']");
    workspace.write("t/a.out", "10:00 uno\n10:01 x\n10:02 dos\n");
    workspace.write("t/a.in", "23:57 one\n23:58 x\n23:59 two\n");
    has(
        &fed(&workspace, "review t -- cat", "n\ny\n", 1),
        &["+ [MASK] two⏎"],
    );
    assert_eq!(workspace.read("t/a.out"), "10:00 uno\n10:01 x\n23:59 two\n");
}

#[test]
fn a_bad_mask_is_named() {
    let workspace = with_a_stamp();
    workspace.write("t/exercise.toml", "masks = ['a', '(b']");
    has(
        &said(&workspace, "test t -- sh", 2),
        &["exercise.toml", "'(b'", "unclosed group"],
    );
}
