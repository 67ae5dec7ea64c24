//! Exercises with one case, in which nothing varies.

use super::*;
use crate::grader::compare::tests::rig::{first_of, holds};
use crate::grader::compare::{Expectation, given_numbers};

#[test]
fn with_no_input_both_sides_of_a_written_sum_count() {
    Sheet::new(Matcher::Results, vec![vec![]], &|_| {
        "17 = 5 * 3 + 2\n".into()
    })
    .gives(Passes, |_| "17=5*3+2".into())
    .gives(Wrong, |_| "18 = 5 * 3 + 2".into());
}

#[test]
fn a_value_is_not_taken_for_its_near_neighbour_in_a_long_list() {
    let totals = |gap: &str| joined(90_000..90_100, &format!(".5{gap}Total: "));
    Sheet::new(Matcher::Results, vec![vec![]], &|_| {
        format!("Total: {}.5", totals("\n"))
    })
    .gives(Passes, |_| format!("Total: {}.5", totals(" ¿Otro? ")));
}

#[test]
fn what_never_varies_is_the_result_if_there_is_nothing_else() {
    Sheet::new(Matcher::Results, vec![vec![]], &|_| {
        "Hola\nHola\nHola\nPulsa una tecla: ".into()
    })
    .gives(Passes, |_| "Ejercicio 1\nhola\nhola\nhola\n".into())
    .gives(Wrong, |_| "Hola\nHola\n".into())
    .gives(Wrong, |_| String::new());
    Sheet::new(Matcher::Results, vec![vec![]], &|_| joined(1..=10, "\n"))
        .gives(Passes, |_| format!("Del 1 al 10:\n{}", joined(1..=10, " ")))
        .gives(Wrong, |_| joined(0..=10, "\n"));
    sheet(1, 1..=99, |s| format!("Edad: Tienes {} años\n", s[0]))
        .gives(Passes, |s| format!("Edad: {}", s[0]))
        .gives(Wrong, |_| "Tienes años".into());
}

fn only(golden: &str) -> Expectation {
    first_of(Matcher::Results, &[("", golden)])
}

/// An exercise whose `given` numbers are those that `cotejo new` finds in the reference's `source`.
fn made_from(source: &str, golden: &str) -> Expectation {
    let comparison = Comparison {
        given: given_numbers(source.as_bytes(), golden.as_bytes()),
        ..Matcher::Results.into()
    };
    first_of(comparison, &[("", golden)])
}

#[test]
fn the_given_numbers_are_those_that_the_source_has_beside_the_same_words() {
    let rows: [(&str, &str, &[f64]); 7] = [
        (
            "print(f'Hay {n} múltiplos de 7 hasta 200')",
            "Hay 28 múltiplos de 7 hasta 200",
            &[7.0, 200.0],
        ),
        (
            "print(\"Múltiplos de 4:\", lista)",
            "Múltiplos de 4: [4, 8, 12]",
            &[4.0],
        ),
        (
            "notas = [3, 10]\nprint('La mayor es', max(notas))",
            "La mayor es 10\nSuman 13",
            &[],
        ),
        (
            "a = 9\nprint(f'El mayor es {m} y suman {s}')",
            "El mayor es 9 y suman 14",
            &[],
        ),
        ("print('Suman', s)  # Suman 55", "Suman 55\nMedia: 5.5", &[]),
        (
            "print(f'Hay {n} primos hasta 2')",
            "Hay 2 primos hasta 2\nSuman 5",
            &[],
        ),
        ("print('La suma es 5050')", "La suma es 5050", &[]),
    ];
    for (source, golden, given) in rows {
        assert_eq!(
            given_numbers(source.as_bytes(), golden.as_bytes()),
            given,
            "{source}"
        );
    }
}

#[test]
fn given_numbers_may_be_left_out_and_stand_for_no_result() {
    holds(
        &made_from(
            "print('Múltiplos de 4:', lista)",
            "Múltiplos de 4: [4, 8, 12]\n",
        ),
        &[
            "[4, 8, 12]",
            "Ejercicio 1\n4\n8\n12",
            "Hasta 12, de 4 en 4: 4 8 12",
        ],
        &[],
        &[
            "[0, 4, 8, 12]",
            "Múltiplos de 4: 8 12",
            "Múltiplos de 4:\n8\n12",
            "Múltiplos de 4:",
        ],
    );
    holds(
        &made_from("print('Del 1 al 3')", "Del 1 al 3\n1\n2\n3\n"),
        &["1 2 3"],
        &[],
        &["2 3", "0 1 2 3"],
    );
    holds(
        &made_from(
            "print(n, 'primos menores que 100')",
            "25 primos menores que 100\n",
        ),
        &["Total: 25", "Del 1 al 100 hay 25"],
        &["100 primos menores que 25"],
        &["Del 1 al 100 hay 26", "Primos menores que 100"],
    );
}

