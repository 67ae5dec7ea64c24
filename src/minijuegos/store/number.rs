//! A number of tickets, as a data file may spell it.

use super::fault::Fault;
use crate::minijuegos::Tickets;

/// `6930LUIS` as a number and a name.
pub fn split_glued(cell: &str) -> Option<(&str, &str)> {
    let name_starts = cell.find(|c: char| !c.is_ascii_digit() && !".,-+".contains(c))?;
    (name_starts > 0).then(|| cell.split_at(name_starts))
}

/// Reads `2500`, or the same with its thousands marked: `2.500`, `2 500`.
pub fn parse(cell: &str) -> Result<Tickets, Fault> {
    let number = cell.strip_prefix('+').unwrap_or(cell);
    let is_mark = |c: char| c == '.' || c.is_whitespace();
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    let is_sound = match number.split_once(is_mark) {
        None => is_digits(number),
        Some((lead, rest)) => {
            let mut thousands = rest.split(is_mark);
            (is_digits(lead) && lead.len() <= 3 && !lead.starts_with('0'))
                && thousands.all(|group| is_digits(group) && group.len() == 3)
        }
    };
    if !is_sound {
        return Err(Fault::NotANumber);
    }
    let digits = number.replace(is_mark, "");
    digits.parse().or(Err(Fault::NumberTooLarge))
}
