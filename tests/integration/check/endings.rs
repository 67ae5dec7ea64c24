//! Which uncaught errors are faults.

use crate::support::workspace::{Checked, Workspace};

fn check(workspace: &Workspace, python: &str) -> Checked {
    workspace.write("s.py", python).check(&["ex", "s.py"])
}

#[test]
#[ignore = "slow"]
fn an_uncaught_error_gives_the_wanted_exit_code_only_if_the_reference_ends_in_it_too() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/a.out", "").write("ex/a.status", "1");
    check(&workspace, "raise SystemExit('mal')").is("passed");
    check(&workspace, "print(no_existe)")
        .is("crashed")
        .says("se detuvo por un error");

    let record = |python| {
        let args = ["record", "ex", "--", "python3", "-c", python];
        workspace.cotejo(&args).assert().success();
    };
    record("int(input())");
    check(&workspace, "\nraise ValueError('no')").is("passed");
    check(&workspace, "raise SystemExit(1)").is("passed");
    check(&workspace, "print(no_existe)").is("crashed");

    record("raise SystemExit(1)");
    check(&workspace, "raise ValueError('no')").is("crashed");
}

#[test]
#[ignore = "slow"]
fn a_read_after_the_whole_output_costs_nothing_and_gets_a_note() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/a.err", "");
    check(&workspace, "input(); print(7); input()")
        .is("passed")
        .says("intenta leer otra vez");
    check(&workspace, "input(); print('7.'); input()").is("wording");
    check(&workspace, "input(); print(8); input()").is("wrong-answer");
    for wrong in [
        "input(); input(); print(7)",
        "input(); print(7); imput()",
        "input(); print(7)\ntry: input()\nexcept EOFError: salir()",
    ] {
        check(&workspace, wrong).is("crashed");
    }
    for (last, outcome) in [
        ("in.next();", "passed"),
        ("in.nextLine();", "passed"),
        ("new java.util.ArrayList<>().iterator().next();", "crashed"),
    ] {
        let java = format!(
            "class A {{ public static void main(String[] a) {{ var in = new java.util.Scanner(System.in);
                in.nextLine(); System.out.println(7); {last} }} }}"
        );
        workspace.write("A.java", java);
        workspace.check(&["ex", "A.java"]).is(outcome);
    }
}
