//! The driver for C and C++: `driver.c`, and for each function the code that reads its arguments and shows its result.

use std::collections::{BTreeSet, HashMap};

use super::{DriverSource, item_of, typed};
use crate::grader::call::{Driver, Type, looks_like_a_length};
use crate::grader::source::Function;
use crate::grader::text::words;

/// Words that change nothing of how a value is read or shown.
const IGNORED: [&str; 7] = [
    "const", "volatile", "register", "restrict", "static", "inline", "std",
];
const INTEGERS: [&str; 6] = ["int", "long", "short", "unsigned", "signed", "size_t"];

/// A type that the driver can read and show.
enum Shape {
    /// The kind of a number, a boolean or a character, and how it is spelt.
    Scalar(Type, String),
    /// `char *`, or an array of characters of this size.
    Characters(Option<String>),
    String,
    Vector(Box<Shape>),
    /// A pointer to the items, or an array of them of this size.
    Array(Box<Shape>, Option<String>),
}

impl Shape {
    /// Reads a declaration without its name, such as `const int [][10]`.
    fn parse(declared: &str, aliases: &HashMap<String, String>, depth: usize) -> Option<Self> {
        let start_of_sizes = declared.find('[').unwrap_or(declared.len());
        let (head, sizes) = declared.split_at(start_of_sizes);
        let end_of_base = head.rfind('>').map_or(0, |at| at + 1);
        let words = words(&head[end_of_base..]).filter(|word| !IGNORED.contains(word));
        let words: Vec<_> = words.collect();
        let base = words.join(" ");
        let template = head[..end_of_base]
            .replace("const ", "")
            .replace("std::", "");
        let is_integer =
            |word: &&str| INTEGERS.contains(word) || (word.contains("int") && word.ends_with("_t"));
        let mut shape = match (item_of(&template, &["vector"]), base.as_str()) {
            _ if depth > 4 => return None,
            (Some(item), "") => Self::Vector(Self::parse(item, aliases, depth + 1)?.into()),
            _ if !template.is_empty() => return None,
            (_, "bool" | "_Bool") => Self::Scalar(Type::Bool, base),
            (_, alias) if aliases.contains_key(alias) => {
                Self::parse(&aliases[alias], aliases, depth + 1)?
            }
            (_, "char" | "unsigned char") => Self::Scalar(Type::Character, "char".into()),
            (_, "float" | "double" | "long double") => Self::Scalar(Type::Float, base),
            (_, "string") => Self::String,
            (_, "") => Self::Scalar(Type::Integer, "int".into()),
            _ if words.iter().all(is_integer) => Self::Scalar(Type::Integer, base),
            _ => return None,
        };
        // From the innermost: `char *v[3]` is an array of pointers, and `int (*v)[3]` a pointer to arrays.
        let pointers = vec![None; head[end_of_base..].matches('*').count()];
        let size = |bracket: &str| Some(bracket.trim().trim_end_matches(']').trim().to_owned());
        let arrays: Vec<_> = sizes
            .rsplit('[')
            .filter(|bracket| !bracket.is_empty())
            .map(size)
            .collect();
        let levels = if head.contains('(') {
            [arrays, pointers]
        } else {
            [pointers, arrays]
        };
        for size in levels.concat() {
            shape = match shape {
                Self::Scalar(Type::Character, _) => Self::Characters(size),
                item => Self::Array(item.into(), size),
            };
        }
        (shape.depth() <= 2).then_some(shape)
    }

    fn depth(&self) -> usize {
        match self {
            Self::Vector(item) | Self::Array(item, _) => 1 + item.depth(),
            _ => 0,
        }
    }

    fn kind(&self) -> Type {
        match self {
            Self::Scalar(kind, _) => kind.clone(),
            Self::Characters(_) | Self::String => Type::Text,
            Self::Array(item, None) if item.depth() == 0 => Type::Pointer(item.kind().into()),
            Self::Vector(item) | Self::Array(item, _) => Type::List(item.kind().into()),
        }
    }

