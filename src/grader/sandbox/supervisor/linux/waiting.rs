//! What a program is waiting for, from the system call that each of its threads is in.
//!
//! Seeing those calls takes leave to trace the program, which a container may withhold. Silence then decides.

use std::fs::{self, File};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::PathBuf;
use std::time::Duration;

use super::tree::{all_threads, read};

/// The silence after which a sleeping program is taken to wait for a line, if nothing better is known.
pub const QUIET: Duration = Duration::from_millis(300);
/// The silence for a program that watches its terminal with no timeout. Its threads are not all read at one instant,
/// so it is looked at more than once.
const CERTAIN: Duration = Duration::from_millis(10);
/// A program that watches its terminal and a timer may only be pausing, as in a game's slow text, so one timer is waited
/// out. A longer one than this is a runtime's own, such as the 8 s after which Node trims its memory.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// The most descriptors of one `poll` or `select` that are looked at.
const MOST_WATCHED: u64 = 1024;

/// Whether every thread waits for something other than the clock.
pub fn is_asleep() -> bool {
    let threads = Thread::all();
    // A runtime's own threads may be on a timer while the program reads.
    threads.iter().any(Thread::reads_stdin) || threads.iter().all(Thread::is_at_rest)
}

/// Whether the program is seen to wait for its stdin, and for nothing else.
pub fn is_reading() -> bool {
    let threads = Thread::all();
    threads.iter().any(Thread::reads_stdin) && threads.iter().all(Thread::is_at_rest)
}

/// It looks twice, since a process may wake one that was already read and then sleep itself.
pub fn is_working() -> bool {
    (0..2).any(|_| all_threads().any(|folder| matches!(state_of(&folder), Some('R' | 'D'))))
}

/// How long a program that is not reading its terminal must stay silent to count as waiting for a line. Node and GNU
/// readline wait in `epoll` and `select`. `None` if no thread watches the terminal, as during a sleep.
pub fn patience(terminal: u64) -> Option<Duration> {
    let threads = Thread::all();
    if !threads.iter().all(Thread::is_at_rest) {
        return None;
    }
    let of_thread = |thread: &Thread| match thread.watch() {
        None => Some(QUIET),
        Some(watch) if !thread.has_device(&watch.descriptors, terminal) => None,
        Some(Watch { timeout: None, .. }) => Some(CERTAIN),
        Some(Watch {
            timeout: Some(timer),
            ..
        }) if timer <= LONGEST_PAUSE => Some(timer + QUIET),
        Some(_) => Some(QUIET),
    };
    let alive = threads.iter().filter(|thread| thread.state == 'S');
    alive.filter_map(of_thread).min()
}

fn state_of(thread: &std::path::Path) -> Option<char> {
    let stat = read(thread.join("stat")).ok()?;
    stat.rsplit(") ").next()?.chars().next()
}

struct Thread {
    folder: PathBuf,
    state: char,
    /// The number and the arguments of the system call that it is in, if that can be seen.
    call: Option<(libc::c_long, [u64; 6])>,
}

/// The descriptors on which a thread waits for input, and for how long at most.
#[derive(Default)]
struct Watch {
    descriptors: Vec<u64>,
    timeout: Option<Duration>,
}

impl Thread {
    fn all() -> Vec<Self> {
        let call = |text: String| {
            let mut words = text.split_whitespace();
            let (number, mut arguments) = (words.next()?.parse().ok()?, [0; 6]);
            for argument in &mut arguments {
                *argument = u64::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok()?;
            }
            Some((number, arguments))
        };
        let thread = |folder: PathBuf| {
            Some(Self {
                state: state_of(&folder)?,
                call: read(folder.join("syscall")).ok().and_then(call),
                folder,
            })
        };
        all_threads().filter_map(thread).collect()
    }

    fn reads_stdin(&self) -> bool {
        matches!(self.call, Some((libc::SYS_read, [0, ..])))
    }

    fn is_at_rest(&self) -> bool {
        matches!(self.state, 'S' | 'Z')
            && !matches!(
                self.call,
                Some((libc::SYS_nanosleep | libc::SYS_clock_nanosleep, _))
            )
    }

    /// Returns `None` if the system does not tell.
    fn watch(&self) -> Option<Watch> {
        let milliseconds = |timeout: u64| {
            u64::try_from(timeout as i32)
                .ok()
                .map(Duration::from_millis)
        };
        let (number, [first, second, third, fourth, fifth, _]) = self.call?;
        let (descriptors, timeout) = match number {
            libc::SYS_epoll_pwait => (self.in_epoll(first)?, milliseconds(fourth)),
            libc::SYS_ppoll => (self.in_poll(first, second)?, self.timeout_at(third)),
            libc::SYS_pselect6 => (self.in_select(second, first)?, self.timeout_at(fifth)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => (self.in_epoll(first)?, milliseconds(fourth)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => (self.in_poll(first, second)?, milliseconds(third)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => (self.in_select(second, first)?, self.timeout_at(fifth)),
            _ => return Some(Watch::default()),
        };
        Some(Watch {
            descriptors,
            timeout,
        })
    }

    fn in_epoll(&self, epoll: u64) -> Option<Vec<u64>> {
        let info = read(self.folder.join(format!("fdinfo/{epoll}"))).ok()?;
        let descriptor = |line: &str| {
            line.strip_prefix("tfd:")?
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        };
        Some(info.lines().filter_map(descriptor).collect())
    }

    /// Reads an array of `struct pollfd`, each of which is a descriptor in four bytes and its events in four more.
    fn in_poll(&self, address: u64, count: u64) -> Option<Vec<u64>> {
        let bytes = self.memory(address, count.min(MOST_WATCHED) * 8)?;
        let descriptors = bytes.as_chunks().0.iter().step_by(2);
        Some(
            descriptors
                .map(|&own| u32::from_ne_bytes(own).into())
                .collect(),
        )
    }

    /// Reads an `fd_set`, which has a bit for each descriptor below `count`.
    fn in_select(&self, address: u64, count: u64) -> Option<Vec<u64>> {
        let count = if address == 0 {
            0
        } else {
            count.min(MOST_WATCHED)
        };
        let bits = self.memory(address, count.div_ceil(8))?;
        Some(
            (0..count)
                .filter(|at| bits[*at as usize / 8] >> (at % 8) & 1 == 1)
                .collect(),
        )
    }

    /// Reads the seconds that a `timespec` or a `timeval` starts with, and rounds up. A null pointer is no timeout.
    fn timeout_at(&self, address: u64) -> Option<Duration> {
        let seconds = u64::from_ne_bytes(self.memory(address, 8)?.try_into().ok()?);
        Some(Duration::from_secs(seconds.saturating_add(1)))
    }

    fn memory(&self, address: u64, size: u64) -> Option<Vec<u8>> {
        let mut bytes = vec![0; size as usize];
        let memory = File::open(self.folder.join("mem")).ok()?;
        memory.read_exact_at(&mut bytes, address).ok()?;
        Some(bytes)
    }

    /// A descriptor that cannot be looked at may be the device, and counts as it.
    fn has_device(&self, descriptors: &[u64], device: u64) -> bool {
        descriptors.iter().any(|descriptor| {
            match fs::metadata(self.folder.join(format!("fd/{descriptor}"))) {
                Ok(file) => file.rdev() == device,
                Err(cause) => cause.kind() == std::io::ErrorKind::PermissionDenied,
            }
        })
    }
}
