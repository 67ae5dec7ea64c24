//! What `pack` refuses, and how it writes, whatever the platform.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use walkdir::WalkDir;

use crate::bundles::course::{GRADER, pack, succeed};
use crate::support::workspace::Workspace;

const PLATFORMS: [&str; 5] = ["kwyjibo", "gradescope", "classroom50", "github", "vpl"];

/// Every path in the workspace, with the bytes of the files.
fn contents(workspace: &Workspace) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entries = WalkDir::new(workspace.root()).into_iter().flatten();
    let read = |path: PathBuf| {
        let name = path.strip_prefix(workspace.root()).unwrap().into();
        (name, fs::read(path).ok())
    };
    entries.map(|entry| read(entry.into_path())).collect()
}

/// The message of a command that must end with status 2 and leave the workspace as it was.
#[track_caller]
pub fn refusal(workspace: &Workspace, command: &mut Command) -> String {
    let before = contents(workspace);
    let refused = command.assert().code(2).stdout("");
    assert!(before == contents(workspace), "{refused}");
    String::from_utf8(refused.get_output().stderr.clone()).unwrap()
}

#[test]
#[ignore = "slow"]
fn a_static_cotejo_packs_itself_and_always_into_the_same_bytes() {
    for platform in PLATFORMS {
        let (one, other) = (Workspace::with_sum(), Workspace::with_sum());
        succeed(&mut pack(&one, platform, &["ex"]));
        let old = fs::File::open(other.path("ex/a.in")).unwrap();
        old.set_modified(std::time::UNIX_EPOCH).unwrap();
        let args = [
            "pack",
            "./ex/",
            "--out=bundle",
            "--arch",
            ARCH,
            "--for",
            platform,
        ];
        succeed(Command::new(&*GRADER).args(args).current_dir(other.root()));
        assert!(contents(&one) == contents(&other), "{platform}");
    }
}

#[test]
#[ignore = "slow"]
fn a_grader_that_cannot_run_there_is_refused_with_the_way_to_get_one() {
    const OS_ABI: usize = 7;
    const MACHINE: usize = 18;
    let workspace = Workspace::new();
    let grader = fs::read(&*GRADER).unwrap();
    let with = |place: usize, byte| {
        let mut bytes = grader.clone();
        bytes[place] = byte;
        bytes
    };
    workspace.write("macos", b"\xCF\xFA\xED\xFE");
    workspace.write("freebsd", with(OS_ABI, 9));
    workspace.write("riscv", with(MACHINE, 243));
    workspace.write("short", &grader[..grader.len() / 2]);
    workspace.write("main.c", "int main(void) { return 0; }");
    for flags in [&["-o", "dynamic"][..], &["-static", "-o", "static"]] {
        let mut gcc = Command::new("gcc");
        succeed(gcc.arg("main.c").args(flags).current_dir(workspace.root()));
    }
    for (path, cause) in [
        ("missing", "No such file"),
        (".", "not an ordinary file"),
        ("macos", "not a Linux executable"),
        ("freebsd", "not a Linux executable"),
        ("riscv", "another processor"),
        ("short", "cut short"),
        ("dynamic", "linked dynamically"),
        ("static", "is not cotejo"),
    ] {
        let mut pack = workspace.cotejo(&["pack", "caliz", "--for=vpl", "--out=bundle"]);
        let message = refusal(&workspace, pack.args(["--arch", ARCH, "--grader", path]));
        assert!(message.contains(cause), "{message}");
        assert!(message.contains("make dist"), "{message}");
    }
}

#[test]
#[ignore = "slow"]
#[cfg(not(target_feature = "crt-static"))]
fn a_dynamic_cotejo_does_not_pack_itself() {
    let workspace = Workspace::new();
    let mut pack = workspace.cotejo(&["pack", "caliz", "--for=kwyjibo", "--out=bundle"]);
    let message = refusal(&workspace, pack.args(["--arch", ARCH]));
    assert!(message.contains("linked dynamically") && message.contains("--grader"));
}

