//! `minijuegos`, held to a model that shares no code with it, and its store held to hard use.

// Only to find the seed of a deal; the program then shows that it is the one.
#[allow(unused)]
#[path = "../../../src/chance.rs"]
mod chance;

mod bot;
mod cifras;
mod flota;
mod folder;
mod hosting;
mod letras;
#[cfg(feature = "grader")]
mod recording;
mod records;
mod scripts;
mod sharing;
mod store;
mod terminal;
mod tickets;
mod trivial;
