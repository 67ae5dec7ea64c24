//! The words around values, and the values that are no results.

use super::*;

/// `text` with these `values` for its `#`, its `%` and its `$`.
fn filled(text: &str, values: &[i64]) -> String {
    let marks = ['#', '%', '$'].into_iter().zip(values);
    marks.fold(text.into(), |text, (mark, value)| {
        text.replace(mark, &value.to_string())
    })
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
fn words_that_may_say_the_opposite_are_not_passed() {
    let extremes = |[high, low]: [&'static str; 2]| {
        move |s: &[i64]| format!("{high}: {}\n{low}: {}\n", max(s), min(s))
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
    .gives(Passes, told(["\n", "Doble: "]))
    .gives(Doubt, told(["\n", "Son "]));
    let verdict = |s: &[i64]| pick(s[0] + s[1] >= 12, "Aprobado", "Suspenso");
    sheet(2, 0..=10, |s| verdict(s).into()).gives(Passes, |s| {
        format!("Media: {}\n{}", (s[0] + s[1]) as f64 / 2.0, verdict(s))
    });
}

#[test]
fn a_loop_may_show_its_steps() {
    let total = |s: &[i64]| format!("El factorial es {}", (1..=s[0]).product::<i64>());
    let step = |n: i64| format!("Paso {n}: {}\n", (1..=n).product::<i64>());
    sheet(1, 1..=9, total).gives(Passes, |s| {
        (1..=s[0]).map(step).collect::<String>() + &total(s)
    });
}

#[test]
fn a_list_and_a_single_value_cannot_be_exchanged() {
    let told = |[each, all]: [&'static str; 2]| {
        move |s: &[i64]| {
            let divisors: Vec<_> = (1..=s[0]).filter(|n| s[0] % n == 0).collect();
            format!("{each}: {divisors:?}\n{all}: {}", divisors.len())
        }
    };
    sheet(1, 1..=99, told(["Divisores", "Cantidad"])).gives(Passes, told(["Lista", "Total"]));
}

#[test]
fn a_step_may_not_give_the_other_verdict() {
    let verdict = |s: &[i64]| pick(s[0] % 7 == 0, "Es divisible", "Sobra algo");
    let shown = |text: &'static str| {
        move |s: &[i64]| {
            let step = |n| format!("{text} {}\n", s[0] * 13 % (n + 100) + 200);
            (0..=s[0] % 3).map(step).collect::<String>() + verdict(s)
        }
    };
    sheet(1, 1..=99, |s| verdict(s).into())
        .gives(Passes, shown("Resto"))
        .gives(Doubt, shown("Es divisible, resto"));
}

#[test]
fn lists_of_the_same_values_are_told_apart_by_their_order() {
    let told = |[rising, falling]: [&'static str; 2]| {
        move |s: &[i64]| {
            let mut sorted = s.to_vec();
            sorted.sort();
            let reversed = joined(sorted.iter().rev().copied(), " ");
            format!("{rising}: {}\n{falling}: {reversed}\n", joined(sorted, " "))
        }
    };
    sheet(
        4,
        1..=99,
        told(["Lista ordenada", "Lista ordenada al revés"]),
    )
    .gives(Passes, told(["Así queda la lista ya ordenada", "Al revés"]))
    .gives(Wrong, told(["Lista ordenada al revés", "Lista ordenada"]));
}

#[test]
fn a_label_may_speak_of_another_result_too() {
    let told = |[each, all]: [&'static str; 2]| {
        move |s: &[i64]| {
            let divisors = || (1..=s[0]).filter(|n| s[0] % n == 0);
            format!(
                "{each}{}\n{all}{}",
                joined(divisors(), " "),
                divisors().sum::<i64>()
            )
        }
    };
    sheet(1, 2..=99, told(["Divisores: ", "Suma: "]))
        .gives(Passes, told(["", "Suma de los divisores: "]))
        .gives(Wrong, told(["Suma de los divisores: ", "Divisores: "]));
}

#[test]
fn one_clause_may_have_labels_before_its_values_and_after() {
    let sum = |s: &[i64]| s.iter().sum::<i64>();
    let told = |text: &'static str| {
        move |s: &[i64]| {
            let (even, odd) = evens(s);
            filled(text, &[even as i64, odd as i64, sum(s)])
        }
    };
    let wordings = [
        "Hay # cifras pares y % impares, que suman en total $.",
        "Pares: #\nImpares: %\nSuma: $",
        "Han sido leídos % números impares y # números pares\nSuma: $",
        "Has leído # pares y % impares\nSuma: $",
        "La suma da $ con % impares y # pares",
    ];
    for reference in wordings {
        let sheet = sheet(5, 1..=99, told(reference));
        for wording in wordings {
            sheet.gives(Passes, told(wording));
        }
        sheet
            .gives(Wrong, told("Pares: %\nImpares: #\nSuma: $"))
            .gives(
                Wrong,
                told("Han sido leídos # números impares y % números pares\nSuma: $"),
            )
            .gives(Wrong, told("Son % pares y # impares, que suman $"));
    }
}

