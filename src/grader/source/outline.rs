//! The outline of one source file, in terms that are the same for every language.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Construct;
use crate::grader::text::words;

#[derive(Default)]
pub struct Outline {
    /// The code that is in no function.
    pub top: Body,
    pub functions: Vec<Function>,
    pub imports: Vec<Import>,
    pub globals: Vec<Global>,
    /// It may have a variable that outlives a call, such as a global or a `static` one.
    pub has_lasting_variable: bool,
    /// By its name, the type that a `typedef` stands for, such as `int [10]`.
    pub aliases: HashMap<String, String>,
    /// Java's `package`.
    pub package: Option<String>,
    /// The language ignores letter case, and the names here are in lower case.
    pub ignores_case: bool,
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    /// The class or the namespace that it is in, with dots between nested ones.
    pub owner: Option<String>,
    /// Its first line, without the body.
    pub header: String,
    /// Each parameter's name and type. A type is its declaration without the name, such as `const int []`.
    pub parameters: Vec<(String, String)>,
    /// How many of its last parameters have a default value, in C++.
    pub defaults: usize,
    pub returns: String,
    /// Some `return` in it has a value.
    pub returns_a_value: bool,
    pub is_static: bool,
    /// The function is inside another.
    pub is_nested: bool,
    pub line: usize,
    /// The bytes of the whole definition, and of its body.
    pub place: Range<usize>,
    pub body_place: Range<usize>,
    /// The offset of the brace that closes its class.
    pub end_of_owner: Option<usize>,
    pub body: Body,
}

/// What some code does.
#[derive(Default)]
pub struct Body {
    pub uses: Vec<Use>,
    pub calls: Vec<CallSite>,
    /// The names that it mentions and does not declare: functions, classes, modules and global variables.
    pub names: HashSet<String>,
    /// The names that it mentions after a dot.
    pub members: HashSet<String>,
    /// Some of its text was not understood, as happens around unusual macros.
    pub has_gaps: bool,
}

#[derive(Clone, Copy)]
pub struct Use {
    pub construct: Construct,
    pub line: usize,
    /// A use that is not certain, such as `v[i]` for `array`, is enough where that is required, and is no fault where it
    /// is forbidden. So nobody is accused on a guess.
    pub is_certain: bool,
}

pub struct CallSite {
    pub name: String,
    /// What comes before the name, such as `math` in `math.sqrt(x)`.
    pub qualifier: Option<String>,
    /// How many arguments it has, if that can be seen.
    pub arguments: Option<usize>,
    pub line: usize,
}

pub struct Import {
    /// Such as `["math", "sqrt"]`.
    pub path: Vec<String>,
    /// The name by which the program knows it. `None` for `#include` and `import *`, which give any name.
    pub name: Option<String>,
    pub line: usize,
}

/// A variable that is declared outside any function, in a language that declares them.
pub struct Global {
    pub name: String,
    pub line: usize,
    pub is_certain: bool,
}

impl Body {
    pub fn note(&mut self, construct: Construct, line: usize, is_certain: bool) {
        self.uses.push(Use {
            construct,
            line,
            is_certain,
        });
    }
}

impl Function {
    pub fn is_main(&self) -> bool {
        self.name == "main" && !self.is_nested
    }
}

/// The words of a dotted name: `["std", "sort"]` for `std::sort`.
pub fn segments(path: &str) -> Vec<String> {
    words(path).map(Into::into).collect()
}
