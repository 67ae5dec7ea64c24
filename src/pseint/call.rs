//! Calls one subprogram with given values, in place of the main block.

use super::machine::{self, Machine};
use super::tree::{Block, Expression, Node, Statement, Target, Tree};
use super::value::Value;
use super::world::World;
use super::{Base, Error, Program};

/// An array has so many more elements than its list, for a subprogram that adds to it. It also lets a list be empty.
const SPARE: usize = 100;

/// An argument or a result.
pub enum Datum {
    Unset,
    Number(f64),
    Truth(bool),
    Text(String),
    /// An array. One of two dimensions is a list of rows.
    List(Vec<Datum>),
}

/// Calls the subprogram with this `number`. Returns each argument as the call leaves it, and then the call's value.
pub fn call(
    mut tree: Tree,
    number: usize,
    arguments: &[Datum],
    base: Base,
    world: &mut dyn World,
) -> Result<Vec<Datum>, Vec<Error>> {
    let line = tree.routines[number].line;
    let mut body = Block::new();
    for (slot, argument) in arguments.iter().enumerate() {
        if let Datum::List(_) = argument {
            let indices = sizes(argument)
                .into_iter()
                .map(|size| (size as f64).into())
                .collect();
            body.push((
                line,
                Statement::Dimension {
                    arrays: vec![Target { slot, indices }],
                    again: false,
                },
            ));
        }
        for (place, datum) in elements(argument) {
            let value = match datum {
                Datum::Number(number) => Value::Number(*number),
                Datum::Truth(truth) => Value::Truth(*truth),
                Datum::Text(text) => Value::Text(
                    tree.texts
                        .add(text)
                        .map_err(|cause| vec![Error::at(line, cause)])?,
                ),
                Datum::Unset | Datum::List(_) => continue,
            };
            let indices = place
                .into_iter()
                .map(|at| ((at + base as usize) as f64).into())
                .collect();
            body.push((
                line,
                Statement::Assign(Target { slot, indices }, Node::Constant(value).into()),
            ));
        }
    }
    let variable = |slot| Target {
        slot,
        indices: Vec::new(),
    };
    let given: Vec<Expression> = (0..arguments.len())
        .map(|slot| Node::Variable(variable(slot)).into())
        .collect();
    body.push((
        line,
        match tree.routines[number].result {
            Some(_) => {
                Statement::Assign(variable(arguments.len()), Node::Call(number, given).into())
            }
            None => Statement::Call(number, given),
        },
    ));
    let mut names = tree.routines[number].variables[..arguments.len()].to_vec();
    names.push(tree.routines[number].name.clone());
    (
        tree.routines[tree.main].body,
        tree.routines[tree.main].variables,
    ) = (body, names);
    let Program(code) = Program::from_tree(tree)?;
    let read_all = |machine: &Machine| {
        let shapes = arguments.iter().chain([&Datum::Unset]).enumerate();
        shapes
            .map(|(slot, shape)| read_back(machine, slot, shape, 0, sizes(shape).get(1).copied()))
            .collect()
    };
    machine::run(&code, base, world, read_all).map_err(|error| vec![error])
}

/// The size of each dimension of the array for `datum`.
fn sizes(datum: &Datum) -> Vec<usize> {
    let Datum::List(items) = datum else {
        return Vec::new();
    };
    let columns = items
        .iter()
        .filter_map(|row| sizes(row).first().copied())
        .max();
    [items.len() + SPARE].into_iter().chain(columns).collect()
}

/// Each value in `datum`, with its indices from 0.
fn elements(datum: &Datum) -> Vec<(Vec<usize>, &Datum)> {
    let Datum::List(items) = datum else {
        return vec![(Vec::new(), datum)];
    };
    let of_item = |(at, item)| {
        elements(item)
            .into_iter()
            .map(move |(place, value)| ([vec![at], place].concat(), value))
    };
    items.iter().enumerate().flat_map(of_item).collect()
}

/// What the variable in `slot` holds from `offset` on, in the `shape` that it was given in. A row has so many `columns`.
fn read_back(
    machine: &Machine,
    slot: usize,
    shape: &Datum,
    offset: usize,
    columns: Option<usize>,
) -> Datum {
    if let Datum::List(items) = shape {
        let item = |(at, item): (usize, _)| {
            read_back(
                machine,
                slot,
                item,
                offset + at * columns.unwrap_or(1),
                None,
            )
        };
        return Datum::List(items.iter().enumerate().map(item).collect());
    }
    match machine.final_value(slot, offset) {
        (Value::Unset, _) => Datum::Unset,
        (Value::Truth(truth), _) => Datum::Truth(truth),
        (Value::Text(text), texts) => Datum::Text(texts.spelled(text)),
        (number, _) => Datum::Number(number.number()),
    }
}
