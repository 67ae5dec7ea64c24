//! Who is grouped with whom, what is put before the teacher, and a class that contradicts a golden.

use crate::class::classroom::{NO_NEGATIVES, RIGHT, SUBTRACTS};
use crate::support::workspace::Workspace;

#[test]
fn one_bug_in_any_words_is_one_group_whatever_rules_it_breaks_and_another_answer_is_another() {
    let class = Workspace::new();
    class.write("ex/exercise.toml", "compare = 'results'");
    for (rule, n) in [("a", 3), ("a", 4), ("b", 6), ("b", 8), ("c", 9), ("c", 12)] {
        let golden = format!("La suma es {}\n", n * (n + 1) / 2);
        class
            .write(format!("ex/{rule}/{n}.in"), format!("{n}\n"))
            .write(format!("ex/{rule}/{n}.out"), golden);
    }
    for (name, says) in [
        ("ana", "La suma es $((n * (n - 1) / 2))"),
        ("bea", "Total: $((n * (n - 1) / 2)).0"),
        ("cai", "La suma es $((n * n))"),
        ("dan", "Da $((n * (n + 1) / 2))"),
    ] {
        class.script(&format!("subs/{name}"), &format!("read n; echo \"{says}\""));
    }
    class.class(&[]);
    let mut mistakes = class.mistakes();
    mistakes[0] = mistakes[0].replace("bea ana", "ana bea");
    assert_eq!(mistakes, ["2 a ana bea", "1 a cai"]);
    assert!(
        class
            .read("out/index.html")
            .contains("También incumple: b, c")
    );
}

#[test]
fn programs_that_do_not_build_are_grouped_by_their_first_error() {
    let class = Workspace::with_sum();
    class
        .write("subs/ana.c", "int main(void) { return 0 }")
        .write("subs/bea.c", "\n\nint main(void) { return 100 }")
        .write("subs/cai.c", "int main(void) { return x; }")
        .class(&[]);
    assert_eq!(
        class.mistakes(),
        ["2 no compila ana bea", "1 no compila cai"]
    );
}

#[test]
fn the_teacher_alone_is_shown_a_hidden_case() {
    let class = Workspace::with_sum();
    class
        .write("ex/secret/b.in", "-31 41\n")
        .write("ex/secret/b.out", "10\n")
        .write("subs/ana", NO_NEGATIVES)
        .class(&[]);
    let page = class.read("out/index.html");
    assert_eq!(page.matches("<pre>\n-31 41⏎</pre>").count(), 2);
    assert!(page.contains("El programa dice:</figcaption><pre>\n72</pre>"));
    for name in ["feedback/ana.txt", "results/ana.json"] {
        assert!(!class.read(format!("out/{name}")).contains("31 41"));
    }
}

#[test]
fn a_case_that_most_answer_in_one_other_way_is_reported_with_its_script() {
    let class = Workspace::new();
    class.with_signs("ex").write("ex/negativos/a.out", "7\n");
    for (name, program) in [
        ("a", RIGHT),
        ("b", RIGHT),
        ("c", RIGHT),
        ("d", SUBTRACTS),
        ("e", NO_NEGATIVES),
    ] {
        class.write(format!("subs/{name}"), program);
    }
    class.class(&[]).says(
        "3 of 5 students give one same other answer to negativos/a; check its golden, and the statement\n  \
         The script:\n    -3 4⏎\n  The golden:\n    7\n  They print:\n    1\n",
    );
    let page = class.read("out/index.html");
    assert!(
        page.find("3 de 5 dan una misma respuesta").unwrap()
            < page.find("id=\"overview\"").unwrap()
    );
    // Most still fail it, but only half agree.
    let ran = class.write("subs/f", SUBTRACTS).class(&[]);
    assert!(!ran.stdout.contains("other answer"));
}

#[test]
fn zeros_that_may_be_the_exercises_fault_are_queued_until_they_are_marked() {
    let class = Workspace::with_sum();
    class
        .script("subs/ana", "read a b; echo \"Suma: $((a + b))\"")
        .script("subs/bea", "read a && read b || exit 1")
        .script("subs/cai", "echo 12")
        .write("subs/dan.pdf", "%PDF");
    let queued = || {
        class.class(&["--lang", "en"]);
        let page = class.read("out/index.html");
        let texts = [
            "would have more with compare",
            "crashes in every case",
            "No program was found",
        ];
        texts.map(|text| page.contains(text))
    };
    assert_eq!(queued(), [true; 3]);
    class.write("out/adjustments.csv", "student,score\nbea,+0\n");
    assert_eq!(queued(), [true, false, true]);
}
