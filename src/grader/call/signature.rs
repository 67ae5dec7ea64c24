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

impl Signature {
    /// Gives each parameter its value, or returns `None` if the function cannot take these `arguments`.
    ///
    /// An array in C or PSeInt does not know its length. So where the function has more parameters than the call has
    /// arguments, an integer next to a list is given its length: `suma([4, 5])` calls `suma(int v[], int n)`.
    pub fn bind(&self, arguments: &[Value]) -> Option<Vec<Bound>> {
        let parameters = self.parameters.as_ref()?;
        let mut spare = parameters.len().checked_sub(arguments.len())?;
        let (mut next, mut bound) = (0, Vec::new());
        // The lengths that have not been given yet, and the index of their list.
        let (mut pending, mut list) = (Vec::new().into_iter(), None);
        for parameter in parameters {
            let comes_before_its_list =
                *parameter == Type::Integer && arguments.get(next).and_then(Value::items).is_some();
            if comes_before_its_list && pending.len() == 0 && list != Some(next) {
                (pending, list) = (lengths(&arguments[next]).into_iter(), Some(next));
            }
            if spare > 0
                && matches!(parameter, Type::Integer | Type::Any)
                && let Some(length) = pending.next()
            {
                spare -= 1;
                bound.push(Bound {
                    value: Value::Integer(length.to_string()),
                    argument: None,
                });
                continue;
            }
            let value = arguments.get(next).filter(|value| parameter.takes(value))?;
            if list != Some(next) {
                (pending, list) = (lengths(value).into_iter(), Some(next));
            }
            bound.push(Bound {
                value: value.clone(),
                argument: Some(next),
            });
            next += 1;
        }
        (next == arguments.len()).then_some(bound)
    }
}
