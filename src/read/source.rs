//! Takes a file of any format from bytes to rows.

use super::delimited::Text;
use super::format::Format;
use super::options::ReadOptions;
use super::rows::Sink;
use super::signature::{self, Container};
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::problem;

/// A file being read.
pub struct Source {
    options: ReadOptions,
    size: usize,
    stage: Stage,
}

enum Stage {
    /// The first bytes, too few to tell the format by.
    Opening(Vec<u8>),
    Text(Box<Text>),
    /// A format that is read once all of it is there.
    Whole(Container, Vec<u8>),
}

impl Source {
    /// For a file of `size` bytes.
    pub fn new(options: &ReadOptions, size: usize) -> Self {
        Self { options: options.clone(), size, stage: Stage::Opening(Vec::new()) }
    }

    /// Hands `take` every row that `bytes` complete.
    pub fn push(&mut self, bytes: &[u8], take: Sink) -> Result<()> {
        match &mut self.stage {
            Stage::Opening(first) if first.is_empty() && bytes.len() >= signature::BYTES => {
                self.open(bytes, take)
            }
            Stage::Opening(first) => {
                first.extend_from_slice(bytes);
                if first.len() < signature::BYTES {
                    return Ok(());
                }
                let first = std::mem::take(first);
                self.open(&first, take)
            }
            Stage::Text(text) => text.push(bytes, take),
            Stage::Whole(_, whole) => {
                whole.extend_from_slice(bytes);
                limits::WORKBOOK_BYTES.check(whole.len())
            }
        }
    }

    fn open(&mut self, bytes: &[u8], take: Sink) -> Result<()> {
        self.stage = match signature::container(bytes)? {
            None => Stage::Text(Box::new(Text::new(&self.options)?)),
            Some(_) if !cfg!(feature = "workbooks") => {
                return Err(problem!("needs-workbooks", "This build reads only delimited text."));
            }
            Some(container) => {
                limits::WORKBOOK_BYTES.check(self.size)?;
                Stage::Whole(container, Vec::with_capacity(self.size))
            }
        };
        self.push(bytes, take)
    }

    /// Whether rows come as the bytes do, so that the file need not be held.
    pub fn is_streamed(&self) -> bool {
        !matches!(self.stage, Stage::Whole(..))
    }

    /// Hands `take` the last rows, and tells how the file was written and what was amiss.
    pub fn finish(mut self, take: Sink) -> Result<(Format, Vec<Problem>)> {
        match self.stage {
            Stage::Opening(ref mut first) => {
                let first = std::mem::take(first);
                self.open(&first, take)?;
                self.finish(take)
            }
            Stage::Text(text) => text.finish(take),
            #[cfg(feature = "workbooks")]
            Stage::Whole(_, bytes) => super::workbook::read(&bytes, self.options.sheet.as_deref(), take),
            #[cfg(not(feature = "workbooks"))]
            Stage::Whole(..) => unreachable!("such a file was refused when it was opened"),
        }
    }
}
