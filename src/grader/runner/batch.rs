//! Makes many calls in one run of a driver, which is far quicker than a run for each.

use super::call::Exchange;
use super::{Observed, Runner};
use crate::grader::call::RESULT_END;
use crate::grader::model::{Case, End, Limits, Result, Run};
use crate::grader::sandbox::{Launcher, Program};

/// A batch may take one part in so many of the time of a single case, so that none of its calls is near that limit.
const TIME_MARGIN: u32 = 4;

impl Runner<'_> {
    /// What came of each of the `calls` to `program`. Returns `None` if one of them could affect another, or if any did
    /// not return.
    pub fn run_batch(
        launcher: &Launcher,
        program: &Program,
        calls: &[&Case],
    ) -> Result<Option<Vec<Observed>>> {
        let Some(&first) = calls.first().filter(|_| launcher.host.starts_warm) else {
            return Ok(None);
        };
        let mut builds = std::iter::once(program).chain(&program.others);
        let driver = builds.find_map(|build| build.driver.clone());
        if !driver.as_ref().is_some_and(|driver| driver.is_stateless) {
            return Ok(None);
        }
        let exchange = |case: &&Case| Exchange::new(driver.clone(), case)?.ok();
        let Some(exchanges) = calls.iter().map(exchange).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let mut batch = Case::default();
        for exchange in &exchanges {
            let input = &exchange.case.input;
            if !input.is_only_a_script() {
                return Ok(None);
            }
            batch.input.stdin.extend(&input.stdin);
        }
        let limits = first.limits();
        let limits = Limits {
            cpu: limits.cpu / TIME_MARGIN,
            wall: limits.wall / TIME_MARGIN,
            ..limits
        };
        let mut runner = Runner::new(launcher, program)?;
        let runner = runner.for_case(first)?;
        let run = match runner.warm.run(&batch, limits)? {
            Some(run) => run,
            None => runner.start(&batch, limits, false)?.0,
        };
        let is_the_end = |byte: &u8| char::from(*byte) == RESULT_END;
        let outputs: Vec<_> = run.stdout.split_inclusive(is_the_end).collect();
        if run.end != End::Exited(0) || !run.stderr.is_empty() || outputs.len() != calls.len() {
            return Ok(None);
        }
        let finish = |(exchange, output): (&Exchange, &[u8])| {
            let own = Run {
                time: run.time,
                ..Run::new(run.end, output.into())
            };
            exchange.finish(own.into())
        };
        Ok(Some(exchanges.iter().zip(outputs).map(finish).collect()))
    }
}
