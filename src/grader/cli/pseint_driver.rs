//! `cotejo pseint` as a driver: it reads calls of the program's subprograms, makes them, and prints the results.

use anyhow::{Context, Result};

use crate::grader::call::{Call, CallResult, Ending, RESULT_END, RESULT_MARK, Value};
use crate::pseint::world::World;
use crate::pseint::{self, Base, Datum, Error};

/// The inner error is the program's own.
pub fn run(source: &str, base: Base, world: &mut dyn World) -> Result<Result<(), Vec<Error>>> {
    while let Some(line) = world.read_line()? {
        if let errors @ Err(_) = make(&Call::parse(&line)?, source, base, world)? {
            return Ok(errors);
        }
    }
    world.flush()?;
    Ok(Ok(()))
}

fn make(
    call: &Call,
    source: &str,
    base: Base,
    world: &mut dyn World,
) -> Result<Result<(), Vec<Error>>> {
    let tree = match pseint::parse(source) {
        Ok(tree) => tree,
        Err(errors) => return Ok(Err(errors)),
    };
    let mut routines = tree.routines.iter();
    let number = routines.position(|own| {
        own.name.to_lowercase() == call.function && own.parameters.len() == call.arguments.len()
    });
    let arguments: Vec<_> = call.arguments.iter().map(to_datum).collect();
    let made = pseint::call(
        tree,
        number.context("the program has no such subprogram")?,
        &arguments,
        base,
        world,
    );
    let result = match made {
        _ if world.read_line()?.as_deref() != Some("1") => Ending::AsksForInput.into(),
        Err(errors) => return Ok(Err(errors)),
        Ok(mut values) => CallResult {
            ending: Ending::Returns(values.pop().map_or(Value::None, to_value)),
            changed: values.into_iter().map(to_value).enumerate().collect(),
        },
    };
    world.write(&format!("{RESULT_MARK}{result}{RESULT_END}"))?;
    Ok(Ok(()))
}

fn to_datum(value: &Value) -> Datum {
    match (value, value.items(), value.number()) {
        (Value::Bool(truth), ..) => Datum::Truth(*truth),
        (Value::Text(text), ..) => Datum::Text(text.clone()),
        (_, Some(items), _) => Datum::List(items.iter().map(to_datum).collect()),
        (.., Some(number)) => Datum::Number(number),
        _ => Datum::Unset,
    }
}

fn to_value(datum: Datum) -> Value {
    /// Up to here, a float holds every integer.
    const LARGEST_EXACT: f64 = 9e15;
    match datum {
        Datum::Unset => Value::None,
        Datum::Number(number) if number.fract() == 0.0 && number.abs() < LARGEST_EXACT => {
            Value::Integer((number as i64).to_string())
        }
        Datum::Number(number) => Value::Float(number),
        Datum::Truth(truth) => Value::Bool(truth),
        Datum::Text(text) => Value::Text(text),
        Datum::List(items) => Value::List(items.into_iter().map(to_value).collect()),
    }
}
