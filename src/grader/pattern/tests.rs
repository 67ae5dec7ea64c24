//! The notation by example, and what holds of drawing, reading and shrinking for any pattern.

use std::collections::BTreeSet;

use super::*;
use crate::grader::model::Result;

/// Asks for a list of marks from 0 to 10, and refuses any other.
struct Marks;

impl Partner for Marks {
    fn talk(&mut self, _: Option<u64>, answer: &mut Answerer) -> Result<()> {
        while answer(b"Gracias. Otra nota? ").is_some_and(|line| line != b"N\n") {
            loop {
                match answer(b"De 0 a 10. Nota: ").as_deref() {
                    None => return Ok(()),
                    Some(b"11\n" | b"-1\n") => {}
                    Some(_) => break,
                }
            }
        }
        Ok(())
    }
}

const MARKS: &str =
    "{# Both pieces are in the first question.}\nota {0..10|-1|11}\n\nOtra nota {S|s|N}";
const LIST: &str = "{$n = 1..99}\n{repeat $n}\n{-1000..1000}\n{end}";

fn drawn(pattern: &Pattern, hints: &Hints, count: usize) -> Vec<Script> {
    let draw = |number| {
        pattern
            .write(&mut Drawer::new(1, number, hints, 400), &mut Marks, 400)
            .unwrap()
            .ok()
    };
    (0..count).filter_map(draw).collect()
}

fn text(script: &Script) -> String {
    String::from_utf8(script.text.clone()).unwrap()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().flat_map(str::parse).collect()
}

fn read(pattern: &Pattern, script: &str) -> Option<Script> {
    pattern
        .write(
            &mut Reader::new(pattern, script.as_bytes()),
            &mut Marks,
            400,
        )
        .unwrap()
        .ok()
}

/// Each pattern with all its scripts, `/` for each newline.
const EXAMPLES: &[(&str, &[&str])] = &[
    ("a {-1..1} }", &["a -1 }/", "a 0 }/", "a 1 }/"]),
    ("{-0.01..0.01}", &["-0.01/", "0.00/", "0.01/"]),
    ("{0.9..1}", &["0.9/", "1.0/"]),
    ("{08..10}", &["08/", "09/", "10/"]),
    (
        "{x..z}{\" \"..!}",
        &["x /", "y /", "z /", "x!/", "y!/", "z!/"],
    ),
    (
        "{ B | oso panda | 1..2 | -1 | 007 }",
        &["B/", "oso panda/", "1/", "2/", "-1/", "007/"],
    ),
    (
        r#"{" "|"\n"|""|"{"|"|..}\t\"\\"}"#,
        &[" /", "//", "/", "{/", "|..}\t\"\\/"],
    ),
    (
        "{$a = 1..3} {$a+1..3} {$a}",
        &["1 2 1/", "1 3 1/", "2 3 2/"],
    ),
    ("{$op = +|-}{$op}", &["++/", "--/"]),
    ("{$x = 0.1..0.2} {$x - 1}", &["0.1 -0.9/", "0.2 -0.8/"]),
    (
        "  {let $n = 0..2} {# no {1..9} \" line}\n{repeat $n}\n*\n{end}\n\nfin",
        &["/fin/", "*//fin/", "*/*//fin/"],
    ),
    (
        "{let $p = 1}\n{repeat 2}{$p = $p..2}{end}",
        &["11/", "12/", "22/"],
    ),
    (
        "{either}\na\n{or}\n{repeat 1..2}b{end}\n{or}\n{end}",
        &["a/", "b/", "bb/", ""],
    ),
    ("{1..2}\n\n \t\n{# a note}\n\n", &["1/", "2/"]),
    ("a\n{\"\"}\n\n", &["a//"]),
    ("{1..2} x {eof} {# a note}\n\n", &["1 x ", "2 x "]),
    ("{repeat 0..2}\na\n{end}\n{eof}", &["", "a", "a/a"]),
    ("a\n{repeat 0..1}b{end}{eof}", &["a/", "a/b"]),
    ("{eof}", &[""]),
    ("a \t\nb{\" \"} ", &["a/b /"]),
];

