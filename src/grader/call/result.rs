//! What came of a call, as a driver prints it and as `NAME.value` stores it.
//!
//! The first line is the value, `nothing`, or `raises ValueError`. Each other line is an argument that the call changed, such as
//! `argument 1: [1, 2, 3]`.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result};

use super::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct CallResult {
    pub ending: Ending,
    /// By its index in the call, the new value of each argument that was changed.
    pub changed: BTreeMap<usize, Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Returns(Value),
    /// The function is `void`, or has no `return` with a value. In a golden this lets a program return anything.
    Nothing,
    /// The class of the error.
    Raises(String),
    AsksForInput,
    /// No function has that name. This is the name of one that comes near, or the very name if the function is
    /// inside another, or is empty.
    Missing(String),
    /// The function cannot take the call's arguments. This is its header.
    Takes(String),
}

impl From<Ending> for CallResult {
    fn from(ending: Ending) -> Self {
        Self {
            ending,
            changed: BTreeMap::new(),
        }
    }
}

impl CallResult {
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty());
        let (number, first) = lines
            .next()
            .context("it is empty; write the value, or `nothing`")?;
        let ending = match first.split_once(' ').unwrap_or((first, "")) {
            ("raises", class) => Ending::Raises(class.into()),
            ("nothing", "") => Ending::Nothing,
            ("asks", _) => Ending::AsksForInput,
            ("missing", near) => Ending::Missing(near.into()),
            ("takes", header) => Ending::Takes(header.into()),
            _ => Ending::Returns(Value::parse(first).with_context(|| format!("line {number}"))?),
        };
        let argument = |line: &str| {
            let parts = line
                .strip_prefix("argument")
                .and_then(|rest| rest.split_once(':'));
            let parts = parts.and_then(|(place, value)| {
                Some((place.trim().parse::<usize>().ok()?.checked_sub(1)?, value))
            });
            let (index, value) =
                parts.context("expected a changed argument, such as `argument 1: [1, 2]`")?;
            Result::<_>::Ok((index, Value::parse(value)?))
        };
        let changed =
            lines.map(|(number, line)| argument(line).with_context(|| format!("line {number}")));
        Ok(Self {
            ending,
            changed: changed.collect::<Result<_>>()?,
        })
    }
}

impl fmt::Display for CallResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.ending {
            Ending::Returns(value) => writeln!(f, "{value}"),
            Ending::Nothing => writeln!(f, "nothing"),
            Ending::Raises(class) => writeln!(f, "raises {class}"),
            Ending::AsksForInput => writeln!(f, "asks for input"),
            Ending::Missing(near) => writeln!(f, "missing {near}"),
            Ending::Takes(header) => writeln!(f, "takes {header}"),
        }?;
        for (index, value) in &self.changed {
            writeln!(f, "argument {}: {value}", index + 1)?;
        }
        Ok(())
    }
}
