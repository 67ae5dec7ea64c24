//! GitHub Actions checks a repository out, and runs the workflow's steps.

use std::fs;

use assert_cmd::Command;

use crate::bundles::course::{Files, Graded, Job, Platform, bare, pack, stdout, succeed};
use crate::support::platforms::Classroom;
use crate::support::workspace::Workspace;

pub const GITHUB: Platform = Platform {
    name: "github",
    grade,
    rounds: false,
};
const WORKFLOW: &str = "bundle/.github/workflows/classroom.yml";

fn grade(workspace: &Workspace, files: Files) -> Graded {
    let job = Job::new("repository", files);
    let (bundle, repository) = (workspace.path("bundle"), job.0.path("repository"));
    let files = walkdir::WalkDir::new(&bundle).into_iter().flatten();
    for file in files.filter(|file| file.file_type().is_file()) {
        let path = repository.join(file.path().strip_prefix(&bundle).unwrap());
        job.0.write(path, fs::read(file.path()).unwrap());
    }

    let workflow = workspace.read(WORKFLOW);
    let values = |key| {
        let lines = workflow.lines();
        Vec::from_iter(lines.filter_map(|line| line.trim().strip_prefix(key)))
    };
    assert_eq!(values("uses: "), ["actions/checkout@v7"]);
    let handover = format!("${{{{ steps.{}.outputs.result }}}}", values("id: ")[0]);
    assert_eq!(values("COTEJO_RESULTS: "), [handover]);
    let step = |number: usize, results: &str| {
        bare("/bin/bash", &job)
            .args(["-e", "-c", values("run: ")[number]])
            .current_dir(&repository)
            .env("GITHUB_OUTPUT", job.0.path("output"))
            .env("GITHUB_STEP_SUMMARY", job.0.path("summary"))
            .env("COTEJO_RESULTS", results)
            .output()
            .unwrap()
    };

    job.0.write("output", "");
    let (grading, outputs) = (step(0, ""), job.0.read("output"));
    let result = outputs.strip_prefix("result=");
    // The report is made only after a step that succeeds.
    assert_eq!(grading.status.success(), result.is_some(), "{grading:?}");
    let Some(result) = result else {
        return Graded {
            score: None,
            feedback: stdout(&grading),
        };
    };
    let (report, points) = (step(1, result.trim_end()), Classroom::parse(result).points);
    assert_eq!(report.status.success(), points == 100.0, "{report:?}");
    let (log, score) = (stdout(&report), format!("{points}/100\n"));
    let (feedback, notice) = log.split_once("::notice ").unwrap();
    let summary = job.0.read("summary");
    assert!(
        notice.ends_with(&score) && summary.contains(&score),
        "{log}"
    );
    assert!(summary.contains(feedback), "{summary}");
    Graded {
        score: Some(points),
        feedback: log,
    }
}

#[test]
#[ignore = "slow"]
fn grades_caliz_as_check_does() {
    GITHUB.grades_caliz_as_check_does();
}

#[test]
#[ignore = "slow"]
fn carries_a_folder_and_its_options() {
    GITHUB.carries_a_folder_and_its_options();
}

#[test]
#[ignore = "slow"]
fn gives_no_grade_for_its_own_fault() {
    GITHUB.gives_no_grade_for_its_own_fault();
}

#[test]
#[ignore = "slow"]
fn the_job_outlasts_the_deadline() {
    let workspace = Workspace::new();
    succeed(&mut pack(
        &workspace,
        "github",
        &["caliz", "--deadline=1190"],
    ));
    assert!(workspace.read(WORKFLOW).contains("timeout-minutes: 22\n"));
}

#[test]
#[ignore = "needs git"]
fn platform_tools_git_keeps_the_bundle_whatever_the_repository_ignores_or_converts() {
    let workspace = Workspace::with_sum();
    workspace.write("bundle/.gitignore", "*.gz\n*.sh\n");
    workspace.write("bundle/.gitattributes", "* text eol=crlf\n");
    succeed(&mut pack(&workspace, "github", &["ex"]));
    let round_trip =
        "git init -q && git add . && rm -r .github && git checkout-index --all --force";
    let mut git = Command::new("sh");
    succeed(
        git.args(["-c", round_trip])
            .current_dir(workspace.path("bundle")),
    );
    grade(&workspace, &[("sum", "#!/bin/sh\necho 7")]).is(Some(100.0), "todo correcto");
}

#[test]
#[ignore = "needs actionlint"]
fn platform_tools_the_workflow_passes_actionlint() {
    let workspace = Workspace::new();
    succeed(&mut pack(&workspace, "github", &["caliz"]));
    succeed(Command::new("actionlint").arg(workspace.path(WORKFLOW)));
}

#[test]
#[ignore = "slow"]
fn a_sheet_in_one_file_gets_its_grade() {
    GITHUB.grades_a_sheet_in_one_file(true);
}
