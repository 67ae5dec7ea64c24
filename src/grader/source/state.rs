//! Finds where a program may keep a value from one call of a function to the next. When in doubt, it may.

use tree_sitter::Node;

use super::tree::{Visit, declared_name, field};

/// Values that Python cannot change in place.
const CONSTANTS: [&str; 7] = [
    "integer", "float", "string", "true", "false", "none", "lambda",
];

/// Whether a node makes or changes something that outlives a call, such as a global variable or a `static` one.
pub fn holds_state(Visit { node, parent, role }: Visit, is_in_function: bool) -> bool {
    let can_change = |value: Node| !CONSTANTS.contains(&value.kind());
    let sets_an_attribute =
        || field(node, &["left"]).is_some_and(|left| left.kind() == "attribute");
    match node.kind() {
        "global_statement" | "decorator" => true,
        "field_declaration" | "constant_declaration" | "static_item" => true,
        "storage_class_specifier" => is_in_function && parent.kind() == "declaration",
        // Python works a default value out once, so `def f(seen=[])` has one list for all its calls.
        "default_parameter" | "typed_default_parameter" => {
            field(node, &["value"]).is_some_and(can_change)
        }
        "assignment" | "augmented_assignment" if sets_an_attribute() => true,
        _ if is_in_function => node.is_error(),
        "assignment" => field(node, &["right"]).is_some_and(can_change),
        // Such as Rust's `thread_local!`.
        "macro_invocation" | "ERROR" => true,
        _ => {
            let is_declared = parent.kind() == "declaration" && role == "declarator";
            is_declared && declared_name(node).1.is_none()
        }
    }
}
