//! The features of a language that a rule can require or forbid.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Construct {
    Recursion,
    Loop,
    For,
    While,
    DoWhile,
    Break,
    Goto,
    Array,
    Global,
    /// A function beside the main program.
    Function,
}

impl Construct {
    /// Whether `other` is this construct, or a kind of it.
    pub(super) fn covers(self, other: Self) -> bool {
        self == other
            || (self == Self::Loop && matches!(other, Self::For | Self::While | Self::DoWhile))
    }
}