#[test]
fn results_may_share_one_clause_with_no_words() {
    holds(
        &only("Pares: 650\nImpares: 625"),
        &["(650, 625)", "650\n625"],
        &[],
        &["(625, 650)", "625\n650", "650", "650 625 600"],
    );
}

#[test]
fn a_number_after_the_result_needs_words_of_its_own() {
    holds(
        &only("Tardará 39 meses"),
        &["En 39 meses tendrás $1500"],
        &["Son 39 o 40"],
        &["Son 40"],
    );
}

#[test]
fn a_printed_list_is_judged_by_its_items_as_it_last_stands() {
    holds(
        &only("Lista: ['perro', 'loro', 'oso']\n"),
        &[
            "[perro, loro, oso]",
            "perro\nloro\noso",
            "['perro', 'gato', 'pez']\n['perro', 'loro', 'oso']",
        ],
        &["['Perro', 'Loro', 'Oso']", "[['perro'], 'loro', 'oso']"],
        &[
            "['perro', 'gato', 'oso']",
            "['perro', 'loro', 'oso', 'pez']",
            "['loro', 'perro', 'oso']",
        ],
    );
    holds(
        &only("pan, leche, sal\n"),
        &["['pan', 'leche', 'sal']"],
        &[],
        &[],
    );
    holds(
        &only("Precios: {'pan': 3, 'sal': 2}\n"),
        &[
            "{'pan': 1, 'sal': 2}\n{'pan': 3, 'sal': 2}",
            "pan: 3\nsal: 2",
        ],
        &[],
        &[
            "{'pan': 3, 'sal': 2}\n{'pan': 1, 'sal': 2}",
            "{'pan': 2, 'sal': 3}",
        ],
    );
}

#[test]
fn a_table_may_have_its_given_number_on_either_side() {
    holds(
        &made_from(
            "print(f'8 x {i} = {8 * i}')",
            "8 x 1 = 8\n8 x 2 = 16\n8 x 3 = 24\n",
        ),
        &[
            "1 x 8 = 8\n2 x 8 = 16\n3 x 8 = 24",
            "8 por 1 es 8\n8 por 2 es 16\n8 por 3 es 24",
            "8\n16\n24",
        ],
        &["8 por 0 es 8\n8 por 1 es 16\n8 por 2 es 24"],
        &["8 x 1 = 8\n8 x 2 = 16", "8 x 0 = 8\n8 x 1 = 16\n8 x 2 = 24"],
    );
}

#[test]
fn the_numbers_of_a_tables_rows_may_be_left_out() {
    holds(
        &only("Mes 1 paga 10\nMes 2 paga 20\nMes 3 paga 40\nTotal: 70\n"),
        &[
            "10 20 40\nTotal: 70",
            "Mes:1 | pago:10 euros.\nMes:2 | pago:20 euros.\nMes:3 | pago:40 euros.\nTotal de 3 meses: 70",
        ],
        &["Mes 0 paga 10\nMes 1 paga 20\nMes 2 paga 40\nTotal: 70"],
        &[
            "Mes 1 paga 20\nMes 2 paga 40\nMes 3 paga 80\nTotal: 70",
            "1\n2\n3\nTotal: 70",
        ],
    );
}

#[test]
fn so_may_the_operand_that_every_row_has() {
    holds(
        &only("1 ^ 2 = 1\n2 ^ 2 = 4\n3 ^ 2 = 9\n"),
        &["1 al cuadrado: 1\n2 al cuadrado: 4\n3 al cuadrado: 9"],
        &["1 ^ 3 = 1\n2 ^ 3 = 4\n3 ^ 3 = 9"],
        &["1 ^ 2 = 2\n2 ^ 2 = 4\n3 ^ 2 = 6"],
    );
}

#[test]
fn printed_lists_nest_as_in_the_golden() {
    holds(
        &only("[[1, 2], [3, 4]]"),
        &["[1, 2]\n[3, 4]", "1 2\n3 4"],
        &[
            "[[[1], [2]], [[3], [4]]]",
            "[1, 2, 3, 4]",
            "[[1], [2, 3, 4]]",
        ],
        &["[[1, 3], [2, 4]]"],
    );
}

#[test]
fn a_print_inside_the_loop_is_a_doubt_if_it_ends_right() {
    holds(
        &only("Producto: 15"),
        &[],
        &["1\n3\n15"],
        &["1 3 15", "1\n15\n105"],
    );
    holds(
        &only("[2, 4, 6]"),
        &[],
        &["[2]\n[2, 4]\n[2, 4, 6]"],
        &["[2]\n[2, 4]"],
    );
}

#[test]
fn a_value_that_every_row_has_is_a_result_if_it_is_no_operand() {
    holds(
        &only("Cuota = 300 - saldo = 600\nCuota = 300 - saldo = 300\nCuota = 300 - saldo = 0\n"),
        &[],
        &[],
        &["saldo = 600\nsaldo = 300\nsaldo = 0\n"],
    );
    holds(&only("[2, 4, 6]"), &["[2, 4, 6, ]", "[2][4][6]"], &[], &[]);
}
