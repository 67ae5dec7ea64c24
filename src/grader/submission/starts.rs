//! Which of some sources are programs: those that have a start, and that no other program uses.

use std::collections::{HashMap, HashSet};

use super::entry::{Entry, SOURCE_LIMIT};
use crate::grader::language::Language;
use crate::grader::model::Result;

/// Sources, and which of them uses which. They name each other by stem, so a *module* is all the
/// sources of one language and stem.
pub(super) struct Sources<'a> {
    files: Vec<ScannedSource<'a>>,
    /// For each module, the modules that it imports.
    uses: Vec<Vec<usize>>,
}

struct ScannedSource<'a> {
    entry: &'a Entry,
    module: usize,
    has_start: bool,
    text: String,
}

impl<'a> Sources<'a> {
    pub fn read(entries: &[&'a Entry]) -> Result<Self> {
        let known = |entry: &&'a Entry| Some((*entry, entry.language()?));
        let entries = Vec::from_iter(entries.iter().filter_map(known));
        let mut modules = HashMap::<(Language, &str), usize>::new();
        for &(entry, language) in &entries {
            let next = modules.len();
            modules.entry((language, entry.stem())).or_insert(next);
        }
        let (mut files, mut uses) = (Vec::new(), vec![Vec::new(); modules.len()]);
        for (entry, language) in entries {
            // One that is too large is refused if it comes to be built.
            let is_read = entry.size <= SOURCE_LIMIT;
            let text = match is_read {
                true => entry.read_text()?,
                false => entry.shown(),
            };
            let module = modules[&(language, entry.stem())];
            let used = (language.imports)(&text).into_iter();
            uses[module].extend(used.filter_map(|name| modules.get(&(language, name))));
            files.push(ScannedSource {
                entry,
                module,
                has_start: !is_read
                    || (language.has_main)(&text) && !language.never_main.contains(&entry.stem()),
                text,
            });
        }
        Ok(Self { files, uses })
    }

    /// Sources that use each other are all programs. A copy of one that is used is none.
    pub fn programs(&self) -> Vec<&'a Entry> {
        let only_tests = self.files.iter().all(|file| file.entry.is_test());
        let can_start =
            |file: &&ScannedSource| file.has_start && (only_tests || !file.entry.is_test());
        let starts = Vec::from_iter(self.files.iter().filter(can_start));
        let modules = Vec::from_iter(starts.iter().map(|file| file.module));
        // The first pass leaves those that no earlier one reaches, and the second that no other does.
        let (heads, _) = walk(&self.uses, modules);
        let (heads, _) = walk(&self.uses, heads.into_iter().rev());
        let mut users = vec![Vec::new(); self.uses.len()];
        for (module, used) in self.uses.iter().enumerate() {
            used.iter().for_each(|&used| users[used].push(module));
        }
        let (_, is_program) = walk(&users, heads);
        let (programs, used): (Vec<&ScannedSource>, Vec<_>) =
            starts.iter().partition(|file| is_program[file.module]);
        let used: HashSet<_> = used.iter().map(|file| &file.text).collect();
        let programs = programs.iter().filter(|file| !used.contains(&file.text));
        programs.map(|file| file.entry).collect()
    }

    /// The other sources that `main` uses, directly or not.
    pub fn used_by(&self, main: &Entry) -> Vec<&'a Entry> {
        let own = self.files.iter().find(|file| file.entry.path == main.path);
        let own = own.map(|file| file.module);
        let (_, is_used) = walk(&self.uses, own);
        let others = self.files.iter().filter(|file| Some(file.module) != own);
        let used = others.filter(|file| is_used[file.module]);
        used.map(|file| file.entry).collect()
    }
}

/// Follows `edges` from each of `origins` in turn. Gives the origins that had not been reached by
/// then, and whether each node was reached.
fn walk(edges: &[Vec<usize>], origins: impl IntoIterator<Item = usize>) -> (Vec<usize>, Vec<bool>) {
    let (mut fresh, mut is_reached) = (Vec::new(), vec![false; edges.len()]);
    for origin in origins {
        fresh.extend((!is_reached[origin]).then_some(origin));
        let mut pending = vec![origin];
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                pending.extend(&edges[node]);
            }
        }
    }
    (fresh, is_reached)
}
