//! The language that an exercise defines for itself, with `source`, `run` and perhaps `build`.

use std::path::Path;

use encoding_rs::Encoding;

use super::{Profile, Start};

pub static PROFILE: Profile = Profile {
    name: "the exercise's language",
    // A real source is known by the extension of `source`. This one only names the canary.
    extensions: &["txt"],
    // Without `build` there is nothing to compile, and `sh -c :` does nothing.
    tool: "sh",
    options: (&["-c", ":"], &[]),
    // The exercise's `run` starts a real program. The canary does nothing either.
    start: |_| Start::Interpreted(vec!["-c".into(), ":".into()]),
    imports,
    usual_main: &["main", "index"],
    // Only text is turned into UTF-8: the file may also be a `.jar` or a spreadsheet.
    is_recoded: |source| Encoding::for_bom(source).is_some() || !source.contains(&0),
    trials: 350,
    ..Profile::DEFAULT
};

/// The stem of each quoted path, which may name a module: `util` for `require("./util.js")`.
fn imports(source: &str) -> Vec<&str> {
    let quoted = source
        .lines()
        .flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    quoted
        .filter_map(|path| Path::new(path).file_stem()?.to_str())
        .collect()
}
