//! What the grader and a supervisor say to each other: length-prefixed frames on a socket.
//!
//! The grader sends a [`Setup`] and gets a [`Ready`] and the [`Ceilings`]; then each [`Request`] gets a [`Reply`].

use std::ffi::{CString, OsString};
use std::io::{self, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::grader::model::{End, Limits, Run};

/// The largest file that a program may write.
pub const FILE_SIZE: u64 = 64 << 20;
pub const OPEN_FILES: u64 = 1024;
/// How a program ends if it catches its own stack overflow: by Linux's `SIGSTKFLT`, which nothing else sends.
pub const STACK_OVERFLOW: End = End::Signalled(16);
/// The longest that one program of a conversation is watched before the other is.
pub const TURN: Duration = Duration::from_millis(50);

#[derive(Serialize, Deserialize)]
pub struct Setup {
    /// Where programs run, and the only place they may write.
    pub folder: OsString,
    /// What the supervisor removes if the grader dies without doing so.
    pub scratch: OsString,
    pub environment: Vec<CString>,
    /// The most processes and threads at once.
    pub processes: u64,
    pub confine: Option<Walls>,
    /// Nothing that only Linux has may be used.
    pub is_portable: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Walls {
    pub readable: Vec<OsString>,
    /// Folders whose names can be listed, though not their files read.
    pub listable: Vec<OsString>,
    /// Where `chmod` must be stopped, let it do nothing instead of failing: build tools insist on it.
    pub feign_chmod: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ready {
    /// The user that programs run as, if it is not the grader's.
    pub user: Option<u32>,
    /// The promises of confinement that this machine cannot keep.
    pub gaps: Vec<String>,
}

/// The hard limits of the grader's caller that a supervisor could not lift.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Ceilings {
    pub stack: u64,
    /// Bytes that a process may reserve, used or not.
    pub addresses: u64,
    pub file_size: u64,
    pub open_files: u64,
    pub processes: u64,
    pub cpu_seconds: u64,
}

impl Ceilings {
    /// The stack that a run gets. Where addresses are few, it leaves some for its threads' stacks.
    pub fn stack_for(&self, limits: &Limits) -> u64 {
        const USUAL: u64 = 8 << 20;
        let affordable = USUAL.max(self.addresses / 128);
        limits.stack().min(self.stack).min(affordable)
    }
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Runs a program on pipes, with this whole input, to its end. It is a session in a single exchange.
    Run(Job, #[serde(with = "serde_bytes")] Vec<u8>),
    /// Starts a session. Turns follow, until the reply to one of them, or to `Kill`, is [`Event::Ended`].
    Start(Job, Wiring),
    Turn(Turn),
    Kill,
    /// Starts a server, which stays until the reply to this or to a `Warm` is [`Failure::Cooled`].
    Server(Job),
    Warm(WarmJob),
    /// Ends the supervisor, and any run in progress.
    Quit,
}

/// What a program's standard streams are connected to.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Wiring {
    /// Three pipes. A runtime then holds back what is printed until the program flushes it.
    Pipes,
    /// Stdout is a terminal, so a runtime sends each line as soon as it ends. The other two are pipes.
    StdoutOnTerminal,
    /// One terminal for stdin and stdout, and a pipe for stderr. What comes through that pipe before a wait for input
    /// counts as stdout, because on a terminal Python's `input` writes its prompt to stderr.
    StderrApart,
    /// One terminal for all three, as when a person runs the program.
    Terminal,
}

/// One step of a session: input for the program, and how long to watch it afterwards.
#[derive(Serialize, Deserialize)]
pub struct Turn {
    #[serde(with = "serde_bytes")]
    pub input: Vec<u8>,
    pub ends_input: bool,
    pub until: Until,
}

/// What ends a turn, apart from the end of the program.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Until {
    End,
    /// The program waits for input. Its limits of output and of real time start anew with each such turn.
    Prompt,
    /// As [`Self::Prompt`], but none of the program's processes may still be at work. In `./menu | tee log`, the
    /// prompt is only shown once `tee` has passed it on.
    Rest,
    /// The program prints or stops working, or [`TURN`] is over. The time between turns is not charged to it.
    Pause,
    /// The program prints, or [`TURN`] is over. The time between turns counts, so a deadlock reaches the limit.
    Output,
}

/// What a program that is still running is doing when the supervisor stops waiting for it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    Busy,
    /// The program has read all its input and sleeps, but what it waits for cannot be seen.
    Asleep,
    Reading,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<CString>,
    /// Variables to add to those that the sandbox was set up with.
    pub environment: Vec<CString>,
    /// The size of the stack, in bytes.
    pub stack: u64,
    pub limits: Limits,
}

/// A case for a server.
#[derive(Serialize, Deserialize)]
pub struct WarmJob {
    #[serde(with = "serde_bytes")]
    pub input: Vec<u8>,
    pub orders: String,
    /// Memory counts the server's own.
    pub limits: Limits,
    /// How many bytes the server itself may grow by.
    pub growth: u64,
}

/// `Ok(None)` says that a session has started, or that a warm server is ready. In reply to a case, it says that the case
/// must be run again cold to learn how it ends.
pub type Reply = Result<Option<Event>, Failure>;

/// How a turn ended. Each event has what the program printed since the event before it.
#[derive(Serialize, Deserialize)]
pub enum Event {
    Paused(Activity, Vec<u8>),
    Ended(Run),
}

impl Event {
    /// The program's output. It travels as the frame's trailer, so that neither side holds it twice.
    pub(super) fn printed(&mut self) -> &mut Vec<u8> {
        match self {
            Self::Paused(_, printed) => printed,
            Self::Ended(run) => &mut run.stdout,
        }
    }
}

/// Why a request gave no result.
#[derive(Serialize, Deserialize)]
pub enum Failure {
    /// The system's error number.
    CannotStart(i32),
    /// The grader no longer waits for the reply, so none is sent.
    Abandoned,
    NoTerminal,
    /// Why a server could not start, or had to end.
    Cooled(String),
    /// The supervisor's own failure.
    Broken(String),
}

impl<Cause: Into<io::Error>> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self::Broken(cause.into().to_string())
    }
}

/// Sends a frame and then `trailer`; in one write if they are small, to wake the reader only once.
pub fn send(mut socket: impl Write, message: &impl Serialize, trailer: &[u8]) -> io::Result<()> {
    const ONE_WRITE: usize = 64 * 1024;
    let framed = (message, trailer.len());
    let mut frame = postcard::to_extend(&framed, vec![0; 8]).map_err(io::Error::other)?;
    let length = frame.len() as u64 - 8;
    frame[..8].copy_from_slice(&length.to_le_bytes());
    let (head, tail) = trailer.split_at(trailer.len().min(ONE_WRITE));
    frame.extend_from_slice(head);
    socket.write_all(&frame)?;
    socket.write_all(tail)
}

/// Receives a message and its trailer.
pub fn receive<Message: DeserializeOwned>(mut socket: impl Read) -> io::Result<(Message, Vec<u8>)> {
    let mut length = [0; 8];
    socket.read_exact(&mut length)?;
    let mut frame = vec![0; u64::from_le_bytes(length) as usize];
    socket.read_exact(&mut frame)?;
    let (message, length) = postcard::from_bytes(&frame).map_err(io::Error::other)?;
    let mut trailer = vec![0; length];
    socket.read_exact(&mut trailer)?;
    Ok((message, trailer))
}
