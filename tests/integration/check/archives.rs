//! Submissions that come packed.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::workspace::{Workspace, zip};

const RIGHT: &[u8] = b"print(7)\n";

/// Names are written as they are, even those that no careful tool would write.
fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, contents) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        if name.len() > 100 {
            tar.append_data(&mut header, name, *contents).unwrap();
            continue;
        }
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_cksum();
        tar.append(&header, *contents).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
#[ignore = "slow"]
fn what_is_ignored_does_not_count_against_the_limits() {
    let (workspace, bulk) = (Workspace::with_sum(), vec![0; 65 << 20]);
    let mut files = Vec::from_iter((0..10_001).map(|n| (format!("tp/.venv/{n}.py"), &b""[..])));
    files.extend([
        ("tp/.vs/Browse.VC.db".into(), &*bulk),
        ("tp/demo.mp4".into(), &bulk),
    ]);
    files.push(("tp/a.py".into(), RIGHT));
    workspace
        .write("s.zip", zip(&files))
        .check(&["ex", "s.zip"])
        .is("passed");
    let packed = gzip(&tar(&[(".vs/Browse.VC.db", &bulk), ("a.py", RIGHT)]));
    workspace
        .write("s.tgz", packed)
        .check(&["ex", "s.tgz"])
        .is("passed");
}

#[test]
fn a_tar_is_opened_as_a_zip_is() {
    let workspace = Workspace::with_sum();
    let long = format!("{}/a.py", "tp".repeat(60));
    let plain = tar(&[("./._a.py", b"\0"), (&long, RIGHT)]);
    for (name, bytes) in [
        ("s.tar.gz", gzip(&plain)),
        ("s.zip", zip(&[("S.TGZ", gzip(&plain))])),
        ("s.tar", plain.clone()),
    ] {
        workspace
            .write(name, bytes)
            .check(&["ex", name])
            .is("passed");
    }
    let whole = gzip(&plain);
    for (bytes, cause) in [
        (whole[..whole.len() / 2].into(), "No se puede abrir"),
        (b"not a tar".into(), "No se puede abrir"),
        (
            tar(&[("a.py", RIGHT), ("../x", b"")]),
            "se sale de su carpeta",
        ),
        (tar(&[(&"a/".repeat(50_000), b"")]), "too long"),
    ] {
        let checked = workspace
            .write("s.tar.gz", bytes)
            .check(&["ex", "s.tar.gz"]);
        checked.is("bad-submission").says(cause);
    }
}

#[test]
fn an_archive_that_is_not_opened_is_named() {
    for name in ["tp.7z", "tp.RAR", "tp.tar.xz"] {
        let workspace = Workspace::with_sum();
        let checked = workspace
            .write(format!("s/{name}"), "?")
            .check(&["ex", "s"]);
        checked
            .is("bad-submission")
            .says(name)
            .says("en un solo zip");
        workspace.write("s/a.py", RIGHT).write("s/roto.zip", "?");
        workspace
            .check(&["ex", "s"])
            .is("passed")
            .says(name)
            .says("roto.zip");
    }
}

#[test]
fn names_from_a_spanish_windows_keep_their_capitals() {
    let mut bytes = zip(&[("?LVARO/?scar.py", RIGHT)]);
    for at in Vec::from_iter(memchr::memmem::find_iter(&bytes, "?LVARO/?")) {
        (bytes[at], bytes[at + 7]) = (0xB5, 0xE0);
    }
    let checked = Workspace::with_sum()
        .write("s.zip", bytes)
        .check(&["ex", "s.zip"]);
    assert_eq!(checked.is("passed").report["graded"], "ÁLVARO/Óscar.py");
}
