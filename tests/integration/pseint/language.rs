//! What programs print. `official.rs` holds the official interpreter to the same table.

use super::run;

/// A sketch of a program, its input, and its output.
#[rustfmt::skip]
pub const AGREED: &[(&str, &str, &str)] = &[
    // Words, signs and literals.
    ("año <- 1; ESCRIBIR ANO // nada", "", "1¦"),
    ("Escribir \"a//b;c', 'd\"", "", "a//b;cd¦"),
    ("Escribir 007, ' ', .5, ' ', 5., ' ', [1+2)*2", "", "7 0.5 5 6¦"),
    ("a <- 1¦b = 2¦c := 3¦d = a = b¦Escribir a b c d", "", "123FALSO¦"),
    ("x <- -3¦Escribir x<-2", "", "VERDADERO¦"),
    ("numero <- 1; texto <- 2; paso <- 3; valor <- 4; fin <- 5¦Escribir numero texto paso valor", "", "1234¦"),
    ("a, b Son Enteras¦c Es Logico¦Definir d Como Cadenas¦Escribir a, c, d, '.'", "", "0FALSO.¦"),
    // Escribir.
    ("Mostrar 1¦Imprimir(2)¦Informar'3'", "", "1¦2¦3¦"),
    ("x <- 7¦Escribir x DIV 2, ' ', x -1, ' ', x (1)", "", "72 6 71¦"),
    ("Escribir Sin Saltar 'a'¦Escribir 'b' SinBajar, 'c'¦Escribir('d') Sin Saltar", "", "abcd"),
    ("Escribir 'a', Sin Saltar;¦Escribir , 'b',;", "", "ab¦"),
    ("t <- 'a'¦Escribir +t, ()", "", "a¦"),
    ("Escribir 2/3, ' ', 10^20, ' ', -0.00000000001, ' ', 10^400, ' ', (-8)^0.5", "", "0.6666666667 100000000000000000000 0 inf -nan¦"),
    ("Escribir -2147483648, ' ', 2147483648, ' ', -10, ' ', ConvertirATexto(-0)", "", "-2147483648 2147483648 -10 0¦"),
    // Operators.
    ("Escribir 2^3^2, ' ', -2^2, ' ', 7-2-1, ' ', -7 MOD 2, ' ', 7 % (-2), ' ', 10^15 MOD 7", "", "64 -4 4 -1 1 6¦"),
    ("Escribir 0.1+0.2 = 0.3, 0.1+0.2 > 0.3, 0.1+0.2 <= 0.3, 0.1+0.2 <> 0.3", "", "VERDADEROFALSOVERDADEROFALSO¦"),
    ("Escribir Verdadero O Falso Y Falso, NO 1 = 2, 1 < 2 == Verdadero, ~Verdadero | Falso", "", "VERDADEROVERDADEROVERDADEROFALSO¦"),
    ("Escribir Falso && 1/0 = 1, Verdadero || 1/0 = 1", "", "FALSOVERDADERO¦"),
    ("Escribir 'Z' < 'a', 'ñ' > 'z', 'ab' + 'c' != 'abc'", "", "VERDADEROVERDADEROFALSO¦"),
    ("x <- 6¦Escribir x Es Par, x No Es Multiplo De 4, x Es Mayor O Igual Que 7, x Es 6, x Es Entero", "", "VERDADEROVERDADEROFALSOVERDADEROVERDADERO¦"),
    ("x <- -3¦Escribir x Es Impar, x Es Negativo", "", "FALSOVERDADERO¦"),
    ("x <- 3¦Si x =! 5 Entonces Escribir 1; FinSi¦Escribir Verdadero =! Falso, Falso = NO Falso", "", "VERDADEROFALSO¦"),
    // Blocks.
    ("Si 1 = 2¦Entonces Escribir 1¦SiNo Si Verdadero Escribir 2; Fin Si¦FinSi", "", "2¦"),
    ("Segun 3¦De Otro Modo: Escribir 0¦1, 2,: Escribir 1¦Caso 4 O 3:¦3: Escribir 3¦FinSegun", "", ""),
    ("Segun 'b' Hacer¦Opcion 'a': Escribir 1¦de otro modo;¦Escribir 2¦FinSegun", "", "2¦"),
    ("x <- 1¦Segun x¦1: Escribir 1¦x > 1: Escribir 2¦'a':¦FinSegun", "", "1¦"),
    ("Funcion r <- f¦Escribir 'f' Sin Saltar¦r <- 2¦FinFuncion§Segun f¦1, 2: Escribir 2¦FinSegun", "", "fff2¦"),
    ("Mientras i < 2 Hacer i <- i + 1¦FinMientras¦Repetir¦i <- i * 2¦MientrasQue i < 9¦Escribir i", "", "16¦"),
    ("Para i = 1 Hasta 0¦Escribir i¦FinPara¦Para i <- 5 Hasta 4 Con Paso 1¦Escribir i¦FinPara", "", "1¦0¦"),
    ("Definir i Como Entero¦Para i Desde 1 Con Paso .5 Hasta 2¦Escribir i¦FinPara¦Escribir i", "", "1¦1.5¦2¦0¦"),
    ("Para i <- 0 Hasta 0.3 Con Paso 0.1¦Escribir i¦FinPara", "", "0¦0.1¦0.2¦"),
    ("n <- 2¦Para i <- 1 Hasta n¦n <- 9¦Escribir i¦FinPara", "", "1¦2¦"),
    ("Dimension m[2,2]¦Para Cada e De m¦n <- n + 1¦e <- n¦FinPara¦Escribir m[1,2], m[2,1]", "", "23¦"),
    // Types, and input.
    ("Escribir a, '.', b, '.', c¦a <- 1¦b <- Verdadero", "", "0.FALSO.¦"),
    ("Leer a, b¦Escribir a, ' ', b¦c <- b * 2", "07.50¦07.50¦", "07.50 7.5¦"),
    ("Leer a, b, c¦Escribir a + b, ' ', a > b, ' ', a + b + c", "10¦9¦x¦", "19 VERDADERO 109x¦"),
    ("Leer a, b¦Escribir a + b + ' ', a > b", "10¦9¦", "109 FALSO¦"),
    ("Definir a, b, c Como Real¦Leer a, b, c¦Escribir a, b, c", "¦-¦+.5¦", "000.5¦"),
    ("Definir a, b Como Logico¦Definir t Como Texto¦Leer a, b, t¦Escribir a, b, t", "V¦0¦falso¦", "VERDADEROFALSOFALSO¦"),
    ("Definir t Como Texto¦Leer t¦Escribir '[', t, ']'", " a b ¦", "[ a b ]¦"),
    ("Definir n Como Entero¦n <- 3¦x <- n¦x <- x / 2¦Escribir x, ' ', n * 2^31", "", "1.5 6442450944¦"),
    ("SubProceso s¦Leer a¦Escribir a¦Escribir a * 2, a¦FinSubProceso§s", "01¦", "01¦21¦"),
    // Arrays.
    ("Dimension v[3], w[0]¦Definir v Como Entero¦v(2) <- 4¦v[1.5] <- 7¦Escribir v[1], v[2], v[1.5]", "", "047¦"),
    ("Dimension v[3]¦v[0.1*3*10] <- 5¦Escribir v[3]", "", "5¦"),
    ("Dimension m[100000,100000]¦m[100000,7] <- 1¦m[1,1] <- 2¦Escribir m[100000,7], m[1,1], m[9,9]", "", "120¦"),
    ("Dimension m[2,2]¦m[1,2] <- 1¦m[2,1] <- 2¦Redimensionar m[1,3]¦Redimensionar m[3,3]¦Escribir m[1,2], m[2,1]", "", "10¦"),
    ("Dimension v[2]¦Para v[1] <- 1 Hasta 2¦Escribir v[1]¦FinPara", "", "1¦2¦"),
    // Subprograms.
    ("Funcion r = f(n)¦r <- 1¦Si n > 1 Entonces r <- n * f(n-1); FinSi¦FinSubProceso§Escribir f(10)", "", "3628800¦"),
    ("SubAlgoritmo s(a, b Por Referencia, v)¦a <- 1; b <- 2; v[1] <- 3¦FinFuncion§Dimension v[2]¦x <- 0¦s(x, v[2], v)¦Escribir x v[2] v[1]", "", "023¦"),
    ("Funcion a <- f(a)¦a <- a + a¦FinFuncion§Escribir f(1), f('b')", "", "2bb¦"),
    ("Funcion r <- f(a Por Referencia)¦a <- a + 1¦r <- a¦FinFuncion§x <- 1¦Escribir x + f(x), f(x) + x", "", "36¦"),
    ("SubProceso s(t)¦t <- t + 'c'¦Escribir t¦FinSubProceso§a <- 'ab'¦b <- a¦b <- b + b¦s(a)¦Escribir a, ' ', b", "", "abc¦ab abab¦"),
    ("Funcion r<-borrar(a, b)¦r <- a¦FinFuncion§x<-borrar(1,)¦Escribir x", "", "1¦"),
    ("SubProceso s(v)¦Si Falso Entonces Leer v[1] Sin Saltar; FinSi¦Escribir 1¦FinSubProceso§s(0)", "", "1¦"),
    // Built-in functions.
    ("Escribir Trunc(2.999999999999), Trunc(-2.5), Redon(2.5), Redon(-0.5), Abs(-1), RC(9), Ln(Euler)", "", "3-23-1131¦"),
    ("Escribir Sen(PI/2), Cos(0), Tan(0), Asen(0), Acos(1), Atan(0), Exp(0), ' ', PI", "", "1100001 3.1415926536¦"),
    ("Escribir Subcadena('hola', 0, 2), '.', Subcadena('hola', 3, 9), '.', Subcadena('hola', 3, 2), Longitud('año')", "", "ho.la.3¦"),
    ("Escribir Mayusculas('añü à'), Minusculas('ÉZ'), Concatenar('a', ConvertirATexto(1/4)), ConvertirANumero('-1.') + 1", "", "AÑÜ àéza0.250¦"),
    ("Escribir Azar(1), Aleatorio(-3, -3), FechaActual() > 20250000, HoraActual() < 240000", "", "0-3VERDADEROVERDADERO¦"),
];

#[test]
fn programs_print_what_the_official_interpreter_prints() {
    for (sketch, input, output) in AGREED {
        println!("{sketch}");
        run(sketch, input).prints(output);
    }
}

#[test]
fn what_earlier_releases_accept_is_accepted() {
    let sketch = "SubProceso s()¦Escribir 1¦FinSubProceso§Hacer¦opcion <- opcion + 1¦s()¦Hasta Que opcion = 2";
    run(sketch, "").prints("1¦1¦");
}
