//! Files that were renamed on their way: Canvas calls a second upload of `util.h` `util-1.h`, and a browser
//! calls a second download `util (1).h`.
//!
//! A student may also have chosen such a name, so a file gets its original name back only if another file
//! asks for that one.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use regex::{Regex, regex};

use super::Entry;
use crate::grader::language;

/// `util` for the stem of a copy of it. From the eighth upload on, Canvas adds a UUID instead of a number.
pub fn original_stem(stem: &str) -> Option<&str> {
    let copy = regex!(
        r"(?s)^(.+?)(?: ?\([0-9]+\))?(?:-[0-9]+|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})?$"
    );
    let original = copy.captures(stem)?.get(1)?.as_str();
    (original != stem).then_some(original)
}

/// `util.h` for the file name of a copy of it.
pub fn original_name(name: &str) -> Option<String> {
    let stem = Path::new(name).file_stem()?.to_str()?;
    Some(name.replacen(stem, original_stem(stem)?, 1))
}

/// Renames each copy whose original name is asked for, unless its present name is asked for too or another
/// file has a claim to the original one. `other_texts` may also ask for a name, as a build command does.
pub fn restore_names(entries: &mut [Entry], other_texts: &[String]) {
    if entries
        .iter()
        .all(|entry| original_name(&file_name(entry)).is_none())
    {
        return;
    }
    // A `Makefile` is asked for by `make` itself.
    let mut wanted = HashSet::from(["makefile".to_owned()]);
    let mut claims = HashMap::<String, usize>::new();
    for text in other_texts {
        wanted.extend(file_names_in(text));
    }
    for entry in entries.iter() {
        let name = original_name(&file_name(entry)).unwrap_or_else(|| file_name(entry));
        let name = name.to_lowercase();
        // `random-1.py` with `import random` does not ask for itself.
        let asked = names_asked_for(entry, &name);
        wanted.extend(asked.into_iter().filter(|other| *other != name));
        *claims.entry(name).or_default() += 1;
    }
    wanted.retain(|name| !is_a_library(name, entries));
    for entry in entries {
        if let Some(original) = original_name(&file_name(entry))
            && wanted.contains(&original.to_lowercase())
            && !wanted.contains(&file_name(entry).to_lowercase())
            && claims[&original.to_lowercase()] == 1
        {
            entry.saved_as.get_or_insert_with(|| entry.name.clone());
            entry.name.set_file_name(original);
        }
    }
}

/// Whether `name`, such as `calendar.py`, is asked for as one of Python's own modules, which a file of that name
/// would hide. That shows in its supposed copy, `calendar-1.py`: it imports the module itself, or it has none of
/// the names that the other files take from the module.
fn is_a_library(name: &str, entries: &[Entry]) -> bool {
    let is_copy = |entry: &&Entry| {
        original_name(&file_name(entry).to_lowercase()).is_some_and(|own| own == name)
    };
    let (Some(module), Some(copy)) = (name.strip_suffix(".py"), entries.iter().find(is_copy))
    else {
        return false;
    };
    let usage = format!(r"(?i)\b{}(?:\.| +import +)(\w+)", regex::escape(module));
    let usage = Regex::new(&usage).expect("the name is escaped");
    let mut taken = Vec::new();
    for entry in entries
        .iter()
        .filter(|entry| entry.language() == copy.language() && !is_copy(entry))
    {
        let text = entry.read_text().unwrap_or_default();
        taken.extend(usage.captures_iter(&text).map(|found| found[1].to_owned()));
    }
    let text = copy.read_text().unwrap_or_default();
    let has_none = !taken.is_empty() && !taken.iter().any(|name| text.contains(name));
    has_none
        || names_asked_for(copy, name)
            .iter()
            .any(|asked| asked == name)
}

fn file_name(entry: &Entry) -> String {
    let name = entry.name.file_name().unwrap_or_default();
    name.to_string_lossy().into()
}

/// The names, in lower case, of the files that `entry` includes, imports or builds. `name` is its own.
fn names_asked_for(entry: &Entry, name: &str) -> Vec<String> {
    // A file that cannot be read is reported if it comes to be built.
    let read = || entry.read_text().unwrap_or_default();
    if name == "makefile" {
        return file_names_in(&read());
    }
    let extension = Path::new(name).extension().unwrap_or_default();
    let mut names = Vec::new();
    for profile in language::profiles() {
        let mut own = profile.extensions.iter().chain(profile.headers);
        if own.any(|own| extension.eq_ignore_ascii_case(own)) {
            let text = read();
            for path in (profile.includes)(&text) {
                names.extend(path.rsplit(['/', '\\']).next().map(str::to_lowercase));
            }
            for module in (profile.imports)(&text) {
                names.push(format!("{module}.{}", profile.extensions[0]).to_lowercase());
            }
        }
    }
    names
}

/// The file names in a command or a `Makefile`, in lower case. `util.o` also asks for the source that makes it.
fn file_names_in(text: &str) -> Vec<String> {
    let is_separator = |c: char| !c.is_alphanumeric() && !"._-".contains(c);
    let mut names = Vec::new();
    for word in text.to_lowercase().split(is_separator) {
        if let Some(stem) = word.strip_suffix(".o") {
            names.extend([format!("{stem}.c"), format!("{stem}.cpp")]);
        }
        names.push(word.to_owned());
    }
    names
}
