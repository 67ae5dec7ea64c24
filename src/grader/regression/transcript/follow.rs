//! Answers a running program from the screen of its step, and builds the screen of this run. It does no I/O.
//!
//! Wherever the program waits, the rest of that line is what is typed. If it has not printed what the screen has,
//! [`guess`](super::guess) finds the line.

use std::collections::HashSet;

use super::guess::Wait;
use super::notation::{end_of_prompt_in, read_answer, write_answer};
use super::step::lines_of;
use crate::grader::compare::Masks;

/// The point up to which a run has gone as its transcript does: an offset in the expected screen, and one in the actual.
#[derive(Clone, Copy)]
pub struct Point {
    pub expected: usize,
    pub actual: usize,
}

/// A wait whose answer may have been no answer at all.
struct Guess<'a> {
    line: &'a [u8],
    point: Point,
    /// The length of the actual screen when the program waited.
    shown: usize,
}

pub struct Follower<'a> {
    lines: Vec<&'a [u8]>,
    /// How many of `lines` are behind, and how many bytes those are.
    done: (usize, usize),
    masks: &'a Masks,
    has_elisions: bool,
    /// What a terminal shows of this run.
    pub screen: Vec<u8>,
    prompts: HashSet<Vec<u8>>,
    /// The waits at which the prompt was not in the line that gave the answer.
    guesses: Vec<Guess<'a>>,
    /// The last wait, if it was guessed or had no prompt.
    last: Option<Guess<'a>>,
    /// Where the program waited for an answer that the transcript does not have.
    pub unanswered: Option<Point>,
}

impl<'a> Follower<'a> {
    pub fn new(expected: &'a [u8], masks: &'a Masks, has_elisions: bool) -> Self {
        Self {
            lines: lines_of(expected),
            done: (0, 0),
            masks,
            has_elisions,
            screen: Vec::new(),
            prompts: HashSet::new(),
            guesses: Vec::new(),
            last: None,
            unanswered: None,
        }
    }

    /// Notes what the program printed before it waits, and returns its input in the form that `Session::talk` takes.
    pub fn answer(&mut self, printed: &[u8]) -> Option<Vec<u8>> {
        let (whole, prompt) =
            printed.split_at(memchr::memrchr(b'\n', printed).map_or(0, |at| at + 1));
        let whole = lines_of(whole);
        let (same, point) = self.note(printed, &whole)?;
        if !prompt.is_empty() {
            self.prompts.insert(prompt.into());
        }
        let expected = &self.lines[self.done.0 + same..];
        let is_plain = |line: &&&[u8]| {
            same == whole.len() && !(self.has_elisions && **line == super::elision::MARK)
        };
        let exact = expected
            .first()
            .filter(is_plain)
            .and_then(|line| self.after(prompt, line));
        let wait = Wait {
            expected,
            printed: &whole[same..],
            prompt,
            has_elisions: self.has_elisions,
            after_prompt: &|line| self.after(prompt, line),
            has_a_known_prompt: &|line| self.has_a_known_prompt(line),
        };
        let Some((at, offset)) = exact.map(|offset| (0, offset)).or_else(|| wait.answer()) else {
            // A new question takes the answer of the one after it, and the lack shows only at the end.
            let culprit = self
                .guesses
                .iter()
                .find(|guess| self.has_a_known_prompt(guess.line));
            let (point, shown) = culprit.map_or((point, self.screen.len()), |guess| {
                (guess.point, guess.shown)
            });
            return self.give_up(point, shown);
        };
        let line = expected[at];
        let is_guessed = self.after(prompt, line).is_none();
        let offset = offset
            + end_of_prompt_in(&line[offset..])
                .filter(|_| !is_guessed)
                .unwrap_or(0);
        let guess_here = || Guess {
            line,
            point,
            shown: self.screen.len(),
        };
        self.last = (is_guessed || prompt.is_empty()).then(guess_here);
        if is_guessed {
            self.guesses.push(guess_here());
        }
        self.done = (
            self.done.0 + same + at + 1,
            point.expected + expected[..=at].concat().len(),
        );
        let input = read_answer(&line[offset..], offset > 0);
        let shown = write_answer(&input, !prompt.is_empty());
        // An answer that needs no `^V` may have one all the same.
        self.screen
            .extend(if line[offset..] == [b"^V", &input[..]].concat() {
                &line[offset..]
            } else {
                &shown
            });
        Some(input)
    }

    /// Notes what the program printed after its last wait, and returns how far the run went as expected.
    pub fn finish(&mut self, printed: &[u8]) -> Option<Point> {
        self.note(printed, &lines_of(printed))
            .map(|(_, point)| point)
    }

    /// The offset in the expected screen after the last answer.
    pub fn answered(&self) -> usize {
        self.done.1
    }

    /// Whether `line` starts with a prompt that the program has shown.
    pub fn has_a_known_prompt(&self, line: &[u8]) -> bool {
        self.prompts.iter().any(|prompt| line.starts_with(prompt))
    }

