//! How an exercise's files were saved and named changes no grade in silence.

use crate::check::c_main;
use crate::support::workspace::Workspace;

/// As Notepad, PowerShell or a Mac would save `text`, each with the words that name it.
fn forms(text: &str) -> [(Vec<u8>, &'static str); 5] {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{crlf}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [
        (crlf.into(), "CRLF"),
        (marked.into(), "CRLF"),
        (utf16, "UTF-16"),
        (text.replace('ñ', "n\u{303}").into(), "decomposed"),
        (text.chars().map(|c| c as u8).collect(), "Windows-1252"),
    ]
}

#[test]
#[ignore = "slow"]
fn scripts_and_goldens_pass_a_right_program_however_they_were_saved_and_the_teacher_is_told_once() {
    let workspace = Workspace::new();
    let greets =
        r#"char s[99]; fgets(s, 99, stdin); s[strcspn(s, "\n")] = 0; printf("Año de %s.\n", s);"#;
    workspace.write("s.c", c_main(greets));
    for ((script, form), (golden, _)) in forms("Íñigo\n").iter().zip(forms("Año de Íñigo.\n"))
    {
        workspace
            .write("ex/a.in", script)
            .write("ex/a.out", "Año de Íñigo.\n")
            .write("ex/b.in", "Íñigo\n")
            .write("ex/b.out", golden);
        let warnings = &workspace.check(&["ex", "s.c"]).is("passed").stderr.clone();
        assert_eq!(warnings.lines().count(), 1, "{warnings}");
        assert!(warnings.contains("a.in") && warnings.contains(form));
    }
}

#[test]
fn a_case_that_passes_byte_for_byte_still_does_and_keep_bytes_allows_nothing_else() {
    for (bytes, _) in forms("año\n") {
        let workspace = Workspace::new();
        let count = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes).len();
        workspace
            .write("ex/in.in", &bytes)
            .write("ex/in.out", format!("{count}\n"))
            .write("ex/out.in", "")
            .write("ex/out.out", &bytes)
            .write("bytes", &bytes);
        let check = |case, command: &[&str]| {
            workspace.check(&[&["ex", "--case", case, "--"], command].concat())
        };
        check("in", &["wc", "-c"]).is("passed");
        check("out", &["cat", "bytes"]).is("passed");

        workspace
            .write("ex/exercise.toml", "keep_bytes = true")
            .write("ex/in.out", "año\n");
        assert_eq!(check("out", &["cat", "bytes"]).is("passed").stderr, "");
        assert_eq!(check("out", &["echo", "año"]).code, Some(1));
        assert_eq!(check("in", &["cat"]).code, Some(1));
    }
}

#[test]
fn a_golden_in_another_encoding_still_requires_its_phrases() {
    let workspace = Workspace::with_sum();
    workspace.write(
        "ex/exercise.toml",
        "compare = 'phrases'\nphrases = ['Año {n}']",
    );
    for (golden, _) in forms("Año 7\n") {
        workspace.write("ex/a.out", golden);
        workspace
            .check(&["ex", "--", "echo", "> Año 7"])
            .is("passed");
        workspace.check(&["ex", "--", "echo"]).is("wrong-answer");
    }
}

#[test]
fn a_misnamed_part_of_an_exercise_is_refused_by_name() {
    for file in [
        "b.in.txt",
        "g/b.IN.TXT",
        "a.status.txt",
        "a.alt1.out.txt",
        "a.Before/datos",
        "Exercise.toml",
        "exercise.toml.txt",
    ] {
        let workspace = Workspace::with_sum();
        workspace.write(format!("ex/{file}"), "");
        workspace.check(&["ex", "--", "echo", "7"]).is_refused(file);
    }
    let workspace = Workspace::with_sum();
    for file in ["a.out.txt", "notas.txt", "exercise.toml~", "Cargo.toml"] {
        workspace.write(format!("ex/{file}"), "");
    }
    let checked = workspace.check(&["ex", "--", "echo", "7"]);
    assert_eq!(checked.is("passed").stderr, "");
}

#[test]
fn settings_that_are_not_read_are_named() {
    for file in ["vpl_evaluate.cases", "ejercicio.toml"] {
        let workspace = Workspace::with_sum();
        workspace.write(format!("ex/{file}"), "");
        let checked = workspace.check(&["ex", "--", "echo", "7"]);
        assert!(checked.is("passed").stderr.contains(file));
        workspace.write(format!("alone/{file}"), "");
        workspace.check(&["alone", "--", "true"]).is_refused(file);
    }
}

#[test]
fn a_folder_is_hidden_whatever_its_capitals_and_however_its_accents_are_written() {
    for (folder, group) in [
        ("Secret", None),
        ("ca\u{301}lculo", Some("cálculo")),
        ("cálculo", Some("ca\u{301}lculo")),
    ] {
        let workspace = Workspace::new();
        let group = group.map(|name| format!("[[group]]\nname = '{name}'\nvisibility = 'hidden'"));
        workspace
            .write("ex/exercise.toml", group.unwrap_or_default())
            .write(format!("ex/{folder}/1.in"), "zorro\n")
            .write(format!("ex/{folder}/1.out"), "nutria\n");
        let checked = workspace.check(&["ex", "--", "cat"]);
        let report = checked.is("wrong-answer").report.to_string();
        assert!(!report.contains("zorro") && !report.contains("nutria"));
    }
}
