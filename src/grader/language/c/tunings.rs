//! The options of each build of C and C++, beyond those of the build command.

use crate::grader::language::{Tuning, Variant, without_version};

/// Fills each variable that is declared with no value with the byte 0xFE. It takes gcc 12.
const PATTERN: &str = "-ftrivial-auto-var-init=pattern";
const SANITIZERS: &str = "-fsanitize=address,undefined";
const FATAL: &str = "-fno-sanitize-recover=all";
const VECTORS: &str = "-D_GLIBCXX_SANITIZE_VECTOR";
/// The source that comes on standard input starts before `main`.
const WRAP: &str = "-Wl,--wrap=main";
/// The sanitizer's own search for leaks traces the program, which confinement forbids. Ours looks for
/// variables on the real stack.
const IN_C: &[&str] =
    &["ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0:allocator_may_return_null=1"];
/// A fault that the C++ library meets, or aborts on, needs a stack trace to lead to the student's line.
const IN_CPP: &[&str] = &[
    "ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0:allocator_may_return_null=1:handle_abort=1",
    "UBSAN_OPTIONS=print_stacktrace=1",
];

const fn with(options: &'static [&'static str], environment: &'static [&'static str]) -> Tuning {
    Tuning {
        options,
        environment,
        ..Tuning::NONE
    }
}

const fn filled(tuning: Tuning) -> Tuning {
    Tuning {
        optional: &[PATTERN],
        ..tuning
    }
}

const fn linking(source: &'static str, tuning: Tuning) -> Tuning {
    Tuning { source, ..tuning }
}

const fn sanitized(environment: &'static [&'static str]) -> Tuning {
    filled(with(&["-w", "-g", SANITIZERS, FATAL, VECTORS], environment))
}

const fn audited(environment: &'static [&'static str]) -> Tuning {
    let options = &["-w", "-g", SANITIZERS, FATAL, VECTORS, WRAP, "-xc", "-"];
    linking(include_str!("leaks.c"), filled(with(options, environment)))
}

/// To analyse takes gcc 10. The library fills each new block of memory with the opposite of `MALLOC_PERTURB_`.
#[rustfmt::skip]
pub fn of_c(variant: Variant) -> &'static [Tuning] {
    match variant {
        Variant::Usual => const { &[filled(Tuning::NONE)] },
        // An endless loop must stay one.
        Variant::Optimised => const { &[Tuning { optional: &["-fno-finite-loops"], ..with(&["-O2", "-w"], &[]) }] },
        Variant::Sanitized => const { &[sanitized(IN_C)] },
        Variant::Audited => const { &[audited(IN_C)] },
        Variant::Garbage => const { &[filled(with(&["-w"], &["MALLOC_PERTURB_=165"])), Tuning::NONE] },
        Variant::Zeroed => const { &[with(&["-w", "-ftrivial-auto-var-init=zero"], &["MALLOC_PERTURB_=255"])] },
        Variant::Painted => const { &[linking(include_str!("paint.c"), with(&["-w", WRAP, "-xc", "-"], &["MALLOC_PERTURB_=158"]))] },
        Variant::Analysed => const { &[
            with(&["-Og", "-Werror=uninitialized", "-Werror=maybe-uninitialized"], &[]),
            with(&["-O0", "-fanalyzer", "-Werror=analyzer-use-of-uninitialized-value"], &[]),
        ] },
    }
}

pub fn of_cpp(variant: Variant) -> &'static [Tuning] {
    match variant {
        Variant::Sanitized => const { &[sanitized(IN_CPP)] },
        Variant::Audited => const { &[audited(IN_CPP)] },
        // The analyser is slow and unsure in C++.
        Variant::Analysed => &of_c(variant)[..1],
        _ => of_c(variant),
    }
}

/// The dialects in which `command` is to try a C source, if it is gcc.
///
/// gcc 14 made errors of what courses still teach, such as a call of an undeclared function; `-fpermissive` makes
/// them warnings again. gcc 15 reads C23, in which `typedef enum {false, true} bool;` is an error.
pub fn dialects(command: &str) -> &'static [&'static [&'static str]] {
    let name = command.rsplit('/').next().unwrap_or(command);
    match without_version(name).trim_end_matches('-') {
        "gcc" | "cc" => &[&["-fpermissive"], &["-fpermissive", "-std=gnu17"]],
        _ => &[],
    }
}
