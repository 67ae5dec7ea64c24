//! The folder under `--out`. Each result is saved as it is made, so that a run can resume. The reports are
//! then replaced together, and a file that is up to date is left alone.
//!
//! A file is replaced or removed only if its [`checksum`] shows that a run wrote it so. Any other is first
//! moved to [`kept`].

mod checksum;
mod foreign;
mod kept;
mod lock;

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use checksum::{MANIFEST, Manifest, checksum, has_valid_checksum, with_checksum};
pub use kept::KEPT;
use kept::Kept;
pub use lock::lock;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::gradebook::Total;
use super::history::{self, History};
use super::key::Cause;
use super::roster::Student;
use crate::grader::disk::{self, Batch};
use crate::grader::model::Report;
use crate::grader::model::report::FORMAT;
use crate::grader::text::plain;
use crate::grader::warnings::Warnings;
use crate::grader::workers::locked;

pub const PAGE: &str = "index.html";
pub const GRADES: &str = "grades.csv";
pub const WORKSHEET: &str = "worksheet.csv";
pub const RESULTS: &str = "results";
pub const FEEDBACK: &str = "feedback";

/// A file in `results/`: what `check --format json` gives, these two fields, and a checksum.
#[derive(Serialize, Deserialize)]
pub struct Stored<R = Report> {
    pub student: String,
    pub key: String,
    #[serde(flatten)]
    pub report: R,
}

pub struct Store {
    pub out: PathBuf,
    /// Where the results of each exercise go: `results/`, or for a sheet a folder in it.
    shelves: Vec<PathBuf>,
    /// The checksums of the reports, as they were last written.
    manifest: Mutex<Manifest>,
    pub kept: Kept,
}

impl Store {
    /// Refuses a place where these `reports` and the files of these `students` would replace one of the
    /// `inputs`, or a file that no earlier run wrote.
    pub fn create(
        out: &Path,
        exercises: &[String],
        inputs: &[&Path],
        reports: &[&str],
        students: &[Student],
        warnings: &Warnings,
    ) -> Result<Self> {
        if let Ok(real) = out.canonicalize() {
            for input in inputs {
                let place = input.canonicalize()?;
                let mut own = [PAGE, GRADES, RESULTS, FEEDBACK].iter();
                ensure!(
                    place != real && !own.any(|name| place.starts_with(real.join(name))),
                    "--out {} would write over {}; give it a folder of its own",
                    out.display(),
                    input.display()
                );
            }
        }
        disk::recover(out)?;
        let shelf = |name| match exercises {
            [_] => out.join(RESULTS),
            _ => out.join(RESULTS).join(name),
        };
        let store = Self {
            out: out.into(),
            shelves: exercises.iter().map(shelf).collect(),
            // Without a sound manifest, every report counts as edited and none is lost.
            manifest: Mutex::new(read_json(&out.join(MANIFEST)).unwrap_or_default()),
            kept: Kept::open(out, warnings),
        };
        if let Some(file) = store.foreign_file(inputs, reports, students) {
            bail!(
                "--out {} would write over {}, which cotejo did not write; \
                 move that file, or give --out a folder of its own",
                out.display(),
                plain::text(&file.to_string_lossy())
            );
        }
        for shelf in &store.shelves {
            make_folder(shelf)?;
        }
        Ok(store)
    }

    pub fn history(&self) -> History {
        read_json(&self.out.join(history::FILE_NAME)).unwrap_or_default()
    }

    pub fn results(&self) -> PathBuf {
        self.out.join(RESULTS)
    }

    pub fn has_any(&self, student: &Student) -> bool {
        let mut shelves = self.shelves.iter();
        shelves.any(|shelf| result(shelf, &student.stem).exists())
    }

    /// An exercise is given by its place. A result in another format counts as damaged.
    pub fn load(&self, student: &Student, exercise: usize) -> Result<Stored, Cause> {
        let path = result(&self.shelves[exercise], &student.stem);
        let stored = read_json::<Stored>(&path).filter(|stored| stored.report.format == FORMAT);
        stored.ok_or_else(|| match path.exists() {
            true => Cause::Damaged,
            false => Cause::Absent,
        })
    }

    pub fn save(
        &self,
        student: &Student,
        exercise: usize,
        key: &str,
        report: &Report,
    ) -> Result<()> {
        let stored = Stored {
            student: student.name.clone(),
            key: key.into(),
            report,
        };
        let json = with_checksum(&serde_json::to_string_pretty(&stored)?);
        let path = result(&self.shelves[exercise], &student.stem);
        let mut batch = Batch::new(&self.out);
        self.stage(&path, json.as_bytes(), &mut batch)?;
        batch.commit()
    }

