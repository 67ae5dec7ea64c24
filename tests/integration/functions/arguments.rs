//! Patterns with `{args}` and `{file}`, and references that write files.

use super::generated;

const BUSCAR: &str = "{args}\n{repeat 1..3}{a..c}{end}\nnotas.txt\n{end}\n\n{file notas.txt}\n{repeat 0..6}\n{repeat 0..9}{a..c}{end}\n{end}\n{end}\n";

fn search(test: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <string.h>\nint main(int n, char **w) {{ char l[99]; FILE *f = fopen(w[2], \"r\");\n\
         while (fgets(l, 99, f)) if ({test}) fputs(l, stdout); fclose(f); }}\n"
    )
}

#[test]
#[ignore = "slow"]
fn a_wrong_program_is_shown_the_smallest_arguments_and_file() {
    let workspace = generated("r.c", &search("strstr(l, w[1])"), "casos.gen", BUSCAR);
    assert_eq!(workspace.read("ex/casos/001.in"), "");
    let checked = workspace
        .write("a.c", search("strchr(l, w[1][0])"))
        .check(&["ex", "a.c"]);
    checked
        .is("wrong-answer")
        .says("Con estos argumentos:\n  │ ba notas.txt\nCon el archivo notas.txt:\n  │ b\n");
    let again = workspace.cotejo(&["generate", "ex"]).assert().success();
    assert!(String::from_utf8_lossy(&again.get_output().stdout).contains("(no change)"));
}

#[test]
#[ignore = "slow"]
fn a_file_that_the_reference_writes_becomes_a_golden() {
    let reference = "n = int(input())\nopen('doble.txt', 'w').write(f'{2 * n}\\n')\n";
    let workspace = generated("r.py", reference, "casos.gen", "{1..99}");
    assert_eq!(workspace.read("ex/casos/001.after/doble.txt"), "2\n");
    workspace
        .write("a.py", reference.replace("2 * n", "n * n"))
        .check(&["ex", "a.py"])
        .is("wrong-answer")
        .says("doble.txt");
}
