//! Tells a run that the machine let down from one that went wrong by itself. The first gives no grade.

use std::path::Path;

use rustix::process::{Resource, getrlimit};
use walkdir::WalkDir;

use super::protocol::{Ceilings, FILE_SIZE, OPEN_FILES};
use super::{Purpose, memory, scratch};
use crate::grader::model::{End, Limits, Result, Run, bail, ensure};

/// With less than this left, a write may have failed without a word.
const LEAST_SPACE: u64 = 1 << 20;
const LEAST_FILES: u64 = 16;
const DISK_FULL: &str = "No space left on device";
const OVER_QUOTA: &str = "Disk quota exceeded";

/// A full disk is the program's doing only if it has written more than any one file may hold.
pub(super) fn check_disk(folder: &Path, run: &mut Run) -> Result<()> {
    if run.end != End::Exited(0) && has_a_file_at_the_hard_limit(folder) {
        run.end = End::OutputLimit;
    }
    let disk = rustix::fs::statvfs(folder)?;
    // Some file systems count neither blocks nor files.
    let space = (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize));
    let is_under = |least| space.is_some_and(|space| space < least);
    let says = |words: &str| memchr::memmem::find(&run.stderr, words.as_bytes()).is_some();
    // A compiler removes what it could not finish, and a quota does not show in the free space.
    let has_complained =
        run.end != End::Exited(0) && (says(DISK_FULL) && is_under(FILE_SIZE) || says(OVER_QUOTA));
    let lacks_files = disk.f_files > 0 && disk.f_favail < LEAST_FILES;
    if !(is_under(LEAST_SPACE) || lacks_files || has_complained) {
        return Ok(());
    }
    let cause = if says(OVER_QUOTA) {
        OVER_QUOTA
    } else {
        DISK_FULL
    };
    let files = WalkDir::new(folder).min_depth(1).into_iter().flatten();
    let size = |file: walkdir::DirEntry| file.metadata().map_or(0, |file| file.len());
    let written = files.map(|file| size(file).next_multiple_of(4096));
    ensure!(
        written.fold(0, u64::saturating_add) >= FILE_SIZE,
        Machine,
        "{}: {cause}; make room, or set TMPDIR to another folder",
        std::env::temp_dir().display()
    );
    run.end = End::OutputLimit;
    // The rest of the grading needs the room.
    Ok(scratch::empty(folder)?)
}

/// Python and Java get an error from a write past the caller's limit on the size of files, where C gets a signal.
fn has_a_file_at_the_hard_limit(folder: &Path) -> bool {
    let limit = getrlimit(Resource::Fsize).maximum;
    let Some(limit) = limit.filter(|&limit| limit < FILE_SIZE) else {
        return false;
    };
    let mut files = WalkDir::new(folder).into_iter().flatten();
    files.any(|file| {
        file.metadata()
            .is_ok_and(|file| file.is_file() && file.len() == limit)
    })
}

/// Fails if a run was stopped short of its memory limit, because the machine has less.
pub(super) fn check_memory(end: End, limits: &Limits) -> Result<()> {
    let most = memory::most_for_a_program();
    ensure!(
        most >= limits.memory || !matches!(end, End::MemoryLimit | End::StackOverflow),
        Machine,
        "this machine has memory for a program of {} MiB, which was not enough, and the limit is {} MiB; \
         give it more memory, or lower --memory-mib and --build-memory-mib",
        most >> 20,
        limits.memory >> 20
    );
    Ok(())
}

impl Ceilings {
    /// Fails if a limit of the grader's caller may be why a run came to this bad `end`.
    pub(super) fn check(
        &self,
        end: End,
        limits: &Limits,
        purpose: Purpose,
        processes: u64,
    ) -> Result<()> {
        // A compiler's exit code is its verdict on the source. A limit that a build meets shows in its messages.
        let has_failed = match end {
            End::Exited(_) => purpose == Purpose::Run,
            _ => matches!(end, End::Signalled(_)),
        };
        let was_killed = matches!(end, End::Signalled(libc::SIGKILL | libc::SIGXCPU));
        // Each of a program's threads reserves a whole stack.
        let addresses = match purpose {
            Purpose::Build => limits.memory,
            Purpose::Run => limits.memory.saturating_mul(processes),
        };
        let is_short_of_stack = self.stack_for(limits) < limits.stack();
        let suspects = [
            (
                end == End::StackOverflow && self.stack < limits.stack(),
                "the stack (ulimit -s)",
            ),
            (
                has_failed && self.addresses < addresses
                    || end == End::StackOverflow && is_short_of_stack,
                "memory (ulimit -v or -d)",
            ),
            (
                end == End::OutputLimit && self.file_size < FILE_SIZE,
                "the size of files (ulimit -f)",
            ),
            (
                has_failed && self.open_files < OPEN_FILES,
                "open files (ulimit -n)",
            ),
            (
                has_failed && self.processes < processes,
                "processes (ulimit -u)",
            ),
            (
                was_killed && self.cpu_seconds <= limits.cpu.as_secs(),
                "CPU time (ulimit -t)",
            ),
        ];
        match suspects.iter().find(|suspect| suspect.0) {
            Some((_, what)) => bail!(
                Machine,
                "a program failed under this account's hard limit on {what}, \
                 which is lower than the exercise allows; raise it, or set only the soft one"
            ),
            None => Ok(()),
        }
    }
}
