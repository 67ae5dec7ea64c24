//! Programs that print a row for each answer.

use super::*;

/// A program that prints `row(place, answer)` for each answer. The places start at 1.
fn each(row: impl Fn(usize, i64) -> String) -> impl Fn(&[i64]) -> String {
    move |s| (1..).zip(s).map(|(at, &n)| row(at, n) + "\n").collect()
}

fn parity(n: i64) -> &'static str {
    pick(n % 2 == 0, "par", "impar")
}

/// Exercises with this `reference`, on so many answers and on answers that end with a 14.
fn sheets(reference: impl Fn(&[i64]) -> String) -> [Sheet; 2] {
    [
        sheet(5, 1..=99, &reference),
        Sheet::new(Matcher::Results, until(|n| n == 14, 14), &reference),
    ]
}

#[test]
fn an_answer_that_each_verdict_repeats_is_no_result() {
    for sheet in sheets(each(|_, n| format!("{n} es {}", parity(n)))) {
        sheet
            .gives(Passes, each(|_, n| parity(n).to_uppercase()))
            .gives(
                Passes,
                each(|at, n| format!("El {at}º número ({n}) es {}", parity(n))),
            )
            .gives(Wrong, each(|_, n| parity(n + 1).into()))
            .gives(Wrong, each(|_, n| format!("{n} es {}", parity(n.max(2)))))
            .gives(Wrong, |s| each(|_, n| parity(n).into())(&s[1..]))
            .gives(Doubt, each(|at, n| format!("{at} es {}", parity(n))));
    }
}

#[test]
fn nor_is_the_number_of_that_answer() {
    let verdict = |n: i64| pick(n >= 7, "aprobado", "suspenso");
    for sheet in sheets(each(|at, n| format!("El alumno {at} está {}", verdict(n)))) {
        sheet
            .gives(Passes, each(|_, n| verdict(n).into()))
            .gives(Wrong, each(|_, n| verdict(n + 1).into()));
    }
}

#[test]
fn numbers_that_the_program_counts_or_picks_are_results() {
    let up_to = |row: fn(i64) -> String| move |s: &[i64]| (1..=s[0]).map(row).collect::<String>();
    sheet(1, 1..=12, up_to(|n| format!("{n} es {}\n", parity(n))))
        .gives(Passes, up_to(|n| format!("Número {}: {n}\n", parity(n))))
        .gives(Wrong, up_to(|n| format!("{} es {}\n", n + 2, parity(n))));
    let picked = |n: i64| match n % 3 {
        0 => String::new(),
        _ => format!("{n} es {}", parity(n)),
    };
    sheet(5, 1..=99, each(|_, n| picked(n))).gives(Wrong, each(|_, n| picked(n + 6)));
}

#[test]
fn a_table_of_bare_numbers_may_have_columns_of_dress() {
    for sheet in sheets(each(|_, n| {
        format!("Doble: {}, triple: {}", 2 * n + 100, 3 * n + 100)
    })) {
        let table = |[one, other]: [i64; 2]| {
            each(move |at, n| format!("{at}\t{n}\t{}\t{}", one * n + 100, other * n + 100))
        };
        sheet
            .gives(Passes, table([2, 3]))
            .gives(Wrong, table([3, 2]))
            .gives(Wrong, table([2, 4]));
    }
}

#[test]
fn a_row_may_end_in_a_verdict() {
    let size = |n: i64| pick(n > 40, "Grande", "Normal");
    sheet(
        4,
        1..=99,
        each(|_, n| format!("Lado {n}, área {}: {}", n * n + 100, size(n))),
    )
    .gives(
        Passes,
        each(|at, n| format!("{at} {n} {} {}", n * n + 100, size(n))),
    )
    .gives(
        Wrong,
        each(|at, n| format!("{at} {n} {} {}", n * n + 100, size(n + 9))),
    );
}

#[test]
fn an_answer_may_be_repeated_in_two_verdicts() {
    let size = |n: i64| pick(n > 7, "grande", "chico");
    for sheet in sheets(each(|_, n| {
        format!("{n} es {}\n{n} es {}", parity(n), size(n))
    })) {
        sheet
            .gives(
                Passes,
                each(|_, n| format!("Es {}\nEs {}", parity(n), size(n))),
            )
            .gives(
                Wrong,
                each(|_, n| format!("Es {}\nEs {}", parity(n), size(n + 1))),
            );
    }
}

#[test]
fn a_row_that_names_another_answer_is_a_doubt_in_any_words() {
    sheet(5, 1..=99, each(|_, n| format!("{n} es {}", parity(n)))).gives(Doubt, |s| {
        each(|_, n| format!("El {} es {}", s[4], parity(n)))(s)
    });
}

#[test]
fn answers_that_are_picked_or_moved_are_results() {
    let listed = |s: &[i64]| each(|_, n| format!("Número {n}: visto"))(s);
    let sorted = |s: &[i64]| {
        let mut sorted = s.to_vec();
        sorted.sort();
        listed(&sorted)
    };
    sheet(4, 1..=99, sorted).gives(Wrong, listed);
    let half = |s: &[i64]| {
        format!(
            "Mitad de {}: {}",
            s.len(),
            joined(s[..s.len() / 2].to_vec(), " ")
        )
    };
    Sheet::new(Matcher::Results, until(|n| n == 14, 14), &|s| {
        half(s) + &format!("\nSuma: {}", s.iter().sum::<i64>())
    })
    .gives(Wrong, |s| format!("Suma: {}", s.iter().sum::<i64>()));
}

#[test]
fn bare_columns_keep_their_order() {
    let table = |[first, second]: [usize; 2]| {
        move |s: &[i64]| {
            let row = |two: &[i64]| {
                let ends = [two[0].min(two[1]), two[0].max(two[1])];
                format!("{} {} {}\n", ends[first], ends[second], two[0] + two[1])
            };
            s.chunks(2).map(row).collect()
        }
    };
    sheet(6, 1..=99, table([0, 1])).gives(Wrong, table([1, 0]));
    let totals = |skipped: usize| {
        move |s: &[i64]| {
            s.chunks(2)
                .map(|two| joined([two[0], two[0] + two[1]][skipped..].to_vec(), " ") + "\n")
                .collect()
        }
    };
    sheet(6, 1..=99, totals(0)).gives(Wrong, totals(1));
}

#[test]
fn the_first_row_may_follow_a_prompt_on_its_line() {
    let table = |row: fn(i64, i64) -> String| {
        move |s: &[i64]| {
            format!(
                "n: {}",
                (1..=6).map(|at| row(at, at * s[0])).collect::<String>()
            )
        }
    };
    sheet(
        1,
        2..=99,
        table(|at, n| format!("{at}: da {n} y sobra {}\n", n % 7)),
    )
    .gives(
        Passes,
        table(|at, n| format!("Fila {at} da {n}, sobra {}\n", n % 7)),
    )
    .gives(
        Wrong,
        table(|at, n| format!("Fila {at} da {n}, sobra {}\n", n % 8)),
    );
}
