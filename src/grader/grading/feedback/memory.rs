//! What a student reads of a fault in their use of memory, in Spanish and in English.

use super::Writer;
use crate::grader::grading::evidence::MemoryFaults;
use crate::grader::language::{MemoryFault, Misuse};
use crate::grader::text::{Locale, draw, fixed, plain, say};

impl Writer<'_> {
    /// A sentence for each, and the script that shows them.
    pub fn memory_faults(&self, MemoryFaults { faults, script }: &MemoryFaults) -> String {
        let sentences = faults.iter().map(|fault| self.lang.memory_fault(fault));
        let script = script.as_ref().map(|script| {
            self.lang
                .quote(self.lang.memory_script(), draw::script(script))
        });
        Vec::from_iter(sentences.chain(script)).join("\n")
    }
}

impl Locale {
    fixed! {
        memory_rule:
            "El programa no debe usar memoria ajena ni variables sin valor, y debe liberar la que reserva.",
            "The program must use no memory that is not its own and no unset variable, and must free what it allocates.";
        memory_script: "Ocurre con esta entrada:", "It happens with this input:";
    }

    fn memory_fault(self, fault: &MemoryFault) -> String {
        let start = match &fault.place {
            Some((file, line)) => {
                let file = plain::text(file);
                say!(
                    self,
                    "En la línea {line} de {file}, tu programa",
                    "At line {line} of {file}, your program"
                )
            }
            None => self.pick("Tu programa", "Your program").into(),
        };
        let name = fault.variable.as_deref().map(plain::text);
        let named = |es: &str, en: &str, unnamed: [&str; 2]| match &name {
            Some(name) => say!(self, "{es} «{name}»", "{en} “{name}”"),
            None => self.pick(unnamed[0], unnamed[1]).into(),
        };
        let variable = named(
            "la variable",
            "the variable",
            ["una variable", "a variable"],
        );
        let array = named("del arreglo", "the array", ["de un arreglo", "an array"]);
        match fault.misuse {
            Misuse::Unset => say!(
                self,
                "{start} puede usar {variable} sin haberle dado un valor; entonces contiene basura, distinta en cada máquina.",
                "{start} may use {variable} before giving it a value; it then holds garbage, which differs on each machine."
            ),
            Misuse::OutOfBounds => say!(
                self,
                "{start} se sale de los límites {array}; con n elementos, los índices van de 0 a n - 1.",
                "{start} goes out of the bounds of {array}; with n elements, the indices go from 0 to n - 1."
            ),
            Misuse::UsedAfterFree => say!(
                self,
                "{start} usa memoria que ya había liberado con free o delete.",
                "{start} uses memory that it has already freed with free or delete."
            ),
            Misuse::UsedOutOfScope => say!(
                self,
                "{start} usa {variable} cuando ya terminó el bloque que la declara.",
                "{start} uses {variable} after the block that declares it has ended."
            ),
            Misuse::FreedTwice => say!(
                self,
                "{start} libera por segunda vez la misma memoria.",
                "{start} frees the same memory a second time."
            ),
            Misuse::FreedWrongly => say!(
                self,
                "{start} libera algo que no reservó así: free va con malloc, delete con new, y delete[] con new[].",
                "{start} frees what it did not allocate in that way: free goes with malloc, delete with new, and delete[] with new[]."
            ),
            Misuse::BadPointer => say!(
                self,
                "{start} usa un puntero nulo o que no apunta a memoria suya.",
                "{start} uses a pointer that is null or leads to no memory of its own."
            ),
            Misuse::NoAddress => say!(
                self,
                "{start} le da a scanf algo que no es una dirección válida (¿falta un &?).",
                "{start} gives scanf something that is no valid address (is an & missing?)."
            ),
            Misuse::Leak => say!(
                self,
                "{start} reserva memoria que nunca libera.",
                "{start} allocates memory that it never frees."
            ),
            Misuse::Overflow => say!(
                self,
                "{start} calcula un entero que no cabe en su tipo.",
                "{start} computes an integer that does not fit in its type."
            ),
            Misuse::DivisionByZero => {
                say!(self, "{start} divide por cero.", "{start} divides by zero.")
            }
            Misuse::EmptyContainer => say!(
                self,
                "{start} toma o quita un elemento de un contenedor vacío; compruébalo antes con empty().",
                "{start} takes or removes an element of an empty container; check with empty() first."
            ),
            Misuse::NoReturn => say!(
                self,
                "{start} tiene una función que termina sin devolver un valor: le falta un return, o debe ser void.",
                "{start} has a function that ends without returning a value: it lacks a return, or must be void."
            ),
            Misuse::Undefined => say!(
                self,
                "{start} hace algo cuyo resultado el lenguaje no define, y que puede cambiar de una máquina a otra.",
                "{start} does something whose result the language leaves undefined, and that may differ on another machine."
            ),
        }
    }
}
