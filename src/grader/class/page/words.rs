//! Every sentence of the page, in Spanish and in English.

use crate::grader::compare::Doubt;
use crate::grader::text::{Locale, fixed, plain, say};

impl Locale {
    fixed! {
        students: "Estudiantes", "Students";
        student: "Estudiante", "Student";
        all_correct: "Todo correcto", "All correct";
        mean: "Nota media", "Mean score";
        median: "Mediana", "Median";
        mistakes: "Qué volver a explicar", "What to teach again";
        no_mistakes: "No se encontró ningún error.", "No mistake was found.";
        other_mistakes: "Errores menos comunes", "Less common mistakes";
        others: "más", "more";
        some_rules:
            "Solo se muestran las reglas que más se incumplen.",
            "Only the rules that are broken most are shown.";
        outcome_heading: "Resultado", "Outcome";
        no_grade_help:
            "No se pudo corregir su entrega. El mensaje de cotejo class dice por qué.",
            "The submission could not be graded. The message from cotejo class says why.";
        rule_kept: "regla cumplida", "rule kept";
        rule_broken: "regla incumplida", "rule broken";
        echo: "incumplida por el mismo fallo que otra", "broken by the same fault as another";
        only_advice: "En pálido: probado sin -Werror, no suma puntos.", "Faded: tried without -Werror, for no points.";
        close: "Cerrar", "Close";
        overview: "Cómo le fue a la clase", "How the class did";
        spread: "Distribución de las notas", "Spread of grades";
        means: "Nota media de cada ejercicio", "Mean score of each exercise";
        files_to_review: "Archivos por revisar", "Files to look into";
        doubtful: "No está claro cuál es el archivo", "The file is in doubt";
        smallest_example: "Ejemplo mínimo", "Smallest example";
        show_them: "Ver a estos estudiantes en la tabla", "Show these students in the table";
        search: "Buscar un nombre", "Search for a name";
        filter: "Mostrar solo", "Show only";
        everyone: "Toda la clase", "The whole class";
        faulty: "Con errores", "With mistakes";
        late: "Fuera de plazo", "Late";
        previous: "Estudiante anterior", "Previous student";
        next: "Estudiante siguiente", "Next student";
        file_is_cut: "El resto del archivo no se muestra.", "The rest of the file is not shown.";
        only_wording:
            "La lógica es correcta, pero el texto no es el pedido.",
            "The logic is right, but the text is not the one asked for.";
        never_ends_well:
            "El programa no llega a un resultado en ningún caso.",
            "The program reaches a result in no case.";
        score_heading: "Nota", "Score";
        ungraded: "sin nota", "no grade";
        keys: "/ busca · j y k cambian de estudiante · Esc cierra", "/ searches · j and k change student · Esc closes";
        marking_keys:
            "d dudas · s sí · n no · m califica un error · a ajusta al estudiante abierto",
            "d doubts · y yes · n no · m marks a mistake · a adjusts the open student";
        below: "Nota menor que", "Score under";
        failed: "No pasan", "Fail";
        exercises: "Ejercicios", "Exercises";
        adjusted: "Con ajustes", "Adjusted";
        hidden_example: "Caso oculto", "Hidden case";
        also_broken: "También incumple:", "It also breaks:";
        program_says: "El programa dice:", "The program says:";
        they_say: "La mayoría dice:", "Most of them say:";
        queue: "Por revisar", "To look at";
        all_clear: "No queda nada por revisar.", "Nothing is left to look at.";
        more_to_review: "Más por revisar", "More to look at";
        no_file: "No se encontró el programa.", "No program was found.";
        zero_for_warnings:
            "Tienen 0 solo por avisos del compilador (-Werror).",
            "They have 0 only for the compiler's warnings (-Werror).";
        zero_for_crashes:
            "Tienen 0 porque el programa se cae en todos los casos. ¿Dice el enunciado cómo llega la entrada?",
            "They have 0 since the program crashes in every case. Does the statement say how the input comes?";
        needs_tolerance:
            "Se resuelve con tolerance en exercise.toml, o calificándolo como un error.",
            "A tolerance in exercise.toml settles it, or a mark on it as a mistake.";
        yes: "Sí", "Yes";
        no: "No", "No";
        ruled_right: "Aceptado", "Accepted";
        ruled_wrong: "Incorrecto", "Wrong";
        accept: "Dejar como está", "Leave as it is";
        keep: "Mantener", "Keep";
        discard: "Quitar", "Remove";
        save: "Guardar", "Save";
        undo: "Deshacer", "Undo";
        score_hint: "70 o -5", "70 or -5";
        score_help:
            "Una nota de 0 a 100, o un cambio como +10 o -5",
            "A score from 0 to 100, or a change such as +10 or -5";
        comment: "Comentario", "Comment";
        comment_for_all: "Comentario para todos", "Comment for them all";
        file_to_grade: "Archivo que se corrige", "File to grade";
        as_found: "Archivo: el que elige Cotejo", "File: the one that Cotejo finds";
        only_this_student: "Solo para este estudiante", "For this student alone";
        whole_delivery: "Toda la entrega", "The whole delivery";
        marks_differ: "No todos tienen el mismo ajuste.", "They do not all have the same adjustment.";
        adjustment: "Ajuste", "Adjustment";
        automatic_score: "Nota automática", "Automatic score";
        saved: "Guardado.", "Saved.";
        unsaved: "Sin guardar.", "Not saved yet.";
        not_saved: "No se guardó:", "It was not saved:";
        conflict:
            "alguien lo cambió en otra pestaña o en el archivo. Guarda de nuevo para sustituir ese cambio.",
            "it was changed in another tab or in the file. Save again to replace that change.";
        offline:
            "no hay conexión con cotejo class --serve. Vuelve a iniciarlo y abre su nueva dirección.",
            "cotejo class --serve does not answer. Start it again, and open its new address.";
        behind: "Las notas no están al día:", "The grades are not up to date:";
    }

