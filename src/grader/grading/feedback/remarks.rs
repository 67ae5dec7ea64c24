//! Sentences on where a difference is seen, and on what a passing run did, in Spanish and in English.

use crate::grader::grading::evidence::Variation;
use crate::grader::model::{Outcome, Report};
use crate::grader::text::Locale;

impl Locale {
    /// The heading of a note that may bear on the score.
    pub fn plain_note(self) -> &'static str {
        self.pick("Aviso:", "Note:")
    }

    pub fn place_on_the_terminal(self, line: usize, column: usize) -> String {
        self.pick(
            format!("Primera diferencia, en la línea {line}, columna {column} de la terminal:"),
            format!("First difference, at line {line}, column {column} of the terminal:"),
        )
    }

    pub fn varies(self, variation: Variation) -> &'static str {
        match variation {
            Variation::BetweenRuns => self.pick(
                "La salida de tu programa varía de una ejecución a otra con esta misma entrada; arriba se ve una que\n\
                 falló. Busca una variable sin inicializar, un índice fuera de rango o un uso del azar.",
                "Your program's output varies from run to run on this same input; above is a run that failed. Look for\n\
                 a variable that was never set, an index out of range or a use of chance.",
            ),
            Variation::OnATerminal => self.pick(
                "La salida de tu programa varía: en una terminal escribe otra cosa. Arriba se ve lo que escribe al\n\
                 corregir, cuando recibe toda la entrada de golpe. Pruébalo así: ./programa < entrada.txt | cat",
                "Your program's output varies: on a terminal it prints something else. Above is what it prints in\n\
                 grading, where it gets all its input at once. Try it that way: ./program < input.txt | cat",
            ),
        }
    }

    pub fn expected_but_for_questions(self) -> &'static str {
        self.pick(
            "Se esperaba (las preguntas puedes redactarlas a tu manera):",
            "Expected (you may word the questions in your own way):",
        )
    }

    pub fn first_difference(self) -> &'static str {
        self.pick("Primera diferencia:", "First difference:")
    }

    pub fn this_question_differs(self) -> &'static str {
        self.pick("Esta pregunta es distinta:", "This question differs:")
    }

    pub fn reads_after_finishing(self) -> &'static str {
        self.pick(
            "Tras escribir su resultado, tu programa intenta leer otra vez, y ya no queda entrada. Si es para que\n\
             no se cierre la ventana, aquí no hace falta: puedes quitar esa lectura.",
            "After printing its result your program tries to read again, and no input is left. If that is to hold\n\
             the window open, it is not needed here: you can take that read out.",
        )
    }
}

impl Report {
    /// The heading of the report's notes. It says that they cost nothing only if every case was tried.
    pub fn note_heading(&self) -> &'static str {
        match self
            .cases
            .iter()
            .any(|case| case.outcome == Outcome::Skipped)
        {
            true => self.lang.plain_note(),
            false => self.lang.note(),
        }
    }
}
