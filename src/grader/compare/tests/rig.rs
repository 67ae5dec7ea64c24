//! Small exercises for the tables. In a golden, `«` and `»` go around each question.

use std::sync::Arc;

use crate::grader::compare::{
    Cause, Comparison, Expectation, Matcher, Mismatch, Questions, Readings, Tolerance, Wordings,
    key_of,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Passes,
    Wording,
    Wrong,
}

pub fn near(absolute: f64, matcher: Matcher) -> Comparison {
    Comparison {
        tolerance: Some(Tolerance {
            absolute,
            relative: 0.0,
        }),
        ..matcher.into()
    }
}

pub fn unordered(comparison: impl Into<Comparison>) -> Comparison {
    Comparison {
        any_order: true,
        ..comparison.into()
    }
}

pub fn free(comparison: impl Into<Comparison>) -> Comparison {
    Comparison {
        has_free_questions: true,
        ..comparison.into()
    }
}

/// The first of `cases`, each a script and its golden, in an exercise of them all.
pub fn first_of(comparison: impl Into<Comparison>, cases: &[(&str, &str)]) -> Expectation {
    let comparison = comparison.into();
    let expect = |&(script, marked): &(&str, &str)| {
        let (mut golden, mut file) = (String::new(), String::new());
        for (place, part) in marked.split(['«', '»']).enumerate() {
            let lines = part.split('\n').zip(golden.matches('\n').count() + 1..);
            for (line, number) in lines.filter(|(line, _)| !line.is_empty() || part.is_empty()) {
                if place % 2 == 1 {
                    file += &format!("{number} {}\n", serde_json::Value::from(line));
                }
            }
            golden += part;
        }
        let mut expected = comparison.expect(golden.into(), script.as_bytes());
        if comparison.has_free_questions {
            expected.questions =
                Some(Questions::from_file(file.as_bytes(), &expected.golden).unwrap());
        }
        expected
    };
    let mut all = Vec::from_iter(cases.iter().map(expect));
    all[0].comparison.key = Arc::new(key_of(all.iter(), Wordings::default()));
    all.swap_remove(0)
}

/// A program, as what it prints for the numbers of a script.
pub type Program<'a> = &'a dyn Fn(&[i64]) -> String;

/// An exercise of many cases, made from a reference.
pub struct Sheet {
    pub scripts: Vec<Vec<i64>>,
    pub goldens: Vec<Expectation>,
}

impl Sheet {
    pub fn new(
        comparison: impl Into<Comparison>,
        scripts: Vec<Vec<i64>>,
        reference: Program,
    ) -> Self {
        let comparison = comparison.into();
        let expect = |script: &Vec<i64>| {
            let typed = String::from_iter(script.iter().map(|number| format!("{number}\n")));
            comparison.expect(reference(script).into(), typed.as_bytes())
        };
        let goldens = scripts.iter().map(expect).collect();
        Self { scripts, goldens }.with_wordings("")
    }

    pub fn with_wordings(mut self, file: &str) -> Self {
        let key = Arc::new(key_of(self.goldens.iter(), Wordings::parse(file).unwrap()));
        self.goldens
            .iter_mut()
            .for_each(|golden| golden.comparison.key = key.clone());
        self
    }

    /// How `program` fails each case, once it has been read in all of them.
    pub fn mismatches(&self, program: Program) -> Vec<Option<Mismatch>> {
        let outputs = Vec::from_iter(self.scripts.iter().map(|script| program(script)));
        let runs = || {
            self.goldens
                .iter()
                .zip(outputs.iter().map(String::as_bytes))
        };
        let readings = Readings::learn(runs());
        runs()
            .map(|(golden, output)| golden.mismatch_under(readings.of(golden), output))
            .collect()
    }

    pub fn verdict(&self, program: Program) -> Verdict {
        let mismatches = self.mismatches(program).into_iter().flatten();
        match mismatches.map(|mismatch| mismatch.is_wording).min() {
            None => Verdict::Passes,
            Some(true) => Verdict::Wording,
            Some(false) => Verdict::Wrong,
        }
    }

    #[track_caller]
    pub fn gives(&self, verdict: Verdict, program: impl Fn(&[i64]) -> String) -> &Self {
        let first = self.mismatches(&program).into_iter().flatten().next();
        assert_eq!(
            self.verdict(&program),
            verdict,
            "{:?}",
            first.map(|mismatch| mismatch.difference.told)
        );
        self
    }
}

/// Sixty scripts of so many numbers in `range`, the same in every run.
pub fn scripts(count: usize, range: std::ops::RangeInclusive<i64>) -> Vec<Vec<i64>> {
    let mut chance = crate::chance::Chance::from_seed(7);
    let mut number =
        || range.start() + chance.below((range.end() - range.start() + 1) as u32) as i64;
    (0..60)
        .map(|_| (0..count).map(|_| number()).collect())
        .collect()
}

pub fn verdict(expected: &Expectation, actual: &str) -> Verdict {
    let readings = Readings::learn([(expected, actual.as_bytes())].into_iter());
    let Some(mismatch) = expected.mismatch_under(readings.of(expected), actual.as_bytes()) else {
        return Verdict::Passes;
    };
    assert_eq!(
        mismatch.is_wording,
        mismatch.difference.cause.is_cosmetic(),
        "{actual:?}"
    );
    match mismatch.is_wording {
        true => Verdict::Wording,
        false => Verdict::Wrong,
    }
}

pub fn cause(expected: &Expectation, actual: &str) -> Option<Cause> {
    Some(expected.mismatch(actual.as_bytes())?.difference.cause)
}

/// Names every output that gets another verdict than its list's.
#[track_caller]
pub fn holds(expected: &Expectation, passing: &[&str], wording: &[&str], wrong: &[&str]) {
    let lists = [
        (Verdict::Passes, passing),
        (Verdict::Wording, wording),
        (Verdict::Wrong, wrong),
    ];
    let mut faults = String::new();
    for (wanted, outputs) in lists {
        for actual in outputs {
            let found = verdict(expected, actual);
            if found != wanted {
                faults += &format!("\n{actual:?}: {found:?}, not {wanted:?}");
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{:?}{faults}",
        String::from_utf8_lossy(&expected.golden)
    );
}
