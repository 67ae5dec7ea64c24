//! What a function takes, and how the arguments of a call are matched to that.

use super::Value;

/// The type of a parameter, as far as it matters for which values it takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Bool,
    Integer,
    Float,
    Character,
    Text,
    List(Box<Type>),
    /// C's `int *`, which takes a list or one value that the function may change.
    Pointer(Box<Type>),
    /// The language does not declare it.
    Any,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub name: String,
    /// The function's first line as it is written, to show to its author.
    pub header: String,
    /// `None` if the driver cannot call the function, as when it takes a `struct`.
    pub parameters: Option<Vec<Type>>,
    pub parameter_names: Vec<String>,
    /// The function never returns a value.
    pub is_procedure: bool,
}

/// What one parameter is given.
pub struct Bound {
    pub value: Value,
    /// The index of the call's argument. It is `None` for the length of a list, which the call left out.
    pub argument: Option<usize>,
}

impl Type {
    fn takes(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Any, _) => true,
            (Self::List(item) | Self::Pointer(item), Value::List(items) | Value::Tuple(items)) => {
                items.iter().all(|value| item.takes(value))
            }
            (Self::Pointer(item), _) => item.takes(value),
            (Self::Bool | Self::Integer, Value::Bool(_) | Value::Integer(_)) => true,
            (Self::Float, _) => value.number().is_some(),
            (Self::Character, Value::Text(text)) => text.chars().count() == 1,
            (Self::Text, Value::Text(_)) => true,
            _ => false,
        }
    }
}

/// The length of a list, and then that of its first row if it has rows.
fn lengths(value: &Value) -> Vec<usize> {
    let Some(items) = value.items() else {
        return Vec::new();
    };
    let columns = items.first().and_then(Value::items).map(<[Value]>::len);
    [items.len()].into_iter().chain(columns).collect()
}

/// The `count` lengths that a function takes beside these `arguments`: one for each list, or else for each dimension.
fn spare_lengths(arguments: &[Value], count: usize) -> Option<Vec<usize>> {
    let mut lists: Vec<_> = arguments
        .iter()
        .map(lengths)
        .filter(|own| !own.is_empty())
        .collect();
    if lists.is_empty() {
        lists.extend(arguments.iter().filter_map(|value| match value {
            Value::Text(text) => Some(vec![text.len()]),
            _ => None,
        }));
    }
    if lists.len() == count {
        return Some(lists.iter().map(|own| own[0]).collect());
    }
    Some(lists.concat().get(..count)?.into())
}

/// How much a parameter's name suggests a length, from 0 to 2.
pub fn looks_like_a_length(name: &str) -> usize {
    const STARTS: [&str; 12] = [
        "tam", "len", "size", "cant", "tope", "larg", "long", "dim", "filas", "columnas", "rows",
        "cols",
    ];
    let name = name.to_lowercase();
    match name.as_str() {
        "n" | "m" => 1,
        _ if STARTS.iter().any(|start| name.starts_with(start)) => 2,
        _ => 0,
    }
}

impl Signature {
    /// Gives each parameter its value, or returns `None` if the function cannot take these `arguments`.
    ///
    /// An array in C or PSeInt does not know its length. So where the function has more parameters than the call has
    /// arguments, those are given lengths: `suma([4, 5])` calls `suma(int v[], int n)`. Of the integers that could take a
    /// length, one that is named like a length does; and else the first after the list.
    pub fn bind(&self, arguments: &[Value]) -> Option<Vec<Bound>> {
        /// Each set of parameters is tried, so a function with more takes no lengths.
        const MOST_PARAMETERS: usize = 10;
        let parameters = self.parameters.as_ref()?;
        let lengths = spare_lengths(arguments, parameters.len().checked_sub(arguments.len())?)?;
        let sets = (0_u32..1 << parameters.len().min(MOST_PARAMETERS))
            .filter(|set| set.count_ones() as usize == lengths.len());
        let with_lengths_in = |set: u32| {
            let (mut lengths, mut arguments) = (lengths.iter(), arguments.iter().enumerate());
            let (mut bound, mut by_names, mut by_places) = (Vec::<Bound>::new(), 0, 0);
            for (at, parameter) in parameters.iter().enumerate() {
                if at >= MOST_PARAMETERS || set & 1 << at == 0 {
                    let (index, value) = arguments
                        .next()
                        .filter(|(_, value)| parameter.takes(value))?;
                    bound.push(Bound {
                        value: value.clone(),
                        argument: Some(index),
                    });
                    continue;
                }
                by_names += self
                    .parameter_names
                    .get(at)
                    .map_or(0, |name| looks_like_a_length(name));
                by_places +=
                    usize::from(bound.last().is_some_and(|last| {
                        last.argument.is_none() || last.value.items().is_some()
                    }));
                let value = Value::Integer(
                    lengths
                        .next()
                        .filter(|_| matches!(parameter, Type::Integer | Type::Any))?
                        .to_string(),
                );
                bound.push(Bound {
                    value,
                    argument: None,
                });
            }
            Some(((by_names, by_places), bound))
        };
        sets.filter_map(with_lengths_in)
            .max_by_key(|(merit, _)| *merit)
            .map(|(_, bound)| bound)
    }
}
