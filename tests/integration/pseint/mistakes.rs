//! What a beginner is told. `official.rs` checks that the official interpreter fails on these too.

use super::{program, run, run_file};

/// A sketch of a program that does not run at all, the line of its mistake, and words of the message.
#[rustfmt::skip]
pub const STATIC: &[(&str, usize, &str)] = &[
    ("Escribir 'hola", 2, "falta cerrar las comillas"),
    ("Escribir “hola”", 2, "comillas rectas"),
    ("x <- 2 # 3", 2, "el carácter «#»"),
    ("x <- 2x", 2, "«2x» no es un número"),
    ("x <- 2 * -3", 2, "necesita paréntesis"),
    ("x <- (1 + 2", 2, "falta «)»"),
    ("x += 1", 2, "la instrucción que empieza por «x»"),
    ("Escribir 'a'x", 2, "se esperaba «,», pero aparece «x»"),
    ("Escribir 'a',", 2, "falta un valor"),
    ("Escribir('a', 'b')", 2, "se esperaba «)»"),
    ("Leer a b", 2, "el final de la instrucción"),
    ("Definir a Como Booleano", 2, "un tipo (Entero"),
    ("Definir y Como Real", 2, "«y» es una palabra del lenguaje"),
    ("Escribir fin", 2, "«fin» es una palabra del lenguaje"),
    ("prueba <- 1", 2, "«prueba» ya es el nombre"),
    ("Esperar 3", 2, "falta «Segundos»"),
    ("Si Verdadero Entonces¦Escribir 1", 4, "falta «FinSi» para cerrar el «Si» de la línea 2"),
    ("Mientras Falso¦Para i <- 1 Hasta 2¦FinMientras", 4, "falta «FinPara» para cerrar el «Para» de la línea 3"),
    ("Repetir¦Escribir 1", 4, "falta «Hasta Que» para cerrar el «Repetir» de la línea 2"),
    ("FinSi", 2, "este «FinSi» no corresponde a ningún «Si»"),
    ("Si Falso Entonces¦SiNo¦FinSi", 3, "entre «Entonces» y «SiNo»"),
    ("Segun 1¦Escribir 1¦FinSegun", 3, "una opción del Segun"),
    ("Escribir 1§", 1, "fuera del algoritmo"),
    ("Escribir 1¦Si Falso Entonces x <- 1; x <- 'a'; FinSi", 3, "«x» guarda un número, y no puede recibir un texto"),
    ("Escribir 'a' + 1", 2, "no se puede sumar un texto con un número"),
    ("Leer a¦Escribir a = 1, a = '1'", 3, "no se puede comparar un número con un texto"),
    ("Escribir 1 < x < 9", 2, "escribe 1<x Y x<9"),
    ("x <- 1¦Si x Entonces¦FinSi", 3, "pero «x» es un número"),
    ("Escribir Longitud(12)", 2, "hace falta un texto"),
    ("v[1] <- 1", 2, "«v» no es una función, ni un arreglo"),
    ("Dimension v[2]¦Escribir v", 3, "falta decir qué posición"),
    ("Dimension v[2,2]¦Leer v[1]", 3, "lleva 2 índices"),
    ("Funcion r <- f¦FinFuncion§f", 4, "hay que guardarlo o usarlo"),
    ("Funcion f¦FinFuncion§x <- f", 4, "«f» no devuelve ningún valor"),
    ("Funcion f(a)¦FinFuncion§f(1, 2)", 4, "necesita 1 argumento, y recibe 2"),
    ("Funcion f(a Por Referencia)¦FinFuncion§f(1)", 4, "debe ser una variable"),
    ("Funcion f(a)¦Definir a Como Real¦FinFuncion§", 2, "«a» es un parámetro"),
];

