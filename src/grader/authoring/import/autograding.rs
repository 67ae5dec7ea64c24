//! GitHub Classroom's `.github/classroom/autograding.json`.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::Draft;
use super::classroom::{self, Test};

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    tests: Vec<BTreeMap<String, &'a RawValue>>,
}

pub fn read(text: &str) -> Result<Draft> {
    let file: File = serde_json::from_str(text)?;
    let breaks = Vec::from_iter(memchr::memchr_iter(b'\n', text.as_bytes()));
    let placed = |raw: &RawValue| {
        let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
        let value: Option<String> =
            serde_json::from_str(raw.get()).unwrap_or(Some(raw.get().into()));
        let line = 1 + breaks.partition_point(|&at| at < offset);
        (line, value.unwrap_or_default())
    };
    let test = |keys: BTreeMap<String, &RawValue>| {
        let keys = Vec::from_iter(keys.into_iter().map(|(key, raw)| (key, placed(raw))));
        Test {
            line: keys.iter().map(|(_, (line, _))| *line).min().unwrap_or(1),
            keys: keys
                .into_iter()
                .filter(|(_, (_, text))| !text.is_empty())
                .collect(),
        }
    };
    let mut draft = Draft::default();
    classroom::add(
        &Vec::from_iter(file.tests.into_iter().map(test)),
        &mut draft,
    );
    Ok(draft)
}
