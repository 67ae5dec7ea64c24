//! The Cáliz exercise: smaller lists of students, and probes.

use include_dir::include_dir;

use super::{Answers, Builtin, Probe, contests, cuts, transcript};
use crate::caliz::rules::{Capacidad, Score, is_old_enough};
use crate::caliz::{dialogue, text};

pub static EXERCISE: Builtin = Builtin {
    name: "caliz",
    files: &include_dir!("$CARGO_MANIFEST_DIR/fixtures/caliz/assignment"),
    questions: &[text::FIRST_QUESTION, text::NEXT_QUESTION],
    goldens: |script| Vec::from_iter(transcript(script, dialogue::choose_champion)),
    generate: contests::generate,
    simplify,
    illustrates,
    probes: &PROBES,
};

/// What an answer is to the dialogue.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It opens a student.
    Yes,
    Needed,
    /// It is refused and asked again.
    Refused,
    Stop,
    LeftOver,
}

fn roles(answers: &[String]) -> Vec<Role> {
    let is_score = |answer: &str| Score::parse(answer).is_some();
    let is_letter = |answer: &str| Capacidad::parse(answer).is_some();
    let (mut roles, mut rest) = (Vec::new(), answers.iter());
    while rest.next().is_some_and(|answer| answer != "N") {
        roles.extend([Role::Yes, Role::Needed]);
        if rest
            .next()
            .and_then(|age| age.parse().ok())
            .is_some_and(is_old_enough)
        {
            for is_valid in [is_score, is_score, is_letter] {
                let refused = rest.by_ref().take_while(|answer| !is_valid(answer));
                roles.extend(refused.map(|_| Role::Refused).chain([Role::Needed]));
            }
        }
    }
    roles.push(Role::Stop);
    roles.resize(answers.len(), Role::LeftOver);
    roles
}

fn simplify(answers: Answers) -> Box<dyn Iterator<Item = Answers>> {
    let roles = roles(&answers);
    let with_role = |wanted: &[Role]| {
        Vec::from_iter((0..roles.len()).filter(|&at| wanted.contains(&roles[at])))
    };
    let starts = with_role(&[Role::Yes, Role::Stop]);
    let (refused, left_over) = (with_role(&[Role::Refused]), with_role(&[Role::LeftOver]));
    let mut plain_yes = answers.clone();
    for at in with_role(&[Role::Yes]) {
        plain_yes[at] = "S".into();
    }
    let plain_yes = (plain_yes != answers).then_some(plain_yes);

    // Each removal is a sorted list of places.
    let students =
        cuts(starts.len() - 1).map(move |cut| Vec::from_iter(starts[cut.start]..starts[cut.end]));
    let mistakes = cuts(refused.len()).map(move |cut| refused[cut].to_vec());
    let tails = cuts(left_over.len()).map(move |cut| left_over[cut].to_vec());
    let without = move |places: Vec<usize>| {
        let kept = answers
            .iter()
            .enumerate()
            .filter(|(at, _)| places.binary_search(at).is_err());
        kept.map(|(_, answer)| answer.clone()).collect()
    };
    Box::new(
        tails
            .chain(students)
            .chain(mistakes)
            .map(without)
            .chain(plain_yes),
    )
}

fn illustrates(rule: &str, answers: &[String]) -> bool {
    let roles = roles(answers);
    let count = |role, test: fn(&str) -> bool| {
        let pairs = roles.iter().zip(answers);
        pairs
            .filter(|&(&own, answer)| own == role && test(answer))
            .count()
    };
    let students = count(Role::Yes, |_| true);
    let competitors = count(Role::Needed, |answer| Capacidad::parse(answer).is_some());
    let has_refusal = roles.contains(&Role::Refused);
    match rule {
        "edad" => {
            students > competitors || count(Role::Needed, |age| age == "17" || age.len() > 2) > 0
        }
        "menores" => students > competitors,
        "primer-alumno" => count(Role::Needed, |score| score == "0") > 0,
        "inteligencia" | "fuerza" | "capacidad" | "empate" => competitors >= 2,
        "nuevo-campeon" => competitors >= 3,
        "rango-inteligencia" | "rango-fuerza" => {
            has_refusal || count(Role::Needed, |score| matches!(score, "0" | "10")) > 0
        }
        "rango-capacidad" => has_refusal,
        "continuar" => count(Role::Yes, |yes| yes != "S") > 0 || roles.contains(&Role::LeftOver),
        "lista-larga" => students > 3,
        _ => true,
    }
}

static PROBES: [Probe; 6] = [
    Probe {
        about: "una edad de 0 o menos",
        about_en: "an age of 0 or less",
        script: || "S 0 S -3 S 20 5 5 R N".into(),
    },
    Probe {
        about: "palabras donde va una letra",
        about_en: "words where a letter goes",
        script: || "Si 20 3 3 M Si 20 8 8 B No".into(),
    },
    Probe {
        about: "letras donde va un número",
        about_en: "letters where a number goes",
        script: || "S veinte 20 x 5 5 R N".into(),
    },
    Probe {
        about: "números con ceros a la izquierda",
        about_en: "numbers with leading zeros",
        script: || "S 017 08 09 R S 020 07 010 B N".into(),
    },
    Probe {
        about: "una entrada que se acaba antes de tiempo",
        about_en: "input that ends early",
        script: || "S 20 5".into(),
    },
    Probe {
        about: "70.000 alumnos",
        about_en: "70,000 students",
        script: || "S 20 3 3 M ".repeat(69_999) + "S 20 8 8 B N",
    },
];
