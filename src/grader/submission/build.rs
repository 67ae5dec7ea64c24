//! Builds a submission under confinement, and tells its faults from the toolchain's.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::choose::{Choice, choose};
use super::gather::{Entry, SIZE_LIMIT, gather};
use super::language::{OUTPUT, java_options};
use super::project::Project;
use super::{Language, Rejection};
use crate::grader::exercise::{Exercise, LimitSettings};
use crate::grader::run::{End, Launcher, Program, Purpose, Run, shebang, tool};

pub enum Build {
    Ready(Program),
    /// With the compiler's run, and the program if only `-Werror` stood in its way.
    Failed(Run, Option<Program>),
}

pub struct Builder<'a> {
    pub exercise: &'a Exercise,
    pub launcher: &'a Launcher<'a>,
    pub any_language: bool,
}

/// How one project is built and run.
struct Recipe<'a> {
    project: Project<'a>,
    /// None for the language's usual commands.
    build: Option<Vec<String>>,
    run: Option<&'a [String]>,
    extra_flags: &'a [&'a str],
}

impl Builder<'_> {
    /// Fails with a [`Rejection`] if there is no program to build.
    pub fn build(&self, submission: &Path) -> Result<Build> {
        let entries = self.gather(submission)?;
        match self.choose(&entries)? {
            Choice::Executable(entry) => self.install(entry).map(Build::Ready),
            Choice::Source(language, main) => self.follow(self.recipe(language, main, &entries)),
        }
    }

    /// The program at `-O2`, if it is C or C++ and builds so.
    pub fn build_optimised(&self, submission: &Path) -> Result<Option<Program>> {
        let entries = self.gather(submission)?;
        let Choice::Source(language @ (Language::C | Language::Cpp), main) =
            self.choose(&entries)?
        else {
            return Ok(None);
        };
        let recipe = Recipe {
            extra_flags: &["-O2", "-w"],
            ..self.recipe(language, main, &entries)
        };
        Ok(self.compile(&recipe)?.ok())
    }

    fn gather(&self, submission: &Path) -> Result<Vec<Entry>> {
        gather(
            submission,
            self.exercise.origin.folder(),
            &self.launcher.scratch,
        )
    }

    fn choose<'e>(&self, entries: &'e [Entry]) -> Result<Choice<'e>, Rejection> {
        let settings = &self.exercise.settings;
        let stem = settings
            .source
            .as_ref()
            .and_then(|name| Path::new(name).file_stem()?.to_str());
        let allowed = settings.languages.as_deref().filter(|_| !self.any_language);
        choose(entries, allowed, stem.unwrap_or(&self.exercise.name))
    }

    fn recipe<'r>(
        &'r self,
        language: Language,
        main: &'r Entry,
        entries: &'r [Entry],
    ) -> Recipe<'r> {
        let settings = &self.exercise.settings;
        let source = settings.source.as_deref();
        // The exercise's own commands are for the languages that it expects.
        let named = source.and_then(|name| Language::of(name.as_ref()));
        let is_expected = named.is_none_or(|named| named == language)
            && settings
                .languages
                .as_ref()
                .is_none_or(|all| all.contains(&language));
        Recipe {
            project: Project {
                language,
                main,
                entries,
                rename: source.filter(|_| is_expected),
            },
            build: settings.build.clone().filter(|_| is_expected),
            run: settings.run.as_deref().filter(|_| is_expected),
            extra_flags: &[],
        }
    }

    fn follow(&self, mut recipe: Recipe) -> Result<Build> {
        let failure = match self.compile(&recipe)? {
            Ok(program) => return Ok(Build::Ready(program)),
            Err(failure) => failure,
        };
        let is_werror = |word: &mut String| word.starts_with("-Werror");
        let had_werror = recipe
            .build
            .as_mut()
            .is_some_and(|words| words.extract_if(.., is_werror).count() > 0);
        let lenient = match had_werror && matches!(failure.end, End::Exited(_)) {
            true => self.compile(&recipe)?.ok(),
            false => None,
        };
        if lenient.is_none() {
            self.check_toolchain(recipe.project.language)?;
        }
        Ok(Build::Failed(failure, lenient))
    }

    /// The program, or the compiler's failed run.
    fn compile(&self, recipe: &Recipe) -> Result<Result<Program, Run>> {
        let language = recipe.project.language;
        let name = recipe
            .build
            .as_ref()
            .map_or(language.tool(), |words| &words[0]);
        let mut compiler = tool(name.as_ref())?;
        // A command such as `make` needs the language's compiler within reach too.
        compiler.reach(tool(language.tool().as_ref()).unwrap_or_default());
        let mut sandbox = self.launcher.launch(&compiler, Purpose::Build)?;
        let sources = recipe.project.copy_into(&sandbox)?;
        let mut words = recipe
            .build
            .clone()
            .unwrap_or_else(|| language.build_command(&sources));
        words.extend(recipe.extra_flags.iter().map(|&flag| flag.into()));
        let run = sandbox.run(&words[1..], b"", self.exercise.settings.limits.for_build())?;
        if run.end != End::Exited(0) {
            return Ok(Err(run));
        }
        let mut program = self.runner(recipe, sandbox.folder(), &sources[0])?;
        program.readable.push(sandbox.folder().into());
        Ok(Ok(program))
    }

    /// The command that runs what was built in `folder`.
    fn runner(&self, recipe: &Recipe, folder: &Path, main: &str) -> Result<Program> {
        let in_folder = |word: &str| folder.join(word.trim_start_matches("./"));
        let with = |name: &str, arguments: Vec<OsString>| {
            let mut program = tool(name.as_ref())?;
            program.command.extend(arguments);
            Ok(program)
        };
        match (recipe.run, recipe.project.language) {
            (Some([name, arguments @ ..]), _) => {
                let place = |word: &String| {
                    Some(in_folder(word)).filter(|path| !word.is_empty() && path.exists())
                };
                let arguments = arguments
                    .iter()
                    .map(|word| place(word).map_or(word.into(), Into::into));
                if !name.starts_with("./") {
                    return with(name, arguments.collect());
                }
                let mut program = executable(in_folder(name))?;
                program.command.extend(arguments);
                Ok(program)
            }
            (_, Language::Python) => with("python3", vec![in_folder(main).into()]),
            (_, Language::Java) => {
                let classes = in_folder(OUTPUT);
                let class = java_main_class(&classes, main.as_ref());
                let options = java_options(self.exercise.settings.limits.memory()).map(Into::into);
                with(
                    "java",
                    [&options[..], &["-cp".into(), classes.into(), class.into()]].concat(),
                )
            }
            _ => executable(in_folder(OUTPUT)),
        }
    }

    /// Copies a ready executable, which may have lost its mode on the way.
    fn install(&self, entry: &Entry) -> Result<Program> {
        ensure!(
            entry.size <= SIZE_LIMIT,
            Rejection::TooLarge(SIZE_LIMIT >> 20)
        );
        let folder = self.launcher.scratch.folder()?;
        let path = folder.join(entry.name.file_name().unwrap_or_default());
        fs::copy(&entry.path, &path)
            .with_context(|| format!("cannot copy {}", entry.path.display()))?;
        let mut program = executable(path)?;
        if let Some(words) = shebang(&entry.path) {
            // Only the interpreter's name is taken: a student must not choose a path to open up.
            let name = Path::new(&words[0]).file_name().unwrap_or_default();
            let script = std::mem::take(&mut program.command);
            program =
                tool(name).or_else(|_| bail!(Rejection::NotRunnable(format!("#!{}", words[0]))))?;
            program
                .command
                .extend(words[1..].iter().map(Into::into).chain(script));
        }
        program.readable.push(folder);
        Ok(program)
    }

    fn check_toolchain(&self, language: Language) -> Result<()> {
        let name = format!("canary.{}", language.extensions()[0]);
        let mut sandbox = self
            .launcher
            .launch(&tool(language.tool().as_ref())?, Purpose::Build)?;
        sandbox
            .create(name.as_ref())?
            .write_all(language.canary().as_bytes())?;
        let limits = LimitSettings::default().for_build();
        let run = sandbox.run(&language.build_command(&[name])[1..], b"", limits)?;
        ensure!(
            run.end == End::Exited(0),
            "{} cannot build even an empty program here; if it works outside cotejo, \
             try --allow-read PATH or --no-confine\n{}",
            language.tool(),
            String::from_utf8_lossy(&run.stderr),
        );
        Ok(())
    }
}

