//! The numbers in a text, by value: `7`, `-0.50`, `.5`, `1e-3`, and `19,63` where a comma can be read so.

use std::ops::Range;

/// So many digits are kept. Those after them only tell two values apart.
const PRECISION: usize = 36;
const MINUS: &[u8] = "−".as_bytes();

/// Two are equal if they are the same number, however long and however spelt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value {
    digits: i128,
    exponent: i32,
    rest: u64,
}

#[derive(Clone, Debug)]
pub struct Number {
    pub place: Range<usize>,
    pub value: Value,
    /// How many decimals it is written with.
    pub decimals: usize,
    /// The number's comma may as well mark thousands, as in `1,250`.
    pub is_doubtful: bool,
}

/// What a comma between two digits is.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Commas {
    /// Part of the number, wherever the digits around it make one.
    Join,
    #[default]
    Separate,
    /// As `Join`, but this comma or point marks thousands wherever it can.
    Thousands(u8),
}

impl Number {
    /// A number that stands in no text.
    pub fn of(value: Value) -> Self {
        Self {
            place: 0..0,
            value,
            decimals: 0,
            is_doubtful: false,
        }
    }
}

impl Value {
    fn new(is_negative: bool, whole: &[u8], fraction: &[u8], exponent: i32) -> Self {
        let all = whole.iter().chain(fraction).filter(|b| b.is_ascii_digit());
        let zeros = all.clone().rev().take_while(|&&b| b == b'0').count();
        let significant = all.skip_while(|&&b| b == b'0');
        let length = significant.clone().count().saturating_sub(zeros);
        if length == 0 {
            return Self::default();
        }
        let (mut digits, mut rest) = (0_i128, 0_u64);
        for (place, digit) in significant.take(length).map(|b| b - b'0').enumerate() {
            match place < PRECISION {
                true => digits = digits * 10 + i128::from(digit),
                false => rest = (rest ^ u64::from(digit + 1)).wrapping_mul(0x100_0000_01B3),
            }
        }
        let dropped = zeros + length.saturating_sub(PRECISION);
        Self {
            digits: if is_negative { -digits } else { digits },
            exponent: exponent + dropped as i32 - fraction.len() as i32,
            rest,
        }
    }

    pub fn approximate(self) -> f64 {
        scaled(self.digits, self.exponent)
    }

    /// Worked out in decimal, so that 19.64 is no further than 0.01 from 19.63. It is 0 only if they are equal.
    pub fn distance(self, other: Self) -> f64 {
        let exponent = self.exponent.min(other.exponent);
        let aligned = |value: Self| {
            let scale = 10_i128.checked_pow(value.exponent.abs_diff(exponent))?;
            value.digits.checked_mul(scale)
        };
        let exact = || aligned(self)?.checked_sub(aligned(other)?)?.checked_abs();
        let distance = match exact() {
            _ if self == other => return 0.0,
            Some(units) => scaled(units.max(1), exponent),
            None => (self.approximate() - other.approximate()).abs(),
        };
        match distance.is_nan() {
            true => f64::INFINITY,
            false => distance.max(f64::MIN_POSITIVE),
        }
    }
}

fn scaled(digits: i128, exponent: i32) -> f64 {
    digits as f64 * 10_f64.powi(exponent)
}

impl Commas {
    /// The way to read a golden: its commas are decimal only if nothing in it says otherwise.
    pub fn of(text: &[u8]) -> Self {
        let (mut has_sure_one, mut has_point, mut has_comma) = (false, false, false);
        for run in runs(text) {
            let (before, digits) = (text[..run.start].last(), &text[run.clone()]);
            let opens_list = before.is_some_and(|byte| b"([{".contains(byte))
                || text.get(run.end).is_some_and(|byte| b")]}".contains(byte));
            match decimal_mark(digits) {
                Some(at) if !digits.contains(&b',') => has_point |= at > 0,
                Some(at) if !opens_list => {
                    has_sure_one |= !is_doubtful(digits, at);
                    has_comma |= digits[at] == b',';
                }
                _ if digits.contains(&b',') => return Self::Separate,
                _ => {}
            }
        }
        match has_sure_one && !(has_point && has_comma) {
            true => Self::Join,
            false => Self::Separate,
        }
    }

    /// The ways to read an output. The golden says which was meant.
    pub fn readings(text: &[u8]) -> &'static [Self] {
        match runs(text).any(|run| text[run].contains(&b',')) {
            true => &[Self::Join, Self::Separate],
            false => &[Self::Separate],
        }
    }
}

/// Digits, with each point or comma that has a digit after it.
fn runs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].iter().position(u8::is_ascii_digit)?;
        at = start;
        while let [b'0'..=b'9', ..] | [b'.' | b',', b'0'..=b'9', ..] = text[at..] {
            at += 1;
        }
        Some(start..at)
    })
}

