//! The supervisor's descendants, as `/proc` shows them. Any of them may vanish between two reads.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

use crate::grader::sandbox::supervisor::system::{Footprint, Usage};

fn threads(pid: u32) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter();
    entries.flatten().flatten().map(|entry| entry.path())
}

/// A program may give itself a name that is not UTF-8.
pub(super) fn read(path: impl AsRef<std::path::Path>) -> std::io::Result<String> {
    fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn numbers<N: std::str::FromStr>(text: &str) -> impl Iterator<Item = Option<N>> {
    text.split_whitespace().map(|word| word.parse().ok())
}

/// Who is whose child. gVisor does not list children, so there every process is asked for its parent.
enum Family {
    Listed,
    Asked(Vec<(u32, u32)>),
}

impl Family {
    fn now() -> Self {
        let list = format!("/proc/{0}/task/{0}/children", std::process::id());
        match fs::exists(list) {
            Ok(true) => Self::Listed,
            _ => Self::ask(),
        }
    }

    fn ask() -> Self {
        let with_parent = |entry: fs::DirEntry| {
            let pid = entry.file_name().to_str()?.parse().ok()?;
            let stat = read(entry.path().join("stat")).ok()?;
            Some((pid, numbers(stat.rsplit(')').next()?).nth(1)??))
        };
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        Self::Asked(entries.filter_map(with_parent).collect())
    }

    fn children(&self, pid: u32) -> Vec<u32> {
        if let Self::Asked(parents) = self {
            let own = parents.iter().filter(|(_, parent)| *parent == pid);
            return own.map(|(child, _)| *child).collect();
        }
        let lists = threads(pid).flat_map(|thread| read(thread.join("children")));
        numbers(&lists.collect::<String>()).flatten().collect()
    }
}

fn descendants() -> Vec<u32> {
    let family = Family::now();
    let (mut found, mut pending) = (BTreeSet::new(), family.children(std::process::id()));
    while let Some(pid) = pending.pop() {
        if found.insert(pid) {
            pending.extend(family.children(pid));
        }
    }
    found.into_iter().collect()
}

pub fn usage(memory_limit: u64) -> Usage {
    // Places in `stat` after the name: four CPU times, its own and its children's, and resident pages.
    const TIMES: std::ops::Range<usize> = 11..15;
    const RESIDENT: usize = 21;
    let (mut ticks, mut resident) = (0, Vec::new());
    for pid in descendants() {
        let stat = read(format!("/proc/{pid}/stat")).unwrap_or_default();
        let fields: Vec<Option<u64>> = numbers(stat.rsplit(')').next().unwrap_or("")).collect();
        ticks += fields
            .get(TIMES)
            .into_iter()
            .flatten()
            .flatten()
            .sum::<u64>();
        let pages = fields.get(RESIDENT).copied().flatten().unwrap_or(0);
        resident.push((pid, pages * rustix::param::page_size() as u64));
    }
    let mut memory = resident.iter().map(|(_, bytes)| bytes).sum();
    if memory > memory_limit && resident.len() > 1 {
        memory = resident
            .iter()
            .filter_map(|&(pid, _)| fair_share(pid))
            .sum();
    }
    Usage {
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory,
    }
}

/// The CPU time and memory of `pid`, or `None` if it is not the supervisor's only descendant.
#[allow(unsafe_code)]
pub fn footprint_of_the_only(pid: Pid) -> Option<Footprint> {
    let status = read(format!("/proc/{}/status", pid.as_raw_pid())).ok()?;
    let bytes = |label| Some(numbers::<u64>(status.split_once(label)?.1).next()?? * 1024);
    // SAFETY: zero is valid for both values, and each call only fills in the one that it is given.
    let cpu = unsafe {
        let (mut clock, mut time) = (0, std::mem::zeroed());
        let is_read = libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        is_read.then_some(time)?
    };
    (descendants().len() == 1).then_some(Footprint {
        cpu: Duration::new(cpu.tv_sec as u64, cpu.tv_nsec as u32),
        resident: bytes("\nVmRSS:")?,
        peak: bytes("\nVmHWM:")?,
    })
}

/// Resident bytes with each shared page split among its users. It is slow to read. Where it is
/// hidden or missing, as in gVisor, shared pages count in full.
fn fair_share(pid: u32) -> Option<u64> {
    bytes_in(&format!("/proc/{pid}/smaps_rollup"), "\nPss:")
        .or_else(|| bytes_in(&format!("/proc/{pid}/status"), "\nVmRSS:"))
}

/// The size in bytes of the largest main stack among the program's processes.
pub fn largest_stack() -> u64 {
    let stack = |pid| bytes_in(&format!("/proc/{pid}/status"), "\nVmStk:");
    descendants()
        .into_iter()
        .filter_map(stack)
        .max()
        .unwrap_or(0)
}

/// The kernel's two counts of it may differ by a few pages for each core, so this errs high.
pub fn own_peak_memory() -> u64 {
    bytes_in("/proc/self/status", "\nVmHWM:").map_or(0, |peak| peak + (1 << 20))
}

fn bytes_in(file: &str, label: &str) -> Option<u64> {
    let kibibytes: u64 = numbers(read(file).ok()?.split_once(label)?.1).next()??;
    Some(kibibytes * 1024)
}

/// The longest that any thread has waited for a core.
pub fn time_starved() -> Duration {
    let wait = |thread: PathBuf| numbers(&read(thread.join("schedstat")).ok()?).nth(1)?;
    let waits = all_threads().filter_map(wait);
    Duration::from_nanos(waits.max().unwrap_or(0))
}

/// The folder in `/proc` of each thread of the program.
pub(super) fn all_threads() -> impl Iterator<Item = PathBuf> {
    descendants().into_iter().flat_map(threads)
}

/// Kills and reaps every process that the program left, even outside its process group.
///
/// Only the supervisor's own children are signalled, since their ids cannot be reused until it reaps
/// them; as each dies, its children become the supervisor's. None is reaped until all are dead, so each
/// keeps its place under the process limit and a fork loop runs out of room.
pub fn kill_strays() {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    if rustix::process::waitid(WaitId::All, peek | WaitIdOptions::NOHANG).is_err() {
        return;
    }
    let mut dead = BTreeSet::new();
    loop {
        let mut alive = Family::now().children(std::process::id());
        alive.retain(|&pid| dead.insert(pid));
        let alive: Vec<_> = alive
            .iter()
            .filter_map(|&pid| Pid::from_raw(pid as i32))
            .collect();
        if alive.is_empty() {
            break;
        }
        for &pid in &alive {
            let _ = rustix::process::kill_process(pid, Signal::KILL);
        }
        for &pid in &alive {
            let _ = rustix::io::retry_on_intr(|| rustix::process::waitid(WaitId::Pid(pid), peek));
        }
    }
    while let Ok(Some(_)) = rustix::process::wait(WaitOptions::NOHANG) {}
}

#[cfg(test)]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_child_is_found_where_children_are_not_listed() {
        let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let family = Family::ask();
        assert!(family.children(std::process::id()).contains(&child.id()));
        assert!(family.children(child.id()).is_empty());
        child.wait().unwrap();
    }
}
