//! How a command runs programs, whether to grade them or to record goldens.

use std::path::{Path, PathBuf};

use crate::grader::compare::Mode;
use crate::grader::exercise::{Exercise, Goldens, InputIs, Origin, Overrides};
use crate::grader::language;
use crate::grader::model::{LimitSettings, Result, ensure};
use crate::grader::runner::reference::build_checkers;
use crate::grader::sandbox::{Access, Confinement, Host, Stop, is_typeable};
use crate::grader::warnings::Warnings;

#[derive(Clone, Debug)]
pub struct RunOptions {
    /// Files and folders that programs may read beside the system's.
    pub allow_read: Vec<PathBuf>,
    pub confinement: Confinement,
    pub starts_warm: bool,
    /// The limits from the command line, which override the exercise's.
    pub limits: LimitSettings,
}

impl RunOptions {
    pub fn load(
        &self,
        origin: Origin,
        goldens: Goldens,
        compare: Option<Mode>,
        warnings: &Warnings,
    ) -> Result<Exercise> {
        let overrides = Overrides {
            compare,
            limits: self.limits,
        };
        Ok(Exercise::load(origin, goldens, overrides, warnings)?)
    }

    /// Programs are kept from reading the exercise, and `secrets`. The exercise's checkers are built.
    pub fn host(
        &self,
        exercise: &Exercise,
        secrets: &[&Path],
        stop: Stop,
        warnings: &Warnings,
    ) -> Result<Host> {
        for path in &self.allow_read {
            ensure!(
                path.exists(),
                "--allow-read {}: there is no such path",
                path.display()
            );
        }
        let secrets: Vec<_> = secrets
            .iter()
            .copied()
            .chain(exercise.origin.folder())
            .collect();
        let types_scripts = exercise.settings.input == InputIs::Typed;
        if let Some(case) = exercise
            .cases()
            .find(|case| types_scripts && !case.is_hidden && !is_typeable(&case.input.stdin))
        {
            warnings.add(format!(
                "{}.in is piped, not typed: a terminal cannot take a control character or a line of over 1,000 bytes",
                case.name
            ));
        }
        let host = Host {
            access: Access::new(&secrets, &self.allow_read),
            stop,
            warnings: warnings.clone(),
            tally: Default::default(),
            stock: Default::default(),
            confinement: self.confinement,
            starts_warm: self.starts_warm,
            types_scripts,
            // The language of a typed command is not known, so it gets the variables of all.
            environment: language::profiles()
                .flat_map(|profile| profile.environment)
                .copied()
                .collect(),
            processes: exercise.settings.limits.processes(),
        };
        let stock = build_checkers(exercise, &host)?.into();
        Ok(Host { stock, ..host })
    }
}
