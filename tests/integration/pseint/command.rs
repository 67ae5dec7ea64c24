//! Options, encodings and terminals: where `cotejo pseint` differs from PSeInt on purpose.

use std::collections::BTreeSet;
use std::process::Command;

use super::{program, run, run_file};
use crate::support::binary;
use crate::support::pty::Terminal;
use crate::support::workspace::Workspace;

#[test]
fn a_source_is_the_same_however_it_was_saved() {
    let source = program("año <- 'ñandú'¦Escribir ANO, Longitud(año)");
    let windows = source.replace('\n', "\r\n");
    let utf16 = format!("\u{FEFF}{windows}");
    for saved in [
        source.clone().into_bytes(),
        format!("\u{FEFF}{source}").into(),
        source.replace("año", "an\u{303}o").into(),
        windows.chars().map(|c| c as u8).collect(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        run_file(saved, &[], "").prints("ñandú5¦");
    }
}

#[test]
fn input_is_the_same_however_it_was_saved() {
    let source = program("Definir n Como Entero¦Leer n, t¦Escribir n + 1, t = 'sí'");
    for input in [
        &b" 7\t\ns\xC3\xAD"[..],
        b"\xEF\xBB\xBF7\r\ns\xC3\xAD\r\n",
        b"7 \r\ns\xED\r\n",
    ] {
        run_file(&source, &[], input).prints("8VERDADERO¦");
    }
}

#[test]
fn base_zero_moves_arrays_and_parts_of_texts() {
    let source =
        program("Dimension v[2]¦v[0] <- 5¦Escribir v[0], Subcadena('abc', 0, 1)¦v[2] <- 1");
    let ran = run_file(&source, &["--base", "0"], "");
    ran.fails(5, "va de 0 a 1");
    assert_eq!(ran.stdout, "5ab\n");
    let refused = run_file(&source, &["--base", "2"], "");
    assert!(refused.code == Some(2) && refused.stderr.contains("0 or 1"));
}

#[test]
fn a_seed_decides_the_draws() {
    // The published draws of PCG32 for seed 42, as remainders.
    let source = program("Escribir Azar(1000), ' ', Aleatorio(1999, 1000)");
    run_file(&source, &["--seed", "42"], "").prints("783 1097¦");
    let source = program("Escribir Azar(1000000000)");
    assert!(BTreeSet::from_iter((0..3).map(|_| run_file(&source, &[], "").stdout)).len() > 1);
}

#[test]
fn a_missing_file_is_not_the_programs_fault() {
    let output = Workspace::new()
        .cotejo(&["pseint", "no.psc"])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"cotejo: cannot read no.psc"));
}

const EFFECTS: &str =
    "Limpiar Pantalla¦Escribir 'a' Sin Saltar¦Esperar Tecla¦Leer x¦Escribir '=', x";

#[test]
fn a_pipe_gets_no_wait_and_no_clearing() {
    run(&format!("Esperar 9999 Segundos¦{EFFECTS}"), "1¦2¦").prints("a=1¦");
}

#[test]
fn a_terminal_is_cleared_and_waited_for_unless_it_is_dumb() {
    let workspace = Workspace::new();
    workspace.write("a.psc", program(EFFECTS));
    for (name, opening, read) in [
        ("xterm", "\x1B[2J\x1B[1;1Ha", "=2\n"),
        ("dumb", "a", "=1\n"),
    ] {
        let mut command = Command::new(binary("cotejo"));
        command
            .arg("pseint")
            .arg(workspace.path("a.psc"))
            .env("TERM", name);
        let mut terminal = Terminal::spawn(command);
        assert_eq!(terminal.expect("a"), opening);
        terminal.type_keys("1\n2\n");
        terminal.expect(read);
        assert!(terminal.wait().success());
    }
}