    pub(super) fn question(self, doubt: &Doubt) -> String {
        let (says, means) = (plain::text(&doubt.says), plain::text(&doubt.means));
        if doubt.is_of_chance() {
            say!(
                self,
                "El programa saca sus números al azar de otra manera que la solución. Lee su código y ponle nota.",
                "The program draws its random numbers in another way than the solution. Read its code, and mark it."
            )
        } else if doubt.is_nearly {
            say!(
                self,
                "El valor de «{means}» es casi el esperado.",
                "The value in “{means}” is nearly right."
            )
        } else if means.is_empty() {
            say!(
                self,
                "¿Se admite el texto de más «{says}»?",
                "Is the extra text “{says}” harmless?"
            )
        } else {
            say!(
                self,
                "¿Vale «{says}» por «{means}»?",
                "Does “{says}” do for “{means}”?"
            )
        }
    }

    pub(super) fn dispute(self, count: usize, out_of: usize, case: &str) -> String {
        say!(
            self,
            "{count} de {out_of} dan una misma respuesta al caso {case}, y no es la esperada. Revisa tu solución y el enunciado.",
            "{count} of {out_of} give one same answer to the case {case}, and not the expected one. Check your solution and the statement."
        )
    }

    pub(super) fn other_disputed_cases(self, count: usize) -> String {
        say!(
            self,
            "Otros casos en los que pasa lo mismo: {count}.",
            "Other cases like it: {count}."
        )
    }

    pub(super) fn zero_without_key(self, key: &str) -> String {
        say!(
            self,
            "Tienen 0, y tendrían más con {key} en exercise.toml.",
            "They have 0, and would have more with {key} in exercise.toml."
        )
    }

    pub(super) fn rows_kept(self, file: &str) -> String {
        say!(
            self,
            "Otro programa quitó de adjustments.csv filas guardadas desde esta página. Están en {file}: copia las que quieras y borra ese archivo.",
            "Another program took rows that this page had saved out of adjustments.csv. They are in {file}: copy those that you want, and delete that file."
        )
    }

    pub(super) fn for_all_who_make_it(self, count: usize) -> String {
        say!(
            self,
            "Para todos los que cometen este error ({count})",
            "For all who make this mistake ({count})"
        )
    }
}
