//! `support`: the teacher's files in every build.

use std::process::Command;

use crate::support::workspace::Workspace;

const MAIN: &str = "#include <stdio.h>\n#include \"catedra.h\"\nint main(void) { printf(\"%d\\n\", suma(3, 4)); }\n";
const SUM: &str = "int suma(int a, int b) { return a + b; }\n";

fn with(settings: &str) -> Workspace {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/exercise.toml", settings)
        .write("ex/lib/catedra.h", "int suma(int, int);\n");
    workspace
}

#[test]
fn a_header_and_an_object_take_the_place_of_the_students_own() {
    let workspace = with("support = ['lib/catedra.h', 'catedra.o']");
    workspace.write("c.c", SUM);
    let mut gcc = Command::new("gcc");
    gcc.args(["-c", "c.c", "-o", "ex/catedra.o"])
        .current_dir(workspace.root());
    assert!(gcc.status().unwrap().success());
    workspace
        .write("s/src/tp.c", MAIN)
        .write("s/src/Catedra.h", "#define suma(a, b) 0\n");
    workspace
        .write("s/catedra.o", "old")
        .write("s/src/tp.o", "old");
    assert_eq!(
        workspace.check(&["ex", "s"]).is("passed").report["graded"],
        "src/tp.c"
    );
}

#[test]
fn the_teachers_main_may_call_the_students_functions() {
    let workspace = with("support = ['lib/catedra.h', 'main.c']");
    workspace
        .write("ex/main.c", MAIN)
        .write("s/main.c", "int main(void) { puts(\"7\"); }");
    workspace
        .write("s/suma.c", SUM)
        .check(&["ex", "s"])
        .is("passed");
    workspace
        .write("s/suma.c", SUM.replace('+', "-"))
        .check(&["ex", "s"])
        .is("wrong-answer");

    let workspace =
        with("support = ['prueba.py']\nsource = 'tp.py'\nrun = ['python3', 'prueba.py']");
    workspace.write("ex/prueba.py", "import tp\nprint(tp.suma(3, 4))\n");
    workspace
        .write("mio.py", "def suma(a, b): return a + b\n")
        .check(&["ex", "mio.py"])
        .is("passed");
}

#[test]
fn a_folder_keeps_its_name() {
    let workspace = with("support = ['lib']");
    workspace.write(
        "s.c",
        format!("{}{SUM}", MAIN.replace("catedra.h", "lib/catedra.h")),
    );
    workspace.check(&["ex", "s.c"]).is("passed");
}

#[test]
fn beside_the_teachers_main_the_students_files_are_parts_and_a_second_main_is_set_aside() {
    let workspace = with("support = ['lib/catedra.h', 'main.c', 'datos.bin']");
    workspace
        .write("ex/main.c", MAIN)
        .write("ex/datos.bin", vec![0; 5 << 20]);
    workspace
        .write("s/a.c", SUM)
        .write("s/b.c", "int otra;")
        .write("s/prueba.c", "int main(void) {}");
    workspace.check(&["ex", "s"]).is("passed");
    workspace.write("con.c", format!("{SUM}int main(void) {{}}"));
    workspace.check(&["ex", "con.c"]).is("passed");
    workspace
        .write("main.c", SUM)
        .check(&["ex", "main.c"])
        .is("bad-submission")
        .says("su propio main.c");
}
