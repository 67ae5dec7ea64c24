//! A random program keeps its numbers from `capture` to `test`.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::regression::{fed, has, said};
use crate::support::workspace::Workspace;

fn game() -> Workspace {
    let workspace = Workspace::new();
    workspace.write(
        "game.c",
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\n\
         int main(void) { srand(time(0) ^ getpid()); printf(\"Di: \"); getchar(); printf(\"Era %d\\n\", rand()); }",
    );
    let mut compiler = Command::new("cc");
    assert!(
        compiler
            .args(["game.c", "-o", "game"])
            .current_dir(workspace.root())
            .status()
            .unwrap()
            .success()
    );
    workspace
}

#[test]
fn capture_stores_the_seed_of_a_random_game_in_either_kind_of_case() {
    let workspace = game();
    for name in ["a", "b.console"] {
        let (folder, seed) = (&name[..1], format!("{0}/{0}.seed", &name[..1]));
        has(
            &fed(
                &workspace,
                &format!("capture {folder}/{name} -- ./game"),
                "7\n",
                0,
            ),
            &[".seed"],
        );
        let test = format!("test {folder} -- ./game");
        said(&workspace, &test, 0);
        workspace.write(&seed, "123456789012\r\n");
        said(&workspace, &test, 1);
        workspace.write(&seed, "siete");
        has(
            &said(&workspace, &test, 2),
            &[".seed: it must hold a random seed"],
        );
    }
}

#[test]
fn a_case_with_no_stored_seed_draws_the_same_numbers_each_time() {
    let workspace = game();
    workspace
        .write("t/a.in", "7\n")
        .write("t/b.console", "$ echo 7 | env ./game\n");
    fed(&workspace, "review t -- ./game", "y\ny\n", 0);
    said(&workspace, "test t -- ./game", 0);
}

#[test]
fn a_program_that_draws_nothing_gets_no_seed() {
    let workspace = Workspace::new();
    for name in ["a", "b.console"] {
        assert!(!fed(&workspace, &format!("capture t/{name} -- cat"), "7\n", 0).contains(".seed"));
    }
}
