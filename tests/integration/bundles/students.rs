//! A student runs `probar.sh` in the folder that the teacher hands out.

use std::fs;

use assert_cmd::Command;
use proptest::prelude::*;

use crate::bundles::course::{GRADER, Job, bare, pack, stdout, succeed};
use crate::bundles::packing::refusal;
use crate::support::nesting::any_nesting;
use crate::support::workspace::Workspace;

const SUM: &str = "#!/bin/sh\nread a b; echo $((a + b))";
const MORE: &str = "pruebas ocultas";

/// The exit code of `probar.sh`, and all that it printed. `path` comes first in `PATH`.
fn probar(workspace: &Workspace, words: &[&str], path: &str) -> (i32, String) {
    let job = Job::new(
        "home",
        &[("-la suma", SUM), ("resta", "#!/bin/sh\necho -1")],
    );
    let mut script = bare("/bin/sh", &job);
    script.arg(workspace.path("bundle/probar.sh")).args(words);
    script.env("PATH", format!("{path}:/usr/bin:/bin"));
    let output = script.current_dir(job.0.path("home")).output().unwrap();
    let said = stdout(&output) + &String::from_utf8_lossy(&output.stderr);
    (output.status.code().unwrap(), said)
}

/// The names and the contents of all that a student can read, but for the grader.
fn readable(workspace: &Workspace) -> String {
    let mut read = Command::new("sh");
    let all = "tar -tzf *.gz && tar -xzOf *.gz exercise && find . && grep -r '' probar.sh casos";
    succeed(read.args(["-c", all]).current_dir(workspace.path("bundle")))
}

