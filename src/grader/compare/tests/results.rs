//! `compare = "results"`, on programs that are closures. `Wording` here is a doubt.

use proptest::prelude::*;

use super::rig::Verdict::{Passes, Wording as Doubt, Wrong};
use super::rig::{Program, Sheet, near, scripts};
use crate::grader::compare::{Comparison, Matcher, Wordings};

fn sheet(
    count: usize,
    range: std::ops::RangeInclusive<i64>,
    reference: impl Fn(&[i64]) -> String,
) -> Sheet {
    Sheet::new(Matcher::Results, scripts(count, range), &reference)
}

fn pick<'a>(is_first: bool, first: &'a str, second: &'a str) -> &'a str {
    if is_first { first } else { second }
}

fn joined(numbers: impl IntoIterator<Item = i64>, gap: &str) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(gap)
}

fn evens(s: &[i64]) -> (usize, usize) {
    let even = s.iter().filter(|&n| n % 2 == 0).count();
    (even, s.len() - even)
}

fn max(s: &[i64]) -> i64 {
    *s.iter().max().unwrap()
}

#[test]
fn titles_prompts_echoes_and_farewells_are_free() {
    let digits = |s: &[i64]| s[0].pow(3).to_string().len();
    sheet(1, 1..=99, |s| format!("Número: Cantidad de dígitos: {}\n", digits(s)))
        .gives(Passes, |s| format!("== Ejercicio 2 ==\nPon un número (1 a 99): El número {} tiene {} dígitos.\n¡Gracias!\n", s[0], digits(s)))
        .gives(Passes, |s| format!("{}", digits(s))).gives(Passes, |s| format!("Hay {},'{}' cifras", digits(s), s[0]))
        .gives(Wrong, |s| format!("Cantidad de dígitos: {}\n", digits(s).min(5)))
        .gives(Wrong, |_| String::new());
}

#[test]
fn one_sentence_may_be_said_in_parts() {
    let sign = |n: i64| pick(n > 0, "positivo", "negativo");
    let parity = |n: i64| pick(n % 2 == 0, "par", "impar");
    for count in [1, 4] {
        let each = |s: &[i64], say: &dyn Fn(i64) -> String| s.iter().map(|&n| say(n)).collect();
        let apart = |n, sign, parity| format!("{n} es {sign}.\n{n} es {parity}.\n");
        sheet(count, -9..=9, |s| {
            each(s, &|n| format!("Número: Es {} y {}\n", sign(n), parity(n)))
        })
        .gives(Passes, |s| each(s, &|n| apart(n, sign(n), parity(n))))
        .gives(Wrong, |s| each(s, &|n| apart(n, sign(n), parity(n + 1))))
        .gives(Wrong, |s| each(s, &|n| apart(n, sign(n + 1), parity(n))))
        .gives(Wrong, |s| each(s, &|n| format!("Es {}\n", sign(n))));
    }
}

#[test]
fn a_missing_else_is_not_a_sentence_in_parts() {
    sheet(1, 1..=99, |s| {
        pick(s[0] < 18, "Es menor", "Es mayor").into()
    })
    .gives(Wrong, |s| pick(s[0] < 18, "Niño", "Niño\nAdulto").into());
    let stage = |s: &[i64]| (s[0] as usize / 10).min(2);
    sheet(1, 1..=99, |s| ["Poco", "Medio", "Mucho"][stage(s)].into())
        .gives(Wrong, |s| ["Nada", "Algo", "Todo"][..=stage(s)].join("\n"));
}

#[test]
fn a_short_word_may_be_all_that_tells_the_sentences_apart() {
    let name = |n: i64| ["uno", "dos", "tres", "cuatro", "cinco", "seis"][n as usize % 6];
    sheet(1, 0..=59, |s| {
        format!("La cara opuesta es {}\n", name(s[0]))
    })
    .gives(Passes, |s| name(s[0]).to_uppercase())
    .gives(Doubt, |s| format!("Ayer fue {}", name(s[0])))
    .gives(Wrong, |s| name(s[0] + 1).to_uppercase());
}

#[test]
fn a_sentence_that_points_at_the_right_answer_is_a_doubt() {
    let points = |is_first: bool, verdict: &str| {
        let (one, other) = (
            pick(is_first, "primero", "segundo"),
            pick(is_first, "segundo", "primero"),
        );
        format!("Primer número:\nSegundo número:\nEl {one} es {verdict} que el {other}\n")
    };
    let greater = || sheet(2, 1..=99, |s| format!("a: b: El mayor es {}\n", max(s)));
    greater()
        .gives(Doubt, |s| points(s[0] >= s[1], "mayor"))
        .gives(Wrong, |s| points(s[0] >= s[1], "menor"));
    greater()
        .with_wordings(
            "[[wording]]\nsays = 'El primero es mayor que el segundo'\nmeans = 'El mayor es'",
        )
        .gives(Passes, |s| points(s[0] >= s[1], "mayor"))
        .gives(Wrong, |s| points(s[0] < s[1], "mayor"));
}

