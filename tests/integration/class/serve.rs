//! `class --serve`: who may change what, and that nothing is lost. The page in a browser is in `tests/browser`.

use std::collections::HashMap;

use serde_json::json;

use crate::class::classroom::{NO_NEGATIVES, RIGHT};
use crate::class::server::Server;
use crate::support::workspace::Workspace;

const FILE: &str = "out/adjustments.csv";

/// Ana gets 100, and the other two 50 for one mistake.
fn three() -> Workspace {
    let class = Workspace::new();
    class
        .with_signs("ex")
        .write("subs/Ana", RIGHT)
        .write("subs/Bea", NO_NEGATIVES)
        .write("subs/Cai", NO_NEGATIVES);
    class
}

#[test]
fn a_request_without_the_secret_or_from_elsewhere_changes_and_reveals_nothing() {
    let class = three();
    let server = Server::start(&class, &[]);
    let (change, before) = (
        server.form("", "mistake", json!({"score": "99"})),
        class.files("out"),
    );
    let (own, root) = (format!("Host: {}\r\n", server.host), &*server.root);
    assert!(server.host.starts_with("127.0.0.1:"));
    for (root, headers) in [
        ("/", own.clone()),
        ("//", own.clone()),
        (&format!("{}/", &root[..root.len() - 2]), own.clone()),
        (root, String::new()),
        (root, own.replace("127.0.0.1", "school.example")),
        (root, format!("{own}Origin: http://school.example\r\n")),
        (root, format!("{own}Origin: http://127.0.0.1:1\r\n")),
        (root, format!("{own}Origin: null\r\n")),
        (root, format!("{own}Sec-Fetch-Site: same-site\r\n")),
    ] {
        for (method, path) in [
            ("GET", ""),
            ("GET", "student/0"),
            ("GET", "main/0"),
            ("POST", "change"),
        ] {
            let answer = server.send(&format!("{method} {root}{path}"), &headers, &change);
            assert_eq!(
                answer,
                (403, "Open the address that cotejo class printed.\n".into()),
                "{root} {headers}"
            );
        }
    }
    for path in ["student/3", "../grades.csv", "change"] {
        assert_eq!(server.send(&format!("GET {root}{path}"), &own, "").0, 404);
    }
    let stranger = server
        .form("student/0", "own", json!({"score": "1"}))
        .replace("\"student\":0", "\"student\":9");
    assert_eq!([server.post("{").0, server.post(&stranger).0], [400, 422]);
    assert_eq!(class.files("out"), before);
    assert_eq!(server.post(&change).0, 204);
}

#[test]
fn what_the_server_writes_is_what_a_plain_run_would_and_no_other_run_starts_meanwhile() {
    let class = three();
    let server = Server::start(&class, &[]);
    server.save(
        "",
        "mistake",
        json!({"score": "+20", "comment": "=A1;@B\n\"y\""}),
    );
    assert_eq!(class.scores(), "100 70 70");
    assert!(
        class
            .read(FILE)
            .contains("\r\nBea,ex,'+20,\"'=A1;@B\n\"\"y\"\"\",,m")
    );
    class
        .run(&["ex", "subs", "--out", "out"])
        .fails("another cotejo class is using out");
    assert_eq!(server.stop(), Some(0));
    let served = class.files("out");
    assert_eq!(class.class(&[]).graded(0).stderr, "");
    assert_eq!(class.files("out"), served);
}

#[test]
fn a_form_that_is_out_of_date_replaces_nothing_and_the_teachers_own_cells_stay() {
    let class = three();
    let server = Server::start(&class, &[]);
    let [for_bea, for_cai] = [1, 2].map(|own| {
        server.form(
            &format!("student/{own}"),
            "own",
            json!({"score": "60", "comment": "→"}),
        )
    });
    class.write(FILE, b"student;mine;score\r\nBea;a\xF1o;55\r\nAna;;-1");
    assert_eq!(
        [server.post(&for_bea).0, server.post(&for_cai).0],
        [409, 204]
    );
    assert_eq!(class.scores(), "99 55 60");
    server.save("student/1", "own", json!({}));
    server.save("student/0", "own", json!({}));
    let expected = "\u{FEFF}student;mine;score;exercise;comment;file;mistake\r\nBea;año;;ex;;;\r\nCai;;60;ex;→;;\r\n";
    assert_eq!(class.read(FILE), expected);

    let broken = format!("{expected}Nadie;;1\r\n");
    class.write(FILE, &broken);
    assert!(
        server
            .get("")
            .contains("data-problem=\"out/adjustments.csv: line 4: no student")
    );
    assert_eq!(server.post(&for_bea).0, 422);
    assert_eq!(
        (class.read(FILE), class.scores()),
        (broken, "100 50 60".into())
    );
    assert_eq!(server.stop(), Some(2));
}

#[test]
fn rows_that_an_older_copy_of_the_file_is_saved_over_are_kept() {
    let class = three();
    let older = "student,score\nAna,90\n";
    let server = Server::start(class.write(FILE, older), &[]);
    server.save("student/0", "own", json!({"score": "95"}));
    server.save("student/1", "own", json!({"comment": "Largo"}));
    class.write(FILE, format!("{older}Cai,70\n"));
    assert!(server.get("").contains("Están en out/kept/adjustments.csv"));
    assert!(
        class
            .read("out/kept/adjustments.csv")
            .ends_with("\r\nAna,ex,95,,,\r\nBea,ex,,Largo,,\r\n")
    );
    assert_eq!(class.scores(), "90 50 70");
}

