//! Reads results as each platform does.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

/// What VPL takes from the output of `vpl_execution`.
#[derive(Debug, Default)]
pub struct Vpl {
    pub grade: Option<f64>,
    pub comments: Vec<String>,
}

impl Vpl {
    pub fn parse(output: &str) -> Self {
        let (mut parsed, mut in_block) = (Self::default(), false);
        for line in output.split(['\n', '\r']) {
            if let Some(grade) = line.strip_prefix("Grade :=>>") {
                parsed.grade = Some(grade.trim().parse().unwrap());
            }
            match (in_block, line.trim(), line.strip_prefix("Comment :=>>")) {
                (true, "--|>", _) => in_block = false,
                (true, ..) => parsed.comments.push(line.into()),
                (false, _, Some(comment)) => parsed.comments.push(comment.into()),
                (false, line, None) => in_block = line == "<|--",
            }
        }
        parsed
    }
}

/// What GitHub Classroom's reporter makes of a step's result.
#[derive(Debug)]
pub struct Classroom {
    pub result: Value,
    pub points: f64,
    pub log: String,
}

impl Classroom {
    pub fn parse(encoded: &str) -> Self {
        let json = BASE64_STANDARD.decode(encoded.trim_end()).unwrap();
        let result: Value = serde_json::from_slice(&json).unwrap();
        let mut log = String::new();
        for test in result["tests"].as_array().unwrap() {
            let text = |key: &str| test[key].as_str().unwrap();
            log += &format!("* {}\n{}\n", text("name"), text("test_code"));
        }
        let points = total(&result, "score");
        Self {
            result,
            points,
            log,
        }
    }
}

/// The sum of one field over a result's tests.
pub fn total(result: &Value, field: &str) -> f64 {
    let tests = result["tests"].as_array().unwrap().iter();
    tests.map(|test| test[field].as_f64().unwrap()).sum()
}