/// Marks `path` executable, which a confined linker cannot always do.
fn executable(path: PathBuf) -> Result<Program> {
    // Scratch paths are canonical, so any difference is a link that the build has planted.
    let is_plain = path.canonicalize().is_ok_and(|real| real == path) && path.is_file();
    let name = path.file_name().unwrap_or_default().display();
    ensure!(
        is_plain,
        "the build succeeded but made no {name}; check `run` in exercise.toml"
    );
    fs::set_permissions(&path, Permissions::from_mode(0o755))?;
    Ok(Program {
        command: vec![path.into()],
        ..Program::default()
    })
}

/// The class with a `main` method: by choice, the one named after the main file.
fn java_main_class(classes: &Path, main: &Path) -> String {
    const MAIN_CONSTANT: &[u8] = b"\x01\x00\x04main";
    let has_main = |path: &PathBuf| {
        fs::read(path).is_ok_and(|class| memchr::memmem::find(&class, MAIN_CONSTANT).is_some())
    };
    let files = WalkDir::new(classes)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let files = files.map(walkdir::DirEntry::into_path).filter(has_main);
    let best = files.min_by_key(|path| path.file_stem() != main.file_stem());
    let class = best
        .as_deref()
        .and_then(|path| path.strip_prefix(classes).ok());
    class
        .unwrap_or("Main".as_ref())
        .with_extension("")
        .to_string_lossy()
        .replace('/', ".")
}
