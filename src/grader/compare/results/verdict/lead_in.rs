//! Sets aside the values that only lead up to a result, in that result's own shape.

use super::{Comparing, Finding};
use crate::grader::compare::results::echoes::are_equal;
use crate::grader::compare::results::output::Item;
use crate::grader::compare::results::value::Likeness;

impl Comparing<'_> {
    /// Takes the lead-in off the values `found`, and returns the doubt that it raises, if any.
    pub(super) fn set_aside_lead_in(
        &self,
        expected: &[&Item],
        found: &mut Vec<&Item>,
    ) -> Option<Finding> {
        let surplus = found.len().saturating_sub(expected.len());
        if surplus == 0 || expected.is_empty() || self.strictness.is_strict() {
            return None;
        }
        let first = found[0].clause;
        let earlier_lists = self.earlier_lists(expected, found);
        let is_doubtful = match earlier_lists {
            0 => self.is_running(expected, found) || self.starts_earlier(expected, found),
            count => count > 1,
        };
        if is_doubtful || earlier_lists == 1 {
            found.drain(..surplus);
        }
        is_doubtful.then(|| Finding::open(Likeness::Doubtful, None, first))
    }

    /// Where the golden has one list in brackets, how many times the program prints its own before the last. Once is the list
    /// before it changed. More may be a `print` inside the loop.
    fn earlier_lists(&self, expected: &[&Item], found: &[&Item]) -> usize {
        let lists: Vec<_> = found
            .chunk_by(|one, next| one.clause == next.clause)
            .collect();
        let are_lists = are_equal(expected.iter().map(|item| item.clause))
            && self.golden.depths[expected[0].token] > 0
            && found.iter().all(|item| self.output.depths[item.token] > 0)
            && lists[lists.len() - 1].len() == expected.len();
        if are_lists { lists.len() - 1 } else { 0 }
    }

    /// Whether the program gives a single result as it goes, as it may the average so far: after each answer, with a prompt
    /// between, or on each line if there is no input.
    fn is_running(&self, expected: &[&Item], found: &[&Item]) -> bool {
        let shape = self.output.clauses[found[0].clause].shape;
        let prompts = usize::from(!self.script.values.is_empty());
        expected.len() == 1
            && !self.results.habits.slots[&expected[0].slot].is_a_list()
            && found
                .windows(2)
                .all(|two| two[0].clause + prompts < two[1].clause)
            && self.reading.habits.shapes[&shape].follows_the_script
    }

    /// Whether a table starts with one more row, whose value never varies, such as `7 x 0 = 0`.
    fn starts_earlier(&self, expected: &[&Item], found: &[&Item]) -> bool {
        let lists = &self.reading.habits.slots[&found[0].slot].lists;
        found.len() == expected.len() + 1
            && self.results.habits.slots[&expected[0].slot].is_a_list()
            && found.windows(2).all(|two| two[0].clause != two[1].clause)
            && found
                .iter()
                .all(|row| self.output.items_of(row.clause).len() > 1)
            && are_equal(lists.values().map(|list| list.first()))
    }
}
