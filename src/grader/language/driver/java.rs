//! The driver for Java: the members of `Driver.java`, and a `main` that reads the arguments of each function.

use std::collections::BTreeSet;

use super::{DriverSource, item_of, typed};
use crate::grader::call::{Driver, Type};
use crate::grader::source::Function;

const TEMPLATE: &str = include_str!("Driver.java");

/// A type that the driver can read.
struct Shape {
    kind: Type,
    spelled: String,
    /// The statements that declare a variable and read it.
    reading: String,
}

impl Shape {
    fn parse(declared: &str, name: &str, depth: usize) -> Option<Self> {
        let declared = declared
            .replace("final ", "")
            .replace("java.util.", "")
            .replace("...", "[]")
            .replace(' ', "");
        let (item_name, at) = (format!("{name}Item"), format!("{name}At"));
        let item = |declared| {
            (depth < 2)
                .then(|| Self::parse(declared, &item_name, depth + 1))
                .flatten()
        };
        if let Some(declared) = declared.strip_suffix("[]") {
            let Self {
                kind,
                spelled,
                reading,
            } = item(declared).filter(|item| !item.spelled.contains('<'))?;
            let (base, rows) = spelled.split_at(spelled.find('[').unwrap_or(spelled.len()));
            return Some(Self {
                kind: Type::List(kind.into()),
                reading: format!(
                    "{spelled}[] {name} = new {base}[cotejoLength()]{rows}; \
                     for (int {at} = 0; {at} < {name}.length; {at}++) {{ {reading} {name}[{at}] = {item_name}; }}"
                ),
                spelled: spelled + "[]",
            });
        }
        if let Some(inner) = item_of(&declared, &["List", "ArrayList", "LinkedList"]) {
            let (
                Self {
                    kind,
                    spelled,
                    reading,
                },
                class,
            ) = (item(inner)?, declared.split('<').next()?);
            let (spelled, made) = (
                format!("java.util.{class}<{spelled}>"),
                if class == "List" { "ArrayList" } else { class },
            );
            return Some(Self {
                kind: Type::List(kind.into()),
                reading: format!(
                    "{spelled} {name} = new java.util.{made}<>(); \
                     for (int {at} = cotejoLength(); {at} > 0; {at}--) {{ {reading} {name}.add({item_name}); }}"
                ),
                spelled,
            });
        }
        let (kind, value) = match declared.as_str() {
            "int" | "Integer" => (Type::Integer, "(int) Long.parseLong(cotejoWord())"),
            "long" | "Long" => (Type::Integer, "Long.parseLong(cotejoWord())"),
            "short" | "Short" => (Type::Integer, "(short) cotejoLength()"),
            "byte" | "Byte" => (Type::Integer, "(byte) cotejoLength()"),
            "double" | "Double" => (Type::Float, "Double.parseDouble(cotejoWord())"),
            "float" | "Float" => (Type::Float, "Float.parseFloat(cotejoWord())"),
            "boolean" | "Boolean" => (Type::Bool, "cotejoLength() != 0"),
            "char" | "Character" => (Type::Character, "(char) cotejoLength()"),
            "String" => (Type::Text, "cotejoText()"),
            _ => return None,
        };
        Some(Self {
            kind,
            reading: format!("{declared} {name} = {value};"),
            spelled: declared,
        })
    }
}

pub fn write(sources: &mut [DriverSource], wanted: &BTreeSet<String>) -> Driver {
    let (driver, branches) = typed(sources, wanted, |file, function| {
        // A class may be called as its package is, so the package is named only where it must be.
        let package = sources[file].outline.package.as_deref();
        branch(
            function,
            package.filter(|_| package != sources[0].outline.package.as_deref()),
        )
    });
    let cases: String = branches
        .iter()
        .map(|(index, code)| format!("if (function == {index}) {{ {code} }} "))
        .collect();
    // The driver goes into the class of the first function. Since Java 25 a file may have functions and no class.
    let first = sources[0]
        .outline
        .functions
        .iter()
        .min_by_key(|own| own.owner.as_ref().map(|name| name.contains('.')));
    let is_implicit = first.is_some_and(|own| own.owner.is_none());
    let end = first
        .and_then(|own| own.end_of_owner)
        .or(sources[0].text.rfind('}').filter(|_| !is_implicit));
    let members = TEMPLATE
        .split_once("Driver {")
        .and_then(|(_, rest)| rest.rsplit_once('}'))
        .unwrap_or_default()
        .0;
    let code = format!(
        "{members} public {} void main(String[] cotejoWords) throws Throwable {{ String result = null; \
         try {{ int function = cotejoLength(); {cases} }} finally {{ cotejoFinish(result); }} }}",
        if is_implicit { "" } else { "static" },
    );
    for source in sources.iter_mut() {
        // The driver may be in another class than a private function. Blanks keep every offset as it is.
        for function in source
            .outline
            .functions
            .iter()
            .filter(|own| wanted.contains(&own.name))
        {
            let header = function.place.start..function.body_place.start;
            let open = source.text[header.clone()].replace("private", "       ");
            source.text.replace_range(header, &open);
        }
    }
    // On one line, so that the lines of any later class keep their numbers.
    let end = end.unwrap_or(sources[0].text.len());
    sources[0].text.insert_str(end, &code.replace('\n', " "));
    driver
}

/// The types of `function`, and the statements that call it.
fn branch(function: &Function, package: Option<&str>) -> Option<(Vec<Type>, String)> {
    let names: Vec<_> = (0..function.parameters.len())
        .map(|index| format!("argument{index}"))
        .collect();
    let shapes = function
        .parameters
        .iter()
        .zip(&names)
        .map(|((_, declared), name)| Shape::parse(declared, name, 0));
    let shapes: Vec<_> = shapes.collect::<Option<_>>()?;
    let class = function
        .owner
        .as_ref()
        .map(|class| package.map_or(class.clone(), |package| format!("{package}.{class}")));
    let receiver = match class {
        Some(class) if function.is_static => format!("{class}."),
        Some(class) => format!("new {class}()."),
        None => String::new(),
    };
    let arguments = names.join(", ");
    let call = format!("{receiver}{}({arguments});", function.name);
    let call = if function.returns == "void" {
        format!("Object value = null; {call}")
    } else {
        format!("Object value = {call}")
    };
    let reading: String = shapes.iter().map(|shape| shape.reading.as_str()).collect();
    let code =
        format!("{reading} {call} result = cotejoResult(value, new Object[] {{ {arguments} }});");
    Some((shapes.into_iter().map(|shape| shape.kind).collect(), code))
}