#[test]
fn a_pattern_draws_all_its_scripts_and_no_other_and_reads_each_back() {
    for (source, expected) in EXAMPLES {
        let pattern = Pattern::script_file(source).unwrap();
        let found = BTreeSet::from_iter(drawn(&pattern, &Hints::default(), 300).iter().map(text));
        let expected = BTreeSet::from_iter(expected.iter().map(|script| script.replace('/', "\n")));
        assert_eq!(found, expected, "{source}");
        for script in expected {
            assert_eq!(text(&read(&pattern, &script).expect(&script)), script);
            assert!(read(&pattern, &format!("?{script}")).is_none());
        }
    }
}

#[test]
fn a_mistake_has_its_line_its_column_and_its_cause() {
    let nested = "{repeat 1}".repeat(21);
    for (source, line, column, cause) in [
        ("1\nñu {9..1}", 2, 4, "is empty"),
        ("{1..9", 1, 1, "has no }"),
        ("{1..9}\u{A0}{1..9}", 1, 7, "U+00A0"),
        ("1{eof}\n2", 1, 2, "must be the last"),
        ("{repeat 2}{eof}{end}", 1, 11, "outside any block"),
        ("{1..9 {1..9}", 1, 1, "has no }"),
        ("{1-9}", 1, 1, "is no hole"),
        ("{1...9}", 1, 1, "cannot end in"),
        ("{0,5..1,5}", 1, 1, "cannot end in"),
        ("{1..5..9}", 1, 1, "two ends"),
        ("{10..z}", 1, 1, "from a number to a character"),
        ("{a||b}", 1, 1, "is empty"),
        ("{“a b”|c}", 1, 1, "straight double quotes"),
        (r#"{"\x"}"#, 1, 1, "only escapes"),
        ("{1..$n}", 1, 1, "$n has no value yet"),
        ("{$w = a|b}{repeat $w}{end}", 1, 11, "takes a count"),
        ("{$w = a|b}{1..$w}", 1, 11, "may be text"),
        ("{$n = 1..9}{$n*2}", 1, 12, "only an integer"),
        ("{let 1..9}", 1, 1, "let names a value"),
        ("a\n {repeat 3}\nb", 2, 2, "no {end}"),
        ("{end}", 1, 1, "to close"),
        ("{repeat 2}{or}{end}", 1, 11, "{either}"),
        (
            "{$n = 1..3000}\n{repeat $n}{repeat $n}x{end}{end}",
            2,
            1,
            "4 MiB",
        ),
        ("{repeat 99999999999999999999}{end}", 1, 1, "4 MiB"),
        (&nested, 1, 201, "20 deep"),
        ("{# nothing}", 1, 1, "is empty"),
    ] {
        let said = Pattern::script_file(source)
            .err()
            .expect(source)
            .to_string();
        assert!(
            said.starts_with(&format!("line {line}, column {column}:")) && said.contains(cause),
            "{source}: {said}"
        );
    }
    for (source, start) in [
        (
            "Edad: {1..9}\nNombre:",
            "line 2, column 8: the question needs",
        ),
        ("a {1}\na {2}", "line 2, column 3: an earlier line"),
        ("a {repeat 2}x\n{end}", "line 1, column 3: this block"),
    ] {
        let said = Pattern::dialogue(source).err().unwrap().to_string();
        assert!(said.starts_with(start), "{said}");
    }
}

#[test]
fn drawing_finds_what_uniform_draws_never_would() {
    let mut hints = Hints::default();
    hints.numbers.extend(Number::parse("777"));
    let lists = drawn(&Pattern::script(LIST).unwrap(), &hints, 1000);
    let lists = Vec::from_iter(
        lists
            .iter()
            .map(|script| numbers(&text(script))[1..].to_vec()),
    );
    let long = || lists.iter().filter(|list| list.len() >= 8);
    assert!(lists.iter().any(|list| list.len() == 99) && lists.iter().any(|list| list.len() == 1));
    assert!(long().any(|list| list.iter().all(|&value| value < 0)));
    assert!(long().any(|list| list.is_sorted_by(|a, b| a < b)));
    assert!(long().any(|list| {
        list.windows(3)
            .any(|run| run[0] == run[1] && run[1] == run[2])
    }));
    for value in [-1000, -1, 0, 1, 100, 776, 777, 778, 1000] {
        assert!(
            lists.iter().filter(|list| list.contains(&value)).count() >= 10,
            "{value}"
        );
    }
}

#[test]
fn a_dialogue_follows_its_partner_and_grows_long_once_its_ending_is_known() {
    let (pattern, mut hints) = (Pattern::dialogue(MARKS).unwrap(), Hints::default());
    let first = drawn(&pattern, &hints, 100);
    hints.learn_endings(first.iter());
    let scripts = drawn(&pattern, &hints, 400);
    let whole = regex::Regex::new(r"^([Ss]\n(11\n|-1\n)*([0-9]|10)\n)*N\n$").unwrap();
    for script in &scripts {
        assert!(whole.is_match(&text(script)), "{}", text(script));
        assert_eq!(read(&pattern, &text(script)).unwrap().text, script.text);
    }
    assert!(scripts.len() > 380 && scripts.iter().any(|script| script.answers > 200));
}

#[test]
fn a_question_that_no_line_matches_is_given_back() {
    let pattern = Pattern::dialogue("Otra {S}").unwrap();
    let unfit = pattern
        .write(&mut Replay::new(&[]), &mut Marks, 9)
        .unwrap()
        .unwrap_err();
    assert!(
        matches!(unfit, Unfit::Unanswered(question, script) if question == "De 0 a 10. Nota: " && script == b"S\n")
    );
}

struct Bug<'a, F>(&'a Pattern, F);

