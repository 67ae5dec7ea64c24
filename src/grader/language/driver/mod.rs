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

/// The functions that a driver could be asked for, each with the index of its file.
fn functions(sources: &[DriverSource]) -> impl Iterator<Item = (usize, &Function)> {
    let files = sources.iter().enumerate();
    let all = files
        .flat_map(|(file, source)| source.outline.functions.iter().map(move |own| (file, own)));
    all.filter(|(_, own)| !own.is_nested)
}

fn signature(function: &Function, parameters: Option<Vec<Type>>, is_procedure: bool) -> Signature {
    Signature {
        name: function.name.clone(),
        header: function.header.clone(),
        parameters,
        parameter_names: function
            .parameters
            .iter()
            .map(|(name, _)| name.clone())
            .collect(),
        is_procedure,
    }
}

/// The driver of a language that declares no types.
fn untyped(sources: &[DriverSource], wire: Wire) -> Driver {
    let of_function = |(_, own): (usize, &Function)| {
        signature(
            own,
            Some(vec![Type::Any; own.parameters.len()]),
            !own.returns_a_value,
        )
    };
    Driver {
        wire,
        functions: functions(sources).map(of_function).collect(),
        ignores_case: sources[0].outline.ignores_case,
        nested: sources[0]
            .outline
            .functions
            .iter()
            .filter(|own| own.is_nested)
            .map(|own| own.name.clone())
            .collect(),
    }
}

/// The driver of a compiled language, and the branches of its `switch`, one for each function that it can call.
/// `branch` returns a function's types and the code that calls it, or `None` if it has a type that is not supported.
fn typed(
    sources: &[DriverSource],
    wanted: &BTreeSet<String>,
    mut branch: impl FnMut(usize, &Function) -> Option<(Vec<Type>, String)>,
) -> (Driver, Vec<(usize, String)>) {
    let (mut driver, mut branches) = (
        Driver {
            wire: Wire::Numbers,
            ..Driver::default()
        },
        Vec::new(),
    );
    for (index, (file, function)) in functions(sources).enumerate() {
        let (types, code) = wanted
            .contains(&function.name)
            .then(|| branch(file, function))
            .flatten()
            .unzip();
        branches.extend(code.map(|code| (index, code)));
        driver
            .functions
            .push(signature(function, types, function.returns == "void"));
    }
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
