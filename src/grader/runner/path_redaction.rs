//! Takes the paths of one machine out of what a program writes, so that a golden holds on any other.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::grader::model::Case;

/// The folder in which the case runs.
const CASE_FOLDER: &str = "[CASE_DIR]";
/// The folder in which `cotejo` was started.
const START_FOLDER: &str = "[START_DIR]";

/// Paths and what stands for each, the longest path first.
pub struct PathRedaction(Vec<(Vec<u8>, Vec<u8>)>);

impl PathRedaction {
    /// `as_typed` has the paths that were put in a command, each with the word that it stands for.
    pub fn new(case_folder: &Path, as_typed: &[(PathBuf, OsString)]) -> Self {
        let start = std::env::current_dir().ok();
        let start = start.as_deref().filter(|start| start.parent().is_some());
        let folders = [(Some(case_folder), CASE_FOLDER), (start, START_FOLDER)];
        let folders = folders
            .into_iter()
            .filter_map(|(path, name)| Some((path?.as_os_str(), name.as_ref())));
        let typed = as_typed.iter();
        let pairs = folders.chain(typed.map(|(path, word)| (path.as_os_str(), &**word)));
        let mut pairs: Vec<(Vec<u8>, _)> = pairs
            .map(|(path, name)| (path.as_bytes().into(), name.as_bytes().into()))
            .collect();
        pairs.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));
        Self(pairs)
    }

    /// A path that `case` spells out is meant as it stands, wherever `cotejo` is started.
    pub fn hide(&self, text: &mut Vec<u8>, case: &Case) {
        for (path, name) in &self.0 {
            let goldens = case.expected.iter().chain(&case.stderr);
            let mut goldens = goldens.chain(case.after.values());
            let has_it = |text: &[u8]| mentions(text, path).next().is_some();
            if has_it(text)
                && !goldens.any(|expected| has_it(&expected.golden))
                && !case.input.texts().any(has_it)
            {
                let (mut hidden, mut done) = (Vec::new(), 0);
                for at in mentions(text, path) {
                    hidden.extend_from_slice(&text[done..at]);
                    hidden.extend_from_slice(name);
                    done = at + path.len();
                }
                hidden.extend_from_slice(&text[done..]);
                *text = hidden;
            }
        }
    }

    /// The other way, for the two folders.
    pub fn reveal(&self, text: &str) -> String {
        let is_folder = |name: &[u8]| {
            [CASE_FOLDER, START_FOLDER]
                .map(str::as_bytes)
                .contains(&name)
        };
        let folders = self.0.iter().filter(|(_, name)| is_folder(name));
        let text = folders.fold(text.to_owned(), |text, (path, name)| {
            text.replace(
                &*String::from_utf8_lossy(name),
                &String::from_utf8_lossy(path),
            )
        });
        // The root is never hidden, since every path begins with it.
        text.replace(START_FOLDER, "/")
    }
}

/// Where `text` names `path` or something inside it. `/app` is not in `/apple`, `/my/app` or `#!/app`.
fn mentions<'a>(text: &'a [u8], path: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    let is_in_a_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    memmem::find_iter(text, path).filter(move |&at| {
        let (before, after) = (&text[..at], &text[at + path.len()..]);
        // A long path is no chance likeness, and may follow a colour's code or an option's letter.
        let is_unmistakable = path.iter().filter(|&&byte| byte == b'/').count() > 2;
        let is_joined = before
            .last()
            .is_some_and(|byte| is_in_a_name(byte) || b".]".contains(byte));
        let goes_on = after
            .strip_prefix(b".")
            .unwrap_or(after)
            .first()
            .is_some_and(is_in_a_name);
        (is_unmistakable || !is_joined) && !before.ends_with(b"#!") && !goes_on
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grader::compare::Matcher;

    fn hidden(text: &str, golden: &str) -> String {
        let case = Case {
            expected: vec![Matcher::Exact.expect(golden.into())],
            ..Case::default()
        };
        let mut text = text.into();
        PathRedaction(vec![(b"/app".into(), b"[HERE]".into())]).hide(&mut text, &case);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn only_a_whole_path_is_hidden() {
        assert_eq!(
            hidden("/app/x '/app' in /app.", ""),
            "[HERE]/x '[HERE]' in [HERE]."
        );
        let others = "/apple /my/app /app.c ./app /app-2 #!/app";
        assert_eq!(hidden(others, ""), others);
    }

    #[test]
    fn a_path_that_the_golden_spells_out_stays() {
        assert_eq!(hidden("cd /app", "cd /app"), "cd /app");
    }
}
