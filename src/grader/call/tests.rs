use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn fault(call: &str, expected: &str, found: &str) -> Option<CallFault> {
    let [expected, found] = [expected, found].map(|text| CallResult::parse(text).unwrap());
    compare(&Call::parse(call).unwrap(), &expected, &found, None)
}

#[test]
fn values_are_compared_as_values() {
    for (expected, found) in [
        ("2", "2.0"),
        ("True", "2048"),
        ("raises ValueError", "raises exception"),
        ("0.3", "0.30000000000000004"),
        ("0.0", "1e-17"),
        ("12.566370614359172", "12.566371f"),
        ("{1, 2}", "{2, 1}"),
        (
            "{'a': [0.3], 'b': 2}",
            "{\"b\": 2, \"a\": [0.30000000000000004]}",
        ),
        ("nan", "nan"),
        ("raises ValueError", "raises ValueError"),
    ] {
        assert_eq!(fault("f()", expected, found), None, "{expected} {found}");
    }
    for (expected, found) in [
        ("1.5", "1"),
        ("1.0", "1.00001"),
        ("2", "'2'"),
        ("0", "None"),
        ("[1, 2]", "[2, 1]"),
        ("[1]", "{1}"),
        ("inf", "5"),
        (
            "265252859812191058636308480000000",
            "265252859812191058636308480000001",
        ),
        ("12000000001", "12000000000.0"),
        ("raises ValueError", "raises TypeError"),
    ] {
        assert!(
            matches!(fault("f()", expected, found), Some(CallFault::Ends(..))),
            "{expected} {found}"
        );
    }
    assert!(matches!(
        fault("f()", "[(1, 2)]", "[[1, 2]]"),
        Some(CallFault::Brackets(..))
    ));
}

#[test]
fn only_the_arguments_that_the_reference_changes_count() {
    assert_eq!(fault("f([2, 1])", "2\nargument 1: [1, 2]", "2"), None);
    assert!(fault("f([2, 1])", "1\nargument 1: [1]", "1").is_some());
    assert_eq!(fault("f([2, 1])", "2", "2\nargument 1: [1, 2]"), None);
    assert_eq!(fault("f([2, 1])", "[2]\nargument 1: [1]", "[2]"), None);
    assert_eq!(
        fault(
            "f([2, 1])",
            "nothing\nargument 1: [1, 2]",
            "[1, 2]\nargument 1: [1, 2]"
        ),
        None
    );
    assert!(matches!(
        fault("f([2, 1])", "None\nargument 1: [1, 2]", "None"),
        Some(CallFault::Leaves(0, ..))
    ));
}

#[test]
fn a_call_holds_nothing_but_literals() {
    for code in [
        "f(open('x'))",
        "f(1); g()",
        "f(x)",
        "f(1 + 2)",
        "os.system('x')",
        "f(`id`)",
        "f('a' 'b')",
        "f([1, 2)",
    ] {
        assert!(Call::parse(code).is_err(), "{code}");
    }
    assert!(Call::parse(&format!("f({})", "[".repeat(100_000))).is_err());
    let call =
        Call::parse("f( 'a\"$(id)\\n', (1,), -007, true, b'\\xff', 1+2j, {}, set(), )").unwrap();
    assert_eq!(
        call.to_string(),
        r#"f("a\"$(id)\n", (1,), -7, True, b"\xff", 1+2j, {}, set())"#
    );
    assert_eq!(
        Call::parse("f(1 2)").unwrap_err().to_string(),
        "column 5: expected a comma or )"
    );
    assert_eq!(
        Call::parse("f(1, b'Ł')").unwrap_err().to_string(),
        r"column 6: expected bytes, each from \x00 to \xff"
    );
}

#[test]
fn an_integer_beside_a_list_is_given_its_length() {
    let (int, list) = (Type::Integer, |item| Type::List(Box::new(item)));
    let line = |parameters: Vec<Type>, call: &str| {
        let function = Signature {
            name: "f".into(),
            header: "f(…)".into(),
            parameters: Some(parameters),
            parameter_names: Vec::new(),
            is_procedure: false,
        };
        let driver = Driver {
            wire: Wire::Numbers,
            functions: vec![function],
            ..Driver::default()
        };
        let input = driver.input(&Call::parse(call).unwrap()).ok()?;
        Some(String::from_utf8(input).unwrap().lines().next()?.to_owned())
    };
    let row = || list(int.clone());
    assert_eq!(
        line(vec![row(), int.clone(), int.clone()], "f([4, 5], 9)").unwrap(),
        "0 2 4 5 2 9"
    );
    assert_eq!(
        line(vec![row(), int.clone()], "f([4, 5], 1)").unwrap(),
        "0 2 4 5 1"
    );
    assert_eq!(
        line(vec![int.clone(), row()], "f([4, 5])").unwrap(),
        "0 2 2 4 5"
    );
    assert_eq!(
        line(
            vec![list(row()), int.clone(), int.clone()],
            "f([[7, 8, 9]])"
        )
        .unwrap(),
        "0 1 3 7 8 9 1 3"
    );
    assert_eq!(
        line(vec![row(), row(), int.clone()], "f([1], [2])").unwrap(),
        "0 1 1 1 2 1"
    );
    assert_eq!(line(vec![int.clone(), int.clone()], "f(1)"), None);
    assert_eq!(line(vec![int.clone()], "f(1.5)"), None);
}

#[test]
fn a_length_goes_to_the_parameter_that_is_named_like_one() {
    let bound = |names: &str, call: &str| {
        let parameter_names: Vec<String> = names.split(' ').map(Into::into).collect();
        let function = Signature {
            name: "f".into(),
            header: String::new(),
            parameters: Some(vec![Type::Any; parameter_names.len()]),
            parameter_names,
            is_procedure: false,
        };
        let values = function
            .bind(&Call::parse(call).unwrap().arguments)
            .unwrap()
            .into_iter()
            .map(|bound| bound.value);
        Value::List(values.collect()).to_string()
    };
    assert_eq!(bound("v x n", "f([7], 9)"), "[[7], 9, 1]");
    assert_eq!(bound("v n tope", "f([7], 9)"), "[[7], 9, 1]");
    assert_eq!(bound("v a b", "f([7], 9)"), "[[7], 1, 9]");
    assert_eq!(bound("n v", "f([7])"), "[1, [7]]");
    assert_eq!(bound("a b n m", "f([7], [8, 9])"), "[[7], [8, 9], 1, 2]");
    assert_eq!(bound("texto n", "f('sol')"), r#"["sol", 3]"#);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_refused_or_reads_back(text in r#"(f\()?([\[\](){},: ]|-?[0-9]{1,3}(\.5f?|e9|j)?|None|b?'(a|\\x0a|\\|ñ|Ł)*'){0,8}\)?"#) {
        fuzz::calls(text.as_bytes());
    }
}
