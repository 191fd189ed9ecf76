//! What a file is, by how it starts.

use crate::base::problem::{Problem, Result};
use crate::problem;

/// How much of a file it is known by.
pub const BYTES: usize = 8192;

/// A format other than delimited text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    Gzip,
    Parquet,
    Spreadsheet(Spreadsheet),
}

/// A format of sheets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spreadsheet {
    /// .xlsx, .xlsb or .ods, unless it proves to be a ZIP archive with a table in it.
    Zipped,
    Xls,
    Html,
    /// A web page wrapped as an email.
    Mhtml,
    /// The XML of Excel 2003.
    Xml,
}

/// What a file that holds no table is instead.
#[derive(Clone, Copy)]
pub enum Other {
    Pdf,
    Image,
    Database,
    Model,
    Archive,
    Binary,
    #[cfg_attr(not(feature = "workbooks"), expect(dead_code, reason = "this build opens no web pages"))]
    WebPage,
    Xml,
    Json,
    Document,
}

impl Other {
    /// The error for such a file.
    pub fn refusal(self) -> Problem {
        let (code, what) = match self {
            Self::Pdf => ("pdf", "a PDF"),
            Self::Image => ("image", "an image"),
            Self::Database => ("database", "a database"),
            Self::Model => ("model", "a saved model"),
            Self::Archive => ("archive", "a compressed archive"),
            Self::Binary => ("binary", "binary data, or UTF-16 text that needs its encoding set"),
            Self::WebPage => ("web-page", "a web page"),
            Self::Xml => ("xml", "XML"),
            Self::Json => ("json", "JSON"),
            Self::Document => ("document", "a text document"),
        };
        problem!(
            "not-a-table",
            "This file is {what}, not a table. Export the customers as CSV or as an Excel workbook.",
            what = what,
            whatCode = code
        )
    }
}

/// The format of a file that starts with `bytes`; none if it may be delimited text.
pub fn container(bytes: &[u8]) -> Result<Option<Container>> {
    let signatures: [(&[u8], Result<Container, Other>); 14] = [
        (b"\x1F\x8B", Ok(Container::Gzip)),
        (b"PK\x03\x04", Ok(Container::Spreadsheet(Spreadsheet::Zipped))),
        (b"\xD0\xCF\x11\xE0", Ok(Container::Spreadsheet(Spreadsheet::Xls))),
        (b"PAR1\x15", Ok(Container::Parquet)),
        (b"%PDF-", Err(Other::Pdf)),
        (b"\x89PNG", Err(Other::Image)),
        (b"\xFF\xD8\xFF", Err(Other::Image)),
        (b"GIF8", Err(Other::Image)),
        (b"SQLite format", Err(Other::Database)),
        (b"7z\xBC\xAF", Err(Other::Archive)),
        (b"Rar!\x1A", Err(Other::Archive)),
        (b"\xFD7zXZ", Err(Other::Archive)),
        (b"\x28\xB5\x2F\xFD", Err(Other::Archive)),
        (crate::base::MODEL_SIGNATURE, Err(Other::Model)),
    ];
    match signatures.iter().find(|(start, _)| bytes.starts_with(start)) {
        Some((_, found)) => found.map(Some).map_err(Other::refusal),
        None => {
            Ok(markup(&encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(BYTES)]).0.to_ascii_lowercase())
                .map(Container::Spreadsheet))
        }
    }
}

fn markup(top: &str) -> Option<Spreadsheet> {
    const OPENINGS: &str =
        "!doctype|html|head|meta|style|body|div|table|link|title|script|form|span|center|h1|h2|h3|p|br";
    let top = top.trim_start();
    if ["mime-version:", "from: <saved by", "content-type: multipart/"]
        .iter()
        .any(|start| top.starts_with(start))
    {
        return Some(Spreadsheet::Mhtml);
    }
    let tag = top.strip_prefix('<')?.split(['>', '/', ' ', '\t', '\r', '\n']).next()?;
    if top.contains("urn:schemas-microsoft-com:office:spreadsheet")
        && top.contains("workbook")
        && !top.contains("<html")
    {
        return Some(Spreadsheet::Xml);
    }
    let is_html =
        OPENINGS.split('|').any(|known| known == tag) || top.contains("<html") || top.contains("<table");
    is_html.then_some(Spreadsheet::Html)
}

/// Refuses text that starts with `head`, if it is not delimited.
pub fn check_text(head: &str) -> Result<()> {
    let top = &head[..head.floor_char_boundary(BYTES)];
    let controls = top.bytes().filter(|&byte| byte < b' ' && !b"\t\r\n\x1B\x1F".contains(&byte)).count();
    if controls > 2 && controls * 20 > top.len() {
        return Err(Other::Binary.refusal());
    }
    let start = top.split_whitespace().flat_map(str::chars).take(16).collect::<String>().to_lowercase();
    let openings =
        [("<?xml", Other::Xml), ("{\"", Other::Json), ("[{\"", Other::Json), ("{\\rtf", Other::Document)];
    openings
        .iter()
        .find(|(opening, _)| start.starts_with(opening))
        .map_or(Ok(()), |(_, other)| Err(other.refusal()))
}
