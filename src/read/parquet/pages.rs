//! Opens a column of a row group.
//!
//! The `parquet` crate unpacks Zstandard with a C library, which WebAssembly lacks, so those pages are unpacked here.

use std::io::Read;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::Compression;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::{ColumnReader, get_column_reader};
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use ruzstd::decoding::StreamingDecoder;

use crate::base::problem::{Problem, Result};
use crate::problem;

/// The error for a file that cannot be read.
pub fn unreadable() -> Problem {
    problem!(
        "unreadable-parquet",
        "This Parquet file cannot be read: it may be damaged, encrypted, or compressed with Brotli or LZO. Write it again with Snappy, Zstandard or gzip, or as CSV."
    )
}

/// The reader of a `chunk` of so many `rows`.
pub fn reader(file: &Arc<Bytes>, chunk: &ColumnChunkMetaData, rows: usize) -> Result<ColumnReader> {
    let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
    if start < 0 || chunk.compressed_size() < 0 {
        return Err(unreadable());
    }
    let open = |chunk: &ColumnChunkMetaData| SerializedPageReader::new(file.clone(), chunk, rows, None);
    let pages = match chunk.compression() {
        Compression::ZSTD(_) => {
            let as_stored = chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build();
            let room = chunk.uncompressed_size() as u64;
            as_stored.and_then(|chunk| open(&chunk)).map(|pages| Box::new(Zstandard { pages, room }) as _)
        }
        _ => open(chunk).map(|pages| Box::new(pages) as _),
    };
    Ok(get_column_reader(chunk.column_descr_ptr(), pages.map_err(|_| unreadable())?))
}

struct Zstandard {
    pages: SerializedPageReader<Bytes>,
    /// How much the remaining pages are said to unpack to.
    room: u64,
}

impl Zstandard {
    /// Unpacks a page, whose first `plain` bytes are not packed.
    fn unpack(&mut self, page: &mut Bytes, plain: usize) -> Result<(), ParquetError> {
        let damaged = || ParquetError::General("a page does not unpack".into());
        let (levels, mut packed) = page.split_at_checked(plain).ok_or_else(damaged)?;
        let mut unpacked = levels.to_vec();
        while !packed.is_empty() {
            let frame = StreamingDecoder::new(&mut packed).map_err(|_| damaged())?;
            let length = frame.take(self.room + 1).read_to_end(&mut unpacked)?;
            self.room = self.room.checked_sub(length as u64).ok_or_else(damaged)?;
        }
        *page = unpacked.into();
        Ok(())
    }
}

impl PageReader for Zstandard {
    fn get_next_page(&mut self) -> Result<Option<Page>, ParquetError> {
        let mut page = self.pages.get_next_page()?;
        match &mut page {
            Some(Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. }) => self.unpack(buf, 0)?,
            Some(Page::DataPageV2 {
                buf,
                is_compressed: true,
                def_levels_byte_len,
                rep_levels_byte_len,
                ..
            }) => {
                self.unpack(buf, def_levels_byte_len.saturating_add(*rep_levels_byte_len) as usize)?;
            }
            _ => {}
        }
        Ok(page)
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>, ParquetError> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<(), ParquetError> {
        self.pages.skip_next_page()
    }
}

impl Iterator for Zstandard {
    type Item = Result<Page, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
