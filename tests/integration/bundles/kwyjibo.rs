//! Kwyjibo copies the script into the delivery, runs it there, and keeps its status and its stdout.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Output;

use assert_cmd::Command;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::bundles::course::{Files, Graded, Job, Platform, bare, pack, stdout, succeed};
use crate::support::PATIENCE;
use crate::support::workspace::Workspace;

pub const KWYJIBO: Platform = Platform {
    name: "kwyjibo",
    grade: |workspace, files| read(&run(&deliver(workspace, files)).output().unwrap()),
    rounds: false,
};
const SUM: Files = &[("sum", "#!/bin/sh\nread a b; echo $((a + b))")];

fn deliver(workspace: &Workspace, files: Files) -> Job {
    let job = Job::new("delivery", files);
    // A file that this process writes cannot be run while another thread's child holds it open.
    let mut copy = Command::new("cp");
    succeed(
        copy.arg(workspace.path("bundle"))
            .arg(job.0.path("delivery/tp1.sh")),
    );
    job
}

fn run(job: &Job) -> Command {
    let mut script = bare(job.0.path("delivery/tp1.sh"), job);
    script
        .current_dir(job.0.path("delivery"))
        .env("LANG", "C.UTF-8");
    script
}

fn read(output: &Output) -> Graded {
    let feedback = stdout(output);
    assert!(feedback.len() <= 10_000 && output.stderr.len() <= 10_000);
    let headline = feedback.lines().next().unwrap();
    let score = headline.rsplit_once(": ").map(|(_, rest)| rest);
    let score = score.and_then(|rest| rest.split(' ').next()?.parse().ok());
    let status = score.map_or(2, |score| i32::from(score != 100.0));
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    Graded { score, feedback }
}

fn packed_sum() -> Workspace {
    let workspace = Workspace::with_sum();
    succeed(&mut pack(&workspace, "kwyjibo", &["ex"]));
    workspace
}

#[test]
#[ignore = "slow"]
fn grades_caliz_as_check_does() {
    KWYJIBO.grades_caliz_as_check_does();
}

#[test]
#[ignore = "slow"]
fn carries_a_folder_and_its_options() {
    KWYJIBO.carries_a_folder_and_its_options();
}

#[test]
#[ignore = "slow"]
fn gives_no_grade_for_its_own_fault() {
    KWYJIBO.gives_no_grade_for_its_own_fault();
}

#[test]
#[ignore = "slow"]
fn a_long_report_is_cut_between_lines() {
    let workspace = Workspace::new();
    for rule in 0..60 {
        workspace.write(format!("ex/{rule}.in"), format!("{rule}\n"));
        // A label of its own makes each rule a mistake of its own, with an example.
        let label = "x".repeat(rule + 1);
        workspace.write(format!("ex/{rule}.out"), format!("{rule}\n"));
        workspace.write(format!("ex/{rule}.after/{label}"), "€".repeat(90));
    }
    succeed(&mut pack(&workspace, "kwyjibo", &["ex"]));
    let graded = (KWYJIBO.grade)(&workspace, SUM);
    graded.is(Some(0.0), "\n[…]\n");
    assert!(graded.feedback.len() > 9000);
}

#[test]
#[ignore = "slow"]
fn a_script_that_is_cut_short_gives_no_grade() {
    let workspace = packed_sum();
    let script = workspace.read("bundle");
    workspace.write("bundle", &script[..script.len() - 200]);
    (KWYJIBO.grade)(&workspace, SUM).is(None, "cannot unpack");
}

#[test]
#[ignore = "slow"]
fn it_needs_no_tmpdir_and_leaves_the_delivery_as_it_was() {
    let job = deliver(&packed_sum(), SUM);
    let output = run(&job).env("TMPDIR", job.0.path("missing")).output();
    read(&output.unwrap()).is(Some(100.0), "todo correcto");
    assert_eq!(fs::read_dir(job.0.path("delivery")).unwrap().count(), 2);
}

#[test]
#[ignore = "slow"]
fn the_output_is_ascii_unless_the_platforms_locale_is_utf8() {
    let workspace = packed_sum();
    let job = deliver(&workspace, &[("sum", "#!/bin/sh\necho 'año 8'")]);
    for locale in ["C", "POSIX", "es_AR.ISO-8859-1"] {
        let graded = read(&run(&job).env("LC_ALL", locale).output().unwrap());
        assert!(graded.feedback.is_ascii(), "{}", graded.feedback);
        graded.is(Some(0.0), "a?o 8$");
        graded.is(Some(0.0), "Asi se ve");
    }
    read(&run(&job).output().unwrap()).is(Some(0.0), "año 8⏎");
}

