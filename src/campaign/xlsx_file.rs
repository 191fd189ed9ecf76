//! Writes a list as an Excel workbook. Text is stored as text, so IDs keep their zeros and nothing can run.
//!
//! One sheet of plain cells is a few lines of SpreadsheetML, and a workbook library would not fit the page's size.

use std::io::{BufWriter, Cursor, Write};

use zip::write::SimpleFileOptions;

use super::List;
use super::list::Entry;
use crate::base::limits;
use crate::base::problem::Result;
use crate::cells::Notation;

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const LONGEST_CELL: usize = 32_767;

/// The list as an .xlsx file.
pub fn to_xlsx(list: &List) -> Result<Vec<u8>> {
    limits::SHEET_ROWS.check(list.rows.len())?;
    let kind = |part: &str| format!("application/vnd.openxmlformats-officedocument.spreadsheetml.{part}+xml");
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let parts = [
        (
            "[Content_Types].xml",
            format!(
                r#"<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="{}"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="{}"/></Types>"#,
                kind("sheet.main"),
                kind("worksheet")
            ),
        ),
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            format!(
                r#"<workbook xmlns="{SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{SCHEMAS}/officeDocument/2006/relationships"><sheets><sheet name="List" sheetId="1" r:id="rId1"/></sheets></workbook>"#
            ),
        ),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
    ];
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let (mut archive, options) = (
            zip::ZipWriter::new(Cursor::new(Vec::new())),
            SimpleFileOptions::default().compression_level(Some(2)),
        );
        for (name, xml) in &parts {
            archive.start_file(name, options)?;
            archive.write_all(xml.as_bytes())?;
        }
        archive.start_file("xl/worksheets/sheet1.xml", options)?;
        sheet(list, &mut BufWriter::with_capacity(1 << 16, &mut archive))?;
        Ok(archive.finish()?.into_inner())
    };
    // Writing to memory fails only where the sheet outgrows the plain ZIP format's 4 GB.
    write().map_err(|_| limits::SHEET_ROWS.refusal())
}

fn sheet(list: &List, out: &mut impl Write) -> std::io::Result<()> {
    write!(
        out,
        r#"<worksheet xmlns="{SCHEMAS}/spreadsheetml/2006/main"><dimension ref="A1:{}{}"/>"#,
        column_letters(list.header.len()),
        list.rows.len() + 1
    )?;
    write!(
        out,
        r#"<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>"#
    )?;
    for (name, number) in list.header.iter().zip(1..) {
        write!(
            out,
            r#"<col min="{number}" max="{number}" width="{}" customWidth="1"/>"#,
            if name.starts_with("reason") { 36 } else { name.len().clamp(10, 30) + 3 }
        )?;
    }
    out.write_all(b"</cols><sheetData><row>")?;
    list.header.iter().try_for_each(|name| text(name, out))?;
    for line in list.lines() {
        out.write_all(b"</row><row>")?;
        for entry in line {
            let (number, words) = match &entry {
                Entry::Number(number) => (Some(*number), ""),
                Entry::Cell(cell, notation @ Notation::Number(..)) => (notation.value(cell), *cell),
                Entry::Cell(cell, _) => (None, *cell),
                Entry::Words(words) => (None, words.as_str()),
            };
            match number {
                // Most numbers are already written as the format wants them.
                Some(_) if crate::cells::numbers::is_digits(words) => {
                    [b"<c><v>", words.as_bytes(), b"</v></c>"]
                        .iter()
                        .try_for_each(|part| out.write_all(part))?
                }
                Some(number) => write!(out, "<c><v>{number}</v></c>")?,
                None => text(words, out)?,
            }
        }
    }
    out.write_all(b"</row></sheetData></worksheet>")?;
    out.flush()
}

fn text(cell: &str, out: &mut impl Write) -> std::io::Result<()> {
    if cell.is_empty() {
        return out.write_all(b"<c/>");
    }
    out.write_all(br#"<c t="inlineStr"><is><t>"#)?;
    let cell = &cell[..cell.floor_char_boundary(LONGEST_CELL)];
    for (at, c) in cell.char_indices() {
        match c {
            '&' => out.write_all(b"&amp;")?,
            '<' => out.write_all(b"&lt;")?,
            '>' => out.write_all(b"&gt;")?,
            // XML cannot hold these, so the format has an escape of its own, whose opening must itself be escaped.
            '\0'..='\x08' | '\x0B'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => {
                write!(out, "_x{:04X}_", u32::from(c))?
            }
            '_' if cell[at..].starts_with("_x") && cell.as_bytes().get(at + 6) == Some(&b'_') => {
                out.write_all(b"_x005F_")?
            }
            _ => out.write_all(&cell.as_bytes()[at..at + c.len_utf8()])?,
        }
    }
    out.write_all(b"</t></is></c>")
}

/// A for 1, Z for 26, AA for 27.
fn column_letters(number: usize) -> String {
    number.checked_sub(1).map_or(String::new(), |before| {
        format!("{}{}", column_letters(before / 26), char::from(b'A' + (before % 26) as u8))
    })
}
