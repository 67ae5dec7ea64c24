//! Reads a zip that anyone may have made, and writes its files within an allowance.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::clutter::{Listing, enclosed};
use crate::grader::model::{Context, Error, Rejection, Result, rejection, require};

const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";
/// The most that an archive may hold, counting what is ignored and never unpacked.
pub(super) const WHOLE_BYTES: u64 = 1 << 30;
pub(super) const WHOLE_ENTRIES: usize = 100_000;
/// The upper half of code page 850.
const CP850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
                     └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{AD}±‗¾¶§÷¸°¨·¹³²■\u{A0}";

/// What may still be unpacked, out of a limit. Zips within a zip share one.
#[derive(Clone, Copy)]
pub struct Allowance {
    most_bytes: u64,
    pub most_entries: usize,
    bytes: u64,
    entries: usize,
}

impl Allowance {
    pub const fn new(most_bytes: u64, most_entries: usize) -> Self {
        Self {
            most_bytes,
            most_entries,
            bytes: 0,
            entries: 0,
        }
    }

    pub fn spend(&mut self, bytes: u64, entries: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.entries += entries;
        if self.entries > self.most_entries {
            return Err(Rejection::too_many_files(self.most_entries).into());
        }
        if self.bytes > self.most_bytes {
            return Err(Rejection::too_large(self.most_bytes).into());
        }
        Ok(())
    }
}

pub type Archive = ZipArchive<io::BufReader<File>>;

/// Writes the files of `zip` that can matter under `folder`. What is the zip's fault is a [`Rejection`].
pub(super) fn unpack(zip: &Path, folder: &Path, allowance: &mut Allowance) -> Result<()> {
    let mut archive = open_within(zip, WHOLE_BYTES, WHOLE_ENTRIES)?;
    let names = (0..archive.len()).map(|index| entry_name(&archive, index));
    let names = names.collect::<Result<Vec<_>>>()?;
    let listing = Listing::new(names.iter().map(String::as_str));
    for (index, name) in names.iter().enumerate() {
        let size = archive.by_index_data(index).map_err(unusable)?.size();
        if listing.wants(name, size) {
            allowance.spend(0, 1)?;
            extract(&mut archive, index, name, folder, allowance)?;
        }
    }
    Ok(())
}

pub fn entry_name(archive: &Archive, index: usize) -> Result<String> {
    let entry = archive.by_index_data(index).map_err(unusable)?;
    Ok(decoded(entry.name_raw()))
}

/// A name that is not UTF-8 is in the code page of a Spanish Windows. It has every Spanish letter of
/// the standard's 437 in the same place, and the capitals that 437 lacks.
pub(super) fn decoded(name: &[u8]) -> String {
    let letter = |&byte: &u8| match byte.checked_sub(0x80) {
        Some(place) => CP850.chars().nth(place.into()),
        None => Some(byte.into()),
    };
    str::from_utf8(name).map_or_else(|_| name.iter().filter_map(letter).collect(), Into::into)
}

/// Writes one entry as `name` under `folder`, if it is an ordinary file.
pub fn extract(
    archive: &mut Archive,
    index: usize,
    name: &str,
    folder: &Path,
    allowance: &mut Allowance,
) -> Result<()> {
    let entry = archive.by_index(index).map_err(unusable)?;
    let is_file = !(entry.is_dir() || entry.is_symlink() || name.ends_with('\\'));
    // A name that escapes is refused, whatever it stands for.
    if is_file || enclosed(name).is_none() {
        save(entry, name, folder, allowance)?;
    }
    Ok(())
}

/// Writes `content` as `name`, which must stay under `folder`.
pub fn save(
    mut content: impl Read,
    name: &str,
    folder: &Path,
    allowance: &mut Allowance,
) -> Result<()> {
    let Some(path) = enclosed(name) else {
        return Err(rejection!(
            "El archivo comprimido tiene una ruta que se sale de su carpeta: {name}",
            "The archive has a path that leaves its folder: {name}"
        )
        .into());
    };
    let mut file = create(&folder.join(path), name)?;
    let mut block = [0; 32 * 1024];
    // Counted as it comes, since the sizes that a zip declares may be false.
    while let count @ 1.. = content.read(&mut block).map_err(unreadable)? {
        allowance.spend(count as u64, 0)?;
        file.write_all(&block[..count])
            .context("cannot unpack an archive in the temporary folder")?;
    }
    Ok(())
}

/// Reads the index of `zip`, unless its size alone shows that it passes the allowance.
pub fn open(zip: &Path, allowance: Allowance) -> Result<Archive> {
    open_within(zip, 2 * allowance.most_bytes, 4 * allowance.most_entries)
}

fn open_within(zip: &Path, bytes: u64, entries: usize) -> Result<Archive> {
    let mut file = File::open(zip).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    require(size <= bytes, || Rejection::too_large(bytes))?;
    // The crate holds the whole index in memory, so a huge one is refused unread. The count takes in
    // the indexes of zips stored inside this one.
    let (mut signatures, mut block) = (0, vec![0; 256 * 1024]);
    while let count @ 1.. = file.read(&mut block).map_err(unreadable)? {
        signatures += memchr::memmem::find_iter(&block[..count], ENTRY_SIGNATURE).count();
        require(signatures <= entries, || Rejection::too_many_files(entries))?;
    }
    file.rewind().map_err(unreadable)?;
    ZipArchive::new(io::BufReader::new(file)).map_err(unusable)
}

fn create(path: &Path, name: &str) -> Result<File> {
    use ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
    let parents = fs::create_dir_all(path.parent().unwrap_or(path));
    match parents.and_then(|()| File::create(path)) {
        Err(cause)
            if matches!(
                cause.kind(),
                AlreadyExists | InvalidFilename | IsADirectory | NotADirectory
            ) =>
        {
            Err(broken(format!("{name}: {cause}")).into())
        }
        created => Ok(created.context("cannot unpack an archive in the temporary folder")?),
    }
}

fn broken(cause: impl std::fmt::Display) -> Rejection {
    rejection!(
        "No se puede abrir el zip o tar ({cause}). Si está incompleto o tiene contraseña, vuelve a crearlo.",
        "The zip or tar cannot be opened ({cause}). If it is incomplete or has a password, make it again."
    )
}

fn unusable(cause: ZipError) -> Error {
    match cause {
        ZipError::Io(cause) => unreadable(cause),
        _ => broken(cause).into(),
    }
}

/// A failed read of an archive is the submission's fault only if its bytes are: a decoder refused them, or
/// they sent it to a place that no file has.
pub(super) fn unreadable(cause: io::Error) -> Error {
    if cause.raw_os_error().is_none() || cause.kind() == ErrorKind::InvalidInput {
        return broken(cause).into();
    }
    Error::from(cause).context("cannot read the archive")
}

#[test]
fn only_its_bytes_make_a_failed_read_the_submissions_fault() {
    let is_rejection = |cause| unreadable(cause).into_rejection().is_ok();
    for number in [libc::EACCES, libc::ENOENT, libc::EMFILE, libc::EIO] {
        assert!(!is_rejection(io::Error::from_raw_os_error(number)));
    }
    assert!(is_rejection(ErrorKind::InvalidData.into()));
}

#[test]
fn an_old_name_is_read_as_a_spanish_windows_wrote_it() {
    assert_eq!(CP850.chars().count(), 128);
    assert_eq!(
        decoded(b"\xB5\x90\xD6\xE0\xE9\x9A\xA5 \xA0\x82\xA1\xA2\xA3\x81\xA4"),
        "ÁÉÍÓÚÜÑ áéíóúüñ"
    );
}