/// A delivery on a machine whose `tool` does this first. The script gives up after five seconds.
fn with_tool(tool: &str, first: &str, files: Files) -> (Job, Command) {
    let workspace = Workspace::with_sum();
    succeed(&mut pack(&workspace, "kwyjibo", &["ex", "--deadline=1"]));
    let job = deliver(&workspace, files);
    let body = format!("{first}\nPATH=/usr/bin:/bin exec {tool} \"$@\"");
    job.0.script(&format!("bin/{tool}"), &body);
    let mut script = run(&job);
    let path = format!("{}:/usr/bin:/bin", job.0.path("bin").display());
    script.env("PATH", path).env("JOB", job.0.root());
    (job, script)
}

#[test]
#[ignore = "slow"]
fn a_machine_that_stalls_at_any_step_gives_no_grade_before_it_is_killed() {
    // Until the test lets it go, which is after the script has ended and its output is closed.
    let stall = "for i in $(seq 900); do [ -e $JOB/go ] && break; sleep 0.1; done";
    std::thread::scope(|scope| {
        for tool in ["tar", "cp", "wc"] {
            scope.spawn(move || {
                let stall = format!("{stall}; [ -e $JOB/go ] || : >$JOB/waited");
                let (job, mut script) = with_tool(tool, &stall, SUM);
                read(&script.output().unwrap()).is(None, "did not end in time");
                assert!(!job.0.path("waited").exists(), "{tool}");
                job.0.write("go", "");
                for _ in 0..PATIENCE.as_secs() * 10 {
                    if fs::read_dir(job.0.path("tmp")).unwrap().count() > 0 {
                        std::thread::sleep(std::time::Duration::from_millis(100));
                    }
                }
            });
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_tool_that_fails_never_makes_the_delivery_fail() {
    for tool in ["tar", "cp", "cat"] {
        let (_job, mut script) = with_tool(tool, "exit 1", SUM);
        read(&script.output().unwrap()).is(None, "no tiene nota");
    }
}

/// Runs `work` on a thread whose processes find a kernel without Landlock.
fn without_landlock<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let filter = SeccompFilter::new(
        BTreeMap::from([(libc::SYS_landlock_create_ruleset, vec![])]),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOSYS as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    std::thread::scope(|scope| {
        let thread = scope.spawn(|| {
            seccompiler::apply_filter(&filter).unwrap();
            work()
        });
        thread.join().unwrap()
    })
}

#[test]
#[ignore = "slow"]
fn a_program_reads_neither_the_script_nor_the_cases() {
    let job = deliver(&packed_sum(), &[]);
    let script = job.0.path("delivery/tp1.sh");
    let reads = format!(
        "#!/bin/sh\nfor file in {} ../../private/exercise/ex/a.out; do\n\
         head -c 1 $file 2>/dev/null; done; echo 7",
        script.display()
    );
    job.0.write("delivery/reads", reads);
    let grade = || run(&job).output().unwrap();
    let (usual, old) = (grade(), without_landlock(grade));
    let lacks_landlock = |run: &Output| String::from_utf8_lossy(&run.stderr).contains("Landlock");
    assert!(lacks_landlock(&old));
    for output in [usual, old] {
        // With neither Landlock nor root, nothing sets a program apart from its grader.
        let is_apart = !lacks_landlock(&output) || rustix::process::geteuid().is_root();
        read(&output).is(Some(if is_apart { 100.0 } else { 0.0 }), "");
    }
}

#[test]
#[ignore = "needs a static busybox, and root or user namespaces"]
fn platform_tools_it_runs_in_a_chroot_with_only_busybox_and_no_proc_or_tmp() {
    let workspace = packed_sum();
    let busybox = succeed(Command::new("sh").args(["-c", "command -v busybox"]));
    for (files, score) in [(SUM, 100.0), (&[("sum", "#!/bin/sh\necho 8")], 0.0)] {
        let job = deliver(&workspace, files);
        let jail = job.0.write("jail/dev/null", "").path("jail");
        fs::create_dir(jail.join("bin")).unwrap();
        fs::rename(job.0.path("delivery"), jail.join("delivery")).unwrap();
        succeed(Command::new("cp").arg(busybox.trim()).arg(jail.join("bin")));
        let tools = succeed(Command::new("busybox").arg("--list"));
        for tool in tools.lines().filter(|&tool| tool != "busybox") {
            symlink("busybox", jail.join("bin").join(tool)).unwrap();
        }
        let mut unshare = bare("unshare", &job);
        if !rustix::process::geteuid().is_root() {
            unshare.arg("--map-root-user");
        }
        unshare.args(["--root=jail", "--wd=/delivery", "./tp1.sh"]);
        read(&without_landlock(|| unshare.output().unwrap())).is(Some(score), "Nota");
    }
}

#[test]
#[ignore = "slow"]
fn a_sheet_in_one_file_gets_its_grade() {
    KWYJIBO.grades_a_sheet_in_one_file(false);
}