impl<F: FnMut(&[i64]) -> bool> Trier for Bug<'_, F> {
    fn write(&mut self, choices: &[Choice], most_answers: usize) -> Result<Option<Script>> {
        Ok(self
            .0
            .write(&mut Replay::new(choices), &mut Marks, most_answers)?
            .ok())
    }

    fn verdict(&mut self, script: &Script) -> Result<Verdict> {
        Ok(if self.1(&numbers(&text(script))) {
            Verdict::Fails
        } else {
            Verdict::Passes
        })
    }
}

/// Every failing draw among the first few must shrink to one of `smallest`.
#[track_caller]
fn shrinks_to(pattern: Pattern, fails: impl Fn(&[i64]) -> bool, smallest: &[&str]) {
    let mut scripts = drawn(&pattern, &Hints::default(), 600);
    scripts.retain(|script| fails(&numbers(&text(script))));
    assert!(!scripts.is_empty());
    for script in scripts.into_iter().take(12) {
        let small = text(&shrink(script.clone(), &mut Bug(&pattern, &fails)).unwrap());
        assert!(
            smallest.contains(&small.replace('\n', " ").trim()),
            "{small:?} from {:?}",
            text(&script)
        );
    }
}

#[test]
fn any_failing_script_shrinks_to_what_a_person_would_call_smallest() {
    let script = |source| Pattern::script_file(source).unwrap();
    let three = || script("{-999..999} {-999..999} {-999..999}");
    shrinks_to(
        three(),
        |v| v[0] == v[1] && v[1] > v[2],
        &["0 0 -1", "1 1 0"],
    );
    shrinks_to(three(), |v| v.iter().all(|&value| value < 0), &["-1 -1 -1"]);
    shrinks_to(
        three(),
        |v| v[0] < v[2] && v[2] < v[1],
        &["-1 1 0", "0 2 1"],
    );
    shrinks_to(script(LIST), |v| !v[1..].is_sorted(), &["2 0 -1", "2 1 0"]);
    shrinks_to(
        script(LIST),
        |v| v[1..].iter().sum::<i64>() > 500,
        &["1 501"],
    );
    shrinks_to(
        script(LIST),
        |v| v[0] == 99,
        &[&format!("99{}", " 0".repeat(99))],
    );
    shrinks_to(script("{1..100000}"), |v| v[0] >= 1234, &["1234"]);
    let matrix = script("{$f = 1..9} {$c = 1..9}\n{repeat $f}\n{repeat $c}{0..9} {end}\n{end}");
    shrinks_to(matrix, |v| v[2..].contains(&9), &["1 1 9"]);
    let dialogue = Pattern::dialogue(MARKS).unwrap();
    shrinks_to(
        dialogue,
        |v| v.windows(2).any(|pair| pair == [11, -1]),
        &["S 11 -1 0 N"],
    );
}

