//! Decides which broken rules are mistakes of their own.
//!
//! Cases that [reduce](super::reduction) to the same failure are one mistake, of the first rule that has
//! it, unless one of them is seen to have left its own fault on the way there. The functions after
//! [`share_out`] are the exceptions to that, in either direction. Most of their examples are of a program that
//! picks a champion among students by their scores.

use std::collections::{BTreeMap, BTreeSet};

use super::Subject;
use super::reduction::{Failure, Reducer, Reduction, wanted};
use super::symptom::line;
use crate::grader::compare::Expectation;
use crate::grader::grading::evidence::{Fault, Stream};
use crate::grader::model::{Case, Outcome, Result, until_deadline};
use crate::grader::runner::Runner;

/// After this many examples, a crash or a limit that was shown already gets no other.
const ENOUGH_EXAMPLES: usize = 3;
/// How many of a rule's failing cases are searched for a fault that no later rule has.
const OTHER_CASES: usize = 6;

pub enum Blame {
    Own(Box<Failure>),
    SameAs(usize),
}

/// The blame of each broken rule, by its number.
pub fn share_out(subject: &Subject, reducer: &mut Reducer) -> Result<BTreeMap<usize, Blame>> {
    let (mut blames, mut reductions) = (BTreeMap::new(), Vec::new());
    for (&rule, (place, trial)) in &subject.results.failures {
        let failure = Failure {
            case: subject.exercise.rules[rule].cases[*place].clone(),
            trial: trial.clone(),
        };
        match plain_repeat(subject, rule, &failure, &reductions) {
            Some(earlier) => _ = blames.insert(rule, Blame::SameAs(earlier)),
            None => {
                let plainer = match reducer.0 {
                    Some(_) => until_deadline(plainer(subject, rule, &failure))?.flatten(),
                    None => None,
                };
                reductions.push((rule, reducer.reduce(plainer.unwrap_or(failure))?));
            }
        }
    }
    let mut shown: Vec<(usize, Reduction)> = Vec::new();
    for (rule, reduction) in &reductions {
        let mut own = keep_to_its_own(subject, reducer, *rule, reduction, &reductions)?;
        let mut earlier = shown
            .iter()
            .find(|(_, other)| other.root.is_twin_of(&own.root));
        if let Some((_, twin)) = earlier
            && reducer.need_different_values(twin, &own)?
        {
            (earlier, own) = (None, Reduction::none(own.cut));
        }
        let is_a_mix = subject.exercise.rules[*rule].is_combined;
        let earlier = earlier.or_else(|| {
            shown.iter().find(|(_, other)| {
                goes_through(&own.root, &other.root)
                    || (is_a_mix && other.root.manner() == own.root.manner())
            })
        });
        match earlier {
            Some((earlier, _)) => _ = blames.insert(*rule, Blame::SameAs(*earlier)),
            None => shown.push((*rule, own)),
        }
    }
    // A plain repeat may name a rule that has since been found to repeat another.
    for rule in Vec::from_iter(blames.keys().copied()) {
        if let Blame::SameAs(earlier) = blames[&rule]
            && let Some(&Blame::SameAs(first)) = blames.get(&earlier)
        {
            blames.insert(rule, Blame::SameAs(first));
        }
    }
    let own = |(rule, reduction): (_, Reduction)| (rule, Blame::Own(reduction.root.into()));
    blames.extend(shown.into_iter().map(own));
    Ok(blames)
}

/// The earlier rule that a failure repeats, where that can be told without reducing it. The two must go wrong in
/// the same manner, and in one that says nothing of the script: a slip in the wording, a wrong opening, any
/// failure of a combined rule, or a crash or a limit once there are enough examples.
///
/// Example: a program prints `campeon` for `campeón`, and so fails every rule that has a champion.
/// The first of them gets the example, and the others are said to fail in the same way.
fn plain_repeat(
    subject: &Subject,
    rule: usize,
    failure: &Failure,
    earlier: &[(usize, Reduction)],
) -> Option<usize> {
    let is_new = |&at: &usize| {
        let mut before = earlier[..at].iter();
        !before.any(|(_, other)| other.root.is_twin_of(&earlier[at].1.root))
    };
    let shows_anywhere = match failure.trial.outcome {
        _ if subject.exercise.rules[rule].is_combined => true,
        Outcome::Wording => true,
        Outcome::WrongAnswer => false,
        _ => (0..earlier.len()).filter(is_new).count() >= ENOUGH_EXAMPLES,
    };
    let opening = wrong_opening(subject, failure);
    let is_repeated = |other: &Failure| {
        other.manner() == failure.manner()
            && (shows_anywhere || (opening.is_some() && opening == wrong_opening(subject, other)))
    };
    let repeated = earlier.iter().find(|(_, other)| is_repeated(&other.root));
    repeated.map(|(rule, _)| *rule)
}

/// The place and the text of a wrong line, if it lies in the output that all the cases start with. No script
/// causes such a line, so all the rules that fail there have one mistake.
///
/// Example: every golden starts with `Hola`, and the program starts with `Adiós`.
/// Its rules fail on different scripts, and it is told of the greeting once.
fn wrong_opening(subject: &Subject, failure: &Failure) -> Option<(usize, Vec<u8>)> {
    let evidence = failure.trial.fault.as_ref()?;
    let Fault::Differs(Stream::Stdout, difference) = &evidence.fault else {
        return None;
    };
    let place = difference.expected.offset;
    let opens_every_case = |expected: &Expectation| {
        expected.golden.get(..=place).is_some_and(|opening| {
            let mut cases = subject.exercise.cases();
            cases.all(|case| case.expected.iter().any(|e| e.golden.starts_with(opening)))
        })
    };
    (evidence.expects_all_text && failure.case.expected.iter().any(opens_every_case))
        .then(|| (place, line(&difference.actual)))
}

