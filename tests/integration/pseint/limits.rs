//! Programs that would take all the memory or all the stack end with a sentence.

use std::process::Command;

use super::{Ran, program, run};
use crate::support::binary;
use crate::support::workspace::Workspace;

/// With 256 MiB of addresses.
fn run_capped(sketch: &str) -> Ran {
    let workspace = Workspace::new();
    workspace.write("a.psc", program(sketch));
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 262144; exec \"$0\" pseint \"$1\""]);
    let output = shell.arg(binary("cotejo")).arg(workspace.path("a.psc"));
    output.output().unwrap().into()
}

#[test]
fn endless_recursion_is_named_however_large_its_calls_are() {
    let locals = String::from_iter((0..500).map(|number| format!("; v{number} <- 1")));
    for rest in ["", &locals] {
        let ran = run_capped(&format!(
            "Funcion r <- f(n)¦r <- f(n + 1){rest}¦FinFuncion§x <- f(1)"
        ));
        ran.fails(2, "demasiadas llamadas a «f»");
        assert_eq!(ran.stderr.lines().count(), 3);
    }
    let deep = "Funcion r <- f(n)¦Si n > 0 Entonces r <- f(n - 1); FinSi¦r <- r + 1¦FinFuncion§Escribir f(50000)";
    run_capped(deep).prints("50001¦");
}

#[test]
fn texts_and_arrays_share_one_budget() {
    for sketch in [
        "t <- 'ab'; Mientras Verdadero Hacer t <- t + t; FinMientras",
        "t <- 'ab'; Mientras Verdadero Hacer t <- Concatenar(t, t); FinMientras",
        "t <- 'ab'; Para i <- 1 Hasta 18; t <- t + t; FinPara; Dimension v[999]; Para Cada e De v; e <- t + 'x'; FinPara",
        "Dimension v[2000000000]; i <- 1; Mientras Verdadero Hacer v[i] <- 1; i <- i + 600; FinMientras",
        "Dimension v[2000000000, 2000000000, 2000000000]",
    ] {
        run_capped(sketch).fails(2, "demasiada memoria");
    }
    run_capped("Dimension v[10^12]").fails(2, "un entero de 0 a 2147483647");
}

#[test]
fn what_a_call_took_is_given_back() {
    let sketch = "SubProceso s(t)¦Dimension v[60000]¦v[60000] <- t + t¦FinSubProceso§\
        t <- 'ab'; Para i <- 1 Hasta 17; t <- t + t; FinPara; Para i <- 1 Hasta 120; s(t); FinPara; Escribir 1";
    run_capped(sketch).prints("1¦");
}

#[test]
fn texts_that_are_still_held_outlive_the_clearing_of_those_that_are_not() {
    let sketch = "Dimension v[50]; t <- ''
        Para i <- 1 Hasta 20000
          t <- Subcadena(ConvertirATexto(i) + '-' + t, 1, 20); v[i MOD 50 + 1] <- Subcadena(t, 3, 3 + i MOD 17)
        FinPara
        Para Cada e De v; Escribir e; FinPara";
    let (mut text, mut kept) = (String::new(), vec![String::new(); 50]);
    for i in 1..=20_000 {
        text = format!("{i}-{text}").chars().take(20).collect();
        kept[i % 50] = text.chars().skip(2).take(1 + i % 17).collect();
    }
    run_capped(sketch).prints(&(kept.join("¦") + "¦"));
}

#[test]
fn deep_nesting_is_refused_and_a_fair_depth_runs() {
    let nested = |depth: usize| {
        let around = |open: &str, inner: &str, close: &str| {
            open.repeat(depth) + inner + &close.repeat(depth)
        };
        [
            format!("Escribir {}", around("(", "1", ")")),
            format!("Escribir {}", around("Abs(", "1", ")")),
            format!("Escribir 1{}", "+0".repeat(2 * depth)),
            format!("Si {} Escribir 1; FinSi", around("NO ", "Verdadero", "")),
            around("Si Verdadero Entonces ", "Escribir 1", "; FinSi"),
        ]
    };
    for sketch in nested(390) {
        run_capped(&sketch).prints("1¦");
    }
    for sketch in nested(5000) {
        let ran = run_capped(&sketch);
        ran.fails(2, "demasiados bloques u operaciones");
        assert_eq!(ran.stderr.lines().count(), 1);
    }
}

#[test]
fn a_source_or_a_line_past_its_limit_is_refused() {
    run(&" ".repeat(2 << 20), "").fails(1, "demasiado largo");
    run("Leer t", &"a".repeat(2 << 20)).fails(2, "una línea pasa de 1 MiB");
}
