//! Numbers in names, and files cut at their headings. No program is run.

use std::path::Path;

use proptest::prelude::*;

use super::numbers::Numbering;
use super::pieces::cut;
use crate::grader::submission::notebook::python_of;

fn numbers(names: &[&str]) -> Vec<u32> {
    let numbering = Numbering::of(names.iter().map(Path::new));
    names
        .iter()
        .map(|name| numbering.number(Path::new(name)).unwrap_or(0))
        .collect()
}

#[test]
fn the_number_of_a_file_is_the_one_that_differs() {
    assert_eq!(
        numbers(&["TP4-Ej01.py", "TP4-Ej10.py", "Gil_TP-04.py"]),
        [1, 10, 0]
    );
    assert_eq!(numbers(&["01.ejercicio-tp3.py", "02.otro-tp3.py"]), [1, 2]);
    assert_eq!(
        numbers(&["Ejercicio_1_TP3.py", "ejercico2_3.py", "Ej2_v2.py"]),
        [1, 2, 2]
    );
    assert_eq!(numbers(&["GIL-03.1.py", "GIL-03.2.py"]), [1, 2]);
    assert_eq!(
        numbers(&["tp2/EjercicioUno.java", "tp2/EjercicioDoce.java"]),
        [1, 12]
    );
    assert_eq!(numbers(&["ej1/src/Main.java", "ej2/src/Main.java"]), [1, 2]);
    assert_eq!(numbers(&["TP1.py"]), [0]);
}

/// Each piece as its number and its lines that are not blank.
fn pieces(source: &str) -> Vec<String> {
    super::pieces::fuzz(source.as_bytes());
    let shown = |piece: super::pieces::Piece| {
        let source = piece.source.unwrap_or("commented".into());
        format!(
            "{}: {}",
            piece.number.unwrap_or(0),
            Vec::from_iter(source.lines().filter(|line| !line.is_empty())).join("; ")
        )
    };
    cut(source).into_iter().map(shown).collect()
}

#[test]
fn headings_are_numbers_that_count_up_whatever_their_words() {
    for heading in [
        "# Ejercicio N",
        "# N) Crea un programa con 2 números",
        "#----- Actividad N -----",
        "\"\"\"\nN. Aufgabe\n\"\"\"",
        "#N",
    ] {
        let file = format!(
            "# Práctico 1\n{}\nprint(a)\n{}\n# 1. un paso\nprint(b)\n{}\nprint(c)",
            heading.replace('N', "1"),
            heading.replace('N', "2"),
            heading.replace('N', "3")
        );
        assert_eq!(
            pieces(&file),
            ["1: print(a)", "2: print(b)", "3: print(c)"],
            "{heading}"
        );
    }
    let printed = "print('Ejercicio 1')\nprint(a)\nprint('\\nEjercicio 2')\nprint(b)";
    assert_eq!(
        pieces(printed),
        [
            "1: print('Ejercicio 1'); print(a)",
            "2: print('\\nEjercicio 2'); print(b)"
        ]
    );
    let mistyped = "#Ejercicio 1\nprint(a)\n#Ejercico 2:\nprint(b)\n#Ejercicio 3\nprint(c)";
    assert_eq!(
        pieces(mistyped),
        ["1: print(a)", "2: print(b)", "3: print(c)"]
    );
}

#[test]
fn a_long_menu_is_not_the_headings_and_comments_will_do_without_numbers() {
    let menu = "# Ej 1\nprint(a)\n# Ej 2\nprint(input(\n'1-Enero '\n'2-Febrero '\n'3-Marzo '\n))";
    assert_eq!(pieces(menu)[0], "1: print(a)");
    let unnumbered =
        "# La edad\ne = input()\n# Se muestra\nprint(e)\n\n# La nota\nn = input()\nprint(n)";
    assert_eq!(
        pieces(unnumbered),
        ["0: e = input(); print(e)", "0: n = input(); print(n)"]
    );
}

