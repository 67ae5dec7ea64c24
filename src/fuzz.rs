//! The parsers that `make fuzz` tries, each with what must hold of it. No release has this module.

/// Panics if the parser breaks a promise on these bytes.
type Check = fn(&[u8]);

/// Each parser's name, its check, and an input to start from.
pub const TARGETS: &[(&str, Check, &str)] = &[
    (
        "answers",
        crate::console::fuzz::answers,
        "\u{1}\u{FEFF}S 18\r\n\tsí\u{A0}oso panda\r\r\n\u{1A}",
    ),
    (
        "data-files",
        crate::minijuegos::fuzz::data_files,
        "Nombre;Tickets\r\n\"Peña\";2.500LUIS;7\n",
    ),
    (
        "trivial-answers",
        crate::minijuegos::fuzz::trivial_answers,
        "\0Creo que en Lma, 1.492 ó -3,5, ¿no?",
    ),
    (
        "phrases",
        crate::grader::fuzz::phrases,
        "¿Año {n}?\nfin 7\0¿Año 3?\nfin 7 \n\0\x1B[1m¿ano -3.5?\r\n",
    ),
    (
        "calls",
        crate::grader::fuzz::calls,
        "f([1, -2.5], {'a': (True,)}, \"\\x41\")",
    ),
    (
        "adjustments",
        crate::grader::fuzz::adjustments,
        "Student;notes;score;comment\r\nAna;\"a;\"\"b\"\"\";'+7,5;\r\n\0=1,\"ñ\"\n",
    ),
    (
        "canvas-gradebook",
        crate::grader::fuzz::canvas_gradebook,
        "Student,ID,Section,Suma (31)\n,,,Manual Posting\n    Points Possible,,,10.00\n\"Ruiz, Ana\",101,A,EX\n",
    ),
    (
        "page-change",
        crate::grader::fuzz::page_change,
        r#"{"target":{"Slots":[{"student":0,"exercise":1,"is_shared":false}]},"was":"","score":"-5,5","comment":"ñ"}"#,
    ),
    (
        "sheets",
        crate::grader::fuzz::sheets,
        "import math\n# Ejercicio 1\ndef f():\n    print(math.pi)\n\"\"\"\n2) Otro\n\"\"\"\nprint(f'{f()}')\n",
    ),
    (
        "comparisons",
        crate::grader::fuzz::comparisons,
        "\u{7}2,5\0¿Radio? Área: 19.63\nFin\n\x001 \"¿Radio? \"\n3 \"\"\0Dame 1 (0=no): fin\nÁrea: 1.963e1",
    ),
    (
        "fixtures",
        crate::grader::fuzz::fixtures,
        "g/a.in\0g/a.alt1.ans\0g/a.after/x\0g/a.env\nA=1\0exercise.toml\n[[group]]\nname='g'",
    ),
    (
        "edits",
        crate::grader::fuzz::edits,
        "Edad: Año? (s/n) 12\nfin\n\0Tu edad:Año? (s/n) 7\r\nya\nfin\0\\d+",
    ),
    (
        "transcripts",
        crate::grader::fuzz::transcripts,
        "$ a \\\n> b\nAño: ^V 7\n\\e\\x41 (esc)\n> 1. ```console\r\n>    $ c\n>    …\n>    x (no-eol)\n>    [2]\n>    ```\n\
         ```sh setup\nd\n```\0Edad: \0$ \n[2]\n~~~",
    ),
    (
        "patterns",
        crate::grader::fuzz::patterns,
        "n: {$n = 1..3}{repeat $n} {-1.5..$n+2|a..c|\"\\n\"}{end}\n¿y? {either}{let $m = 08..10}{$m}{or}{# no}{end}",
    ),
    (
        "uncaught",
        crate::grader::fuzz::uncaught,
        "ojo\nTraceback (most recent call last):\n  File \"a.py\"\nEOFError: EOF\n",
    ),
    (
        "memory-reports",
        crate::grader::fuzz::memory_reports,
        "ñ = v[i];\0a.c:1:2: error: ‘i’ is used uninitialized [-W]\n #1 0x1 in f a.c:1\nSUMMARY: AddressSanitizer: leak\n\
         ./a.c:1:7: runtime error: index out of bounds",
    ),
    (
        "vpl-cases",
        crate::grader::fuzz::vpl_cases,
        "case=Añó\nprogram arguments='a b' c\ninput=1\noutput=*\"é\"\noutput=/[^]a-c[:digit:]ñ]+?\\w/im\n\
         grade reduction=5%\noutput end=#\ncase=\nexpected exit code=3\noutput=* 1.5e3 -#\noutput=a, b#",
    ),
    (
        "autograding",
        crate::grader::fuzz::autograding,
        r#"{"tests":[{"name":"a","run":"make && ./a 'b c'","input":"1","output":"[\\d&]{2}\\b","comparison":"regex","points":2}]}"#,
    ),
    (
        "workflow",
        crate::grader::fuzz::workflow,
        "jobs:\n a:\n  steps:\n  - uses: a/autograding-io-grader@v1\n    with:\n     command: java -cp . A 1\n     \
         expected-output: |\n      é\n     comparison-method: exact\n     max-score: 5",
    ),
    (
        "pasted-run",
        crate::grader::fuzz::pasted_run,
        "$ ./a 1\n¿Año? 12\nOtro:\n^D\nfin\n$\n\0¿Año? \0Otro:\n\0fin\n",
    ),
    (
        "contest-package",
        crate::grader::fuzz::contest_package,
        "type: [scoring]\nvalidator_flags: float_tolerance 1e-3\nlimits: {memory: 9}\0max_score: 5\0\
         output_validator_args: [case_sensitive]\nargs: [1]\0Sí 1.5\n\0sí 1.50",
    ),
    (
        "jutge-problem",
        crate::grader::fuzz::jutge_problem,
        "checker: epsilon\nepsilon: 0.01\nrelative: 1\nx: [2]\0- {part: Fácil, prefix: s, points: 9}\0--maxtime=8:9 -x\x001\n\x002.5\n\0\0a",
    ),
    (
        "ostep-tests",
        crate::grader::fuzz::ostep_tests,
        "cat tests/1.in | ./a tests/1.in 'b c' tests-out/1.other\n\x001\n\0Año\0ls >/tmp/a\0b\0c\0d\0e",
    ),
    (
        "moodle-names",
        crate::grader::fuzz::moodle_names,
        "Ana Ruiz_123_assignsubmission_file_caliz.c",
    ),
    (
        "canvas-names",
        crate::grader::fuzz::canvas_names,
        "ruizana_LATE_123_4567_suma.c",
    ),
    (
        "worksheet",
        crate::grader::fuzz::worksheet,
        "\u{FEFF}Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Feedback comments\"\r\n\"Participant 1\",\"A \"\"B\"\"\",,10.00,\r\n",
    ),
    (
        "pseint",
        crate::pseint::fuzz::program,
        "Funcion r<-f(a Por Referencia,v)\nr<-v[1,a]+Subcadena('año',a,2)\nFinFuncion\nAlgoritmo p\nDefinir n Como Entero\n\
         Leer n;Dimension v[n,2]\nPara i=1 Hasta n Con Paso .5\nSi NO i>1 Y n Es Par Entonces Leer v[i,1]\nSiNo Escribir f(n,v) -i^2\n\
         FinSi\nFinPara\nRepetir\nSegun n MOD 2\n0,1:Redimensionar v[3,3]\nDe Otro Modo:\nFinSegun\nPara Cada e De v\nFinPara\n\
         Hasta Que Azar(n)=1\nFinAlgoritmo",
    ),
];

#[test]
fn every_check_holds_of_its_seed_and_of_each_prefix() {
    for (_, check, seed) in TARGETS {
        (0..=seed.len()).for_each(|length| check(&seed.as_bytes()[..length]));
    }
}
