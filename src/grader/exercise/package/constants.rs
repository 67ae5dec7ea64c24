//! The `constants` of `problem.yaml`, which validators and `test_group.yaml` name as `{{name}}`.

use std::collections::HashMap;

use anyhow::{Result, bail};
use regex::bytes::{Captures, regex};
use serde_json::Value;

use super::problem::Problem;
use crate::grader::model::Files;

/// The folders in which the format replaces constants. It never does in test data.
const FOLDERS: [&str; 4] = [
    "output_validator/",
    "output_validators/",
    "include/",
    "submissions/",
];

/// The text for each `name` and `name.variant`.
pub struct Constants(HashMap<Vec<u8>, String>);

impl Constants {
    pub fn of(problem: &Problem) -> Result<Self> {
        let mut texts = HashMap::new();
        for (name, constant) in problem.constants.iter().flatten() {
            let value = constant.get("value").unwrap_or(constant);
            texts.insert(name.clone().into(), text_of(name, value)?);
            texts.insert(format!("{name}.value").into(), text_of(name, value)?);
            for (variant, value) in constant.as_object().into_iter().flatten() {
                texts.insert(format!("{name}.{variant}").into(), text_of(name, value)?);
            }
        }
        Ok(Self(texts))
    }

    /// Replaces them in the files where the format does. A name that is no constant stays, as
    /// the `{{x}}` of a C++ initializer must.
    pub fn replace_in(&self, files: &mut Files) {
        if self.0.is_empty() {
            return;
        }
        let sequence = regex!(r"(?-u)\{\{([\w.]+)\}\}");
        let replacement = |found: &Captures| match self.0.get(&found[1]) {
            Some(text) => text.as_bytes().to_vec(),
            None => found[0].to_vec(),
        };
        for (path, bytes) in &mut files.contents {
            let is_group_file = super::data::folder_of_group_file(path).is_some();
            if is_group_file || FOLDERS.iter().any(|folder| path.starts_with(folder)) {
                *bytes = sequence.replace_all(bytes, replacement).into_owned();
            }
        }
    }
}

fn text_of(name: &str, value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => bail!("constants: {name} must be a number, a string, or a map with a value"),
    }
}
