//! The values of a hole. Each is an integer: a decimal counts its last place, a character is its code.

const MOST_DIGITS: usize = 20;
const MOST_PLACES: usize = 12;

/// A number as someone wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number {
    pub units: i128,
    pub places: u32,
}

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// Zeros fill its whole part up to `width` digits.
    Number {
        places: u32,
        width: usize,
    },
    Character,
    /// Fixed text, whose only value is 0.
    Word,
}

/// What one alternative of a hole may give, ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub low: i128,
    pub high: i128,
    pub form: Form,
}

impl Number {
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = match digits.split_once('.') {
            Some((_, "")) => return None,
            parts => parts.unwrap_or((digits, "")),
        };
        let is_plain = whole
            .bytes()
            .chain(fraction.bytes())
            .all(|byte| byte.is_ascii_digit());
        if !is_plain || !(1..=MOST_DIGITS).contains(&whole.len()) || fraction.len() > MOST_PLACES {
            return None;
        }
        Some(Self {
            units: text.replace('.', "").parse().ok()?,
            places: fraction.len() as u32,
        })
    }

    /// The number times ten to the power of `places`, rounded towards zero: 2.57 at one place is 25.
    pub fn at(self, places: u32) -> i128 {
        match places.checked_sub(self.places) {
            Some(more) => self.units.saturating_mul(10_i128.pow(more)),
            None => self.units / 10_i128.pow(self.places - places),
        }
    }
}

impl Form {
    pub fn plain(places: u32) -> Self {
        Self::Number { places, width: 1 }
    }

    pub fn places(self) -> u32 {
        match self {
            Self::Number { places, .. } => places,
            Self::Character | Self::Word => 0,
        }
    }

    /// The value that is written as 1.
    pub fn one(self) -> i128 {
        10_i128.pow(self.places())
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Number { .. })
    }

    pub fn spell(self, value: i128) -> String {
        let Self::Number { places, width } = self else {
            let character = u32::try_from(value).ok().and_then(char::from_u32);
            return character.unwrap_or(char::REPLACEMENT_CHARACTER).into();
        };
        let (sign, size, one) = (
            if value < 0 { "-" } else { "" },
            value.unsigned_abs(),
            self.one() as u128,
        );
        match places as usize {
            0 => format!("{sign}{size:0width$}"),
            places => format!("{sign}{:0width$}.{:0places$}", size / one, size % one),
        }
    }
}

impl Span {
    pub const WORD: Self = Self {
        low: 0,
        high: 0,
        form: Form::Word,
    };

    pub fn holds(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn clamp(self, value: i128) -> i128 {
        value.clamp(self.low, self.high)
    }

    /// The distance from the span's lowest value to its highest.
    pub fn width(self) -> u128 {
        self.high.abs_diff(self.low)
    }

    /// The value that a person would think of first.
    pub fn simplest(self) -> i128 {
        let mut familiar = ['a', 'A', '0'].into_iter().map(|letter| letter as i128);
        let familiar = familiar.find(|&code| self.form == Form::Character && self.holds(code));
        familiar.unwrap_or(self.clamp(0))
    }
}
