//! Python programs that are written to leak from one case to the next, or to notice a warm start.

use crate::warm::Start::{self, Cold, Warm};
use crate::warm::{SYSTEM, both_ways, counting};

#[track_caller]
fn on(path: &str, body: &str, options: &[&str], outcome: &str, start: Start) {
    println!("{body}");
    let files = counting();
    files.write(
        "main.py",
        format!("n = int(input())\nlast = n == 100000\n{body}\n"),
    );
    let checked = both_ways(&files, &[&["ex", "main.py"], options].concat(), Some(path));
    start.was(checked.is(outcome));
}

#[track_caller]
fn is(body: &str, outcome: &str, start: Start) {
    on(SYSTEM, body, &[], outcome, start);
}

const DEEPEST: &str = "import sys
def down(depth):
    try:
        return down(depth + 1)
    except RecursionError:
        return depth
first = down(1)
sys.setrecursionlimit(1500)
print(n + 1 if (first, down(1)) == (999, 1499) else 0)";

#[test]
#[ignore = "slow"]
fn what_a_case_changes_is_gone_in_the_next() {
    for body in [
        "import decimal\nc = decimal.getcontext()\nprint(n + c.prec - 27)\nc.prec = 5",
        "from collections import Counter as C\ntry: C.seen += 1\nexcept AttributeError: C.seen = 1\nprint(n + C.seen)",
        "import sys\nprint(n + 1)\nsys.stdout.close()\nsys.stdin.close()",
        "import sys\nprint(n + 1 + len(sys.stdin.read()), end='')\nsys.stdout.write('\\n')\nsys.exit()",
        "import sys\nif __name__ == '__main__' and sys.argv == [__file__]: print(n + 1)\nexit(0)",
        "from dataclasses import dataclass\n@dataclass\nclass A:\n    n: 'int'\nprint(A(n + 1).n)",
        DEEPEST,
    ] {
        is(body, "passed", Warm(3));
    }
}

#[test]
#[ignore = "slow"]
fn a_failure_is_told_in_the_words_of_a_cold_run() {
    for (fault, outcome, warm) in [
        ("print(0)", "wrong-answer", 3),
        ("1 / 0", "crashed", 3),
        ("print(map(str, []))", "wrong-answer", 2),
        ("(f := lambda: f())()", "crashed", 2),
        ("exit(3)", "crashed", 3),
        ("exit('adiós')", "crashed", 3),
        ("input()", "passed", 3),
    ] {
        is(
            &format!("print(n + 1)\nif last: {fault}"),
            outcome,
            Warm(warm),
        );
    }
}

#[test]
#[ignore = "slow"]
fn only_a_cold_run_comes_near_a_limit() {
    for (greed, limit, outcome) in [
        ("while last: pass", "--cpu-seconds=0.4", "time-limit"),
        (
            "a = b'x' * last * (70 << 20)",
            "--memory-mib=64",
            "memory-limit",
        ),
        ("a = b'x' * last * (40 << 20)", "--memory-mib=64", "passed"),
        (
            "print('x' * last * 20000, end='')",
            "--output-mib=0.01",
            "output-limit",
        ),
    ] {
        on(
            SYSTEM,
            &format!("print(n + 1)\n{greed}"),
            &[limit],
            outcome,
            Warm(2),
        );
    }
}

#[test]
#[ignore = "slow"]
fn what_a_fork_cannot_isolate_runs_cold() {
    for (body, reason) in [
        (
            "import atexit\nif last: atexit.register(print, 0)",
            "imports atexit",
        ),
        (
            "import threading\nif last: threading.Timer(0.01, print, [0]).start()",
            "imports threading",
        ),
        (
            "class A:\n    def __del__(self): last and print(0)\na = A()",
            "uses __del__",
        ),
        (
            "a = type('A', (), {'__del__': lambda _, p=print, l=last: l and p(0)})()",
            "uses __del__",
        ),
        (
            "def g():\n    try: yield\n    finally: last and print(0)\na = g()\nnext(a)",
            "generator",
        ),
        (
            "import sys\nif last and not sys._getframe().f_back: print(0)",
            "uses sys._getframe",
        ),
        (
            "import sys as s\nif last and 'screening' not in s.modules: print(0)",
            "uses sys.modules",
        ),
        (
            "import typing\nif last and 'gc' != typing.sys: print(0)",
            "uses typing.sys",
        ),
        (
            "import math\nmath.pi = 3\nif last: print(0)",
            "the module math",
        ),
        ("if last: print(open('/proc/self/comm').name)", "uses open"),
        (
            "import os\nif last: print(os.getcwd()[:0], 0)",
            "uses os.getcwd",
        ),
        (
            "import time\nif last: print(time.time() * 0)",
            "uses time.time",
        ),
        ("if last: eval('print(0)')", "uses eval"),
        (
            "class A: pass\nif last: print(len({A(), A()}))",
            "objects in a set",
        ),
    ] {
        is(
            &format!("print(n + 1)\n{body}"),
            "wrong-answer",
            Cold(reason),
        );
    }
}

