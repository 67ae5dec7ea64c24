//! A fault in a program's use of memory, as the tools of its language tell of it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misuse {
    Unset,
    OutOfBounds,
    UsedAfterFree,
    UsedOutOfScope,
    FreedTwice,
    FreedWrongly,
    BadPointer,
    /// A bad pointer that was given to a function that reads.
    NoAddress,
    Leak,
    Overflow,
    DivisionByZero,
    /// Asked a container that has no elements for one.
    EmptyContainer,
    /// A function that must return a value reached its end.
    NoReturn,
    /// Anything else that the language leaves undefined.
    Undefined,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MemoryFault {
    pub misuse: Misuse,
    /// The name of a source, and a line of it.
    pub place: Option<(String, usize)>,
    pub variable: Option<String>,
}

/// Looks up a line of the program's source by a file's name and a line's number.
pub type Lines<'a> = dyn Fn(&str, usize) -> Option<String> + 'a;

impl MemoryFault {
    pub fn somewhere(misuse: Misuse) -> Self {
        Self {
            misuse,
            place: None,
            variable: None,
        }
    }
}
