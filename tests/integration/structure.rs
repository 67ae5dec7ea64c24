//! `docs/internals/architecture.md` is true of the grader's source, and the manual's links lead somewhere.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;

/// Each file of the grader, by its path under `src/grader`, without its tests.
fn sources(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let of_entry = |entry: fs::DirEntry| {
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            return sources(&entry.path(), &format!("{name}/"));
        }
        let mut text = fs::read_to_string(entry.path()).unwrap();
        let tests = ["#[test]", "#[cfg(test)]\nmod tests {"].map(|mark| text.find(mark));
        text.truncate(tests.into_iter().flatten().min().unwrap_or(text.len()));
        Vec::from_iter(
            (!name.ends_with("tests.rs") && !name.ends_with("fuzz.rs")).then_some((name, text)),
        )
    };
    fs::read_dir(folder)
        .unwrap()
        .map(Result::unwrap)
        .flat_map(of_entry)
        .collect()
}

fn grader() -> Vec<(String, String)> {
    sources(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/grader"),
        "",
    )
}

fn first_name(path: &str) -> &str {
    path.split(|c: char| !c.is_alphanumeric() && c != '_')
        .next()
        .unwrap()
}

/// The path of the module in `file`, such as `["sandbox", "client"]`.
fn module_of(file: &str) -> Vec<String> {
    let parts = file.trim_end_matches(".rs").split('/');
    parts
        .filter(|&part| part != "mod")
        .map(Into::into)
        .collect()
}

/// For each module of the grader, the modules that define what it imports. A `pub use` is followed, and is no import itself.
fn imports() -> BTreeMap<Vec<String>, BTreeSet<Vec<String>>> {
    let statement = Regex::new(r"(?m)^(pub\S* )?use ((?:\w+::)+)\{?([^;}]*)").unwrap();
    let files = grader()
        .into_iter()
        .filter(|(file, _)| file.ends_with(".rs"));
    let modules: BTreeMap<_, _> = files.map(|(file, text)| (module_of(&file), text)).collect();
    let child = |module: &[String], name: &str| [module, &[name.into()]].concat();
    // By a module and a name in it: the module that the name comes from, and whether it is exported again.
    let mut names = BTreeMap::new();
    for (module, text) in &modules {
        for found in statement.captures_iter(text) {
            let (mut from, path) = match found[2].strip_prefix("crate::grader::") {
                Some(rest) => (Vec::new(), rest),
                None => (module.clone(), &found[2]),
            };
            for part in path.split_terminator("::") {
                if part == "super" {
                    from.pop();
                } else {
                    from.push(part.into());
                }
            }
            for name in found[3]
                .split(',')
                .filter_map(|name| name.split_whitespace().next())
            {
                names.insert(
                    (module.clone(), name.to_owned()),
                    (from.clone(), found.get(1).is_some()),
                );
            }
        }
    }
    let mut imports: BTreeMap<_, BTreeSet<_>> = modules
        .keys()
        .map(|module| (module.clone(), BTreeSet::new()))
        .collect();
    for ((module, name), (from, _)) in names.iter().filter(|(_, (_, is_export))| !is_export) {
        let mut from = from;
        while name != "self"
            && let Some((further, _)) = names
                .get(&(from.clone(), name.clone()))
                .filter(|(further, _)| further != from)
        {
            from = further;
        }
        let source = [child(from, name), from.clone()]
            .into_iter()
            .find(|own| modules.contains_key(own));
        imports
            .get_mut(module)
            .unwrap()
            .extend(source.filter(|source| source != module));
    }
    imports
}

#[test]
fn a_module_uses_only_those_that_the_manual_lists_below_it() {
    let manual = include_str!("../../docs/internals/architecture.md");
    let (modules, _) = manual.split_once("## Where a change goes").unwrap();
    let rows = modules.lines().filter_map(|line| line.strip_prefix("| `"));
    let ranks: BTreeMap<_, _> = rows.map(first_name).zip(0..).collect();
    let mut seen = BTreeSet::new();
    for (module, used) in imports()
        .into_iter()
        .filter(|(module, _)| !module.is_empty())
    {
        for other in used {
            assert!(
                ranks[&*other[0]] >= ranks[&*module[0]],
                "{module:?} uses {other:?}"
            );
        }
        seen.insert(module[0].clone());
    }
    assert!(seen.iter().eq(ranks.keys()));
}

#[test]
fn no_files_import_one_another_in_a_cycle() {
    let mut left = imports();
    // Whatever imports nothing that is left lies on no cycle.
    while let Some(free) =
        (left.iter()).find(|(_, used)| used.iter().all(|other| !left.contains_key(other)))
    {
        left.remove(&free.0.clone());
    }
    assert!(
        left.is_empty(),
        "these are on a cycle, or import one: {:?}",
        left.keys()
    );
}

#[test]
fn the_sandbox_knows_no_language_or_exercise_and_only_the_command_line_knows_clap() {
    for (file, text) in grader() {
        let knows = |name: &str| text.contains(&format!("grader::{name}"));
        assert!(
            !file.starts_with("sandbox/") || !(knows("language") || knows("exercise")),
            "{file}"
        );
        assert!(
            file.starts_with("cli/") || !text.contains("clap::"),
            "{file}"
        );
    }
}

#[test]
fn only_their_list_and_the_help_name_the_built_in_exercises() {
    for (file, text) in grader() {
        let text = text.to_lowercase();
        let mut words = text.split(|c: char| !c.is_alphabetic());
        let names_one = words.any(|word| ["caliz", "cáliz", "treinta"].contains(&word));
        assert!(
            !names_one || file == "builtin.rs" || file.starts_with("cli/"),
            "{file}"
        );
    }
}

#[test]
fn comparing_patterns_text_and_the_model_do_no_io() {
    for (file, text) in grader() {
        let is_pure = ["compare", "model", "pattern", "text"].contains(&first_name(&file));
        let does_io = ["std::fs", "std::process", "std::env", "std::net"]
            .iter()
            .any(|name| text.contains(name));
        assert!(!(is_pure && does_io), "{file}");
    }
}

/// The anchor that GitHub gives each heading of a page.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    page.lines()
        .filter(|line| line.starts_with('#'))
        .map(anchor)
        .collect()
}

#[test]
fn every_link_of_the_manual_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = vec![root.join("README.md"), root.join("docs/changelog.md")];
    for part in ["guide", "reference", "internals"] {
        let entries = fs::read_dir(root.join("docs").join(part)).unwrap();
        pages.extend(entries.map(|entry| entry.unwrap().path()));
    }
    pages.retain(|page| page.extension().unwrap() == "md");
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            assert!(target.exists(), "{}: {link}", page.display());
            if !anchor.is_empty() {
                let headings = anchors(&fs::read_to_string(target).unwrap());
                assert!(
                    headings.iter().any(|own| own == anchor),
                    "{}: {link}",
                    page.display()
                );
            }
        }
    }
}
