//! Comparison of the golden's numbers, in order and by value. All other text is free.
//!
//! Each other number of the output needs an excuse: it is in a question or a label, or it repeats the
//! script on the way to a result that is then told in other words. A list of candidates has none.

mod roles;

use std::cell::OnceCell;

pub use roles::Roles;
use roles::{Given, Wanted};

use super::number::Commas;
use super::prose::{self, Token};
use super::standing::{Figure, Standing, figures};
use super::{Cause, Comparison, Difference, Mismatch, Tolerance};

/// How many ways of pairing the numbers are followed at once.
const WAYS: usize = 16;
const LARGEST_OPTION: usize = 20;

/// One way to pair the output's numbers so far with the golden's.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    matched: usize,
    last_match: Option<usize>,
    /// Since the last match: the last figure that was passed over for a result to come, whether any
    /// repeated the script, and whether the number that is wanted next was among those.
    passed_over: Option<usize>,
    has_echoed: bool,
    has_echoed_result: bool,
    /// A line has begun since the last match.
    is_in_later_line: bool,
    /// This line has been taken for part of a menu, so it has no result.
    is_in_menu: bool,
    /// A label has been passed over since the last match; that match was a label, taken for a result.
    has_skipped_label: bool,
    rests_on_label: bool,
}

pub struct Numbers<'a> {
    golden: &'a [u8],
    script: &'a [u8],
    tolerance: Tolerance,
    roles: &'a Roles,
}

struct Output<'a> {
    tokens: &'a [Token],
    figures: Vec<Figure<'a>>,
    /// One for each figure.
    leads: Vec<OnceCell<Vec<u64>>>,
    wanted: &'a [Wanted],
    given: &'a Given,
    tolerance: Tolerance,
}

/// Whether a golden has no number for an output to be held to.
pub fn are_lacking(golden: &[u8]) -> bool {
    roles::wanted(golden, &Given::new(b""), &Roles::default()).is_empty()
}

impl<'a> Numbers<'a> {
    pub fn new(golden: &'a [u8], script: &'a [u8], comparison: &'a Comparison) -> Self {
        Self {
            golden,
            script,
            tolerance: comparison.tolerance.unwrap_or_default(),
            roles: &comparison.repertoire.roles,
        }
    }

    pub fn mismatch(&self, actual: &[u8]) -> Option<Mismatch> {
        super::whole::tokens(self.golden, actual)?;
        let given = Given::new(self.script);
        let wanted = roles::wanted(self.golden, &given, self.roles);
        let mut faults = Vec::new();
        for &commas in Commas::readings(actual) {
            let tokens = prose::tokens(actual, commas);
            let clauses = prose::clauses(&tokens);
            let figures = figures(&tokens, &clauses, true);
            let output = Output {
                tokens: &tokens,
                leads: vec![OnceCell::new(); figures.len()],
                figures,
                wanted: &wanted,
                given: &given,
                tolerance: self.tolerance,
            };
            let tells_nothing = clauses.iter().all(|clause| clause.may_ask());
            match output.fault() {
                Some(fault) => faults.push(fault),
                None if self.is_echo(actual)
                    || (wanted.is_empty() && tells_nothing && self.tells()) =>
                {
                    faults.push((0, None));
                }
                None => return None,
            }
        }
        let (matched, found) = faults.into_iter().max_by_key(|(matched, _)| *matched)?;
        let expected = wanted[matched..].iter().find(|one| !one.is_optional);
        let cause = match (expected, found) {
            (Some(_), Some(_)) => Cause::Number,
            (Some(_), None) => Cause::MissingNumber,
            (None, Some(_)) => Cause::ExtraNumber,
            (None, None) => Cause::EndsEarly,
        };
        let end = |text: &[u8]| text.trim_ascii_end().len();
        let at = expected.map_or(end(self.golden), |one| one.number.place.start);
        let difference = Difference::at(self.golden, at, actual, found.unwrap_or(end(actual)));
        Some(Mismatch {
            is_wording: false,
            difference: difference.because(cause),
        })
    }

