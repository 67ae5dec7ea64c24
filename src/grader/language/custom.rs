//! The language that an exercise defines for itself, with `source`, `run` and perhaps `build`.

use encoding_rs::Encoding;

use super::{Profile, words};

pub static PROFILE: Profile = Profile {
    name: "the exercise's language",
    // A real source is known by the extension of `source`. This one only names the canary.
    extensions: &["txt"],
    // Without `build` there is nothing to compile, and `sh -c :` does nothing.
    tool: "sh",
    options: (&["-c", ":"], &[]),
    // A file whose name another one mentions, as in `require("./util")`, is taken for a module.
    imports: |source| words(source).collect(),
    usual_main: &["main", "index"],
    // Only text is turned into UTF-8: the file may also be a `.jar` or a spreadsheet.
    is_recoded: |source| Encoding::for_bom(source).is_some() || !source.contains(&0),
    trials: 350,
    ..Profile::DEFAULT
};
