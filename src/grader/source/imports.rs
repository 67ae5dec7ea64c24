//! Reads an `import`, an `#include` or a `use`.

use tree_sitter::Node;

use super::outline::{Import, segments};
use super::tree::{field, line, parts, text};

/// What `node` imports, or `None` if it is no import.
pub fn read(node: Node, source: &str) -> Option<Vec<Import>> {
    let text = |node: Node| text(node, source);
    let import = |path: &str, name: Option<&str>| Import {
        path: segments(path),
        name: name.map(Into::into),
        line: line(node),
    };
    // `java.util.List`, `java.util.*`, or Rust's `std::cmp::max as greater`.
    let by_last_name = |path: &str| {
        let (path, alias) = path.split_once(" as ").unwrap_or((path, path));
        import(
            path,
            segments(alias)
                .last()
                .map(String::as_str)
                .filter(|_| !path.contains('*')),
        )
    };
    Some(match node.kind() {
        "preproc_include" => {
            let header = text(field(node, &["path"])?).trim_matches(['<', '>', '"']);
            // C++ calls `math.h` `cmath`, and either name means both.
            let in_c = header
                .strip_suffix(".h")
                .or(header.strip_prefix('c'))
                .unwrap_or(header);
            [header, &format!("{in_c}.h"), &format!("c{in_c}")]
                .map(|name| import(name, None))
                .into()
        }
        "import_declaration" => {
            let path = text(node).trim_start_matches("import").trim_start();
            vec![by_last_name(path.strip_prefix("static ").unwrap_or(path))]
        }
        "use_declaration" => {
            let path = text(field(node, &["argument"])?);
            let (common, items) = path.split_once('{').unwrap_or(("", path));
            items
                .split(',')
                .map(|item| by_last_name(&format!("{common}{item}")))
                .collect()
        }
        "import_statement" | "import_from_statement" => {
            let module = field(node, &["module_name"]);
            let of_item = |item: Node| {
                let path = field(item, &["name"]).map_or(text(item), text);
                let name = field(item, &["alias"]).map(text).or(path.split('.').next());
                let name = name.filter(|_| item.kind() != "wildcard_import");
                import(&format!("{}.{path}", module.map_or("", text)), name)
            };
            parts(node)
                .into_iter()
                .filter(|&item| Some(item) != module)
                .map(of_item)
                .collect()
        }
        _ => return None,
    })
}
