//! Python. Its build is a check of the syntax.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::driver;
use super::profile::Ask;
use super::syntax::C_SYNTAX;
use super::{
    Built, Habit, Language, Needs, Profile, Signs, Start, Syntax, ToolFolders, without_version,
    words,
};
use crate::grader::source::Grammar;

/// Runs a main file as an IDE or `python3 -m` would. The folders above it are searched last, so they
/// hide no library. A package whose folder has no usable name is called `program`.
const LAUNCHER: &str = "\
import pathlib, runpy, sys, types
root, main, top = map(pathlib.Path, sys.argv[1:4])
module = sys.argv[4]
sys.argv[:5] = [str(main)]
sys.path[0] = str(top.parent if module else main.parent)
package = top.name
if module and top != root and package.isidentifier() and package not in sys.modules:
    __import__(package)
elif module:
    package = 'program'
    sys.modules[package] = types.ModuleType(package)
    sys.modules[package].__path__ = [str(top)]
    del sys.path[0]
sys.path += [str(folder) for folder in main.parents if folder not in root.parents]
if module:
    runpy.run_module(package + '.' + module, run_name='__main__', alter_sys=True)
else:
    runpy.run_path(str(main), run_name='__main__')
";

pub static PROFILE: Profile = Profile {
    name: "Python",
    extensions: &["py"],
    tool: "python3",
    packages: &[("python", &["python-is-python3"])],
    installation,
    environment: &[
        "PYTHONDONTWRITEBYTECODE=1",
        "PYTHONHASHSEED=0",
        "PYTHONUTF8=1",
        // Each release warns of more, such as "\d" in a plain string, and a case may compare stderr.
        "PYTHONWARNINGS=ignore::SyntaxWarning,ignore::DeprecationWarning",
    ],
    canary: "pass\n",
    tool_folders: &[
        ToolFolders {
            names: &["__pycache__", "site-packages", "venv"],
            marks: &[],
        },
        // The parts of an environment, whatever it is called: the program may lie among them.
        ToolFolders {
            names: &[
                "bin", "include", "Include", "lib", "Lib", "lib64", "Scripts", "share",
            ],
            marks: &["pyvenv.cfg", "conda-meta"],
        },
    ],
    has_main,
    imports,
    never_main: &["__init__", "conftest"],
    usual_main: &["main", "__main__"],
    names_folders: true,
    is_recoded: |source| !declares_coding(source),
    habits,
    options: (&["-I", "-m", "py_compile"], &[]),
    start,
    needs,
    signs: Signs {
        uncaught_error: &["Traceback (most recent call last)"],
        out_of_memory: &["MemoryError"],
        end_of_input: &["EOFError"],
        ..Signs::NONE
    },
    syntax: SYNTAX,
    grammar: Some(Grammar::Python),
    driver: Some(driver::python),
    chance: &["import:random"],
    trials: 350,
    ..Profile::DEFAULT
};

const SYNTAX: Syntax = Syntax {
    fixed_lines: &["import ", "from ", "if __name__"],
    keywords: "and as assert break class continue def del elif else end except False finally for global if in is key \
        lambda None not or pass raise return self sep True try while with yield",
    types: "bool dict float int list set str tuple",
    truths: ["True", "False"],
    and: "and",
    or: "or",
    not: "not ",
    after_condition: Some(":"),
    empty_line: Some("pass"),
    families: &[
        &["True", "False"],
        &["any", "all"],
        &["upper", "lower"],
        &["floor", "ceil"],
    ],
    slips: &[
        ("//", "/"),
        ("//", "%"),
        ("/", "//"),
        ("%", "//"),
        ("**", "*"),
        ("//=", "/="),
        ("elif", "if"),
        ("in", "not in"),
        ("float", "int"),
        ("round", "int"),
        ("sorted", "list"),
        ("sum", "len"),
    ],
    ..C_SYNTAX
};

fn is_interpreter(command: &str) -> bool {
    matches!(without_version(command), "python" | "pypy")
}

fn installation(command: &str, ask: &Ask) -> Option<Vec<PathBuf>> {
    const PLACES: &str =
        "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
    if !is_interpreter(command) {
        return None;
    }
    ask(&["-I", "-c", PLACES])
}

/// A script that packages the program is not the program.
fn has_main(source: &str) -> bool {
    let is_packager = |module| matches!(top_of(module), "setuptools" | "distutils");
    !(source.contains("setup(") && modules(source).any(is_packager))
}

fn import_lines(source: &str) -> impl Iterator<Item = &str> {
    let is_import = |line: &&str| line.starts_with("import ") || line.starts_with("from ");
    source.lines().map(str::trim_start).filter(is_import)
}

/// Every word on the `import` lines.
fn imports(source: &str) -> Vec<&str> {
    import_lines(source).flat_map(words).collect()
}

/// The first module on each `import` line, with its dots.
fn modules(source: &str) -> impl Iterator<Item = &str> {
    import_lines(source).filter_map(|line| {
        line.split([' ', ',', ';'])
            .filter(|word| !word.is_empty())
            .nth(1)
    })
}

