//! The teacher's guide works as it is written.

use super::*;

/// The lines of the blocks that are marked as this `kind`.
fn blocks(kind: &str) -> String {
    let marked = include_str!("../../../docs/guide/guia.md").split("```");
    marked
        .filter_map(|block| block.strip_prefix(kind)?.strip_prefix('\n'))
        .collect()
}

/// Only the two commands that would change this machine have stand-ins.
#[test]
#[ignore = "slow"]
fn its_commands_print_what_it_shows() {
    let (home, cotejo) = (Workspace::new(), crate::support::binary("cotejo"));
    let install = format!(
        "[ \"$1\" = install ] && mkdir -p ~/.local/bin && ln -s '{}' ~/.local/bin",
        cotejo.display()
    );
    home.script("stand-ins/sudo", "[ \"$1\" = apt ]")
        .script("stand-ins/make", &install);
    home.write("cotejo/Makefile", "");
    let path = format!(
        "{}:{}",
        home.path("stand-ins").display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = assert_cmd::Command::new("bash");
    shell
        .args(["-ec", &blocks("sh")])
        .env("HOME", home.root())
        .env("PATH", path);
    let printed = String::from_utf8(shell.assert().success().get_output().stdout.clone()).unwrap();
    has(&printed, &Vec::from_iter(blocks("text").lines()));
}
