//! `--shard K/N`: one of N slices of a class.

use std::str::FromStr;

#[derive(Clone, Copy)]
pub struct Shard {
    /// Which slice of the class this is, counted from 0.
    index: usize,
    count: usize,
}

impl Shard {
    /// Deals `items` out like cards, so that slices differ in size by at most one.
    pub(super) fn slice<T>(self, items: Vec<T>) -> Vec<T> {
        let own = items.into_iter().skip(self.index).step_by(self.count);
        own.collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (number.parse::<usize>(), count.parse()) {
            (Ok(number @ 1..), Ok(count)) if number <= count => Ok(Self {
                index: number - 1,
                count,
            }),
            _ => Err("it must be K/N with K from 1 to N, such as 2/3"),
        }
    }
}
