//! The oracle's scripts: thousands, all decided by the assignment, made without the grader's code.

use proptest::strategy::{Strategy, ValueTree};
use proptest::string::string_regex;
use proptest::test_runner::TestRunner;

pub fn caliz() -> Vec<String> {
    let everyone = students(&Vec::from_iter(0..=10));
    let mut lists = vec![String::new()];
    lists.extend(everyone.iter().cloned());
    // Each student beats the next worse one, and withstands up to 299 who are no better.
    lists.extend(everyone.windows(2).map(<[_]>::concat));
    for (rank, champion) in everyone.iter().enumerate() {
        let rivals = everyone[..=rank].iter().rev().take(299);
        lists.push([champion].into_iter().chain(rivals).cloned().collect());
    }
    lists.extend(sequences(&students(&[0, 1, 9, 10]), 2));
    lists.extend(sequences(
        &[students(&[0, 10]), vec!["S 16 ".into()]].concat(),
        3,
    ));
    lists.extend((1..=200).map(|age| match age {
        ..17 => format!("S {age} S 17 0 0 M "),
        _ => format!("S {age} 0 0 M "),
    }));
    for rival in ["S 16 ", "S 17 5 5 R "] {
        lists.extend(
            (0..300)
                .step_by(13)
                .map(|n| rival.repeat(n) + "S 17 5 5 B "),
        );
    }
    let score = "((-1|11|-[1-9][0-9]?|1[1-9]|[2-9][0-9]{1,2}) ){0,2}([0-9]|10|[45]) ";
    let adult = format!("(17|[2-9][0-9]{{1,2}}) ({score}){{2}}([!-AC-LN-QS-~] ){{0,2}}[BRM] ");
    let list = format!("((S|[!-MO-~]) ([1-9] |1[0-6] |{adult}|{adult})){{1,8}}");
    lists.extend(random(&list, 1500));
    in_lines(lists.into_iter().map(|list| list + "N"))
}

/// Answers after the winning one are left unread.
pub fn treinta() -> Vec<String> {
    let answers = ["1 ", "2 ", "3 ", "0 ", "4 "].map(String::from);
    let mut games = Vec::new();
    // Every way to open, and every way to close from 26 on either turn.
    for before in ["", "3 3 3 3 3 3 3 3 2 ", "3 3 3 3 3 3 3 3 1 1 "] {
        let middles = sequences(&answers, 4).into_iter();
        games.extend(middles.map(|middle| format!("{before}{middle}{}", "3 ".repeat(10))));
    }
    let game = "((-?[4-9] |0 |-[1-3] |-?[1-9][0-9]{1,2} ){0,2}[123] ){30}";
    games.extend(random(game, 500).chain(random("([123] ){30}", 500)));
    in_lines(games.into_iter())
}

/// All who have these scores, from worst to best.
fn students(scores: &[u8]) -> Vec<String> {
    let pairs = scores
        .iter()
        .flat_map(|a| scores.iter().map(move |b| (a, b)));
    let three = |(wit, strength)| ['M', 'R', 'B'].map(|c| format!("S 17 {wit} {strength} {c} "));
    pairs.flat_map(three).collect()
}

fn sequences(parts: &[String], length: usize) -> Vec<String> {
    (0..length).fold(vec![String::new()], |starts, _| {
        let longer = |start: String| parts.iter().map(move |part| format!("{start}{part}"));
        starts.into_iter().flat_map(longer).collect()
    })
}

fn random(pattern: &str, count: usize) -> impl Iterator<Item = String> + use<> {
    let (strategy, mut runner) = (string_regex(pattern).unwrap(), TestRunner::deterministic());
    (0..count).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

/// One answer a line, and the kinds of script mixed, so that a difference turns up early.
fn in_lines(scripts: impl Iterator<Item = String>) -> Vec<String> {
    let mut numbered = Vec::from_iter(scripts.enumerate());
    numbered.sort_by_key(|(number, _)| number % 397);
    let lines = |(_, script): (_, String)| script.trim_end().replace(' ', "\n") + "\n";
    numbered.into_iter().map(lines).collect()
}
