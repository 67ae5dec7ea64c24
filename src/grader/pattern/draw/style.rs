//! The style of one script: how long it is, and where its values come from.

use crate::chance::Chance;
use crate::grader::pattern::hints::Hints;
use crate::grader::pattern::sample::{edge, magnitude, up_to};
use crate::grader::pattern::value::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    /// A count of at most this many above its minimum.
    Few(u128),
    /// Any count, as likely to have one number of digits as another.
    Any,
    Longest,
}

/// The kind of values that a script draws for a hole.
#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    Uniform,
    /// Near 0.
    Small,
    /// Values that are as likely to have one number of digits as another.
    Magnitude,
    /// The ends of the range.
    Ends,
    /// Values at which programs slip, such as the bounds of the range, 0 and 1.
    Edges,
    /// Each value takes one of the other flavours, at random.
    Mixed,
}

pub struct Style {
    pub size: Size,
    pub flavour: Flavour,
    /// The sign that numbers keep to where they can, and the way that lists go; 0 for neither.
    sign: i128,
    pub trend: i128,
    /// The percentage of choices that repeat an earlier value, or come next to one.
    pub echo: u32,
    /// Decimals are whole numbers.
    is_round: bool,
    /// How many answers a dialogue is steered to have.
    pub length: Option<usize>,
}

impl Style {
    /// Draw 0 is the shortest script, and draw 1 the longest.
    pub fn new(chance: &mut Chance, number: usize, most_answers: usize) -> Self {
        use Flavour::{Edges, Ends, Magnitude, Mixed, Small, Uniform};
        let size = match (number, chance.below(100)) {
            (0, _) => Size::Few(0),
            (1, _) | (_, 0) => Size::Longest,
            (_, 1..12) => Size::Any,
            (_, 12..45) => Size::Few(10),
            _ => Size::Few(3),
        };
        let length = match size {
            Size::Few(few) => 4 * few,
            Size::Any => magnitude(chance, most_answers as u128),
            Size::Longest => most_answers as u128 * 9 / 10,
        };
        let length = length / 3 + up_to(chance, length - length / 3);
        Self {
            size,
            flavour: *chance.pick(&[
                Uniform, Uniform, Uniform, Small, Small, Magnitude, Ends, Edges, Mixed, Mixed,
                Mixed,
            ]),
            sign: *chance.pick(&[0, 0, 0, 0, 0, -1, 1]),
            trend: *chance.pick(if matches!(size, Size::Few(_)) {
                &[0, 0, 0, 0, 0, 0, 0, 0, -1, 1]
            } else {
                &[0, 0, -1, 1][..]
            }),
            echo: *chance.pick(&[0, 0, 0, 15, 30, 60, 90]),
            is_round: chance.below(4) == 0,
            length: (chance.below(8) > 0 || size == Size::Longest).then_some(length as usize),
        }
    }

    /// Makes the later values follow no trend, and come from anywhere in their ranges.
    pub fn loosen(&mut self) {
        (self.echo, self.trend, self.flavour) = (0, 0, Flavour::Mixed);
    }

    pub fn count(&self, chance: &mut Chance, span: Span, hints: &Hints) -> i128 {
        if self.size == Size::Any && chance.below(100) < 30 {
            return edge(chance, span, hints);
        }
        span.low
            + match self.size {
                Size::Few(few) => up_to(chance, few.min(span.width())),
                Size::Any if span.width() <= 200 => up_to(chance, span.width()),
                Size::Any => magnitude(chance, span.width()),
                Size::Longest => span.width(),
            } as i128
    }

    /// A step small enough for a list of this script's size to keep going to its end.
    pub fn next_in_trend(&self, chance: &mut Chance, span: Span, before: i128) -> i128 {
        let steps = match self.size {
            Size::Few(few) => few + 2,
            Size::Any => 30,
            Size::Longest => 200,
        };
        let stride = (up_to(chance, 2 * span.width()) + up_to(chance, steps - 1)) / steps;
        span.clamp(before + self.trend * stride as i128)
    }

    pub fn value(&self, chance: &mut Chance, whole: Span, flavour: Flavour, hints: &Hints) -> i128 {
        let signed = match self.sign {
            0 => whole,
            1 => Span {
                low: whole.low.max(1),
                ..whole
            },
            _ => Span {
                high: whole.high.min(-1),
                ..whole
            },
        };
        let span = if signed.low <= signed.high {
            signed
        } else {
            whole
        };
        let (one, simplest) = (span.form.one(), span.simplest());
        let flavour = match flavour {
            Flavour::Mixed => *chance.pick(&[
                Flavour::Uniform,
                Flavour::Small,
                Flavour::Magnitude,
                Flavour::Edges,
            ]),
            flavour => flavour,
        };
        let reach = match flavour {
            Flavour::Ends => return *chance.pick(&[span.low, span.high]),
            Flavour::Edges => return edge(chance, span, hints),
            Flavour::Small => *chance.pick(&[3, 10]) * one,
            Flavour::Magnitude => 1 + magnitude(chance, span.width()) as i128,
            Flavour::Uniform | Flavour::Mixed => span.width() as i128,
        };
        let (low, high) = (span.clamp(simplest - reach), span.clamp(simplest + reach));
        let value = low + up_to(chance, high.abs_diff(low)) as i128;
        span.clamp(if self.is_round {
            value / one * one
        } else {
            value
        })
    }
}