#[test]
fn numbered_steps_and_menus_are_one_program() {
    assert!(
        cut("# 1. Pedir\nn = input()\n# 2. Calcular\nd = n * 2\n# 3. Mostrar\nprint(d)").is_empty()
    );
    assert!(
        cut("print('1. Sumar')\nprint('2. Restar')\nprint('3. Salir')\nprint(input())").is_empty()
    );
}

#[test]
fn a_piece_gets_what_it_uses_and_runs_nothing_else() {
    let file = "import math\nPI = math.pi\n# 1\ndef area(r):\n    return PI * r\nr = input()\nprint(area(r))\n# 2\nprint(f'{area(2)}', r, 'math')\n# 3\nPI = 3\nprint(PI)";
    let second = "2: import math; PI = math.pi; def area(r):;     return PI * r; print(f'{area(2)}', r, 'math')";
    assert_eq!(pieces(file)[1..], [second, "3: PI = 3; print(PI)"]);
    let functions = "def ej_1():\n    print(1)\ndef ej_2():\n    print(2)\nif __name__ == '__main__':\n    ej_1()\n    ej_2()";
    assert_eq!(
        pieces(functions),
        [
            "1: def ej_1():;     print(1); ej_1()",
            "2: def ej_2():;     print(2); ej_2()"
        ]
    );
    let in_main = "def main():\n    # Ej 1\n    print(1)\n    # Ej 2\n    print(2)\nmain()";
    assert_eq!(pieces(in_main), ["1: print(1)", "2: print(2)"]);
}

#[test]
fn a_piece_takes_a_constant_whole_and_nothing_that_rests_on_input() {
    let reused = "# 1\na = int(input())\nr = a * 2\nprint(r)\n# 2\nfor r in range(3): print(r)";
    assert_eq!(pieces(reused)[1], "2: for r in range(3): print(r)");
    let built_up = "import math\nfrom math import e\nT = {}\nT['a'] = 1\n# 1\nprint(T, math.pi)\n# 2\nprint(2)";
    assert_eq!(
        pieces(built_up)[0],
        "1: import math; from math import e; T = {}; T['a'] = 1; print(T, math.pi)"
    );
    let menu = "def ej1():\n    print(f())\ndef ej2():\n    print(2)\nop = input()\nif op == '1': ej1()\nelse: ej2()";
    assert_eq!(pieces(menu)[1], "2: def ej2():;     print(2); ej2()");
    let below = "def ej1():\n    print(f(1))\ndef ej2():\n    print(2)\ndef f(n):\n    return n";
    assert_eq!(
        pieces(below)[0],
        "1: def ej1():;     print(f(1)); def f(n):;     return n; ej1()"
    );
    assert_eq!(
        pieces("# 1\ndef f(n): pass\n# 2\ndef g(n): pass"),
        ["1: def f(n): pass", "2: def g(n): pass"]
    );
    assert!(
        cut("a = int(input())\n# 1. Doble\nprint(2 * a)\n# 2. Triple\nprint(3 * a)").is_empty()
    );
}

#[test]
fn a_function_may_read_for_every_exercise_or_once_for_all_the_steps() {
    let reader = "def pedir():\n    return int(input())\n";
    let exercises = format!("{reader}# 1\nprint(pedir())\n# 2\nprint(2 * pedir())");
    assert_eq!(
        pieces(&exercises).last().unwrap(),
        "2: def pedir():;     return int(input()); print(2 * pedir())"
    );
    assert!(
        cut(&format!(
            "{reader}a = pedir()\n# 1\nprint(a)\n# 2\nprint(2 * a)"
        ))
        .is_empty()
    );
}

#[test]
fn steps_that_work_on_what_one_of_them_read_are_one_program() {
    let readers = "def leer():\n    return input()\ndef pedir():\n    return int(leer())\n";
    for (steps, count) in [
        ("a = pedir()\n# 1\nprint(1)\n# 2\nprint(a)", 0),
        ("# 1\nprint(1)\na = pedir()\n# 2\nprint(a)", 0),
        ("# 1\na = pedir()\nprint(a)\n# 2\na = 2\nprint(a)", 2),
        ("# 1\na = pedir()\nprint(a)\n# 2\nprint(a + pedir())", 2),
    ] {
        assert_eq!(cut(&format!("{readers}{steps}")).len(), count, "{steps}");
    }
}

