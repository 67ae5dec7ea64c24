//! One operation on two numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    pub fn parse(answer: &str) -> Option<Self> {
        match answer {
            "+" => Some(Self::Add),
            "-" => Some(Self::Subtract),
            "*" | "x" | "X" | "×" => Some(Self::Multiply),
            "/" | "÷" => Some(Self::Divide),
            _ => None,
        }
    }

    /// The result, if it is a positive integer.
    #[inline]
    pub fn apply(self, left: u32, right: u32) -> Option<u32> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right).filter(|n| n * right == left),
        };
        result.filter(|&result| result > 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub left: u32,
    pub operator: Operator,
    pub right: u32,
    pub result: u32,
}

impl Step {
    /// `None` if the result would not be a positive integer.
    pub fn new(left: u32, operator: Operator, right: u32) -> Option<Self> {
        operator.apply(left, right).map(|result| Self {
            left,
            operator,
            right,
            result,
        })
    }
}
