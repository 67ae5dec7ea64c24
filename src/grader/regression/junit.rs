//! `cotejo test --format junit`: a test for each case, which fails with the changes that it has.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::Changes;
use super::show::{Paint, details, title};
use crate::grader::model::Result;
use crate::grader::text::plain;

pub fn render(changes: &Changes, name: &str) -> Result<String> {
    let name = plain::text(name);
    let texts = changes.all.iter().map(|change| {
        let rows = [title(change)]
            .into_iter()
            .chain(details(changes, change, Paint::Plain));
        String::from_iter(rows.map(|row| row + "\n"))
    });
    let texts = Vec::from_iter(texts);
    let mut suite = TestSuite::new(&name);
    for (case, own) in changes.cases.iter().zip(changes.by_case()) {
        let mut status = TestCaseStatus::success();
        if let Some(&first) = own.first() {
            let description = Vec::from_iter(own.iter().map(|&number| &*texts[number]));
            status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(title(&changes.all[first]));
            status.set_description(description.join("\n"));
        }
        let mut test = TestCase::new(plain::text(&case.name), status);
        test.set_classname(&name);
        suite.add_test_case(test);
    }
    Ok(Report::new(name).add_test_suite(suite).to_string()?)
}
