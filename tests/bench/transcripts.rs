//! `cotejo test` on 200 transcripts of one command each, beside prysk and trycmd on the same cases.

mod measure;
mod peers;

use std::fs;
use std::process::Command;

use measure::{Target, dist, race, report, succeed};

const CASES: usize = 200;

fn main() {
    let (folder, prysk, trycmd) = (
        tempfile::tempdir().unwrap(),
        peers::prysk(),
        peers::trycmd(),
    );
    let (folder, caliz) = (folder.path(), dist("caliz"));
    let version = String::from_utf8(
        Command::new(&caliz)
            .arg("--version")
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    let path = format!(
        "{}:{}",
        caliz.parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let transcript = format!("$ caliz --version\n{version}");
    for (suffix, text) in [
        ("console", transcript.clone()),
        ("t", format!("  $ caliz --version\n  {version}")),
        (
            "toml",
            format!("bin.path = {caliz:?}\nargs = [\"--version\"]\nstdout = {version:?}\n"),
        ),
    ] {
        fs::create_dir(folder.join(suffix)).unwrap();
        for number in 0..CASES {
            fs::write(folder.join(format!("{suffix}/{number}.{suffix}")), &text).unwrap();
        }
    }
    let run = |program: &std::path::Path, arguments: &[&str]| {
        succeed(
            Command::new(program)
                .args(arguments)
                .env("PATH", &path)
                .current_dir(folder),
        );
    };
    let [own, with_prysk, with_trycmd] = race(
        15,
        [
            &mut || run(&dist("cotejo"), &["test", "console"]),
            &mut || run(&prysk, &["t"]),
            &mut || run(&trycmd, &["toml/*.toml"]),
        ],
    );
    report(
        "200 transcripts: beside prysk",
        own,
        with_prysk,
        Target::AtMost(1.0),
    );
    report(
        "200 transcripts: beside trycmd",
        own,
        with_trycmd,
        Target::AtMost(1.0),
    );
}
