//! `cotejo test FILE.md`.

use proptest::prelude::*;

use crate::regression::{fed, has, said};
use crate::support::seeded;
use crate::support::workspace::Workspace;

#[test]
fn only_the_marked_blocks_of_a_named_file_are_run_and_they_share_a_folder() {
    let workspace = Workspace::new();
    let page = "```sh setup\ncat > a <<'FIN'\n./no\nFIN\n```\n\n```sh\n$ false\n```\n\n```console ignore\n$ false\n```\n\n\
                ````text\n```console\n$ false\n```\n````\n\n~~~console\n$ cat a\n./no\n~~~\n";
    workspace
        .write("t/a.md", page)
        .write("t/b.console", "$ true\n")
        .write("t/c.md", "```console\n$ false\n```\n");
    said(&workspace, "test t/a.md", 0);
    assert_eq!(said(&workspace, "test t", 0), "No change in 1 case.\n");
}

#[test]
fn a_page_that_runs_nothing_or_cannot_be_set_up_does_not_pass() {
    for (page, code, cause) in [
        ("# Nada\n", 2, "it has no command"),
        ("Hola\n\n```console\nsalida\n```\n", 2, "a.md: line 4"),
        (
            "Hola\n\n```sh setup\necho roto\nfalse\ntrue\n```\n",
            1,
            "@@ a.md:3\n+ roto⏎",
        ),
    ] {
        let workspace = Workspace::new();
        workspace.write("a.md", page);
        has(&said(&workspace, "test a.md", code), &[cause]);
    }
}

#[test]
fn an_ellipsis_stands_for_any_lines_and_review_keeps_it() {
    let (workspace, page) = (
        Workspace::new(),
        "```console\n$ cat out\n…\nel mayor es 4\n…\nfin\n```\n",
    );
    workspace
        .write("a.md", page)
        .write("out", "uno\ndos\n\u{FEFF}el mayor es 4\r\nfin\n");
    said(&workspace, "test a.md", 0);
    workspace.write("out", "uno\nel mayor es 5\ntres\nfin\n");
    has(&fed(&workspace, "review a.md", "y\n", 0), &["@@ a.md:4"]);
    assert_eq!(workspace.read("a.md"), page.replace('4', "5"));
    workspace.write("a.console", "$ cat out\n…\n");
    said(&workspace, "test a.console", 1);
}

proptest! {
    #![proptest_config(seeded(16))]

    /// Each of three commands prints a word between two lines that stay, and the word may have changed.
    #[test]
    fn review_changes_nothing_but_the_accepted_lines(
        (name, first, margin) in prop::sample::select(vec![("a.console", "", ""), ("a.md", "", ""), ("a.md", "> ", "> "), ("a.md", "1. ", "   ")]),
        newline in "\n|\r\n",
        steps in prop::array::uniform3((any::<bool>(), any::<bool>())),
    ) {
        const WORDS: [[&str; 2]; 3] = [["uno", "one"], ["dos", "two"], ["tres", "three"]];
        let page = |is_new: &dyn Fn(usize) -> bool| {
            let step = |at: usize| format!("$ cat f{at}\n\\x41 (esc)\n{}\nfin \n", WORDS[at][usize::from(is_new(at))]);
            let block = |at| {
                let lines: String = step(at).lines().map(|line| format!("{margin}{line}\n")).collect();
                format!("*uno*  dos\n\n{first}```console\n{lines}{margin}```\n\n")
            };
            let text: String = (0..3).map(|at| if name == "a.md" { block(at) } else { step(at) }).collect();
            text.replace('\n', &newline)
        };
        let (workspace, mut answers) = (Workspace::new(), String::new());
        workspace.write(name, page(&|_| false));
        for (at, (has_changed, is_accepted)) in steps.into_iter().enumerate() {
            workspace.write(format!("f{at}"), format!("A\n{}\nfin \n", WORDS[at][usize::from(has_changed)]));
            if has_changed {
                answers += if is_accepted { "y\n" } else { "n\n" };
            }
        }
        fed(&workspace, &format!("review {name}"), &answers, answers.contains('n').into());
        assert_eq!(workspace.read(name), page(&|at| steps[at] == (true, true)));
    }
}