/// The same of a program that stops on its way, with its input.
#[rustfmt::skip]
pub const AT_RUN_TIME: &[(&str, &str, usize, &str)] = &[
    ("x <- 1 / z", "", 2, "dividir entre cero"),
    ("x <- 1.5¦x <- x MOD 2", "", 3, "MOD solo admite números enteros, y recibe 1.5"),
    ("x <- RC(-1)", "", 2, "RC(-1)"),
    ("x <- Ln(0)", "", 2, "Ln(0)"),
    ("x <- Azar(0)", "", 2, "Azar(0)"),
    ("x <- ConvertirANumero('1e3')", "", 2, "«1e3» no es un número"),
    ("Definir n Como Entero¦n <- (0.1 + 0.2) * 10", "", 3, "no puede guardar 3.0000000000000004"),
    ("Definir n Como Entero¦n <- 2147483647¦n <- n + 1", "", 4, "2147483648 no cabe en «n»"),
    ("Funcion f(a)¦a <- a / 2¦FinFuncion§Definir n Como Entero¦n <- 3¦f(n)", "", 2, "«a» es de tipo Entero"),
    ("Definir n Como Entero¦Leer n", "5.0¦", 3, "se esperaba un número entero, pero se escribió «5.0»"),
    ("Leer n¦Escribir n * 2", "1,5¦", 2, "al leer «n» se esperaba un número"),
    ("Leer a, b¦c <- a + b", "x¦z¦", 3, "«c» guarda un número"),
    ("Para i <- 1 Hasta 2¦Definir x Como Real¦FinPara", "", 3, "«x» ya estaba definida"),
    ("Dimension v[1]¦Dimension v[1]", "", 3, "ya está en uso"),
    ("Para i <- 1 Hasta 2¦i <- i + 1¦FinPara", "", 3, "«i» es el contador de un Para"),
    ("Dimension v[3]¦v[4] <- 1", "", 3, "«v» no tiene la posición 4: va de 1 a 3"),
    ("Dimension v[3]¦Escribir v[0]", "", 3, "salvo que se elija la base 0"),
    ("Funcion f(a Por Valor)¦FinFuncion§Dimension v[1]¦f(v)", "", 5, "no se puede pasar Por Valor"),
    ("x <- 3¦Segun x¦x > 2:¦FinSegun", "", 4, "no entre condiciones"),
    ("Repetir¦x <- 0¦Hasta Que 1 / x > 0", "", 4, "dividir entre cero"),
];

#[test]
fn a_mistake_that_shows_in_the_source_stops_the_program_before_it_starts() {
    for &(sketch, line, words) in STATIC {
        let ran = run(sketch, "1¦");
        ran.fails(line, words);
        assert_eq!(ran.stdout, "");
        assert_eq!(run_file(program(sketch), &["--check"], ""), ran);
    }
}

#[test]
fn a_mistake_while_running_names_its_line_and_its_cause() {
    for &(sketch, input, line, words) in AT_RUN_TIME {
        run(sketch, input).fails(line, words);
        run_file(program(sketch), &["--check"], "").prints("");
    }
}

#[test]
fn earlier_output_is_kept_and_the_calls_are_named() {
    let ran = run(
        "SubProceso a¦Leer edad¦FinSubProceso¦SubProceso b¦a¦FinSubProceso§Escribir 1¦b",
        "",
    );
    let said = "Error de PSeInt en la línea 2: la entrada se acabó antes de leer «edad».\n  \
        Dentro de «a», llamado desde la línea 5.\n  Dentro de «b», llamado desde la línea 9.\n";
    assert_eq!((&*ran.stdout, &*ran.stderr), ("1\n", said));
}

#[test]
fn each_mistake_is_listed_once_and_a_wrong_heading_still_opens_its_block() {
    let ran = run("Si 1 + Entonces¦Leer¦FinSi¦Para i Hasta 3¦FinPara", "");
    let lines = ran.stderr.lines().map(|line| line.split([' ', ':']).nth(6));
    assert_eq!(Vec::from_iter(lines.flatten()), ["2", "3", "5"]);
    run_file("", &[], "").fails(1, "falta el algoritmo");
}

#[test]
fn input_that_is_quoted_back_cannot_act_on_a_terminal() {
    run("Definir n Como Real¦Leer n", "\x1B[2J¦").fails(3, "«^[[2J»");
}
