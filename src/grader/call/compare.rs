//! Holds the result of a call to the reference's. Values are compared as values, and not as text.

use super::{Call, CallResult, Ending, Value};

/// How far a float may be from the reference's, as a distance and as a share of it. Either is enough.
type Tolerance = (f64, f64);

/// One part in 10⁹. The distance is for a result that should be 0, and is left with a rounding error.
const USUAL: Tolerance = (1e-12, 1e-9);
/// For a 32-bit float on either side.
const SINGLE: Tolerance = (1e-5, 1e-5);
/// Larger sets are paired in sorted order, since trying each item against each would take too long.
const MOST_PAIRED: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum CallFault {
    /// The call does not end as the reference's does. These are the two endings, the reference's first.
    Ends(Ending, Ending),
    /// The value is right but for a list in place of a tuple, or the reverse.
    Brackets(Value, Value),
    /// The argument with this index should be left as the first value, and is left as the second.
    Leaves(usize, Value, Value),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Different,
    OtherBrackets,
    Same,
}

/// What is wrong with the result that was `found`. Only the arguments that the reference changes are looked at.
pub fn compare(
    call: &Call,
    expected: &CallResult,
    found: &CallResult,
    tolerance: Option<Tolerance>,
) -> Option<CallFault> {
    let mut brackets = None;
    match (&expected.ending, &found.ending) {
        (Ending::Returns(right), Ending::Returns(own))
            if likeness(right, own, tolerance) != Likeness::Different =>
        {
            if likeness(right, own, tolerance) == Likeness::OtherBrackets {
                brackets = Some(CallFault::Brackets(right.clone(), own.clone()));
            }
        }
        (Ending::Nothing, Ending::Returns(_) | Ending::Nothing)
        | (Ending::Returns(Value::None), Ending::Nothing) => {}
        (Ending::Raises(right), Ending::Raises(own))
            if right == own || language_of(right) != language_of(own) =>
        {
            return None;
        }
        (right, own) => return Some(CallFault::Ends(right.clone(), own.clone())),
    }
    for (&index, right) in &expected.changed {
        if matches!(&expected.ending, Ending::Returns(value) if is_incidental(value, call.arguments.get(index), right))
        {
            continue;
        }
        let own = found.changed.get(&index).or(call.arguments.get(index));
        let own = own.unwrap_or(&Value::None);
        if likeness(right, own, tolerance) == Likeness::Different {
            return Some(CallFault::Leaves(index, right.clone(), own.clone()));
        }
    }
    brackets
}

/// Tells errors of different languages apart by their names. Such two have no class in common, so any stands for any.
fn language_of(class: &str) -> &str {
    match class {
        "exception" | "panic" => class,
        _ if class.ends_with("Exception") && class != "Exception" => "Java",
        _ => "Python",
    }
}

/// Whether a function that returns `value` may have made this change to an argument only to work that out: by building a list
/// out of it, or by sorting it, as for a median.
fn is_incidental(value: &Value, before: Option<&Value>, after: &Value) -> bool {
    let items = before.and_then(Value::items).zip(after.items());
    value.items().is_some()
        || items.is_some_and(|(before, after)| {
            *value != Value::None && in_any_order(before, after, None) == Likeness::Same
        })
}

pub(super) fn are_equal(one: &Value, other: &Value) -> bool {
    likeness(one, other, None) != Likeness::Different
}

fn likeness(right: &Value, own: &Value, tolerance: Option<Tolerance>) -> Likeness {
    let pairs_as_tuples = |pairs: &[(Value, Value)]| -> Vec<Value> {
        pairs
            .iter()
            .map(|(key, value)| Value::Tuple(vec![key.clone(), value.clone()]))
            .collect()
    };
    match (right, own) {
        (Value::Set(right), Value::Set(own)) => in_any_order(right, own, tolerance),
        (Value::Dictionary(right), Value::Dictionary(own)) => {
            in_any_order(&pairs_as_tuples(right), &pairs_as_tuples(own), tolerance)
        }
        (Value::List(one), Value::List(other)) | (Value::Tuple(one), Value::Tuple(other)) => {
            in_order(one, other, tolerance)
        }
        (Value::List(one), Value::Tuple(other)) | (Value::Tuple(one), Value::List(other)) => {
            in_order(one, other, tolerance).min(Likeness::OtherBrackets)
        }
        _ if are_same_scalar(right, own, tolerance) => Likeness::Same,
        _ => Likeness::Different,
    }
}

fn are_same_scalar(right: &Value, own: &Value, tolerance: Option<Tolerance>) -> bool {
    let (Some(one), Some(other)) = (right.number(), own.number()) else {
        return right == own;
    };
    let usual = match (right, own) {
        (Value::Integer(right), Value::Integer(own)) => return right == own,
        // In C, `isdigit` says yes with any number but 0.
        (Value::Bool(right), Value::Integer(own)) => return *right == (own != "0"),
        (Value::Single(_), _) | (_, Value::Single(_)) => SINGLE,
        _ => USUAL,
    };
    // An integer is exact: 3628800.0 is the factorial of 10, and a float that is only near 25! is not that.
    let is_exact = one.abs() > 1e9 && matches!(right, Value::Integer(_));
    let (distance, share) = tolerance.unwrap_or(if is_exact { (usual.0, 0.0) } else { usual });
    let is_near = one.is_finite() && (one - other).abs() <= distance.max(share * one.abs());
    is_near || one == other || (one.is_nan() && other.is_nan())
}

fn in_order(right: &[Value], own: &[Value], tolerance: Option<Tolerance>) -> Likeness {
    if right.len() != own.len() {
        return Likeness::Different;
    }
    let pairs = right.iter().zip(own);
    pairs
        .map(|(right, own)| likeness(right, own, tolerance))
        .min()
        .unwrap_or(Likeness::Same)
}

fn in_any_order(right: &[Value], own: &[Value], tolerance: Option<Tolerance>) -> Likeness {
    let sorted = |values: &[Value]| {
        let mut values = values.to_vec();
        values.sort_by_cached_key(Value::to_string);
        values
    };
    let (right, mut own) = (sorted(right), sorted(own));
    if right.len() != own.len() || right.len() > MOST_PAIRED {
        return in_order(&right, &own, tolerance);
    }
    let mut worst = Likeness::Same;
    for item in &right {
        let likenesses = own.iter().map(|own| likeness(item, own, tolerance));
        let Some((at, found)) = likenesses
            .enumerate()
            .find(|(_, found)| *found != Likeness::Different)
        else {
            return Likeness::Different;
        };
        own.remove(at);
        worst = worst.min(found);
    }
    worst
}
