//! Where values are kept, and the rules for reading and changing them.

use super::Machine;
use crate::pseint::array::Array;
use crate::pseint::cause::{Cause, Quoted};
use crate::pseint::code::Operand;
use crate::pseint::error::Fallible;
use crate::pseint::number;
use crate::pseint::text::Texts;
use crate::pseint::value::{Kind, Value};

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub content: Content,
    pub kind: Kind,
    pub is_declared: bool,
    /// It is counting the rounds of a `Para`.
    pub is_counter: bool,
}

#[derive(Clone, Copy)]
pub enum Content {
    Value(Value),
    /// The number of an array.
    Array(u32),
    /// The cell stands for another, which itself does not; or for an element.
    Reference(usize),
    Element(u32, u64),
}

/// Where an operand leads.
#[derive(Clone, Copy)]
pub enum Place {
    Cell(usize),
    Element(u32, u64),
}

impl Default for Content {
    fn default() -> Self {
        Self::Value(Value::Unset)
    }
}

impl Cell {
    #[inline(always)]
    pub fn new(content: Content, kind: Kind) -> Self {
        Self {
            content,
            kind,
            is_declared: false,
            is_counter: false,
        }
    }

    pub fn unset(kind: Kind) -> Self {
        Self::new(Content::default(), kind)
    }
}

impl From<Value> for Cell {
    #[inline(always)]
    fn from(value: Value) -> Self {
        let kind = value.kind();
        Self::new(Content::Value(value), kind)
    }
}

