//! Talks to a driver: writes a call as its input, and finds the result in its output.
//!
//! A driver reads one line. It prints whatever the function prints, then [`RESULT_MARK`], and then a [`CallResult`] with
//! every argument that may have changed. The line `1` follows its input, and a function that reads it has asked for input.

use std::fmt::Write;

use super::compare::are_equal;
use super::signature::Bound;
use super::{Call, CallResult, Ending, Signature, Type, Value};

pub const RESULT_MARK: &str = "\n\x1E";

/// How the line that a driver reads is written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wire {
    /// The call as Python writes it. The driver itself finds the function, and sees whether it takes the arguments.
    #[default]
    Literal,
    /// As `Literal`, with the lengths of lists added where the function takes them.
    LiteralWithLengths,
    /// Only numbers, so that a compiled driver needs no parser: the index of the function, and then each argument.
    /// A list or a text is its length and then its items or bytes.
    Numbers,
}

/// What is known of a program that makes calls.
#[derive(Clone, Debug, Default)]
pub struct Driver {
    pub wire: Wire,
    /// All the functions of the student's program.
    pub functions: Vec<Signature>,
    /// `Area` and `area` are one name, as in PSeInt.
    pub ignores_case: bool,
    /// The names of the functions that are inside another, where nothing can call them.
    pub nested: Vec<String>,
}

impl Driver {
    /// The input that makes `call`, or how the call ends if it cannot be made.
    pub fn input(&self, call: &Call) -> Result<Vec<u8>, Ending> {
        let (index, bound) = self.bind(call)?;
        let mut line = String::new();
        if self.wire == Wire::Numbers {
            line += &index.to_string();
            let parameters = self.functions[index].parameters.iter().flatten();
            for (parameter, Bound { value, .. }) in parameters.zip(&bound) {
                write_numbers(parameter, value, &mut line);
            }
        } else {
            let function = self
                .functions
                .get(index)
                .map_or(&call.function, |own| &own.name)
                .clone();
            let arguments = bound.into_iter().map(|bound| bound.value).collect();
            line = format!(
                "{:#}",
                Call {
                    function,
                    arguments
                }
            );
        }
        Ok((line + "\n1\n").into())
    }

    /// Cuts the result off a driver's `stdout`, which is left with what the function printed. There is no result if the
    /// function ended the program.
    pub fn take_result(&self, call: &Call, stdout: &mut Vec<u8>) -> Option<CallResult> {
        let mark = memchr::memmem::rfind(stdout, RESULT_MARK.as_bytes())?;
        let said = stdout.split_off(mark);
        let said = String::from_utf8_lossy(&said[RESULT_MARK.len()..]);
        let unreadable = || Ending::Returns(Value::Other("<unreadable>".into())).into();
        let CallResult { ending, changed } =
            CallResult::parse(&said).unwrap_or_else(|_| unreadable());
        let ending = match ending {
            Ending::Missing(_) => self.missing(call),
            Ending::Takes(_) => self.takes_others(call),
            Ending::Returns(Value::None)
                if self
                    .named(call)
                    .last()
                    .is_some_and(|(_, own)| own.is_procedure) =>
            {
                Ending::Nothing
            }
            // A function that takes a 32-bit float has lost the other digits before it starts.
            Ending::Returns(Value::Float(number))
                if self.wire == Wire::Numbers && self.named(call).any(takes_a_single) =>
            {
                Ending::Returns(Value::Single(number as f32))
            }
            other => other,
        };
        let (_, bound) = self.bind(call).ok()?;
        let as_in_the_call = |(place, value): (usize, Value)| {
            let Bound {
                value: given,
                argument,
            } = bound.get(place)?;
            let value = match (given.items(), value) {
                (None, Value::List(mut pointed)) if pointed.len() == 1 => pointed.remove(0),
                (_, value) => value,
            };
            Some((argument.filter(|_| !are_equal(given, &value))?, value))
        };
        Some(CallResult {
            ending,
            changed: changed.into_iter().filter_map(as_in_the_call).collect(),
        })
    }

