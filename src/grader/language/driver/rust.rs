//! The driver for Rust: `driver.rs.txt`, and a `main` that reads the arguments of each function.

use std::collections::BTreeSet;

use super::{DriverSource, item_of, typed};
use crate::grader::call::{Driver, Type};
use crate::grader::source::Function;

/// Splits a type into its reference, such as `&mut `, and the rest. A lifetime is dropped.
fn split_reference(declared: &str) -> (&'static str, &str) {
    let Some(rest) = declared.trim().strip_prefix('&') else {
        return ("", declared.trim());
    };
    let rest = if rest.starts_with('\'') {
        rest.split_once(' ').map_or(rest, |(_, rest)| rest)
    } else {
        rest
    };
    rest.trim()
        .strip_prefix("mut ")
        .map_or(("&", rest.trim()), |rest| ("&mut ", rest.trim()))
}

/// The kind of a type that has no reference before it, and the type of a variable that holds such a value.
fn owned(declared: &str, depth: usize) -> Option<(Type, String)> {
    let slice = declared
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    if let Some(item) = slice.or(item_of(declared, &["Vec"])).filter(|_| depth < 2) {
        let (kind, item) = match split_reference(item) {
            ("&", "str") => (Type::Text, "&str".into()),
            _ => owned(item.trim(), depth + 1)?,
        };
        return Some((Type::List(kind.into()), format!("Vec<{item}>")));
    }
    let is_integer = |size| ["8", "16", "32", "64", "128", "size"].contains(&size);
    let kind = match declared {
        "str" | "String" => return Some((Type::Text, "String".into())),
        "bool" => Type::Bool,
        "char" => Type::Character,
        "f32" | "f64" => Type::Float,
        _ if declared.strip_prefix(['i', 'u']).is_some_and(is_integer) => Type::Integer,
        _ => return None,
    };
    Some((kind, declared.into()))
}

pub fn write(sources: &mut [DriverSource], wanted: &BTreeSet<String>) -> Driver {
    let (driver, arms) = typed(sources, wanted, |index, file, function| {
        let (types, code) = branch(function).filter(|_| file == 0 && function.owner.is_none())?;
        Some((types, format!("{index} => {{ {code} }}\n")))
    });
    sources[0].text += &format!(
        "\n\n{}\n#[allow(unused)]\nfn main() {{\nuse cotejo_driver::{{Read, Show}};\n\
         loop {{\nlet cotejo_line = cotejo_driver::line();\nif cotejo_line.trim().is_empty() {{ break }}\n\
         let cotejo_words = &mut cotejo_line.split_whitespace();\nlet mut cotejo_outcome = cotejo_driver::Outcome(None);\n\
         match <usize as Read>::read(cotejo_words) {{\n{arms}_ => {{}}\n}}\n}}\n}}\n",
        include_str!("driver.rs.txt"),
    );
    driver
}

/// The types of `function`, and the statements that call it.
fn branch(function: &Function) -> Option<(Vec<Type>, String)> {
    if !function.returns.is_empty() {
        let value = item_of(&function.returns, &["Option"]).unwrap_or(&function.returns);
        owned(split_reference(value).1, 0)?;
    }
    let (mut types, mut reading, mut arguments, mut showing) =
        (Vec::new(), String::new(), Vec::new(), String::new());
    for (index, (_, declared)) in function.parameters.iter().enumerate() {
        // What is left of `mut n: i32` without its name is `mut : i32`.
        let (reference, declared) = split_reference(declared.rsplit(": ").next()?);
        let (kind, owned) = owned(declared, 0)?;
        types.push(kind);
        reading += &format!("let mut cotejo_{index}: {owned} = Read::read(cotejo_words);\n");
        arguments.push(format!("{reference}cotejo_{index}"));
        if reference == "&mut " {
            showing += &format!(
                " + \"\\nargument {}: \" + &Show::show(&cotejo_{index})",
                index + 1
            );
        }
    }
    let call = format!(
        "let cotejo_value = Show::show(&{}({}));",
        function.name,
        arguments.join(", ")
    );
    Some((
        types,
        format!("{reading}{call}\ncotejo_outcome.0 = Some(cotejo_value{showing});"),
    ))
}
