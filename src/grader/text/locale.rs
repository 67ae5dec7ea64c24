//! The human language in which a student is addressed.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Locale {
    Es,
    En,
}

impl Locale {
    pub fn pick<T>(self, es: T, en: T) -> T {
        match self {
            Self::Es => es,
            Self::En => en,
        }
    }
}

/// Defines methods of `Locale` that each return a fixed sentence, in Spanish or in English.
macro_rules! fixed {
    ($($name:ident: $es:literal, $en:literal;)*) => {
        $(pub fn $name(self) -> &'static str {
            self.pick($es, $en)
        })*
    };
}

/// Formats the Spanish or the English of two format strings.
macro_rules! say {
    ($lang:expr, $es:literal, $en:literal $(,)?) => {
        match $lang {
            Locale::Es => format!($es),
            Locale::En => format!($en),
        }
    };
}

pub(in crate::grader) use fixed;
pub(in crate::grader) use say;
