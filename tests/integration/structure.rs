//! `docs/internals/architecture.md` is true of the grader's source, and the manual's links lead somewhere.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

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

#[test]
fn a_module_uses_only_those_that_the_manual_lists_below_it() {
    let manual = include_str!("../../docs/internals/architecture.md");
    let (modules, _) = manual.split_once("## Where a change goes").unwrap();
    let rows = modules.lines().filter_map(|line| line.strip_prefix("| `"));
    let floors = BTreeMap::from_iter(rows.map(first_name).zip(0..));
    let mut modules = BTreeSet::new();
    for (file, text) in grader().iter().filter(|(file, _)| file != "mod.rs") {
        let (own, depth) = (
            first_name(file),
            file.matches('/').count() + usize::from(!file.ends_with("mod.rs")),
        );
        modules.insert(own.to_owned());
        let upwards = format!(" {}", "super::".repeat(depth));
        for path in ["grader::", &upwards]
            .into_iter()
            .flat_map(|start| text.split(start).skip(1))
        {
            assert!(
                !path.starts_with('{'),
                "{file}: name each module in a `use` of its own"
            );
            let used = floors.get(first_name(path));
            assert!(
                used.is_none_or(|used| *used >= floors[own]),
                "{file} uses {}",
                first_name(path)
            );
        }
    }
    assert_eq!(Vec::from_iter(&modules), Vec::from_iter(floors.keys()));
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
fn comparing_patterns_and_text_do_no_io() {
    for (file, text) in grader() {
        let is_pure = ["compare", "pattern", "text"].contains(&first_name(&file));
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