    /// An array as a parameter is a pointer, whatever size it declares.
    fn into_parameter(self) -> Self {
        match self {
            Self::Characters(_) => Self::Characters(None),
            Self::Array(item, _) => Self::Array(item, None),
            other => other,
        }
    }

    fn declaration(&self, name: &str) -> String {
        match self {
            Self::Scalar(_, spelled) => format!("{spelled} {name}"),
            Self::Characters(None) => format!("char *{name}"),
            Self::Characters(Some(size)) => format!("char ({name})[{size}]"),
            Self::String => format!("std::string {name}"),
            Self::Vector(item) => format!("std::vector<{}> {name}", item.declaration("")),
            Self::Array(item, None) => item.declaration(&format!("*{name}")),
            Self::Array(item, Some(size)) => item.declaration(&format!("({name})[{size}]")),
        }
    }

    /// Statements that read the variable `name`. The lengths of its arrays are added to `cotejo_lengths`, in order.
    fn read(&self, name: &str) -> String {
        let [at, length] = ["at", "length"].map(|word| format!("cotejo_{word}{}", self.depth()));
        let (item, room) = match self {
            Self::Scalar(_, spelled) => return format!("{name} = ({spelled})cotejo_number();\n"),
            Self::Characters(None) | Self::String => {
                return format!("{name} = cotejo_text(0, 0);\n");
            }
            Self::Characters(Some(_)) => return format!("cotejo_text({name}, sizeof {name});\n"),
            Self::Vector(item) => (item, format!("{name}.resize({length});")),
            Self::Array(item, None) if matches!(**item, Self::String | Self::Vector(_)) => (
                item,
                format!(
                    "static {}; {name} = cotejo_kept = new {}[{length} + 16];",
                    self.declaration("cotejo_kept"),
                    item.declaration("")
                ),
            ),
            Self::Array(item, None) => (
                item,
                format!(
                    "{name} = (__typeof__(&*{name}))cotejo_room(({length} + 16) * sizeof *{name});"
                ),
            ),
            Self::Array(item, Some(_)) => (item, String::new()),
        };
        let note = if let Self::Array(..) = self {
            format!("*cotejo_noted++ = {length};")
        } else {
            String::new()
        };
        let read_item = item.read(&format!("{name}[{at}]"));
        format!(
            "{{ long {length} = (long)cotejo_number(), {at}; {room} {note}\nfor ({at} = 0; {at} < {length}; {at}++) {{ {read_item} }} }}\n"
        )
    }

    /// Statements that print `name` as a literal. They take the lengths of its arrays from `cotejo_lengths`, in order.
    fn show(&self, name: &str) -> String {
        let [at, length] = ["at", "length"].map(|word| format!("cotejo_{word}{}", self.depth()));
        let (item, count) = match self {
            Self::Scalar(Type::Bool, _) => {
                return format!("printf({name} ? \"True\" : \"False\");\n");
            }
            Self::Scalar(Type::Character, _) => {
                return format!("printf(\"'\\\\x%02x'\", (unsigned char){name});\n");
            }
            Self::Scalar(Type::Float, spelled) => {
                let suffix = if spelled == "float" { "f" } else { "" };
                return format!("printf(\"%.17e{suffix}\", (double){name});\n");
            }
            Self::Scalar(..) => return format!("printf(\"%.0Lf\", (long double){name});\n"),
            Self::Characters(_) => return format!("cotejo_show_text({name});\n"),
            Self::String => return format!("cotejo_show_text({name}.c_str());\n"),
            Self::Vector(item) => (item, format!("(long){name}.size()")),
            Self::Array(item, _) => (item, "*cotejo_noted++".into()),
        };
        let show_item = item.show(&format!("{name}[{at}]"));
        format!(
            "{{ long {length} = {count}, {at}; putchar('[');\nfor ({at} = 0; {at} < {length}; {at}++) {{ {show_item} putchar(','); }} putchar(']'); }}\n"
        )
    }
}

