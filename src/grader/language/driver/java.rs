//! The driver for Java: the members of `Driver.java`, and a `main` that reads the arguments of each function.

use std::collections::BTreeSet;

use super::{DriverSource, item_of, typed};
use crate::grader::call::{Driver, Type};
use crate::grader::source::Function;

const TEMPLATE: &str = include_str!("Driver.java");

/// Reads a declared type. Returns its kind and its spelling, and the statements that declare and read a variable `name`
/// of that type.
fn variable(declared: &str, name: &str, depth: usize) -> Option<(Type, String, String)> {
    let declared = declared
        .replace("final ", "")
        .replace("java.util.", "")
        .replace("...", "[]")
        .replace(' ', "");
    let (item_name, at) = (format!("{name}Item"), format!("{name}At"));
    let item = |declared| (depth < 2).then(|| variable(declared, &item_name, depth + 1))?;
    if let Some(declared) = declared.strip_suffix("[]") {
        let (kind, spelled, reading) = item(declared).filter(|_| !declared.contains('<'))?;
        let (base, rows) = spelled.split_at(spelled.find('[').unwrap_or(spelled.len()));
        let reading = format!(
            "{spelled}[] {name} = new {base}[cotejoLength()]{rows}; \
             for (int {at} = 0; {at} < {name}.length; {at}++) {{ {reading} {name}[{at}] = {item_name}; }}"
        );
        return Some((Type::List(kind.into()), spelled + "[]", reading));
    }
    if let Some(inner) = item_of(&declared, &["List", "ArrayList", "LinkedList"]) {
        let (kind, spelled, reading) = item(inner)?;
        let class = declared.split('<').next()?;
        let spelled = format!("java.util.{class}<{spelled}>");
        let made = if class == "List" { "ArrayList" } else { class };
        let reading = format!(
            "{spelled} {name} = new java.util.{made}<>(); \
             for (int {at} = cotejoLength(); {at} > 0; {at}--) {{ {reading} {name}.add({item_name}); }}"
        );
        return Some((Type::List(kind.into()), spelled, reading));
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
    let reading = format!("{declared} {name} = {value};");
    Some((kind, declared, reading))
}

pub fn write(sources: &mut [DriverSource], wanted: &BTreeSet<String>) -> Driver {
    let (driver, cases) = typed(sources, wanted, |index, file, function| {
        // A class may be called as its package is, so the package is named only where it must be.
        let package = sources[file].outline.package.as_deref();
        let package = package.filter(|_| package != sources[0].outline.package.as_deref());
        let (types, code) = branch(function, package)?;
        Some((types, format!("if (function == {index}) {{ {code} }} ")))
    });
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
        "{members} public {} void main(String[] cotejoWords) throws Throwable {{ \
         for (String word = cotejoWord(); !word.isEmpty(); ) {{ int function = Integer.parseInt(word); String result = null; \
         try {{ {cases} }} finally {{ word = cotejoFinish(result) ? cotejoWord() : \"\"; }} }} }}",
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
    let (mut types, mut names, mut reading) = (Vec::new(), Vec::new(), String::new());
    for (index, (_, declared)) in function.parameters.iter().enumerate() {
        names.push(format!("argument{index}"));
        let (kind, _, statements) = variable(declared, &names[index], 0)?;
        types.push(kind);
        reading += &statements;
    }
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
    let code =
        format!("{reading} {call} result = cotejoResult(value, new Object[] {{ {arguments} }});");
    Some((types, code))
}
