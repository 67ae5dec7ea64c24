//! The memory that this machine or its container gives, shared out among the programs that run at once.
//!
//! A platform counts all processes together, and kills the grader with the program that went over.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use super::Stop;
use crate::grader::model::Stopped;

/// For a platform whose limit cannot be seen from inside.
const VARIABLE: &str = "COTEJO_MEMORY_BYTES";
const MIB: u64 = 1 << 20;
/// What the grader and its supervisors take.
const OWN: u64 = 24 * MIB;
/// A job that waits its turn still has a supervisor.
const FOR_EACH_JOB: u64 = 128 * MIB;
/// A program may pass its limit by one part in so many before it is seen to.
const OVERSHOOT: u64 = 8;

static TOTAL: LazyLock<u64> = LazyLock::new(|| {
    let given = std::env::var(VARIABLE).ok();
    let given = given.and_then(|bytes| bytes.parse().ok().filter(|&bytes| bytes > 0));
    let seen = seen(|path| fs::read_to_string(path).ok());
    given.into_iter().chain(seen).min().unwrap_or(u64::MAX)
});
static TAKEN: Mutex<u64> = Mutex::new(0);
/// The bytes that warm servers have set aside, and keep between runs.
static STANDING: AtomicU64 = AtomicU64::new(0);
static FREED: Condvar = Condvar::new();

/// The least of the machine's memory and the limits of the control groups that hold this process.
fn seen(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let number = |text: &str| text.split_whitespace().next()?.parse::<u64>().ok();
    let after = |file: &str, label| number(read(file.as_ref())?.split_once(label)?.1);
    let mut limits = Vec::from_iter(after("/proc/meminfo", "MemTotal:").map(|kib| kib << 10));
    // Version 1 also tells of the groups above a container's own.
    let above = "hierarchical_memory_limit";
    limits.extend(after("/sys/fs/cgroup/memory/memory.stat", above));
    let groups = read("/proc/self/cgroup".as_ref()).unwrap_or_default();
    for line in groups.lines() {
        let (root, file, group) = match (line.split_once("::/"), line.split_once(":memory:/")) {
            (Some((_, group)), _) => ("/sys/fs/cgroup", "memory.max", group),
            (_, Some((_, group))) => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        let limit = |group| number(&read(&Path::new(root).join(group).join(file))?);
        limits.extend(Path::new(group).ancestors().filter_map(limit));
    }
    limits.into_iter().min()
}

/// How many jobs are worth starting. How many of them run at once depends on their limits.
pub fn most_jobs() -> usize {
    usize::try_from(*TOTAL / FOR_EACH_JOB).map_or(usize::MAX, |jobs| jobs.max(1))
}

/// The highest limit that a program can be given, even alone.
pub(super) fn most_for_a_program() -> u64 {
    TOTAL.saturating_sub(OWN) / (OVERSHOOT + 1) * OVERSHOOT
}

/// What a machine must have to give a program this limit.
pub fn memory_needed(limit: u64) -> u64 {
    limit.div_ceil(OVERSHOOT) * (OVERSHOOT + 1) + OWN
}

/// Memory that is set aside for a program until this is dropped.
pub struct Share(u64);

impl Share {
    /// Waits until a program with this limit fits beside those that are running.
    pub fn take(limit: u64, stop: &Stop) -> Result<Self, Stopped> {
        const STOP_CHECK: Duration = Duration::from_millis(20);
        let room = most_for_a_program();
        let limit = limit.min(room);
        let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
        // Servers do not hold up a lone program: one of them may be waiting for it.
        while *taken > 0 && *taken + STANDING.load(Ordering::Relaxed) + limit > room {
            stop.check()?;
            let woken = FREED.wait_timeout(taken, STOP_CHECK);
            taken = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        *taken += limit;
        Ok(Self(limit))
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        *TAKEN.lock().unwrap_or_else(PoisonError::into_inner) -= self.0;
        FREED.notify_all();
    }
}

/// Memory that is set aside for a server until this is dropped.
pub struct Reservation(u64);

impl Reservation {
    /// Sets memory aside for a server, if it is there to spare. All servers together get an eighth of the machine.
    pub fn take(bytes: u64) -> Option<Self> {
        let taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
        let (room, standing) = (
            most_for_a_program(),
            STANDING.load(Ordering::Relaxed) + bytes,
        );
        (standing <= room / 8 && *taken + standing <= room).then(|| {
            STANDING.fetch_add(bytes, Ordering::Relaxed);
            Self(bytes)
        })
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        STANDING.fetch_sub(self.0, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(files: &[(&str, &str)]) -> Option<u64> {
        let file = |path: &Path| files.iter().find(|file| path == Path::new(file.0));
        seen(|path| file(path).map(|file| file.1.into()))
    }

    #[test]
    fn the_lowest_limit_around_the_process_counts() {
        let machine = ("/proc/meminfo", "MemTotal:  8 kB\nMemFree: 1 kB\n");
        assert_eq!((on(&[]), on(&[machine])), (None, Some(8192)));
        let nested = [
            machine,
            ("/proc/self/cgroup", "0::/a/b\n"),
            ("/sys/fs/cgroup/a/b/memory.max", "max\n"),
            ("/sys/fs/cgroup/a/memory.max", "700\n"),
        ];
        assert_eq!(on(&nested), Some(700));
        let container = [
            machine,
            ("/proc/self/cgroup", "5:cpu:/x\n4:memory:/docker/x\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "600\n"),
        ];
        assert_eq!(on(&container), Some(600));
    }
}
