//! Judges one output under a reading.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::equation;
use super::habits::{Habits, Holds};
use super::reading::{Answer, Reading};
use super::reference::{Results, Sentence};
use super::style::{FEW, Item, Output, Script};
use super::value::{Likeness, Strictness, Value};
use super::wordings::Wordings;
use super::words::Words;
use crate::grader::compare::difference::{Doubt, Told};
use crate::grader::compare::{Cause, Difference, Mismatch};

/// What programming languages print for a value that is not there.
const NO_VALUE: [&str; 5] = ["none", "null", "nan", "undefined", "nil"];
/// So many of the script's and the golden's values are searched for one that is only repeated.
const REPEATED: usize = 64;

/// So many doubts of one case are listed.
const DOUBTS: usize = 12;

/// One output beside its golden.
pub struct Comparing<'a> {
    wordings: &'a Wordings,
    results: &'a Results,
    reading: &'a Reading,
    strictness: Strictness,
    answer: Answer<'a>,
    script: Script,
    golden: Output,
    output: Output,
}

/// A clause by its number, and the value in it if one is meant.
type Place = (usize, Option<Range<usize>>);

/// Something that is not as it should be.
struct Finding {
    likeness: Likeness,
    expected: Option<Place>,
    found: Option<Place>,
    /// It rests on words, so `wordings.toml` may overrule it.
    is_open: bool,
}

impl Finding {
    fn wrong(expected: Option<Place>, found: Option<Place>) -> Self {
        Self {
            likeness: Likeness::Different,
            expected,
            found,
            is_open: false,
        }
    }

    fn open(likeness: Likeness, expected: Option<usize>, found: usize) -> Self {
        Self {
            likeness,
            expected: expected.map(whole),
            found: Some(whole(found)),
            is_open: true,
        }
    }
}

fn whole(clause: usize) -> Place {
    (clause, None)
}

fn place(item: &Item) -> Place {
    (item.clause, Some(item.place.clone()))
}

impl<'a> Comparing<'a> {
    pub(super) fn new(
        results: &'a Results,
        wordings: &'a Wordings,
        reading: &'a Reading,
        strictness: Strictness,
        answer: Answer<'a>,
    ) -> Self {
        let script = Script::new(answer.script);
        let golden = results.style.cut(&script, answer.golden);
        let script = Results::given(script, &golden);
        let output = reading.style.cut(&script, answer.output);
        Self {
            wordings,
            results,
            reading,
            strictness,
            answer,
            script,
            golden,
            output,
        }
    }

    /// The first wrong result, or else the first doubt.
    pub fn mismatch(&self) -> Option<Mismatch> {
        let mut findings = self.in_values();
        if !self.strictness.only_numbers {
            findings.extend(self.in_sentences());
        }
        findings.extend(self.in_the_rest());
        let mut settled = Vec::from_iter(findings.into_iter().map(|finding| self.settle(finding)));
        settled.retain(|finding| finding.likeness != Likeness::Same);
        settled.sort_by_key(|finding| {
            (
                finding.likeness == Likeness::Doubtful,
                finding
                    .expected
                    .as_ref()
                    .map_or(usize::MAX, |place| place.0),
            )
        });
        settled.truncate(DOUBTS);
        Some(self.describe(settled.first()?, &settled))
    }

    /// The places of the clauses that hold results, in the golden and in the output, each as the starts of its tokens and its end.
    pub fn result_clauses(&self) -> [Vec<(Vec<usize>, usize)>; 2] {
        let with_values = HashSet::<usize>::from_iter(
            self.output
                .items
                .iter()
                .filter(|item| self.reading.lists.of_slot.contains_key(&item.slot))
                .map(|item| item.clause),
        );
        let tells = |at: usize| {
            with_values.contains(&at)
                || self
                    .reading
                    .meanings
                    .telling
                    .contains(&self.output.clauses[at].shape)
        };
        let places = |output: &Output, tells: &dyn Fn(usize) -> bool| {
            let clauses = output
                .clauses
                .iter()
                .enumerate()
                .filter(|&(at, _)| tells(at));
            Vec::from_iter(clauses.map(|(_, clause)| {
                (
                    output.tokens[clause.tokens.clone()]
                        .iter()
                        .map(|token| token.place.start)
                        .collect(),
                    clause.place.end,
                )
            }))
        };
        [
            places(&self.golden, &|at| {
                self.results.tells(self.golden.clauses[at].shape)
            }),
            places(&self.output, &tells),
        ]
    }

