//! What a student reads about how their submission was found and built, in Spanish and in English.

use crate::grader::language::Habit;
use crate::grader::text::{Locale, fixed, say};

impl Locale {
    fixed! {
        draws_otherwise:
            "Tu programa saca sus números al azar de otra manera que la solución, así que no se pueden comparar. Comprueba\n\
             el intervalo y cuándo sorteas. La nota queda en duda hasta que tu docente lo revise.",
            "Your program draws its random numbers in another way than the solution, so the two cannot be compared. Check\n\
             the range, and when you draw. The score stays in doubt until your teacher has seen it.";
        compiler_says: "El compilador dice:", "The compiler says:";
        build_stopped:
            "Hubo que detener al compilador: superó su límite de tiempo, de memoria o de salida.",
            "The compiler had to be stopped: it passed its limit of time, memory or output.";
        only_warnings:
            "Son solo advertencias, pero el comando de compilación lleva -Werror y las convierte en errores.\n\
             Corrígelas. Para orientarte, probamos tu programa sin -Werror; lo que sigue no suma puntos.",
            "These are only warnings, but the build command has -Werror, which makes them errors.\n\
             Mend them. To guide you, we tried your program without -Werror; what follows earns no points.";
        no_exit_code:
            "Con void main, el código de salida queda al azar; lo tomamos como 0. Escribe int main(void) y termina\n\
             con return 0.",
            "With void main, the exit code is left to chance; we took it as 0. Write int main(void) and end with\n\
             return 0.";
        base_zero:
            "Tu programa fallaba al contar las posiciones desde 1, así que lo corregimos contando desde 0.",
            "Your program failed when counting positions from 1, so we graded it counting from 0.";
        typed:
            "Tu programa falla si recibe toda la entrada de golpe (./programa < entrada.txt), así que lo corregimos\n\
             tecleándola línea a línea. Suele pasar al crear más de un Scanner o lector, o al leer con System.console().",
            "Your program fails if it gets all its input at once (./program < input.txt), so we graded it by typing\n\
             a line at a time. The usual cause is more than one Scanner or reader, or reading through System.console().";
        optimised:
            "Tu programa no terminaba a tiempo, así que lo corregimos compilado con optimización (-O2).",
            "Your program did not finish in time, so we graded it built with optimisation (-O2).";
    }

    pub fn graded_file(self, name: &str) -> String {
        say!(self, "Archivo corregido: {name}", "File graded: {name}")
    }

    pub fn graded_lines(self, first: usize, last: usize) -> String {
        say!(
            self,
            "Se corrigió la parte del archivo que va de la línea {first} a la {last}.",
            "The part of the file from line {first} to line {last} was graded."
        )
    }

    pub fn guessed(self, file: &str) -> String {
        say!(
            self,
            "Se eligió {file} porque hace lo que pide este ejercicio, aunque su nombre no lo indica.",
            "{file} was chosen because it does what this exercise asks, though its name does not say so."
        )
    }

    pub fn shared(self, file: &str) -> String {
        say!(
            self,
            "Por su nombre, {file} podría ser de más de un ejercicio, así que se probó en cada uno.",
            "By its name, {file} could be for more than one exercise, so it was tried for each.",
        )
    }

    pub fn rivals(self, graded: &str, rivals: &str) -> String {
        say!(
            self,
            "Se corrigió {graded}, pero tu entrega también tiene: {rivals}.\n\
             Entre varios programas se elige el que no está comprimido, luego el que se llama como pide el ejercicio\n\
             y luego el que se llama main; la fecha no cuenta. Si querías entregar otro, entrega solo ese.",
            "We graded {graded}, but your submission also has: {rivals}.\n\
             Among several programs we take the one outside an archive, then the one named as the exercise asks,\n\
             then the one called main; dates do not count. If you meant another, hand in only that one.",
        )
    }

    pub(super) fn slow(self, case: &str) -> String {
        say!(
            self,
            "Tu programa es demasiado lento: con más tiempo, resuelve bien el caso «{case}». Busca un método que\n\
             haga menos operaciones.",
            "Your program is too slow: with more time, it gets the case \"{case}\" right. Look for a method that\n\
             does less work.",
        )
    }

    pub fn habit(self, habit: Habit, name: &str) -> String {
        match habit {
            Habit::DiscardsInput => say!(
                self,
                "Usas {name}, que no es C estándar. Al corregir, toda la entrada llega de golpe, y entonces descarta\n\
                 respuestas de más o no descarta nada. Para saltar el resto de la línea, usa:\n\
                 int c; while ((c = getchar()) != '\\n' && c != EOF) {{}}",
                "You use {name}, which is not standard C. In grading all the input comes at once, and then it drops\n\
                 too many answers or nothing at all. To skip the rest of the line, use:\n\
                 int c; while ((c = getchar()) != '\\n' && c != EOF) {{}}",
            ),
            Habit::UsesConsole => say!(
                self,
                "Usas {name}, que solo existe en Windows. Lee con getchar() o scanf (en Python, con input()) en vez de\n\
                 getch(), y quita las pausas y los borrados de pantalla.",
                "You use {name}, which exists only on Windows. Read with getchar() or scanf (in Python, with input())\n\
                 instead of getch(), and take out the pauses and the clearing of the screen.",
            ),
            Habit::UsesWindows => say!(
                self,
                "Usas {name}, que solo existe en Windows. Usa solo la biblioteca estándar (stdio.h, stdlib.h…), y quita\n\
                 las llamadas como Sleep o SetConsoleOutputCP: aquí no hacen falta.",
                "You use {name}, which exists only on Windows. Use only the standard library (stdio.h, stdlib.h…), and\n\
                 take out calls such as Sleep or SetConsoleOutputCP: they are not needed here.",
            ),
        }
    }
}
