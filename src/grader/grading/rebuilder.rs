//! A submission's source, from which other builds are made when they are first needed, such as a sanitized one.

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use crate::grader::language::{MemoryFault, Tuning, Variant};
use crate::grader::model::Result;
use crate::grader::sandbox::Program;
use crate::grader::submission::{Builder, Choice, Treatment};

pub struct Rebuilder<'a> {
    pub builder: Builder<'a>,
    pub choice: &'a Choice,
    /// By a variant and whether its sources were recoded. It holds `None` for one that does not build.
    built: RefCell<HashMap<(Variant, bool), Option<Built>>>,
}

/// A program, and the options that it was built with.
pub type Built = (Program, &'static Tuning);

impl<'a> Rebuilder<'a> {
    pub fn new(builder: Builder<'a>, choice: &'a Choice) -> Self {
        Self {
            builder,
            choice,
            built: RefCell::default(),
        }
    }

    /// The `variant` of the source, turned into UTF-8 first if it `recodes`. Returns `None` if that does not build.
    pub fn variant(&self, variant: Variant, recodes: bool) -> Result<Option<Built>> {
        let mut built = self.built.borrow_mut();
        Ok(match built.entry((variant, recodes)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new
                .insert(self.builder.build_variant(self.choice, variant, recodes)?)
                .clone(),
        })
    }

    /// Whether the text of the student's own files suggests that they read a variable that was never set.
    pub fn may_read_unset(&self) -> bool {
        let language = self.choice.main.language();
        let own = self.choice.code().filter(|entry| !entry.is_support);
        own.flat_map(|entry| entry.read_text())
            .any(|text| language.is_some_and(|language| (language.may_read_unset)(&text)))
    }

    /// Reads the faults in what a sanitizer or a compiler `said`, and places each in the student's own files.
    pub fn faults(&self, said: &[u8]) -> Vec<MemoryFault> {
        let (main, settings) = (&self.choice.main, &self.builder.exercise.settings);
        // The build may have given a file another name, or another spelling of its suffix.
        let entry = |name: &str| {
            let stem = Path::new(name).file_stem();
            let mut code = self.choice.code().filter(|entry| !entry.is_support);
            let own = code.find(|entry| entry.name.file_name() == Some(name.as_ref()));
            let is_main = settings.source.as_deref() == Some(name) || stem == main.name.file_stem();
            own.or(is_main.then_some(main))
        };
        let line = |name: &str, number: usize| {
            let text = entry(name)?.read_text().ok()?;
            Some(text.lines().nth(number.checked_sub(1)?)?.to_owned())
        };
        let said = String::from_utf8_lossy(said);
        let mut faults = main
            .language()
            .map_or(Vec::new(), |own| (own.memory_faults)(&said, &line));
        for (name, _) in faults.iter_mut().filter_map(|fault| fault.place.as_mut()) {
            *name = entry(name).unwrap_or(main).shown();
        }
        faults
    }

    /// The variables that the compiler can see being read before they are set.
    pub fn unset_variables(&self, recodes: bool) -> Result<Vec<MemoryFault>> {
        for tuning in self.choice.tunings(Variant::Analysed) {
            let treatment = Treatment {
                tuning: Some(tuning),
                recodes,
            };
            let faults = self.faults(self.builder.complaints(self.choice, treatment)?.as_bytes());
            if !faults.is_empty() {
                return Ok(faults);
            }
        }
        Ok(Vec::new())
    }
}
