//! C and C++ get the same grade and the same help from an old compiler and a new one.

use std::process::Command;

use crate::support::workspace::{Checked, Workspace};

const OWN_COMMAND: &str = "source = 'a.c'\nbuild = ['gcc', 'a.c', '-o', 'a']\nrun = ['./a']";

/// Grades `source` on one case, whose script is `3 4` and whose golden is `7`.
fn graded(settings: &str, name: &str, source: &str) -> Checked {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/exercise.toml", settings)
        .write(name, source);
    workspace.check(&["ex", name])
}

/// The gcc that is first in `PATH`.
fn real_gcc() -> String {
    let found = Command::new("sh").args(["-c", "command -v gcc"]).output();
    String::from_utf8(found.unwrap().stdout)
        .unwrap()
        .trim()
        .into()
}

/// Grades `a.c` with the workspace's `sdk/bin` first in `PATH`.
fn check_with_sdk(workspace: &Workspace) -> Checked {
    let gcc = real_gcc();
    let installation = gcc.strip_suffix("/bin/gcc").filter(|path| !path.is_empty());
    let path = format!("{}:/usr/bin:/bin", workspace.path("sdk/bin").display());
    let mut cotejo = workspace.cotejo(&["check", "--format=json", "ex", "a.c"]);
    cotejo.args(["--allow-read", installation.unwrap_or("/usr")]);
    Checked::from_run(cotejo.env("PATH", path))
}

#[test]
fn c_as_older_books_teach_it_passes_with_any_gcc() {
    for source in [
        "int main(void) { system(\"true\"); puts(\"7\"); }",
        "int main(void) { show(add(3, 4)); }\nint add(int a, int b) { return a + b; }\nvoid show(int n) { printf(\"%d\\n\", n); }",
        "main() { puts(\"7\"); }",
        "int main(void) { char line[99]; gets(line); printf(\"%d\\n\", line[0] + line[2] - 2 * '0'); }",
        "typedef enum {false, true} bool;\nint main(void) { bool yes = true; printf(\"%d\\n\", 6 + yes); }",
    ] {
        for settings in ["", OWN_COMMAND] {
            graded(settings, "a.c", &format!("#include <stdio.h>\n{source}")).is("passed");
        }
    }
}

#[test]
fn c23_builds_wherever_the_compiler_alone_builds_it() {
    let source = "#include <stdio.h>\nint main() { bool yes = true; auto half = 3.5; printf(\"%g\\n\", 2 * half * yes); }";
    let workspace = Workspace::with_sum();
    let mut gcc = Command::new("gcc");
    gcc.arg("a.c")
        .current_dir(workspace.write("a.c", source).root());
    let is_known = gcc.output().unwrap().status.success();
    let outcome = if is_known { "passed" } else { "build-failed" };
    workspace.check(&["ex", "a.c"]).is(outcome);
}

#[test]
fn a_failed_build_shows_the_students_error_and_none_of_the_dialects() {
    let source = "typedef enum {false, true} bool;\nint main(void) { return nada; }";
    let checked = graded("", "a.c", source);
    let feedback = checked.is("build-failed").says("nada").feedback();
    assert!(
        !feedback.contains("bool") && !feedback.contains("permissive"),
        "{feedback}"
    );
}

#[test]
fn an_exercises_werror_refuses_old_c_and_its_logic_is_still_checked() {
    let settings = OWN_COMMAND.replace("'-o'", "'-std=c99', '-Werror', '-o'");
    let checked = graded(&settings, "a.c", "int main(void) { puts(\"7\"); }");
    assert_eq!(checked.is("build-failed").report["score"], 0.0);
    assert_eq!(checked.case_outcomes(), ["passed"]);
}

#[test]
fn old_c_is_searched_for_memory_faults_too() {
    let source = "typedef enum {false, true} bool;\nmain() {\nint suma; suma += 7; printf(\"%d\\n\", suma); }";
    for settings in ["", "sanitize = true"] {
        graded(settings, "a.c", source)
            .is("wrong-answer")
            .says("línea 3 de a.c, tu programa puede usar la variable «suma»");
    }
}

