//! Cáliz as any teacher's exercise.

use std::path::PathBuf;

use super::*;

const SETTINGS: &str = r#"
reference = "solucion.c"
compare = "phrases"
phrases = ["El campeón es el número {n} :)", "No hay campeón :("]
[generate]
cases = 200
"#;
const QUESTIONS: &str = "\
Desea ingresar {S|s|n|x|N}
edad: {1..200}
inteligencia (0 a 10): {0..10|-1|11}
fuerza (0 a 10): {0..10|-1|11}
capacidad mágica (B, R o M): {B|R|M|b|X}
";

fn solution(name: &str) -> PathBuf {
    crate::support::fixtures()
        .join("solutions/caliz")
        .join(name)
}

#[test]
#[ignore = "slow"]
fn five_lines_and_a_reference_catch_every_wrong_solution_and_no_right_one() {
    let workspace = Workspace::new();
    workspace.copy(solution("caliz.c"), "ex/solucion.c");
    workspace
        .write("ex/exercise.toml", SETTINGS)
        .write("ex/casos.ask", QUESTIONS);
    let mut generate = workspace.cotejo(&["generate", "ex"]);
    generate
        .timeout(10 * crate::support::PATIENCE)
        .assert()
        .success();
    assert!(cases(&workspace, "ex/casos").len() <= 200);
    // Without the pattern nothing is shrunk.
    fs::remove_file(workspace.path("ex/casos.ask")).unwrap();
    for kind in ["right", "wrong"] {
        for entry in fs::read_dir(solution(kind)).unwrap() {
            let path = entry.unwrap().path();
            let checked = workspace.check(&["ex", path.to_str().unwrap(), "--cpu-seconds=10"]);
            let outcome = checked.report["outcome"].as_str().unwrap();
            let is_logic_right =
                kind == "right" || fs::read_to_string(&path).unwrap().starts_with("// wording");
            assert_eq!(
                ["passed", "wording"].contains(&outcome),
                is_logic_right,
                "{path:?}: {outcome}"
            );
            assert_eq!(outcome == "passed", kind == "right", "{path:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_copy_of_a_built_in_exercise_gives_the_report_of_the_original() {
    for (exercise, program) in [
        ("caliz", "caliz/wrong/starts-with-zeros.c"),
        ("treinta", "treinta/treinta.c"),
    ] {
        let (workspace, program) = (
            Workspace::new(),
            crate::support::fixtures().join("solutions").join(program),
        );
        said(&workspace, &["new", exercise, "--from", exercise], 0);
        let copy = workspace.check(&[
            &format!("./{exercise}"),
            program.to_str().unwrap(),
            "--probes",
        ]);
        let original = Workspace::new().check(&[exercise, program.to_str().unwrap(), "--probes"]);
        assert!(copy.report["score"].is_number());
        assert_eq!(copy.report, original.report);
    }
}
