//! Evidence that shares no code with the programs: models of the assignments, and C solutions.

use std::path::{Path, PathBuf};

use crate::support::suite::cases;
use crate::support::{PATIENCE, fixtures, seeded, stdout_of};
use assert_cmd::Command;
use proptest::prelude::*;

/// Keeps every student and sorts at the end, where the program keeps only the champion.
fn caliz_model(script: &str) -> String {
    let mut answers = script.split_whitespace();
    let mut ranking = Vec::new();
    let mut number = 0;
    while answers.next().unwrap() != "N" {
        number += 1;
        if answers.next().unwrap().parse::<i32>().unwrap() < 17 {
            continue;
        }
        let mut first_of = |valid: &str| {
            let position = |answer| valid.split(' ').position(|form| form == answer);
            answers.find_map(position).unwrap()
        };
        let scores = "10 9 8 7 6 5 4 3 2 1 0";
        ranking.push([
            first_of(scores),
            first_of(scores),
            first_of("B R M"),
            number,
        ]);
    }
    ranking.sort();
    match ranking.first() {
        Some([.., number]) => format!("El campeón es el número {number} :)\n"),
        None => "No hay campeón :(\n".into(),
    }
}

/// Keeps one running total, where the program keeps each player's points.
fn treinta_model(script: &str, first: usize) -> String {
    let mut transcript = format!("Empieza el juego el jugador {first}\n");
    let (mut player, mut total) = (first, 0);
    for answer in script.split_whitespace() {
        transcript += &format!("\nJugador {player} ingresa un número entre 1 y 3\n");
        let Some(step) = ["1", "2", "3"].iter().position(|&valid| valid == answer) else {
            transcript += "Numero incorrecto\n";
            continue;
        };
        let (rival, before) = (3 - player, total);
        total += step + 1;
        let (space, article) = [(" ", "El"), ("", "EL")][player - 1];
        transcript += &format!("El Jugador {player} lleva {total} puntos{space}\n");
        transcript += &format!("El Jugador {rival} lleva {before} puntos\n");
        if total >= 30 {
            let end = format!("{article} ganador es el jugador {player} con {total} puntos\n");
            return transcript + &end;
        }
        player = rival;
    }
    panic!("the script does not finish the game");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn caliz_agrees_with_the_model(
        script in "([Sns1] (-1 |0 |16 |(17|18|90) ((11 |-1 |x ){0,2}(0|1|9|10) ){2}([bXN] ){0,2}[BRM] )){0,9}N",
    ) {
        prop_assert_eq!(stdout_of("caliz", &["--quiet"], &*script), caliz_model(&script));
    }

    #[test]
    fn treinta_agrees_with_the_model(script in "((0 |4 |-1 |x )?[123] ){30}", first in 1..=2_usize) {
        let transcript = stdout_of("treinta", &["--first", &first.to_string()], &*script);
        prop_assert_eq!(transcript, treinta_model(&script, first));
    }
}

#[test]
fn the_models_give_the_goldens_that_the_assignments_decide() {
    for case in cases(&fixtures().join("caliz/assignment")) {
        let verdict = caliz_model(&case.text(".in"));
        assert!(case.text(".out").ends_with(&verdict), "{:?}", case.0);
    }
    for case in cases(&fixtures().join("treinta/assignment")) {
        assert_eq!(case.text(".out"), treinta_model(&case.text(".in"), 1));
        assert_eq!(case.text(".alt1.out"), treinta_model(&case.text(".in"), 2));
    }
}

#[test]
fn assignment_scripts_have_one_answer_a_line_and_no_arguments() {
    for program in ["caliz", "treinta"] {
        for case in cases(&fixtures().join(program).join("assignment")) {
            let script = case.text(".in");
            let tidy: String = script
                .split_whitespace()
                .map(|a| format!("{a}\n"))
                .collect();
            assert_eq!(script, tidy);
            assert!(!case.file(".args").exists(), "{:?}", case.0);
        }
    }
}

/// Compiles our C solution with the assignment's own command.
fn compile(program: &str, folder: &Path) -> PathBuf {
    let source = format!("{program}.c");
    let ours = fixtures().join("solutions").join(program).join(&source);
    std::fs::copy(ours, folder.join(&source)).unwrap();
    Command::new("gcc")
        .args([&source, "-o", program])
        .args(["-std=c99", "-Wall", "-Wconversion", "-Werror"])
        .current_dir(folder)
        .assert()
        .success();
    folder.join(program)
}

#[test]
fn the_c_solutions_reproduce_the_goldens_that_the_assignments_decide() {
    let folder = tempfile::tempdir().unwrap();
    for (program, goldens) in [
        ("caliz", &[".out"][..]),
        ("treinta", &[".out", ".alt1.out"]),
    ] {
        let solution = compile(program, folder.path());
        for case in cases(&fixtures().join(program).join("assignment")) {
            let mut command = Command::new(&solution);
            let run = command.timeout(PATIENCE).write_stdin(case.read(".in"));
            let printed = run.assert().success().get_output().stdout.clone();
            let matches = goldens.iter().any(|golden| case.read(golden) == printed);
            assert!(matches, "{:?}", case.0);
        }
    }
}

#[test]
fn the_coin_is_even_and_without_a_seed_it_varies() {
    let player_1_wins =
        |args: &[&str]| stdout_of("treinta", args, "3 ".repeat(10)).starts_with("El");
    let seeded = (0..200).filter(|seed| player_1_wins(&["--quiet", "--seed", &seed.to_string()]));
    assert!((80..=120).contains(&seeded.count()));
    let first = player_1_wins(&["--quiet"]);
    assert!((0..64).any(|_| player_1_wins(&["--quiet"]) != first));
}