impl From<Place> for Cell {
    #[inline(always)]
    fn from(place: Place) -> Self {
        let content = match place {
            Place::Cell(at) => Content::Reference(at),
            Place::Element(array, key) => Content::Element(array, key),
        };
        Self::new(content, Kind::Unknown)
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn cell(&self, operand: Operand) -> &Cell {
        &self.cells[operand.cell(self.frame)]
    }

    #[inline(always)]
    pub(super) fn cell_mut(&mut self, operand: Operand) -> &mut Cell {
        &mut self.cells[operand.cell(self.frame)]
    }

    #[inline(always)]
    pub(super) fn place(&self, operand: Operand) -> Place {
        match self.cell(operand).content {
            Content::Reference(at) => Place::Cell(at),
            Content::Element(array, key) => Place::Element(array, key),
            _ => Place::Cell(operand.cell(self.frame)),
        }
    }

    /// The name of the variable or the array, unless the operand is neither.
    #[cold]
    pub(super) fn name_if_any(&self, operand: Operand) -> Option<Quoted> {
        let slot = operand.cell(self.frame).checked_sub(self.frame)?;
        match (
            self.routine().variables.get(slot),
            &self.cell(operand).content,
        ) {
            (Some(name), _) => Some(name.into()),
            (None, &(Content::Element(array, _) | Content::Array(array))) => {
                Some(self.arrays[array as usize].name.into())
            }
            _ => None,
        }
    }

    #[cold]
    pub(super) fn name(&self, operand: Operand) -> Quoted {
        self.name_if_any(operand).unwrap_or_else(|| "?".into())
    }

    /// What is kept in a place, and the kind of that place. None for a whole array.
    #[inline(always)]
    fn kept(&self, place: Place) -> Option<(Value, Kind)> {
        match place {
            Place::Cell(at) => match &self.cells[at] {
                Cell {
                    content: Content::Value(value),
                    kind,
                    ..
                } => Some((*value, *kind)),
                _ => None,
            },
            Place::Element(array, key) => {
                let array = &self.arrays[array as usize];
                Some((array.get(key), array.kind))
            }
        }
    }

    #[inline(always)]
    pub(super) fn kind_mut(&mut self, place: Place) -> &mut Kind {
        match place {
            Place::Cell(at) => &mut self.cells[at].kind,
            Place::Element(array, _) => &mut self.arrays[array as usize].kind,
        }
    }

    /// The operand's value, which has no type only if its variable has none.
    #[inline(always)]
    pub(super) fn value(&self, operand: Operand) -> Fallible<Value> {
        match self.kept(self.place(operand)) {
            Some((value, kind)) => Ok(value.settled(kind)),
            None => Err(Cause::NeedsIndex(self.name(operand)).into()),
        }
    }

    /// The value of `operand`, used as the kind `wanted`. A variable that is used so keeps that kind from then on.
    #[inline(always)]
    pub(super) fn value_as(&mut self, operand: Operand, wanted: Kind) -> Fallible<Value> {
        let value = self.value(operand)?;
        match value.kind() {
            found if found == wanted || wanted == Kind::Unknown => Ok(value),
            Kind::Unknown => {
                self.kind_mut(self.place(operand)).learn(wanted);
                Ok(value.settled(wanted))
            }
            found => Err(Cause::Mismatch(wanted, found, self.name_if_any(operand)).into()),
        }
    }

    pub(super) fn number(&mut self, operand: Operand) -> Fallible<f64> {
        Ok(self.value_as(operand, Kind::Number)?.number())
    }

    /// As in PSeInt, a number or a text that only turns up while running is false.
    pub(super) fn truth(&mut self, operand: Operand) -> Fallible<bool> {
        Ok(self.value(operand)?.truth())
    }

    /// A cell with the operand's value and its kind; or with the same array.
    #[inline(always)]
    pub(super) fn copy(&self, operand: Operand) -> Cell {
        match self.kept(self.place(operand)) {
            Some((value, Kind::Whole)) => {
                Cell::new(Content::Value(Value::Number(value.number())), Kind::Whole)
            }
            Some((value, kind)) => value.settled(kind).finished().into(),
            None => Cell::new(self.cell(operand).content, Kind::Unknown),
        }
    }

    pub(super) fn assign(&mut self, target: Operand, value: Value) -> Fallible<()> {
        let place = self.place(target);
        let own = *self.kind_mut(place);
        let value = value.settled(own).finished();
        if own.meet(value.kind()).is_none() {
            return Err(Cause::CannotHold(self.name(target), own, value.kind()).into());
        }
        if own == Kind::Whole && number::as_whole(value.number()).is_none() {
            return Err(Cause::NotWhole(self.name(target), value.number()).into());
        }
        self.store(target, place, value)
    }

    /// Puts a value that is of the right kind in the place to which `target` leads.
    #[inline(always)]
    pub(super) fn store(&mut self, target: Operand, place: Place, value: Value) -> Fallible<()> {
        self.kind_mut(place).learn(value.kind());
        match place {
            Place::Element(array, key) => self.arrays[array as usize].set(key, value),
            Place::Cell(at) => match &mut self.cells[at] {
                Cell {
                    is_counter: true, ..
                } => Err(Cause::CounterChanged(self.name(target)).into()),
                Cell {
                    content: Content::Value(old),
                    ..
                } => {
                    *old = value;
                    Ok(())
                }
                _ => Err(Cause::NeedsIndex(self.name(target)).into()),
            },
        }
    }

    /// Frees the characters that no value holds. Between two instructions, every value is in a place.
    pub(super) fn compact_texts(&mut self) {
        let in_cells = self
            .cells
            .iter_mut()
            .filter_map(|cell| match &mut cell.content {
                Content::Value(value) => Some(value),
                _ => None,
            });
        let mut effort = 0;
        let values = in_cells.chain(self.arrays.iter_mut().flat_map(Array::values_mut));
        let live = values
            .inspect(|_| effort += 1)
            .filter_map(Value::text_mut)
            .collect();
        self.texts.compact(live, effort);
    }
}

impl Machine<'_> {
    /// The value of the main block's variable in `slot`; or, if it is an array, that of its element at `offset`.
    pub fn final_value(&self, slot: usize, offset: usize) -> (Value, &Texts) {
        let value = match self.cells[self.frame + slot].content {
            Content::Value(value) => value,
            Content::Array(array) => self.arrays[array as usize].get(offset as u64),
            Content::Reference(_) | Content::Element(..) => Value::Unset,
        };
        (value.finished(), &self.texts)
    }
}
