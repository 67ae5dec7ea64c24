//! The students of a class share a JVM and a compiler, and none can tell.

use std::fs;

use crate::warm::{TELL, counting, counts};

fn program(members: &str, answer: &str) -> String {
    format!(
        "public class Main {{ {members}
            public static void main(String[] words) {{
                int n = new java.util.Scanner(System.in).nextInt();
                System.out.println({answer});
            }} }}"
    )
}

#[test]
#[ignore = "slow"]
fn a_class_gets_the_results_of_cold_builds_and_cold_runs() {
    let files = counting();
    let helper = "class Helper { static int one = 1; }";
    files
        .write("subs/a/Main.java", program("", "n + Helper.one++"))
        .write("subs/a/Helper.java", helper)
        // It would build if the files or the classes of the student before were still there.
        .write("subs/b/Main.java", program("", "n + Helper.one"))
        .write(
            "subs/c/Main.java",
            program("static int one = 2;", "n + one"),
        )
        .write("subs/d/Main.java", program("int año = \"ñ\";", "n +"))
        .write(
            "subs/e/Main.java",
            program("", "n + 1").replace("public static", "static"),
        )
        .write(
            "subs/f/Main.java",
            program("static int one = 1 / 0;", "n + one"),
        )
        .write("subs/g/Main.java", program("", "n + 1"));
    fs::create_dir(files.path("tmp")).unwrap();
    let grade = |out: &str, more: &[&str]| {
        let mut class = files.cotejo(&["class", "ex", "subs", "--jobs=1", "--out", out]);
        class
            .args(more)
            .env(TELL, "1")
            .env("TMPDIR", files.path("tmp"));
        let said = class
            .timeout(crate::support::PATIENCE * 5)
            .assert()
            .success();
        let results = "abcdefg"
            .chars()
            .map(|name| files.read(format!("{out}/results/{name}.json")));
        let said = String::from_utf8_lossy(&said.get_output().stderr).into_owned();
        (results.collect::<Vec<_>>(), said)
    };
    let ((warm, said), (cold, _)) = (grade("warm", &[]), grade("cold", &["--cold"]));
    assert_eq!(warm, cold);
    assert!(warm[1].contains("cannot find symbol"), "{}", warm[1]);
    // Only the first student's cases wait for a JVM.
    assert!(counts(&said).any(|count| count == 6), "{said}");
    assert_eq!(fs::read_dir(files.path("tmp")).unwrap().count(), 0);
}
