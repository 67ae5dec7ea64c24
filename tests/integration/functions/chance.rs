//! References that draw random numbers, recorded under a seed.

use super::made_from;

fn python(secret: &str, higher: &str) -> String {
    format!(
        "import random\nsecreto = {secret}\nintentos = 1\nn = int(input('Número: '))\nwhile n != secreto:\n    \
         print('Es mayor' if {higher} else 'Es menor')\n    intentos += 1\n    n = int(input('Número: '))\nprint('Intentos:', intentos)\n"
    )
}

fn c(secret: &str, higher: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) {{ srand(time(NULL)); int secreto = {secret}, n, intentos = 0;\n\
         do {{ printf(\"Número: \"); if (scanf(\"%d\", &n) != 1) return 1; intentos++; if (n != secreto) puts({higher} ? \"Es mayor\" : \"Es menor\"); }}\n\
         while (n != secreto);\nprintf(\"Intentos: %d\\n\", intentos); }}\n"
    )
}

#[test]
#[ignore = "slow"]
fn a_guessing_game_in_python_is_set_with_one_command() {
    let workspace = made_from(
        "r.py",
        &python("random.randint(1, 10)", "n < secreto"),
        &["--ask", "{1..10}"],
    );
    assert!(
        workspace
            .read("ex/casos/001.seed")
            .trim()
            .parse::<u64>()
            .is_ok()
    );
    let check = |secret, higher| {
        workspace
            .write("a.py", python(secret, higher))
            .check(&["ex", "a.py"])
    };
    for secret in [
        "random.randint(1, 10)",
        "random.randrange(10) + 1",
        "random.choice(range(1, 11))",
    ] {
        check(secret, "secreto > n").is("passed");
    }
    check("random.randint(1, 10)", "n > secreto").is("wrong-answer");
    let otherwise = check("int(random.random() * 10) + 1", "n < secreto");
    otherwise
        .is("wording")
        .says("números al azar de otra manera");
    assert!(otherwise.report["rules"][0]["doubt"].is_array());
    assert!(
        check("int(random.random() * 10) + 1", "n > secreto").report["score"].as_f64() < Some(20.0)
    );
}

#[test]
#[ignore = "slow"]
fn a_guessing_game_in_c_is_set_with_one_command() {
    let workspace = made_from(
        "r.c",
        &c("rand() % 10 + 1", "n < secreto"),
        &["--ask", "{1..10}"],
    );
    let last_guess = |number| {
        workspace
            .read(format!("ex/casos/{number:03}.in"))
            .lines()
            .last()
            .map(String::from)
    };
    assert_eq!(
        (1..=100)
            .map(last_guess)
            .collect::<std::collections::HashSet<_>>()
            .len(),
        10,
        "each secret comes up"
    );
    let check = |secret, higher| {
        workspace
            .write("a.c", c(secret, higher))
            .check(&["ex", "a.c"])
    };
    check("1 + rand() % 10", "secreto > n").is("passed");
    check("1 + rand() % 10", "n > secreto").is("wrong-answer");
    check("7", "n < secreto").is("wrong-answer");
    check("1 + rand() / (RAND_MAX / 10 + 1)", "n < secreto").is("wording");
    workspace
        .write("a.py", python("random.randint(1, 10)", "n < secreto"))
        .check(&["ex", "a.py"])
        .is("wording");
}

#[test]
#[ignore = "slow"]
fn a_die_in_java_is_recorded_under_its_seed() {
    let java = |throw: &str| {
        format!(
            "public class Dado {{ public static void main(String[] a) {{ System.out.println({throw}); }} }}"
        )
    };
    let workspace = super::to_generate(
        "Dado.java",
        &java("new java.util.Random().nextInt(6) + 1"),
        "casos.gen",
        "{eof}",
    );
    workspace.write(
        "ex/exercise.toml",
        "reference = \"Dado.java\"\n[generate]\ndraws = 10\ncases = 6\n",
    );
    workspace.cotejo(&["generate", "ex"]).assert().success();
    workspace
        .write("Dado.java", java("1 + new java.util.Random().nextInt(6)"))
        .check(&["ex", "Dado.java"])
        .is("passed");
}