#[test]
#[ignore = "slow"]
fn a_doubt_is_settled_without_running_anyone_and_as_grading_again_settles_it() {
    let class = Workspace::new();
    let ages = |more: &str| {
        format!(
            "read n; [ $n -lt 18 ] && echo Niño || echo Adulto; echo \"Meses: $((n * 12))\"; {more}"
        )
    };
    let (remark, days) = (
        "[ $n -le 25 ] || echo 'Casi treinta'",
        "echo \"Días: $((n * 365))\"",
    );
    class.script("r.sh", &ages(""));
    class
        .cotejo(&["new", "ex", "--reference", "r.sh", "--input", "{10..29}"])
        .assert()
        .success();
    class
        .script("subs/a", &ages(remark))
        .script("subs/b", &ages(&format!("{days}; {remark}")))
        .script("subs/c", &ages(""))
        .write("ex/wordings.toml", "# Mine\n");
    for (ruling, scores) in [("right", "100 80 100"), ("wrong", "78.95 63.16 100")] {
        let server = Server::start(&class, &[]);
        // With the programs out of reach, none can be run.
        std::fs::rename(class.path("subs"), class.path("away")).unwrap();
        server.save("", "doubt", json!({"ruling": ruling}));
        assert_eq!(class.scores(), scores);
        let (grades, wordings) = (class.grades(), class.read("ex/wordings.toml"));
        assert!(
            wordings.starts_with("# Mine\n\n[[wording]]\nsays = \"Casi treinta\"\n"),
            "{wordings}"
        );
        server.save("", "doubt", json!({}));
        assert_eq!(
            (class.scores(), class.read("ex/wordings.toml")),
            ("80 80 100".into(), "# Mine\n".into())
        );
        drop(server);
        std::fs::rename(class.path("away"), class.path("subs")).unwrap();
        class
            .write("ex/wordings.toml", wordings)
            .class(&[])
            .graded(3);
        assert_eq!(class.grades(), grades);
        class.write("ex/wordings.toml", "# Mine\n");
    }
}

#[test]
#[ignore = "slow"]
#[cfg(target_os = "linux")]
fn a_kill_or_a_full_disk_at_any_step_of_a_save_loses_nothing_that_the_page_called_saved() {
    const CALLS: &str =
        "trace=write,?mkdir,mkdirat,?rename,?renameat,renameat2,?unlink,unlinkat,?rmdir";
    // Returns the answer to a change, and the scores that the next run then gives.
    let attempt = |class: &Workspace, options: &[&str]| {
        class.write(FILE, "student,score\nAna,90\n").class(&[]);
        let server = Server::start(
            class,
            &[&["strace", "-D", "-y", "-o", "trace", "-e", CALLS], options].concat(),
        );
        let (status, _) = server.post(&server.form("", "mistake", json!({"score": "70"})));
        // A kill may come after the answer, while the server is writing the page's file.
        if status == 204 && !options.concat().contains("KILL") {
            let says_so = server.get("").contains("data-problem");
            assert!(says_so || class.scores() == "90 70 70", "{options:?}");
        }
        drop(server);
        class.class(&[]);
        (status, class.scores())
    };
    let whole = three();
    assert_eq!(attempt(&whole, &[]), (204, "90 70 70".into()));
    let (mut steps, mut counts) = (Vec::new(), HashMap::new());
    for (call, arguments) in whole
        .read("trace")
        .lines()
        .filter_map(|line| line.split_once('('))
    {
        let count = counts.entry(call.to_owned()).or_insert(0);
        *count += 1;
        if arguments.contains(".cotejo-") {
            steps.push(format!("{call}:when={count}"));
        }
    }
    assert!(steps.len() > 10, "{steps:?}");
    for step in steps {
        for accident in ["signal=KILL", "error=ENOSPC"] {
            let (status, scores) = attempt(&three(), &["-e", &format!("inject={step}:{accident}")]);
            let is_safe = scores == "90 70 70" || (scores == "90 50 50" && status != 204);
            assert!(is_safe, "{step}:{accident} gives {status} and {scores}");
        }
    }
}

#[test]
fn a_mark_stays_on_its_own_mistake_when_its_row_is_edited_or_copied() {
    let class = three();
    Server::start(&class, &[]).save("", "mistake", json!({"score": "80"}));
    class
        .script("subs/Bea", "echo nada")
        .script("subs/Zoe", "echo nada")
        .class(&[]);
    assert_eq!(class.scores(), "100 0 80 0");
    let edited = class.read(FILE).replace(",80,", ",75,");
    class.write(FILE, &edited).class(&[]);
    assert_eq!(class.scores(), "100 0 75 0");
    std::fs::remove_dir_all(class.path("out")).unwrap();
    class.write(FILE, &edited);
    for _ in 0..2 {
        class.class(&[]);
        assert_eq!(class.scores(), "100 0 75 0");
    }
}

#[test]
fn a_late_delivery_that_does_not_build_is_given_nobody_elses_mark() {
    let class = Workspace::with_sum();
    class.write("subs/Ana.py", "suma = a +\n");
    Server::start(&class, &[]).save("", "mistake", json!({"score": "80"}));
    class.write("subs/Zoe.py", "no me dio tiempo\n").class(&[]);
    assert_eq!(class.scores(), "80 0");
}
