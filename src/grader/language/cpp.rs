//! C++, which is handled as C is but for what is here.

use super::{OUTPUT, Profile, Signs, c};
use crate::grader::source::Grammar;

pub static PROFILE: Profile = Profile {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tool: "g++",
    packages: &[("c++", &["g++"]), ("clang++", &["clang"])],
    options: (&["-std=gnu++20"], &["-o", OUTPUT]),
    dialects: Profile::DEFAULT.dialects,
    tunings: c::tunings::of_cpp,
    grammar: Some(Grammar::Cpp),
    chance: &["call:rand", "call:random", "call:drand48", "import:random"],
    signs: Signs {
        out_of_memory: &["bad_alloc"],
        // Of a failed check of the library's, only the condition is kept: the rest is a path and a line of templates.
        volatile: &[r"()/\S*/c\+\+/.*(Assertion '.*' failed\.)"],
        ..c::PROFILE.signs
    },
    ..c::PROFILE
};
