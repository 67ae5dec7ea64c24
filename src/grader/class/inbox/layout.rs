//! Finds the folder whose entries are the students, and sets aside what is nobody's submission.
//!
//! It sees only [`Listing`]s, so a zip and its unzipped folder give the same class.

use std::collections::HashSet;
use std::path::Path;

use super::listing::Listing;
use super::{CLASS_LIMIT, Entry};
use crate::grader::class::roster::{folded, short_name};
use crate::grader::class::{attempts, canvas, moodle, store};
use crate::grader::language::Language;
use crate::grader::model::Result;
use crate::grader::sheet::STUDENT_LIMIT;
use crate::grader::text::{self, plain};
use crate::grader::warnings::Warnings;

/// A longer chain of folders and zips is a loop.
const MOST_WRAPPERS: usize = 5;
/// What goes with a program or with a class, and is no program itself.
const DOCUMENTS: [&str; 19] = [
    "pdf", "doc", "docx", "odt", "rtf", "txt", "md", "html", "csv", "xls", "xlsx", "ods", "pptx",
    "png", "jpg", "jpeg", "mp4", "h", "hpp",
];
const ARCHIVES: [&str; 6] = ["zip", "tar", "gz", "tgz", "7z", "rar"];
/// Names that a project gives its parts, and that no student has.
const PROJECT_PARTS: [&str; 13] = [
    "main", "__main__", "__init__", "setup", "src", "lib", "bin", "build", "target", "venv", "env",
    "test", "tests",
];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Submission,
    /// A student's only if nothing shows that it goes with something else.
    Document,
    /// A course site's download, zipped or not.
    Download,
    /// What `--out` got in an earlier run.
    Reports,
}

/// The listing whose entries are the students': `top`, or the one that it only wraps.
pub fn class(top: Listing, is_sheet: bool, warnings: &Warnings) -> Result<Listing> {
    let mut class = Sample::of(top, warnings)?.unwrap(MOST_WRAPPERS, is_sheet, warnings)?;
    class.set_aside();
    Ok(class.listing)
}

/// A listing, and the role of each of its entries.
struct Sample {
    listing: Listing,
    roles: Vec<Role>,
    /// How many of the entries are a student's folder of attempts, as VPL makes them.
    with_attempts: usize,
}

impl Sample {
    /// A folder of attempts is given the contents of its latest one.
    fn of(mut listing: Listing, warnings: &Warnings) -> Result<Self> {
        let is_canvas = canvas::people(&listing.entries).is_some();
        let (mut roles, mut with_attempts) = (Vec::new(), 0);
        for place in 0..listing.entries.len() {
            let entry = &listing.entries[place];
            if is_moodles(entry) || is_an_attempt(entry) || is_canvas && is_canvases(entry) {
                roles.push(Role::Submission);
                continue;
            }
            let inner = Listing::inside(entry, STUDENT_LIMIT, warnings)?;
            roles.push(role(entry, inner.as_ref(), warnings)?);
            let inner = inner.filter(|_| entry.is_folder);
            if let Some(latest) = inner.and_then(|inner| attempts::latest(inner.entries)) {
                listing.entries[place].content = latest.content;
                with_attempts += 1;
            }
        }
        Ok(Self {
            listing,
            roles,
            with_attempts,
        })
    }

    fn having(&self, roles: &[Role]) -> impl Iterator<Item = &Entry> {
        let entries = self.listing.entries.iter().zip(&self.roles);
        entries.filter_map(|(entry, role)| roles.contains(role).then_some(entry))
    }

