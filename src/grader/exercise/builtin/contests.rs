//! The generated lists of students for Cáliz.
//!
//! Only the verdict shows. A champion who is wrongly replaced never comes back, so one list can hold
//! any number of students who must lose; but it proves only one win, the last.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::{Answers, words};
use crate::caliz::rules::{Capacidad, is_old_enough};
use crate::chance::Chance;

/// Inteligencia, fuerza and the place of a capacidad in `LETTERS`. The greater array wins.
type Student = [u32; 3];

const LETTERS: [&str; 3] = ["M", "R", "B"];

/// Where two rules meet. As designed cases, they would charge one bug to both.
const CROSSINGS: [&str; 8] = [
    "S 12 n 20 8 8 B",
    "S 20 3 3 M S 12 N S 20 8 8 B",
    "S 20 0 0 M S 20 0 0 M",
    "S 12 S 17 0 0 M S 12 S 17 0 0 M",
    "S 20 0 0 M S 20 0 0 R",
    "S 20 0 0 B S 20 0 1 M",
    "S 20 10 9 B S 20 10 10 M",
    "S 20 11 0 -1 0 x M",
];

pub fn generate(chance: &mut Chance) -> Vec<Answers> {
    let mut lists = Vec::from(CROSSINGS.map(String::from));
    lists.extend(every_answer().into_iter().chain(every_step()));
    lists.extend(crowds());
    for _ in 0..3 {
        lists.extend(ways_to_win().map(|way| narrow_win(chance, way)));
    }
    lists.extend(ways_to_win().flat_map(|way| wins_over_a_new_champion(chance, way)));
    lists.extend((0..72).map(|index| close_contest(chance, 2 + index % 6)));
    lists.extend([20, 40, 80].map(|size| close_contest(chance, size)));
    let finished = |list: &String| words(&format!("{list} N"));
    lists.iter().map(finished).collect()
}

/// To misjudge any age, key, score or letter changes the winner, or puts the answers out of step.
fn every_answer() -> [String; 4] {
    let each = |values: Vec<String>| values.join(" ");
    let age = |age| match is_old_enough(age) {
        true => format!("S {age} 5 5 R"),
        false => format!("S {age}"),
    };
    let keys = || ('!'..='~').map(String::from);
    let yes = keys().filter(|key| key != "N").map(|key| key + " 20 5 5 R");
    let no_letter = keys().filter(|key| Capacidad::parse(key).is_none());
    let no_letter = each(no_letter.collect());
    let no_score = each((-30..0).chain(11..=130).map(|n| n.to_string()).collect());
    let refusals = format!("S 20 {no_score} 5 {no_score} 5 {no_letter} R");
    [
        each((1..=130).map(age).collect()) + " S 20 6 5 R",
        each(yes.collect()) + " S 20 6 5 R",
        format!("{refusals} S 20 5 5 B"),
        format!("S 20 5 5 M {refusals} S 20 5 5 R"),
    ]
}

/// Each score beats the one below it, by the least margin.
fn every_step() -> impl Iterator<Item = String> {
    (0..10).zip(1..).flat_map(|(low, high)| {
        [
            [[low, 10, 2], [high, 0, 0], [low, 10, 2]],
            [[low, low, 2], [low, high, 0], [low, low, 2]],
            [[high, high, 0], [high, high, 1], [high, high, 1]],
        ]
        .map(plain)
    })
}

/// The longest lists that are scored: of minors, of champions, and of losers.
fn crowds() -> [String; 3] {
    let ranked = |rank: u32| [rank / 33, rank / 3 % 11, rank % 3];
    [
        "S 12 ".repeat(299) + "S 20 5 5 R",
        plain((0..300).map(ranked)),
        plain((63..363).rev().map(ranked)),
    ]
}

/// How a winner's two scores compare with the loser's, and the capacidad of each.
type Way = ([Ordering; 2], [u32; 2]);

fn ways_to_win() -> impl Iterator<Item = Way> {
    let scores = [
        [Greater, Less],
        [Greater, Equal],
        [Greater, Greater],
        [Equal, Greater],
        [Equal, Equal],
    ];
    let ways = |scores| (0..9).map(move |both| (scores, [both / 3, both % 3]));
    let wins = |(scores, [winner, loser]): &Way| *scores != [Equal, Equal] || winner > loser;
    scores.into_iter().flat_map(ways).filter(wins)
}

