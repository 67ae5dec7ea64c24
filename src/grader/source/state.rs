//! Decides whether a program can keep a value from one call of a function to the next. When in doubt, it can.

use std::collections::HashSet;

use tree_sitter::Node;

use super::tree::{Visit, declared_name, field};
use super::{Function, Outline};

/// The allow-list: functions, methods and types of the languages' libraries that remember nothing. `malloc` and
/// C++'s containers are not here: a program that strays in their memory would find what an earlier call left.
const PURE: &str = "abs all any bool chr dict divmod enumerate filter float int isinstance len list map max min ord pow \
    range reversed round set sorted str sum tuple zip ValueError TypeError IndexError \
    add append copy count endswith extend find get index insert isalpha isdigit islower isupper items join keys lower \
    pop remove replace reverse sort split startswith strip upper values \
    math Math PI pi sqrt cbrt fabs floor ceil exp log log10 sin cos tan hypot gcd factorial \
    strlen strcmp strcpy strcat tolower toupper \
    String StringBuilder Character Integer Double List ArrayList Arrays size length charAt substring equals equalsIgnoreCase \
    contains indexOf isEmpty isDigit isLetter toCharArray toLowerCase toUpperCase toString valueOf parseInt trim \
    Vec vec Option Some None new from iter chars rev collect push product to_string powi \
    trunc redon rc raiz ln sen longitud subcadena concatenar mayusculas minusculas convertiratexto convertiranumero";

/// Values that Python cannot change in place.
const CONSTANTS: [&str; 7] = [
    "integer", "float", "string", "true", "false", "none", "lambda",
];

/// Whether the program with these `outlines` has no lasting variable, and its functions name nothing from outside but one
/// another and the allow-list.
pub fn is_stateless(outlines: &[&Outline]) -> bool {
    let functions = || outlines.iter().flat_map(|outline| &outline.functions);
    let own = functions().map(|function| &*function.name);
    let allowed: HashSet<_> = own.chain(PURE.split_whitespace()).collect();
    let names_only_those = |Function { body, .. }: &Function| {
        let called = body.calls.iter().map(|call| &call.name);
        let mut names = called.chain(&body.names).chain(&body.members);
        !body.has_gaps && names.all(|name| allowed.contains(name.as_str()))
    };
    // An outline with no function may be that of a source which could not be parsed.
    let is_plain = |own: &&Outline| !own.has_lasting_variable && !own.functions.is_empty();
    outlines.iter().all(is_plain) && functions().all(names_only_those)
}

/// Whether a node makes a variable that outlives a call, such as a global or a `static` one.
pub fn makes_a_lasting_variable(Visit { node, parent, role }: Visit, is_in_function: bool) -> bool {
    let can_change = |value: Node| !CONSTANTS.contains(&value.kind());
    match node.kind() {
        "global_statement" | "decorator" => true,
        "field_declaration" | "constant_declaration" | "static_item" => true,
        // C++'s `new` may hand out what an earlier call freed.
        "new_expression" => true,
        "storage_class_specifier" => is_in_function && parent.kind() == "declaration",
        // Python works a default value out once, so `def f(seen=[])` has one list for all its calls.
        "default_parameter" | "typed_default_parameter" => {
            field(node, &["value"]).is_some_and(can_change)
        }
        // A Python function can have attributes: `f.count = 1`.
        "attribute" => {
            parent.kind() == "pattern_list"
                || (role == "left" && parent.kind().ends_with("assignment"))
        }
        _ if is_in_function => false,
        "assignment" => field(node, &["right"]).is_some_and(can_change),
        "ERROR" => true,
        _ => {
            let is_declared = parent.kind() == "declaration" && role == "declarator";
            is_declared && declared_name(node).1.is_none()
        }
    }
}
