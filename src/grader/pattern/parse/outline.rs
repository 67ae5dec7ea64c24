//! The form, the range of values and the greatest length of a hole, by which a pattern is checked as it is read.

use crate::grader::pattern::value::{Form, Number};

/// What can be said of a hole before any value is drawn.
#[derive(Clone, Copy)]
pub struct Outline {
    pub form: Form,
    /// The least value, counted in the hole's last decimal place. `high` is the greatest.
    pub low: i128,
    pub high: i128,
    /// The most bytes that it writes.
    pub longest: usize,
}

impl Outline {
    /// Whether the value is a whole number, and so can be a repeat's count.
    pub fn can_count(self) -> bool {
        self.form.is_number() && self.form.places() == 0
    }

    pub fn ends(self, places: u32) -> [i128; 2] {
        [self.low, self.high].map(|units| {
            Number {
                units,
                places: self.form.places(),
            }
            .at(places)
        })
    }

    pub fn or(self, other: Self) -> Self {
        let form = match (self.form, other.form) {
            (a, b) if a == b => a,
            (a, b) if a.is_number() && b.is_number() => Form::plain(a.places().max(b.places())),
            _ => Form::Word,
        };
        let (own, others) = (self.ends(form.places()), other.ends(form.places()));
        Self {
            form,
            low: own[0].min(others[0]),
            high: own[1].max(others[1]),
            longest: self.longest.max(other.longest),
        }
    }
}
