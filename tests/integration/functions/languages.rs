//! One set of calls, made in each language, beside a main program that reads input and is not guarded.

use super::with_calls;
use crate::support::workspace::Checked;

const CALLS: [(&str, &str); 9] = [
    ("promedio([1, 2])", "1.5"),
    ("es_par(7)", "False"),
    ("saludo(\"Ñandú\")", "\"Hola, Ñandú\""),
    ("inicial(\"sol\", 's')", "True"),
    ("doblar([1, -2])", "nothing\nargument 1: [2, -4]"),
    ("doblar([])", "nothing"),
    ("traza([[1, 2], [3, 4]])", "5"),
    ("factorial(15)", "1307674368000"),
    ("area(2)", "12.566370614359172"),
];

fn passes(name: &str, source: &str) {
    let workspace = with_calls(&CALLS);
    workspace
        .write(name, source)
        .check(&["ex", name])
        .is("passed");
    workspace.write(name, source.replace("* 2", "* 3"));
    workspace
        .check(&["ex", name])
        .is("wrong-answer")
        .says("`doblar([1, -2])` debía dejar `[2, -4]` en su argumento 1, y deja `[3, -6]`.");
}

#[test]
fn python() {
    passes(
        "a.py",
        r#"import math
PI = math.pi
radio = float(input("Radio: "))
def area(r):
    return PI * r * r
area = area(radio); print(area)
def promedio(list): return sum(list) / len(list)
es_par = lambda n: n % 2 == 0
list = [int(x) for x in input().split()]
while True:
    print(promedio(list))
SALUDOS = []
SALUDOS.append("Hola, ")
def saludo(nombre): return SALUDOS[0] + nombre
def inicial(palabra, letra): return palabra[0] == letra
def doblar(v):
    for i in range(len(v)): v[i] = v[i] * 2
def traza(m): return sum(m[i][i] for i in range(len(m)))
def factorial(n): return 1 if n < 2 else n * factorial(n - 1)
def repr(): pass
exit()
"#,
    );
}

#[test]
fn c() {
    passes(
        "a.c",
        r#"#include <stdio.h>
#include <stdbool.h>
#define MAX 10
#define i j
typedef long long grande;
typedef int Tabla[MAX][MAX];
double promedio(const int v[], int n);
int main() { int n; while (scanf("%d", &n) != 1) {} return undeclared; }
double promedio(const int v[], int n) { double s = 0; for (int i = 0; i < n; i++) s += v[i]; return s / n; }
static bool es_par(unsigned n) { return n % 2 == 0; }
const char *saludo(const char *nombre) { static char t[99]; sprintf(t, "Hola, %s", nombre); return t; }
int inicial(char palabra[20], char letra) { return palabra[0] == letra; }
void doblar(int n, int *v) { while (n--) v[n] = v[n] * 2; }
int traza(Tabla m, int n) { return n ? m[n - 1][n - 1] + traza(m, n - 1) : 0; }
grande factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
float area(float r) { return 3.14159265f * r * r; }
"#,
    );
}

#[test]
#[ignore = "slow"]
fn cpp() {
    passes(
        "a.cpp",
        r#"#include <iostream>
#include <string>
#include <vector>
using namespace std;
double promedio(vector<double> v) { double s = 0; for (double x : v) s += x; return s / v.size(); }
bool es_par(const int &n) { return n % 2 == 0; }
string saludo(const std::string& nombre) { return "Hola, " + nombre; }
bool inicial(string palabra, char letra = 'a') { return palabra[0] == letra; }
void doblar(vector<int> &v) { for (int &x : v) x = x * 2; }
int traza(const vector<vector<int>>& m) { int s = 0; for (size_t i = 0; i < m.size(); i++) s += m[i][i]; return s; }
unsigned long long factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
double area(double r) { return 3.141592653589793 * r * r; }
int main();
void menu() { main(); }
int main() { int n; cin >> n; menu(); }
"#,
    );
}

#[test]
#[ignore = "slow"]
fn java() {
    passes(
        "Tp.java",
        r#"package Tp;
import java.util.*;
public class Tp {
    static Scanner teclado = new Scanner(System.in);
    public static void main(String[] args) { System.out.println(area(teclado.nextDouble())); }
    private static double promedio(List<Integer> v) { double s = 0; for (int x : v) s += x; return s / v.size(); }
    boolean es_par(final int n) { return n % 2 == 0; }
    static String saludo(String nombre) { return "Hola, " + nombre; }
    static boolean inicial(String palabra, char letra) { return palabra.charAt(0) == letra; }
    static void doblar(int v[]) { for (int i = 0; i < v.length; i++) v[i] = v[i] * 2; }
    static int traza(int[][] m) { int s = 0; for (int i = 0; i < m.length; i++) s += m[i][i]; return s; }
    static double area(double r) { return Math.PI * r * r; }
}
class Otra {
    private static long factorial(int n) { return factorial(n, 1); }
    private static long factorial(int n, long hasta) { return n < 2 ? hasta : factorial(n - 1, hasta * n); }
}
"#,
    );
}

