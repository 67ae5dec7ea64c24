//! Runs untrusted programs under limits and confinement.
//!
//! A [`Sandbox`] is a folder and a *supervisor*: a small copy of this executable that starts one program
//! at a time, watches it, and kills whatever it leaves. Being a process of its own, the supervisor can
//! adopt a program's orphans, pay for most of the confinement once instead of once a case, and clean
//! up even if the grader is killed. The two talk through [`protocol`].

mod access;
mod client;
mod conversation;
mod launcher;
mod memory;
mod preload;
mod protocol;
mod scratch;
mod screen;
mod shortage;
mod stop;
mod stopwatch;
pub mod supervisor;
mod tally;
mod toolchain;
mod warm;

pub use access::Access;
pub use client::{Sandbox, Typist, is_typeable, own_executable};
pub use conversation::{Speaker, converse};
pub use launcher::{Confinement, Host, Launcher, Program, Purpose, Stock};
pub use memory::{memory_needed, most_jobs};
pub use preload::{Orders, Preload};
pub use protocol::{Output, Pause};
pub use scratch::Scratch;
pub use screen::{Screen, Stroke, replay};
pub use stop::Stop;
pub use stopwatch::{Stage, Stopwatch};
pub use tally::{Tally, Work};
pub use toolchain::{find_program, shebang, tool};
pub use warm::{Plain, Warm};
