//! The work on one pattern: drawing its scripts, and settling the goldens of those that are kept.

use std::collections::HashSet;
use std::time::SystemTime;

use super::folder::{FROM_CLASS, Folder};
use super::from_class::ClassTrial;
use crate::grader::authoring::sample::{ReferenceValidator, Sample, sample};
use crate::grader::authoring::strength::Mutants;
use crate::grader::disk::Batch;
use crate::grader::exercise::{Exercise, PatternFile};
use crate::grader::model::{Case, Context, Input, Result};
use crate::grader::runner::Start;
use crate::grader::runner::reference::{AuthoringContext, Oracle};

/// One pattern's cases, on their way to its folder.
pub struct Plan<'a> {
    pub file: &'a PatternFile,
    pub folder: Folder,
    pub is_hidden: bool,
    pub sample: Sample,
    pub drawn: Vec<Case>,
    pub from_class: Vec<Case>,
    /// `drawn` was there already, and stays as it is.
    pub is_standing: bool,
    /// How many mutants `drawn` catches, and how many there are.
    pub caught: Option<(usize, usize)>,
}

impl<'a> Plan<'a> {
    /// With `--from-class`, the cases that were drawn before stay.
    pub fn new(
        exercise: &Exercise,
        file: &'a PatternFile,
        folder: Folder,
        has_class: bool,
    ) -> Self {
        let (mut drawn, mut from_class) = (Vec::new(), Vec::new());
        for case in exercise.cases() {
            match name_in(file, case).filter(|name| folder.owns(name)) {
                Some(name) if name.starts_with(FROM_CLASS) => from_class.push(case.clone()),
                Some(_) if has_class => drawn.push(case.clone()),
                _ => {}
            }
        }
        Self {
            file,
            folder,
            is_hidden: exercise.hides(&file.name),
            sample: Sample::default(),
            is_standing: !drawn.is_empty(),
            drawn,
            from_class,
            caught: None,
        }
    }

    pub fn cases(&self) -> impl Iterator<Item = &Case> + Clone {
        self.drawn.iter().chain(&self.from_class)
    }

    /// Adds to `batch` what writes the cases, and says whether that changes anything.
    pub fn stage(&mut self, batch: &mut Batch) -> Result<bool> {
        if !self.is_standing {
            return self.folder.stage(&self.drawn, &self.from_class, batch);
        }
        let mut added = self.from_class.clone();
        added.retain(|case| case.golden_files.is_empty());
        self.folder.leave_all();
        self.folder.stage(&[], &added, batch)
    }

    /// Draws the pattern's scripts, and none of the `excluded` unless the pattern allows no other.
    pub fn draw(
        &mut self,
        context: &AuthoringContext,
        mutants: Option<&Mutants>,
        excluded: &HashSet<Input>,
        mut class_trial: Option<&mut ClassTrial>,
    ) -> Result<()> {
        let file = self.file;
        let mut draw_without = |excluded: &HashSet<Input>| {
            let hints = mutants.map(Mutants::hints).unwrap_or_default();
            let language = mutants.map(|mutants| mutants.language);
            sample(context, file, hints, language, excluded, |cases| {
                (class_trial.as_mut()).map_or(Ok(()), |class| class.try_draws(file, cases))
            })
        };
        self.sample = draw_without(excluded)?;
        if self.sample.cases.is_empty() {
            context.launcher.host.warnings.add(format!(
                "{} allows so few scripts that the hidden cases are visible ones too; widen it",
                file.path
            ));
            self.sample = draw_without(&HashSet::new())?;
        }
        Ok(())
    }

    /// The cases from a class keep their scripts, and get the goldens of today's reference.
    pub fn settle(&mut self, context: &AuthoringContext) -> Result<()> {
        if self.is_standing {
            return Ok(());
        }
        let validator = ReferenceValidator::plain(context, self.file);
        validator.settle(&mut self.drawn, self.sample.ended)?;
        let renew = |oracle: &mut Oracle, case: &Case| {
            validator
                .case(oracle, Start::Cold, &case.input)
                .with_context(|| format!("case {}", case.name))
        };
        self.from_class = context.each(&self.from_class, renew)?;
        match self.from_class.is_empty() {
            true => Ok(()),
            false => validator.settle(&mut self.from_class, SystemTime::now()),
        }
    }
}

/// The name of `case` in the pattern's folder, if it lies there.
pub fn name_in<'c>(file: &PatternFile, case: &'c Case) -> Option<&'c str> {
    case.name.strip_prefix(&file.name)?.strip_prefix('/')
}
