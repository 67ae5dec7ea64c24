use std::collections::BTreeSet;

use super::Grammar::{C, Cpp, Java, Pseint, Python, Rust};
use super::*;

/// The line on which `source` is accused of `word` if that is forbidden, and whether it passes if that is required.
fn verdict(
    grammar: Grammar,
    source: &str,
    function: Option<&str>,
    word: &str,
) -> (Option<usize>, bool) {
    let files = [SourceFile {
        name: "a".into(),
        outline: grammar.outline(source).unwrap(),
        is_support: false,
    }];
    let words = vec![Word::try_from(word.to_owned()).unwrap()];
    let rule = SourceRule {
        function: function.map(Into::into),
        require: words.clone(),
        forbid: words,
    };
    let breaches = rule.breaches(&files, &BTreeSet::new());
    let line = breaches.iter().find_map(|breach| {
        if let Breach::Has(_, _, line) = breach {
            Some(*line)
        } else {
            None
        }
    });
    (
        line,
        breaches
            .iter()
            .all(|breach| matches!(breach, Breach::Has(..))),
    )
}

#[test]
fn a_program_is_stateless_only_if_nothing_can_outlive_a_call() {
    let is_so = |grammar: Grammar, source| is_stateless(&[&grammar.outline(source).unwrap()]);
    for (grammar, source) in [
        (Python, "@cache\ndef f(n): return n"),
        (Python, "sum = []\ndef f(n): sum.append(n)"),
        (Python, "def f(n: int, seen: dict = {}): return n"),
        (Python, "def f(n): f.count, m = n, 0"),
        (Python, "def f(n): setattr(f, 'count', n)"),
        (Python, "def f(n): return open('a').read()"),
        (
            Python,
            "import random\ndef f(n): return random.randint(0, n)",
        ),
        (Python, "import sys\ndef f(n): sys.setrecursionlimit(n)"),
        (C, "int max; int f() { return max++; }"),
        (C, "int f() { static int n; return n; }"),
        (C, "int f() { int *n = malloc(4); return *n; }"),
        (Cpp, "int f() { int *n = new int; return *n; }"),
        (Cpp, "int f(std::vector<int> v) { return v[v.size()]; }"),
        (
            Java,
            "class A { static final int[] length = {0}; int f() { return length[0]++; } }",
        ),
        (Rust, "fn f() { static mut N: i32 = 0; }"),
        (
            Pseint,
            "Funcion r <- f(n)\nr <- azar(n)\nFinFuncion\nAlgoritmo a\nFinAlgoritmo",
        ),
    ] {
        assert!(!is_so(grammar, source), "{source}");
    }
    for (grammar, source) in [
        (
            Python,
            "import math\ndef f(v, m=None):\n return [math.pi * x for x in sorted(v)]",
        ),
        (
            C,
            "int *f(int v[], int *n);\nstatic int g(char *t) { return strlen(t); }",
        ),
        (
            Java,
            "class A { static int f(String t) { return Math.abs(t.length()); } }",
        ),
        (
            Rust,
            "fn f(n: i32) -> usize { let seen = vec![n]; seen.len() }",
        ),
    ] {
        assert!(is_so(grammar, source), "{source}");
    }
}

#[test]
fn each_word_is_found_on_its_line() {
    for (grammar, word, source) in [
        (
            Python,
            "recursion",
            "def par(n): return n == 0 or impar(n - 1)\ndef impar(n): return n != 0 and par(n - 1)\nprint(f'{par(4)}')",
        ),
        (
            Python,
            "recursion",
            "class A:\n    def f(self): self.f()\nA().f()",
        ),
        (Python, "loop", "v = 1\nprint([x for x in 'ab'])"),
        (Python, "for", "v = 1\nprint(sum(x for x in 'ab'))"),
        (Python, "import:math", "x = 1\nimport os, math as m"),
        (
            Python,
            "call:math.sqrt",
            "from math import sqrt as raiz\nraiz(2)",
        ),
        (Python, "call:sqrt", "import math as m\nm.sqrt(2)"),
        (Python, "call:sort", "v = []\nv.sort()"),
        (Python, "global", "def f():\n    global n\nf()"),
        (
            Python,
            "while",
            "def f():\n    while 1: pass\nlist(map(f, 'a'))",
        ),
        (Python, "function", "x = 1\ndef f(): pass\ndef main(): f()"),
        (C, "do-while", "int main() {\ndo {} while (0); }"),
        (C, "goto", "int main() {\ngoto x; x: ; }"),
        (
            C,
            "break",
            "int main() { switch (1) { case 1: for (;;)\nbreak; } }",
        ),
        (C, "array", "int main() {\nint v[3]; }"),
        (
            C,
            "global",
            "const int a = 1; int f(int);\nint *b = 0; int main() {}",
        ),
        (
            C,
            "import:math.h",
            "#include <stdio.h>\n#include <math.h>\nint main() {}",
        ),
        (
            C,
            "recursion",
            "int *f(int n) {\nreturn f(n); } int main() { f(1); }",
        ),
        (
            Cpp,
            "import:math",
            "#include <iostream>\n#include <cmath>\nint main() {}",
        ),
        (Cpp, "call:sort", "int main() {\nstd::sort(a, b); }"),
        (Cpp, "array", "int main() {\nstd::vector<int> v; }"),
        (
            Cpp,
            "for",
            "struct A { A() {\nfor (int x : v) {} } }; int main() { A a; }",
        ),
        (
            Java,
            "import:java.util.Arrays",
            "import java.util.*; class A { void main() {\nArrays.sort(v); } }",
        ),
        (
            Java,
            "recursion",
            "class A { int f(int n) {\nreturn A.f(n); } void main() { int f = f(1); } }",
        ),
        (
            Java,
            "global",
            "class A { static final int A = 1;\nstatic int n; }",
        ),
        (
            Java,
            "array",
            "class A { void main(String[] a) {\nvar v = new int[3]; } }",
        ),
        (Rust, "loop", "fn main() {\nloop {} }"),
        (
            Rust,
            "recursion",
            "fn f(n: u8) {\nprintln!(\"{:?}\", f(n)); } fn main() { f(1) }",
        ),
        (
            Rust,
            "call:std.cmp.max",
            "use std::cmp::{min, max as mayor};\nfn main() { mayor(1, 2); }",
        ),
        (
            Pseint,
            "do-while",
            "Algoritmo a\nRepetir\nHasta Que 1 = 1\nFinAlgoritmo",
        ),
        (
            Pseint,
            "call:RC",
            "Algoritmo a\nEscribir rc(4)\nFinAlgoritmo",
        ),
        (
            Pseint,
            "recursion",
            "Funcion F(n)\nf(n)\nFinFuncion\nAlgoritmo a\nF(1)\nFinAlgoritmo",
        ),
    ] {
        assert_eq!(
            verdict(grammar, source, None, word),
            (Some(2), true),
            "{word} in {source}"
        );
    }
}

