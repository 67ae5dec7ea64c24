//! `NAME.console`, in `test`, `review` and `capture`.

use std::process::Command;

use proptest::prelude::*;

use crate::regression::{NOTES, changes_in, fed, has, said};
use crate::support::pty::Terminal;
use crate::support::workspace::Workspace;
use crate::support::{binary, seeded};

const ALTA: &str = "$ ./notas\nOpción: añadir\nTexto: leche\nOpción: salir\n$ cat notas.txt\nleche\n\
                    $ ./notas --ayuda\nopción desconocida: --ayuda\n[2]\n";

/// The transcript [`ALTA`], and its program with `old` replaced by `new`.
fn notes(old: &str, new: &str) -> Workspace {
    let workspace = Workspace::new();
    assert!(NOTES.contains(old));
    workspace
        .script("notas", &NOTES.replace(old, new))
        .write("t/alta.console", ALTA);
    workspace
}

#[test]
fn a_transcript_needs_no_command_and_leaves_the_project_alone() {
    let workspace = notes("", "");
    workspace.write("notas.txt", "mine\n");
    for words in ["test t", "test t/alta.console", "test t --case alta"] {
        assert_eq!(said(&workspace, words, 0), "No change in 1 case.\n");
    }
    assert_eq!(workspace.read("notas.txt"), "mine\n");
}

#[test]
fn a_reworded_prompt_is_one_change_which_review_writes_in_place() {
    for prompt in ["Opcion: ", "Opción:", "Opción:  ", "¿Qué hago? "] {
        let workspace = notes("Opción: ", prompt);
        let shown = said(&workspace, "test t", 1);
        has(
            &shown,
            &["Change 1 of 1", "In 2 places", "@@ alta.console:2"],
        );
        fed(&workspace, "review t", "y\n", 0);
        assert_eq!(
            workspace.read("t/alta.console"),
            ALTA.replace("Opción: ", prompt)
        );
    }
}

#[test]
fn review_writes_only_what_is_accepted() {
    let workspace = notes("desconocida: $1\" >&2; exit 2", "rara: $1\" >&2; exit 3");
    let shown = fed(&workspace, "review t", "n\ny\n", 1);
    has(
        &shown,
        &["the exit code is 3 instead of 2\nIn 1 case: alta.console\n@@ alta.console:9"],
    );
    assert_eq!(workspace.read("t/alta.console"), ALTA.replace("[2]", "[3]"));
}

/// With an hour to spare, only a test that does not wait for a limit ends in time.
#[test]
fn a_wait_with_no_answer_is_told_at_its_line_and_cannot_be_accepted() {
    let workspace = notes(
        "printf 'Texto: ';",
        "printf 'Título: '; read title; printf 'Texto: ';",
    );
    let shown = fed(&workspace, "review t --wall-seconds=3600", "y\n", 1);
    has(
        &shown,
        &[
            "no answer",
            "@@ alta.console:3",
            "- Texto: leche⏎\n+ Título: \n",
            "Accepted 0 of 1",
        ],
    );
    assert_eq!(workspace.read("t/alta.console"), ALTA);
}

#[test]
fn an_end_before_the_last_answer_is_told_at_its_line() {
    let shown = said(&notes("notas.txt\n", "notas.txt; break\n"), "test t", 1);
    has(
        &shown,
        &[
            "1 of 1: the program ends without",
            "@@ alta.console:4",
            "- Opción: salir⏎",
        ],
    );
}

#[test]
fn a_limit_cannot_be_accepted_and_ends_the_transcript() {
    let workspace = Workspace::new();
    workspace.write(
        "t/a.console",
        "$ echo a; while :; do :; done\na\n$ echo b\n",
    );
    let shown = fed(&workspace, "review t --cpu-seconds=0.1", "y\n", 1);
    has(
        &shown,
        &["still computing", "@@ a.console:3", "Accepted 0 of 1"],
    );
}

#[test]
fn masks_apply_to_prompts_and_never_to_exit_codes() {
    let workspace = Workspace::new();
    workspace.write("t/exercise.toml", "[[group]]\nname = 'g'\nmasks = ['\\d+']");
    let text = "$ printf '%s> ' $$; read a; echo $a $$; exit 4\n1> hola\nhola 1\n[4]\n";
    workspace.write("t/g/a.console", text);
    said(&workspace, "test t", 0);
    workspace.write("t/g/a.console", text.replace("[4]", "[5]"));
    assert_eq!(changes_in(&said(&workspace, "test t", 1)), 1);
}

