//! Sets a student's main program aside, so that a driver can call the functions. Every other line keeps its number.

use std::collections::HashSet;
use std::ops::Range;

use super::tree::{text, walk};
use super::{Grammar, python_main};

impl Grammar {
    /// `source` without its main program. `used_elsewhere` are the names that the program's other files mention.
    pub fn without_main(self, source: &str, used_elsewhere: &HashSet<String>) -> String {
        if self == Self::Pseint {
            return without_pseint_main(source);
        }
        let (Some(tree), Some(outline)) = (self.parse(source), self.outline(source)) else {
            return source.into();
        };
        if self == Self::Python {
            let places = python_main::places(tree.root_node(), source, &outline, used_elsewhere);
            let edits = places.into_iter().map(|place| (place, "pass"));
            return replaced(source, edits.collect());
        }
        let mains = outline.functions.iter().filter(|own| own.is_main());
        let is_called = outline
            .functions
            .iter()
            .any(|own| !own.is_main() && own.body.calls.iter().any(|call| call.name == "main"));
        // A menu may start again by calling `main`, which must then stay, empty and under another name.
        let mut edits: Vec<_> = mains
            .map(|main| match (is_called, self) {
                (false, _) => (main.place.clone(), ""),
                (true, Self::Rust) => (main.body_place.clone(), "{ unreachable!() }"),
                (true, _) => (main.body_place.clone(), "{}"),
            })
            .collect();
        walk(tree.root_node(), (), |visit, ()| {
            // This also finds a prototype, and an old `main()` with no type, which the grammar takes for a call.
            if visit.node.kind().ends_with("identifier")
                && text(visit.node, source) == "main"
                && source[visit.node.end_byte()..]
                    .trim_start()
                    .starts_with('(')
            {
                edits.push((visit.node.byte_range(), "students_main"));
            }
            Some(())
        });
        replaced(source, edits)
    }
}

/// `source` with a text, and the same newlines, in each of these places. A place inside another is left out.
fn replaced(source: &str, mut edits: Vec<(Range<usize>, &str)>) -> String {
    edits.sort_by_key(|(place, _)| place.start);
    let (mut result, mut done) = (String::new(), 0);
    for (place, new) in edits {
        if place.start >= done {
            result.extend([&source[done..place.start], new]);
            result.extend(source[place.clone()].matches('\n'));
            done = place.end;
        }
    }
    result + &source[done..]
}

fn without_pseint_main(source: &str) -> String {
    let (mut kept, mut is_in_main) = (String::new(), false);
    for line in source.lines() {
        let lower = line.to_lowercase();
        let words: Vec<_> = lower
            .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '/')
            .filter(|word| !word.is_empty())
            .collect();
        is_in_main |= matches!(words[..], ["algoritmo" | "proceso", ..]);
        kept.extend([if is_in_main { "" } else { line }, "\n"]);
        is_in_main &= !matches!(
            words[..],
            ["finalgoritmo" | "finproceso", ..] | ["fin", "algoritmo" | "proceso", ..]
        );
    }
    kept + "Algoritmo cotejo_driver\nFinAlgoritmo\n"
}