    fn counts(&self, item: &Item) -> bool {
        !self.strictness.only_numbers || item.value.number().is_some()
    }

    fn in_values(&self) -> Vec<Finding> {
        let (lists, mut by_list) = (
            &self.reading.lists,
            BTreeMap::<usize, [Vec<&Item>; 2]>::new(),
        );
        for (side, (output, list_of)) in [
            (&self.golden, &lists.of_role),
            (&self.output, &lists.of_slot),
        ]
        .into_iter()
        .enumerate()
        {
            for item in output.items.iter().filter(|item| self.counts(item)) {
                if let Some(&list) = list_of.get(&item.slot) {
                    by_list.entry(list).or_default()[side].push(item);
                }
            }
        }
        let mut findings = Vec::new();
        for [mut expected, mut found] in by_list.into_values() {
            let is_said_again = |again: &[&Item]| {
                again.len() == expected.len()
                    && again.iter().zip(&found).all(|(again, first)| {
                        again.value == first.value && self.is_always_repeated(again.clause)
                    })
            };
            let is_one_clause = expected
                .first()
                .is_some_and(|first| first.clause == expected[expected.len() - 1].clause);
            if is_one_clause
                && found
                    .chunk_by(|one, next| one.clause == next.clause)
                    .all(is_said_again)
            {
                found.truncate(expected.len());
            }
            if self.strictness.any_order {
                let has_rows = expected
                    .windows(2)
                    .any(|pair| pair[0].clause != pair[1].clause)
                    && expected
                        .windows(2)
                        .any(|pair| pair[0].clause == pair[1].clause);
                [expected, found] = [expected, found].map(|items| sorted(&items, has_rows));
            }
            findings.extend(
                expected
                    .iter()
                    .zip(&found)
                    .filter_map(|(expected, found)| self.in_value(expected, found)),
            );
            let (missing, extra) = (expected.get(found.len()), found.get(expected.len()));
            // A number that only one golden has may be part of a message, such as the 10 of `from 0 to 10`.
            let is_rare = |item: &&&Item| {
                self.results.habits.cases >= FEW
                    && self.results.habits.slots[&item.slot].lists.len() == 1
            };
            if let (Some(item), Some(said)) = (
                missing.filter(is_rare),
                self.output.clauses.len().checked_sub(1),
            ) {
                findings.push(Finding::open(Likeness::Doubtful, Some(item.clause), said));
            } else if missing.or(extra).is_some() {
                findings.push(Finding::wrong(
                    missing.map(|item| place(item)),
                    extra.map(|item| place(item)),
                ));
            }
        }
        findings
    }