#[test]
#[ignore = "slow"]
fn old_c_as_a_reference_has_mutants() {
    let workspace = Workspace::new();
    let source = "typedef enum {false, true} bool;\nmain() { int a = 0; scanf(\"%d\", &a); printf(\"%d\\n\", a); }";
    workspace
        .write("ex/r.c", source)
        .write("ex/exercise.toml", "reference = 'r.c'")
        .write("ex/a.gen", "{1..3}");
    let run = workspace.cotejo(&["generate", "ex"]).output().unwrap();
    let said = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    assert!(run.status.success() && said.contains("mutants"), "{said}");
    assert!(!said.contains("sanitizers"), "{said}");
}

#[test]
fn a_program_with_cin_and_cout_passes_confined() {
    let source = "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b << std::endl; }";
    graded("", "a.cpp", source).is("passed");
}

#[test]
fn a_program_loads_the_libraries_of_a_compiler_outside_usr() {
    let workspace = Workspace::with_sum();
    workspace
        .write("sdk/lib/seven.c", "int seven(void) { return 7; }")
        .write(
            "a.c",
            "#include <stdio.h>\nint seven(void);\nint main(void) { printf(\"%d\\n\", seven()); }",
        );
    let lib = workspace.path("sdk/lib");
    let mut gcc = Command::new("gcc");
    gcc.args(["-shared", "-fPIC", "seven.c", "-o", "libseven.so"]);
    assert!(gcc.current_dir(&lib).status().unwrap().success());
    // The system's gcc notes no folder of libraries in a program, as one built from source does not.
    let wrapper = format!("exec /usr/bin/gcc \"$@\" -L{} -lseven", lib.display());
    check_with_sdk(workspace.script("sdk/bin/gcc", &wrapper)).is("passed");
}

#[test]
fn a_support_header_is_found_between_angle_brackets_and_hides_none_of_the_systems() {
    for (name, header) in [
        ("a.c", "curso.h"),
        ("a.cpp", "curso.h"),
        ("a.c", "lib/curso.h"),
    ] {
        let workspace = Workspace::with_sum();
        let support = header.split('/').next().unwrap();
        let source =
            format!("#include <stdio.h>\n#include <{header}>\nint main(void) {{ puts(SUM); }}");
        workspace
            .write("ex/exercise.toml", format!("support = ['{support}']"))
            .write(format!("ex/{header}"), "#define SUM \"7\"")
            .write("s/stdio.h", "#error not the system's")
            .write(format!("s/{name}"), source);
        workspace.check(&["ex", "s"]).is("passed");
    }
}

#[test]
#[ignore = "slow"]
fn a_variable_that_is_never_set_fails_on_any_machine_and_is_named() {
    for (variable, line) in [
        (
            "menor",
            "int menor; if (n < menor) menor = n; return menor;",
        ),
        ("suma", "int suma; suma += n; return suma;"),
    ] {
        let source = format!(
            "#include <stdio.h>\nint f(int n) {{\n{line}\n}}\nint main(void) {{ printf(\"%d\\n\", f(7)); }}"
        );
        for name in ["a.c", "a.cpp"] {
            graded("", name, &source).is("wrong-answer").says(&format!(
                "línea 3 de {name}, tu programa puede usar la variable «{variable}»"
            ));
        }
    }
}

