//! `compare = "results"`: judges what a program works out, in whatever words it says it.
//!
//! A result is what varies with the input. All else is *dress*: prompts, titles, menus and echoes of the script.
//!
//! 1. [`style`] cuts an output into clauses and values. [`opening`] finds the prompts that no mark ends, [`brackets`] the
//!    printed lists, and [`singular`] the sentences that are one. A *shape* is a clause without its values, and a *slot* is a
//!    value's place in a shape.
//! 2. [`habits`] looks at all of one program's outputs, and says how often each [`shape`] is printed and what each slot [`holds`].
//!    Some slots have only [`echoes`] or a [`tally`], alone or across the [`rows`] of a loop.
//! 3. [`reference`] picks the reference's *roles* (slots that hold results) and its *sentences* (shapes that are results).
//!    Where nothing varies, every number is a result unless it is [`given`].
//! 4. A [`Reading`] pairs a program's [`slots`] and [`sentences`] with those, by the cases in which they agree. Their
//!    [`labels`], which [`phrase`] finds, and their [`sentence_words`] then check it. Where the reference has neither, [`turns`]
//!    counts the prompts. A program that says each sentence in parts is read a second time, with those joined.
//! 5. [`verdict`] judges one output under that reading.
//!
//! Nothing here knows a word of any human language.

mod brackets;
mod echoes;
mod equation;
mod given;
mod habits;
mod holds;
mod key;
mod labels;
mod opening;
mod output;
mod phrase;
mod reading;
mod reference;
mod rows;
mod script;
mod sentence_words;
mod sentences;
mod shape;
mod singular;
mod slots;
mod style;
mod tally;
mod turns;
mod value;
mod verdict;
mod wordings;
mod words;

pub use given::given_numbers;
pub use key::Key;
pub use reading::{Answer, Reading};
pub use reference::Sample;
pub use value::Strictness;
pub use verdict::Comparing;
pub use wordings::Wordings;