#[test]
fn with_no_input_both_sides_of_a_written_sum_count() {
    Sheet::new(Matcher::Results, vec![vec![]], &|_| {
        "17 = 5 * 3 + 2\n".into()
    })
    .gives(Passes, |_| "17=5*3+2".into())
    .gives(Wrong, |_| "18 = 5 * 3 + 2".into());
}

#[test]
fn a_date_or_a_percentage_is_no_false_sum() {
    sheet(1, 1..=28, |s| format!("Resultado: {}\n", s[0] * 4 + 60))
        .gives(Passes, |s| {
            format!("Día del año {}/3/2020 = {}", s[0], s[0] * 4 + 60)
        })
        .gives(Passes, |s| {
            format!("Porcentaje = {}/25 = {}%", s[0], s[0] * 4 + 60)
        });
}

#[test]
fn a_number_may_have_more_decimals_and_another_notation() {
    let degrees = |s: &[i64]| s[0] as f64 / 7.0 * 1.8 + 32.0;
    sheet(1, -350..=350, |s| format!("Grados: {:.2}\n", degrees(s)))
        .gives(Passes, |s| {
            format!(
                "Ejercicio 9. Celsius (-50 a 50): {} °C son {} °F\n",
                s[0],
                degrees(s)
            )
        })
        .gives(Passes, |s| {
            format!("Son {:.2}", degrees(s)).replace('.', ",")
        })
        .gives(Doubt, |s| format!("Grados: {:.1}\n", degrees(s)))
        .gives(Wrong, |s| format!("Grados: {}\n", degrees(s) as i64));
    let grouped = |s: &[i64]| format!("{}.{:03}.000 s", s[0] * 864 / 1000, s[0] * 864 % 1000);
    sheet(1, 2..=99, |s| format!("{}\n", s[0] * 864_000))
        .gives(Passes, grouped)
        .gives(Passes, |s| format!("{}.0", s[0] * 864_000))
        .gives(Wrong, |s| format!("{}.4", s[0] * 864_000));
}

#[test]
fn a_tolerance_takes_the_place_of_rounding() {
    let area = |pi: f64| move |s: &[i64]| format!("Área: {:.2}\n", pi * (s[0] * s[0]) as f64);
    let reference = area(std::f64::consts::PI);
    sheet(1, 1..=9, reference)
        .gives(Passes, area(355.0 / 113.0))
        .gives(Doubt, area(22.0 / 7.0))
        .gives(Wrong, area(3.1));
    Sheet::new(near(0.2, Matcher::Results), scripts(1, 1..=9), &reference)
        .gives(Passes, area(22.0 / 7.0))
        .gives(Wrong, area(3.1));
}

#[test]
fn labelled_results_come_in_any_order_but_under_their_own_labels() {
    // Spanish, English and Russian.
    for [even, odd, are, and] in [
        ["Pares", "Impares", "son", "y"],
        ["Evens", "Odds", "are", "and"],
        ["Чётных", "Нечётных", "штук", "и"],
    ] {
        sheet(5, 1..=99, |s| {
            format!("{even}: {}\n{odd}: {}\n", evens(s).0, evens(s).1)
        })
        .gives(Passes, |s| {
            format!(
                "{} {are} {odd} {and} {} {are} {even}",
                evens(s).1,
                evens(s).0
            )
            .to_lowercase()
        })
        .gives(Wrong, |s| {
            format!(
                "{} {are} {odd} {and} {} {are} {even}",
                evens(s).0,
                evens(s).1
            )
            .to_lowercase()
        })
        .gives(Wrong, |s| {
            format!("{even}: {}\n{odd}: {}\n", evens(s).1, evens(s).0)
        })
        .gives(Passes, |s| {
            format!("{odd}:\n{}\n{even}:\n{}\n", evens(s).1, evens(s).0)
        })
        .gives(Passes, |s| {
            format!("{even}\n{}\n{odd}\n{}\n", evens(s).0, evens(s).1)
        })
        .gives(Doubt, |s| {
            format!("{odd}\n{}\n{even}\n{}\n", evens(s).0, evens(s).1)
        })
        .gives(Passes, |s| format!("{} {}", evens(s).0, evens(s).1))
        .gives(Wrong, |s| format!("{} {}", evens(s).1, evens(s).0));
    }
}

