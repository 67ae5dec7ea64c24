//! Whatever the script, the program ends cleanly and keeps its promises to a pipeline.

use std::process::Output;

use proptest::prelude::*;

use crate::support::suite::cases;
use crate::support::{command, fixtures, seeded};

const FIXED_STARTS: [&str; 8] = [
    "Tienes ",
    "Puntuación",
    "Objetivo",
    "Números",
    "Letras",
    "Disparas",
    "El rival dispara",
    "Respuesta correcta",
];

fn run(script: impl Into<Vec<u8>>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let mut game = command("minijuegos");
    game.args([
        "--no-save",
        "--echo",
        "--virtual-time",
        "--seed",
        "1",
        "--data",
    ]);
    game.arg(folder.path())
        .write_stdin(script)
        .output()
        .unwrap()
}

fn answer() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => "[0-4]|[1-9]|1[0-9]|20|[-+*/x]|[CLV]|si|no",
        3 => "[A-F][1-6]",
        2 => "|azar|W|fin|añadir|quitar|reemplazar|llavero|oso|@31|@[0-9]{1,30}",
        1 => "\\PC{1,4}|\x1B\\[2J|;|\0|-?9{18,21}|Tienes 9 tickets\\.",
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    #[ignore = "slow"]
    fn no_script_panics_hangs_or_reaches_the_terminal(
        opening in "administrador|jugador Ana\n[1-4] no",
        answers in prop::collection::vec(answer(), 0..600),
    ) {
        let output = run(format!("{opening}\n{}", answers.join("\n")));
        let complaint = String::from_utf8(output.stderr).unwrap();
        match output.status.code() {
            Some(0) => prop_assert_eq!(complaint, ""),
            Some(1) => prop_assert!(complaint.starts_with("minijuegos: input ended"), "{}", complaint),
            other => prop_assert!(false, "{:?}: {}", other, complaint),
        }
        let transcript = String::from_utf8(output.stdout).unwrap();
        prop_assert!(!transcript.contains(|c: char| c.is_control() && c != '\n'));
        prop_assert!(!transcript.contains("\nTienes 9 "));
    }
}

#[test]
#[ignore = "slow"]
fn input_that_ends_at_any_prompt_is_an_error_after_the_transcript_so_far() {
    let player = format!(
        "jugador|Ana|1|si|C|2|+|3|si|0|L|{}W|1|3|no||{}1|4|taza|fin|2|no|A1|A5|azar|A1",
        "C|V|".repeat(6),
        "|no sé|".repeat(6),
    );
    let administrator = "administrador|1|reemplazar|si|Taza|5|fin|2|quitar|oso|fin";
    for script in [&player, administrator] {
        let lines: Vec<_> = script.split('|').map(|line| format!("{line}\n")).collect();
        let whole = run(lines.concat()).stdout;
        for count in 0..=lines.len() {
            let output = run(lines[..count].concat());
            assert_eq!(output.status.code(), Some(1), "{count}");
            assert!(output.stdout.ends_with(b": ") && whole.starts_with(&output.stdout));
            let complaint = String::from_utf8(output.stderr).unwrap();
            assert!(complaint.contains(&format!("line {count}")), "{complaint}");
        }
    }
}

#[test]
fn in_the_goldens_only_a_fixed_line_starts_like_one() {
    let shape = |line: &str| -> String {
        let mut words: Vec<_> = line.split(' ').collect();
        words.retain(|word| !word.contains(|c: char| c.is_ascii_digit()) && word.len() > 1);
        words.retain(|word| !word.starts_with('('));
        words.join(" ")
    };
    let mut shapes = std::collections::BTreeSet::new();
    for case in cases(&fixtures().join("minijuegos")) {
        let golden = case.text(".out");
        let is_fixed = |line: &&str| FIXED_STARTS.iter().any(|start| line.starts_with(start));
        let lines = golden.lines().filter(is_fixed);
        shapes.extend(
            lines
                .filter(|l| !l.starts_with("Respuesta correcta: "))
                .map(shape),
        );
    }
    let expected = [
        "Disparas agua",
        "Disparas hundido",
        "Disparas tocado",
        "El rival dispara agua",
        "El rival dispara hundido",
        "El rival dispara tocado",
        "Letras:",
        "Números:",
        "Objetivo:",
        "Puntuación:",
        "Tienes tickets.",
    ];
    assert_eq!(Vec::from_iter(shapes), expected);
}