#[test]
#[ignore = "slow"]
fn rust() {
    passes(
        "a.rs",
        r#"use std::io;
fn main() -> io::Result<()> { let mut linea = String::new(); io::stdin().read_line(&mut linea)?; linea.parse::<i32>().unwrap(); Ok(()) }
fn promedio(v: &[f64]) -> f64 { v.iter().sum::<f64>() / v.len() as f64 }
fn es_par(mut n: i32) -> bool { n %= 2; n == 0 }
fn saludo(nombre: &str) -> String { format!("Hola, {nombre}") }
fn inicial(palabra: String, letra: char) -> bool { palabra.starts_with(letra) }
fn doblar(v: &mut Vec<i64>) { for x in v { *x = *x * 2 } }
fn traza(m: &[Vec<i32>]) -> Option<i32> { Some((0..m.len()).map(|i| m[i][i]).sum()) }
fn factorial(n: u64) -> u64 { (1..=n).product() }
fn area(r: f32) -> f32 { std::f32::consts::PI * r * r }
"#,
    );
}

const PSEINT: &str = "Funcion r <- Promedio(v, n)\n r <- 0\n Para i <- 1 Hasta n Con Paso 1 Hacer\n r <- r + v[i] / n\n FinPara\nFinFuncion\n\
    Algoritmo tp\n Leer x\n Escribir area(x\nFinAlgoritmo\n\
    Funcion r <- es_par(n)\n r <- n MOD 2 = 0\nFinFuncion\n\
    Funcion r <- saludo(nombre)\n r <- Concatenar('Hola, ', nombre)\nFinFuncion\n\
    Funcion r <- inicial(palabra, letra)\n r <- Subcadena(palabra, 1, 1) = letra\nFinFuncion\n\
    SubProceso doblar(v Por Referencia, n)\n Para i <- 1 Hasta n Con Paso 1 Hacer\n v[i] <- v[i] * 2\n FinPara\nFinSubProceso\n\
    Funcion r <- traza(m, n)\n r <- 0\n Para i <- 1 Hasta n Hacer\n r <- r + m[i, i]\n FinPara\nFinFuncion\n\
    Funcion r <- factorial(n)\n r <- 1\n Si n > 1 Entonces\n r <- n * factorial(n - 1)\n FinSi\nFinFuncion\n\
    Funcion r <- area(radio)\n r <- PI * radio ^ 2\nFinFuncion\n";

#[test]
fn pseint() {
    passes("a.psc", PSEINT);
}

#[test]
fn c_takes_pointers_tables_and_texts_that_it_changes() {
    let workspace = with_calls(&[
        ("cambiar(1, 2)", "nothing\nargument 1: 2\nargument 2: 1"),
        ("tapar(\"sol\")", "nothing\nargument 1: \"*ol\""),
        ("ultimo([[1, 2, 3], [4, 5, 6]])", "6"),
        ("segunda([\"a\", \"b\\\"\\n\"])", "\"b\\\"\\n\""),
        ("tercera([\"a\", \"b\", \"cd\"])", "\"c\""),
    ]);
    workspace.write("tp/main.c", "#include \"tp.h\"\nint main(void) { return 0; }\n").write("tp/tp.h", "void tapar(char *t);\n").write(
        "tp/tp.c",
        "void cambiar(int *a, int *b) { int c = *a; *a = *b; *b = c; }\nvoid tapar(char *t) { *t = '*'; }\n\
         int ultimo(int f, int c, int m[f][c]) { return m[f - 1][c - 1]; }\nconst char *segunda(const char *v[]) { return v[1]; }\n\
         char tercera(char v[][20], int n) { return v[n - 1][0]; }\n",
    );
    workspace.check(&["ex", "tp"]).is("passed");
}

#[test]
fn python_takes_any_literal_and_finds_a_function_in_another_file() {
    let workspace = with_calls(&[("contar({'a': (1,), 'b': {2, 3}}, None)", "{'b': 2, 'a': 1}")]);
    workspace
        .write(
            "tp/main.py",
            "import utiles\nprint(utiles.contar(eval(input())))\n",
        )
        .write(
            "tp/utiles.py",
            "def contar(d, extra=0):\n    return {k: len(d[k]) for k in d}\ninput()\n",
        );
    workspace.check(&["ex", "tp"]).is("passed");
}