#[test]
fn labels_of_one_letter_count_if_there_is_no_other() {
    sheet(2, 1..=99, |s| format!("a = {}\nb = {}\n", s[1], s[0]))
        .gives(Passes, |s| {
            format!("Ahora b vale {} y a vale {}\n", s[0], s[1])
        })
        .gives(Wrong, |s| format!("a = {}\nb = {}\n", s[0], s[1]));
}

#[test]
fn the_numbers_of_a_message_that_one_golden_has_are_not_required() {
    let grade = |refusal: &'static str| {
        move |s: &[i64]| {
            if s[0] > 10 {
                refusal.into()
            } else {
                format!("Doble: {}", s[0] * 2)
            }
        }
    };
    Sheet::new(
        Matcher::Results,
        (0..=11).map(|n| vec![n]).collect(),
        &grade("Nota inválida (0 a 10)"),
    )
    .gives(Doubt, grade("Nota inválida"));
}

#[test]
fn words_that_may_say_the_opposite_are_not_passed() {
    let extremes = |[high, low]: [&'static str; 2]| {
        move |s: &[i64]| format!("{high}: {}\n{low}: {}\n", max(s), s.iter().min().unwrap())
    };
    sheet(3, 1..=99, extremes(["Mayor", "Menor"]))
        .gives(Doubt, extremes(["Mínimo", "Máximo"]))
        .gives(Doubt, extremes(["El más chico", "El más grande"]))
        .gives(Passes, extremes(["El mayor", "Mínimo"]));
    let compared = |first: usize, tie: &'static str| {
        move |s: &[i64]| {
            if s[0] == s[1] {
                tie.into()
            } else {
                format!(
                    "{} es {} que {}\n",
                    s[first],
                    pick(s[0] > s[1], "mayor", "menor"),
                    s[1 - first]
                )
            }
        }
    };
    sheet(2, 1..=5, compared(0, "Son iguales\n"))
        .gives(Doubt, compared(1, "Son iguales\n"))
        .gives(Doubt, compared(0, "Son desiguales\n"))
        .gives(Doubt, |s| {
            compared(0, "Son iguales\n")(s) + "En resumen, son iguales\n"
        });
}

#[test]
fn an_echo_counts_where_the_sentences_have_no_words() {
    let marked = |by: i64| {
        move |s: &[i64]| {
            format!(
                "{}{}\n",
                s[0] + by - s[0] * by,
                pick(s[0] % 2 == 0, "!", "")
            )
        }
    };
    sheet(1, 1..=99, marked(0))
        .gives(Passes, |s| format!("Queda: {}", marked(0)(s)))
        .gives(Doubt, marked(1));
}

#[test]
fn a_label_reaches_past_an_echo() {
    let told = |[one, other]: [&'static str; 2]| {
        move |s: &[i64]| {
            format!(
                "El {one} para {} es {} y su {other} es {}",
                s[0],
                s[0] * s[0],
                4 * s[0]
            )
        }
    };
    sheet(1, 1..=99, |s| {
        format!("Área: {}\nPerímetro: {}\n", s[0] * s[0], 4 * s[0])
    })
    .gives(Passes, told(["área", "perímetro"]))
    .gives(Wrong, told(["perímetro", "área"]))
    .gives(Wrong, told(["contorno", "área"]));
}

#[test]
fn a_sum_that_is_written_out_must_be_true() {
    let written = |[one, other]: [char; 2]| {
        move |s: &[i64]| {
            format!(
                "{0} {one} {1} = {2}\n{0} {other} {1} = {3}\n",
                s[0],
                s[1],
                s[0] + s[1],
                s[0] - s[1]
            )
        }
    };
    sheet(2, 1..=9, |s| {
        format!("Suma: {}\nResta: {}\n", s[0] + s[1], s[0] - s[1])
    })
    .gives(Passes, written(['+', '-']))
    .gives(Wrong, written(['-', '+']));
    sheet(2, 1..=9, |s| {
        format!("{} x {} = {}", s[0], s[1], s[0] * s[1])
    })
    .gives(Passes, |s| format!("{}x{}={}", s[1], s[0], s[0] * s[1]));
}

#[test]
fn sentences_are_paired_by_their_cases_and_checked_by_their_words() {
    let languages = [
        ["Es par", "Es impar"],
        ["Es bisiesto", "No es bisiesto"],
        ["Ist gerade", "Ist nicht gerade"],
        ["Число чётное", "Число нечётное"],
    ];
    for [yes, no] in languages {
        sheet(1, 1..=99, |s| {
            format!("n: {}\n", pick(s[0] % 2 == 0, yes, no))
        })
        .gives(Passes, |s| {
            format!(
                "N {} {}\n",
                s[0],
                pick(s[0] % 2 == 0, yes, no).to_lowercase()
            )
        })
        .gives(Wrong, |s| {
            format!(
                "N {} {}\n",
                s[0],
                pick(s[0] % 2 == 0, no, yes).to_lowercase()
            )
        })
        .gives(Wrong, |s| {
            format!("{}\n", pick(s[0] % 2 == 0 && s[0] > 9, yes, no))
        })
        .gives(Wrong, |_| format!("{yes}\n{no}\n"));
    }
}

