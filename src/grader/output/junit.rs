//! Writes JUnit XML, for `check` and for `test`.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::grader::text::plain;

/// The status of a test that failed. JUnit's errors would be the grader's own, so none is ever written.
pub fn failure(message: &str, details: String) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message(message).set_description(details);
    status
}

/// A suite of `tests`, each given by its name and its status.
pub fn suite<'a>(
    name: &str,
    tests: impl IntoIterator<Item = (&'a str, TestCaseStatus)>,
) -> TestSuite {
    let mut suite = TestSuite::new(name);
    for (own, status) in tests {
        let mut test = TestCase::new(plain::text(own), status);
        // Most viewers group by class, and show no suite.
        test.set_classname(name);
        suite.add_test_case(test);
    }
    suite
}

pub fn document(name: &str, suites: Vec<TestSuite>) -> anyhow::Result<String> {
    Ok(Report::new(name).add_test_suites(suites).to_string()?)
}
