//! One run of a program: the limits that it is held to, and what it printed, used and ended with.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub end: End,
    pub time: Time,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    StackOverflow,
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
}

/// Words an end for the teacher, to follow the program's name: "the reference overflows its stack".
impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "fails with exit code {code}"),
            Self::Signalled(number) => {
                let name = signal_hook::low_level::signal_name(number);
                write!(f, "dies of {}", name.unwrap_or("a signal"))
            }
            Self::StackOverflow => f.write_str("overflows its stack"),
            Self::CpuLimit => f.write_str("is still computing at its time limit"),
            Self::WallLimit => f.write_str("is still waiting at its time limit"),
            Self::MemoryLimit => f.write_str("passes its memory limit"),
            Self::OutputLimit => f.write_str("does not stop writing"),
        }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Time {
    pub cpu: Duration,
    pub wall: Duration,
}

impl Time {
    /// The greater of each.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent waiting for a busy core does not count.
    pub wall: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes of stdout.
    pub output: usize,
    /// How many bytes of the start of stderr are kept. Of the rest, all but the end is dropped.
    pub kept_stderr: usize,
}

/// What even a shortened limit leaves a program for starting.
const START_UP: Duration = Duration::from_millis(250);

impl Limits {
    /// The size of the stack: all the memory, up to 1 GiB, since each thread reserves as much again.
    pub fn stack(&self) -> u64 {
        self.memory.clamp(1 << 20, 1 << 30)
    }

    /// A sanitized build is slower and larger, and its report comes after all else on stderr.
    pub fn for_sanitizers(self) -> Self {
        const ALLOWANCE: u32 = 5;
        Self {
            cpu: self.cpu * ALLOWANCE,
            wall: self.wall * ALLOWANCE,
            memory: self.memory * u64::from(ALLOWANCE),
            kept_stderr: self.kept_stderr.max(8 << 20),
            ..self
        }
    }

    /// Shortens the time limits to ten times the `slowest` good run, for a run that decides no grade.
    pub fn with_short_timeout(self, slowest: Time) -> Self {
        self.shortened(slowest, START_UP)
    }

    /// Shortens the time limits as [`Self::with_short_timeout`] does, but allows less for starting: a plain native build has
    /// no interpreter or sanitizer to load.
    pub fn with_short_native_timeout(self, slowest: Time) -> Self {
        self.shortened(slowest, START_UP / 5)
    }

    fn shortened(self, slowest: Time, least_cpu: Duration) -> Self {
        Self {
            cpu: self.cpu.min(least_cpu.max(slowest.cpu * 10)),
            wall: self.wall.min(START_UP * 2 + slowest.wall * 10),
            ..self
        }
    }
}

impl Run {
    /// A run that took no time, and wrote nothing to stderr.
    pub fn new(end: End, stdout: Vec<u8>) -> Self {
        Self {
            end,
            time: Time::default(),
            stdout,
            stderr: Vec::new(),
        }
    }

    /// All that it printed, as text: stderr and then stdout. For a compiler's messages.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&[&*self.stderr, &self.stdout].concat()).into()
    }
}