#[test]
fn several_sentences_for_one_result_are_a_doubt_that_the_teacher_settles() {
    let date = |[day, month]: [&'static str; 2]| {
        move |s: &[i64]| match s {
            [31..=40, _] => format!("{day}\n"),
            [_, 13..=40] => format!("{month}\n"),
            _ => format!("Faltan {} días\n", 400 - s[0] - 30 * s[1]),
        }
    };
    let dates = || sheet(2, 1..=40, date(["La fecha no es válida"; 2]));
    let by_cause = date(["Día incorrecto", "Ese mes sobra"]);
    dates().gives(Doubt, by_cause);
    let ruling = |says| format!("[[wording]]\nsays = '{says}'\nmeans = 'La fecha no es válida'\n");
    dates()
        .with_wordings(&(ruling("Día incorrecto") + &ruling("Ese mes sobra")))
        .gives(Passes, by_cause);
    let both = |if_odd: &'static str| {
        move |s: &[i64]| match (s[0] + s[1]) % 2 + s[0] % 2 * s[1] % 2 * 2 {
            0 => "Ambos números son pares".into(),
            1 => "Alguno no es par".into(),
            _ => String::from(if_odd),
        }
    };
    sheet(2, 1..=99, both("Alguno no es par"))
        .gives(Doubt, both("Ambos números son impares"))
        .gives(Wrong, both("Ambos números son pares"));
}

#[test]
fn a_second_sentence_for_one_result_or_a_sentence_for_two_is_a_doubt() {
    let ages = |if_old: &'static str| {
        move |s: &[i64]| match s[0] {
            ..18 => "Es menor de edad".into(),
            18..70 => "Es mayor de edad".into(),
            _ => String::from(if_old),
        }
    };
    sheet(1, 1..=99, ages("Es mayor de edad"))
        .gives(Doubt, ages("No es mayor de edad"))
        .gives(Doubt, |s| {
            ages("Es mayor de edad")(s).replace("mayor", "mayor o menor")
        })
        .gives(Doubt, ages("Edad no válida"));
}

#[test]
fn a_verdict_is_not_passed_where_the_reference_says_nothing() {
    let told = |adult: &'static str, minor: &'static str| {
        move |s: &[i64]| String::from(pick(s[0] >= 18, adult, minor))
    };
    sheet(1, 1..=40, |s| {
        format!("Edad: {}", told("Es mayor de edad", "")(s))
    })
    .gives(Passes, told("Usted es mayor de edad", "Es menor de edad"))
    .gives(Doubt, told("Es menor de edad", "Usted es mayor de edad"));
}

#[test]
fn a_menu_of_all_the_answers_is_no_answer() {
    const DAYS: [&str; 3] = ["Lunes", "Martes", "Jueves"];
    let menu = DAYS.join("\n");
    sheet(1, 0..=2, |s| format!("{}\n", DAYS[s[0] as usize]))
        .gives(Passes, |s| {
            format!("{menu}\nEl día es {}\n", DAYS[s[0] as usize])
        })
        .gives(Wrong, |s| {
            format!("{menu}\nEl día es {}\n", DAYS[2 - s[0] as usize])
        })
        .gives(Wrong, |_| menu.clone());
}

#[test]
fn a_wrong_threshold_fails_only_the_cases_that_it_decides_wrongly() {
    let verdict = |least: i64, [yes, no]: [&'static str; 2]| {
        move |s: &[i64]| format!("{}\n", pick(s[0] >= least, yes, no))
    };
    let sheet = sheet(
        1,
        1..=99,
        verdict(80, ["El alumno aprueba", "El alumno reprueba"]),
    );
    let mismatches = sheet.mismatches(&verdict(8, ["Bien", "Mal"]));
    for (script, mismatch) in sheet.scripts.iter().zip(mismatches) {
        let is_wrong = mismatch.is_some_and(|own| !own.is_wording);
        assert_eq!(is_wrong, (8..80).contains(&script[0]), "{script:?}");
    }
}

