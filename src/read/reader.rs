//! Reads a file, a chunk at a time, into a [`Table`].

use encoding_rs::Encoding;
use serde::Serialize;
use tsify::Tsify;

use super::decoding::Decoding;
use super::delimited::{Separator, Splitter, separator};
use super::kinds;
use super::layout::{Builder, Built};
use super::options::ReadOptions;
use crate::base::problem::{Problem, Result, quoted_list};
use crate::base::{limits, options};
use crate::cells::numbers::Decimal;
use crate::problem;
use crate::table::{Kind, Provenance, Steps, Table};

/// How much text the separator is judged by.
const HEAD_BYTES: usize = 256 * 1024;
/// How much of a file its number of rows is foreseen from.
const TELLING_BYTES: usize = 16_000_000;

/// How a file was found to be written.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Format {
    /// The text encoding; none for a workbook.
    pub encoding: Option<String>,
    /// What separates the cells; none for a workbook or a single column.
    pub delimiter: Option<char>,
    /// Whether a row named the columns.
    pub header: bool,
    /// The sheet that was read.
    pub sheet: Option<String>,
    /// All the workbook's sheets.
    pub sheets: Vec<String>,
}

/// A table, and what was learnt in reading it.
#[derive(Debug, Serialize, Tsify)]
pub struct Read {
    /// The data.
    pub table: Table,
    /// How it was written.
    pub format: Format,
    /// What was left out or assumed.
    pub notices: Vec<Problem>,
}

/// Reads a whole file at once.
pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Read> {
    let mut reader = Reader::new(options, bytes.len())?;
    reader.push(bytes)?;
    reader.finish()
}

/// A read in progress. Only the current chunk of a text file is held as text.
pub struct Reader {
    options: ReadOptions,
    size: usize,
    /// The bytes taken so far.
    taken: usize,
    workbook: Option<Vec<u8>>,
    decoding: Decoding,
    text: String,
    splitter: Option<Splitter>,
    builder: Builder,
    format: Format,
}

