//! A Jupyter notebook as the Python file that it amounts to. The outputs that it has stored count for nothing.

use std::fs;

use serde::Deserialize;

use super::entry::Entry;
use crate::grader::model::{Context, Result, rejection};
use crate::grader::sandbox::Scratch;
use crate::grader::text;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Source,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Whole(String),
    Lines(Vec<String>),
}

pub fn is_notebook(name: &std::path::Path) -> bool {
    name.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb"))
}

/// The cells one after another. Text cells become comments, and so do Jupyter's own commands, such as `!pip install`.
pub fn python_of(notebook: &str) -> serde_json::Result<String> {
    let mut python = String::new();
    for Cell { cell_type, source } in serde_json::from_str::<Notebook>(notebook)?.cells {
        let text = match source {
            Source::Whole(text) => text,
            Source::Lines(lines) => lines.concat(),
        };
        for line in text.lines() {
            let is_code = cell_type == "code" && !line.starts_with(['!', '%']);
            python += &format!("{}{line}\n", if is_code { "" } else { "# " });
        }
    }
    Ok(python)
}

/// Puts a Python file in the place of the notebook `entry`.
pub(super) fn convert(entry: &Entry, scratch: &Scratch) -> Result<Entry> {
    let bytes = fs::read(&entry.path).with_context(|| entry.unreadable())?;
    let python = python_of(&text::read(&bytes)).map_err(|cause| {
        let (file, line) = (entry.shown(), cause.line());
        rejection!(
            "No se puede leer el cuaderno {file} (línea {line}). Descárgalo de nuevo como .ipynb.",
            "The notebook {file} cannot be read (line {line}). Download it again as .ipynb."
        )
    })?;
    let renamed = Entry {
        name: entry.name.with_extension("py"),
        saved_as: Some(entry.name.clone()),
        ..entry.clone()
    };
    renamed.with_text(&python, scratch)
}