#[test]
#[ignore = "slow"]
fn what_check_or_the_platform_would_refuse_is_refused_now() {
    let workspace = Workspace::with_sum();
    workspace.write("orphan/a.in", "");
    for (args, cause) in [
        (&["orphan"][..], "a.in"),
        (&["ex", "--probes"], "--probes needs"),
        (&["ex", "--compare=phrases"], "phrases"),
        (&["ex", "--cpu-seconds=0"], "cpu_seconds"),
        (&["ex", "--allow-read=ex"], "absolute path"),
        (&["ex", "--deadline=30"], "at most 28"),
    ] {
        let message = refusal(&workspace, &mut pack(&workspace, "kwyjibo", args));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[ignore = "slow"]
fn a_bundle_past_the_limit_of_its_platform_is_refused() {
    let workspace = Workspace::with_sum();
    let mut noise = vec![0; 46 << 20];
    getrandom::fill(&mut noise).unwrap();
    workspace.write("ex/a.in", noise);
    let message = refusal(&workspace, &mut pack(&workspace, "vpl", &["ex"]));
    assert!(message.contains("the limit for VPL is 61 MiB"), "{message}");
}

#[test]
#[ignore = "slow"]
fn options_are_forwarded_and_the_deadline_is_the_platforms_unless_given() {
    let workspace = Workspace::new();
    let command_line = |args| {
        succeed(&mut pack(&workspace, "kwyjibo", args));
        let script = workspace.read("bundle");
        let (_, rest) = script.split_once(" check \"$private\"/").unwrap();
        let deadline = script.lines().find(|line| line.starts_with("deadline="));
        let words = rest.split_once(" \\\n").unwrap().0.trim_end();
        format!("{words} {}", deadline.unwrap())
    };
    assert_eq!(command_line(&["caliz"]), "'exercise/caliz' deadline=24");
    let args = [
        "--strict",
        "caliz",
        "--deadline",
        "9s",
        "--allow-read=/a b",
        "--allow-read=/c",
    ];
    assert_eq!(
        command_line(&args),
        "'exercise/caliz' '--strict' '--allow-read=/a b' '--allow-read=/c' deadline=9"
    );
}

#[test]
#[ignore = "slow"]
fn the_teacher_is_told_how_much_memory_to_ask_the_platform_for() {
    let workspace = Workspace::with_sum();
    let said = |platform, limit| succeed(&mut pack(&workspace, platform, &["ex", limit]));
    assert!(said("vpl", "--memory-mib=256").contains("allow 512 MiB"));
    assert!(said("vpl", "--memory-mib=512").contains("allow 1024 MiB"));
    assert!(said("gradescope", "--memory-mib=256").contains("at least 1176 MB"));
    assert!(!said("gradescope", "--build-memory-mib=600").contains("at least"));
}

#[test]
#[ignore = "slow"]
fn a_bundle_joins_the_files_of_a_folder_that_exists() {
    let workspace = Workspace::new();
    workspace.write("bundle/README.md", "mine");
    for (platform, file) in PLATFORMS.into_iter().zip([
        "cotejo.sh",
        "autograder.zip",
        "autograder.py",
        ".github/cotejo/grade.sh",
        "vpl_evaluate.sh",
    ]) {
        let said = succeed(&mut pack(&workspace, platform, &["treinta"]));
        assert!(said.contains(&format!("Wrote bundle/{file}\n")), "{said}");
        assert!(workspace.path("bundle").join(file).is_file());
    }
    assert_eq!(workspace.read("bundle/README.md"), "mine");
}

#[test]
#[ignore = "slow"]
fn a_bundle_that_cannot_be_written_whole_is_not_written_at_all() {
    let workspace = Workspace::new();
    workspace.write("bundle/.github/cotejo/grader.tar.gz/in-the-way", "");
    let message = refusal(&workspace, &mut pack(&workspace, "github", &["caliz"]));
    assert!(message.contains("cannot write bundle/.github/cotejo/grader.tar.gz"));
}

#[test]
#[ignore = "needs shellcheck"]
fn platform_tools_the_templates_pass_shellcheck() {
    let mut shellcheck = Command::new("sh");
    shellcheck.args(["-c", "shellcheck --external-sources *.sh"]);
    let templates = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/src/grader/output/pack/templates"
    );
    succeed(shellcheck.current_dir(templates));
}