#[test]
fn a_heading_may_be_indented_by_mistake_and_a_commented_condition_is_none() {
    let indented = "# Ej 1\nif a:\n    print(a)\n    # Ej 2\nprint(b)\n# Ej 3\nprint(c)";
    assert_eq!(
        pieces(indented)[..2],
        ["1: if a:;     print(a)", "2: print(b)"]
    );
    let conditions =
        String::from_iter((3..7).map(|n| format!("# elif m < {n}:\n#     print({n})\n")));
    assert_eq!(
        pieces(&format!("# Ej 1\nprint(a)\n# Ej 2\n{conditions}")),
        ["1: print(a)", "2: commented"]
    );
}

#[test]
fn a_section_before_a_missing_number_is_also_offered_in_halves() {
    let first = "# 1\nprint(1)\n# 2\nn = input()\nprint(n)\n";
    let whole = "2: n = input(); print(n); n = input(); print(2 * n)";
    assert_eq!(
        pieces(&format!("{first}n = input()\nprint(2 * n)"))[1..],
        [
            "2: n = input(); print(n)",
            "0: n = input(); print(2 * n)",
            whole
        ]
    );
    assert_eq!(
        pieces(&format!("{first}# Otro\nprint(3)\n# 4\nprint(4)"))[1..3],
        [
            "2: n = input(); print(n)",
            "2: n = input(); print(n); print(3)"
        ]
    );
    for rest in [
        "m = input()\nprint(n + m)",
        "# Fin\nprint('Gracias')",
        "n = input()\nprint(n)\n# 3\nprint(3)",
    ] {
        let pieces = cut(&format!("{first}{rest}"));
        assert!(
            pieces.len() > 1
                && pieces
                    .iter()
                    .all(|piece| piece.extent == super::pieces::Extent::Whole),
            "{rest}"
        );
    }
}

#[test]
fn code_that_is_commented_out_is_not_run() {
    let file = "# 1)\n# print(1)\n\"\"\"\n# 2)\nprint(2)\n\"\"\"\n# 3)\nprint(3)";
    assert_eq!(
        pieces(file),
        ["1: commented", "2: commented", "3: print(3)"]
    );
}

#[test]
fn a_notebook_is_its_cells_and_its_stored_outputs_count_for_nothing() {
    let cell = |kind: &str, source: &str| serde_json::json!({ "cell_type": kind, "source": [source], "outputs": [{ "text": "print(9)" }] });
    let cells = [
        cell("markdown", "## **Ejercicio 1**"),
        cell("code", "!pip install x\nprint(1)"),
        cell("markdown", "## **Ejercicio 2**"),
        cell("code", "print(2)"),
    ];
    let python = python_of(&serde_json::json!({ "cells": cells }).to_string()).unwrap();
    assert_eq!(pieces(&python), ["1: print(1)", "2: print(2)"]);
}

const BODIES: [&str; 5] = [
    "n = int(input())\nprint(doble(n))",
    "if input():\n    print('sí # 9)')\nelse:\n    print(math.pi)",
    "print((1,\n2))",
    "print('sin cerrar)",
    "print(max(1, 2",
];

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn each_piece_is_its_own_code_and_what_that_shares(bodies in prop::collection::vec(prop::sample::select(&BODIES[..]), 2..9), end in prop::sample::select(&["\n", "\r\n"][..])) {
        let shared = [("math.", "import math; "), ("doble", "def doble(n):;     return 2 * n; ")];
        let file = String::from_iter((1..).zip(&bodies).map(|(number, body)| format!("\n# Ejercicio {number}\n{body}\n")));
        let file = format!("import math\ndef doble(n):\n    return 2 * n\n{file}").replace('\n', end);
        let alone = |(number, body): (u32, &&str)| {
            let used = String::from_iter(shared.iter().filter(|(name, _)| body.contains(name)).map(|(_, code)| *code));
            format!("{number}: {used}{}", body.replace('\n', "; "))
        };
        prop_assert_eq!(pieces(&file), Vec::from_iter((1..).zip(&bodies).map(alone)));
    }
}