    /// Adds `printed` to the screen. Returns how many of its `whole` lines are the expected ones, and the point after them.
    /// It gives up if the program prints the very line that was last typed at it, since that was then no answer.
    fn note(&mut self, printed: &[u8], whole: &[&[u8]]) -> Option<(usize, Point)> {
        let expected = &self.lines[self.done.0..];
        let same = expected
            .iter()
            .zip(whole)
            .take_while(|(old, new)| self.masks.equate(old, new))
            .count();
        if let Some(last) = self.last.take()
            && whole[same..].contains(&last.line)
            && !expected.contains(&last.line)
            && !self.has_elisions
        {
            return self.give_up(last.point, last.shown);
        }
        let point = Point {
            expected: self.done.1 + expected[..same].concat().len(),
            actual: self.screen.len() + whole[..same].concat().len(),
        };
        self.screen.extend(printed);
        Some((same, point))
    }

    fn give_up<T>(&mut self, point: Point, shown: usize) -> Option<T> {
        self.screen.truncate(shown);
        self.unanswered = Some(point);
        None
    }

    /// The offset in `line` after `prompt`, if it starts with that, masks apart.
    fn after(&self, prompt: &[u8], line: &[u8]) -> Option<usize> {
        if line.starts_with(prompt) {
            return Some(prompt.len());
        }
        let (prompt, line) = (self.masks.apply(prompt), self.masks.mask(line.into()));
        line.text()
            .starts_with(&prompt)
            .then(|| line.raw_span(&(0..prompt.len())).end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is typed at a program that prints these `turns`, with `|` between answers, or the line that has no answer.
    fn typed(expected: &str, turns: &str) -> String {
        let masks = Masks::try_from(vec![r"\d\d:\d\d".to_owned()]).unwrap();
        let mut follower = Follower::new(expected.as_bytes(), &masks, true);
        follower.has_elisions = expected.contains('…');
        let (waits, ending) = turns.rsplit_once('|').unwrap();
        let answers: Vec<_> = waits
            .split('|')
            .map_while(|printed| follower.answer(printed.as_bytes()))
            .collect();
        if follower.unanswered.is_none() {
            follower.finish(ending.as_bytes());
        }
        match follower.unanswered {
            Some(point) => format!(
                "line {}",
                1 + expected[..point.expected].matches('\n').count()
            ),
            None => String::from_utf8(answers.join(&b'|'))
                .unwrap()
                .replace('\n', ""),
        }
    }

    #[test]
    fn the_answers_go_in_in_order_however_the_prompts_are_reworded() {
        const AREA: &str = "Hola\nBase: 3\nAltura: 4\nÁrea: 12\n";
        const BARE: &str = "Dame n\n5\nDame otro\n6\nSuman 11\n";
        for (expected, turns, answers) in [
            (AREA, "Hola\nAnchura: |Altura: |Área: 12\n", "3|4"),
            (
                AREA,
                "Hola\n¿Cuánto mide la base? |¿Y de alto? |12\n",
                "3|4",
            ),
            (AREA, "Hola\nBase:|Altura:|", "3|4"),
            (AREA, "Base en cm: |\nBien\nAltura: |", "3|4"),
            (AREA, "Buenas\ntardes\n> |> |", "3|4"),
            (AREA, "Hola\nBase:\n|Altura:\n|Área: 12\n", "3|4"),
            (BARE, "Introduce un valor\n|Dame otro\n|", "5|6"),
            (BARE, "Dame n\nextra\n|Otro más, por favor\n|", "5|6"),
            (BARE, "Dame n: |Dame otro: |", "5|6"),
            ("Total: 5\nNota: ^Va: b\n", "Nota: |", "a: b"),
            ("Otra vez (s o n)? no\n", "Otra vez |", "no"),
            ("Fin\nOtra vez? no\n", "Fin\n|", "no"),
            ("Nota (1 a 9): a: b\n", "Nota (0 a 10): |", "a: b"),
            (
                "Cuántas veces quieres que se tiren los dos dados? (cuantas más, más larga la espera): 50\n",
                "Cuantas veces quieres que se tiren los dos dados? (cuantas más, más larga la espera): |",
                "50",
            ),
            ("Dime tu nombre Ana Paz\n", "Dime el nombre |", "Ana Paz"),
            ("[10:30] Di: sí\nFin: ^D\n", "[11:45] Di: |Fin: |", "sí|"),
            (
                "Menú\n…\nDi: 1\n…\nDi: 2\n",
                "Menú\na\nb\nDi: |Di: |",
                "1|2",
            ),
        ] {
            assert_eq!(typed(expected, turns), answers, "{turns:?}");
        }
    }

    #[test]
    fn a_new_question_is_found_at_its_own_line() {
        for (expected, turns, line) in [
            ("Base: 3\nAdiós\n", "Base: |¿Seguro? |", "line 2"),
            ("Base: 3\nÁrea: 9\n", "Base: |Unidad: |Área: 9\n", "line 2"),
            (
                "Nombre: Ana\nEdad: 5\nPeso: 9\n",
                "Nombre: |Apellido: |Edad: |Peso: |",
                "line 2",
            ),
            ("Dame n\n5\nVale\n", "Dame n\n||Vale\n", "line 3"),
        ] {
            assert_eq!(typed(expected, turns), line, "{turns:?}");
        }
    }
}
