//! Java programs that are written to leak from one case to the next, or to notice a warm start.

use crate::warm::Start::{self, Cold, Warm};
use crate::warm::{both_ways, counting};

#[track_caller]
fn is(body: &str, options: &[&str], outcome: &str, start: Start) {
    println!("{body}");
    let files = counting();
    files.write(
        "Main.java",
        format!(
            "import java.io.*; import java.util.*;
            public class Main {{
                static int runs;
                static int down(int depth) {{ return depth == 0 ? 0 : down(depth - 1) + 1; }}
                public static void main(String[] words) throws Exception {{
                    Scanner in = new Scanner(System.in);
                    int n = in.nextInt();
                    boolean last = n == 100000;
                    {body}
                }}
            }}"
        ),
    );
    let checked = both_ways(&files, &[&["ex", "Main.java"], options].concat(), None);
    start.was(checked.is(outcome));
}

#[test]
#[ignore = "slow"]
fn statics_streams_and_exits_are_each_cases_own() {
    let body = r#"Map<String, Integer> seen = new HashMap<>();
        seen.merge("n" + n, ++runs, Integer::sum);
        in.close();
        PrintWriter out = new PrintWriter(System.out);
        out.printf("%d%n", n + seen.get("n" + n));
        new PrintWriter(System.out).print("never flushed");
        try { out.flush(); if (n > 1000) System.exit(0); } finally { if (n > 1000) System.out.println(0); }
        out.close();"#;
    is(body, &[], "passed", Warm(3));
}

#[test]
#[ignore = "slow"]
fn a_failure_is_told_in_the_words_of_a_cold_run() {
    for (fault, outcome, warm) in [
        ("System.out.println(0);", "wrong-answer", 3),
        ("words[0] = null;", "crashed", 3),
        (
            "try { Integer.parseInt(\"ñ\"); } catch (Exception e) { throw new IOException(e); }",
            "crashed",
            3,
        ),
        ("List.of(0).forEach(zero -> runs /= zero);", "crashed", 3),
        ("runs = (Integer) (Object) new Main();", "crashed", 2),
        (
            "new Exception().printStackTrace(); System.exit(3);",
            "crashed",
            2,
        ),
        ("System.out.println(words);", "wrong-answer", 2),
    ] {
        is(
            &format!("System.out.println(n + 1); if (last) {{ {fault} }}"),
            &[],
            outcome,
            Warm(warm),
        );
    }
}

#[test]
#[ignore = "slow"]
fn chance_is_decided_by_the_case() {
    // The reports quote these numbers, and are equal.
    let body = r#"List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8));
        Collections.shuffle(cards);
        Random own = last ? new Random() : new Random(1);
        System.out.println(last ? own.nextLong() + " " + Math.random() + cards : "" + (n + 1));"#;
    is(body, &[], "wrong-answer", Warm(3));
    let unseeded = "new Random() {}.nextInt(); System.out.println(n + 1);";
    is(
        unseeded,
        &[],
        "passed",
        Cold("uses java.util.Random.<init>"),
    );
}

#[test]
#[ignore = "slow"]
fn only_a_cold_run_comes_near_a_limit() {
    for (greed, options, outcome) in [
        (
            "while (last) runs++;",
            &["--cpu-seconds=1"][..],
            "time-limit",
        ),
        (
            "if (last) runs = new byte[300 << 20].length;",
            &[],
            "memory-limit",
        ),
        ("if (last) runs = new byte[60 << 20].length;", &[], "passed"),
        ("if (last) down(-1);", &[], "crashed"),
        (
            "try { if (last) down(-1); } catch (Throwable overflow) {}",
            &[],
            "passed",
        ),
        ("if (last) System.out.write('x');", &[], "passed"),
    ] {
        is(
            &format!("System.out.println(n + 1); {greed}"),
            options,
            outcome,
            Warm(2),
        );
    }
}

#[test]
#[ignore = "slow"]
fn what_a_class_loader_cannot_isolate_runs_cold() {
    for (body, reason) in [
        ("new Thread(() -> {}).start();", "java.lang.Thread"),
        ("Runtime.getRuntime().freeMemory();", "java.lang.Runtime"),
        (r#"System.setProperty("seen", "1");"#, "System.setProperty"),
        ("Locale.setDefault(Locale.FRANCE);", "Locale.setDefault"),
        ("System.nanoTime();", "System.nanoTime"),
        ("Main.class.getClassLoader();", "Class.getClassLoader"),
        ("new Exception().getStackTrace();", "StackTraceElement"),
        (r#"new PrintWriter("kept").close();"#, "PrintWriter.<init>"),
        ("List.of(1).parallelStream().count();", "parallelStream"),
        ("Set.of(1, 2).toString();", "Set.of"),
        (
            "new HashSet<>(List.of(new Main(), new Main())).toString();",
            "0 warm starts",
        ),
        (
            "new Object() { protected void finalize() {} };",
            "finalizer",
        ),
    ] {
        is(
            &format!("{body} System.out.println(n + 1);"),
            &[],
            "passed",
            Cold(reason),
        );
    }
}
