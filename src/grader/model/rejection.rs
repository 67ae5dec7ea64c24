//! Why a submission cannot be graded. It ends as `bad-submission`.

use crate::grader::text::Locale;

/// What the student is told, in both languages. [`rejection!`] writes one where the fault is found.
#[derive(Clone, Debug)]
pub struct Rejection {
    pub es: String,
    pub en: String,
}

/// Makes a [`Rejection`] of a Spanish and an English format string.
macro_rules! rejection {
    ($es:literal, $en:literal $(,)?) => {
        crate::grader::model::Rejection {
            es: format!($es),
            en: format!($en),
        }
    };
}

pub(in crate::grader) use rejection;

impl Rejection {
    pub fn text(&self, lang: Locale) -> &str {
        lang.pick(&self.es, &self.en)
    }

    pub fn too_many_files(limit: usize) -> Self {
        rejection!(
            "La entrega tiene más de {limit} archivos.",
            "The submission has more than {limit} files."
        )
    }

    pub fn too_large(most_bytes: u64) -> Self {
        let limit = most_bytes >> 20;
        rejection!(
            "La entrega ocupa más de {limit} MiB sin comprimir.",
            "The submission takes more than {limit} MiB unpacked."
        )
    }

    pub fn not_runnable(cause: &str) -> Self {
        rejection!(
            "El ejecutable no funciona en esta máquina ({cause}). Entrega el código fuente.",
            "The executable does not run on this machine ({cause}). Hand in the source code."
        )
    }
}

/// Refuses the submission unless `condition` holds.
pub fn require(condition: bool, rejection: impl FnOnce() -> Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(rejection()) }
}