impl Reader {
    /// A reader for a file of `size` bytes.
    pub fn new(options: ReadOptions, size: usize) -> Result<Self> {
        limits::FILE_BYTES.check(size)?;
        let known = |label: &String| {
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| options::invalid("encoding", &format!("“{label}” is not a known encoding")))
        };
        let decoding = Decoding::new(options.encoding.as_ref().map(known).transpose()?);
        if options.delimiter.is_some_and(|symbol| !symbol.is_ascii() || "\"\r\n".contains(symbol)) {
            return Err(options::invalid(
                "delimiter",
                "expected an ASCII character other than a quote or a line end",
            ));
        }
        let builder = Builder::new(&options);
        Ok(Self {
            options,
            size,
            taken: 0,
            workbook: None,
            decoding,
            text: String::new(),
            splitter: None,
            builder,
            format: Format::default(),
        })
    }

    /// Takes the file's next bytes. The first chunk should hold at least its first few kilobytes.
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        if self.taken >= TELLING_BYTES {
            self.builder.check_ahead(self.size as f64 / self.taken as f64)?;
        }
        self.taken += bytes.len();
        if self.taken == bytes.len() {
            refuse_other_files(bytes)?;
            // Workbooks are ZIP archives or compound files.
            if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
                if !cfg!(feature = "workbooks") {
                    return Err(problem!("needs-workbooks", "This build cannot read workbooks."));
                }
                limits::WORKBOOK_BYTES.check(self.size)?;
                self.workbook = Some(Vec::with_capacity(self.size));
            }
        }
        if let Some(whole) = &mut self.workbook {
            whole.extend_from_slice(bytes);
            return Ok(());
        }
        self.decoding.push(bytes, false, &mut self.text);
        if self.splitter.is_some() || self.text.len() >= HEAD_BYTES { self.split(false) } else { Ok(()) }
    }

    fn split(&mut self, last: bool) -> Result<()> {
        let mut text = self.text.as_str();
        let splitter = match &mut self.splitter {
            Some(splitter) => splitter,
            None => {
                let declared = separator::declared(text);
                text = &text[declared.map_or(0, |(_, length)| length)..];
                let separator = if self.options.verbatim {
                    Separator::Byte(b',')
                } else {
                    let head = &text[..text.floor_char_boundary(4 * HEAD_BYTES)];
                    refuse_other_text(head)?;
                    separator::detect(
                        head,
                        self.options.delimiter.map(|symbol| symbol as u8).or(declared.map(|(byte, _)| byte)),
                    )
                };
                self.format.delimiter = separator.symbol();
                self.splitter.insert(Splitter::new(separator))
            }
        };
        splitter.push(text, &mut |rows, text| self.builder.push(rows, text))?;
        self.text.clear();
        if last { splitter.finish(&mut |rows, text| self.builder.push(rows, text)) } else { Ok(()) }
    }

    /// Ends the file and decides what its columns hold.
    pub fn finish(mut self) -> Result<Read> {
        #[cfg(feature = "workbooks")]
        if let Some(bytes) = self.workbook.take() {
            let (sheet, sheets) =
                super::workbook::read(&bytes, self.options.sheet.as_deref(), &mut |rows, text| {
                    self.builder.push(rows, text)
                })?;
            (self.format.sheet, self.format.sheets) = (Some(sheet), sheets);
        }
        if self.format.sheet.is_none() {
            self.decoding.push(&[], true, &mut self.text);
            self.split(true)?;
            self.format.encoding = Some(self.decoding.name().to_owned());
        }
        let Built { mut table, has_header, mut notices } = self.builder.finish()?;
        self.format.header = has_header;
        if self.format.sheets.len() > 1 && self.options.sheet.is_none() {
            notices.push(problem!(
                "sheet-chosen",
                "The workbook has the sheets {known}. “{value}” holds the most data and was read.",
                value = self.format.sheet,
                known = quoted_list(&self.format.sheets)
            ));
        }
        if let Some((row, count)) =
            self.splitter.and_then(|splitter| splitter.swallowed).filter(|_| !self.options.verbatim)
        {
            notices.push(problem!(
                "stray-quote",
                "A quotation mark in row {row} makes one cell of what look like {count} rows, so customers may be missing. If so, remove the mark and try again.",
                row = row,
                count = count
            ));
        }
        if self.decoding.damaged {
            notices.push(problem!("damaged-text", "Some characters are not valid {encoding} and show as “�”. If names look wrong, choose another encoding.", encoding = self.decoding.name()));
        }
        let mut forced = vec![None; table.columns.len()];
        for (name, &kind) in &self.options.kinds {
            if kind == Kind::Sequence {
                return Err(options::invalid("kinds", "a sequence is made with the option “sequences”"));
            }
            forced[table.position(name)?] = Some(kind);
        }
        // JavaScript wrote the numbers of row objects with a point.
        if self.options.verbatim {
            self.options.decimal.get_or_insert(Decimal::Point);
        }
        notices.extend(kinds::decide(
            &mut table.columns,
            &forced,
            &self.options,
            self.format.delimiter == Some(';'),
        ));
        for (name, folding) in &self.options.sequences {
            if table.find(name).is_some() {
                return Err(options::invalid(
                    "sequences",
                    &format!("“{name}” is already the name of a column"),
                ));
            }
            let provenance = Provenance::Folded { sources: folding.values().flatten().cloned().collect() };
            table
                .columns
                .push(Steps::fold(&table, name, folding)?.into_column(name.clone()).coming_from(provenance));
        }
        Ok(Read { table, format: self.format, notices })
    }
}

fn not_a_table(what: &str) -> Problem {
    problem!(
        "not-a-table",
        "This file is {what}, not a table. Export the customers as CSV or as an Excel workbook.",
        what = what
    )
}

fn refuse_other_files(bytes: &[u8]) -> Result<()> {
    let signatures: [(&[u8], &str); 8] = [
        (b"%PDF-", "a PDF"),
        (b"\x89PNG", "an image"),
        (b"\xFF\xD8\xFF", "an image"),
        (b"GIF8", "an image"),
        (b"\x1F\x8B", "a compressed archive"),
        (b"PAR1\x15", "in Parquet format"),
        (b"SQLite format", "a database"),
        (crate::base::MODEL_SIGNATURE, "a saved model"),
    ];
    signatures
        .iter()
        .find(|(start, _)| bytes.starts_with(start))
        .map_or(Ok(()), |(_, what)| Err(not_a_table(what)))
}

fn refuse_other_text(head: &str) -> Result<()> {
    let top = &head[..head.floor_char_boundary(8192)];
    let controls = top.bytes().filter(|&byte| byte < b' ' && !b"\t\r\n\x1B\x1F".contains(&byte)).count();
    if controls > 2 && controls * 20 > top.len() {
        return Err(not_a_table("binary data, or UTF-16 text that needs its encoding set"));
    }
    let start: String =
        top.split_whitespace().flat_map(str::chars).take(16).collect::<String>().to_lowercase();
    let openings = [
        ("<!doctype", "a web page"),
        ("<html", "a web page"),
        ("<table", "a web page"),
        ("<?xml", "XML"),
        ("{\"", "JSON"),
        ("[{\"", "JSON"),
        ("{\\rtf", "a text document"),
    ];
    openings
        .iter()
        .find(|(opening, _)| start.starts_with(opening))
        .map_or(Ok(()), |(_, what)| Err(not_a_table(what)))
}