#[test]
fn comments_strings_and_what_nothing_calls_never_count() {
    for (grammar, word, source) in [
        (
            Python,
            "loop",
            "# for x in v\nprint('while', \"\"\"\nfor x in v: pass\"\"\")",
        ),
        (Python, "import:math", "# import math\nmath = 'import math'"),
        (
            Python,
            "recursion",
            "def f(n): return f(n)\ndef g():\n    f = 1\n    return f\ng()",
        ),
        (
            Python,
            "recursion",
            "def append(v): v.append(1)\nappend([])",
        ),
        (
            Python,
            "function",
            "def main(): pass\ndef f(): pass\nmain()",
        ),
        (
            C,
            "goto",
            "int main() { puts(\"goto x;\"); /* goto x; */\n#if 0\ngoto x;\n#endif\n}",
        ),
        (
            C,
            "loop",
            "int suma(); int suma() { for (;;); } int main() { int suma = 0; return suma; }",
        ),
        (C, "array", "int main(int argc, char *argv[]) {}"),
        (
            Java,
            "recursion",
            "class A { int f(int n) { return f(n, 1); } int f(int n, int m) { return n; } void main() { f(1); } }",
        ),
        (
            Java,
            "recursion",
            "class A { boolean equals(A a) { return Objects.equals(a); } void main() { new A(); } }",
        ),
        (Rust, "while", "fn main() { let _ = \"while\"; } // while"),
        (
            Pseint,
            "for",
            "Algoritmo a\n// Para\nEscribir 'Para'\nFinAlgoritmo",
        ),
    ] {
        assert_eq!(
            verdict(grammar, source, None, word),
            (None, false),
            "{word} in {source}"
        );
    }
}

#[test]
fn a_doubtful_use_is_neither_accused_nor_missed() {
    for (grammar, word, source) in [
        (Python, "call:max", "def max(a, b): return a\nmax(1, 2)"),
        (Python, "array", "print(input() in ['s', 'n'])"),
        (Python, "do-while", "while True: break"),
        (
            C,
            "break",
            "int main() { while (1) switch (1) { case 1: break; } }",
        ),
        (C, "array", "int main() { char nombre[20]; }"),
        (
            C,
            "for",
            "#define REP(i, n) for (int i = 0; i < n; i++)\nint main() { REP(i, 3) f(i); }",
        ),
        (Java, "global", "class A { static Scanner teclado; }"),
        (
            Java,
            "recursion",
            "class A { int alto() { return hijo.alto(); } void main() { alto(); } }",
        ),
    ] {
        assert_eq!(
            verdict(grammar, source, None, word),
            (None, true),
            "{word} in {source}"
        );
    }
}

#[test]
fn a_rule_on_one_function_covers_what_it_calls_and_nothing_else() {
    let source = "import math\ndef f(n): return g(n)\ndef g(n):\n    while n: pass\ndef h(): return math.pi\nfor n in 'a': f(n)";
    assert_eq!(verdict(Python, source, Some("f"), "while"), (Some(4), true));
    assert_eq!(verdict(Python, source, Some("f"), "for"), (None, false));
    assert_eq!(
        verdict(Python, source, Some("f"), "import:math"),
        (None, false)
    );
    assert_eq!(
        verdict(Python, source, Some("h"), "import:math"),
        (Some(1), true)
    );
    assert_eq!(verdict(Python, source, Some("k"), "while"), (None, false));
}

#[test]
fn python_keeps_only_what_its_functions_need() {
    let source = "import sys\nsys.setrecursionlimit(5000)\nA = 2\nB = [A]\nB.append(3)\nn = int(input())\nm = n + 1\n\
        def f(x): return B, m, tabla\ndef g(): return {}\ntabla = g()\nr = f(1)\nif __name__ == '__main__':\n    f(2)\n";
    let kept = "import sys\nsys.setrecursionlimit(5000)\nA = 2\nB = [A]\nB.append(3)\npass\npass\n\
        def f(x): return B, m, tabla\ndef g(): return {}\ntabla = g()\npass\npass\n\n";
    assert_eq!(Python.without_main(source, &Default::default()), kept);
}

#[test]
fn a_source_may_nest_very_deeply() {
    let source = format!(
        "int main() {{ return {}1{}; }}",
        "(".repeat(20_000),
        ")".repeat(20_000)
    );
    assert_eq!(verdict(C, &source, None, "loop"), (None, false));
}
