//! Only the program decides its score. The scheduler's own tests try many more exercises, without processes.

use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::binary;
use crate::support::workspace::{Checked, Workspace};

/// Shell commands whose golden is `año`, each a rule. Three flood, and the others earn 3.8 rules.
const SCRIPTS: [&str; 8] = [
    "yes # the first of three large cases that must be stopped",
    "yes # the second of three large cases that must be stopped",
    "yes # the third of three large cases that must be stopped",
    "echo año",
    "echo Año",
    "echo mes",
    "printf 'año\\nB\\n' | sort | tail -n 1",
    "printf '%.1f' 1.5 | sed s/1[.]5/año/; echo",
];

proptest! {
    #![proptest_config(Config {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn names_jobs_the_locale_and_the_callers_limits_never_change_a_score(
        scripts in Just(SCRIPTS).prop_shuffle(),
        jobs in 1..5,
        locale in prop::sample::select(&["C", "C.UTF-8", "es_ES.UTF-8", "tr_TR.ISO-8859-9"]),
        lang in prop::sample::select(&["es", "en"]),
        limit in prop::sample::select(&["-n 256", "-t 600", "-c 0", "-f 100000", "-v 8000000"]),
    ) {
        let workspace = Workspace::new();
        for (name, script) in scripts.iter().enumerate() {
            workspace
                .write(format!("ex/{name}.in"), script)
                .write(format!("ex/{name}.out"), "año\n");
        }
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("ulimit -S {limit}; exec \"$@\""), "sh"])
            .arg(binary("cotejo"))
            .args(["check", "ex", "--format=json", "--output-mib=0.01", "--lang", lang])
            .args([&format!("--jobs={jobs}"), "--", "sh"])
            .envs([("LC_ALL", locale), ("LANG", locale)])
            .current_dir(workspace.root());
        let checked = Checked::from_run(&mut shell.into());
        prop_assert_eq!(&checked.report["score"], 47.5, "{}", checked.stderr);
    }
}
