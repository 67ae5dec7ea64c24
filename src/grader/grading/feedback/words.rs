//! What a student reads about the runs of a program, in Spanish and in English.

use crate::grader::compare::Cause;
use crate::grader::exercise::Probe;
use crate::grader::grading::evidence::Stream;
use crate::grader::model::{CaseResult, End, Limits, Outcome, RuleResult, Status};
use crate::grader::text::{Locale, draw, fixed, plain, say};

impl Locale {
    fixed! {
        on_a_terminal: "Así se ve tu programa en una terminal:", "This is your program on a terminal:";
        printed: "Tu programa escribió:", "Your program printed:";
        printed_on_stderr: "Y en la salida de errores:", "And on standard error:";
        expected: "Se esperaba:", "Expected:";
        expected_outline:
            "Se esperaba un texto de esta forma (… es una parte que puede variar):",
            "Expected a text of this form (… is a part that may vary):";
        expected_without_answers:
            "Se esperaba (aquí no se ven las respuestas tecleadas, ni sus Enter):",
            "Expected (the answers that are typed, and their Enter, do not show here):";
        only_on_a_pipe:
            "Pero al corregir recibe toda la entrada de golpe, y entonces falla (¿creas más de un Scanner o lector?):",
            "But in grading it gets all its input at once, and then it fails (do you make more than one Scanner or reader?):";
        uncaught_error:
            "Tu programa se detuvo por un error; su mensaje, más arriba, dice cuál y en qué línea.",
            "Your program stopped on an error; its message, above, says which and on what line.";
        nothing: "(nada)", "(nothing)";
        end_of_input: "[aquí ya no queda entrada]", "[no input is left here]";
        hidden_rule: "Sus casos están ocultos.", "Its cases are hidden.";
        hidden_failures: "Los casos en los que falla están ocultos.", "The cases that it fails are hidden.";
        asks_nothing:
            "El resultado es correcto, pero tu programa no pregunta nada. Muestra un mensaje antes de leer cada dato.",
            "The result is right, but your program asks nothing. Print a prompt before reading each answer.";
        asks_after_the_end:
            "Siguió pidiendo datos cuando la entrada ya se había terminado. Busca en qué pregunta deja de ir a la par\n\
             con las respuestas: quizá pide un dato de más, o rechaza uno válido.",
            "It kept asking after the input ended. Look for the question at which it falls out of step with the\n\
             answers: it may ask for one too many, or refuse a valid one.";
        then_asks_after_the_end:
            "Más adelante siguió pidiendo datos cuando la entrada ya se había terminado.",
            "Later it kept asking after the input ended.";
        endless_loop:
            "Suele ser un bucle que no termina: su condición nunca cambia, o repite una lectura que falla (por\n\
             ejemplo, leer un número cuando lo siguiente en la entrada es una letra).",
            "This is usually an endless loop: its condition never changes, or it repeats a read that fails (for\n\
             example, reading a number when a letter comes next in the input).";
        gave_up:
            "Tu programa no terminó ninguno de los primeros casos, así que no se probaron los demás.",
            "Your program finished none of the first cases, so the others were not tried.";
        ran_out_of_time:
            "Se acabó el tiempo de corrección, y quedaron casos sin probar.",
            "The time for grading ran out, and some cases were not tried.";
        no_grade:
            "No se pudo corregir esta entrega, así que no tiene nota. Avisa a tu docente.",
            "This submission could not be graded, so it has no grade. Tell your teacher.";
        reworded:
            "Tus preguntas no son exactamente las del enunciado.",
            "Your questions are not exactly the assignment's.";
        this_question_differs: "Esta pregunta es distinta:", "This question differs:";
        first_difference: "Primera diferencia:", "First difference:";
        expected_but_for_questions:
            "Se esperaba (las preguntas puedes redactarlas a tu manera):",
            "Expected (you may word the questions in your own way):";
        varies_between_runs:
            "La salida de tu programa varía de una ejecución a otra con esta misma entrada; arriba se ve una que\n\
             falló. Busca una variable sin inicializar, un índice fuera de rango o un uso del azar.",
            "Your program's output varies from run to run on this same input; above is a run that failed. Look for\n\
             a variable that was never set, an index out of range or a use of chance.";
        varies_on_a_terminal:
            "La salida de tu programa varía: en una terminal escribe otra cosa. Arriba se ve lo que escribe al\n\
             corregir, cuando recibe toda la entrada de golpe. Pruébalo así: ./programa < entrada.txt | cat",
            "Your program's output varies: on a terminal it prints something else. Above is what it prints in\n\
             grading, where it gets all its input at once. Try it that way: ./program < input.txt | cat";
        reads_after_finishing:
            "Tras escribir su resultado, tu programa intenta leer otra vez, y ya no queda entrada. Si es para que\n\
             no se cierre la ventana, aquí no hace falta: puedes quitar esa lectura.",
            "After printing its result your program tries to read again, and no input is left. If that is to hold\n\
             the window open, it is not needed here: you can take that read out.";
    }