    /// The class in this listing's only folder or zip, if there is one, and otherwise itself.
    fn unwrap(mut self, depth: usize, is_sheet: bool, warnings: &Warnings) -> Result<Self> {
        let candidates = Vec::from_iter(self.having(&[Role::Submission, Role::Download]));
        let inner = match candidates[..] {
            [only] if depth > 0 && !self.is_download() => {
                Listing::inside(only, CLASS_LIMIT, warnings)?
            }
            _ => None,
        };
        let Some(inner) = inner else { return Ok(self) };
        let mut inner = Self::of(inner, warnings)?.unwrap(depth - 1, is_sheet, warnings)?;
        let name = shown(candidates[0]);
        // One file that is named as Canvas would name it may be anyone's.
        let is_download = inner.listing.entries.iter().any(is_moodles)
            || inner.has_attempts()
            || canvas::people(&inner.listing.entries) > Some(1);
        if !is_download && !inner.has_several_programs(is_sheet) {
            if inner.having(&[Role::Submission]).nth(1).is_some() {
                self.listing.warnings.push(format!(
                    "{name} is taken for one student's work; \
                     if it is the class, give it as the submissions"
                ));
            }
            return Ok(self);
        }
        let beside = self.having(&[Role::Document, Role::Reports]).map(shown);
        let beside = Vec::from_iter(beside.map(|other| format!("{other} (it is beside {name})")));
        let notes = &mut inner.listing.warnings;
        notes.extend(self.listing.warnings.drain(..).chain(no_students(&beside)));
        if !is_download {
            let note = format!("{name} is taken for the class, since it holds several programs");
            inner.listing.warnings.push(note);
        }
        Ok(inner)
    }

    /// Whether the entries are named as a course site, such as Moodle, names its downloads.
    fn is_download(&self) -> bool {
        let entries = &self.listing.entries;
        entries.iter().any(is_moodles) || canvas::people(entries).is_some() || self.has_attempts()
    }

    /// Whether a site that keeps attempts made most of the submissions. The teacher may have added others.
    fn has_attempts(&self) -> bool {
        let named = self
            .listing
            .entries
            .iter()
            .filter(|entry| is_an_attempt(entry));
        let count = self.with_attempts + named.count();
        count > 0 && 2 * count >= self.having(&[Role::Submission]).count()
    }

    /// Whether two entries hold a program each, as in a class and not in a project. For a sheet of
    /// exercises, loose programs are what one student hands in.
    fn has_several_programs(&self, is_sheet: bool) -> bool {
        let loose = self.having(&[Role::Submission]);
        let loose = loose
            .filter(|entry| !entry.is_folder)
            .flat_map(Listing::files);
        let imported: HashSet<_> = loose.flat_map(|file| Self::imports(&file)).collect();
        // Beside source, an executable is what was built from it.
        let mut files = self.having(&[Role::Submission]).flat_map(Listing::files);
        let has_source = files.any(|file| language(&file).is_some_and(|own| !own.is_for_drafts));
        let is_program = |file: &Entry| Self::is_program(file, !has_source);
        let mut owners = HashSet::new();
        self.having(&[Role::Submission]).any(|entry| {
            let owner = owner(entry);
            let is_loose = !entry.is_folder && !ARCHIVES.contains(&&*entry.extension());
            let is_part = PROJECT_PARTS.contains(&&*owner) || imported.contains(&owner);
            let is_passed_over = is_part || is_sheet && is_loose;
            if !is_passed_over && Listing::files(entry).iter().any(is_program) {
                owners.insert(owner);
            }
            owners.len() > 1
        })
    }

    fn imports(file: &Entry) -> Vec<String> {
        let source = || Some((language(file)?, Listing::start_of(file)?));
        source().map_or(Vec::new(), |(language, bytes)| {
            let source = text::read(&bytes);
            let names = (language.imports)(&source).into_iter().map(folded);
            names.filter(|name| *name != owner(file)).collect()
        })
    }

    /// An archive or a file that cannot be read may be one.
    fn is_program(file: &Entry, may_be_binary: bool) -> bool {
        let is_one = |bytes: Vec<u8>| match language(file) {
            Some(language) => (language.has_main)(&text::read(&bytes)),
            None => bytes.starts_with(b"#!") || may_be_binary && bytes.starts_with(b"\x7FELF"),
        };
        ARCHIVES.contains(&&*file.extension()) || Listing::start_of(file).is_none_or(is_one)
    }

    /// Leaves only the students' entries, and lists the others.
    fn set_aside(&mut self) {
        let owners: HashSet<_> = self.having(&[Role::Submission]).map(owner).collect();
        let is_download = self.is_download();
        let (mut roles, mut others) = (self.roles.iter(), Vec::new());
        self.listing.entries.retain(|entry| {
            let reason = match roles.next() {
                Some(Role::Reports) => "it holds the reports of a run",
                Some(Role::Download) => "it holds a class of its own",
                Some(Role::Document) if is_download || owners.contains(&owner(entry)) => {
                    "it is no program"
                }
                _ => return true,
            };
            others.push(format!("{} ({reason})", shown(entry)));
            false
        });
        self.listing.warnings.extend(no_students(&others));
    }
}