fn winner_and_loser(chance: &mut Chance, (scores, magic): Way) -> [Student; 2] {
    let [wit, strength] = scores.map(|order| two_scores(chance, order));
    [0, 1].map(|who| [wit[who], strength[who], magic[who]])
}

/// A champion, who may have replaced another, loses in that way. The winner must then withstand
/// close rivals, and an equal.
fn narrow_win(chance: &mut Chance, way: Way) -> String {
    let [winner, loser] = winner_and_loser(chance, way);
    let (before, between) = (chance.below(3), chance.below(2));
    let mut students = rivals(chance, loser, before);
    students.push(loser);
    students.extend(rivals(chance, loser, between));
    students.push(winner);
    students.extend(rivals(chance, winner, 4));
    students.push(winner);
    untidy(chance, students)
}

/// Wherever the old champion was better than the new, a third wins by one step in that value. A
/// program that has kept the old value misses it.
fn wins_over_a_new_champion(chance: &mut Chance, way: Way) -> Vec<String> {
    let [new, old] = winner_and_loser(chance, way);
    let list = |value: usize| {
        let mut third = new;
        third[value] += 1;
        plain([old, new, third])
    };
    (0..3).filter(|&at| old[at] > new[at]).map(list).collect()
}

/// Two scores in this order, often at a limit or one apart.
fn two_scores(chance: &mut Chance, order: Ordering) -> [u32; 2] {
    loop {
        let anywhere = chance.below(11);
        let first = *chance.pick(&[0, 10, anywhere, anywhere]);
        let second = near(chance, first);
        if first.cmp(&second) == order {
            return [first, second];
        }
    }
}

fn near(chance: &mut Chance, score: u32) -> u32 {
    let (below, above, anywhere) = (score.saturating_sub(1), 10.min(score + 1), chance.below(11));
    *chance.pick(&[score, score, below, above, anywhere, anywhere])
}

/// Students like the champion, and no better.
fn rivals(chance: &mut Chance, champion: Student, count: u32) -> Vec<Student> {
    let [wit, strength, _] = champion;
    let similar = || [near(chance, wit), near(chance, strength), chance.below(3)];
    let rivals = std::iter::repeat_with(similar).filter(|rival| *rival <= champion);
    rivals.take(count as usize).collect()
}

/// Students with only two or three values of each score between them, so that ties are common.
fn close_contest(chance: &mut Chance, size: usize) -> String {
    let wits = [(); 2].map(|()| chance.below(11));
    let strengths = [(); 3].map(|()| chance.below(11));
    let student = |_| {
        [
            *chance.pick(&wits),
            *chance.pick(&strengths),
            chance.below(3),
        ]
    };
    let students = (0..size).map(student).collect();
    untidy(chance, students)
}

fn data([wit, strength, magic]: Student) -> [String; 3] {
    let letter = LETTERS[magic as usize];
    [wit.to_string(), strength.to_string(), letter.into()]
}

fn plain(students: impl IntoIterator<Item = Student>) -> String {
    let entry = |student| format!("S 20 {} ", data(student).join(" "));
    students.into_iter().map(entry).collect()
}

/// The students, among minors, other ways to say yes, and answers that must be refused.
fn untidy(chance: &mut Chance, students: Vec<Student>) -> String {
    const YES: [&str; 7] = ["S", "S", "S", "S", "s", "n", "Y"];
    const NO_SCORE: [&str; 4] = ["11", "-1", "20", "-5"];
    const NO_LETTER: [&str; 4] = ["b", "r", "m", "X"];
    let mut answers: Vec<&str> = Vec::new();
    let students = Vec::from_iter(students.into_iter().map(data));
    for student in &students {
        while chance.below(8) == 0 {
            answers.extend([chance.pick(&YES), chance.pick(&["16", "16", "11"])]);
        }
        answers.push(*chance.pick(&YES));
        answers.push(*chance.pick(&["17", "17", "18", "25", "70"]));
        for (valid, mistakes) in student.iter().zip([NO_SCORE, NO_SCORE, NO_LETTER]) {
            while chance.below(12) == 0 {
                answers.push(*chance.pick(&mistakes));
            }
            answers.push(valid);
        }
    }
    answers.join(" ")
}
