//! Students get a folder with `probar.sh`, which grades their program on the visible cases, on their own computer.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::bundle::{ARCHIVE, Bundle, File};
use super::payload::quoted;
use super::{Contract, MIB, Payload, Secrecy};
use crate::grader::disk::files_under;
use crate::grader::exercise::part_of;
use crate::grader::text::Locale;

/// A copy of the cases for students to read. The script grades with those in the archive, which no editor has touched.
const CASES: &str = "casos";

pub(super) const CONTRACT: Contract = Contract {
    name: "students",
    deadline: Duration::from_secs(600),
    largest_file: 1024 * MIB,
    secrecy: Secrecy::VisibleOnly,
    longest_deadline: None,
    bundle,
    next_step: |_, _| "Hand out the folder. A student runs `sh probar.sh FILE`.".into(),
};

fn bundle(payload: Payload) -> Result<Bundle> {
    let mut template = include_str!("templates/probar.sh").to_owned();
    for (placeholder, message) in messages(payload.grading.options.lang, payload.has_more) {
        template = template.replace(placeholder, &quoted([message]));
    }
    let template = template
        .replace("@SYSTEM@", payload.grader.architecture.name())
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"));
    let mut files = vec![File::new("probar.sh", payload.script(&template))];
    for (name, bytes) in &payload.files.contents {
        if part_of(name).is_some() {
            files.push(File::new(format!("{CASES}/{name}"), bytes.clone()));
        }
    }
    files.push(File::new(ARCHIVE, payload.archive()?));
    Ok(Bundle::Folder(files))
}

/// Fails if one of `out` and the `exercise` is inside the other. Students would get the teacher's files, or the copies of
/// the cases would be graded as more cases.
pub fn refuse_overlap(exercise: &Path, out: &Path) -> Result<()> {
    let (exercise, whole) = (exercise.canonicalize()?, std::path::absolute(out)?);
    let mut existing = whole.ancestors().filter_map(|own| own.canonicalize().ok());
    ensure!(
        !existing
            .next()
            .is_some_and(|own| own.starts_with(&exercise)),
        "{} is inside the exercise, where its cases would be graded too; name a folder outside it",
        out.display()
    );
    ensure!(
        !out.canonicalize()
            .is_ok_and(|out| exercise.starts_with(out)),
        "{} holds the exercise, and students would get all of it; name a folder of its own",
        out.display()
    );
    Ok(())
}

/// Fails if `out` has a case that `bundle` lacks. It may have been hidden since the last `pack`.
pub fn refuse_leftovers(bundle: &Bundle, out: &Path) -> Result<()> {
    let cases = out.join(CASES);
    if !cases.is_dir() {
        return Ok(());
    }
    let own: std::collections::HashSet<_> = (bundle.files().iter())
        .map(|file| out.join(&file.name))
        .collect();
    for name in files_under(&cases)? {
        let path = cases.join(name);
        if !own.contains(&path) {
            bail!(
                "{} is no visible case of the exercise, and students would get it; \
                 remove {}, or pack into another folder",
                path.display(),
                cases.display()
            );
        }
    }
    Ok(())
}

/// The script's own messages, each with its placeholder in the template.
fn messages(lang: Locale, has_more: bool) -> [(&'static str, &'static str); 6] {
    let more = lang.pick(
        "La corrección real incluye además pruebas ocultas, así que tu nota puede ser distinta.",
        "The real grading also has hidden tests, so your grade may differ.",
    );
    [
        ("@USAGE@", lang.pick(
            "Uso: sh probar.sh ARCHIVO\nARCHIVO es tu programa, o la carpeta o el zip que vas a entregar.",
            "Usage: sh probar.sh FILE\nFILE is your program, or the folder or zip that you will hand in.",
        )),
        ("@MISSING@", lang.pick("No existe ese archivo ni esa carpeta:", "There is no such file or folder:")),
        ("@INCOMPLETE@", lang.pick(
            "Falta grader.tar.gz, que debe estar junto a probar.sh. Copia la carpeta entera.",
            "grader.tar.gz must be beside probar.sh. Copy the whole folder.",
        )),
        ("@INSTALL@", lang.pick(
            "El corrector que viene en esta carpeta no funciona en este sistema.\n\
             Instala cotejo @VERSION@ (pídeselo a tu docente) y vuelve a probar.",
            "The grader in this folder does not run on this system.\n\
             Install cotejo @VERSION@ (ask your teacher for it) and try again.",
        )),
        ("@APOLOGY@", lang.pick(
            "No se pudo probar tu programa en este equipo. Debajo está la causa, en inglés: si dice «cannot find»,\n\
             instala el compilador o el intérprete que nombra. Si dice otra cosa, avisa a tu docente.",
            "Your program could not be tried on this computer. If the cause below is a missing compiler or\n\
             interpreter, install it. Otherwise tell your teacher.",
        )),
        ("@MORE@", if has_more { more } else { "" }),
    ]
}
