//! Scripts and goldens as an editor saved them: with CRLF, as UTF-16 or Windows-1252, with decomposed
//! accents or with a byte order mark. That is no part of the task, unless the exercise says so.

use super::Settings;
use crate::console::text::{decode_file, tidy};
use crate::grader::compare::{Comparison, Expectation};
use crate::grader::text::composed;
use crate::grader::warnings::Warnings;

/// Whether every case must have its golden yet.
#[derive(Clone, Copy, PartialEq)]
pub enum Goldens {
    Required,
    /// A case may lack its golden, and the goldens that exist are loaded byte for byte.
    ToBeRecorded,
    /// A case may lack its golden, and the exercise may have no cases at all.
    ToBeGenerated,
}

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// Reads the files that a program's streams are made from or held to.
pub struct Reader<'a> {
    settings: &'a Settings,
    pub goldens: Goldens,
    /// Each file that had to be converted, and how it was saved.
    converted: Vec<(String, &'static str)>,
}

impl<'a> Reader<'a> {
    pub fn new(settings: &'a Settings, goldens: Goldens) -> Self {
        Self {
            settings,
            goldens,
            converted: Vec::new(),
        }
    }

    /// The script, and its bytes as they were saved if those differ.
    pub fn script(&mut self, path: &str, mut bytes: Vec<u8>) -> (Vec<u8>, Option<Vec<u8>>) {
        bytes.drain(..self.mark_to_drop(&bytes));
        match self.converted(path, &bytes) {
            Some(text) => (text, Some(bytes)),
            None => (bytes, None),
        }
    }

    pub fn golden(
        &mut self,
        path: &str,
        bytes: Vec<u8>,
        comparison: &Comparison,
        script: &[u8],
    ) -> Expectation {
        if self.goldens == Goldens::ToBeRecorded {
            return comparison.expect(bytes, script);
        }
        // `cotejo record` keeps the mark of a reference that prints one.
        let marked = (self.mark_to_drop(&bytes) > 0).then(|| bytes.clone());
        let (golden, saved) = self.script(path, bytes);
        let mut expected = comparison.expect(golden, script);
        expected.as_saved = marked.into_iter().chain(saved).collect();
        expected
    }

    /// Adds one warning that speaks for all the files that were converted.
    pub fn report(self, warnings: &Warnings) {
        let Some((path, form)) = self.converted.first() else {
            return;
        };
        let others = match self.converted.len() - 1 {
            0 => "it is".into(),
            more => format!("it and {more} more like it are"),
        };
        warnings.add(format!(
            "{path} {form}; {others} taken as UTF-8 with LF, and also byte for byte. \
             If only the bytes are right, set keep_bytes = true in exercise.toml"
        ));
    }

    fn mark_to_drop(&self, bytes: &[u8]) -> usize {
        let is_kept = self.settings.keep_bom || self.settings.keep_bytes;
        match bytes.starts_with(UTF8_BOM) && !is_kept {
            true => UTF8_BOM.len(),
            false => 0,
        }
    }

    /// Converts a file to UTF-8 with LF. Returns `None` if it is that already, or is not text.
    fn converted(&mut self, path: &str, bytes: &[u8]) -> Option<Vec<u8>> {
        if self.settings.keep_bytes {
            return None;
        }
        let (mark, rest) = match bytes.strip_prefix(UTF8_BOM) {
            Some(rest) => (UTF8_BOM, rest),
            None => (&[][..], bytes),
        };
        let file = decode_file(rest);
        let text = [mark, composed(&tidy(&file.text)).as_bytes()].concat();
        if text == bytes || file.is_damaged || text.contains(&0) {
            return None;
        }
        let form = match file.encoding.name() {
            "UTF-16LE" | "UTF-16BE" => "is UTF-16",
            "windows-1252" => "is Windows-1252",
            _ if bytes.contains(&b'\r') => "has CRLF or CR line ends",
            _ => "has decomposed accents or an editor's mark",
        };
        self.converted.push((path.into(), form));
        Some(text)
    }
}