#[test]
fn calls_and_scripts_are_rules_of_one_exercise() {
    let workspace = with_calls(&[("doble(4)", "8")]);
    workspace
        .write("ex/programa/1.in", "5\n")
        .write("ex/programa/1.out", "10\n");
    let c = "#include <stdio.h>\nint doble(int n) { return 2 * n; }\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", SHOWN); }\n";
    workspace
        .write("a.c", c.replace("SHOWN", "doble(n)"))
        .check(&["ex", "a.c"])
        .is("passed");
    let checked = workspace
        .write("a.c", c.replace("SHOWN", "n"))
        .check(&["ex", "a.c"]);
    assert_eq!(checked.case_outcomes(), ["passed", "wrong-answer"]);
}

#[test]
#[ignore = "slow"]
fn no_piece_of_a_main_program_gets_in_the_way() {
    let workspace = with_calls(&[("doble(2)", "4")]);
    for (name, source) in [
        (
            "a.py",
            "def doble(n): return 2 * n\nv = []\nfor i in 'ab': v.append(input())\nmejor = max(v, key=lambda a: a[1])",
        ),
        (
            "a.py",
            "F = 2\nnotas = []\ndef doble(n): return F * n\nmedia = F * sum(notas) / len(notas)",
        ),
        ("a.py", "def doble(n): return doble.por * n\ndoble.por = 2"),
        ("a.py", "def doble(n): return max(n, 2 * n)\nmax = doble(3)"),
        (
            "a.py",
            "import math\nraiz = math.sqrt\ndef doble(n): return raiz(4) * n\nif __name__ == '__main__':\n    import unittest\n    unittest.main()",
        ),
        (
            "a.c",
            "int doble(int n) { return 2 * n; }\nmain() { doble(1); }",
        ),
    ] {
        workspace
            .write(name, source)
            .check(&["ex", name])
            .is("passed");
    }
    workspace
        .write(
            "tp/main.py",
            "import datos\ndef doble(n): return datos.F * n\n",
        )
        .write("tp/datos.py", "F = 2\ninput()");
    workspace.check(&["ex", "tp"]).is("passed");
    workspace
        .check(&["ex", "--", "python3", "a.py"])
        .is_refused("give the source file");
}

#[test]
fn a_file_with_only_functions_earns_their_rule() {
    let workspace = with_calls(&[("doble(4)", "8")]);
    workspace
        .write("ex/programa/1.in", "5\n")
        .write("ex/programa/1.out", "10\n");
    let checked = workspace
        .write("a.c", "int doble(int n) { return 2 * n; }")
        .check(&["ex", "a.c"]);
    assert_eq!(checked.case_outcomes(), ["passed", "wrong-answer"]);
}

#[test]
fn one_file_of_functions_serves_every_exercise_of_a_sheet() {
    let workspace = with_calls(&[]);
    for (exercise, call, value) in [("ej1", "doble(4)", "8"), ("ej2", "triple(4)", "12")] {
        workspace.write(format!("hoja/{exercise}/exercise.toml"), "");
        workspace
            .write(format!("hoja/{exercise}/1.call"), call)
            .write(format!("hoja/{exercise}/1.value"), value);
    }
    workspace
        .write(
            "a.py",
            "def doble(n): return 2 * n\ndef triple(n): return 3 * n\n",
        )
        .check(&["hoja", "a.py"])
        .is("passed");
    workspace
        .write("tp/uno.c", "int doble(int n) { return 2 * n; }")
        .write("tp/otro.c", "int triple(int n) { return 3 * n; }");
    workspace.check(&["hoja", "tp"]).is("passed");
}

#[test]
#[ignore = "slow"]
fn a_default_value_in_cpp_gives_way_only_to_a_length_by_name() {
    let workspace = with_calls(&[("suma([4, 5])", "9")]);
    for function in [
        "int suma(std::vector<int> v, unsigned i = 0) { return i < v.size() ? v[i] + suma(v, i + 1) : 0; }",
        "int suma(int v[], int n = 9, int total = 0) { return n ? suma(v, n - 1, total + v[n - 1]) : total; }",
    ] {
        workspace
            .write("a.cpp", format!("#include <vector>\n{function}"))
            .check(&["ex", "a.cpp"])
            .is("passed");
    }
}

#[test]
fn test_needs_the_source_of_functions_and_names_what_changed() {
    let workspace = with_calls(&[("doble(2)", "4")]);
    workspace
        .write("ex/exercise.toml", "reference = \"a.py\"")
        .write("ex/a.py", "def doble(n):\n print('visto')\n return 3 * n");
    let mut with_a_command = workspace.cotejo(&["test", "ex", "--", "python3", "ex/a.py"]);
    Checked::from_run(&mut with_a_command).is_refused("calls functions");
    let run = workspace.cotejo(&["test", "ex"]).assert().code(1);
    let run = run.get_output();
    let report = String::from_utf8_lossy(&[&run.stdout[..], &run.stderr].concat()).into_owned();
    assert!(
        report.contains("visto")
            && report.contains("the function's result differs")
            && !report.contains("one more output"),
        "{report}"
    );
}