/// `inner` is what `entry` holds, if it is a folder or a zip.
fn role(entry: &Entry, inner: Option<&Listing>, warnings: &Warnings) -> Result<Role> {
    Ok(match inner {
        Some(inner) if has_several_moodle_students(inner) => Role::Download,
        Some(inner) if canvas::people(&inner.entries) > Some(1) => Role::Download,
        Some(inner) if has_several_students_attempts(inner, warnings)? => Role::Download,
        Some(inner) if has_only_reports(inner) => Role::Reports,
        _ if is_document(entry) => Role::Document,
        _ => Role::Submission,
    })
}

fn has_several_students_attempts(listing: &Listing, warnings: &Warnings) -> Result<bool> {
    // A student's own folders may be named after times too, so VPL's report must be beside them.
    let is_vpls = listing
        .entries
        .iter()
        .any(|entry| entry.name == "Report.txt");
    let mut students = HashSet::new();
    for entry in &listing.entries {
        let name = entry.name.to_string_lossy();
        if let Some(attempt) = attempts::Name::parse(&name) {
            students.insert(attempt.student.to_owned());
        } else if is_vpls
            && entry.is_folder
            && let Some(inner) = Listing::inside(entry, STUDENT_LIMIT, warnings)?
            && attempts::latest(inner.entries).is_some()
        {
            students.insert(name.into_owned());
        }
    }
    Ok(students.len() > 1)
}

fn has_several_moodle_students(listing: &Listing) -> bool {
    let student = |entry: &Entry| Some(moodle::Name::parse(&entry.name.to_string_lossy())?.id);
    let students: HashSet<_> = listing.entries.iter().filter_map(student).collect();
    students.len() > 1
}

fn has_only_reports(listing: &Listing) -> bool {
    let holds_only = |entry: &Entry, name: &str, extension: &str| {
        let is_such = |file: &Entry| file.extension() == extension;
        entry.is_folder && entry.name == name && Listing::files(entry).iter().all(is_such)
    };
    let is_results = |entry| holds_only(entry, store::RESULTS, "json");
    let is_kept = |entry: &Entry| {
        let is_report = |file: &Entry| is_document(file) || file.extension() == "json";
        entry.is_folder && entry.name == store::KEPT && Listing::files(entry).iter().all(is_report)
    };
    let is_other =
        |entry| is_document(entry) || is_kept(entry) || holds_only(entry, store::FEEDBACK, "txt");
    let entries = || listing.entries.iter();
    entries().any(is_results) && entries().all(|entry| is_results(entry) || is_other(entry))
}

/// `ana.c.txt` is source that an editor has renamed.
fn is_document(entry: &Entry) -> bool {
    let stem = Path::new(&entry.name).file_stem().unwrap_or_default();
    let is_renamed = entry.extension() == "txt" && Language::of(stem.as_ref()).is_some();
    !entry.is_folder && DOCUMENTS.contains(&&*entry.extension()) && !is_renamed
}

fn is_moodles(entry: &Entry) -> bool {
    moodle::Name::parse(&entry.name.to_string_lossy()).is_some()
}

fn is_an_attempt(entry: &Entry) -> bool {
    attempts::Name::parse(&entry.name.to_string_lossy()).is_some()
}

fn is_canvases(entry: &Entry) -> bool {
    !entry.is_folder && canvas::Name::parse(&entry.name.to_string_lossy()).is_some()
}

fn language(file: &Entry) -> Option<Language> {
    Language::of(file.name.as_ref())
}

/// The name by which entries are matched to one student: `ana` for `ana/`, `ana.c` and `Ana.pdf`.
fn owner(entry: &Entry) -> String {
    let name = entry.name.to_string_lossy();
    folded(short_name(&name, entry.is_folder))
}

fn shown(entry: &Entry) -> String {
    plain::text(&entry.name.to_string_lossy())
}

fn no_students(entries: &[String]) -> Option<String> {
    (!entries.is_empty()).then(|| format!("no student, and not graded:\n{}", entries.join("\n")))
}