/// Whether a wrong result comes of the same mistake as `bad_end`, which is a crash or a limit. A program that
/// reads an answer too many ends badly if the script ends there, and gives a wrong result if the script goes on.
/// So the longer script must start with all the answers of `bad_end` but its last.
///
/// Example: a program asks for the marks of a minor, whom it should skip, and runs out of input on `S 1 N`.
/// On `S 1 S 17 0 0 B N` it takes the next student's answers for those marks, and names the wrong champion.
fn goes_through(failure: &Failure, bad_end: &Failure) -> bool {
    let (outcome, answers) = (bad_end.trial.outcome, bad_end.answers());
    let start = answers.split_last().map_or(&[][..], |(_, start)| start);
    failure.trial.outcome == Outcome::WrongAnswer
        && (outcome == Outcome::Crashed || outcome.is_limit())
        && !start.is_empty()
        && failure.answers().len() > answers.len()
        && failure.answers().starts_with(start)
}

/// The reduction to show for `rule`. Simpler values can lead a case from its own fault to another rule's. That
/// is taken to have happened when both have one root, and only the other rule kept its parts and ties on the way.
/// This rule is then shown its cut if it lost parts, or else another of its cases if the other rule comes later.
///
/// Example: a program forgets to update the best score, and also lets the newcomer win a tie.
/// Three students show the first fault, but with scores of 0 two are enough, so the three are shown.
fn keep_to_its_own(
    subject: &Subject,
    reducer: &mut Reducer,
    rule: usize,
    reduction: &Reduction,
    all: &[(usize, Reduction)],
) -> Result<Reduction> {
    let owns = |(owner, other): &&(usize, Reduction)| {
        !subject.exercise.rules[*owner].is_combined
            && other.is_faithful()
            && other.root.is_twin_of(&reduction.root)
    };
    let owner = all.iter().filter(|_| !reduction.is_faithful()).find(owns);
    let other = match owner {
        Some(_) if reduction.has_lost_parts() => Some(Reduction::none(reduction.cut.clone())),
        Some((owner, _)) if *owner > rule => {
            until_deadline(another_fault(subject, reducer, rule, &reduction.root))?.flatten()
        }
        _ => None,
    };
    Ok(other.unwrap_or_else(|| reduction.clone()))
}

/// Another failing case of `rule`, reduced while it keeps its expected result. That result differs from the one
/// of `taken`, a root that belongs to a later rule, so the case cannot turn into that root.
///
/// Example: a program prefers the weaker student, and also lets the newcomer win a tie.
/// "The first is stronger" reduces to the tie, but "the second is stronger" cannot, and is shown.
fn another_fault(
    subject: &Subject,
    reducer: &mut Reducer,
    rule: usize,
    taken: &Failure,
) -> Result<Option<Reduction>> {
    for case in wrongly_answered(subject, rule).take(OTHER_CASES) {
        let Some(failure) = try_again(subject, case)? else {
            continue;
        };
        let cut = reducer.cut(failure)?;
        let result = wanted(&cut.trial).to_vec();
        if result != wanted(&taken.trial) {
            let other = reducer.simplify(cut, |trial| wanted(trial) == result)?;
            if other.is_faithful() {
                return Ok(Some(other));
            }
        }
    }
    Ok(None)
}

/// A failing case of the rule that is as long as `failure` and has fewer different answers, if there is one.
/// The fewer values differ, the fewer faults a case can touch, so its reduction is less likely to change fault.
///
/// Example: of two failing cases, one has students who differ in every score, and one only in strength.
/// The second is reduced, since only the comparison of strength can be what it fails for.
fn plainer(subject: &Subject, rule: usize, failure: &Failure) -> Result<Option<Failure>> {
    let variety = |case: &Case| BTreeSet::from_iter(case.input.stdin.split(|&b| b == b'\n')).len();
    let plainest = wrongly_answered(subject, rule)
        .filter(|case| case.input.stdin.len() == failure.case.input.stdin.len())
        .filter(|case| variety(case) < variety(&failure.case))
        .min_by_key(|case| variety(case));
    plainest.map_or(Ok(None), |case| try_again(subject, case))
}

fn wrongly_answered<'a>(subject: &Subject<'a>, rule: usize) -> impl Iterator<Item = &'a Case> {
    let rules = &subject.exercise.rules;
    let first: usize = rules[..rule].iter().map(|rule| rule.cases.len()).sum();
    let cases = rules[rule]
        .cases
        .iter()
        .zip(&subject.results.outcomes[first..]);
    cases.filter_map(|(case, &outcome)| {
        (outcome == Outcome::WrongAnswer && !case.is_hidden).then_some(case)
    })
}

/// Grading keeps the trial of only one case in each rule.
fn try_again(subject: &Subject, case: &Case) -> Result<Option<Failure>> {
    let mut runner = Runner::new(subject.launcher, subject.program)?;
    let limits = subject.short_limits(case);
    let trial = subject.judge.try_case(&mut runner, case, limits)?;
    let case = case.clone();
    Ok((trial.outcome == Outcome::WrongAnswer).then_some(Failure { case, trial }))
}
