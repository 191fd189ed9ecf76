//! A ZIP archive, which is refused before it is opened if it would unpack to more than memory holds.

use std::io::{BufRead, BufReader, Cursor};

use zip::ZipArchive;

use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::problem;

/// An archive of acceptable size.
pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// Its stated sizes can be trusted, since `zip` fails an entry that outgrows its own.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
        let mut unpacked = 0u64;
        for at in 0..archive.len() {
            unpacked = unpacked.saturating_add(archive.by_index_raw(at).map_err(|_| unreadable())?.size());
        }
        limits::UNPACKED_BYTES.check(unpacked.try_into().unwrap_or(usize::MAX))?;
        limits::check_packing(bytes.len() as u64, unpacked)?;
        Ok(Self(archive))
    }

    /// The paths of its files and folders.
    pub fn paths(&self) -> Vec<String> {
        self.0.file_names().flatten().map(String::from).collect()
    }

    /// The contents of a file; none if there is none, or it has a password.
    pub fn entry(&mut self, path: &str) -> Option<impl BufRead> {
        self.0.by_name(path).ok().map(BufReader::new)
    }
}

/// The error for a container that holds no workbook, or a damaged one.
pub fn unreadable() -> Problem {
    problem!(
        "unreadable-workbook",
        "This file is not a workbook or an archive that can be read: it may be a document rather than a table, have a password, or be damaged. Save the table as CSV or .xlsx, without a password."
    )
}
