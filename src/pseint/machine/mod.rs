//! Runs instructions. Its stack is a list of its own, so no program can overflow the real one.
//!
//! [`sprint`] does the usual case of the commonest instructions. All else takes the general way, which
//! knows of references, of unset variables and of types that are not settled.

mod calls;
mod cells;
mod operations;
mod sprint;
mod statements;
mod view;

use super::Base;
use super::array::Array;
use super::cause::Cause;
use super::code::{Address, Code, Instruction};
use super::error::{Error, Fallible};
use super::text::Texts;
use super::world::{Effect, World};
use calls::Call;
use cells::Cell;

pub struct Machine<'a> {
    code: &'a Code,
    base: Base,
    world: &'a mut dyn World,
    /// The constants, and then the cells of each routine that is running. Any past those are stale.
    cells: Vec<Cell>,
    /// Where the cells of the innermost routine start.
    frame: usize,
    /// An array lives as long as the routine that made it, so these are a stack too.
    arrays: Vec<Array<'a>>,
    calls: Vec<Call>,
    texts: Texts,
    /// What is about to be written.
    output: String,
}

/// Runs the program, and returns what `look` makes of the machine once it has ended.
pub fn run<T>(
    code: &Code,
    base: Base,
    world: &mut dyn World,
    look: impl FnOnce(&Machine) -> T,
) -> Result<T, Error> {
    let main = &code.routines[code.main];
    let mut cells = Vec::from_iter(code.constants.iter().copied().map(Cell::from));
    cells.extend(code.kinds.iter().copied().map(Cell::unset));
    cells.resize(code.constants.len() + main.cells, Cell::default());
    let mut machine = Machine {
        code,
        base,
        world,
        cells,
        frame: code.constants.len(),
        arrays: Vec::new(),
        calls: Vec::new(),
        texts: code.texts.clone(),
        output: String::new(),
    };
    let mut next = main.start;
    let ending = machine.execute(&mut next);
    let flushed = machine
        .world
        .flush()
        .map_err(|cause| Cause::Output(cause).into());
    ending
        .and(flushed)
        .map(|()| look(&machine))
        .map_err(|cause| {
            let mut error = Error::at(code.lines[next as usize - 1], cause);
            error.calls = machine.trace();
            error
        })
}

impl Machine<'_> {
    /// Leaves `next` just past the instruction that fails.
    #[rustfmt::skip]
    fn execute(&mut self, next: &mut Address) -> Fallible<()> {
        loop {
            self.sprint(next);
            let instruction = &self.code.instructions[*next as usize];
            *next += 1;
            #[cfg(any(test, fuzzing))]
            if !self.world.has_patience() {
                return Ok(());
            }
            if self.texts.is_crowded() {
                self.compact_texts();
            }
            let mut jump_if = |condition: bool, address| {
                if condition {
                    *next = address;
                }
            };
            match *instruction {
                Instruction::Copy { to, from } => *self.cell_mut(to) = self.copy(from),
                Instruction::Assign { target, from } => self.assign(target, self.value(from)?)?,
                Instruction::Arithmetic { operator, to, left, right, assigns } => match self.operate(operator, left, right)? {
                    result if assigns => self.assign(to, result)?,
                    result => *self.cell_mut(to) = result.into(),
                },
                Instruction::Element { to, array, ref indices, .. } => self.element(to, array, indices)?,
                Instruction::Builtin { to, builtin, ref arguments } => self.builtin(to, builtin, arguments)?,
                Instruction::Call { to, routine, ref arguments, cells } => *next = self.call(to, routine, arguments, cells, *next)?,
                Instruction::Return { result } => match self.finish_call(result) {
                    Some(address) => *next = address,
                    None => return Ok(()),
                },
                Instruction::Jump { address } => *next = address,
                Instruction::Test { condition, when, address } => jump_if(self.truth(condition)? == when, address),
                Instruction::Compare { comparison, left, right, when, address } => jump_if(self.compare(comparison, left, right)? == when, address),
                Instruction::RefuseTruth { choice } => self.refuse_truth(choice)?,
                Instruction::StartCount { counter, range, has_step, address } => jump_if(!self.start_count(counter, range, has_step)?, address),
                Instruction::Count { counter, range, address } => jump_if(self.count(counter, range)?, address),
                Instruction::EndCount { counter } => self.end_count(counter),
                Instruction::Visit { to, array, visited, address } => jump_if(!self.visit(to, array, visited)?, address),
                Instruction::Declare { target, kind } => self.declare(target, kind)?,
                Instruction::Dimension { array, ref sizes, again } => self.dimension(array, sizes, again)?,
                Instruction::Read { target } => self.read(target)?,
                Instruction::Write { item, ends_line } => self.write(item, ends_line)?,
                Instruction::Clear => self.perform(Effect::Clear)?,
                Instruction::Sleep { milliseconds } => self.sleep(milliseconds)?,
                Instruction::AwaitKey => self.perform(Effect::AwaitKey)?,
            }
        }
    }
}