pub fn write(sources: &mut [DriverSource], wanted: &BTreeSet<String>) -> Driver {
    let aliases: HashMap<_, _> = sources
        .iter()
        .flat_map(|source| source.outline.aliases.clone())
        .collect();
    let functions = &mut sources[0].outline.functions;
    let shorter: Vec<_> = functions.iter().flat_map(without_defaults).collect();
    functions.extend(shorter);
    let mut prototypes = String::new();
    let (driver, cases) = typed(sources, wanted, |index, file, function| {
        let (types, code) = branch(function, &aliases).filter(|_| function.owner.is_none())?;
        if file > 0 {
            prototypes += &format!("{};\n", function.header);
        }
        let case = format!("if (cotejo_function == {index}) {{\n{code}}}\n");
        Some((types, case))
    });
    sources[0].text += &format!(
        "\n\n{prototypes}#line 1 \"driver\"\n{}\nstatic void cotejo_call(int cotejo_function) {{\n\
         static long cotejo_lengths[1 << 21];\nlong *cotejo_noted = cotejo_lengths;\n{cases}}}\n",
        include_str!("driver.c"),
    );
    driver
}

/// The overloads that the default values of `function` amount to, so that `suma(vector<int> v, int i = 0)` is not given a
/// length for `i`. A parameter that is named like a length is still given one.
fn without_defaults(function: &Function) -> impl Iterator<Item = Function> {
    let all = &function.parameters;
    let counts = (0..all.len()).rev().take(function.defaults);
    let counts = counts.take_while(|&last| looks_like_a_length(&all[last].0) == 0);
    counts.map(|count| Function {
        name: function.name.clone(),
        owner: function.owner.clone(),
        header: function.header.clone(),
        parameters: all[..count].to_vec(),
        returns: function.returns.clone(),
        ..Function::default()
    })
}

/// The types of `function`, and the statements that call it.
fn branch(function: &Function, aliases: &HashMap<String, String>) -> Option<(Vec<Type>, String)> {
    let (mut types, mut reading, mut arguments, mut showing) =
        (Vec::new(), String::new(), Vec::new(), String::new());
    for (index, (_, declared)) in function.parameters.iter().enumerate() {
        // In `int m[filas][columnas]` a size may be an earlier parameter.
        let mut declared = declared.clone();
        for (earlier, (name, _)) in function.parameters[..index].iter().enumerate() {
            declared = declared.replace(&format!("[{name}]"), &format!("[cotejo_{earlier}]"));
        }
        let (shape, name) = (
            Shape::parse(&declared, aliases, 0)?.into_parameter(),
            format!("cotejo_{index}"),
        );
        types.push(shape.kind());
        reading += &format!("{};\n{}", shape.declaration(&name), shape.read(&name));
        showing += &format!(
            "printf(\"\\nargument {}: \");\n{}",
            index + 1,
            shape.show(&name)
        );
        let is_table = matches!(&shape, Shape::Array(item, _) if matches!(**item, Shape::Array(..) | Shape::Characters(_)));
        arguments.push(if is_table {
            format!("COTEJO_TABLE({name})")
        } else {
            name
        });
    }
    let call = format!("{}({});", function.name, arguments.join(", "));
    let (call, value) = match function.returns.as_str() {
        "void" => (call, "printf(\"None\");".into()),
        returns => {
            let shape = Shape::parse(returns, aliases, 0)
                .filter(|shape| !matches!(shape, Shape::Array(..)))?;
            (
                format!("COTEJO_AUTO cotejo_value = {call}"),
                shape.show("cotejo_value"),
            )
        }
    };
    Some((
        types,
        format!(
            "{reading}getchar();\ncotejo_noted = cotejo_lengths;\n{{ {call}\nif (cotejo_mark()) {{ {value}\n{showing}}} }}\n"
        ),
    ))
}
