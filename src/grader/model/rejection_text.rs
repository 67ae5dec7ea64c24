//! Says why a submission is rejected, in Spanish and in English.

use crate::grader::model::Rejection;
use crate::grader::text::{Locale, say};

impl Locale {
    pub fn rejection(self, rejection: &Rejection) -> String {
        match rejection {
            Rejection::NoProgram(files) if files.is_empty() => {
                say!(self, "La entrega está vacía.", "The submission is empty.")
            }
            Rejection::OnlyTheTeachers(file) => say!(
                self,
                "El ejercicio trae su propio {file}, que sustituye al tuyo. Pon tu código en un archivo con otro nombre.",
                "The exercise brings its own {file}, which takes the place of yours. Put your code in a file of another name."
            ),
            Rejection::NoProgram(files) => {
                let files = files.join(", ");
                say!(
                    self,
                    "La entrega no tiene código fuente. Contiene: {files}",
                    "The submission has no source code. It holds: {files}"
                )
            }
            Rejection::NoFileEndingIn(extension) => say!(
                self,
                "Este ejercicio pide un archivo .{extension}, y tu entrega no tiene ninguno.",
                "This exercise takes a .{extension} file, and your submission has none."
            ),
            Rejection::NotAllowed { file, allowed } => {
                let named = allowed
                    .iter()
                    .map(|l| format!("{} (.{})", l.name, l.extensions[0]));
                let allowed = Vec::from_iter(named).join(", ");
                say!(
                    self,
                    "Este ejercicio solo admite código fuente en {allowed}, y entregaste {file}",
                    "This exercise takes only source code in {allowed}, and you handed in {file}"
                )
            }
            Rejection::CommentedOut(file) => say!(
                self,
                "En {file}, el código de este ejercicio está comentado, así que no se ejecuta. Quita los # o las comillas que lo rodean.",
                "In {file}, the code of this exercise is commented out, so it does not run. Remove the # marks or the quotes around it."
            ),
            Rejection::BrokenNotebook(file, line) => say!(
                self,
                "No se puede leer el cuaderno {file} (línea {line}). Descárgalo de nuevo como .ipynb.",
                "The notebook {file} cannot be read (line {line}). Download it again as .ipynb."
            ),
            Rejection::Missing(naming, strays) => {
                let (file, files) = (&naming.file, strays.join(", "));
                let missing = match naming.heading {
                    Some(number) => say!(
                        self,
                        "No se encontró este ejercicio. Entrégalo en un archivo llamado {file}, o bajo un título como «# Ejercicio {number}».",
                        "This exercise was not found. Hand it in as a file called {file}, or under a heading such as “# Exercise {number}”."
                    ),
                    None => say!(
                        self,
                        "No se encontró este ejercicio. Entrégalo en un archivo llamado {file}.",
                        "This exercise was not found. Hand it in as a file called {file}."
                    ),
                };
                match strays.is_empty() {
                    true => missing,
                    false => say!(
                        self,
                        "{missing} Esto no corresponde a ningún ejercicio: {files}",
                        "{missing} These are of no exercise: {files}"
                    ),
                }
            }
            Rejection::Ambiguous(one, other) => say!(
                self,
                "Hay dos programas distintos, {one} y {other}. Entrega solo uno.",
                "There are two different programs, {one} and {other}. Hand in only one.",
            ),
            Rejection::Doubtful(tried, other) => say!(
                self,
                "No está claro cuál es tu programa: probamos {tried}, que no suma puntos, pero también está {other}. Entrega solo uno.",
                "It is not clear which is your program: we tried {tried}, which earns no points, but there is also {other}. Hand in only one.",
            ),
            Rejection::ClosedArchive(file) => say!(
                self,
                "No se puede abrir {file}. Entrega tus archivos en un solo zip, o sin comprimir.",
                "The archive {file} cannot be opened. Hand in your files in a single zip, or as they are.",
            ),
            Rejection::BrokenZip(cause) => say!(
                self,
                "No se puede abrir el zip o tar ({cause}). Si está incompleto o tiene contraseña, vuelve a crearlo.",
                "The zip or tar cannot be opened ({cause}). If it is incomplete or has a password, make it again."
            ),
            Rejection::EscapingZip(name) => say!(
                self,
                "El archivo comprimido tiene una ruta que se sale de su carpeta: {name}",
                "The archive has a path that leaves its folder: {name}"
            ),
            Rejection::TooManyFiles(limit) => say!(
                self,
                "La entrega tiene más de {limit} archivos.",
                "The submission has more than {limit} files."
            ),
            Rejection::TooLarge(limit) => say!(
                self,
                "La entrega ocupa más de {limit} MiB sin comprimir.",
                "The submission takes more than {limit} MiB unpacked."
            ),
            Rejection::SourceTooLarge(file, limit) => say!(
                self,
                "El archivo {file} ocupa más de {limit} MiB.",
                "The file {file} takes more than {limit} MiB."
            ),
            Rejection::NotRunnable(cause) => say!(
                self,
                "El ejecutable no funciona en esta máquina ({cause}). Entrega el código fuente.",
                "The executable does not run on this machine ({cause}). Hand in the source code."
            ),
        }
    }
}
