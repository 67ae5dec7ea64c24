//! Programs that keep asking.

use super::*;

/// What a program prints that refuses every answer but the last, and then says `closing`.
fn retries(s: &[i64], ask: &str, refusal: &str, closing: &str) -> String {
    format!("{ask}{refusal}").repeat(s.len() - 1) + ask + closing
}

#[test]
fn what_is_said_before_asking_again_is_a_result() {
    let retry = |ask: &'static str, refusal: &'static str| {
        move |s: &[i64]| retries(s, ask, refusal, &format!("Doble: {}\n", s[s.len() - 1] * 2))
    };
    Sheet::new(
        Matcher::Results,
        until(|n| n <= 5, 5),
        &retry("Nota: ", "Nota inválida\n"),
    )
    .gives(
        Passes,
        retry("Dame la nota\n", "Esa nota es inválida (1 a 5).\n"),
    )
    .gives(Wrong, retry("Nota: ", ""));
    let game = |ask: &'static str, [up, down]: [&'static str; 2]| {
        move |s: &[i64]| {
            format!(
                "{ask}{}¡Acertaste!\n",
                String::from_iter(s[..s.len() - 1].iter().map(|&n| pick(n < 7, up, down)))
            )
        }
    };
    Sheet::new(
        Matcher::Results,
        until(|n| n == 7, 7),
        &game("Número: ", ["Es mayor: ", "Es menor: "]),
    )
    .gives(
        Passes,
        game(
            "Adivina\n",
            [
                "El secreto es mayor.\nOtro: ",
                "El secreto es menor.\nOtro: ",
            ],
        ),
    )
    .gives(Wrong, game("Número: ", ["Es menor: ", "Es mayor: "]))
    .gives(Wrong, game("Número: ", ["Otro: ", "Otro: "]));
}

#[test]
fn a_menu_may_be_another_or_none() {
    let calculator = |menu: &'static str, [plus, minus]: [&'static str; 2]| {
        move |s: &[i64]| {
            let turn = |op: &[i64]| {
                if op[0] == 1 {
                    format!("{menu}{plus}{}\n", op[1] + 20)
                } else {
                    format!("{menu}{minus}{}\n", op[1] - 20)
                }
            };
            format!("{}{menu}", String::from_iter(s.chunks_exact(2).map(turn)))
        }
    };
    let choices = |s: Vec<i64>| {
        [
            s[1..=s[0] as usize % 4]
                .iter()
                .flat_map(|&n| [n % 2 + 1, n])
                .collect(),
            vec![0],
        ]
        .concat()
    };
    let menu = "1. Sumar\n2. Restar\n0. Salir\nOpción: ";
    Sheet::new(
        Matcher::Results,
        scripts(5, 1..=99).into_iter().map(choices).collect(),
        &calculator(menu, ["La suma es ", "La resta es "]),
    )
    .gives(
        Passes,
        calculator("[1] Suma  [2] Resta\n> ", ["Suma: ", "Resta: "]),
    )
    .gives(Passes, calculator("", ["Resultado: ", "Resultado: "]))
    .gives(Wrong, calculator(menu, ["La resta es ", "La suma es "]));
}

#[test]
fn a_prompt_may_repeat_with_its_numbers_and_need_not_end_in_a_mark() {
    let total = |first: &'static str, next: &'static str| {
        move |s: &[i64]| format!("{first}{}Total: {}\n", next.repeat(s.len() - 1), 2 * max(s))
    };
    let (ranged, plain) = ("Nota (1-14): ", "Nota: ");
    for reference in [total(plain, plain), total(ranged, ranged)] {
        Sheet::new(Matcher::Results, until(|n| n <= 3, 3), &reference)
            .gives(Passes, total(ranged, ranged))
            .gives(Passes, total("Dame una nota\n", "Dame otra\n"))
            .gives(Passes, total("Dame una nota ", "Dame una nota "));
    }
    let parity = |s: &[i64]| pick(s[0] % 2 == 0, "par", "impar");
    for end in [": ", " ", " El número "] {
        sheet(1, 1..=99, |s| format!("Es {}\n", parity(s)))
            .gives(Passes, |s| {
                format!("Veré si es par o impar{end}{} es {}", s[0], parity(s))
            })
            .gives(Wrong, |s| {
                format!(
                    "Veré si es par o impar{end}{} es {}",
                    s[0],
                    parity(&[s[0] + 1])
                )
            });
    }
}

#[test]
fn how_often_a_program_asks_is_the_result_if_nothing_else_varies() {
    let asks = |first: &'static str, next: &'static str, limit: i64| {
        move |s: &[i64]| {
            format!(
                "{first}{}",
                next.repeat(s.iter().take_while(|&&n| n > limit).count())
            )
        }
    };
    Sheet::new(Matcher::Results, until(|n| n <= 3, 3), &|s| {
        asks("N: ", "N: ", 3)(s) + "Fin\n"
    })
    .gives(Passes, asks("Dame uno\n", "Otro\n", 3))
    .gives(Wrong, asks("Dame uno\n", "Otro\n", 4))
    .gives(Wrong, asks("N: Fin\n", "N: Fin\n", 3))
    .gives(Doubt, |_| "N: Fin\n".into())
    .gives(Wrong, |_| String::new());
}

