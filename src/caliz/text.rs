//! Everything that `caliz` says. The questions and the verdicts are dictated by the assignment.

pub const FIRST_QUESTION: &str =
    "Desea ingresar un alumno? (N para NO, cualquier otra tecla para sí): ";
pub const NEXT_QUESTION: &str =
    "Desea ingresar otro alumno? (N para NO, cualquier otra tecla para sí): ";
pub const TOO_YOUNG: &str = "El alumno es menor de 17 años y queda descartado.\n";

pub fn verdict(champion: Option<u64>) -> String {
    match champion {
        Some(number) => format!("El campeón es el número {number} :)\n"),
        None => "No hay campeón :(\n".to_owned(),
    }
}

/// The texts around one of a student's data.
pub struct Datum {
    pub prompt: &'static str,
    pub refusal: &'static str,
    /// Its name in a diagnostic.
    pub awaited: &'static str,
}

pub const EDAD: Datum = Datum {
    prompt: "Ingrese la edad: ",
    refusal: "La edad debe ser un número entero.\n",
    awaited: "the student's age (edad)",
};

pub const INTELIGENCIA: Datum = Datum {
    prompt: "Ingrese la inteligencia (0 a 10): ",
    refusal: "La inteligencia debe ser un número entero entre 0 y 10.\n",
    awaited: "the student's intelligence (inteligencia)",
};

pub const FUERZA: Datum = Datum {
    prompt: "Ingrese la fuerza (0 a 10): ",
    refusal: "La fuerza debe ser un número entero entre 0 y 10.\n",
    awaited: "the student's strength (fuerza)",
};

pub const CAPACIDAD: Datum = Datum {
    prompt: "Ingrese la capacidad mágica (B, R o M): ",
    refusal: "La capacidad mágica debe ser B, R o M, en mayúscula.\n",
    awaited: "the student's magical ability (capacidad mágica)",
};
