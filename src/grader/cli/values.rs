//! How the command line spells the grader's enums, with the help for each value.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::grader::compare::Mode;
use crate::grader::output::formats::Format;
use crate::grader::output::pack::{Architecture, Platform};
use crate::grader::text::Locale;

/// Implements `ValueEnum` from rows of a variant, its name and its help. A variant that is left out does not compile.
macro_rules! values {
    ($type:ty: $($variant:ident $name:literal $($help:literal)?,)+) => {
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),+]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name)$(.help($help))?,)+
                })
            }
        }
    };
}

values! {
    Mode:
    Exact "exact" "Every byte",
    Spacing "spacing" "All but spaces at line ends, blank lines, CRLF and the final newline",
    Tokens "tokens" "The golden's words, whatever the whitespace and the letter case",
    Results "results" "The results, in the program's own words",
    Numbers "numbers" "Only the golden's numbers, in order",
    Phrases "phrases" "Only the exercise's required phrases",
    Whole "whole" "All but a final newline that the golden lacks",
    Ending "ending" "The output must end with the golden",
    Trimmed "trimmed" "All but the whitespace at both ends",
    Contains "contains" "The golden, anywhere",
    LastWords "last-words" "The golden's words as the last ones, whatever the punctuation and the letter case",
    Values "values" "Every number, as VPL reads them",
    LastValues "last-values" "The output's last numbers must be the golden's, as VPL reads them",
    Regex "regex" "The golden is a regular expression",
    TrimmedRegex "trimmed-regex" "The golden is a regular expression, for the output without the whitespace at its ends",
    Contest "contest" "The default validator of programming contests",
}

values! {
    Format:
    Text "text" "Feedback for the student",
    Json "json" "The whole result, for programs",
    Junit "junit" "JUnit XML, for a CI system",
    Gradescope "gradescope" "Gradescope's results.json",
    Github "github" "The step output for GitHub Classroom's reporter: JSON in base64",
    Vpl "vpl" "Comments and a grade for Moodle VPL, from VPL_GRADEMIN to VPL_GRADEMAX",
}

values! {
    Platform:
    Kwyjibo "kwyjibo" "One self-contained script",
    Gradescope "gradescope" "The autograder zip",
    Classroom50 "classroom50" "Classroom 50: the folder of an assignment's autograder",
    Github "github" "GitHub Actions: the workflow and its files, for the template repository",
    Vpl "vpl" "Moodle's Virtual Programming Lab: the evaluation script",
    Students "students" "A folder for students: the visible cases, and probar.sh to try a program on them",
}

values! {
    Architecture:
    X86_64 "x86_64",
    Aarch64 "aarch64",
}

values! {
    Locale:
    Es "es",
    En "en",
}