#[test]
fn a_value_that_is_always_wrong_in_one_branch_is_named() {
    let price = |s: &[i64]| if s[0] < 5 { 400 } else { s[0] * 52 };
    let sheet = sheet(1, 1..=9, |s| format!("Total: {}\n", price(s)));
    let mismatches = sheet.mismatches(&|s| match s[0] {
        ..5 => "Total: 400, con regalo\n".into(),
        _ => format!("Su precio es {}\n", price(s) + 9),
    });
    for (script, mismatch) in sheet.scripts.iter().zip(mismatches) {
        let found = mismatch.map(|mismatch| mismatch.difference.told.unwrap().found);
        assert_eq!(
            found,
            (script[0] >= 5).then(|| (price(script) + 9).to_string())
        );
    }
}

#[test]
fn a_program_that_is_mostly_wrong_passes_the_cases_that_it_gets_right() {
    let passes_only = |sheet: Sheet, program: Program, is_right: fn(&[i64]) -> bool| {
        for (script, mismatch) in sheet.scripts.iter().zip(sheet.mismatches(program)) {
            assert_eq!(mismatch.is_none(), is_right(script), "{script:?}");
        }
    };
    passes_only(
        sheet(1, 0..=9, |s| {
            format!("Raíz: {}\nRaíz: {}\n", 11 * s[0], -11 * s[0])
        }),
        &|s| format!("La primera es {}\nLa otra es {}\n", 13 * s[0], -13 * s[0]),
        |s| s[0] == 0,
    );
    passes_only(
        sheet(1, 1..=99, |s| {
            pick(s[0] % 2 == 0, "Es par", "Es impar").into()
        }),
        &|_| "El número es par".into(),
        |s| s[0] % 2 == 0,
    );
}

fn ages() -> Sheet {
    sheet(1, 1..=40, |s| {
        format!("Edad: Eres un {}.\n", pick(s[0] < 18, "niño", "adulto"))
    })
}

fn stages(s: &[i64]) -> String {
    format!("Etapa de vida: {}\n", pick(s[0] < 18, "Niñez", "Adultez"))
}

#[test]
fn unknown_words_at_the_right_times_are_a_doubt_that_the_teacher_settles() {
    let ruled = |child: &str| {
        ages().with_wordings(&format!("[[wording]]\nsays = 'Etapa de vida: Niñez'\n{child}\n[[wording]]\nsays = 'adultez'\nmeans = 'Eres un adulto.'"))
    };
    ages().gives(Doubt, stages);
    ruled("means = 'Eres un niño.'")
        .gives(Passes, stages)
        .gives(Wrong, |s| stages(&[35 - s[0]]));
    ruled("wrong = true").gives(Wrong, stages);
    ruled("means = ''").gives(Wrong, stages);
    let remarks = |s: &[i64]| {
        format!(
            "Eres un {}.\n{}",
            pick(s[0] < 18, "niño", "adulto"),
            pick(s[0] > 30, "¡Qué mayor!\n", "")
        )
    };
    ages().gives(Doubt, remarks);
    ages()
        .with_wordings("[[wording]]\nsays = 'Qué mayor'\nmeans = ''")
        .gives(Passes, remarks);
}

