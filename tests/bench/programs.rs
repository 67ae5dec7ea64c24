//! `caliz` beside the C solution and `cat`: throughput into a pipe, and start-up.

mod measure;

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use measure::{Target, compile_caliz, dist, race, report};

const STUDENTS: usize = 3_000_000;

/// Page-aligned, as `cat`'s is. On some processors the kernel copies into any other at half the speed,
/// and the benchmark would measure its own reader.
#[repr(align(4096))]
struct Buffer([u8; 128 * 1024]);

/// Runs `program` on `input`, reads all its output through a pipe, and gives the size of that.
fn drain(program: &Path, input: &Path, buffer: &mut [u8]) -> u64 {
    let mut command = Command::new(program);
    command
        .stdin(File::open(input).unwrap())
        .stdout(Stdio::piped());
    // Cargo's library path would slow the C program's dynamic linking.
    command.env_remove("LD_LIBRARY_PATH");
    let mut child = command.spawn().unwrap();
    let mut total = 0;
    while let count @ 1.. = child.stdout.as_mut().unwrap().read(buffer).unwrap() {
        total += count as u64;
    }
    assert!(child.wait().unwrap().success());
    total
}

fn contestant<'a>(program: &'a Path, input: &'a Path, size: u64) -> impl FnMut() + 'a {
    let mut buffer = Box::new(Buffer([0; 128 * 1024]));
    move || assert_eq!(drain(program, input, &mut buffer.0), size)
}

/// Writes a script and its transcript; gives the size of the second.
fn prepare(students: usize, script: &Path, transcript: &Path) -> u64 {
    let student = |n: usize| {
        let capacidad = ["M", "R", "B"][n % 3];
        format!(
            "S\n{}\n{}\n{}\n{capacidad}\n",
            17 + n % 13,
            n % 11,
            n / 7 % 11
        )
    };
    fs::write(
        script,
        (0..students).map(student).collect::<String>() + "N\n",
    )
    .unwrap();
    let mut caliz = Command::new(dist("caliz"));
    caliz.stdin(File::open(script).unwrap());
    caliz.stdout(File::create(transcript).unwrap());
    assert!(caliz.status().unwrap().success());
    fs::metadata(transcript).unwrap().len()
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (caliz, in_c) = (dist("caliz"), compile_caliz(folder.path()));
    let (script, transcript) = (folder.path().join("in"), folder.path().join("out"));

    let size = prepare(STUDENTS, &script, &transcript);
    let [ours, c, cat] = race(
        7,
        [
            &mut contestant(&caliz, &script, size),
            &mut contestant(&in_c, &script, size),
            &mut contestant(Path::new("cat"), &transcript, size),
        ],
    );
    report(
        "3 million students: C -O2 / caliz",
        c,
        ours,
        Target::AtLeast(6.0),
    );
    report(
        "3 million students: caliz / cat",
        ours,
        cat,
        Target::AtMost(1.5),
    );

    let size = prepare(3, &script, &transcript);
    let [ours, c] = race(
        2001,
        [
            &mut contestant(&caliz, &script, size),
            &mut contestant(&in_c, &script, size),
        ],
    );
    report("start-up: caliz / C", ours, c, Target::AtMost(1.2));
}
