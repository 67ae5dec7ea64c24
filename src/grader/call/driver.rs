//! Talks to a driver: writes a call as its input, and finds the result in its output.
//!
//! A driver reads a line for each call. It prints whatever the function prints, then [`RESULT_MARK`], a [`CallResult`] with
//! every argument that may have changed, and [`RESULT_END`]. The line `1` follows each call, and a function that reads it has
//! asked for input. The driver ends with its input, or with the first call that does not return.

use super::compare::are_equal;
use super::signature::Bound;
use super::{Call, CallResult, Ending, Signature, Type, Value};

pub const RESULT_MARK: &str = "\n\x1E";
pub const RESULT_END: char = '\x1F';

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
    /// No call can leave anything for a later one, so that one run may make them all.
    pub is_stateless: bool,
}

impl Driver {
    /// The input that makes `call`, or how the call ends if it cannot be made.
    pub fn input(&self, call: &Call) -> Result<Vec<u8>, Ending> {
        let (index, bound) = self.bind(call)?;
        let signature = self.functions.get(index);
        if self.wire != Wire::Numbers {
            let call = Call {
                function: signature.map_or(&call.function, |own| &own.name).clone(),
                arguments: bound.into_iter().map(|bound| bound.value).collect(),
            };
            return Ok(format!("{call:#}\n1\n").into());
        }
        let mut line = index.to_string();
        let parameters = self.functions[index].parameters.iter().flatten();
        for (parameter, Bound { value, .. }) in parameters.zip(&bound) {
            line += &as_numbers(parameter, value);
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
            CallResult::parse(said.trim_end_matches(RESULT_END)).unwrap_or_else(|_| unreadable());
        let function = self.last_named(call);
        let ending = match ending {
            Ending::Missing(_) => self.missing(call),
            Ending::Takes(_) => {
                Ending::Takes(function.map_or(&call.function, |own| &own.header).clone())
            }
            Ending::Returns(Value::None) if function.is_some_and(|own| own.is_procedure) => {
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
            .ok_or_else(|| match self.last_named(call) {
                Some(own) => Ending::Takes(own.header.clone()),
                None => self.missing(call),
            })
    }

    fn last_named<'a>(&'a self, call: &'a Call) -> Option<&'a Signature> {
        self.named(call).last().map(|(_, own)| own)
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

/// The numbers that stand for `value`, each after a space.
fn as_numbers(parameter: &Type, value: &Value) -> String {
    let spaced = |number: u32| format!(" {number}");
    match (parameter, value) {
        (Type::List(item) | Type::Pointer(item), _) => {
            let items = value.items().unwrap_or(std::slice::from_ref(value));
            let each: String = items.iter().map(|value| as_numbers(item, value)).collect();
            format!(" {}{each}", items.len())
        }
        (Type::Character, Value::Text(text)) => text.chars().map(u32::from).map(spaced).collect(),
        (_, Value::Text(text)) => {
            let each: String = text.bytes().map(u32::from).map(spaced).collect();
            format!(" {}{each}", text.len())
        }
        (_, Value::Integer(digits)) => format!(" {digits}"),
        _ => format!(" {}", value.number().unwrap_or_default()),
    }
}
