//! A small program with a menu, files, errors and a timestamp, guarded from start to end.

use crate::regression::{contents, fed, has, said};
use crate::support::workspace::Workspace;

const PROGRAM: &str = r#"import os, sys, time

def fail(message: str) -> None:
    print("error:", message, file=sys.stderr)

def main() -> int:
    if sys.argv[1:]:
        fail(f"usage: {sys.argv[0]}")
        return 2
    notes: list[str] = open("notes.txt").read().split() if os.path.exists("notes.txt") else []
    print(os.environ.get("TITLE", "Notes"), "at", time.time_ns())
    while (choice := input("Option: ")) != "quit":
        if choice == "add":
            notes.append(input("Note: "))
        elif choice == "list":
            print(*notes, sep="\n")
        elif choice == "save":
            open("notes.txt", "w").write("\n".join(notes) + "\n")
        elif choice == "export":
            os.makedirs("out")
            open("out/notes.csv", "w").write(f"{time.time_ns()}\n" + ",".join(notes))
            print("Exported to", os.path.abspath("out/notes.csv"))
        elif choice == "wipe" and notes:
            os.remove("notes.txt")
        elif choice == "about":
            print("Installed in", os.path.dirname(__file__))
        else:
            fail(f"cannot do {choice}")
    return 0

sys.exit(main())
"#;

/// Those whose names end in `old` start with two notes.
const SCRIPTS: [(&str, &str); 14] = [
    ("quit", ""),
    ("title", ""),
    ("about", "about"),
    ("add", "add pan list"),
    ("save", "add pan save"),
    ("export", "add pan add sal export"),
    ("unknown", "dance"),
    ("unknown-twice", "sing jump"),
    ("wipe-nothing", "wipe"),
    ("list-old", "list"),
    ("save-old", "add pan save"),
    ("unsaved-old", "add pan"),
    ("export-old", "export"),
    ("wipe-old", "wipe"),
];
const TEST: &str = "test t -- python3 menu.py";

fn unrecorded() -> Workspace {
    let workspace = Workspace::new();
    for (name, words) in SCRIPTS {
        let lines = words.split_whitespace().chain(["quit", ""]);
        workspace.write(format!("t/{name}.in"), Vec::from_iter(lines).join("\n"));
        if name.ends_with("old") {
            workspace.write(format!("t/{name}.before/notes.txt"), "té\nmiel\n");
        }
    }
    workspace
        .write("t/title.env", "TITLE=Mis notas\n")
        .write("t/usage.args", "--what\n");
    workspace
        .write("t/exercise.toml", r"masks = ['\d{10,}']")
        .write("menu.py", PROGRAM);
    workspace
}

#[test]
#[ignore = "slow"]
fn fifteen_cases_pass_in_a_copy_elsewhere_and_catch_each_kind_of_fault() {
    let first = unrecorded();
    said(&first, "record t --all -- python3 menu.py", 0);
    for (file, expected) in [
        ("usage.err", "error: usage: menu.py\n"),
        ("usage.status", "2\n"),
        ("save-old.after/notes.txt", "té\nmiel\npan\n"),
        ("wipe-old.deleted", "notes.txt\n"),
    ] {
        assert_eq!(first.read(format!("t/{file}")), expected);
    }
    has(
        &first.read("t/export.out"),
        &["Exported to [CASE_DIR]/out/notes.csv\n"],
    );
    has(&first.read("t/about.out"), &["Installed in [START_DIR]\n"]);
    has(&first.read("t/title.out"), &["Mis notas at "]);
    assert!(!first.path("t/unsaved-old.after").exists());

    let copy = Workspace::new();
    copy.copy(first.root(), "");
    drop(first);
    assert_eq!(said(&copy, TEST, 0), "No change in 15 cases.\n");
    said(&copy, "check t -- python3 menu.py", 0);
    for (old, new, shown) in [
        (
            "cannot do",
            "no such option",
            ["stderr differs", "+ error: no such option dance⏎"],
        ),
        ("\",\".join", "\";\".join", ["a file differs", "+ pan;sal"]),
        (
            "    return 0",
            "    open('debug.log', 'w')",
            ["makes debug.log", "In 14 cases"],
        ),
        (
            "def main",
            "sys.stdout.reconfigure(newline='\\r\\n')\ndef main",
            ["stdout differs", "␍⏎"],
        ),
        (
            "os.remove(\"notes.txt\")",
            "pass",
            ["does not delete notes.txt", "wipe-old"],
        ),
        (
            "return 2",
            "return 0",
            ["exit code is 0 instead of 2", "usage"],
        ),
    ] {
        copy.write("menu.py", PROGRAM.replace(old, new));
        let said = said(&copy, TEST, 1);
        has(&said, &shown);
        has(&said, &["Change 1 of 1"]);
    }
}

#[test]
#[ignore = "slow"]
fn plain_record_says_what_it_leaves_unguarded_and_review_adds_it() {
    let workspace = unrecorded();
    workspace.write("t/usage.status", "2");
    let note = said(&workspace, "record t -- python3 menu.py", 0);
    has(
        &note,
        &[
            "unguarded",
            "stderr, in",
            "new file out/notes.csv",
            "deleted file notes.txt",
            "changed file",
        ],
    );
    let is_extra = |name: &str| {
        [".err", ".after", ".deleted"]
            .iter()
            .any(|part| name.contains(part))
    };
    assert!(
        !contents(&workspace.path("t"))
            .keys()
            .any(|name| is_extra(name.to_str().unwrap()))
    );
    fed(
        &workspace,
        "review t -- python3 menu.py",
        &"y\n".repeat(20),
        0,
    );
    said(&workspace, TEST, 0);
}