    fn in_value(&self, expected: &Item, found: &Item) -> Option<Finding> {
        let mut links = self.reading.lists.links.iter();
        let link = links.find(|link| (link.role, link.slot) == (expected.slot, found.slot));
        let own = link.map_or(self.reading.habits.slots[&found.slot].spelling, |link| {
            link.spelling
        });
        let golden = self.results.habits.slots[&expected.slot].spelling;
        let mut likeness = self
            .strictness
            .likeness((&expected.value, golden), (&found.value, own));
        if let Value::Drawing(_) = found.value
            && let (Some(one), Some(other)) = (
                indent(self.answer.golden, expected),
                indent(self.answer.output, found),
            )
            && one != other
            && likeness == Likeness::Same
        {
            likeness = Likeness::Doubtful;
        }
        let is_false = |output: &Output, item: &Item| {
            equation::ends_falsely(
                &output.tokens[output.clauses[item.clause].tokens.start..=item.token],
            )
        };
        let mut label = link.map_or(Likeness::Same, |link| link.label);
        let opens_its_clause = self
            .output
            .items_of(found.clause)
            .iter()
            .find(|item| self.reading.lists.of_slot.contains_key(&item.slot))
            .is_some_and(|first| first.token == found.token);
        if label == Likeness::Same
            && opens_its_clause
            && !self.strictness.only_numbers
            && self.have_other_echoes(expected.clause, found.clause)
        {
            label = Likeness::Doubtful;
        }
        if likeness == Likeness::Different {
            Some(Finding::wrong(Some(place(expected)), Some(place(found))))
        } else if is_false(&self.output, found) && !is_false(&self.golden, expected) {
            Some(Finding::open(
                Likeness::Different,
                Some(expected.clause),
                found.clause,
            ))
        } else if label != Likeness::Same {
            Some(Finding::open(label, Some(expected.clause), found.clause))
        } else {
            let doubt = Finding {
                is_open: found.value.number().is_none(),
                ..Finding::open(likeness, Some(expected.clause), found.clause)
            };
            (likeness == Likeness::Doubtful).then_some(doubt)
        }
    }

    fn in_sentences(&self) -> Vec<Finding> {
        let (sentences, mut findings) = (&self.results.sentences, Vec::new());
        let (mut expected, mut found) = (Vec::new(), Vec::new());
        for (at, clause) in self.golden.clauses.iter().enumerate() {
            expected.extend(
                sentences
                    .iter()
                    .position(|sentence| sentence.shapes[0] == clause.shape)
                    .map(|number| (number, at)),
            );
        }
        for (at, clause) in self.output.clauses.iter().enumerate() {
            let meanings = self
                .reading
                .meanings
                .all
                .iter()
                .filter(|meaning| meaning.shape == clause.shape);
            found.extend(meanings.map(|meaning| (meaning.sentence, at, meaning.words)));
        }
        // Sentences that are said once may come in any order. Those of a loop keep theirs.
        let rank = |number: usize| {
            let repeats = !self.strictness.any_order
                && sentences[number].counts.values().any(|&count| count > 1)
                && !sentences[number].is_constant;
            if repeats { 0 } else { number + 1 }
        };
        let mut by_rank = BTreeMap::<usize, (Vec<_>, Vec<_>)>::new();
        expected
            .into_iter()
            .for_each(|one| by_rank.entry(rank(one.0)).or_default().0.push(one));
        found
            .into_iter()
            .for_each(|one| by_rank.entry(rank(one.0)).or_default().1.push(one));
        let (mut missing, mut extra) = (None, None);
        for (expected, mut found) in by_rank.into_values() {
            if expected.len() == 1 && !sentences[expected[0].0].is_constant {
                found.dedup_by(|again, first| {
                    again.0 == first.0 && self.is_always_repeated(again.1)
                });
            }
            let same = expected
                .iter()
                .zip(&found)
                .take_while(|(one, other)| one.0 == other.0)
                .count();
            for (&(_, meant), &(_, said, words)) in expected[..same].iter().zip(&found) {
                let words = if words == Likeness::Same
                    && (self.have_other_constants(meant, said)
                        || self.have_other_echoes(meant, said))
                {
                    Likeness::Doubtful
                } else {
                    words
                };
                findings.extend(
                    (words != Likeness::Same).then(|| Finding::open(words, Some(meant), said)),
                );
            }
            match (expected.get(same), self.output.clauses.len().checked_sub(1)) {
                // With so few cases that it never varies, it may be no more than a farewell.
                (Some(&(number, meant)), Some(last))
                    if sentences[number].is_constant && self.results.has_varying() =>
                {
                    findings.push(Finding::open(Likeness::Doubtful, Some(meant), last))
                }
                (meant, _) => missing = missing.or(meant.map(|one| one.1)),
            }
            extra = extra.or(found.get(same).map(|one| one.1));
        }
        if missing.or(extra).is_some() {
            let instead = || (0..self.output.clauses.len()).rfind(|&at| !self.is_explained(at));
            findings.push(Finding::wrong(
                missing.map(whole),
                extra.or_else(instead).map(whole),
            ));
        }
        findings
    }