#[test]
fn a_wording_settles_one_label_of_a_clause() {
    let told = |[high, low]: [&'static str; 2]| {
        move |s: &[i64]| format!("El {high} es {} y el {low} es {}", max(s), min(s))
    };
    let sheet = sheet(3, 1..=99, told(["mayor", "menor"]));
    let mismatch = sheet.mismatches(&told(["tope", "piso"])).remove(0).unwrap();
    let doubts = mismatch.difference.told.unwrap().doubts;
    let file: String = doubts
        .iter()
        .map(|doubt| Wordings::entry(doubt, true))
        .collect();
    sheet
        .with_wordings(&file)
        .gives(Passes, told(["tope", "piso"]))
        .gives(Doubt, told(["piso", "tope"]));
}

#[test]
fn an_abbreviation_is_a_label_also_before_an_equals_sign() {
    let told = |[area, volume]: [&'static str; 2]| {
        move |s: &[i64]| format!("{area}{}\n{volume}{}", 6 * s[0] * s[0], s[0].pow(3))
    };
    sheet(1, 1..=99, told(["Área: ", "Volumen: "]))
        .gives(Passes, told(["A = ", "V = "]))
        .gives(Doubt, told(["V = ", "A = "]));
}

#[test]
fn a_plural_is_no_other_label_than_its_singular() {
    let evens = |s: &[i64]| Vec::from_iter(s.iter().map(|n| n * 3).filter(|n| n % 2 == 0));
    sheet(5, 1..=99, |s| {
        let rows = evens(s).into_iter().map(|n| format!("{n} es bueno\n"));
        rows.collect::<String>() + &format!("Hay {} buenos", evens(s).len())
    })
    .gives(Passes, |s| {
        format!("Buenos: {:?}\nCantidad: {}", evens(s), evens(s).len())
    });
}

#[test]
fn feedback_names_a_value_by_the_words_on_its_own_side() {
    let told = |slip: i64| {
        move |s: &[i64]| format!("Son {} horas, {} minutos", s[0] / 60, s[0] % 60 + slip)
    };
    let mismatch = sheet(1, 100..=999, told(0))
        .mismatches(&told(100))
        .remove(0)
        .unwrap();
    assert_eq!(mismatch.difference.told.unwrap().label, "… minutos");
}

#[test]
fn a_unit_or_a_short_word_hides_no_exchange() {
    let told = |text: &'static str| move |s: &[i64]| filled(text, &[s[0] * 24, s[0] * 1440]);
    let wordings = [
        "Horas: #\nMinutos: %",
        "Son # horas = % minutos",
        "Dias: # é em horas e % é em minutos",
    ];
    for reference in wordings {
        let sheet = sheet(1, 1..=99, told(reference));
        for wording in wordings {
            sheet.gives(Passes, told(wording));
        }
        sheet.gives(Wrong, told("Minutos: #\nHoras: %"));
    }
}

#[test]
fn a_whole_line_settles_none_of_its_labels() {
    sheet(3, 1..=99, |s| {
        format!("El mayor es {} y el menor es {}", max(s), min(s))
    })
    .with_wordings("[[wording]]\nsays = 'Tope'\nmeans = 'El mayor es … y el menor es …'")
    .gives(Doubt, |s| format!("Tope: {}\nPiso: {}", max(s), min(s)));
}
