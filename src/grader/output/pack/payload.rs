//! What every bundle carries: an archive of the exercise and the grader, and the shell that runs it.

use std::time::Duration;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use tar::EntryType;
use unicode_normalization::UnicodeNormalization;

use super::{Executable, Forwarded};
use crate::grader::exercise::Exercise;
use crate::grader::model::Files;

const PRELUDE: &str = include_str!("templates/prelude.sh");
/// The line of a template that the prelude takes the place of.
const INCLUDE: &str = ". ./prelude.sh\n";
/// Three bytes make four characters, so these make a line of 76.
const BYTES_PER_LINE: usize = 57;

pub struct Payload<'a> {
    /// The name of the exercise or of the sheet, and its files.
    pub name: &'a str,
    pub files: Files,
    /// The real grading has cases or rules that these files lack.
    pub has_more: bool,
    pub exercises: &'a [Exercise],
    pub grading: &'a Forwarded,
    pub deadline: Duration,
    pub grader: Executable,
}

impl Payload<'_> {
    /// A platform's script, which finds the archive in a file.
    pub fn script(&self, template: &str) -> String {
        // The script passes the deadline itself, since it may have to shorten it.
        let words = self.grading.words.iter();
        let words = words.filter(|word| !word.starts_with("--deadline="));
        let folder = quoted([format!("exercise/{}", self.name)]);
        // Without accents, since it is printed when nothing can be run to suit it to the locale.
        let no_grade = self.grading.options.lang.no_grade().nfd();
        let no_grade: String = no_grade.filter(char::is_ascii).collect();
        let prelude = PRELUDE
            .replace("@DEADLINE@", &self.deadline.as_secs_f64().to_string())
            .replace("@NO_GRADE@", &quoted([no_grade]))
            .replace(
                "@ARGUMENTS@",
                &format!("\"$private\"/{folder} {}", quoted(words)),
            );
        template.replacen(INCLUDE, &prelude, 1)
    }

    /// A platform's script with the archive after its last line, in base64 so that it survives an editor.
    pub fn script_with_archive(&self, template: &str) -> Result<String> {
        let mut script = self.script(template) + "#archive\n";
        for line in self.archive()?.chunks(BYTES_PER_LINE) {
            BASE64_STANDARD.encode_string(line, &mut script);
            script.push('\n');
        }
        Ok(script)
    }

    /// A `.tar.gz`, with no time or owner from this machine. The grader comes last, so that an archive that is cut
    /// short has no grader to grade half an exercise.
    pub fn archive(&self) -> Result<Vec<u8>> {
        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        let mut append = |name: &str, kind: EntryType, mode: u32, bytes: &[u8]| {
            let mut header = tar::Header::new_gnu();
            header.set_entry_type(kind);
            header.set_size(bytes.len() as u64);
            header.set_mode(mode);
            header.set_uid(0);
            header.set_gid(0);
            tar.append_data(&mut header, name, bytes)
        };
        let path = |name| format!("exercise/{}/{name}", self.name);
        for (name, bytes) in &self.files.contents {
            let is_executable = self.files.executables.contains(name);
            let mode = if is_executable { 0o700 } else { 0o600 };
            append(&path(name), EntryType::Regular, mode, bytes)?;
        }
        for name in &self.files.empty_folders {
            append(&path(name), EntryType::Directory, 0o700, b"")?;
        }
        append("cotejo", EntryType::Regular, 0o700, &self.grader.bytes)?;
        Ok(tar.into_inner()?.finish()?)
    }
}

/// Words as a shell reads them back, whatever they hold.
pub fn quoted(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = |word: &str| format!("'{}'", word.replace('\'', r"'\''"));
    Vec::from_iter(words.into_iter().map(|word| quote(word.as_ref()))).join(" ")
}
