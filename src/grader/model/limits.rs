//! Limits as `exercise.toml` and the command line set them, and their defaults.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::grader::model::Limits;

const MIB: f64 = 1024.0 * 1024.0;
const MOST_EXTRA_TIMES: usize = 4;
const KEPT_STDERR: usize = 64 * 1024;

/// `[limits]` in `exercise.toml`. A limit that is `None` has its default.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitSettings {
    pub cpu_seconds: Option<f64>,
    pub wall_seconds: Option<f64>,
    pub memory_mib: Option<f64>,
    pub output_mib: Option<f64>,
    pub processes: Option<u32>,
    pub build_seconds: Option<f64>,
    pub build_memory_mib: Option<f64>,
    /// The least CPU time, memory and output that a checker or an interactor is allowed.
    pub checker_seconds: Option<f64>,
    pub checker_memory_mib: Option<f64>,
    pub checker_output_mib: Option<f64>,
    /// A script earns its time limits again for each so many lines.
    pub extra_time_lines: Option<NonZeroUsize>,
}

impl LimitSettings {
    /// These settings where they say something, and `others` where they do not.
    pub fn or(self, others: Self) -> Self {
        Self {
            cpu_seconds: self.cpu_seconds.or(others.cpu_seconds),
            wall_seconds: self.wall_seconds.or(others.wall_seconds),
            memory_mib: self.memory_mib.or(others.memory_mib),
            output_mib: self.output_mib.or(others.output_mib),
            processes: self.processes.or(others.processes),
            build_seconds: self.build_seconds.or(others.build_seconds),
            build_memory_mib: self.build_memory_mib.or(others.build_memory_mib),
            checker_seconds: self.checker_seconds.or(others.checker_seconds),
            checker_memory_mib: self.checker_memory_mib.or(others.checker_memory_mib),
            checker_output_mib: self.checker_output_mib.or(others.checker_output_mib),
            extra_time_lines: self.extra_time_lines.or(others.extra_time_lines),
        }
    }

    pub fn validate(&self) -> Result<()> {
        for (name, value, most) in [
            ("cpu_seconds", self.cpu_seconds, 3600.0),
            ("wall_seconds", self.wall_seconds, 86_400.0),
            ("memory_mib", self.memory_mib, 1_048_576.0),
            ("output_mib", self.output_mib, 1024.0),
            ("processes", self.processes.map(f64::from), 32_768.0),
            ("build_seconds", self.build_seconds, 3600.0),
            ("build_memory_mib", self.build_memory_mib, 1_048_576.0),
            ("checker_seconds", self.checker_seconds, 3600.0),
            ("checker_memory_mib", self.checker_memory_mib, 1_048_576.0),
            ("checker_output_mib", self.checker_output_mib, 1024.0),
        ] {
            let is_valid = value.is_none_or(|value| value > 0.0 && value <= most);
            ensure!(
                is_valid,
                "the limit {name} must be above 0 and at most {most}"
            );
        }
        Ok(())
    }

    pub fn processes(&self) -> u64 {
        self.processes.unwrap_or(128).into()
    }

    /// The limits of one run of a `script`, whose right stdout and stderr have these sizes.
    pub fn for_run(&self, script: &[u8], stdout: usize, stderr: usize) -> Limits {
        let cpu = Duration::from_secs_f64(self.cpu_seconds.unwrap_or(2.0));
        let wall = self
            .wall_seconds
            .map_or(wall_for(cpu), Duration::from_secs_f64);
        let lines = || memchr::memchr_iter(b'\n', script).count();
        let extra = self.extra_time_lines.map_or(0, |each| lines() / each);
        let times = 1 + extra.min(MOST_EXTRA_TIMES) as u32;
        Limits {
            cpu: cpu * times,
            wall: wall * times,
            memory: self.memory(),
            output: 2 * stdout + (self.output_mib.unwrap_or(1.0) * MIB) as usize,
            kept_stderr: 2 * stderr + KEPT_STDERR,
        }
    }

    pub fn memory(&self) -> u64 {
        (self.memory_mib.unwrap_or(256.0) * MIB) as u64
    }

    /// The limits of a checker or an interactor, given those of the `program` that it judges. It has
    /// more time, so that one that is only waiting never runs out first.
    pub fn for_checker(&self, program: Limits) -> Limits {
        let more = |time: Duration| time * 2 + Duration::from_secs(2);
        let asked = Duration::from_secs_f64(self.checker_seconds.unwrap_or(0.0));
        let bytes = |mib: Option<f64>, least: f64| mib.unwrap_or(least).max(least) * MIB;
        Limits {
            cpu: more(program.cpu).max(asked),
            wall: more(program.wall) + asked * 2,
            memory: (program.memory).max(bytes(self.checker_memory_mib, 256.0) as u64),
            output: bytes(self.checker_output_mib, 16.0) as usize,
            ..program
        }
    }

    pub fn for_build(&self) -> Limits {
        let cpu = Duration::from_secs_f64(self.build_seconds.unwrap_or(15.0));
        Limits {
            cpu,
            wall: wall_for(cpu),
            memory: (self.build_memory_mib.unwrap_or(1024.0) * MIB) as u64,
            output: 4 << 20,
            kept_stderr: KEPT_STDERR,
        }
    }
}

fn wall_for(cpu: Duration) -> Duration {
    cpu * 2 + Duration::from_secs(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checker_has_the_time_that_is_asked_for_and_never_less_than_usual() {
        for (asked, seconds) in [(60, 60), (1, 6)] {
            let settings: LimitSettings =
                toml::from_str(&format!("checker_seconds = {asked}")).unwrap();
            let limits = settings.for_checker(settings.for_run(b"", 0, 0));
            assert_eq!(limits.cpu, Duration::from_secs(seconds));
            assert!(limits.wall > limits.cpu);
        }
    }
}