#[test]
#[ignore = "slow"]
fn it_gives_the_feedback_of_check_and_names_what_is_wrong_with_its_argument() {
    let workspace = Workspace::with_sum();
    succeed(&mut pack(&workspace, "students", &["ex"]));
    assert_eq!(workspace.read("bundle/casos/a.out"), "7\n");
    workspace.script("resta", "echo -1");
    let checked = stdout(
        &workspace
            .cotejo(&["check", "ex", "resta"])
            .output()
            .unwrap(),
    );
    assert_eq!(probar(&workspace, &["resta"], "/bin"), (1, checked));
    let handout = workspace.path("bundle");
    for (words, code, text) in [
        (&["-la suma"][..], 0, "todo correcto"),
        (&[handout.to_str().unwrap()], 1, "no tiene código fuente"),
        (
            &["$(falta)"],
            2,
            "No existe ese archivo ni esa carpeta: $(falta)",
        ),
        (&[], 2, "Uso: sh probar.sh ARCHIVO"),
        (&["resta", "resta"], 2, "Uso:"),
    ] {
        let (status, said) = probar(&workspace, words, "/bin");
        assert!(
            status == code && said.contains(text) && !said.contains(MORE),
            "{status}: {said}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn nothing_hidden_is_in_it_and_it_says_that_there_is_more() {
    let workspace = Workspace::with_sum();
    let settings = "reference = 'tesoro.sh'\n[case_checker_args]\n'tesoro/b' = ['tesoro']\n\
        [[group]]\nname = 'tesoro'\nvisibility = 'hidden'\nrule = 'tesoro'\nchecker = 'juez.sh'\n";
    workspace
        .write("ex/exercise.toml", settings)
        .script(
            "ex/tesoro.sh",
            "read a b; [ $a = 3 ] && echo 7 || echo tesoro",
        )
        .script("ex/juez.sh", "exit 42 # tesoro")
        .write("ex/casos.gen", "3 4{# tesoro}")
        .write(
            "ex/wordings.toml",
            "[[wording]]\nsays = 'oro'\nmeans = 'tesoro'",
        )
        .write("ex/tesoro/b.in", "tesoro\n")
        .write("ex/tesoro/b.out", "tesoro\n");
    succeed(&mut pack(&workspace, "students", &["ex"]));
    let readable = readable(&workspace);
    assert!(
        !readable.contains("tesoro") && !readable.contains(".gen"),
        "{readable}"
    );
    let (status, said) = probar(&workspace, &["-la suma"], "/bin");
    assert!(status == 0 && said.contains(MORE), "{said}");
}

#[test]
#[ignore = "slow"]
fn a_case_that_has_since_been_hidden_is_not_left_in_the_folder() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/g/b.in", "").write("ex/g/b.out", "");
    for _ in 0..2 {
        succeed(&mut pack(&workspace, "students", &["ex"]));
    }
    workspace.write(
        "ex/exercise.toml",
        "[[group]]\nname = 'g'\nvisibility = 'hidden'",
    );
    let message = refusal(&workspace, &mut pack(&workspace, "students", &["ex"]));
    assert!(message.contains("bundle/casos/g/b."), "{message}");
    fs::remove_file(workspace.path("ex/a.in")).unwrap();
    fs::remove_file(workspace.path("ex/a.out")).unwrap();
    let message = refusal(&workspace, &mut pack(&workspace, "students", &["ex"]));
    assert!(message.contains("every case is hidden"), "{message}");
}

#[test]
#[ignore = "slow"]
fn the_teacher_is_told_of_an_exercise_that_students_cannot_try() {
    let workspace = Workspace::with_sum();
    for (exercise, visibility) in [("ej1", "visible"), ("ej2", "hidden")] {
        let settings = format!("[[group]]\nname = 'g'\nvisibility = '{visibility}'");
        workspace
            .write(format!("tp/{exercise}/exercise.toml"), settings)
            .write(format!("tp/{exercise}/g/a.in"), "3 4\n")
            .write(format!("tp/{exercise}/g/a.out"), "7\n");
    }
    let packed = pack(&workspace, "students", &["tp"]).output().unwrap();
    let said = String::from_utf8_lossy(&packed.stderr);
    assert!(packed.status.success(), "{said}");
    assert!(
        said.contains("every case of ej2 is hidden") && !said.contains("ej1"),
        "{said}"
    );
    assert!(!readable(&workspace).contains("ej2"));
}

#[test]
#[ignore = "slow"]
fn the_folder_is_neither_inside_the_exercise_nor_around_it() {
    let workspace = Workspace::with_sum();
    for (out, cause) in [
        ("ex/nueva/practica", "is inside the exercise"),
        ("./ex/", "is inside the exercise"),
        (".", "holds the exercise"),
    ] {
        let mut pack = workspace.cotejo(&["pack", "ex", "--for=students", "--out", out]);
        let message = refusal(&workspace, &mut pack);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[ignore = "slow"]
fn a_driver_that_only_hidden_cases_run_is_left_out() {
    let workspace = Workspace::with_sum();
    let settings = "support = ['./tesoro.sh', 'comun.sh', 'util.sh', 'a/pruebas']\n\
        [[group]]\nname = 'g'\nvisibility = 'hidden'\nrun = ['sh', '-c', '. ./tesoro.sh util.sh pruebas/otra.sh']\n";
    workspace
        .write("ex/exercise.toml", settings)
        .write("ex/tesoro.sh", "echo 1 # secreto")
        .write("ex/comun.sh", ". ./util.sh # ni tesoro ni mi_tesoro.sh")
        .write("ex/a/pruebas/otra.sh", "# secreto")
        .write("ex/a/pruebas/datos.txt", "de todos")
        .write("ex/util.sh", "# compartido")
        .write("ex/g/b.in", "")
        .write("ex/g/b.out", "1\n");
    succeed(&mut pack(&workspace, "students", &["ex"]));
    let readable = readable(&workspace);
    assert!(readable.contains("de todos"), "{readable}");
    assert!(
        !readable.contains("secreto") && readable.contains("compartido"),
        "{readable}"
    );
}

#[test]
#[ignore = "slow"]
fn a_main_in_c_for_a_hidden_group_does_not_replace_the_students() {
    let workspace = Workspace::with_sum();
    let settings = "support = ['main.c']\n\
        [[group]]\nname = 'g'\nvisibility = 'hidden'\nrun = ['./program']\n";
    let driver = "int suma(int, int);\nint main(void) { return suma(1, 1) - 2; /* tesoro */ }";
    let program = "#include <stdio.h>\nint suma(int a, int b) { return a + b; }\n\
        int main(void) { printf(\"%d\\n\", suma(3, 4)); }";
    workspace
        .write("ex/exercise.toml", settings)
        .write("ex/main.c", driver)
        .write("ex/g/b.in", "")
        .write("ex/g/b.out", "")
        .write("suma.c", program);
    succeed(&mut pack(&workspace, "students", &["ex"]));
    assert!(!readable(&workspace).contains("tesoro"));
    let program = workspace.path("suma.c");
    let (status, said) = probar(&workspace, &[program.to_str().unwrap()], "/bin");
    assert_eq!(status, 0, "{said}");
}

#[test]
#[ignore = "slow"]
fn a_student_is_told_what_their_own_computer_lacks() {
    let workspace = Workspace::with_sum();
    workspace.write(
        "ex/exercise.toml",
        "source = 'suma.raro'\nrun = ['interprete-que-falta', 'suma.raro']",
    );
    succeed(&mut pack(&workspace, "students", &["ex"]));
    let program = workspace.write("suma.raro", "7").path("suma.raro");
    let (status, said) = probar(&workspace, &[program.to_str().unwrap()], "/bin");
    assert!(
        status == 2
            && said.contains("instala el compilador")
            && said.contains("cotejo: cannot find"),
        "{said}"
    );
    fs::remove_file(workspace.path("bundle/grader.tar.gz")).unwrap();
    let (status, said) = probar(&workspace, &["resta"], "/bin");
    assert!(
        status == 2 && said.starts_with("Falta grader.tar.gz"),
        "{said}"
    );
}

#[test]
#[ignore = "slow"]
fn on_another_system_it_takes_an_installed_cotejo() {
    let workspace = Workspace::with_sum();
    succeed(&mut pack(&workspace, "students", &["ex"]));
    workspace.script("mac/uname", "echo Darwin arm64");
    let path = workspace.path("mac").display().to_string();
    let (status, said) = probar(&workspace, &["-la suma"], &path);
    assert!(status == 2 && said.contains("Instala cotejo"), "{said}");
    std::os::unix::fs::symlink(&*GRADER, workspace.path("mac/cotejo")).unwrap();
    assert_eq!(probar(&workspace, &["-la suma"], &path).0, 0);
}

proptest! {
    #![proptest_config(crate::support::seeded(20))]

    #[test]
    #[ignore = "slow"]
    fn whatever_the_groups_and_their_nesting_it_has_the_visible_cases_and_no_other(nesting in any_nesting()) {
        let workspace = Workspace::new();
        nesting.write(&workspace);
        let packed = pack(&workspace, "students", &["ex"]).output().unwrap();
        prop_assert_eq!(packed.status.success(), !nesting.marks(false).is_empty(), "{:?}", packed);
        if packed.status.success() {
            let readable = readable(&workspace);
            prop_assert!(nesting.marks(false).iter().all(|mark| readable.contains(mark)));
            prop_assert!(!nesting.marks(true).iter().any(|mark| readable.contains(mark)));
        }
    }
}
