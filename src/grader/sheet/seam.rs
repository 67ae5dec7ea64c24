//! Finds where a numbered section may run on into an exercise whose student gave it no heading.

use super::python::{Kind, calls, needs};
use super::section::Section;

/// No more of a section's statements are tried as the start of another exercise.
const MOST: usize = 60;

/// The index of the line at which another exercise may start within `sections[at]`.
///
/// That is only where the next number has no heading. Both halves must print, and the second must use nothing of the first.
/// Both must also read, unless the headings skip a number and a comment opens the second.
pub fn seam(sections: &[Section], at: usize, lines: &[&str]) -> Option<usize> {
    let (section, next) = (&sections[at], sections.get(at + 1));
    let number = section.number?;
    if next.is_some_and(|next| next.number == Some(number + 1)) {
        return None;
    }
    let seam_before = |count: usize| {
        let (first, second) = section.statements.split_at(count);
        let opening = second[0].lines.start;
        let start = first.last().map_or(opening, |last| last.lines.end);
        // The first half is read as text, since its code may be commented out.
        let text = lines[section.lines.start..start].join("\n");
        let after_reading = text.split_once("input(").map(|(_, rest)| rest);
        let both_read =
            after_reading.is_some_and(|rest| rest.contains("print(")) && calls(second, "input");
        let has_comment = lines[start..opening]
            .iter()
            .any(|line| !line.trim().is_empty());
        let fills_a_gap = next.is_some() && has_comment && calls(first, "print");
        let given = first.iter().filter(|own| own.kind != Kind::Import);
        let mut given = given.flat_map(|own| &own.binds);
        ((both_read || fills_a_gap)
            && calls(second, "print")
            && !given.any(|name| needs(second, name)))
        .then_some(start)
    };
    (0..section.statements.len().min(MOST)).find_map(seam_before)
}