#[test]
fn a_complaint_before_asking_again_may_be_in_any_words_but_those_of_acceptance() {
    let retry = |refusal: &'static str, acceptance: &'static str| {
        move |s: &[i64]| {
            retries(
                s,
                "Nota: ",
                &format!("{refusal}\n"),
                &format!("{acceptance}\n"),
            )
        }
    };
    Sheet::new(
        Matcher::Results,
        until(|n| n <= 5, 5),
        &retry("Fuera de rango", "Es correcta"),
    )
    .gives(Passes, retry("Error", "Gracias"))
    .gives(Doubt, retry("Es correcta", "Error"));
}

#[test]
fn a_running_result_is_a_doubt_if_it_ends_right() {
    let so_far = |extra: usize| {
        move |s: &[i64]| {
            let row = |n| format!("N: Producto: {}\n", s[..n].iter().product::<i64>());
            (1..=s.len() - extra).map(row).collect::<String>()
        }
    };
    let products = || {
        sheet(4, 2..=9, |s| {
            format!("N: N: N: N: Producto: {}", s.iter().product::<i64>())
        })
    };
    products().gives(Doubt, so_far(0)).gives(Wrong, so_far(1));
    products().gives(Wrong, |s| so_far(0)(s).replace("N: ", ""));
    products()
        .with_wordings("[[wording]]\nsays = 'Producto:'\nmeans = ''")
        .gives(Passes, so_far(0))
        .gives(Wrong, so_far(1));
}

#[test]
fn a_second_prompt_needs_no_mark() {
    let sum = |s: &[i64]| format!("Suma: {}", s.iter().sum::<i64>());
    let asks = |again: &'static str| {
        move |s: &[i64]| format!("Escribe un número\n{}{}", again.repeat(s.len() - 1), sum(s))
    };
    let sheet = |again| Sheet::new(Matcher::Results, until(|n| n <= 3, 3), &asks(again));
    sheet("Escribe otro número\n").gives(Passes, sum);
    sheet("Número inválido\n").gives(Wrong, sum);
    sheet("No sirve\nEscribe otro número\n")
        .gives(Passes, |s| retries(s, "? ", "No sirve.\n", &sum(s)))
        .gives(Doubt, asks("Escribe otro número\n"));
}

#[test]
fn a_loop_may_end_on_its_prompt() {
    let asks = |surplus: usize| {
        move |s: &[i64]| format!("Un número\n{}", "Dame otro\n".repeat(s.len().min(surplus)))
    };
    Sheet::new(Matcher::Results, until(|n| n <= 3, 3), &asks(9))
        .gives(Passes, |s| asks(9)(s).to_uppercase())
        .gives(Wrong, asks(2));
}

#[test]
fn a_prompt_may_name_an_answer_or_count_them_from_1_again() {
    let total = |s: &[i64]| format!("Total: {}", s.iter().sum::<i64>());
    let ask = |s: &[i64], at: usize| format!("Nota {} tras el {}: ", at % 2 + 1, s[at - at % 2]);
    Sheet::new(Matcher::Results, until(|n| n <= 3, 3), &|s| {
        (0..s.len()).map(|at| ask(s, at)).collect::<String>() + &total(s)
    })
    .gives(Passes, total)
    .gives(Wrong, |s| total(&s[1..]));
}

#[test]
fn a_prompt_may_have_a_full_stop_in_parentheses() {
    let count = |s: &[i64]| format!("Suman {}", s.iter().sum::<i64>());
    Sheet::new(Matcher::Results, until(|n| n <= 3, 3), &|s| {
        retries(s, "Número (poco para salir.): ", "", &count(s))
    })
    .gives(Passes, count);
}

#[test]
fn a_prompt_may_name_the_cell_of_a_matrix() {
    let total = |s: &[i64]| format!("Total: {}", s[0] * s[1] * 7);
    sheet(2, 1..=4, |s| {
        let cells = (0..s[0] * s[1]).map(|at| format!("Elemento [{}][{}]: ", at / s[1], at % s[1]));
        cells.collect::<String>() + &total(s)
    })
    .gives(Passes, total);
}

#[test]
fn a_result_on_each_turn_is_no_prompt_although_the_title_has_its_words() {
    let told = |adds: bool| {
        move |s: &[i64]| {
            let total = |at: usize| s[if adds { 0 } else { at }..=at].iter().sum::<i64>();
            let rows = (0..s.len() - 1).map(|at| format!("Suma acumulada {}\n", total(at)));
            "Suma acumulada de números\n".to_owned() + &rows.collect::<String>()
        }
    };
    Sheet::new(Matcher::Results, until(|n| n <= 3, 3), &told(true)).gives(Wrong, told(false));
}

#[test]
fn to_reject_a_table_from_0_fails_no_table_from_1() {
    let table = |from: i64| {
        move |s: &[i64]| {
            (from..=5)
                .map(|n| format!("{} x {n} = {}\n", s[0], s[0] * n))
                .collect()
        }
    };
    sheet(1, 2..=99, table(1))
        .with_wordings("[[wording]]\nsays = '… x … = …'\nwrong = true")
        .gives(Wrong, table(0))
        .gives(Passes, table(1));
}
