//! Runs untrusted programs under limits and confinement.
//!
//! A [`Sandbox`] is a folder and a *supervisor*: a small copy of this executable that starts one program
//! at a time, watches it, and kills whatever it leaves. Being a process of its own, the supervisor can
//! adopt a program's orphans, pay for most of the confinement once instead of once a case, and clean
//! up even if the grader is killed. The two talk through [`protocol`].

mod access;
mod client;
mod conversation;
mod host;
mod launcher;
mod memory;
mod protocol;
mod scratch;
mod session;
mod shortage;
mod stop;
mod stopwatch;
pub mod supervisor;
mod tally;

pub use access::Access;
pub use client::{Sandbox, WarmReply, own_executable};
pub use conversation::{Speaker, converse};
pub use host::{Confinement, Host, Program, Purpose, SYSTEM_PATH, Stock, find_program};
pub use launcher::{Launcher, is_portable};
pub use memory::{Reservation, memory_needed, most_jobs};
pub use protocol::{Event, STACK_OVERFLOW, Until, WarmJob, Wiring};
pub use scratch::Scratch;
pub use session::{Session, is_typeable};
pub use stop::Stop;
pub use stopwatch::{Stage, Stopwatch};
pub use tally::{Tally, Work};
