//! What the reports say.

use serde_json::Value;

use crate::class::classroom::{RIGHT, RIGHT_IN_C, Ran};
use crate::support::fixtures;
use crate::support::workspace::{Workspace, caliz_with};

/// A program that answers the scripts `1` and `2` thus.
fn answering(first: &str, second: &str) -> String {
    format!("#!/bin/sh\nread n; if [ $n = 1 ]; then {first}; else {second}; fi\n")
}

fn mixed_class() -> Workspace {
    let class = Workspace::new();
    class
        .write("ex/uno/a.in", "1\n")
        .write("ex/uno/a.out", "Día 1\n")
        .write("ex/secret/b.in", "2\n")
        .write("ex/secret/b.out", "Día 2 tesoro\n")
        .write("subs/ana", answering("echo Día 1", "echo Día 2 tesoro"))
        .write("subs/bea", answering("echo dia 1", "echo Día 2 tesoro"))
        .write("subs/cai", answering("echo Día 1", "echo Día 3"))
        .write("subs/dan", answering("echo dia 1", "echo Día 3"))
        .write("subs/eli", answering("exit 3", "exit 3"))
        .write("subs/fer.c", "int main(void) { return }")
        .write("subs/gus.pdf", "%PDF");
    class
}

#[test]
fn the_sheet_keeps_build_logic_and_wording_apart() {
    let class = mixed_class();
    let ran = class.class(&[]);
    let expected = "\u{FEFF}student,outcome,score,build,logic,wording\n\
                    ana,passed,100,passed,passed,passed\n\
                    bea,wording,90,passed,passed,failed\n\
                    cai,wrong-answer,50,passed,failed,passed\n\
                    dan,wrong-answer,40,passed,failed,failed\n\
                    eli,crashed,0,passed,failed,\n\
                    fer,build-failed,0,failed,,\n\
                    gus,bad-submission,0,,,\n";
    assert_eq!(class.read("out/grades.csv"), expected.replace('\n', "\r\n"));
    insta::assert_snapshot!(ran.stdout, @r#"
    7 students: 7 graded, 0 unchanged
         1 passed
         1 wording
         1 crashed
         2 wrong-answer
         1 build-failed
         1 bad-submission
    If the assignment allows it, a key in exercise.toml would raise some scores:
         2 students (1 would reach 100) with compare = "results"
    See out/index.html, out/grades.csv, out/feedback
    "#);
}

#[test]
fn a_students_files_are_what_check_gives() {
    let class = mixed_class();
    class.class(&[]);
    for (student, entry) in [
        ("dan", "subs/dan"),
        ("fer", "subs/fer.c"),
        ("gus", "subs/gus.pdf"),
    ] {
        let feedback = class.read(format!("out/feedback/{student}.txt"));
        assert_eq!(feedback, class.feedback(&["ex", entry]));
        let mut result: Value =
            serde_json::from_str(&class.read(format!("out/results/{student}.json"))).unwrap();
        let fields = result.as_object_mut().unwrap();
        assert_eq!(fields.remove("student").unwrap(), student);
        assert_eq!(fields.remove("key").unwrap().as_str().unwrap().len(), 64);
        fields.remove("checksum").unwrap();
        fields.remove("prospects");
        fields.remove("answers");
        assert_eq!(result, class.check(&["ex", entry]).report);
    }
    // The page is the teacher's, and shows the code of those who knew the answer.
    let files = class.files("out").into_iter();
    for (name, bytes) in files.filter(|(name, _)| !name.ends_with("index.html")) {
        assert!(
            !String::from_utf8(bytes).unwrap().contains("tesoro"),
            "{name:?}"
        );
    }
}

#[test]
fn the_page_blames_a_rule_only_for_a_fault_of_logic() {
    let class = mixed_class();
    class.class(&["--lang", "en"]);
    let expected = [
        "2 secret cai dan",
        "1 right result, different text bea",
        "1 crashed eli",
        "1 build failed fer",
    ];
    assert_eq!(class.mistakes(), expected);
}

#[test]
#[ignore = "slow"]
fn one_fault_is_one_mistake_however_many_rules_it_breaks() {
    let class = Workspace::new();
    let unused = caliz_with(&[("int main(void) {", "int main(void) { int unused;")]);
    class
        .write("subs/ana.c", caliz_with(&[("AGE 17", "AGE 18")]))
        .write("subs/bea.c", unused);
    class.run(&["caliz", "subs", "--out", "out"]).ok();
    assert!(class.read("out/index.html").contains("<td class=\"echo\">"));
    assert!(
        class
            .read("out/index.html")
            .contains("<tr class=\"advice\"")
    );
    assert_eq!(class.mistakes(), ["1 edad ana", "1 no compila bea"]);
    assert_eq!(
        class.grades()[1][1..5],
        ["build-failed", "0", "failed", "passed"]
    );
}

#[test]
#[ignore = "slow"]
fn a_mistake_that_breaks_every_rule_does_not_swell_the_count_of_another() {
    let (class, wrong) = (Workspace::new(), fixtures().join("solutions/caliz/wrong"));
    for name in ["a", "b", "c", "d", "e"] {
        class.copy(wrong.join("counts-from-zero.c"), format!("subs/{name}.c"));
    }
    class.copy(wrong.join("negative-fuerza-accepted.c"), "subs/f.c");
    class.run(&["caliz", "subs", "--out", "out"]).ok();
    assert_eq!(
        class.mistakes(),
        ["5 veredicto a b c d e", "1 rango-fuerza f"]
    );
}

#[test]
fn the_machines_fault_is_no_grade_and_spares_the_others() {
    let class = Workspace::with_sum();
    class
        .write("subs/ana.c", RIGHT_IN_C)
        .write("subs/luis", RIGHT);
    class.class(&[]);
    std::fs::create_dir(class.path("bin")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", class.path("bin/sh")).unwrap();
    let mut without_gcc = class.cotejo(&["class", "ex", "subs", "--out", "out"]);
    Ran::of(without_gcc.env("PATH", class.path("bin"))).fails("ana: cannot find gcc");
    assert_eq!(class.grades()[0], ["ana", "", "", "", "", ""]);
    assert_eq!(class.outcomes()[1], "luis: passed");
    assert_eq!(class.names("out/results"), ["luis.json"]);
    assert_eq!(class.names("out/feedback"), ["luis.txt"]);
    assert!(class.read("out/index.html").contains("sin nota"));
}

#[test]
fn the_line_that_the_compiler_or_the_interpreter_names_is_marked() {
    let class = Workspace::with_sum();
    class
        .write("ex/exercise.toml", "source = 'suma.c'")
        .write("subs/ana/mi tp.c", "int main(void) {\r\n  return ana;\r\n}");
    class.class(&[]);
    assert!(
        class
            .read("out/index.html")
            .contains("<mark>  return ana;\n</mark><i>}")
    );
    class
        .write("ex/exercise.toml", "")
        .write("subs/bea.py", "a = 1\nprint(bea)\n")
        .write("subs/cai.psc", "Algoritmo a\nEscribir 1 +\nFinAlgoritmo\n");
    class.class(&[]);
    let page = class.read("out/index.html");
    let marked = page
        .split("<mark>")
        .skip(1)
        .flat_map(|rest| rest.lines().next());
    assert_eq!(
        Vec::from_iter(marked),
        ["  return ana;", "print(bea)", "Escribir 1 +"]
    );
}
