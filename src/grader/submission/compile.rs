//! Runs the compiler on a recipe, in a sandbox, and finds out whether a failure is the source's.

use super::project::Project;
use super::recipe::Recipe;
use super::{Builder, compiler, javac, machine_failures, runnable, tool};
use crate::grader::language::{Language, pseint};
use crate::grader::model::{End, Result, Run};
use crate::grader::sandbox::{Program, Purpose, Sandbox};

/// The program, or the compiler's failed run in each dialect.
pub(super) type Compiled = std::result::Result<Program, Vec<Run>>;

/// Whether the program is built and started as Java's profile says, with no command of the exercise's.
fn is_usual_java(recipe: &Recipe) -> bool {
    recipe.language == Language::Java && recipe.build.is_none() && recipe.run.is_none()
}

impl Builder<'_> {
    /// The source must build as it was written, even if what is run has its exit code mended.
    pub(super) fn compile_program(&self, recipe: &Recipe) -> Result<Compiled> {
        let written = self.compile_once(recipe)?;
        let mend = (recipe.language.exit_code_mend)(&recipe.choice.main.read_text()?);
        let Some(wrapping) = mend.filter(|_| written.is_ok()) else {
            return Ok(written);
        };
        let mended = Recipe {
            wrapping,
            ..recipe.clone()
        };
        Ok(self.compile_once(&mended)?.or(written))
    }

    pub(super) fn compile_once(&self, recipe: &Recipe) -> Result<Compiled> {
        let (language, tuning) = (recipe.language, recipe.tuning());
        let mut compiler = tool(recipe.tool().as_ref())?;
        // A command such as `make` needs the language's compiler within reach too.
        compiler.reach(tool(language.tool.as_ref()).unwrap_or_default());
        let is_linked = !language.objects.is_empty();
        if is_linked {
            compiler.variables.extend(compiler::run_path(&compiler));
        }
        let mut sandbox = self.launcher.launch(&compiler, Purpose::Build)?;
        let project = Project::new(recipe, &sandbox)?;
        let sources = project.copy()?;
        let mut words = recipe.build.clone().unwrap_or_else(|| {
            let mut usual = language.build_command(&[sources.clone(), project.objects()].concat());
            usual.extend(project.include_options());
            usual
        });
        for &option in tuning.optional {
            if compiler::knows(&compiler, option)? {
                words.push(option.into());
            }
        }
        words.extend(tuning.options.iter().map(|&option| option.into()));
        let mut failures = Vec::new();
        for dialect in compiler::dialects(&compiler, recipe.tool(), language)? {
            // The dialect goes first, so that the exercise's own `-std` overrides it.
            let mut arguments: Vec<String> = dialect.iter().map(|&option| option.into()).collect();
            arguments.extend_from_slice(&words[1..]);
            let Some(failure) = self.run_compiler(recipe, &mut sandbox, &arguments)? else {
                if is_usual_java(recipe) {
                    javac::seed_chance(sandbox.folder())?;
                }
                let settings = &self.exercise.settings;
                let (folder, memory) = (sandbox.folder(), settings.limits.memory());
                let mut program =
                    runnable::built(language, recipe.run, folder, &sources[0], memory)?;
                let base = settings.pseint_base.map(pseint::base_variable);
                program.variables.extend(base);
                // The program loads the libraries of its compiler's installation.
                if is_linked {
                    program.readable.extend(compiler.readable);
                }
                return Ok(Ok(program));
            };
            let was_stopped = !matches!(failure.end, End::Exited(_));
            failures.push(failure);
            if was_stopped {
                break;
            }
        }
        Ok(Err(failures))
    }

    /// The compiler's run if it has failed, and None if it has made the program.
    fn run_compiler(
        &self,
        recipe: &Recipe,
        sandbox: &mut Sandbox,
        arguments: &[String],
    ) -> Result<Option<Run>> {
        let (name, limits) = (recipe.tool(), self.exercise.settings.limits.for_build());
        let mut run = if is_usual_java(recipe) {
            javac::run(&self.launcher.host, sandbox, arguments, limits)?
        } else {
            sandbox.run(arguments, recipe.tuning().source.as_bytes(), limits)?
        };
        // With `make`, what gets built is up to the student's Makefile.
        let is_unmade = |output: &&str| {
            let made = sandbox.folder().join(output).symlink_metadata();
            name == "make"
                && recipe.run.is_some_and(|run| run[0].starts_with("./"))
                && !made.is_ok_and(|made| made.is_file())
        };
        let unmade = recipe.output().filter(is_unmade);
        if run.end == End::Exited(0) && unmade.is_none() {
            return Ok(None);
        }
        if let Some(end) = machine_failures::end_of_a_step(&run, recipe.choice) {
            sandbox.check_failure(end, &limits)?;
        }
        machine_failures::check_machine(&run, recipe.choice)?;
        // A tuning's options are ours, and an older compiler may lack them.
        if recipe.tuning().options.is_empty() {
            machine_failures::check_options(&run, name)?;
        }
        if let (End::Exited(0), Some(output)) = (run.end, unmade) {
            let complaint = format!("make: no file {output} was made\n");
            run.stderr.extend(complaint.bytes());
        }
        Ok(Some(run))
    }
}
