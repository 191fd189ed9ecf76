//! The tables of a web page, which many programs export under the name .xls.

use encoding_rs::Encoding;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use mailparse::ParsedMail;

use super::marks::{Merge, Place};
use super::sheet::Sheet;
use super::unpacking::unreadable;
use crate::base::limits;
use crate::base::problem::Result;
use crate::read::decoding::Decoding;
use crate::read::options::ReadOptions;
use crate::read::signature::{self, Other};

/// Tables inside this many others only lay a page out, and are not told apart.
const DEEPEST: usize = 32;

/// Hands `offer` each table as a sheet.
pub fn read(bytes: &[u8], options: &ReadOptions, offer: &mut dyn FnMut(Sheet)) -> Result<Decoding> {
    read_pages([(bytes, None)], options, offer)
}

/// The same for pages that are wrapped as an email.
pub fn read_wrapped(bytes: &[u8], options: &ReadOptions, offer: &mut dyn FnMut(Sheet)) -> Result<Decoding> {
    let mail = mailparse::parse_mail(bytes.trim_ascii_start()).map_err(|_| unreadable())?;
    let page = |part: &ParsedMail| {
        let declared =
            part.ctype.params.get("charset").filter(|label| !label.eq_ignore_ascii_case("us-ascii"));
        let body = part.get_body_raw().map_err(|_| unreadable())?;
        Ok((body, declared.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()))))
    };
    let pages = mail
        .parts()
        .filter(|part| part.ctype.mimetype == "text/html")
        .map(page)
        .collect::<Result<Vec<_>>>()?;
    read_pages(pages.iter().map(|(body, declared)| (&body[..], *declared)), options, offer)
}

fn read_pages<'a>(
    pages: impl IntoIterator<Item = (&'a [u8], Option<&'static Encoding>)>,
    options: &ReadOptions,
    offer: &mut dyn FnMut(Sheet),
) -> Result<Decoding> {
    let mut page = Page { open: Vec::new(), tables: 0, is_in_script: false, offer };
    let mut of_tables = None;
    for (bytes, declared) in pages {
        let (decoding, text) = Decoding::whole(bytes, declared.or_else(|| declared_in(bytes)), options)?;
        let before = page.tables;
        tokens(text.as_bytes()).try_for_each(|token| page.visit(token))?;
        while !page.open.is_empty() {
            page.end_table()?;
        }
        of_tables = of_tables.or((page.tables > before).then_some(decoding));
    }
    of_tables.ok_or_else(|| Other::WebPage.refusal())
}

fn tokens(html: &[u8]) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

fn attribute<'a>(tag: &'a StartTag<()>, name: &str) -> Option<&'a str> {
    str::from_utf8(tag.attributes.get(name.as_bytes())?).ok()
}

/// The encoding that a `meta` tag names.
fn declared_in(html: &[u8]) -> Option<&'static Encoding> {
    tokens(&html[..html.len().min(signature::BYTES)]).find_map(|token| match token {
        Token::StartTag(tag) if tag.name == b"meta" => {
            let in_content =
                || mailparse::parse_content_type(attribute(&tag, "content")?).params.remove("charset");
            let label = attribute(&tag, "charset").map(String::from).or_else(in_content)?;
            // A tag that could be read as ASCII is not in UTF-16, whatever it says.
            Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding::output_encoding)
        }
        _ => None,
    })
}

/// The state of a walk. End tags are optional, so a cell also ends where the next starts.
struct Page<'a> {
    /// The innermost last.
    open: Vec<Table>,
    /// How many have been offered.
    tables: usize,
    is_in_script: bool,
    offer: &'a mut dyn FnMut(Sheet),
}

impl Page<'_> {
    fn visit(&mut self, token: Token) -> Result<()> {
        match token {
            Token::StartTag(tag) if tag.name == b"table" => {
                if self.open.len() == DEEPEST {
                    self.end_table()?;
                }
                self.open.push(Table::default());
            }
            Token::EndTag(tag) if tag.name == b"table" => self.end_table()?,
            Token::StartTag(tag) if tag.name == b"script" || tag.name == b"style" => self.is_in_script = true,
            Token::EndTag(_) if self.is_in_script => self.is_in_script = false,
            _ if self.is_in_script => {}
            token => self.open.last_mut().map_or(Ok(()), |table| table.visit(token))?,
        }
        Ok(())
    }

    fn end_table(&mut self) -> Result<()> {
        let Some(mut table) = self.open.pop() else { return Ok(()) };
        table.end_cell()?;
        // A table of one row is a heading or a row of tabs.
        if table.sheet.values() > 1 && table.rows > 1 {
            self.tables += 1;
            table.sheet.name = format!("Table {}", self.tables);
            (self.offer)(table.sheet);
        }
        Ok(())
    }
}

#[derive(Default)]
struct Table {
    sheet: Sheet,
    /// How many have started.
    rows: u32,
    is_in_row: bool,
    next_column: usize,
    /// For each column, the first row that no cell from above reaches down into.
    free_from: Vec<u32>,
    /// The cell that is open, and its text so far.
    cell: Option<(Place, String)>,
}

impl Table {
    fn visit(&mut self, token: Token) -> Result<()> {
        match token {
            Token::StartTag(tag) => match &tag.name[..] {
                b"tr" => self.start_row()?,
                b"td" | b"th" => self.start_cell(&tag)?,
                b"br" | b"p" | b"div" | b"li" => self.write("\n"),
                _ => {}
            },
            Token::EndTag(tag) if matches!(&tag.name[..], b"td" | b"th" | b"tr") => {
                self.is_in_row &= tag.name != b"tr";
                self.end_cell()?;
            }
            // Only a tag ends a line.
            Token::String(text) => self.write(&String::from_utf8_lossy(&text).replace(['\n', '\r'], " ")),
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, more: &str) {
        self.cell.iter_mut().for_each(|(_, text)| text.push_str(more));
    }

    fn start_row(&mut self) -> Result<()> {
        self.rows += 1;
        self.is_in_row = true;
        self.next_column = 0;
        self.end_cell()
    }

    fn start_cell(&mut self, tag: &StartTag<()>) -> Result<()> {
        if self.is_in_row {
            self.end_cell()?
        } else {
            self.start_row()?
        }
        let row = self.rows - 1;
        let taken = self.free_from.iter().skip(self.next_column).take_while(|&&free| free > row).count();
        let column = self.next_column + taken;
        // The standard allows 1,000 columns and 65,534 rows.
        let span = |name, most| {
            attribute(tag, name).and_then(|count| count.trim().parse().ok()).unwrap_or(1u32).clamp(1, most)
        };
        let (down, across) = (span("rowspan", 65_534), span("colspan", 1000));
        self.next_column = column + across as usize;
        limits::COLUMNS.check(self.next_column)?;
        self.free_from.resize(self.free_from.len().max(self.next_column), 0);
        self.free_from[column..self.next_column].fill(row + down);
        let place = (row, column as u32);
        self.sheet.marks.merges.extend(Merge::reaching(place, down - 1, across - 1));
        self.cell = Some((place, String::new()));
        Ok(())
    }

    fn end_cell(&mut self) -> Result<()> {
        let Some((place, text)) = self.cell.take() else { return Ok(()) };
        let lines: Vec<_> = text
            .trim()
            .lines()
            .map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        self.sheet.add(place, &lines.join("\n"))
    }
}
