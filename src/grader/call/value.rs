//! The arguments and the results of calls, and how they are written.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub function: String,
    pub arguments: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Python's `None`, Java's `null`, and what a `void` function returns.
    None,
    Bool(bool),
    /// The digits of an integer of any size, with no leading zero.
    Integer(String),
    Float(f64),
    /// A 32-bit float, which has only some seven right digits. It is written `2.5f`.
    Single(f32),
    /// A text, or one character.
    Text(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Dictionary(Vec<(Value, Value)>),
    /// What is compared only as it is written: `b'ab'`, `1+2j`, or `<Node>` for an object of that class.
    Other(String),
}

impl Value {
    /// The value as a number. A boolean is 0 or 1, since C has no other.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Bool(truth) => Some(f64::from(u8::from(*truth))),
            Self::Integer(digits) => digits.parse().ok(),
            Self::Float(number) => Some(*number),
            Self::Single(number) => Some(f64::from(*number)),
            _ => None,
        }
    }

    /// The items of a list or a tuple.
    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) | Self::Tuple(items) => Some(items),
            _ => None,
        }
    }
}

fn joined(values: &[Value], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (at, value) in values.iter().enumerate() {
        f.write_str(if at == 0 { "" } else { ", " })?;
        fmt::Display::fmt(value, f)?;
    }
    Ok(())
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}(", self.function)?;
        joined(&self.arguments, f)?;
        f.write_str(")")
    }
}

/// Writes a Python literal. With `{:#}`, for a student, a 32-bit float has no `f`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, items, close) = match self {
            Self::None => return f.write_str("None"),
            Self::Bool(truth) => return f.write_str(if *truth { "True" } else { "False" }),
            Self::Integer(text) | Self::Other(text) => return f.write_str(text),
            Self::Float(number) => return f.write_str(&format!("{number:?}").to_lowercase()),
            Self::Single(number) => {
                let suffix = if f.alternate() { "" } else { "f" };
                return f.write_str(&format!("{number:?}{suffix}").to_lowercase());
            }
            Self::Text(text) => return f.write_str(&quoted(text)),
            Self::Dictionary(pairs) => {
                f.write_str("{")?;
                for (at, (key, value)) in pairs.iter().enumerate() {
                    f.write_str(if at == 0 { "" } else { ", " })?;
                    key.fmt(f)?;
                    f.write_str(": ")?;
                    value.fmt(f)?;
                }
                return f.write_str("}");
            }
            Self::List(items) => ("[", items, "]"),
            Self::Tuple(items) if items.len() == 1 => ("(", items, ",)"),
            Self::Tuple(items) => ("(", items, ")"),
            Self::Set(items) if items.is_empty() => ("set(", items, ")"),
            Self::Set(items) => ("{", items, "}"),
        };
        f.write_str(open)?;
        joined(items, f)?;
        f.write_str(close)
    }
}

pub(super) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted += "\\n",
            '\t' => quoted += "\\t",
            _ if character.is_control() => quoted += &format!("\\x{:02x}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