#[test]
#[ignore = "slow"]
fn clearing_the_screen_and_pausing_start_warm() {
    let screen = "import os, time\nos.system('cls' if os.name == 'nt' else 'clear')\nos.system('cls')\nos.system('cls')";
    is(
        &format!("{screen}\ntime.sleep(0.001)\nprint(n + 1 - last)"),
        "wrong-answer",
        Warm(3),
    );
    is(
        "import os\nif last: os.system('true')\nprint(n + 1)",
        "passed",
        Warm(2),
    );
}

#[test]
#[ignore = "slow"]
fn a_program_of_several_files_is_screened_whole() {
    for (helper, last, outcome, start) in [
        ("import math", "pass", "passed", Warm(3)),
        ("import math", "util.next(None)", "crashed", Warm(3)),
        (
            "import threading",
            "pass",
            "passed",
            Cold("imports threading"),
        ),
        (
            "import os",
            "util.os.getcwd()",
            "passed",
            Cold("the module os"),
        ),
        (
            "import os",
            "from util import os as o",
            "passed",
            Cold("the module os"),
        ),
    ] {
        let files = counting();
        let main = "import util\nn = int(input())\nprint(util.next(n))\nif n == 100000:";
        files
            .write("s/main.py", format!("{main} {last}"))
            .write("s/util.py", format!("{helper}\nfrom datos.uno import seen\ndef next(n):\n    seen.append(n)\n    return n + len(seen)"))
            .write("s/datos/uno.py", "seen = []");
        start.was(both_ways(&files, &["ex", "s"], Some(SYSTEM)).is(outcome));
    }
}

/// A slice turns an address into text that is not known for one. The golden is the address of a cold run.
#[test]
fn a_cold_run_that_contradicts_a_warm_failure_has_the_program_graded_cold() {
    let files = counting();
    files.write(
        "main.py",
        "n = int(input())\nprint(str(map(str, []))[15:] if n == 100000 else n + 1)",
    );
    let mut check = files.cotejo(&["check", "ex", "main.py", "--cold"]);
    let said = check.env("PATH", SYSTEM).output().unwrap().stdout;
    let said = String::from_utf8(said).unwrap();
    let address = &said[said.rfind("0x").unwrap()..];
    files.write(
        "ex/g/100000.out",
        format!("{}\n", &address[..=address.find('>').unwrap()]),
    );
    Warm(3).was(both_ways(&files, &["ex", "main.py"], Some(SYSTEM)).is("passed"));
}

#[test]
fn a_module_of_the_students_is_not_taken_for_the_librarys() {
    let files = counting();
    files.write("s/main.py", "import heapq\nprint(int(input()) + 1)");
    files.write("s/heapq.py", "def heappush(): pass");
    Cold("other modules").was(both_ways(&files, &["ex", "s"], Some(SYSTEM)).is("passed"));
}

#[test]
fn nor_is_the_program_itself() {
    let files = counting();
    files.write(
        "heapq.py",
        "import heapq\nif __name__ == '__main__': print(int(input()) + 1)",
    );
    Cold("name of a module").was(both_ways(&files, &["ex", "heapq.py"], Some(SYSTEM)).is("passed"));
}

/// Its goldens are what it prints cold, so a warm run passes only with the very same draws.
fn chance_is_that_of_the_case(path: &str) {
    let files = counting();
    let draws = "import random\ninput()\na = random.getrandbits(60)\nrandom.seed()\nprint(a, random.getrandbits(60))";
    files.write("main.py", draws);
    for n in (0..6).map(|power| 10_u32.pow(power)) {
        files
            .write("one/a.in", format!("{n}\n"))
            .write("one/a.out", "?\n");
        let mut check = files.cotejo(&["check", "one", "main.py"]);
        let said = check.env("PATH", path).output().unwrap().stdout;
        let said = String::from_utf8(said).unwrap();
        let numbers = said
            .split(|c: char| !c.is_ascii_digit())
            .filter(|word| word.len() > 12);
        let numbers = Vec::from_iter(numbers.take(2)).join(" ");
        files.write(format!("ex/g/{n}.out"), numbers + "\n");
    }
    let checked = both_ways(&files, &["ex", "main.py"], Some(path));
    // Each warm run passed, or a cold one would have followed it.
    assert!(
        checked
            .is("passed")
            .stderr
            .contains("3 warm starts and 3 cold"),
        "{}",
        checked.stderr
    );
}

#[test]
fn chance_is_decided_by_the_case() {
    chance_is_that_of_the_case(SYSTEM);
}

#[test]
#[ignore = "needs a second set of toolchains"]
fn new_toolchains_start_warm_alike() {
    let folder = std::env::var("COTEJO_NEW_TOOLS").expect("make test-toolchains sets it");
    let path = format!("{folder}:{SYSTEM}");
    on(&path, DEEPEST, &[], "passed", Warm(3));
    on(
        &path,
        "print(n + 1)\nif last: prnt(n)",
        &[],
        "crashed",
        Warm(3),
    );
    let files = counting();
    files.write(
        "Main.java",
        "void main() { int n = Integer.parseInt(IO.readln()); IO.println(n + 1 + new Random().nextInt(1) / (100000 - n)); }",
    );
    Warm(3).was(both_ways(&files, &["ex", "Main.java"], Some(&path)).is("crashed"));
    chance_is_that_of_the_case(&path);
}
