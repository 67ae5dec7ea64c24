//! Decides, without the grader, whether a mutant does anything that its original would not.

use crate::scripts;
use crate::support::rigged::{DRAWS, Rigged, Runner, verdicts};

pub struct Assignment {
    pub name: &'static str,
    /// One for each way that the program's coin can land.
    pub draws: &'static [&'static str],
    scripts: fn() -> Vec<String>,
    /// The part of a transcript that the assignment dictates.
    essence: fn(&str) -> String,
}

pub const CALIZ: Assignment = Assignment {
    name: "caliz",
    draws: &[DRAWS[0]],
    scripts: scripts::caliz,
    essence: |transcript| {
        let verdicts = verdicts(transcript).join("\n");
        let asks = transcript.trim() != verdicts;
        format!("{verdicts} {asks}")
    },
};

pub const TREINTA: Assignment = Assignment {
    name: "treinta",
    draws: &DRAWS,
    scripts: scripts::treinta,
    essence: |transcript| {
        let lines = transcript.lines().map(str::trim_end);
        Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n")
    },
};

pub struct Oracle {
    essence: fn(&str) -> String,
    /// Each script, with what the original does under each draw. Any of those is right.
    pub trials: Vec<(String, Vec<String>)>,
}

impl Oracle {
    pub fn new(assignment: &Assignment, original: &Rigged) -> Self {
        let essence = assignment.essence;
        let mut runners = Vec::from_iter(assignment.draws.iter().map(|draw| original.start(draw)));
        let trial = |script: String| {
            let run = |runner: &mut Runner| essence(&runner.run(&script).expect(&script));
            let right = runners.iter_mut().map(run).collect();
            (script, right)
        };
        let trials = (assignment.scripts)().into_iter().map(trial).collect();
        Self { essence, trials }
    }

    /// A script on which the mutant differs.
    pub fn witness(&self, mutant: &Rigged, draw: &str) -> Option<&str> {
        let mut runner = mutant.start(draw);
        let differs = |(script, right): &&(String, Vec<String>)| {
            let printed = runner.run(script);
            !printed.is_some_and(|text| right.contains(&(self.essence)(&text)))
        };
        self.trials
            .iter()
            .find(differs)
            .map(|(script, _)| &**script)
    }
}
