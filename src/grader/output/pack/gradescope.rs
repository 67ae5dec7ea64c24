//! Gradescope takes a zip, builds an image with its `setup.sh` and grades with its `run_autograder`.

use std::time::Duration;

use anyhow::Result;

use super::bundle::{Bundle, File};
use super::payload::quoted;
use super::{Contract, MIB, Payload, Secrecy};
use crate::grader::language::{self, Language};

pub(super) const CONTRACT: Contract = Contract {
    name: "Gradescope",
    // An autograder has 10 minutes unless its teacher says otherwise.
    deadline: Duration::from_secs(480),
    largest_file: 100 * MIB,
    secrecy: Secrecy::Private,
    longest_deadline: None,
    bundle,
    next_step,
};

fn next_step(case: u64, build: u64) -> String {
    const USUAL_MIB: u64 = 768;
    let mut step =
        "Upload it under Configure Autograder, with Ubuntu 22.04 or later as the base image."
            .to_owned();
    let needed = case.max(build);
    if needed > USUAL_MIB {
        step += &format!(
            "\nGive it at least {needed} MB under Autograder Settings: with the usual {USUAL_MIB} MB, \
             a program or a compiler that needs more gets no grade."
        );
    }
    step
}

fn bundle(payload: Payload) -> Result<Bundle> {
    let needs = tools(&payload).into_iter().map(|tool| {
        let words = [tool].into_iter().chain(packages(tool));
        format!("need {}\n", quoted(words))
    });
    let setup =
        include_str!("templates/setup.sh").replace("# @NEEDS@\n", &String::from_iter(needs));
    let script = payload.script(include_str!("templates/run_autograder.sh"));
    let files = [
        File::new("setup.sh", setup),
        File::new("run_autograder", script),
        File::new("grader.tar.gz", payload.archive()?),
    ];
    Ok(Bundle::Single(File::zip("autograder.zip", &files)?))
}

/// The programs that building and running a submission may call for.
fn tools<'a>(payload: &Payload<'a>) -> Vec<&'a str> {
    let mut tools = Vec::new();
    for exercise in payload.exercises {
        let settings = &exercise.settings;
        let languages = match (&settings.languages, payload.grading.options.any_language) {
            (Some(languages), false) => &languages[..],
            _ => &Language::ALL,
        };
        let commands = [&settings.build, &settings.run].into_iter().flatten();
        let own = commands.filter_map(|words| words.first().map(String::as_str));
        tools.extend(languages.iter().map(|language| language.tool));
        let checkers = exercise.checkers.contents.keys();
        tools.extend(checkers.filter_map(|name| Some(Language::of(name.as_ref())?.profile().tool)));
        tools.extend(own.filter(|name| !name.contains('/')));
    }
    tools.retain(|&tool| tool != language::OWN_TOOL);
    tools.sort_unstable();
    tools.dedup();
    tools
}

/// Ubuntu names most packages after their program.
fn packages(tool: &str) -> Vec<&str> {
    let mut known = language::profiles().flat_map(|profile| profile.packages);
    let known = known.find(|(command, _)| *command == tool);
    known.map_or(vec![tool], |(_, packages)| packages.to_vec())
}