    /// Whether two clauses in the same words repeat the script differently, as `7 es mayor que 1` and `1 es mayor que 7` do.
    fn have_other_echoes(&self, meant: usize, said: usize) -> bool {
        let (expected, found) = (self.golden.items_of(meant), self.output.items_of(said));
        let is_echo = |item: &Item| {
            self.results
                .habits
                .slots
                .get(&item.slot)
                .is_some_and(|slot| slot.holds == Holds::Echo)
        };
        // Where only marks tell the sentences apart, as in `sol` and `luna!`, the echo is all that they say.
        let sentences = &self.results.sentences;
        if sentences.len() > 1
            && sentences
                .iter()
                .all(|sentence| sentence.words.are(&sentences[0].words))
        {
            let mut found = found.iter();
            return !expected
                .iter()
                .filter(|item| is_echo(item))
                .all(|one| found.any(|other| other.value.echoes(&one.value)));
        }
        let is_alike = self.golden.words_of(meant).are(&self.output.words_of(said))
            && expected.len() == found.len();
        is_alike
            && expected.iter().zip(found).any(|(one, other)| {
                is_echo(one)
                    && !other.value.repeats(&one.value, other.decimals)
                    && !one.value.repeats(&other.value, one.decimals)
            })
    }

    /// Whether each of two sentences has a fixed number that the other lacks, as `Paga 100` and `Paga 150` do.
    fn have_other_constants(&self, meant: usize, said: usize) -> bool {
        let constants = |output: &'_ Output, habits: &Habits, clause: usize| {
            let own = output.items_of(clause).iter();
            let fixed = own.filter(|item| {
                item.value.number().is_some()
                    && habits
                        .slots
                        .get(&item.slot)
                        .is_some_and(|slot| slot.holds == Holds::Constant)
            });
            HashSet::<Value>::from_iter(fixed.map(|item| item.value.clone()))
        };
        let (one, other) = (
            constants(&self.golden, &self.results.habits, meant),
            constants(&self.output, &self.reading.habits, said),
        );
        !one.is_subset(&other) && !other.is_subset(&one)
    }

    /// A program that says its result twice in every case is only wordy. One that does so on a tie has a bug.
    fn is_always_repeated(&self, clause: usize) -> bool {
        self.reading
            .habits
            .is_always_repeated(self.output.clauses[clause].shape)
    }

    fn is_explained(&self, clause: usize) -> bool {
        let clause = &self.output.clauses[clause];
        clause.may_ask || self.reading.meanings.explained.contains(&clause.shape)
    }

    /// All else that varies must be an echo, a counter or a prompt.
    fn in_the_rest(&self) -> Vec<Finding> {
        let (output, reading) = (&self.output, self.reading);
        let known = Vec::from_iter(
            self.script
                .values
                .iter()
                .chain(self.golden.items.iter().map(|item| &item.value)),
        );
        let exactly = HashSet::<&Value>::from_iter(known.iter().copied());
        let (mut with_results, mut doubtful) = (HashSet::new(), Vec::new());
        for item in output.items.iter().filter(|item| self.counts(item)) {
            let is_fixed = match reading.habits.slots.get(&item.slot).map(|slot| slot.holds) {
                // With few cases, a number after a result may be a second try at it.
                Some(Holds::Constant) => {
                    reading.habits.cases >= FEW
                        || with_results.is_empty()
                        || output.clauses[item.clause].may_ask
                        || (!with_results.contains(&item.clause)
                            && output.clauses[item.clause].has_words)
                        || item.value.number().is_none()
                }
                holds => holds.is_some_and(|holds| holds != Holds::Result),
            };
            if reading.lists.of_slot.contains_key(&item.slot) {
                with_results.insert(item.clause);
            } else if !is_fixed
                && !exactly.contains(&item.value)
                && !known
                    .iter()
                    .take(REPEATED)
                    .any(|known| item.value.repeats(known, item.decimals))
            {
                doubtful.push(item.clause);
            }
        }
        let has_word = |output: &Output, tokens: Range<usize>, word: &str| {
            output.fixed(tokens).any(|token| token.word() == Some(word))
        };
        let absent = Vec::from_iter(
            NO_VALUE
                .into_iter()
                .filter(|word| !has_word(&self.golden, 0..self.golden.tokens.len(), word)),
        );
        let shapes =
            HashSet::<u64>::from_iter(self.golden.clauses.iter().map(|clause| clause.shape));
        let (mut findings, mut has_told) = (Vec::new(), false);
        for (at, clause) in output
            .clauses
            .iter()
            .enumerate()
            .filter(|_| !self.strictness.only_numbers)
        {
            // A title may speak of a verdict, but no farewell does.
            let is_telling =
                reading.meanings.telling.contains(&clause.shape) || with_results.contains(&at);
            let is_absent = |sentence: &Sentence| {
                !sentence.words.is_empty()
                    && !shapes.contains(&sentence.shapes[0])
                    && sentence.words.are_within(&self.output.words_of(at))
            };
            let gives_a_verdict = has_told
                && !is_telling
                && !clause.may_ask
                && reading
                    .habits
                    .shapes
                    .get(&clause.shape)
                    .is_some_and(|shape| reading.habits.is_constant(shape))
                && self.results.sentences.iter().any(is_absent);
            has_told |= is_telling;
            let lacks_a_value = absent
                .iter()
                .any(|word| has_word(output, clause.tokens.clone(), word));
            if !self.wordings.is_empty()
                && self
                    .wordings
                    .forbids(&self.output.words_of(at), &line(output, at))
            {
                findings.push(Finding::wrong(None, Some(whole(at))));
            } else if lacks_a_value
                || gives_a_verdict
                || !(with_results.contains(&at) || self.is_explained(at))
            {
                doubtful.push(at);
            }
        }
        doubtful.dedup();
        findings.extend(
            doubtful
                .into_iter()
                .map(|clause| Finding::open(Likeness::Doubtful, None, clause)),
        );
        findings
    }

    /// Applies `wordings.toml`.
    fn settle(&self, finding: Finding) -> Finding {
        let ruling = finding
            .found
            .as_ref()
            .filter(|_| finding.is_open && !self.wordings.is_empty())
            .and_then(|&(said, _)| {
                let meant = finding
                    .expected
                    .as_ref()
                    .map(|&(meant, _)| line(&self.golden, meant));
                self.wordings.ruling(
                    &self.output.words_of(said),
                    &line(&self.output, said),
                    meant.as_ref(),
                )
            });
        Finding {
            likeness: ruling.unwrap_or(finding.likeness),
            ..finding
        }
    }

    /// Words `finding`. If it is a doubt, so are `all` the others.
    fn describe(&self, finding: &Finding, all: &[Finding]) -> Mismatch {
        let Answer { golden, output, .. } = self.answer;
        let span = |own: &Output, place: &Option<Place>| {
            place
                .as_ref()
                .map(|(clause, value)| value.clone().unwrap_or(own.place_of(own.quotable(*clause))))
        };
        let (expected, found) = (
            span(&self.golden, &finding.expected),
            span(&self.output, &finding.found),
        );
        let text = |text: &[u8], span: &Option<Range<usize>>| {
            span.clone()
                .map(|span| String::from_utf8_lossy(&text[span]).into_owned())
                .unwrap_or_default()
        };
        let template = |own: &Output, text, place: &Option<Place>| {
            place
                .as_ref()
                .map(|(clause, _)| own.template(*clause, text))
                .unwrap_or_default()
        };
        let label = match (&finding.expected, &finding.found) {
            (Some((clause, Some(value))), _) => label(&self.golden, golden, *clause, value.start),
            (None, Some((clause, Some(value)))) => {
                label(&self.output, output, *clause, value.start)
            }
            _ => String::new(),
        };
        let cause = match (finding.likeness, &expected, &found) {
            (Likeness::Doubtful, ..) => Cause::Doubt,
            (_, None, _) => Cause::ExtraResult,
            (_, _, None) => Cause::MissingResult,
            _ => Cause::WrongResult,
        };
        let start = |span: &Option<Range<usize>>, text: &[u8]| {
            span.as_ref()
                .map_or(text.trim_ascii_end().len(), |span| span.start)
        };
        let mut difference = Difference::at(
            golden,
            start(&expected, golden),
            output,
            start(&found, output),
        )
        .because(cause);
        difference.told = Some(Box::new(Told {
            label,
            expected: text(golden, &expected),
            found: text(output, &found),
            clause: if finding.expected.is_some() {
                template(&self.golden, golden, &finding.expected)
            } else {
                template(&self.output, output, &finding.found)
            },
            doubts: all
                .iter()
                .filter(|_| cause == Cause::Doubt)
                .map(|doubt| Doubt {
                    says: template(&self.output, output, &doubt.found),
                    means: template(&self.golden, golden, &doubt.expected),
                    is_nearly: !doubt.is_open,
                })
                .collect(),
        }));
        Mismatch {
            is_wording: cause == Cause::Doubt,
            difference,
        }
    }
}

