//! Turns a failed read of a submission's file into the student's error or the machine's.

use std::io::{self, ErrorKind};

use anyhow::anyhow;

use crate::grader::model::{Error, Rejection};
/// A failed read of `what` is the submission's fault only if its bytes are: a decoder refused them, or
/// they sent it to a place that no file has.
pub fn of_read(cause: io::Error, what: &str, reject: fn(String) -> Rejection) -> Error {
    match cause.raw_os_error().is_none() || cause.kind() == ErrorKind::InvalidInput {
        true => reject(cause.to_string()).into(),
        false => of_file(cause, what),
    }
}

/// The error for a file that cannot be read. It is the machine's, since that says nothing of what the file holds.
pub fn of_file(cause: io::Error, name: &str) -> Error {
    Error::Machine(anyhow!(cause).context(format!("cannot read {name}")))
}

#[test]
fn only_its_bytes_make_a_failed_read_the_submissions_fault() {
    let is_rejection = |cause| {
        let error = of_read(cause, "it", Rejection::BrokenZip);
        error.into_rejection().is_ok()
    };
    for number in [libc::EACCES, libc::ENOENT, libc::EMFILE, libc::EIO] {
        assert!(!is_rejection(io::Error::from_raw_os_error(number)));
    }
    assert!(is_rejection(ErrorKind::InvalidData.into()));
}