#[test]
#[ignore = "slow"]
fn an_unset_variable_that_the_pattern_suits_fails_with_text_in_it() {
    for body in [
        "int n, mayor; while (scanf(\"%d\", &n) == 1) if (n + 3 > mayor) mayor = n + 3; printf(\"%d\\n\", mayor);",
        "char s[20]; int n = 7; fgets(s, 20, stdin); for (int i = 0; i < 20; i++) n += s[i] == 'e'; printf(\"%d\\n\", n);",
    ] {
        let source = format!("#include <stdio.h>\nint main(void) {{ {body} }}");
        for name in ["a.c", "a.cpp"] {
            graded("", name, &source)
                .is("wrong-answer")
                .says("sin haberle dado un valor");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_program_too_slow_to_have_its_large_array_filled_at_each_call_passes() {
    let source = "#include <stdio.h>\nint one(void) { char s[1 << 20]; s[0] = 1; return s[0]; }\n\
        int main(void) { int n = 0; while (n < 7000000) n += one(); printf(\"%d\\n\", n / 1000000); }";
    graded("[limits]\ncpu_seconds = 0.5", "a.c", source).is("passed");
}

#[test]
fn a_compiler_that_cannot_fill_unset_variables_still_builds() {
    let workspace = Workspace::with_sum();
    let wrapper = format!(
        "for word; do case $word in -ftrivial*)\n\
         echo \"gcc: error: unrecognized command-line option '$word'\" >&2; exit 1;; esac; done\n\
         exec {} \"$@\"",
        real_gcc()
    );
    workspace
        .script("sdk/bin/gcc", &wrapper)
        .write("a.c", crate::check::c_main("puts(\"7\");"));
    check_with_sdk(&workspace).is("passed");
}

#[test]
#[ignore = "slow"]
fn a_misused_vector_or_a_missing_return_is_told_with_the_students_line() {
    for (line, cause) in [
        (
            "int f() { std::vector<int> v(2); return v[2]; }",
            "se sale de los límites",
        ),
        (
            "int f() { }",
            "tiene una función que termina sin devolver un valor",
        ),
        // An old library meets a null pointer here, and a new one checks for the empty vector.
        ("int f() { std::vector<int> v; return v.front(); }", ""),
    ] {
        let source = format!(
            "#include <iostream>\n#include <vector>\n{line}\nint main() {{ std::cout << f() << \"!\\n\"; }}"
        );
        let checked = graded("", "a.cpp", &source);
        checked.says(&format!("En la línea 3 de a.cpp, tu programa {cause}"));
        let feedback = checked.feedback();
        assert_eq!(checked.report["score"], 0.0);
        assert!(
            !feedback.contains("_Tp") && !feedback.contains("stl_vector"),
            "{feedback}"
        );
    }
}

#[test]
fn a_programs_own_abort_is_no_memory_fault() {
    let checked = graded(
        "",
        "a.cpp",
        "#include <assert.h>\nint main(void) { assert(0); }",
    );
    assert_eq!(checked.is("crashed").report["notes"], serde_json::json!([]));
}

#[test]
fn a_reference_that_reads_an_unset_variable_makes_no_goldens() {
    let workspace = Workspace::new();
    let source = "#include <stdio.h>\nint main(void) { int suma; printf(\"%d\\n\", suma); }";
    workspace
        .write("ex/r.c", source)
        .write("ex/exercise.toml", "reference = 'r.c'")
        .write("ex/a.gen", "{1..3}");
    workspace.cotejo(&["generate", "ex"]).assert().code(2);
}

#[test]
#[ignore = "slow"]
#[cfg(target_os = "linux")]
fn a_hard_limit_is_blamed_only_where_it_was_reached() {
    crate::check::users::as_each_user(|user| {
        let check = |limit: &str, name: &str, source: &str| {
            user.files.write(name, source);
            let script = format!("ulimit {limit} && exec ./cotejo check --format=json ex {name}");
            let mut shell = user.command("sh");
            shell.args(["-c", &script]);
            Checked::from_run(&mut shell.into())
        };
        // In blocks of 512 bytes: VPL's 32 MiB, and 1 MiB.
        let (vpl, small) = ("-f 65536", "-f 2048");
        for limit in [vpl, "-n 256", "-t 9"] {
            check(limit, "a.c", "int main(void) { return }").is("build-failed");
        }
        check(vpl, "a.c", "#error File too large").is("build-failed");
        check(vpl, "a.c", "int main(void) { return 1; }").is("crashed");
        check(vpl, "a.py", "1 / 0").is("crashed");
        check(vpl, "a.py", "while True: print(7)").is("output-limit");
        for (name, source) in [
            (
                "a.c",
                "char table[2 << 20] = {1};\nint main(void) { puts(\"7\"); }",
            ),
            ("a.py", "open('f', 'wb').write(bytes(2 << 20))\nprint(7)"),
        ] {
            let checked = check(small, name, source);
            // Root may be able to lift the limit.
            if !(user.is_root() && checked.code == Some(0)) {
                checked.is_refused("ulimit -f");
            }
        }
    });
}
