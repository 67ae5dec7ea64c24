//! How the commands of a transcript are run: their files, their state, and the ways in which programs wait.

use crate::regression::{contents, fed, said};
use crate::support::skip;
use crate::support::workspace::Workspace;

#[track_caller]
fn passes(workspace: &Workspace, transcript: &str) {
    workspace.write("t/a.console", transcript);
    said(workspace, "test t --cpu-seconds=60", 0);
}

#[test]
fn commands_read_the_projects_files_and_change_only_copies() {
    let workspace = Workspace::new();
    workspace
        .write("datos/a.txt", "a\n")
        .write("datos/b.txt", "b\n")
        .write("viejo", "v\n");
    workspace.script("bin/usa", "echo $0; cat \"$(dirname \"$0\")/../viejo\"");
    let before = contents(workspace.root());
    passes(
        &workspace,
        "$ bin/usa\nbin/usa\nv\n$ echo c >> datos/a.txt; cat datos/*.txt\na\nc\nb\n\
         $ rm viejo\n$ test -e viejo\n[1]\n$ echo 'echo mío' > bin.sh; sh bin.sh\nmío\n$ rm -r datos; ls\nbin.sh\n",
    );
    let mut after = contents(workspace.root());
    after.retain(|path, _| !path.starts_with("t"));
    assert_eq!(after, before);
}

#[test]
fn a_folder_and_exported_variables_last_and_a_case_may_bring_its_own() {
    let workspace = Workspace::new();
    workspace
        .write("t/a.env", "UNO=1\n")
        .write("t/a.before/d/f", "dado\n");
    passes(
        &workspace,
        "$ cd d && export DOS='2 2'\n$ echo $UNO \\\n> \"$DOS\"; cat f; pwd\n1 2 2\ndado\n[CASE_DIR]/d\n\
         $ cat > g\n  sangrado\n^D\n$ printf %s \"$(cat g)\"\n  sangrado (no-eol)\n",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_lone_program_prints_the_same_with_a_shell_and_without() {
    let workspace = Workspace::new();
    workspace.copy("/bin/cat", "gato");
    std::fs::set_permissions(
        workspace.path("gato"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    for (command, shown) in [
        (
            "cat 'no hay'",
            "cat: 'no hay': No such file or directory\n[1]\n",
        ),
        (
            "./gato nada",
            "./gato: nada: No such file or directory\n[1]\n",
        ),
        ("printenv PWD", "[CASE_DIR]\n"),
    ] {
        for more in ["", ";"] {
            passes(&workspace, &format!("$ {command}{more}\n{shown}"));
        }
    }
}

#[test]
fn a_pipeline_waits_only_when_it_reads_the_terminal() {
    let workspace = Workspace::new();
    workspace.script("ask", "printf 'Di: '; read a; echo $a$a");
    passes(
        &workspace,
        "$ ./ask | cat | cat\nDi: x\nxx\n$ (sleep 0.5; echo tarde) | cat\ntarde\n",
    );
}

#[test]
fn a_silent_start_is_no_wait_where_processes_cannot_be_seen() {
    let workspace = Workspace::new();
    workspace.write(
        "t/a.console",
        "$ sleep 0.2; printf 'Di: '; read a; echo $a$a\nDi: x\nxx\n",
    );
    workspace
        .cotejo(&["test", "t"])
        .env("COTEJO_PORTABLE", "1")
        .assert()
        .success();
}

#[test]
#[ignore = "slow"]
fn python_may_edit_lines_pause_and_import_its_modules() {
    let workspace = Workspace::new();
    workspace.write("app/util.py", "DOBLE = 2").write(
        "app/main.py",
        "import readline, select, util\nprint('Un momento', end='', flush=True)\nselect.select([], [], [], 0.6)\n\
         print(util.DOBLE * int(input('... n: ')))",
    );
    passes(
        &workspace,
        "$ python3 app/main.py\nUn momento... n: 4\n8\n$ python3 -m app.util\n",
    );
}

#[test]
#[ignore = "slow"]
fn nodes_readline_is_answered_after_its_pause_and_its_echo_is_shown_once() {
    if std::process::Command::new("node")
        .arg("-v")
        .output()
        .is_err()
    {
        return skip("there is no node");
    }
    let workspace = Workspace::new();
    workspace.write(
        "a.js",
        "const rl = require('readline').createInterface({input: process.stdin, output: process.stdout});\n\
         rl.question('Base: ', a => setTimeout(() => rl.question('Altura: ', b => { console.log(a * b); rl.close(); }), 600));",
    );
    fed(&workspace, "capture t/a.console -- node a.js", "3\n4\n", 0);
    assert_eq!(
        workspace.read("t/a.console"),
        "$ node a.js\nBase: 3\nAltura: 4\n12\n"
    );
}
