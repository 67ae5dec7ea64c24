//! Writes the *driver* into a student's program: a main program that reads a call, makes it and prints its result.
//! [`crate::grader::call::Driver`] has the protocol. Each language has a template, and code that fills it in.

pub(super) mod c;
pub(super) mod java;
pub(super) mod rust;

use std::collections::BTreeSet;

use crate::grader::call::{Driver, Signature, Type, Wire};
use crate::grader::source::{Function, Outline};

/// One of the student's files, with its main program already set aside.
pub struct DriverSource {
    pub text: String,
    pub outline: Outline,
}

/// Adds the driver to the first of `sources`, and describes it. It can call the functions that are `wanted`.
pub type WriteDriver = fn(sources: &mut [DriverSource], wanted: &BTreeSet<String>) -> Driver;

/// Describes a driver. `types_of` is given each function that is in no other, with its index and that of its file. It
/// returns the types of the function's parameters, or `None` if the driver cannot call it.
fn describe(
    sources: &[DriverSource],
    wire: Wire,
    mut types_of: impl FnMut(usize, usize, &Function) -> Option<Vec<Type>>,
) -> Driver {
    let mut driver = Driver {
        wire,
        ignores_case: sources[0].outline.ignores_case,
        ..Driver::default()
    };
    let is_typed = wire == Wire::Numbers;
    for (file, source) in sources.iter().enumerate() {
        for own in &source.outline.functions {
            if !own.is_nested {
                driver.functions.push(Signature {
                    name: own.name.clone(),
                    header: own.header.clone(),
                    parameters: types_of(driver.functions.len(), file, own),
                    parameter_names: own.parameters.iter().map(|own| own.0.clone()).collect(),
                    is_procedure: if is_typed {
                        own.returns == "void"
                    } else {
                        !own.returns_a_value
                    },
                });
            } else if file == 0 && !is_typed {
                driver.nested.push(own.name.clone());
            }
        }
    }
    driver
}

/// The driver of a language that declares no types.
fn untyped(sources: &[DriverSource], wire: Wire) -> Driver {
    let any = |_, _, own: &Function| Some(vec![Type::Any; own.parameters.len()]);
    describe(sources, wire, any)
}

/// The driver of a compiled language, and the branches of its `switch`, one for each function that it can call.
/// `branch` is given the indices of a function and of its file. It returns the function's types and its branch, or `None`
/// if it has a type that is not supported.
fn typed(
    sources: &[DriverSource],
    wanted: &BTreeSet<String>,
    mut branch: impl FnMut(usize, usize, &Function) -> Option<(Vec<Type>, String)>,
) -> (Driver, String) {
    let mut branches = String::new();
    let driver = describe(sources, Wire::Numbers, |index, file, function| {
        wanted.get(&function.name)?;
        let (types, code) = branch(index, file, function)?;
        branches += &code;
        Some(types)
    });
    (driver, branches)
}

/// What is between the brackets of `name<…>`, for any of the `names`.
fn item_of<'a>(spelled: &'a str, names: &[&str]) -> Option<&'a str> {
    let (name, item) = spelled.strip_suffix('>')?.split_once('<')?;
    names.contains(&name.trim()).then(|| item.trim())
}

/// The line before Python's driver. The warm server screens only what comes before it.
const PYTHON_DRIVER_MARK: &str = "\n\n# cotejo: the driver\n";

pub(super) fn python(sources: &mut [DriverSource], _: &BTreeSet<String>) -> Driver {
    sources[0]
        .text
        .extend([PYTHON_DRIVER_MARK, include_str!("driver.py")]);
    untyped(sources, Wire::Literal)
}

/// PSeInt's driver is in `cotejo pseint`, so nothing is added.
pub(super) fn pseint(sources: &mut [DriverSource], _: &BTreeSet<String>) -> Driver {
    untyped(sources, Wire::LiteralWithLengths)
}
