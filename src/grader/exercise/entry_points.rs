//! Works out which builds of a program an exercise needs: its main program, our driver, or a group's own command.

use std::collections::BTreeSet;

use super::patterns::{self, CALLS};
use super::settings::Settings;
use crate::grader::call::Call;
use crate::grader::model::{Case, EntryPoint, Files};
use crate::grader::text;

/// The entry points of the `cases`, and of those that the patterns will draw; and the functions that they call.
pub fn of(
    cases: &[Case],
    pattern_files: &Files,
    settings: &Settings,
) -> (BTreeSet<EntryPoint>, BTreeSet<String>) {
    let mut entry_points: BTreeSet<_> = cases.iter().map(Case::entry_point).collect();
    let mut functions: BTreeSet<_> = cases
        .iter()
        .filter_map(|case| Some(case.input.call()?.function))
        .collect();
    for (path, bytes) in &pattern_files.contents {
        match patterns::split(path) {
            Some((_, CALLS)) => {
                entry_points.insert(EntryPoint::Driver);
                functions.extend(
                    text::composed(&text::read(bytes))
                        .lines()
                        .filter_map(Call::function_in)
                        .map(String::from),
                );
            }
            Some((folder, _)) => {
                _ = entry_points.insert(
                    settings
                        .groups
                        .run_of(folder)
                        .map_or(EntryPoint::Main, EntryPoint::Command),
                )
            }
            None => {}
        }
    }
    if entry_points.is_empty() {
        entry_points.insert(EntryPoint::Main);
    }
    (entry_points, functions)
}