fn top_of(module: &str) -> &str {
    module.split('.').next().unwrap_or(module)
}

fn habits(source: &str) -> Vec<(Habit, &str)> {
    let console = imports(source).into_iter().filter(|&word| word == "msvcrt");
    console.map(|word| (Habit::UsesConsole, word)).collect()
}

/// Starts the program as a plain script, or as a module if its imports show that it is part of a package.
fn start(built: &Built) -> Start {
    let main = built.folder.join(built.main);
    let folders = Vec::from_iter(main.ancestors().skip(1).take(built.main.iter().count()));
    let dots = |module: &str| module.len() - module.trim_start_matches('.').len();
    let levels = modules(&source_at(&main)).map(dots).max().unwrap_or(0);
    if levels == 0 && !imports_from_above(&folders) {
        return Start::Interpreted(vec![main.into()]);
    }
    let top = folders[levels.clamp(1, folders.len()) - 1];
    let module = match levels {
        0 => String::new(),
        _ => {
            let inner = main.strip_prefix(top).unwrap_or(&main).with_extension("");
            inner.to_string_lossy().replace('/', ".")
        }
    };
    let places = [built.folder, &main, top].map(OsString::from);
    let words = ["-c", LAUNCHER].map(OsString::from).into_iter();
    Start::Interpreted(words.chain(places).chain([module.into()]).collect())
}

/// Whether a source imports what is not in the first of `folders`, but in one of those around it.
fn imports_from_above(folders: &[&Path]) -> bool {
    let [home, above @ ..] = folders else {
        return false;
    };
    let has = |folder: &Path, name: &str| {
        folder.join(name).is_dir() || folder.join(format!("{name}.py")).is_file()
    };
    let is_above = |name: &str| !has(home, name) && above.iter().any(|folder| has(folder, name));
    let files = above.last().into_iter().flat_map(WalkDir::new).flatten();
    files
        .filter(|file| is_source(file.path()))
        .any(|file| modules(&source_at(file.path())).map(top_of).any(is_above))
}

fn source_at(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into()
}

/// Python reads the encoding from a comment in the first two lines.
fn declares_coding(source: &[u8]) -> bool {
    let lines = source.split(|&byte| byte == b'\n').take(2);
    let mut comments = lines.filter(|line| line.starts_with(b"#"));
    comments.any(|line| memchr::memmem::find(line, b"coding").is_some())
}

/// A script may read the neighbours that it imports, and no others. So may a module run with `-m`.
fn needs(command: &OsStr, arguments: &[OsString]) -> io::Result<Needs> {
    let words = [command]
        .into_iter()
        .chain(arguments.iter().map(AsRef::as_ref));
    let files = words.flat_map(|word| Path::new(word).canonicalize());
    let mut needs = Needs::default();
    for script in files.filter(|path| is_source(path)) {
        let folder = script.parent().unwrap_or(&script);
        add_imported(folder, &source_at(&script), &mut needs);
    }
    if let Some((at, module)) = module_in(command, arguments) {
        let here = std::env::current_dir()?;
        add_imported(&here, &format!("import {}", top_of(module)), &mut needs);
        needs.variables = vec![OsString::from_iter([
            "PYTHONPATH=".as_ref(),
            here.as_os_str(),
        ])];
        needs.module_at = Some(at);
    }
    Ok(needs)
}

fn is_source(path: &Path) -> bool {
    Language::of(path) == Some(Language::Python)
}

/// The name after Python's own `-m`, and which of the arguments holds it.
fn module_in<'a>(command: &OsStr, arguments: &'a [OsString]) -> Option<(usize, &'a str)> {
    let name = Path::new(command).file_name()?.to_str()?;
    let mut words = arguments.iter().map_while(|word| word.to_str()).enumerate();
    while let Some((at, word)) = words.next().filter(|_| is_interpreter(name)) {
        let letters = word
            .strip_prefix('-')?
            .trim_start_matches(|c| !"cmWX-".contains(c));
        match letters.split_at_checked(1) {
            Some(("m", "")) => return words.next(),
            Some(("m", module)) => return Some((at, module)),
            Some(("c", _)) => return None,
            Some(("W" | "X", "")) => drop(words.next()),
            _ => {}
        }
    }
    None
}

/// The modules in `folder` that `source` imports, and those that they do.
fn add_imported(folder: &Path, source: &str, needs: &mut Needs) {
    let mut pending = vec![source.to_owned()];
    while let Some(source) = pending.pop() {
        for name in imports(&source) {
            let is_package = |path: &PathBuf| {
                ["__init__.py", "__main__.py"]
                    .iter()
                    .any(|file| path.join(file).is_file())
            };
            let package = Some(folder.join(name)).filter(is_package);
            let module = package.unwrap_or_else(|| folder.join(format!("{name}.py")));
            if module.exists() && !needs.readable.contains(&module) {
                let files = WalkDir::new(&module).into_iter().flatten();
                let sources = files.filter(|file| is_source(file.path()));
                pending.extend(sources.map(|file| source_at(file.path())));
                needs.readable.push(module);
                needs.listable = vec![folder.into()];
            }
        }
    }
}