#[test]
fn both_kinds_of_case_share_a_folder_a_stored_command_and_their_changes() {
    let workspace = notes("", "");
    has(
        &fed(&workspace, "capture t/pan", "", 2),
        &["give the program after --"],
    );
    workspace
        .write("t/exercise.toml", "command = ['./notas']")
        .write("t/alta.env", "A=1\n");
    fed(&workspace, "capture t/pan", "añadir\npan\nsalir\n", 0);
    assert_eq!(said(&workspace, "test t", 0), "No change in 2 cases.\n");
    workspace.script("notas", &NOTES.replace("Texto", "Nota"));
    has(
        &said(&workspace, "test t", 1),
        &[
            "In 2 cases: pan, alta.console",
            "  Opción: añadir⏎\n- Texto: pan⏎\n+ Nota: pan⏎\n",
        ],
    );
    said(&workspace, "record t --all", 0);
    assert_eq!(workspace.read("t/pan.out"), "Opción: Nota: Opción: ");
}

#[test]
fn grading_runs_no_transcript() {
    let workspace = Workspace::with_sum();
    let mark = workspace.path("ran");
    workspace.write("ex/b.console", format!("$ touch {}\n", mark.display()));
    let checked = workspace.check(&["ex", "--no-confine", "--", "echo", "7"]);
    assert_eq!(checked.is("passed").case_outcomes().len(), 1);
    assert!(!mark.exists());
}

#[test]
fn a_mistake_in_a_transcript_is_named_by_its_line() {
    for (text, cause) in [
        (
            "\nhola\n$ true\n",
            "a.console: line 2: a transcript starts with a command",
        ),
        (
            "$ true\n\\q (esc)\n",
            "a.console: line 2: in a line that ends in (esc)",
        ),
        ("$ true\na (no-eol)\nb\n", "a.console: line 2: (no-eol)"),
        ("", "a.console: it has no command"),
    ] {
        let workspace = Workspace::new();
        workspace.write("t/a.console", text);
        has(&said(&workspace, "test t", 2), &[cause]);
    }
}

#[test]
fn a_transcript_keeps_the_form_in_which_it_was_saved() {
    let utf16 = |text: &str| {
        format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Save; 4] = [
        &|text| format!("{text}\n").replace('\n', "\r\n").into(),
        &|text| format!("\u{FEFF}{}", text.trim_end()).into(),
        &|text| text.chars().map(|c| c as u8).collect(),
        &utf16,
    ];
    for saved in forms {
        let workspace = notes("Texto", "Artículo");
        workspace.write("t/alta.console", saved(ALTA));
        has(&fed(&workspace, "review t", "y\n", 0), &["Accepted 1 of 1"]);
        assert_eq!(
            std::fs::read(workspace.path("t/alta.console")).unwrap(),
            saved(&ALTA.replace("Texto", "Artículo"))
        );
    }
}

#[test]
fn capture_keeps_what_the_terminal_showed() {
    let workspace = notes("", "");
    let mut cotejo = Command::new(binary("cotejo"));
    cotejo
        .args(["capture", "t/b.console", "--", "./notas"])
        .current_dir(workspace.root());
    let mut terminal = Terminal::spawn_in_control(cotejo);
    for (prompt, keys) in [
        ("Opción: ", "añadir\n"),
        ("Texto: ", "\x1B[A\n"),
        ("type it again", " pam\x7Fn\n"),
        ("Opción: ", "\x04"),
    ] {
        terminal.expect(prompt);
        terminal.type_keys(keys);
    }
    terminal.expect("new      b.console");
    assert!(terminal.wait().success());
    assert_eq!(
        workspace.read("t/b.console"),
        "$ ./notas\nOpción: añadir\nTexto: ^V pan\nOpción: ^D\n"
    );
    has(
        &fed(&workspace, "capture t/b.console -- ./notas", "", 2),
        &["exists already"],
    );
}

#[test]
fn a_capture_that_cannot_pass_is_kept_but_replaces_nothing() {
    let workspace = Workspace::new();
    workspace.script("clock", "read a; date +%s%N");
    has(
        &fed(&workspace, "capture t/a.console -- ./clock", "7\n", 2),
        &["is saved", "differs at line 3"],
    );
    has(
        &fed(
            &workspace,
            "capture t/a.console --force -- ./clock",
            "8\n",
            2,
        ),
        &["nothing was written"],
    );
    assert!(workspace.read("t/a.console").starts_with("$ ./clock\n7\n"));
    workspace.write("t/exercise.toml", "masks = ['\\d{10,}']");
    said(&workspace, "test t", 0);
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn any_output_that_is_captured_passes_and_fails_with_a_byte_more(
        text in r"(\$ |\[2\]|\n|\r| |\\| \(esc\)| \(no-eol\)|\^D|é|\x1B|\x00){0,8}",
        bytes in prop::collection::vec(any::<u8>(), 0..3),
    ) {
        let (workspace, output) = (Workspace::new(), [text.as_bytes(), &bytes].concat());
        workspace.write("out", &output);
        workspace.cotejo(&["capture", "t/a.console", "--", "cat", "out"]).assert().success();
        said(&workspace, "test t", 0);
        workspace.write("out", [&output[..], b" "].concat());
        said(&workspace, "test t", 1);
    }
}
