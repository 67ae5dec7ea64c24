//! Unpacks a tar that anyone may have made, compressed with gzip or not.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::archive::{self, Allowance, WHOLE_BYTES, WHOLE_ENTRIES, unreadable};
use super::clutter::Listing;
use crate::grader::model::Result;

/// The crate holds an entry's headers in memory, however long they claim to be.
const HEADER_LIMIT: u64 = 64 << 10;
/// The names are held too, so they weigh more against the limit than contents do.
const NAME_WEIGHT: u64 = 64;

/// Writes the files of `tar` that can matter under `folder`. A tar has no index, so it is read twice.
pub(super) fn unpack(tar: &Path, folder: &Path, allowance: &mut Allowance) -> Result<()> {
    let mut names = Vec::new();
    each_file(tar, |name, _, _| {
        names.push(name);
        Ok(())
    })?;
    let listing = Listing::new(names.iter().map(String::as_str));
    each_file(tar, |name, size, content| {
        if listing.wants(&name, size) {
            allowance.spend(0, 1)?;
            archive::save(content, &name, folder, allowance)?;
        }
        Ok(())
    })
}

/// Calls `visit` with the name, size and content of each ordinary file in the archive.
fn each_file(
    tar: &Path,
    mut visit: impl FnMut(String, u64, &mut dyn Read) -> Result<()>,
) -> Result<()> {
    let mut file = BufReader::new(File::open(tar).map_err(unreadable)?);
    let is_gzip = file
        .fill_buf()
        .map_err(unreadable)?
        .starts_with(b"\x1F\x8B");
    let bytes: Box<dyn Read> = match is_gzip {
        true => Box::new(MultiGzDecoder::new(file)),
        false => Box::new(file),
    };
    let left = Cell::new(HEADER_LIMIT);
    let mut whole = Allowance::new(WHOLE_BYTES, WHOLE_ENTRIES);
    let mut archive = tar::Archive::new(Metered { bytes, left: &left });
    for entry in archive.entries().map_err(unreadable)? {
        let mut entry = entry.map_err(unreadable)?;
        let (name, size) = (archive::decoded(&entry.path_bytes()), entry.size());
        let headers = HEADER_LIMIT.saturating_sub(left.get());
        whole.spend(
            size.saturating_add(headers + NAME_WEIGHT * name.len() as u64),
            1,
        )?;
        left.set(size);
        if entry.header().entry_type().is_file() {
            visit(name, size, &mut entry)?;
        }
        io::copy(&mut entry, &mut io::sink()).map_err(unreadable)?;
        left.set(HEADER_LIMIT);
    }
    Ok(())
}

/// Fails once it has given the bytes that are `left`.
struct Metered<'a> {
    bytes: Box<dyn Read>,
    left: &'a Cell<u64>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        let left = self.left.get().checked_sub(count as u64);
        self.left
            .set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        Ok(count)
    }
}