/// Sorts `items` by value. If they form rows, each clause stays together.
fn sorted<'a>(items: &[&'a Item], has_rows: bool) -> Vec<&'a Item> {
    let mut rows =
        Vec::from_iter(items.chunk_by(|one, next| has_rows && one.clause == next.clause));
    rows.sort_by(|one, other| {
        let mut orders = one
            .iter()
            .zip(*other)
            .map(|(one, other)| one.value.order(&other.value));
        orders
            .find(|order| order.is_ne())
            .unwrap_or(one.len().cmp(&other.len()))
    });
    rows.concat()
}

/// How far a drawn line is indented, unless it follows a prompt.
fn indent(text: &[u8], item: &Item) -> Option<usize> {
    let before = text[..item.place.start]
        .rsplit(|&byte| byte == b'\n')
        .next()?;
    before.trim_ascii().is_empty().then_some(before.len())
}

/// The words of the line that has this clause.
fn line(output: &Output, clause: usize) -> Words {
    let own = &output.clauses[clause].tokens;
    let start = (own.start.saturating_sub(24)..=own.start)
        .rfind(|&at| output.tokens[at].opens_line)
        .unwrap_or(own.start.saturating_sub(24));
    let end = (own.end..output.tokens.len())
        .take(24)
        .find(|&at| output.tokens[at].opens_line)
        .unwrap_or(output.tokens.len().min(own.end + 24));
    Words::of(output.fixed(start..end))
}

/// The words that lead up to the value at `offset`: `Promedio` in `Promedio: 3.67`.
fn label(output: &Output, text: &[u8], clause: usize, offset: usize) -> String {
    let before = output
        .fixed(output.clauses[clause].tokens.clone())
        .filter(|token| token.word().is_some() && token.place.end <= offset);
    let before = Vec::from_iter(before);
    let last = before
        .chunk_by(|one, next| {
            text[one.place.end..next.place.start]
                .trim_ascii()
                .is_empty()
        })
        .last();
    last.map_or(String::new(), |words| {
        String::from_utf8_lossy(&text[words[0].place.start..words[words.len() - 1].place.end])
            .into()
    })
}
