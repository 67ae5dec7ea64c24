//! The number of an exercise in a file's path: the one that differs between a student's files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::regex;

const SPELT: [[&str; 12]; 2] = [
    [
        "uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez", "once",
        "doce",
    ],
    [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ],
];

/// Where a number stands: how many folders deep, after how many others in that name, and after a word that starts how.
type Place = (usize, usize, String);

fn numbers_in(path: &Path) -> Vec<(Place, u32)> {
    let any_word = regex!(r"[0-9]+|[A-Z]+[^\W\dA-Z_]*|[^\W\dA-Z_]+");
    let mut found = Vec::new();
    for (depth, name) in path.iter().enumerate() {
        let (mut before, mut count) = (String::new(), 0);
        for word in any_word
            .find_iter(&name.to_string_lossy())
            .map(|word| word.as_str().to_lowercase())
        {
            let spelt = SPELT
                .iter()
                .find_map(|names| names.iter().position(|name| *name == word));
            match word.parse().ok().or(spelt.map(|at| at as u32 + 1)) {
                Some(number) => {
                    found.push(((depth, count, before.clone()), number));
                    count += 1;
                }
                None => before = word.chars().take(2).collect(),
            }
        }
    }
    found
}

/// How many different numbers the `programs` of a delivery have at each place.
pub struct Numbering(BTreeMap<Place, BTreeSet<u32>>);

impl Numbering {
    pub fn of<'a>(programs: impl Iterator<Item = &'a Path>) -> Self {
        let mut seen = BTreeMap::<_, BTreeSet<_>>::new();
        for (place, number) in programs.flat_map(numbers_in) {
            seen.entry(place).or_default().insert(number);
        }
        Self(seen)
    }

    /// The number of `path` at the place where the programs differ most, if they differ at any.
    pub fn number(&self, path: &Path) -> Option<u32> {
        let variety =
            |(place, number): (Place, u32)| (self.0.get(&place).map_or(0, BTreeSet::len), number);
        let numbers = numbers_in(path).into_iter().map(variety).rev();
        numbers
            .filter(|&(variety, _)| variety > 1)
            .max_by_key(|&(variety, _)| variety)
            .map(|(_, number)| number)
    }
}
