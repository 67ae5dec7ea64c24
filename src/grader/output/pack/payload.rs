//! What every bundle carries: an archive of the exercise and the grader, and the shell that runs it.

use std::time::Duration;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use tar::EntryType;
use unicode_normalization::UnicodeNormalization;

use super::{Architecture, Executable, Forwarded};
use crate::grader::exercise::Exercise;
use crate::grader::grading::check::Options;
use crate::grader::model::Files;

const PRELUDE: &str = include_str!("templates/prelude.sh");
/// The line of a template that the prelude takes the place of.
const INCLUDE: &str = ". ./prelude.sh\n";
/// Three bytes make four characters, so these make a line of 76.
const BYTES_PER_LINE: usize = 57;

pub struct Payload<'a> {
    pub exercises: &'a [Exercise],
    pub options: &'a Options,
    pub deadline: Duration,
    pub architecture: Architecture,
    /// The files of the exercise or of the sheet.
    pub files: Files,
    /// The real grading has cases or rules that these files lack.
    pub has_more: bool,
    /// A `.tar.gz`.
    pub archive: Vec<u8>,
    prelude: String,
}

impl<'a> Payload<'a> {
    pub fn new(
        name: &str,
        exercises: &'a [Exercise],
        own_files: Files,
        has_more: bool,
        grading: &'a Forwarded,
        deadline: Duration,
        grader: Executable,
    ) -> Result<Self> {
        // The script passes the deadline itself, since it may have to shorten it.
        let words = grading.words.iter();
        let words = words.filter(|word| !word.starts_with("--deadline="));
        let folder = format!("exercise/{name}");
        let mut files = Files::default();
        files.add_renamed(own_files.clone(), |name| Some(format!("{folder}/{name}")));
        let arguments = format!("\"$private\"/{}", quoted([&folder]));
        // Without accents, since it is printed when nothing can be run to suit it to the locale.
        let no_grade = grading.options.lang.no_grade().nfd();
        let no_grade = String::from_iter(no_grade.filter(char::is_ascii));
        let prelude = PRELUDE
            .replace("@DEADLINE@", &deadline.as_secs_f64().to_string())
            .replace("@NO_GRADE@", &quoted([no_grade]))
            .replace("@ARGUMENTS@", &format!("{arguments} {}", quoted(words)));
        Ok(Self {
            exercises,
            options: &grading.options,
            deadline,
            architecture: grader.architecture,
            archive: archive(&files, &grader.bytes)?,
            files: own_files,
            has_more,
            prelude,
        })
    }

    /// A platform's script, which finds the archive in a file.
    pub fn script(&self, template: &str) -> String {
        template.replacen(INCLUDE, &self.prelude, 1)
    }

    /// A platform's script with the archive after its last line, in base64 so that it survives an editor.
    pub fn script_with_archive(&self, template: &str) -> String {
        let mut script = self.script(template) + "#archive\n";
        for line in self.archive.chunks(BYTES_PER_LINE) {
            BASE64_STANDARD.encode_string(line, &mut script);
            script.push('\n');
        }
        script
    }
}

/// Words as a shell reads them back, whatever they hold.
pub fn quoted(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = |word: &str| format!("'{}'", word.replace('\'', r"'\''"));
    Vec::from_iter(words.into_iter().map(|word| quote(word.as_ref()))).join(" ")
}

/// No time or owner is taken from this machine. The grader comes last, so that an archive that is cut short
/// has no grader to grade half an exercise.
fn archive(files: &Files, grader: &[u8]) -> Result<Vec<u8>> {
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
    for (name, bytes) in &files.contents {
        let is_executable = files.executables.contains(name);
        let mode = if is_executable { 0o700 } else { 0o600 };
        append(name, EntryType::Regular, mode, bytes)?;
    }
    for name in &files.empty_folders {
        append(name, EntryType::Directory, 0o700, b"")?;
    }
    append("cotejo", EntryType::Regular, 0o700, grader)?;
    Ok(tar.into_inner()?.finish()?)
}