/// Where its decimals start, if `run` is one number that has some, such as `2.5`, `2,5` or `1.000,5`.
fn decimal_mark(run: &[u8]) -> Option<usize> {
    let at = run.iter().rposition(|byte| !byte.is_ascii_digit())?;
    let mut groups = run[..at].split(|byte| !byte.is_ascii_digit());
    let first = groups.next()?.len();
    let is_grouped = first == at || (first <= 3 && groups.all(|group| group.len() == 3));
    (is_grouped && !run[..at].contains(&run[at])).then_some(at)
}

/// Whether `run` is a whole number with `mark` between its thousands, such as `2.592.000`.
fn is_grouped_by(mark: u8, run: &[u8]) -> bool {
    let mut groups = run.split(|&byte| byte == mark);
    let is_first = |group: &[u8]| group.len() <= 3 && group[0] != b'0';
    run.iter()
        .all(|&byte| byte == mark || byte.is_ascii_digit())
        && groups.next().is_some_and(is_first)
        && groups.all(|group| group.len() == 3)
}

fn is_doubtful(run: &[u8], mark: usize) -> bool {
    run[mark] == b',' && mark <= 3 && run[0] != b'0' && run.len() == mark + 4
}

pub fn numbers(text: &[u8], commas: Commas) -> Vec<Number> {
    let mut found = Vec::<Number>::new();
    for run in runs(text) {
        let whole = &text[run.clone()];
        let is_grouped = matches!(commas, Commas::Thousands(mark) if is_grouped_by(mark, whole));
        let is_one = |run: &[u8]| is_grouped || decimal_mark(run).is_some();
        let is_joined = commas != Commas::Separate && is_one(whole);
        let mut start = run.start;
        for item in whole.split(|&byte| byte == b',' && !is_joined) {
            let is_whole = is_one(item);
            for digits in item.split(|&byte| byte == b'.' && !is_whole) {
                let done = found.last().map_or(0, |last| last.place.end);
                // An exponent is part of the number before it.
                if start >= done {
                    let mark = decimal_mark(digits).filter(|_| !is_grouped);
                    found.push(read(text, done, start..start + digits.len(), mark));
                }
                start += digits.len() + 1;
            }
        }
    }
    found
}

/// The number whose digits are at `place`, with its sign and its exponent. It starts at `done` or later.
/// `mark` is where among the digits its decimals start.
fn read(text: &[u8], done: usize, mut place: Range<usize>, mark: Option<usize>) -> Number {
    let digits = &text[place.clone()];
    let (mut whole, mut fraction) = match mark {
        Some(at) => (&digits[..at], &digits[at + 1..]),
        None => (digits, &[][..]),
    };
    let before = |at: usize| text[..at].last().copied().unwrap_or(b' ');
    let is_attached = |at: usize| before(at).is_ascii_alphanumeric() || before(at) >= 0x80;
    if let (None, b'.') = (mark, before(place.start))
        && !is_attached(place.start - 1)
        && !b".)".contains(&before(place.start - 1))
    {
        (whole, fraction, place.start) = (&[], digits, place.start - 1);
    }
    let exponent = exponent(&text[place.end..]).filter(|_| !is_attached(place.start));
    let signs = [&b"-"[..], MINUS, b"+"].into_iter();
    let sign = signs
        .filter(|sign| text[done..place.start].ends_with(sign))
        .find(|sign| match before(place.start - sign.len()) {
            // A prompt may end in a letter, so only a plus after one is an operator.
            b'a'..=b'z' | b'A'..=b'Z' | b')' => *sign != b"+",
            other => !other.is_ascii_digit(),
        });
    let (power, length) = exponent.unwrap_or_default();
    Number {
        place: place.start - sign.map_or(0, <[u8]>::len)..place.end + length,
        value: Value::new(sign.is_some_and(|s| s != b"+"), whole, fraction, power),
        decimals: fraction.len().saturating_add_signed(-power as isize),
        is_doubtful: mark.is_some_and(|at| is_doubtful(digits, at)),
    }
}

/// The power and the length of `e-3` and the like, at the start of `rest`.
fn exponent(rest: &[u8]) -> Option<(i32, usize)> {
    let sign = match rest {
        [b'e' | b'E', b'+' | b'-', ..] => 2,
        [b'e' | b'E', ..] => 1,
        _ => return None,
    };
    let digits = rest[sign..].iter().take_while(|b| b.is_ascii_digit());
    let end = sign + digits.count();
    let goes_on = matches!(
        rest[end..],
        [b'a'..=b'z', ..] | [b'.' | b',', b'0'..=b'9', ..]
    );
    let power = str::from_utf8(&rest[1..end]).ok()?.parse().ok()?;
    (end <= sign + 3 && !goes_on).then_some((power, end))
}
