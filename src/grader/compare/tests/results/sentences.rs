//! Results that are sentences, and `wordings.toml`.

use super::*;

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
    .gives(Passes, |s| format!("Al otro lado queda el {}", name(s[0])))
    .gives(Wrong, |s| name(s[0] + 1).to_uppercase());
    let grade = |n: i64| ["b", "c", "d"][n as usize % 3];
    sheet(1, 0..=59, |s| format!("Tu nota es {}\n", grade(s[0])))
        .gives(Passes, |s| grade(s[0]).into())
        .gives(Doubt, |s| format!("Sigue el plan {}", grade(s[0])));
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

#[test]
fn a_sentence_stands_for_a_value_only_if_it_leaves_no_choice() {
    let greatest = |is_a_tie: fn(&[i64]) -> bool| {
        move |s: &[i64]| {
            if is_a_tie(s) {
                "Son iguales".into()
            } else {
                format!("Mayor: {}", max(s))
            }
        }
    };
    sheet(3, 1..=3, greatest(|_| false))
        .gives(Passes, greatest(|s| s.iter().all(|&n| n == s[0])))
        .gives(Wrong, greatest(|s| s[0] == s[1]))
        .gives(Doubt, |s| {
            greatest(|s| s.iter().all(|&n| n == s[0]))(s)
                .replace("Son iguales", "El primero es mayor")
        });
    let product = |s: &[i64]| format!("Producto: {}", s[0] * s[1]);
    sheet(2, 1..=5, product).gives(Doubt, |s| match s {
        [1, 1] => "Error".into(),
        _ => product(s),
    });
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
fn true_stands_for_a_statement_and_false_for_its_denial() {
    let told = |[even, odd]: [&'static str; 2]| {
        move |s: &[i64]| format!("{}\n", pick(s[0] % 2 == 0, even, odd))
    };
    let (booleans, sentences) = (["¿Par? True", "¿Par? False"], ["Es par", "No es par"]);
    for [reference, [yes, no]] in [[booleans, sentences], [sentences, booleans]] {
        sheet(1, 1..=99, told(reference))
            .gives(Passes, told([yes, no]))
            .gives(Doubt, told([no, yes]));
    }
    sheet(1, 1..=99, told(sentences)).gives(Doubt, told(["¿Impar? True", "¿Impar? False"]));
}

#[test]
fn a_verdict_that_goes_with_a_value_is_not_passed_unsaid() {
    let told = |[even, odd]: [&'static str; 2]| {
        move |s: &[i64]| match s[0] % 2 {
            0 => format!("{even}Mitad: {}", s[0] / 2),
            _ => format!("{odd}Triple: {}", 3 * s[0]),
        }
    };
    sheet(1, 1..=99, told(["Es par\n", "Es impar\n"]))
        .gives(Passes, told(["Número par\n", "Número impar\n"]))
        .gives(Doubt, told(["", ""]))
        .gives(Wrong, told(["Es impar\n", "Es par\n"]));
}

#[test]
fn a_missing_else_is_wrong_where_the_first_verdict_follows_the_prompt() {
    let line = |s: &[i64], denial: &str| format!("{} {denial}es par\n", s[0]);
    let told = |s: &[i64]| format!("Número: {}", line(s, pick(s[0] % 2 == 0, "", "no ")));
    let then = |parity: i64, denial: &'static str| {
        move |s: &[i64]| told(s) + pick(s[0] % 2 == parity, &line(s, denial), "")
    };
    sheet(1, 1..=99, told)
        .gives(Wrong, then(1, ""))
        .gives(Wrong, then(0, "no "))
        .gives(Wrong, |s| pick(s[0] % 2 == 0, &told(s), "Número: ").into());
}

#[test]
fn a_rule_under_each_row_is_no_result() {
    let rows = |under: &'static str| {
        move |s: &[i64]| {
            (1..=s[0])
                .map(|n| format!("Cubo: {}\n{under}", n.pow(3)))
                .collect()
        }
    };
    for under in ["-----\n", "Siguiente fila\n"] {
        sheet(1, 1..=9, rows(under)).gives(Passes, rows(""));
    }
}

