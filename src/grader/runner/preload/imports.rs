//! What an executable takes from the system's libraries.

use std::fs::File;
use std::path::Path;

use elf::endian::AnyEndian;
use elf::{ElfBytes, ElfStream, abi};

pub struct Imports(Vec<String>);

impl Imports {
    /// Reads an executable's imports. `None` unless it is dynamic, and for the same processor as `library`.
    pub fn of(executable: &Path, library: &[u8]) -> Option<Self> {
        let library = ElfBytes::<AnyEndian>::minimal_parse(library).ok()?.ehdr;
        let mut file = ElfStream::<AnyEndian, _>::open_stream(File::open(executable).ok()?).ok()?;
        let mut segments = file.segments().iter();
        let is_dynamic = segments.any(|segment| segment.p_type == abi::PT_INTERP);
        if !is_dynamic
            || (file.ehdr.class, file.ehdr.e_machine) != (library.class, library.e_machine)
        {
            return None;
        }
        let (symbols, names) = file.dynamic_symbol_table().ok()??;
        let wanted = symbols.iter().filter(|symbol| symbol.is_undefined());
        let names = wanted.flat_map(|symbol| names.get(symbol.st_name as usize));
        Some(Self(names.map(String::from).collect()))
    }

    pub fn has(&self, names: &[&str]) -> bool {
        self.0.iter().any(|name| names.contains(&name.as_str()))
    }

    /// Whether any imported name contains one of `parts`, as the mangled names of C++ do.
    pub fn has_part(&self, parts: &[&str]) -> bool {
        let holds_one = |name: &String| parts.iter().any(|part| name.contains(part));
        self.0.iter().any(holds_one)
    }
}
