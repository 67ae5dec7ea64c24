//! Valid programs that always end, drawn from a seed.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::run_file;

/// A type, as the forms of its expressions: the plain ones, and those that hold others. In a form,
/// `#` stands for a number, `@` for a whole number, `$` for a text and `?` for a condition.
type Forms = [&'static [&'static str]; 2];

#[rustfmt::skip]
const NUMBER: Forms = [
    &["a", "B", "u", "0.1", "2.5", "3", "1000", ".75", "PI", "n"],
    &["# + #", "# * (#)", "(-(#))", "# - (#)", "(#) / (Abs(#) + 1)", "(@) ^ 2", "RC(Abs(#))", "Sen(#)", "Atan(#)",
      "v[Abs(@) MOD 3 + 1]", "m(Abs(@) % 2 + 1, 2)", "doble(#)", "@", "ConvertirANumero(ConvertirATexto(@))"],
];
#[rustfmt::skip]
const WHOLE: Forms = [
    &["n", "0", "1", "2", "7", "12"],
    &["(@ + @)", "(@ - @)", "(@ * @ MOD 13)", "Trunc(Cos(#) * 9)", "Redon(Sen(#) * 5)", "Longitud($)"],
];
#[rustfmt::skip]
const TEXT: Forms = [
    &["s", "t", "'año'", "\"Ab c\"", "''", "'9'"],
    &["$ + $", "Subcadena($, @, @)", "Mayusculas($)", "Minusculas($)", "Concatenar($, $)", "ConvertirATexto(#)"],
];
#[rustfmt::skip]
const TRUTH: Forms = [
    &["p", "Verdadero", "Falso", "a < B", "n = 2"],
    &["? Y ?", "? O ?", "(NO (?))", "(? && ?)", "# <= #", "# > #", "@ == @", "@ <> @", "$ < $", "$ = $", "(?) = (?)"],
];
/// Here `{` stands for a block, and `K` for a counter that no block around it is using.
#[rustfmt::skip]
const STATEMENT: Forms = [
    &["a <- Atan(#) * 99", "b = Cos(#) * 7;", "n := @ MOD 50", "s <- Subcadena($, 1, 9)", "p <- ?", "Leer a", "Leer u, t",
      "Escribir #, ' ', $", "Mostrar ? Sin Saltar", "Escribir u ' ' n", "v[Abs(@) MOD 3 + 1] <- Sen(#)", "m[1,2] <- @",
      "cambiar(a, v[2], v)", "cambiar(m[2,2], b, v)"],
    &["Si ? Entonces\n{FinSi", "Si ?\n{SiNo\n{Fin Si", "Para K <- Abs(@) MOD 3 Hasta 2\nEscribir K\n{FinPara",
      "Para K = 2 Hasta 1 Con Paso -0.5 Hacer\n{Escribir K\nFinPara", "K <- 0\nMientras K < 2 Y (?)\n{K <- K + 1\nFinMientras",
      "K <- 0\nRepetir\nK <- K + 1\n{Hasta Que K = 2 O (?)", "Segun @ Hacer\n0, 1:\n{2 O 7:\n{De Otro Modo:\n{FinSegun",
      "Para Cada K De v\nK <- K / 2\nFinPara"],
];

const OPENING: &str = "\
Funcion r <- doble(x)\nr <- x * 2\nEscribir '*' Sin Saltar\nFinFuncion
SubProceso cambiar(x Por Referencia, z, w)\nx <- z + 1\nz <- 0\nw[3] <- w[1] - x\nFinSubProceso
Algoritmo sorteado\nDefinir a, b Como Real\nDefinir n Como Entero\nDefinir s Como Texto\nDefinir p Como Logico
Dimension v[3], m[2,2]\nv[1] <- 1\nm[1,1] <- 2\nLeer u, t\nEscribir u * 1, Longitud(t)\n";
const CLOSING: &str =
    "Escribir a ' ' b ' ' n ' ' s ' ' p ' ' v[1] ' ' v[2] ' ' v[3] ' ' m[2,2]\nFinAlgoritmo\n";
const ANSWERS: [&str; 6] = ["4", "-2", "07", "3.50", "", "+1."];

struct Generator(Pcg32);

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    fn expand(&mut self, forms: Forms, depth: u32) -> String {
        let nests = depth > 0 && !self.0.next_u32().is_multiple_of(3);
        let form = self.pick(forms[usize::from(nests)]);
        let inner = if forms == STATEMENT {
            3
        } else {
            depth.saturating_sub(1)
        };
        let part = |mark| match mark {
            '#' => self.expand(NUMBER, inner),
            '@' => self.expand(WHOLE, inner),
            '$' => self.expand(TEXT, inner),
            '?' => self.expand(TRUTH, inner),
            '{' => self.block(2, depth - 1),
            'K' => "k".repeat(depth as usize),
            other => other.into(),
        };
        form.chars().map(part).collect()
    }

    fn block(&mut self, length: usize, depth: u32) -> String {
        String::from_iter((0..length).map(|_| self.expand(STATEMENT, depth) + "\n"))
    }
}

/// A source and its input.
pub fn draw(seed: u64) -> (String, String) {
    let mut generator = Generator(Pcg32::new(seed, 1));
    let source = [OPENING, &generator.block(6, 3), CLOSING].concat();
    let answers = (0..1000).flat_map(|_| [generator.pick(&ANSWERS), "\n"]);
    (source, answers.collect())
}

#[test]
fn drawn_programs_are_accepted_and_run_to_their_end() {
    for seed in 0..20 {
        let (source, input) = draw(seed);
        let ran = run_file(&source, &[], input);
        assert_eq!((ran.code, &*ran.stderr), (Some(0), ""), "{source}");
    }
}