    /// Removes a student's result in one exercise, and the feedback that it was part of.
    pub fn forget(&self, student: &Student, exercise: usize) -> Result<()> {
        self.remove(&self.shelves[exercise], &student.stem)
    }

    /// The result goes last, because it is what shows the next run that there is something to remove.
    fn remove(&self, shelf: &Path, stem: &str) -> Result<()> {
        self.remove_file(&self.out.join(feedback(stem)))?;
        self.remove_file(&result(shelf, stem))
    }

    /// Writes the class's `reports`, by name, and the feedback of these students. The files of any other
    /// student are removed.
    pub fn write_reports(
        &self,
        reports: &[(&str, Vec<u8>)],
        totals: &[Total],
        history: &History,
    ) -> Result<()> {
        let mut files = Vec::new();
        for (name, bytes) in reports {
            files.push((name.to_string(), &bytes[..]));
        }
        for Total { student, grade, .. } in totals {
            let name = feedback(&student.stem);
            match grade {
                Some(grade) => files.push((name, grade.feedback.as_bytes())),
                // The teacher may have taken back the score that they gave by hand.
                None => self.remove_file(&self.out.join(name))?,
            }
        }
        make_folder(&self.out.join(FEEDBACK))?;
        // Also the folders of exercises that are not graded this time.
        for shelf in WalkDir::new(self.results()).max_depth(1) {
            let shelf = shelf?.into_path();
            if shelf.is_dir() {
                self.forget_all_but(totals, &shelf)?;
            }
        }

        let (mut manifest, mut batch) = (locked(&self.manifest).clone(), Batch::new(&self.out));
        manifest.retain(|name, _| self.out.join(name).exists());
        for (name, bytes) in &files {
            self.stage(&self.out.join(name), bytes, &mut batch)?;
            manifest.insert(name.clone(), checksum(bytes));
        }
        let listed = serde_json::to_string_pretty(&manifest)? + "\n";
        batch.update(MANIFEST.into(), listed.into())?;
        batch.update(history::FILE_NAME.into(), serde_json::to_vec(history)?)?;
        batch.commit()?;
        *locked(&self.manifest) = manifest;
        Ok(())
    }

    /// A file that is not a result is the teacher's, and stays.
    fn forget_all_but(&self, totals: &[Total], shelf: &Path) -> Result<()> {
        // Files are told apart by inode, since some file systems list one under another spelling.
        let inode = |stem: &str| {
            fs::metadata(result(shelf, stem))
                .map(|file| file.ino())
                .ok()
        };
        let current: HashSet<_> = totals.iter().map(|own| inode(&own.student.stem)).collect();
        let listing = fs::read_dir(shelf);
        for entry in listing.with_context(|| format!("cannot read {}", shelf.display()))? {
            let name = entry?.file_name();
            if let Some(stem) = name.to_str().and_then(|name| name.strip_suffix(".json"))
                && !current.contains(&inode(stem))
                && read_json::<Stored>(&result(shelf, stem)).is_some()
            {
                self.remove(shelf, stem)?;
            }
        }
        Ok(())
    }

    /// Has `batch` write `bytes` at `path`, unless they are there. The old contents are kept if they were edited.
    fn stage(&self, path: &Path, bytes: &[u8], batch: &mut Batch) -> Result<()> {
        let old = fs::read(path);
        if !old.as_ref().is_ok_and(|old| old == bytes) {
            self.keep_if_edited(path, old)?;
            batch.write(path.strip_prefix(&self.out)?, bytes);
        }
        Ok(())
    }

    /// Removes the file at `path`, if any. It is kept if it was edited.
    fn remove_file(&self, path: &Path) -> Result<()> {
        self.keep_if_edited(path, fs::read(path))?;
        if path.is_file() {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
    }

    /// Moves any file at `path` to `kept/`, unless what was `read` from it shows that a run wrote it so.
    fn keep_if_edited(&self, path: &Path, read: io::Result<Vec<u8>>) -> Result<()> {
        let name = path.strip_prefix(&self.out)?.to_string_lossy();
        let is_listed = |bytes| locked(&self.manifest).get(&*name) == Some(&checksum(bytes));
        match read.as_ref().map_err(io::Error::kind) {
            Ok(bytes) if has_valid_checksum(bytes) || is_listed(bytes) => Ok(()),
            Err(ErrorKind::NotFound | ErrorKind::IsADirectory | ErrorKind::NotADirectory) => Ok(()),
            _ => self.kept.keep(path),
        }
    }
}

/// The path of a student's feedback under `--out`.
fn feedback(stem: &str) -> String {
    format!("{FEEDBACK}/{stem}.txt")
}

fn result(shelf: &Path, stem: &str) -> PathBuf {
    shelf.join(format!("{stem}.json"))
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))
}