    /// The output is the script, and the golden has other numbers than that.
    fn is_echo(&self, actual: &[u8]) -> bool {
        let values = |text| Given::new(text).values;
        super::whole::tokens(self.script, actual).is_none()
            && !actual.trim_ascii().is_empty()
            && (values(self.golden) != values(actual) || values(actual).is_empty())
    }

    fn tells(&self) -> bool {
        let clauses = prose::clauses(&prose::tokens(self.golden, Commas::Separate));
        clauses.iter().any(|clause| !clause.may_ask())
    }
}

impl Output<'_> {
    /// How many of the golden's numbers were found, and where the one that does not belong is.
    fn fault(&self) -> Option<(usize, Option<usize>)> {
        let mut ways = vec![Way::default()];
        for (at, figure) in self.figures.iter().enumerate() {
            let mut next = Vec::new();
            for mut way in ways.iter().copied() {
                way.is_in_later_line |= figure.is_first_in_line;
                way.is_in_menu &= !figure.is_first_in_line;
                next.extend(self.in_menu(way, at));
                next.extend(self.matching(way, at));
                next.extend(self.passing_over(way, at));
            }
            next.sort_unstable();
            next.dedup();
            if next.len() > WAYS {
                next.drain(WAYS / 2..next.len() - WAYS / 2);
            }
            if next.is_empty() {
                return ways.last().map(|&way| self.blame(way, Some(at)));
            }
            ways = next;
        }
        let is_done = ways.iter().any(|way| self.is_complete(way));
        (ways.last().filter(|_| !is_done)).map(|&way| self.blame(way, None))
    }

    /// The figure that stopped the search, or else the last that was passed over.
    fn blame(&self, way: Way, stopped: Option<usize>) -> (usize, Option<usize>) {
        let figure = stopped.or(way.passed_over).map(|at| &self.figures[at]);
        (way.matched, figure.map(|figure| figure.number.place.start))
    }

    fn matching(&self, way: Way, at: usize) -> impl Iterator<Item = Way> {
        let figure = &self.figures[at];
        let rest = self.wanted[way.matched..].iter().take(WAYS);
        let optional = rest.take_while(|one| one.is_optional).count();
        let required = self.wanted.get(way.matched).map(|one| one.next_required);
        let places = (way.matched..way.matched + optional).chain(required);
        let is_match = move |&place: &usize| {
            self.wanted.get(place).is_some_and(|wanted| {
                let may_count = match figure.standing {
                    Standing::Asked => false,
                    Standing::Item | Standing::Label { has_value: false } => wanted.is_label,
                    _ => !(way.has_skipped_label && self.is_stand_in(at, wanted)),
                };
                may_count
                    && !way.is_in_menu
                    && self.tolerance.allows(&wanted.number, figure.number)
                    && (wanted.is_optional || self.is_told_apart(way, wanted, at))
            })
        };
        places.filter(is_match).map(move |place| Way {
            matched: place + 1,
            last_match: Some(at),
            rests_on_label: self.is_stand_in(at, &self.wanted[place]),
            ..Way::default()
        })
    }

    /// A label in the place of a result. It may not be one of several, as in `2: 6: 8:`, unless it heads
    /// a row of a table.
    fn is_stand_in(&self, at: usize, wanted: &Wanted) -> bool {
        let (figure, next) = (&self.figures[at], self.figures.get(at + 1));
        let heads_row = figure.is_first_in_line
            && next.is_some_and(|next| next.standing == Standing::Told && !next.is_first_in_line);
        matches!(figure.standing, Standing::Label { .. })
            && !(wanted.is_label || wanted.is_optional || heads_row)
    }

    /// Whether a figure is set off as the result from the numbers that were passed over on the way to it.
    fn is_told_apart(&self, way: Way, wanted: &Wanted, at: usize) -> bool {
        let Some(earlier) = way.passed_over else {
            return true;
        };
        // To name some of the script's numbers, with the right one last, is not to pick it.
        if wanted.is_picked && way.has_echoed && !way.has_echoed_result {
            return false;
        }
        let (own, other) = (self.lead(at), self.lead(earlier));
        let (figure, earlier) = (&self.figures[at], &self.figures[earlier]);
        match own.is_empty() {
            true => {
                figure.is_first_in_line && earlier.standing != Standing::Told && !other.is_empty()
            }
            // A loop that tells two results at each turn brings this one in as it did the last but one.
            false => {
                let since = way
                    .last_match
                    .map_or(0, |last| last + 1)
                    .max(at.saturating_sub(WAYS));
                let is_told = |&at: &usize| {
                    matches!(self.figures[at].standing, Standing::Plain | Standing::Told)
                };
                !other.ends_with(own)
                    && !(since..at)
                        .filter(is_told)
                        .any(|at| self.lead(at).ends_with(own))
            }
        }
    }

    /// The words and signs that bring it in.
    fn lead(&self, at: usize) -> &[u64] {
        self.leads[at].get_or_init(|| roles::lead(&self.tokens[self.figures[at].lead.clone()]))
    }

    fn passing_over(&self, way: Way, at: usize) -> Option<Way> {
        let figure = &self.figures[at];
        let passed = Way {
            passed_over: Some(at),
            ..way
        };
        let required = self.wanted.get(way.matched);
        let required = required.and_then(|next| self.wanted.get(next.next_required));
        let is_typed = self.given.has(figure.number) && figure.number.value.count() != Some(1);
        match figure.standing {
            Standing::Asked | Standing::Item => Some(way),
            Standing::Label { .. } => (!way.rests_on_label).then_some(Way {
                has_skipped_label: true,
                ..way
            }),
            Standing::AfterRequest if self.is_alone(at) && !is_typed => Some(way),
            _ if self.goes_on_listing(way, at) => None,
            Standing::Aside => Some(passed),
            _ => self.given.has(figure.number).then(|| Way {
                has_echoed: true,
                has_echoed_result: way.has_echoed_result
                    || required.is_some_and(|one| one.number.value == figure.number.value),
                ..passed
            }),
        }
    }

    /// Before any result, a line of words may have small numbers of its own: `Para salir marque 3`.
    fn in_menu(&self, way: Way, at: usize) -> Option<Way> {
        let figure = &self.figures[at];
        let is_small = figure
            .number
            .value
            .count()
            .is_some_and(|count| count <= LARGEST_OPTION);
        let is_option = figure.standing == Standing::Plain && figure.is_among_words && is_small;
        (is_option && way.last_match.is_none()).then_some(Way {
            passed_over: Some(at),
            is_in_menu: true,
            ..way
        })
    }

    /// It comes straight after a result, and is brought in as that was.
    fn goes_on_listing(&self, way: Way, at: usize) -> bool {
        let Some(last) = way.last_match.filter(|_| way.passed_over.is_none()) else {
            return false;
        };
        let (own, other) = (self.lead(at), self.lead(last));
        let is_alone_in_line = || {
            self.figures
                .get(at + 1)
                .is_none_or(|next| next.is_first_in_line)
        };
        match own.is_empty() {
            true => !way.is_in_later_line || (other.is_empty() && is_alone_in_line()),
            false => other.ends_with(own) && is_alone_in_line(),
        }
    }

    /// No number stands next to it in its line.
    fn is_alone(&self, at: usize) -> bool {
        let is_adjacent = |figure: &Figure| figure.lead.is_empty() && !figure.is_first_in_line;
        !self.figures[at..].iter().take(2).any(is_adjacent)
    }

    /// After a result that was worked out, its line may still say of what: `120 es el factorial de 5`.
    fn is_complete(&self, way: &Way) -> bool {
        let next = self.wanted.get(way.matched);
        if next.is_some_and(|next| next.next_required < self.wanted.len()) {
            return false;
        }
        let Some(last) = way.passed_over else {
            return true;
        };
        let is_remark =
            self.figures[last].standing != Standing::Told && !self.lead(last).is_empty();
        is_remark
            && (self.wanted.last()).is_none_or(|result| !result.is_picked && !way.is_in_later_line)
    }
}
