//! The bytes inside a gzip file, or of the one table in a ZIP archive.

use std::io::{BufRead, Write};

use flate2::write::MultiGzDecoder;

use super::workbook::{Archive, unreadable};
use crate::base::limits;
use crate::base::problem::{Problem, Result, quoted_list};
use crate::problem;

/// Takes some unpacked bytes.
pub type Outlet<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

/// A slice this long unpacks to some megabytes at most.
const SLICE_BYTES: usize = 16 * 1024;
const TABLE_ENDINGS: [&str; 8] = [".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".parquet"];

/// A gzip file being unpacked.
pub struct Gunzip {
    decoder: MultiGzDecoder<Vec<u8>>,
    packed: u64,
    unpacked: u64,
}

impl Gunzip {
    pub fn new() -> Self {
        Self { decoder: MultiGzDecoder::new(Vec::new()), packed: 0, unpacked: 0 }
    }

    /// Hands `take` what `bytes` unpack to.
    pub fn push(&mut self, bytes: &[u8], take: Outlet) -> Result<()> {
        for slice in bytes.chunks(SLICE_BYTES) {
            self.decoder.write_all(slice).map_err(|_| damaged())?;
            self.packed += slice.len() as u64;
            self.pass_on(take)?;
        }
        Ok(())
    }

    /// Hands `take` the rest, once the file has proved whole.
    pub fn finish(&mut self, take: Outlet) -> Result<()> {
        self.decoder.try_finish().map_err(|_| damaged())?;
        self.pass_on(take)
    }

    fn pass_on(&mut self, take: Outlet) -> Result<()> {
        let bytes = self.decoder.get_mut();
        self.unpacked += bytes.len() as u64;
        limits::check_packing(self.packed, self.unpacked)?;
        take(bytes)?;
        bytes.clear();
        Ok(())
    }
}

fn damaged() -> Problem {
    problem!("damaged-archive", "This compressed file is cut short or damaged. Download or export it again.")
}

/// The path of the table in an archive: the one `wanted`, if it has several. None if the archive is a workbook.
pub fn table_in(archive: &Archive, wanted: Option<&str>) -> Result<Option<String>> {
    let mut paths = archive.paths();
    let is_of_document = |path: &String| {
        ["[Content_Types].xml", "content.xml", "mimetype"].contains(&path.as_str())
            || path.starts_with("xl/workbook.")
    };
    if paths.iter().any(is_of_document) {
        return Ok(None);
    }
    paths.retain(|path| {
        !path.ends_with('/') && !path.split('/').any(|part| part.starts_with("._") || part == ".DS_Store")
    });
    if let Some(path) = paths.iter().find(|path| Some(path.as_str()) == wanted) {
        return Ok(Some(path.clone()));
    }
    // A table often comes with a few notes.
    let is_table = |path: &String| TABLE_ENDINGS.iter().any(|ending| path.to_lowercase().ends_with(ending));
    if paths.iter().any(is_table) {
        paths.retain(is_table);
    }
    match &paths[..] {
        [] => Err(unreadable()),
        [_] => Ok(paths.pop()),
        _ => Err(problem!(
            "several-files",
            "This archive holds several files: {known}. Unpack it and choose one, or name one as the sheet to read.",
            known = quoted_list(&paths),
            option = "sheet",
            files = paths.iter().take(100).collect::<Vec<_>>()
        )),
    }
}

/// Hands `take` the contents of the file at `path`.
pub fn unzip(archive: &mut Archive, path: &str, take: Outlet) -> Result<()> {
    let mut entry = archive.entry(path).ok_or_else(unreadable)?;
    loop {
        let bytes = entry.fill_buf().map_err(|_| damaged())?;
        let length = bytes.len();
        if length == 0 {
            return Ok(());
        }
        take(bytes)?;
        entry.consume(length);
    }
}