#[test]
fn a_wording_needs_its_text_and_one_ruling() {
    for (file, complaint) in [
        ("says = 'a'", "needs either"),
        ("says = 'a'\nmeans = ''\nwrong = true", "needs either"),
        ("says = ' '\nwrong = true", "nothing in"),
        ("say = 'a'", "unknown field"),
        (
            "says = 'a'\nmeans = 'b'\n[[wording]]\nsays = 'A'\nmeans = 'c'",
            "two meanings",
        ),
    ] {
        let error = Wordings::parse(&format!("[[wording]]\n{file}"))
            .err()
            .unwrap();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}

#[test]
fn more_values_in_the_place_of_a_result_are_wrong() {
    let each_greatest = |s: &[i64]| {
        String::from_iter(
            s.iter()
                .filter(|&&n| n == max(s))
                .map(|n| format!("El mayor es {n}\n")),
        )
    };
    sheet(3, 1..=9, |s| format!("El mayor es {}\n", max(s)))
        .gives(Passes, |s| {
            format!("El mayor de {}, {} y {} es {}\n", s[0], s[1], s[2], max(s))
        })
        .gives(Passes, |s| {
            format!(
                "El mayor es el {}: {}\n",
                pick(s[0] == max(s), "primero", "otro"),
                max(s)
            )
        })
        .gives(Passes, |s| format!("El mayor es {}\n", max(s)).repeat(2))
        .gives(Wrong, |s| {
            format!("El mayor es {}\n", joined(s.to_vec(), " "))
        })
        .gives(Wrong, |s| {
            format!("Puede ser {}\no bien {}\no acaso {}\n", s[0], s[1], s[2])
        })
        .gives(Wrong, each_greatest);
}

#[test]
fn a_list_has_all_its_values_and_no_more() {
    for prompt in [
        "",
        "Dame el tope\n",
        "Hasta: ",
        "Dame el tope ",
        "Dame el tope",
    ] {
        sheet(1, 1..=12, |s| {
            format!("{prompt}{}\n", joined(1..=s[0], "\n"))
        })
        .gives(Passes, |s| format!("Tope? {}\n", joined(1..=s[0], "\n")))
        .gives(Passes, |s| {
            format!("Números hasta {}: [{}]\n", s[0], joined(1..=s[0], ", "))
        })
        .gives(Wrong, |s| {
            format!("Dame un número {}\n", joined(0..=s[0], "\n"))
        })
        .gives(Wrong, |s| format!("Tope? {}\n", joined(2..=s[0], "\n")))
        .gives(Wrong, |s| joined((1..=s[0]).rev(), "\n"));
    }
}

#[test]
fn the_last_value_of_a_long_list_may_stand_apart() {
    sheet(1, 90..=130, |s| joined(1..=s[0], "\n"))
        .gives(Passes, |s| format!("{} y {}", joined(1..s[0], ", "), s[0]));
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
fn a_second_verdict_or_a_missing_value_is_not_passed() {
    sheet(1, 0..=10, |s| {
        pick(s[0] >= 6, "Aprobado\n", "Suspenso\n").into()
    })
    .gives(Wrong, |s| {
        format!(
            "{}{}",
            pick(s[0] <= 6, "Suspenso\n", ""),
            pick(s[0] >= 6, "Aprobado\n", "")
        )
    });
    let quotient = |refusal: &'static str| {
        move |s: &[i64]| {
            s[0].checked_div(s[1])
                .map_or(refusal.into(), |q| format!("Cociente: {q}\n"))
        }
    };
    sheet(2, 0..=9, quotient("No se puede dividir\n"))
        .gives(Passes, quotient("Error: no es posible dividir entre 0\n"))
        .gives(Doubt, quotient("Cociente: None\n"))
        .gives(Doubt, quotient("No se puede dividir\nCociente: Infinity\n"))
        .gives(Doubt, |s| quotient("No se puede dividir\n")(s) + "None\n");
    sheet(1, 0..=9, |s| format!("Total: {}\n", s[0] * 3)).gives(Doubt, |s| {
        if s[0] == 0 {
            "ERROR: escribiste un 0\n".into()
        } else {
            format!("Total: {}\n", s[0] * 3)
        }
    });
}

/// Scripts that end with their first number that `ends`.
fn until(ends: fn(i64) -> bool, last: i64) -> Vec<Vec<i64>> {
    let cut = |mut script: Vec<i64>| {
        script.push(last);
        script.truncate(script.iter().position(|&n| ends(n)).unwrap() + 1);
        script
    };
    scripts(6, 1..=14).into_iter().map(cut).collect()
}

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

#[test]
fn a_drawing_is_a_result() {
    let stairs = |prompt: &'static str, mark: &'static str, first: usize| {
        move |s: &[i64]| {
            String::from(prompt)
                + &String::from_iter((first..=s[0] as usize).map(|n| mark.repeat(n) + "\n"))
        }
    };
    sheet(1, 1..=9, stairs("Alto: ", "*", 1))
        .gives(Passes, stairs("=====\n¿Altura?\n", "*", 1))
        .gives(Passes, stairs("", " * ", 1))
        .gives(Doubt, |s| {
            (1..=s[0] as usize)
                .map(|n| format!("{:^20}\n", "* ".repeat(n)))
                .collect()
        })
        .gives(Wrong, stairs("", "*", 2));
}

#[test]
fn words_that_are_made_up_are_values() {
    let word = |n: i64| {
        String::from_iter(
            format!("{}", n * 7919)
                .bytes()
                .map(|digit| char::from(digit + 49)),
        )
    };
    sheet(1, 1..=999, |s| format!("Clave: {}\n", word(s[0])))
        .gives(Passes, |s| format!("Tu contraseña es {}.\n", word(s[0])))
        .gives(Wrong, |s| format!("Clave: {}\n", word(s[0]).to_uppercase()))
        .gives(Wrong, |s| format!("Clave: {}\n", word(s[0] + 1)));
}

#[test]
fn one_slip_fails_only_its_own_cases_and_is_named() {
    let mean = |s: &[i64]| (s[0] + s[1]) as f64 / 2.0;
    let sheet = sheet(2, 1..=99, |s| format!("a: b: Promedio: {:.1}\n", mean(s)));
    let mismatches = sheet.mismatches(&|s| format!("La media es {}\n", mean(s).floor()));
    for (script, mismatch) in sheet.scripts.iter().zip(mismatches) {
        let told = mismatch.map(|mismatch| mismatch.difference.told.unwrap());
        let named = told.map(|told| [told.label, told.expected, told.found]);
        let wanted = [
            "Promedio".into(),
            mean(script).to_string(),
            mean(script).floor().to_string(),
        ];
        assert_eq!(named, (mean(script).fract() > 0.0).then_some(wanted));
    }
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
fn a_tally_of_the_script_is_accounted_for_unless_it_has_the_label_of_a_result() {
    let sum = |s: &[i64]| s.iter().sum::<i64>();
    let mean = |s: &[i64]| format!("{:.2}", sum(s) as f64 / s.len() as f64);
    let each =
        |s: &[i64], line: &dyn Fn(usize) -> String| (1..=s.len()).map(line).collect::<String>();
    Sheet::new(Matcher::Results, until(|n| n <= 3, 3), &|s| {
        format!("{}Promedio: {}\n", "Nota: ".repeat(s.len()), mean(s))
    })
    .gives(Passes, |s| {
        format!(
            "Son {} notas, que suman {}.\nPromedio: {}",
            s.len(),
            sum(s),
            mean(s)
        )
    })
    .gives(Passes, |s| {
        each(s, &|n| format!("Llevas {}\n", sum(&s[..n]))) + &mean(s)
    })
    .gives(Passes, |s| {
        each(s, &|n| format!("Quedan {} turnos\n", 20 - n)) + &mean(s)
    })
    .gives(Doubt, |s| {
        format!("Promedio: {}\nSuman {}.", mean(s), sum(s) * 7)
    })
    .gives(Doubt, |s| {
        format!("Suma: {}\nPromedio: {}", mean(s), sum(s))
    })
    .gives(Doubt, |s| {
        format!("La suma es {} y el promedio es {}", mean(s), sum(s))
    });
}

#[test]
fn a_step_may_come_before_a_result_that_its_label_singles_out() {
    let told = |[first, second]: [&'static str; 2]| {
        move |s: &[i64]| format!("{first}{}\n{second}{}\n", s[0] * s[0], 2 * s[0] * s[0])
    };
    sheet(1, 2..=99, |s| {
        format!("Doble del área: {}\n", 2 * s[0] * s[0])
    })
    .gives(Passes, told(["Área: ", "El doble del área: "]))
    .gives(Doubt, told(["El doble del área: ", "Área: "]))
    .gives(Doubt, told(["Doble: ", "Del área: "]))
    .gives(Doubt, told(["Área: ", "Resultado: "]))
    .gives(Doubt, told(["\n", "Doble: "]));
    let verdict = |s: &[i64]| pick(s[0] + s[1] >= 12, "Aprobado", "Suspenso");
    sheet(2, 0..=10, |s| verdict(s).into()).gives(Passes, |s| {
        format!("Media: {}\n{}", (s[0] + s[1]) as f64 / 2.0, verdict(s))
    });
}

#[test]
fn a_sentence_in_the_place_of_a_value_is_a_doubt_only_if_it_leaves_no_choice() {
    let greatest = |is_a_tie: fn(&[i64]) -> bool| {
        move |s: &[i64]| {
            if is_a_tie(s) {
                "Son iguales".into()
            } else {
                format!("Mayor: {}", max(s))
            }
        }
    };
    let all_equal = greatest(|s| s.iter().all(|&n| n == s[0]));
    let ties = || sheet(3, 1..=3, greatest(|_| false));
    ties().gives(Doubt, all_equal);
    ties()
        .with_wordings("[[wording]]\nsays = 'Son iguales'\nmeans = 'Mayor:'")
        .gives(Passes, all_equal)
        .gives(Wrong, greatest(|s| s[0] == s[1]));
    let counted = |most: usize| {
        move |s: &[i64]| match evens(s).0 {
            count if count <= most => "No hay".into(),
            count => format!("Hay {count}"),
        }
    };
    sheet(3, 1..=99, |s| format!("Pares: {}", evens(s).0))
        .gives(Doubt, counted(0))
        .gives(Wrong, counted(1));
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

/// An exercise whose scripts are these words.
fn on_words(reference: impl Fn(&str) -> String) -> Sheet {
    let expect = |s: &Vec<i64>| {
        Comparison::from(Matcher::Results).expect(reference(typed(s)).into(), typed(s).as_bytes())
    };
    let scripts: Vec<_> = (0..TYPED.len() as i64).map(|at| vec![at]).collect();
    let goldens = scripts.iter().map(expect).collect();
    Sheet { scripts, goldens }.with_wordings("")
}

const TYPED: [&str; 14] = [
    "hola", "sol", "casa", "mar", "luz", "perro", "nube", "tren", "pez", "verde", "uva", "rey",
    "la sal", "mesa",
];

fn typed(s: &[i64]) -> &'static str {
    TYPED[s[0] as usize]
}

#[test]
fn a_text_for_each_letter_and_the_numbers_of_each_row_are_results() {
    on_words(|word| "Hola\n".repeat(word.len()))
        .gives(Wrong, |s| "Hola\n".repeat(typed(s).len() + 1));
    let rows = |row: &'static str| {
        move |s: &[i64]| {
            (1..=s[0])
                .map(|n| format!("Fila {}: {row}\n", 2 * n))
                .collect::<String>()
        }
    };
    sheet(1, 1..=9, rows("1 2 3")).gives(Wrong, rows("0 1 2"));
}

#[test]
fn a_typed_word_is_a_value_wherever_it_stands() {
    on_words(|name| format!("Nombre: ¡Hola, {name}!\n"))
        .gives(Passes, |s| format!("Bienvenido {} a casa\n", typed(s)))
        .gives(Passes, |s| format!("Dime tu nombre{}\n", typed(s)));
    let backwards = |word: &str| word.chars().rev().collect::<String>();
    on_words(|word| format!("Al revés: {}\n", backwards(word)))
        .gives(Passes, |s| {
            format!(
                "Lo que es {} al revés es {}\n",
                typed(s),
                backwards(typed(s))
            )
        })
        .gives(Wrong, |s| format!("Al revés: {}\n", typed(s)));
    let spelt = |word: &str, gap: &str| {
        word.chars()
            .map(|letter| format!("{letter}{gap}"))
            .collect::<String>()
    };
    on_words(|word| format!("Frase: {}\n", spelt(word, " ")))
        .gives(Passes, |s| {
            format!("Palabra o frase\n{}", spelt(typed(s), "\n"))
        })
        .gives(Wrong, |s| spelt(&typed(s)[1..], " "));
}

const PROMPTS: &[&str] = &[
    "",
    "Dato: ",
    "Dame un número (1 a 9): ",
    "¿Otro?\n",
    "Escribe algo\n",
];
const DRESS: &[&str] = &[
    "",
    "Ejercicio 3\n",
    "*****\n",
    "=== Curso 2027 ===\n",
    "¡Gracias, y hasta luego!\n",
    "Fin.\n",
];
const BODIES: [Program; 4] = [
    &|s| format!("Suma: {}\nProducto: {}\n", s[0] + s[1], s[0] * s[1]),
    &|s| {
        format!(
            "{} {}\n",
            s[0],
            pick(s[0] > s[1], "es mayor", "no es mayor")
        )
    },
    &|s| format!("{}\n", joined(s[0]..=s[0] + s[1], "\n")),
    &|s| {
        format!(
            "Media: {:.2}\n{}",
            (s[0] + s[1]) as f64 / 3.0,
            pick(s[0] == s[1], "Son iguales\n", "")
        )
    },
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..crate::seeded() })]

    #[test]
    #[ignore = "slow"]
    fn dress_never_fails_a_right_program_or_saves_a_wrong_one(
        body in 0..BODIES.len(),
        [asked, own] in [prop::sample::select(PROMPTS), prop::sample::select(PROMPTS)],
        [title, farewell] in [prop::sample::select(DRESS), prop::sample::select(DRESS)],
    ) {
        let body = BODIES[body];
        let reference = |s: &[i64]| format!("{asked}{}", body(s));
        sheet(2, 1..=9, reference)
            .gives(Passes, reference)
            .gives(Passes, |s| format!("{title}{own}{}{farewell}", body(s)))
            .gives(Wrong, |s| format!("{title}{own}{}{farewell}", body(&[s[0], s[1] + 1])));
    }

    #[test]
    fn the_order_of_the_cases_changes_nothing(body in 0..BODIES.len(), shuffled in Just(scripts(2, 1..=9)).prop_shuffle(), slip in 1..9_i64) {
        let program = |s: &[i64]| format!("Hola\n{}", BODIES[body](&[s[0].max(slip), s[1]]));
        let verdicts = |scripts| {
            let sheet = Sheet::new(Matcher::Results, scripts, BODIES[body]);
            let causes = sheet.mismatches(&program).into_iter().map(|mismatch| mismatch.map(|own| own.difference.cause));
            std::collections::BTreeMap::from_iter(sheet.scripts.iter().cloned().zip(causes))
        };
        prop_assert_eq!(verdicts(shuffled), verdicts(scripts(2, 1..=9)));
    }
}