    fn named<'a>(&'a self, call: &'a Call) -> impl Iterator<Item = (usize, &'a Signature)> {
        self.functions.iter().enumerate().filter(|(_, own)| {
            own.name == call.function
                || (self.ignores_case && own.name.to_lowercase() == call.function.to_lowercase())
        })
    }

    /// The index of the function that `call` is for, and its arguments.
    fn bind(&self, call: &Call) -> Result<(usize, Vec<Bound>), Ending> {
        if self.wire == Wire::Literal {
            let bound = |(at, value): (usize, &Value)| Bound {
                value: value.clone(),
                argument: Some(at),
            };
            return Ok((
                usize::MAX,
                call.arguments.iter().enumerate().map(bound).collect(),
            ));
        }
        // Of overloads, `f(int)` suits `f(2)` better than `f(double)` does, and any suits it better than one with lengths.
        let looseness = |own: &Signature| {
            let parameters = own.parameters.as_deref().unwrap_or_default();
            (
                parameters.len(),
                parameters.iter().filter(|&own| *own == Type::Float).count(),
            )
        };
        let fitting = self
            .named(call)
            .filter_map(|(index, own)| Some((index, own.bind(&call.arguments)?)));
        fitting
            .min_by_key(|&(index, _)| looseness(&self.functions[index]))
            .ok_or_else(|| {
                if self.named(call).next().is_some() {
                    self.takes_others(call)
                } else {
                    self.missing(call)
                }
            })
    }

    fn takes_others(&self, call: &Call) -> Ending {
        Ending::Takes(
            self.named(call)
                .last()
                .map_or(call.function.clone(), |(_, own)| own.header.clone()),
        )
    }

    fn missing(&self, call: &Call) -> Ending {
        const LEAST_LIKENESS: f64 = 0.6;
        if self.nested.contains(&call.function) {
            return Ending::Missing(call.function.clone());
        }
        let plain = |name: &str| name.to_lowercase().replace('_', "");
        let likeness = |name: &str| {
            let (one, other) = (plain(name), plain(&call.function));
            let is_part =
                one.len().min(other.len()) > 3 && (one.contains(&other) || other.contains(&one));
            strsim::normalized_damerau_levenshtein(&one, &other).max(if is_part {
                LEAST_LIKENESS
            } else {
                0.0
            })
        };
        let others = self
            .functions
            .iter()
            .filter(|own| own.name != call.function && own.name.len() < 100);
        let nearest = others
            .map(|own| (likeness(&own.name), &own.name))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        Ending::Missing(
            nearest
                .filter(|near| near.0 >= LEAST_LIKENESS)
                .map_or(String::new(), |near| near.1.clone()),
        )
    }
}

fn takes_a_single((_, function): (usize, &Signature)) -> bool {
    function
        .header
        .split(|next: char| !next.is_alphanumeric())
        .any(|word| matches!(word, "float" | "f32"))
}

fn write_numbers(parameter: &Type, value: &Value, line: &mut String) {
    // Writing to a `String` cannot fail.
    let _ = match (parameter, value) {
        (Type::List(item) | Type::Pointer(item), _) => {
            let items = value.items().unwrap_or(std::slice::from_ref(value));
            *line += &format!(" {}", items.len());
            items
                .iter()
                .for_each(|value| write_numbers(item, value, line));
            Ok(())
        }
        (Type::Character, Value::Text(text)) => text
            .chars()
            .try_for_each(|one| write!(line, " {}", u32::from(one))),
        (_, Value::Text(text)) => {
            *line += &format!(" {}", text.len());
            text.bytes().try_for_each(|byte| write!(line, " {byte}"))
        }
        (_, Value::Integer(digits)) => write!(line, " {digits}"),
        _ => write!(line, " {}", value.number().unwrap_or_default()),
    };
}
