//! The grader that goes into a bundle. It is read and never run, so any system can pack for Linux.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use elf::endian::AnyEndian;
use elf::{ElfBytes, abi};

use crate::grader::sandbox::own_executable;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Every build holds these bytes, because it looks for them.
const SIGNATURE: &str = concat!("\0cotejo grader ", env!("CARGO_PKG_VERSION"), "\0");
const SIZE_LIMIT: u64 = 512 << 20;

#[derive(Clone, Copy)]
pub enum Architecture {
    X86_64,
    Aarch64,
}

impl Architecture {
    /// What `uname -m` says on Linux.
    pub(super) fn name(self) -> &'static str {
        self.name_and_number().0
    }

    fn name_and_number(self) -> (&'static str, u16) {
        match self {
            Self::X86_64 => ("x86_64", abi::EM_X86_64),
            Self::Aarch64 => ("aarch64", abi::EM_AARCH64),
        }
    }
}

/// A static Linux build of this version of `cotejo`.
pub struct Executable {
    pub(super) bytes: Vec<u8>,
    pub(super) architecture: Architecture,
}

impl Executable {
    /// The one at `path`, or else this very program.
    pub fn find(path: Option<&Path>, architecture: Architecture) -> Result<Self> {
        let (which, found) = match path {
            Some(path) => (format!("--grader {}", path.display()), Ok(path.into())),
            None => ("this cotejo".into(), own_executable()),
        };
        let read = || {
            let bytes = read(&found?)?;
            inspect(&bytes, architecture)?;
            anyhow::Ok(bytes)
        };
        let bytes = read().map_err(|cause| {
            anyhow!(
                "{which} cannot go in a bundle: {cause:#}\n\
                 A bundle needs a static build of cotejo {VERSION} for {} Linux. Add --grader with the one\n\
                 from that platform's archive, or run `make dist` there and add --grader target/dist/cotejo",
                architecture.name()
            )
        })?;
        Ok(Self {
            bytes,
            architecture,
        })
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not an ordinary file");
    ensure!(metadata.len() <= SIZE_LIMIT, "it is too large");
    Ok(fs::read(path)?)
}

fn inspect(bytes: &[u8], architecture: Architecture) -> Result<()> {
    const NOT_LINUX: &str = "it is not a Linux executable";
    const DAMAGED: &str = "it is damaged or cut short";
    ensure!(bytes.starts_with(&abi::ELFMAGIC), NOT_LINUX);
    let file = ElfBytes::<AnyEndian>::minimal_parse(bytes);
    let file = file.ok().context(DAMAGED)?;
    let is_linux = matches!(file.ehdr.osabi, abi::ELFOSABI_NONE | abi::ELFOSABI_LINUX);
    let segments = file.segments().filter(|_| is_linux).context(NOT_LINUX)?;
    let (name, machine) = architecture.name_and_number();
    ensure!(
        file.ehdr.e_machine == machine,
        "it is for another processor than {name} (see --arch)"
    );
    for segment in segments {
        ensure!(segment.p_type != abi::PT_INTERP, "it is linked dynamically");
        ensure!(file.segment_data(&segment).is_ok(), DAMAGED);
    }
    let signature = std::hint::black_box(SIGNATURE).as_bytes();
    ensure!(
        memchr::memmem::find(bytes, signature).is_some(),
        "it is not cotejo {VERSION}"
    );
    Ok(())
}
