//! Takes a text file from bytes to rows, a chunk at a time.

use super::separator;
use super::splitter::{Separator, Splitter};
use crate::base::problem::{Problem, Result};
use crate::problem;
use crate::read::decoding::Decoding;
use crate::read::format::Format;
use crate::read::options::ReadOptions;
use crate::read::rows::Sink;
use crate::read::signature;

/// How much text the separator is judged by.
const HEAD_BYTES: usize = 1024 * 1024;

/// A text file being read. Only the current chunk is held.
pub struct Text {
    decoding: Decoding,
    /// The user's word on the separator.
    delimiter: Option<u8>,
    is_verbatim: bool,
    text: String,
    splitter: Option<Splitter>,
}

impl Text {
    pub fn new(options: &ReadOptions) -> Result<Self> {
        Ok(Self {
            decoding: Decoding::new(options.encoding()?, options.locale.as_deref()),
            delimiter: options.delimiter.map(|symbol| symbol as u8),
            is_verbatim: options.verbatim,
            text: String::new(),
            splitter: None,
        })
    }

    /// Hands `take` every row that `bytes` complete.
    pub fn push(&mut self, bytes: &[u8], take: Sink) -> Result<()> {
        self.decoding.push(bytes, false, &mut self.text);
        if self.splitter.is_some() || self.text.len() >= HEAD_BYTES {
            self.split(take)?;
        }
        Ok(())
    }

    fn split(&mut self, take: Sink) -> Result<&mut Splitter> {
        let splitter = match self.splitter.take() {
            Some(splitter) => splitter,
            None if self.is_verbatim => Splitter::strict(Separator::Byte(b',')),
            None => self.choose_splitter()?,
        };
        let splitter = self.splitter.insert(splitter);
        splitter.push(&self.text, take)?;
        self.text.clear();
        Ok(splitter)
    }

    fn choose_splitter(&mut self) -> Result<Splitter> {
        let declared = separator::declared(&self.text);
        let skipped = declared.map_or(0, |(_, length)| length);
        let head = &self.text[skipped..self.text.floor_char_boundary(HEAD_BYTES).max(skipped)];
        signature::check_text(head)?;
        let separator = separator::detect(head, self.delimiter.or(declared.map(|(byte, _)| byte)));
        let splitter = Splitter::for_head(separator, head);
        self.text.drain(..skipped);
        Ok(splitter)
    }

    /// Hands `take` the last rows, and tells how the file was written and what was amiss.
    pub fn finish(mut self, take: Sink) -> Result<(Format, Vec<Problem>)> {
        self.decoding.push(&[], true, &mut self.text);
        let splitter = self.split(take)?;
        splitter.finish(take)?;
        let delimiter = splitter.separator.symbol();
        let mut notices = Vec::from_iter(splitter.swallowed.map(|(row, count)| {
            problem!(
                "stray-quote",
                "A quotation mark in row {row} makes one cell of what look like {count} rows, so customers may be missing. If so, remove the mark and try again.",
                row = row,
                count = count
            )
        }));
        notices.retain(|_| !self.is_verbatim);
        notices.extend(self.decoding.notice());
        Ok((
            Format { encoding: Some(self.decoding.name().to_owned()), delimiter, ..Format::default() },
            notices,
        ))
    }
}
