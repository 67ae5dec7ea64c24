//! `vpl_evaluate.cases`. The verdicts are those of VPL's evaluator.

use crate::import::{has_all, import, imported, shell, verdicts};
use crate::support::workspace::Workspace;

const FILE: &str = "vpl_evaluate.cases";

#[test]
fn the_expected_text_picks_the_comparison() {
    // What is expected, what is printed (as `printf` takes it), and the verdict.
    let table = [
        ("\"a b\"", r"a b\r\n", true),
        ("\"a b\"", r"a b\n\n", false),
        ("\"a b\n\"", "a b", false),
        ("*\"es 7\"", r"Dato: es 7\n", true),
        ("*\"es 7\"", "es 7.", false),
        ("Hola, MUNDO", "digo: hola mundo!", true),
        ("hola mundo", "hola mundo cruel", false),
        ("año", "AÑO", false),
        ("3 4.5", "x=3, y=4.5001", true),
        ("3 4.5", "x=3, y=4.501", false),
        ("3", "3.0", false),
        ("3", "es 3.", false),
        ("3.0", "3", true),
        ("0.0", "0.00001", true),
        ("5 3", "5 - 3", false),
        ("7", "Dato 1: 7", false),
        ("* 7", "Dato 1: 7", true),
        ("/^a.b$/", r"a\nb", true),
        ("/^a.b$/", r"a\nb\n", false),
        ("/^B$/im", r"a\nb\n", true),
        (r"/a\d[\.]/", r"ad\\", true),
        ("/a..o/", "año", true),
        ("/a+/", "b", false),
        ("/^a/", r"(?s-u)^a\n", false),
        ("1 2\noutput=/x/\noutput=tres", "son TRES", true),
        ("1 2\noutput=/x/\noutput=tres", "x", true),
        ("1 2\noutput=/x/\noutput=tres", "1", false),
    ];
    let cases = table.map(|(wanted, printed, _)| {
        format!("case=\nprogram arguments='{printed}'\noutput={wanted}\n")
    });
    let (workspace, _) = imported(FILE, &cases.concat(), &[]);
    let found = verdicts(&shell(&workspace, "printf \"$1\""));
    assert_eq!(found.len(), table.len());
    for (row, found) in table.iter().zip(found) {
        assert_eq!(row.2, found, "{row:?}");
    }
}

#[test]
fn values_go_on_over_lines_until_a_key_or_a_terminator() {
    let text = "Case = ../Año 1\r\nINPUT = 1\r\nx=2\r\nOutput=\"a\r\nb\"\r\n\
                case=b\ninput end=FIN\ninput=1\noutput=2FIN\noutput=3\nvariation=x\n";
    let (workspace, said) = imported(FILE, text, &[]);
    assert_eq!(workspace.read("ex/01-año-1.in"), " 1\nx=2\n");
    assert_eq!(workspace.read("ex/01-año-1.out"), "a\nb");
    assert_eq!(workspace.read("ex/02-b.in"), "1\noutput=2");
    has_all(&said, &["cases:11: as in VPL, this line is no key"]);
}

#[test]
fn either_the_output_or_the_exit_code_passes() {
    let text = "case=\noutput=1\ncase=\nexpected exit code=3\noutput=1\n\
                case=\nexpected exit code=3\noutput=2\ncase=\nexpected exit code=3\n";
    let (workspace, _) = imported(FILE, text, &[]);
    let of = |script| verdicts(&shell(&workspace, script));
    assert_eq!(of("echo 1; exit 5"), [true, true, false, false]);
    assert_eq!(of("exit 3"), [false, true, true, true]);
    assert_eq!(of("echo 1; kill -ABRT $$"), [false; 4]);
}

#[test]
fn each_failure_takes_its_reduction_off_the_grade() {
    let text = "case=\noutput=/a/\ngrade reduction=100%\ncase=\noutput=/b/\ngrade reduction=2\n\
                case=\noutput=/c/\ngrade reduction=60%\ncase=\noutput=/d/\n";
    let (workspace, _) = imported(FILE, text, &["--max-grade=20"]);
    for (printed, score) in [
        ("abcd", 100.0),
        ("bcd", 0.0),
        ("acd", 90.0),
        ("abc", 75.0),
        ("a", 5.0),
        ("", 0.0),
    ] {
        let report = shell(&workspace, &format!("echo {printed}")).report;
        let rules = report["rules"].as_array().unwrap().iter();
        let sum: f64 = rules.map(|rule| rule["score"].as_f64().unwrap()).sum();
        assert!(
            report["score"] == score && (sum - score).abs() < 0.001,
            "{report}"
        );
    }
}

#[test]
fn what_is_not_kept_is_named_by_its_line() {
    let text = "case=a\nprogram to run=/bin/touch\noutput=1\ncase=b\nvariation=B\noutput=1\n\
                case=c\noutput=/(a)\\1/\ncase=d\ncolour=red\nfail message=Revisa el cero\ninput=4321\noutput=1\n";
    let (workspace, said) = imported(FILE, text, &["--partial"]);
    let notes = [
        "cases:2: the case is left out: it runs /bin/touch",
        "cases:5: the case is left out: it needs --variation B",
        "cases:8: the case is left out: backreferences",
        "cases:10: this line has no key",
    ];
    has_all(&said, &notes);
    has_all(&said, &["Imported 1 of 4 cases"]);
    has_all(&workspace.read("ex/exercise.toml"), &notes);
    let feedback = workspace.feedback(&["ex", "--", "true"]);
    assert!(
        feedback.contains("Revisa el cero") && !feedback.contains("4321"),
        "{feedback}"
    );
    has_all(
        &imported(FILE, text, &["--variation=b", "--partial"]).1,
        &["2 of 4"],
    );
}

#[test]
fn the_cases_of_other_variations_are_no_loss_once_one_is_chosen() {
    let text = "case=\noutput=0\ncase=\nvariation=A\noutput=1\ncase=\nvariation=B\noutput=2\n";
    has_all(&imported(FILE, text, &["--variation=a"]).1, &["2 of 2"]);
    for options in [&[][..], &["--variation=typo"]] {
        let (code, said) = import(&Workspace::new(), FILE, text, options);
        assert_eq!(code, 2, "{said}");
        has_all(&said, &["needs --variation A"]);
    }
}

#[test]
fn a_no_break_space_before_a_value_is_named() {
    let text = "case=a\noutput=1\ncase=b\noutput =\u{A0}\"2\"\n";
    let (code, said) = import(&Workspace::new(), FILE, text, &[]);
    assert_eq!(code, 2);
    has_all(&said, &["cases:4:", "no-break space"]);
}