#[test]
fn a_sentence_in_the_singular_is_the_same_sentence() {
    let counted = |n: i64, one: &str, many: &str| format!("{n} {}", pick(n == 1, one, many));
    let time = |n: i64| {
        let [days, hours] = [
            counted(n / 5, "día", "días"),
            counted(n % 5, "hora", "horas"),
        ];
        format!("Son {days} y {hours}")
    };
    let plain = |n: i64| format!("Días: {}\nHoras: {}", n / 5, n % 5);
    sheet(1, 0..=19, |s| time(s[0]))
        .gives(Passes, |s| plain(s[0]))
        .gives(Wrong, |s| plain(s[0] + i64::from(s[0] % 5 == 1)));
    sheet(1, 0..=19, |s| plain(s[0])).gives(Passes, |s| time(s[0]));
    let verdict = |n: i64| format!("{} {}", n % 4, pick(n % 4 == 1, "gana", "pierde"));
    sheet(1, 0..=19, |s| verdict(s[0])).gives(Wrong, |s| format!("{} pierde", s[0] % 4 + 1));
}

#[test]
fn a_denial_may_be_said_in_other_words_if_the_statement_is_not() {
    let told =
        |[even, odd]: [&'static str; 2]| move |s: &[i64]| pick(s[0] % 2 == 0, even, odd).into();
    sheet(1, 1..=99, told(["El número es par", "El número no es par"]))
        .gives(Passes, told(["Es par", "Es impar"]))
        .gives(Doubt, told(["Es impar", "Es par"]))
        .gives(Doubt, told(["Nunca es par", "Es impar"]));
}

#[test]
fn beside_an_echo_a_fixed_number_is_no_result() {
    sheet(1, 1..=99, |s| format!("Ejercicio 4\nTienes {} años", s[0]))
        .gives(Passes, |s| format!("Tu edad es {}", s[0]))
        .gives(Wrong, |_| "Tu edad es 4".into());
}

#[test]
fn a_0_where_the_reference_has_no_value_is_a_doubt() {
    let count = |s: &[i64]| s.iter().filter(|&&n| n > 7).count();
    let counted = |s: &[i64]| format!("Aparece {} veces", count(s));
    for nothing in ["No está", ""] {
        sheet(3, 1..=9, |s| {
            pick(count(s) == 0, nothing, &counted(s)).into()
        })
        .gives(Doubt, counted)
        .gives(Wrong, |s| format!("Aparece {} veces", count(s).max(1)));
    }
}

#[test]
fn a_count_of_0_may_be_in_words_beside_its_empty_list() {
    let told = |none: &'static str| {
        move |s: &[i64]| {
            let large = Vec::from_iter(s.iter().filter(|&&n| n > 7).map(|n| n * 11));
            match large.len() {
                0 => none.into(),
                count => format!("Son {}\nHay {count} grandes", joined(large, " ")),
            }
        }
    };
    sheet(3, 1..=9, told("Hay 0 grandes")).gives(Doubt, told("No hay grandes"));
}

#[test]
fn the_singular_is_a_result_where_nothing_is_worked_out() {
    sheet(1, 1..=9, |s| {
        format!("Tienes {} {}", s[0], pick(s[0] == 1, "manzana", "manzanas"))
    })
    .gives(Wrong, |s| format!("Tienes {} manzanas", s[0]));
}

#[test]
fn a_count_in_place_of_a_yes_or_no_is_a_doubt() {
    let count = |s: &[i64], least: i64| s.iter().filter(|&&n| n >= least).count();
    sheet(3, 1..=9, |s| {
        pick(count(s, 7) > 0, "Alguno aprueba", "Nadie aprueba").into()
    })
    .gives(Doubt, |s| format!("Total: {}", count(s, 7)))
    .gives(Wrong, |s| format!("Total: {}", count(s, 8)))
    .gives(Wrong, |s| {
        format!(
            "Total: {}\n{}",
            count(s, 7),
            pick(count(s, 7) > 0, "Alguno aprueba", "")
        )
    });
}

#[test]
fn a_0_that_can_be_a_real_result_stands_for_no_sentence() {
    let quotient = |s: &[i64]| format!("Resultado: {}", s[0].checked_div(s[1]).unwrap_or(0));
    sheet(2, 0..=5, |s| {
        pick(s[1] == 0, "No se puede", &quotient(s)).into()
    })
    .gives(Wrong, quotient);
}

#[test]
fn an_ending_may_tell_two_sentences_apart() {
    let told = |texts: [&'static str; 2]| move |s: &[i64]| texts[s[0] as usize % 2].into();
    sheet(1, 1..=99, told(["Es trabajador", "Es trabajadora"]))
        .gives(Passes, told(["Eres trabajador", "Eres trabajadora"]))
        .gives(Wrong, told(["Eres trabajadora", "Eres trabajador"]));
}
