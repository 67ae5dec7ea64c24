//! Students get a folder with `probar.sh`, which grades their program on the visible cases, on their own computer.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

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
    admit: |_| Ok(()),
    bundle,
    next_step: |_, _| "Hand out the folder. A student runs `sh probar.sh FILE`.".into(),
};

fn bundle(payload: Payload) -> Result<Bundle> {
    let [usage, missing, install, more] = messages(payload.options.lang);
    let more = if payload.has_more { more } else { "" };
    let version = env!("CARGO_PKG_VERSION");
    let template = include_str!("templates/probar.sh")
        .replace("@USAGE@", &quoted([usage]))
        .replace("@MISSING@", &quoted([missing]))
        .replace("@INSTALL@", &quoted([install.replace("VERSION", version)]))
        .replace("@MORE@", &quoted([more]))
        .replace("@SYSTEM@", payload.architecture.name())
        .replace("@VERSION@", version);
    let mut files = vec![File::new("probar.sh", payload.script(&template))];
    for (name, bytes) in payload.files.contents {
        if part_of(&name).is_some() {
            files.push(File::new(format!("{CASES}/{name}"), bytes));
        }
    }
    files.push(File::new(ARCHIVE, payload.archive));
    Ok(Bundle::Folder(files))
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

/// The script's own messages: its usage, a missing file, a missing grader, and the note on hidden cases.
fn messages(lang: Locale) -> [&'static str; 4] {
    match lang {
        Locale::Es => [
            "Uso: sh probar.sh ARCHIVO\nARCHIVO es tu programa, o la carpeta o el zip que vas a entregar.",
            "No existe ese archivo ni esa carpeta:",
            "El corrector que viene en esta carpeta no funciona en este sistema.\n\
             Instala cotejo VERSION (pídeselo a tu docente) y vuelve a probar.",
            "La corrección real incluye además pruebas ocultas, así que tu nota puede ser distinta.",
        ],
        Locale::En => [
            "Usage: sh probar.sh FILE\nFILE is your program, or the folder or zip that you will hand in.",
            "There is no such file or folder:",
            "The grader in this folder does not run on this system.\n\
             Install cotejo VERSION (ask your teacher for it) and try again.",
            "The real grading also has hidden tests, so your grade may differ.",
        ],
    }
}