#[test]
fn shrinking_ends_whatever_the_verdicts_and_never_grows_a_script() {
    let pattern = Pattern::script(LIST).unwrap();
    for (seed, script) in (0..).zip(drawn(&pattern, &Hints::default(), 20)) {
        let (mut chance, mut tries) = (crate::chance::Chance::from_seed(seed), 0);
        let coin = |_: &[i64]| {
            tries += 1;
            chance.below(20) == 0
        };
        let small = shrink(script.clone(), &mut Bug(&pattern, coin)).unwrap();
        assert!(small.steps.len() <= script.steps.len() && tries <= 6000);
    }
}

#[test]
fn a_sketch_has_the_shape_and_the_ranges_of_its_scripts_and_reads_each() {
    for (scripts, expected) in [
        (&["3 4/", "-1 2.5/"][..], "{-1..3} {2.5..4.0}/"),
        (&["3", "5"], "{3..5}/{eof}/"),
        (&["3", "5/"], "{3..5}/"),
        (&[""], "{eof}/"),
        (&["/"], "{\"\"}/"),
        (&["2/7/9/", "1/0/"], "{$n = 1..2}/{repeat $n}/{0..9}/{end}/"),
        (
            &["2/7 9/", "1/0/"],
            "{$n = 1..2}/{0..9}{repeat $n-1} {0..9}{end}/",
        ),
        (
            &["5/8/fin/", "fin/"],
            "{repeat 0..2}/{5..8}/{end}/{\"fin\"}/",
        ),
        (&["a {b}/", "c \"/"], "{a|c} {\"{b}\"|\"\\\"\"}/"),
    ] {
        let scripts = Vec::from_iter(scripts.iter().map(|script| script.replace('/', "\n")));
        let sketch = sketch::script(&scripts);
        assert_eq!(sketch.replace('\n', "/"), expected);
        let pattern = Pattern::script_file(&sketch).unwrap();
        // A whole number in a column of decimals is written with their places.
        for script in scripts.iter().filter(|script| *script != "3 4\n") {
            assert!(read(&pattern, script).is_some(), "{script:?} in {sketch}");
        }
    }
}

#[test]
fn questions_that_differ_in_a_number_are_one_line_of_a_sketch() {
    let asked = [
        ("Nota 1 de 2:", "7"),
        ("Nota 2 de 2:", "10"),
        ("Otra?", "S"),
        ("Otra?", "N"),
    ];
    let mut answers = indexmap::IndexMap::<String, Vec<String>>::new();
    for (question, answer) in asked {
        answers
            .entry(question.into())
            .or_default()
            .push(answer.into());
    }
    assert_eq!(sketch::dialogue(&answers), "Nota {7..10}\nOtra? {S|N}\n");
}

#[test]
fn a_script_with_a_last_newline_is_not_of_a_pattern_with_eof() {
    let pattern = Pattern::script("{1..9}{eof}").unwrap();
    assert!(read(&pattern, "3").is_some());
    assert!(read(&pattern, "3\n").is_none());
    assert!(Pattern::dialogue("Otra? {eof}").is_err());
}

#[test]
fn a_question_matches_whatever_its_accents_and_spaces_on_either_side() {
    struct AsksOnce(&'static str);
    impl Partner for AsksOnce {
        fn talk(&mut self, _: Option<u64>, answer: &mut Answerer) -> Result<()> {
            answer(self.0.as_bytes());
            Ok(())
        }
    }
    let spellings = [
        "Tu número:",
        "Tu nu\u{301}mero:",
        "Tu\u{A0}número:",
        "Tu\u{202F}nú\u{200B}mero:",
    ];
    for written in spellings {
        let pattern = Pattern::dialogue(&format!("{written} {{7}}")).unwrap();
        for printed in spellings {
            let script = pattern.write(&mut Replay::new(&[]), &mut AsksOnce(printed), 1);
            assert_eq!(text(&script.unwrap().unwrap()), "7\n");
        }
    }
}

#[test]
fn every_character_of_a_probe_counts() {
    for (source, script) in [("a\u{A0}b \n\n", "a\u{A0}b \n\n"), ("a{eof}\n\n", "a")] {
        let pattern = Pattern::script(source).unwrap();
        assert_eq!(text(&drawn(&pattern, &Hints::default(), 1)[0]), script);
    }
}