    /// The heading of a report's notes. It says that they cost nothing only if every one of its `cases` was tried.
    pub fn note_heading(self, cases: &[CaseResult]) -> &'static str {
        if cases.iter().any(|case| case.outcome == Outcome::Skipped) {
            return self.pick("Aviso:", "Note:");
        }
        self.pick(
            "Aviso (no cambia la nota):",
            "Note (it does not change the score):",
        )
    }

    /// The labels of the expected line and of the student's, padded to the same width.
    pub fn comparison_labels(self) -> [&'static str; 2] {
        self.pick(["esperado:  ", "tu salida: "], ["expected: ", "yours:    "])
    }

    pub fn outcome(self, outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::BadSubmission => self.pick("entrega no válida", "bad submission"),
            Outcome::BuildFailed => self.pick("no compila", "build failed"),
            Outcome::WrongAnswer => self.pick("resultado incorrecto", "wrong answer"),
            Outcome::Crashed => self.pick("terminó con un error", "crashed"),
            Outcome::OutputLimit => self.pick("demasiada salida", "too much output"),
            Outcome::MemoryLimit => self.pick("demasiada memoria", "too much memory"),
            Outcome::TimeLimit => self.pick("no terminó a tiempo", "did not finish in time"),
            Outcome::Wording => self.pick(
                "resultado correcto, texto distinto",
                "right result, different text",
            ),
            Outcome::Skipped => self.pick("sin probar", "not tried"),
            Outcome::Passed => self.pick("todo correcto", "all correct"),
        }
    }

    /// The `outcome` of these `rules` together. Where it is a doubt, the result is not known to be right.
    pub fn verdict(self, outcome: Outcome, rules: &[RuleResult]) -> &'static str {
        if outcome == Outcome::Wording && rules.iter().any(|rule| !rule.doubt.is_empty()) {
            self.pick("respuesta dudosa", "answer in doubt")
        } else {
            self.outcome(outcome)
        }
    }

    pub fn failed_cases(self, failed: usize, all: usize) -> String {
        say!(
            self,
            "Falla en {failed} de {all} casos. Los que acertaría una respuesta fija no dan puntos.",
            "It fails {failed} of {all} cases. As many as a fixed answer would pass earn no points."
        )
    }

    pub fn score(self, score: f64) -> String {
        say!(self, "Nota: {score} de 100.", "Score: {score} out of 100.")
    }

    pub fn rules_kept(self, kept: usize, all: usize) -> String {
        say!(
            self,
            "Reglas cumplidas: {kept} de {all}.",
            "Rules kept: {kept} of {all}."
        )
    }

    pub fn same_fault(self, rule: &str) -> String {
        say!(
            self,
            "Falla del mismo modo que «{rule}».",
            "It fails in the same way as \"{rule}\"."
        )
    }

    pub fn also_breaks(self, rules: &str) -> String {
        say!(
            self,
            "Fallan del mismo modo: {rules}.",
            "These fail in the same way: {rules}."
        )
    }

    pub fn missing_file(self, name: &str) -> String {
        say!(
            self,
            "Tu programa debía dejar el archivo {name}, y no está.",
            "Your program had to leave the file {name}, and it is not there."
        )
    }

    fn of_stream(self, stream: &Stream) -> String {
        match stream {
            Stream::Stdout => self.pick("de la salida", "of the output").into(),
            Stream::Stderr => self
                .pick("de la salida de errores", "of standard error")
                .into(),
            Stream::File(name) => {
                self.pick("del archivo ", "of the file ").to_owned() + &plain::text(name)
            }
        }
    }

    pub fn byte_place(self, stream: &Stream, offset: usize) -> String {
        let stream = self.of_stream(stream);
        say!(
            self,
            "Primera diferencia, en el byte {offset} {stream} (el primero es el 0), en hexadecimal:",
            "First difference, at byte {offset} {stream} (the first is 0), in hexadecimal:"
        )
    }

    pub fn place(self, stream: &Stream, line: usize, column: usize) -> String {
        let stream = self.of_stream(stream);
        say!(
            self,
            "Primera diferencia, en la línea {line}, columna {column} {stream}:",
            "First difference, at line {line}, column {column} {stream}:"
        )
    }

    pub fn place_on_the_terminal(self, line: usize, column: usize) -> String {
        say!(
            self,
            "Primera diferencia, en la línea {line}, columna {column} de la terminal:",
            "First difference, at line {line}, column {column} of the terminal:"
        )
    }

    pub fn cause(self, cause: Cause) -> String {
        let (es, en) = match cause {
            Cause::ExtraTrailingSpace => (
                "Sobra un espacio al final de la línea (dibujado como ·).",
                "There is a trailing space too many (drawn as ·).",
            ),
            Cause::MissingTrailingSpace => (
                "Falta un espacio al final de la línea (dibujado como ·).",
                "A trailing space is missing (drawn as ·).",
            ),
            Cause::ExtraFinalNewline => (
                "Sobra un salto de línea final (\\n, dibujado como ⏎).",
                "There is a final newline too many (\\n, drawn as ⏎).",
            ),
            Cause::MissingFinalNewline => (
                "Falta el salto de línea final (\\n, dibujado como ⏎).",
                "The final newline is missing (\\n, drawn as ⏎).",
            ),
            Cause::ExtraCrlf => (
                "La línea termina en CRLF (\\r\\n), como en Windows; debe terminar solo en \\n.",
                "The line ends in CRLF (\\r\\n), as on Windows; it must end in \\n alone.",
            ),
            Cause::MissingCrlf => (
                "La línea esperada termina en CRLF (\\r\\n), y la tuya solo en \\n.",
                "The expected line ends in CRLF (\\r\\n), and yours in \\n alone.",
            ),
            Cause::ColourCode => (
                "Hay un código de color (empieza por ␛). La salida debe ser solo texto.",
                "There is a colour code (it starts with ␛). The output must be plain text.",
            ),
            Cause::Encoding => (
                "La codificación no es UTF-8 (suele ser Windows-1252). Guarda tu archivo como UTF-8 y revisa las tildes.",
                "The encoding is not UTF-8 (it is usually Windows-1252). Save your file as UTF-8 and check its accents.",
            ),
            Cause::GoldenEncoding => (
                "La codificación del texto esperado no es UTF-8 (suele ser Windows-1252). Avisa a tu docente.",
                "The encoding of the expected text is not UTF-8 (it is usually Windows-1252). Tell your teacher.",
            ),
            Cause::DecomposedAccent => (
                "La tilde está descompuesta: es un carácter aparte, como al copiar de un PDF. Vuelve a teclear la letra.",
                "The accent is decomposed: it is a character apart, as when copied from a PDF. Type the letter again.",
            ),
            Cause::Accent => (
                "Falta o sobra una tilde (acento).",
                "An accent is missing, or is one too many.",
            ),
            Cause::LetterCase => (
                "Las mayúsculas y minúsculas no coinciden.",
                "Upper and lower case do not match.",
            ),
            Cause::Invisible(character) => {
                let code = u32::from(character);
                return say!(
                    self,
                    "Hay un carácter invisible, U+{code:04X}. Suele colarse al copiar y pegar: vuelve a teclear el texto.",
                    "There is an invisible character, U+{code:04X}. It often comes with pasted text: type the text again.",
                );
            }
            Cause::LineBreak => (
                "La línea no termina donde debe (⏎ es el salto de línea).",
                "The line does not end where it should (⏎ is the newline).",
            ),
            Cause::Spacing => ("Los espacios no coinciden.", "The spaces do not match."),
            Cause::Punctuation => (
                "Los signos de puntuación no coinciden.",
                "The punctuation does not match.",
            ),
            Cause::TextAfterPhrase => (
                "La línea debe terminar justo después de la frase.",
                "The line must end right after the phrase.",
            ),
            Cause::Number => (
                "El número no es el esperado.",
                "The number is not the expected one.",
            ),
            Cause::NumberSpelling => (
                "El número es el esperado, pero está escrito de otra forma: revisa los decimales, los ceros y el signo.",
                "The number is the expected one in another spelling: check its decimals, its zeros and its sign.",
            ),
            Cause::MissingNumber => (
                "En tu salida falta este número como resultado.",
                "Your output does not give this number as a result.",
            ),
            Cause::ExtraNumber => (
                "Este número sobra: no es parte del resultado.",
                "This number is one too many: it is no part of the result.",
            ),
            Cause::Order => (
                "Son las mismas líneas, en otro orden.",
                "These are the same lines, in another order.",
            ),
            Cause::WrongResult | Cause::MissingResult | Cause::ExtraResult | Cause::Doubt => (
                "Este no es el resultado esperado.",
                "This is not the expected result.",
            ),
            Cause::OtherText => (
                "El texto no es el esperado.",
                "The text is not the expected one.",
            ),
            Cause::EndsEarly => (
                "La salida se acaba antes de tiempo.",
                "The output ends too soon.",
            ),
            Cause::ExtraText => (
                "La salida sigue cuando ya debía haber terminado.",
                "The output goes on after it should have ended.",
            ),
            Cause::MissingPhrase => (
                "En tu salida falta esta frase, que debe aparecer tal cual:",
                "Your output lacks this phrase, which must appear as it is:",
            ),
            Cause::OtherEnding => (
                "Tu salida debe terminar con el texto esperado.",
                "Your output must end with the expected text.",
            ),
            Cause::Unmatched => (
                "Tu salida no tiene la forma que se esperaba.",
                "Your output does not have the expected form.",
            ),
            Cause::Bytes => (
                "Son datos binarios, y en ellos cuenta cada byte.",
                "This is binary data, in which every byte counts.",
            ),
            Cause::ExtraPhrase => (
                "Esta frase sobra: no debía aparecer aquí.",
                "This phrase is one too many: it should not appear here.",
            ),
        };
        self.pick(es, en).into()
    }

    pub fn ending(self, end: End, status: Status, limits: &Limits) -> String {
        let (cpu, wall, mebibytes) = (
            limits.cpu.as_secs_f64(),
            limits.wall.as_secs_f64(),
            limits.memory >> 20,
        );
        let status = match status {
            Status::Code(code) => code.to_string(),
            Status::NonZero => self.pick("distinto de 0", "other than 0").into(),
        };
        match end {
            End::Exited(code) => say!(
                self,
                "Tu programa terminó con el código de salida {code}, y debía ser {status} (es lo que devuelve main).",
                "Your program ended with exit code {code}, and it had to be {status} (it is what main returns).",
            ),
            End::Signalled(number) => {
                let name = signal_hook::low_level::signal_name(number)
                    .map_or(number.to_string(), Into::into);
                let meaning = match number {
                    libc::SIGSEGV | libc::SIGBUS => self.pick(
                        ": usó memoria que no es suya. Revisa índices, punteros y los & de scanf",
                        ": it used memory that is not its own. Check indexes, pointers and the & in scanf",
                    ),
                    libc::SIGILL | libc::SIGTRAP => self.pick(": suele ser una función que termina sin su return", ": the usual cause is a function that ends without its return"),
                    libc::SIGFPE => self.pick(": dividió por cero", ": it divided by zero"),
                    libc::SIGABRT => self.pick(": abortó, por un assert, un abort o un error de memoria", ": it aborted, on an assert, an abort or a memory error"),
                    _ => "",
                };
                say!(
                    self,
                    "Tu programa murió por la señal {name}{meaning}.",
                    "Your program died of the signal {name}{meaning}."
                )
            }
            End::StackOverflow => say!(
                self,
                "Tu programa desbordó la pila. Busca una recursión que no termina, o un arreglo local enorme.",
                "Your program overflowed its stack. Look for a recursion that never ends, or a huge local array."
            ),
            End::CpuLimit => say!(
                self,
                "Hubo que detener tu programa tras {cpu} s de cálculo.",
                "Your program had to be stopped after {cpu} s of computing."
            ),
            End::WallLimit => say!(
                self,
                "Hubo que detener tu programa: seguía esperando tras {wall} s.",
                "Your program had to be stopped: it was still waiting after {wall} s."
            ),
            End::MemoryLimit => say!(
                self,
                "Tu programa usó más de {mebibytes} MiB de memoria.",
                "Your program used more than {mebibytes} MiB of memory."
            ),
            End::OutputLimit => say!(
                self,
                "Hubo que detener tu programa: no paraba de escribir.",
                "Your program had to be stopped: it would not stop writing."
            ),
        }
    }

    pub fn probe(self, probe: &Probe, script: &[u8], outcome: Outcome) -> String {
        /// The script is shown only if a student would type it.
        const SHORT_SCRIPT: usize = 200;
        let in_english = probe.about_en.as_ref().unwrap_or(&probe.about);
        let about = plain::text(self.pick(&probe.about, in_english));
        let outcome = self.outcome(outcome);
        let advice = say!(
            self,
            "El enunciado no lo exige, pero con {about} tu programa falla ({outcome}).",
            "The assignment does not require it, but with {about} your program fails ({outcome}).",
        );
        if script.len() >= SHORT_SCRIPT {
            return advice;
        }
        advice + "\n" + &self.quote(self.input(), draw::script(script))
    }

    pub fn changes_when_optimised(self, case: &str) -> String {
        let case = plain::text(case);
        say!(
            self,
            "Compilado con -O2, tu programa falla el caso {case}. Suele deberse a una variable sin inicializar o a un\níndice fuera de rango.",
            "Built with -O2, your program fails the case {case}. That usually comes from a variable that was never set, or\nan index out of range.",
        )
    }
}
