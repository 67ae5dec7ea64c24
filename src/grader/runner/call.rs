//! Puts a call to a driver as an ordinary script, and takes the call's result out of the run.

use std::sync::Arc;

use super::Observed;
use crate::grader::call::{Call, CallResult, Driver, Ending};
use crate::grader::language;
use crate::grader::language::uncaught::Crash;
use crate::grader::model::{CALL_RESULT, Case, End, Run};

pub struct Exchange {
    driver: Arc<Driver>,
    call: Call,
    /// The case that the driver is run on.
    pub case: Case,
}

impl Exchange {
    /// Returns `None` if `case` is no call. The error is what comes of a call that cannot be made, with no need to run it.
    pub fn new(driver: Option<Arc<Driver>>, case: &Case) -> Option<Result<Self, Observed>> {
        let call = case.input.call()?;
        let input = driver
            .as_ref()
            .map_or(Err(Ending::Missing(String::new())), |driver| {
                driver.input(&call)
            });
        Some(match input {
            Ok(script) => {
                let mut case = case.clone();
                (case.input.stdin, case.input.is_call) = (script, false);
                case.after.remove(CALL_RESULT);
                Ok(Self {
                    driver: driver?,
                    call,
                    case,
                })
            }
            Err(ending) => {
                let run = Run::new(End::Exited(0), Vec::new());
                Err(with_result(run.into(), ending.into()))
            }
        })
    }

    /// Leaves in `observed` only what the function printed, and adds its result as the file [`CALL_RESULT`].
    pub fn finish(&self, mut observed: Observed) -> Observed {
        let run = &mut observed.run;
        if !matches!(run.end, End::Exited(_)) {
            return observed;
        }
        // An error that nobody catches ends the driver, and the runtime's report names it.
        let ran_out = language::shows(&run.stderr, |signs| signs.out_of_memory);
        let raised = Crash::of(&run.stderr).filter(|_| run.end != End::Exited(0) && !ran_out);
        let raised = raised.map(|crash| Ending::Raises(crash.class).into());
        match self
            .driver
            .take_result(&self.call, &mut run.stdout)
            .or(raised)
        {
            Some(result) => with_result(observed, result),
            None => observed,
        }
    }
}

fn with_result(mut observed: Observed, result: CallResult) -> Observed {
    observed.run.end = End::Exited(0);
    observed
        .files
        .insert(CALL_RESULT.into(), result.to_string().into());
    observed
}
