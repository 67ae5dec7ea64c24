//! What `cotejo generate` says when it ends.

use super::Plan;
use super::from_class::ClassFindings;
use crate::grader::compare::Expectation;
use crate::grader::model::{CALL_RESULT, Case};
use crate::grader::text::plain;
use crate::grader::text::teacher::{self, counted};

const DISPUTES_SHOWN: usize = 3;

/// What became of one pattern. `has_changed` is whether any file of its folder has.
pub fn of_plan(plan: &Plan, has_changed: bool) -> String {
    let mut said = format!(
        "{}: drew {}, and kept {} in {}/{}\n",
        plain::text(&plan.file.path),
        counted(plan.sample.scripts, "different script"),
        plan.drawn.len(),
        plain::text(&plan.file.name),
        if has_changed { "" } else { " (no change)" }
    );
    if let Some((caught, all)) = plan.caught {
        let more = if caught < all {
            "; `cotejo strength` shows the rest"
        } else {
            ""
        };
        let mutants = counted(all, "mutant");
        said += &format!("  They catch at least {caught} of {mutants} of the reference{more}.\n");
    }
    let cases_that = |test: fn(&Case) -> bool| plan.cases().filter(|case| test(case)).count();
    for (count, note) in [
        (
            plan.from_class.len(),
            "Cases that came from a class, and stay",
        ),
        (
            plan.folder.edited,
            "Cases that were edited by hand, and are left as they are",
        ),
        (
            plan.sample.dropped,
            "Dialogues that passed `answers`, and were dropped",
        ),
        (
            cases_that(|case| case.status.is_failure()),
            "Cases that ask for an exit code other than 0, as the reference gave",
        ),
        (
            cases_that(|case| case.expected.iter().any(Expectation::lacks_phrases)),
            "Cases whose golden holds no phrase, and so pass nearly any output",
        ),
    ] {
        if count > 0 {
            said += &format!("  {note}: {count}.\n");
        }
    }
    said
}

pub fn of_class(findings: &ClassFindings) -> String {
    let mut said = format!(
        "The class has {} that can run, and {} passed until now. Added {}.\n",
        counted(findings.programs, "program"),
        findings.passing,
        counted(findings.added.len(), "case")
    );
    for (script, names) in &findings.added {
        let names = plain::text(&names.join(", "));
        said += &format!("  It catches {names}:{}\n", script.shown());
    }
    if !findings.disputes.is_empty() {
        let scripts = counted(findings.disputes.len(), "script");
        said += &format!(
            "\nMost of the class agrees against the reference on {scripts}, so no case was added for that.\n\
             Suspect the reference, or a pattern that allows more than the assignment does.\n"
        );
    }
    for dispute in findings.disputes.iter().take(DISPUTES_SHOWN) {
        let case = &dispute.case;
        said += "\n  On this script";
        if !case.name.is_empty() {
            said += &format!(", which is case {}", plain::text(&case.name));
        }
        let goldens = [case.expected.first(), case.after.get(CALL_RESULT)];
        let goldens = goldens.map(|own| own.map_or(&[][..], |own| &own.golden));
        said += &format!(
            ":{}\n  the reference prints:{}\n  and each of {} programs {}\n",
            case.input.shown(),
            teacher::quoted(&goldens.concat()),
            dispute.students,
            dispute.theirs
        );
    }
    said
}
