//! A driver that the teacher writes, for types that ours does not know.

use crate::support::workspace::Workspace;

fn with_two_rules(settings: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("ex/exercise.toml", settings);
    workspace
        .write("ex/driver/1.in", "4\n")
        .write("ex/driver/1.out", "[8]\n");
    workspace
        .write("ex/programa/1.in", "5\n")
        .write("ex/programa/1.out", "10\n");
    workspace
}

#[test]
fn python_has_its_main_program_set_aside_only_for_the_group_with_a_driver() {
    let workspace = with_two_rules(
        "support = [\"prueba.py\"]\nsource = \"tp.py\"\n[[group]]\nname = \"driver\"\nrun = [\"python3\", \"prueba.py\"]\n",
    );
    workspace.write(
        "ex/prueba.py",
        "from tp import doble, UNO\nprint([doble(int(input())) * UNO])\n",
    );
    workspace.write(
        "a.py",
        "UNO = 1\ndef doble(n): return 2 * n\nprint(doble(int(input())))\n",
    );
    workspace.check(&["ex", "a.py"]).is("passed");
}

#[test]
fn c_links_the_teachers_main_only_for_the_group_with_a_command() {
    let workspace = with_two_rules(
        "support = [\"prueba.c\"]\n[[group]]\nname = \"driver\"\nrun = [\"./program\"]\n",
    );
    let main = "int main(void) { int n; scanf(\"%d\", &n); printf(FORMAT, doble(n)); }\n";
    workspace.write(
        "ex/prueba.c",
        format!(
            "#include <stdio.h>\nint doble(int);\n{}",
            main.replace("FORMAT", "\"[%d]\\n\"")
        ),
    );
    workspace.write(
        "a.c",
        format!(
            "#include <stdio.h>\nint doble(int n) {{ return 2 * n; }}\n{}",
            main.replace("FORMAT", "\"%d\\n\"")
        ),
    );
    workspace.check(&["ex", "a.c"]).is("passed");
}

#[test]
fn a_support_file_that_only_imports_the_program_still_runs_it() {
    let workspace = Workspace::with_sum();
    workspace.write(
        "ex/exercise.toml",
        "support = [\"lanzar.py\"]\nsource = \"tp.py\"\nrun = [\"python3\", \"lanzar.py\"]\n",
    );
    workspace.write("ex/lanzar.py", "import tp\n");
    workspace.write(
        "a.py",
        "def suma(a, b): return int(a) + int(b)\nprint(suma(*input().split()))\n",
    );
    workspace.check(&["ex", "a.py"]).is("passed");
}
