//! A submission's other builds, each made when it is first run.

use std::path::Path;

use crate::grader::language::{MemoryFault, Tuning, Variant};
use crate::grader::model::Result;
use crate::grader::runner::Runner;
use crate::grader::submission::{Builder, Choice, Treatment};

pub struct Rebuilder<'a> {
    pub builder: &'a Builder<'a>,
    pub choice: &'a Choice,
    /// See [`Treatment`].
    pub recodes: bool,
}

pub struct Builds<'a> {
    source: &'a Rebuilder<'a>,
    /// None for one that does not build.
    made: Vec<(Variant, Option<Runner<'a>>)>,
}

impl Rebuilder<'_> {
    pub fn has(&self, variant: Variant) -> bool {
        !self.tunings(variant).is_empty()
    }

    /// Whether the text of the student's own files suggests that they read a variable that was never set.
    pub fn may_read_unset(&self) -> bool {
        let language = self.choice.main.language();
        let own = self.choice.code().filter(|entry| !entry.is_support);
        own.flat_map(|entry| entry.read_text())
            .any(|text| language.is_some_and(|language| (language.may_read_unset)(&text)))
    }

    /// What a tool has `said` of this source.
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

    /// Those that the compiler can name.
    pub fn unset_variables(&self) -> Result<Vec<MemoryFault>> {
        for tuning in self.tunings(Variant::Analysed) {
            let treatment = Treatment {
                tuning: Some(tuning),
                recodes: self.recodes,
            };
            let log = self.builder.complaints(self.choice, treatment)?;
            let faults = self.faults(log.as_bytes());
            if !faults.is_empty() {
                return Ok(faults);
            }
        }
        Ok(Vec::new())
    }

    fn tunings(&self, variant: Variant) -> &'static [Tuning] {
        let language = self.choice.main.language();
        language.map_or(&[], |language| (language.tunings)(variant))
    }
}

impl<'a> Builds<'a> {
    pub fn new(source: &'a Rebuilder<'a>) -> Self {
        Self {
            source,
            made: Vec::new(),
        }
    }

    /// None if there is no such build.
    pub fn runner(&mut self, variant: Variant) -> Result<Option<&mut Runner<'a>>> {
        let Rebuilder {
            builder,
            choice,
            recodes,
        } = *self.source;
        if self.made.iter().all(|(own, _)| *own != variant) {
            let built = builder.build_variant(choice, variant, recodes)?;
            let runner =
                built.map(|(program, _)| Runner::new(builder.launcher, &program.for_grading()));
            self.made.push((variant, runner.transpose()?));
        }
        let made = self.made.iter_mut().find(|(own, _)| *own == variant);
        Ok(made.and_then(|(_, runner)| runner.as_mut()))
    }
}
