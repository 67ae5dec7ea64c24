//! Calls that are drawn from a pattern, recorded, shrunk and tried on mutants.

use super::{generated, made_from, to_generate};

const PROMEDIO: &str =
    "def promedio(notas):\n    return sum(notas) / len(notas)\n\nprint(promedio(eval(input())))\n";
const NOTAS: &str = "promedio([{-9..9}{repeat 0..9}, {-9..9}{end}])";

#[test]
#[ignore = "slow"]
fn one_command_sets_a_function_for_every_language() {
    let workspace = made_from("ref.py", PROMEDIO, &["--calls", NOTAS]);
    workspace.check(&["ex", "ref.py"]).is("passed");
    let c = "float promedio(int v[], int n) { TYPE s = 0; for (int i = 0; i < n; i++) s += v[i]; return s / n; }";
    workspace
        .write("a.c", c.replace("TYPE", "float"))
        .check(&["ex", "a.c"])
        .is("passed");
    let checked = workspace
        .write("a.c", c.replace("TYPE", "int"))
        .check(&["ex", "a.c"]);
    checked
        .is("wrong-answer")
        .says("debía devolver `0.5` y devuelve `0.0`");
    assert!(
        ["promedio([0, 1])\n", "promedio([1, 0])\n"]
            .contains(&checked.report["counterexample"].as_str().unwrap())
    );
    workspace.cotejo(&["strength", "ex"]).assert().success();
}

#[test]
#[ignore = "slow"]
fn each_line_is_a_call_and_a_procedure_may_use_its_own_words() {
    let reference = "def ordenar(v):\n    v.sort()\ndef informar(n):\n    print('El doble de', n, 'es', 2 * n)\n";
    let workspace = made_from(
        "ref.py",
        reference,
        &[
            "--calls",
            "ordenar([{repeat 0..5}{0..9}, {end}])",
            "--calls",
            "informar({3..99})",
        ],
    );
    let check = |source| workspace.write("a.py", source).check(&["ex", "a.py"]);
    check("def ordenar(v):\n    v[:] = sorted(v)\n    return v\ndef informar(n): print('Doble:', n + n)").is("passed");
    check("def ordenar(v): v = sorted(v)\ndef informar(n): print('Doble:', n + n)")
        .is("wrong-answer")
        .says("`ordenar([1, 0])` debía dejar `[0, 1]`");
    check("def ordenar(v): v.sort()\ndef informar(n): print('Doble:', n * n)")
        .is("wrong-answer")
        .says("informar(3)");
}

#[test]
#[ignore = "slow"]
fn a_reference_that_cannot_answer_a_call_is_the_teachers_error() {
    for (name, reference, pattern, cause) in [
        (
            "r.py",
            PROMEDIO,
            "promedio([{repeat 0..3}{1..9}, {end}])",
            "raises ZeroDivisionError, which its source does not name, on this call:\n  |     promedio([])",
        ),
        ("r.py", PROMEDIO, "media([{1..9}])", "has no function media"),
        (
            "r.py",
            PROMEDIO,
            "promedio([{1..9} {1..9}])",
            "which is no call (column 13: expected a comma or ])",
        ),
        (
            "r.py",
            "def f(n): return range(n)",
            "f({1..9})",
            "returns a <range>",
        ),
        (
            "r.py",
            PROMEDIO,
            "{1..9}",
            "line 1, column 1: each line is a call",
        ),
        (
            "r.c",
            "struct p { int n; };\nint f(struct p p) { return p.n; }",
            "f({1..9})",
            "write a driver of your own",
        ),
    ] {
        let refused = to_generate(name, reference, "f.calls", pattern)
            .cotejo(&["generate", "ex"])
            .assert()
            .code(2);
        let said = String::from_utf8_lossy(&refused.get_output().stderr).into_owned();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
#[ignore = "slow"]
fn an_error_that_the_reference_raises_is_a_result_and_a_quote_spoils_no_draw() {
    let reference = "def primera(t):\n    if not t:\n        raise ValueError\n    return t[0]\n";
    let workspace = generated(
        "r.py",
        reference,
        "f.calls",
        "primera(\"{repeat 0..4}{\" \"..~}{end}\")",
    );
    let checked = workspace
        .write("a.py", "def primera(t): return t[:1]")
        .check(&["ex", "a.py"]);
    checked.says("`primera(\"\")` debía lanzar `ValueError` y devuelve `\"\"`.");
}

#[test]
#[ignore = "slow"]
fn record_writes_the_value_of_a_typed_call() {
    let workspace = to_generate(
        "r.py",
        PROMEDIO,
        "a mano/1.call",
        "\u{FEFF}promedio([1, 2])\r\n\r\n",
    );
    workspace
        .check(&["ex", "ex/r.py"])
        .is_refused("a mano/1.call has no result");
    workspace.cotejo(&["record", "ex"]).assert().success();
    assert_eq!(workspace.read("ex/a mano/1.value"), "1.5\n");
    workspace
        .write("a.py", PROMEDIO)
        .check(&["ex", "a.py"])
        .is("passed");
}

#[test]
fn a_hidden_call_is_not_shown_however_it_is_spaced() {
    let workspace = to_generate(
        "r.py",
        "def s(a, b): return a + b",
        "f.calls",
        "s({1..9}, {1..9})",
    );
    workspace
        .write("ex/f/1.call", "s(5, 6)")
        .write("ex/f/1.value", "11")
        .write("ex/secret/1.call", "s(1,1)")
        .write("ex/secret/1.value", "2");
    let checked = workspace
        .write("a.py", "def s(a, b): return 0")
        .check(&["ex", "a.py"]);
    assert!(
        !checked
            .says("debía devolver `3`")
            .feedback()
            .contains("s(1, 1)")
    );
}

#[test]
fn record_keeps_a_value_that_the_reference_cannot_give() {
    let workspace = to_generate("r.py", PROMEDIO, "1.call", "media([4])");
    workspace
        .write("ex/1.value", "4")
        .cotejo(&["record", "ex"])
        .assert()
        .code(2);
    assert_eq!(workspace.read("ex/1.value"), "4");
}
