//! Takes a file of any format from bytes to rows.

#[cfg(feature = "workbooks")]
use super::archives::{self, Gunzip};
use super::delimited::Text;
use super::format::Format;
use super::options::ReadOptions;
use super::rows::Sink;
use super::signature::{self, Container};
#[cfg(feature = "workbooks")]
use super::signature::{Other, Spreadsheet};
#[cfg(feature = "workbooks")]
use super::workbook::{self, Archive};
use crate::base::problem::{Problem, Result};

/// How a file was written, and what was amiss.
type Findings = (Format, Vec<Problem>);

/// A file being read.
pub struct Source {
    options: ReadOptions,
    stage: Stage,
    /// Its size; 0 if it is inside an archive.
    #[cfg_attr(not(feature = "workbooks"), expect(dead_code, reason = "text is never held whole"))]
    size: usize,
    /// How many archives it is inside.
    #[cfg_attr(not(feature = "workbooks"), expect(dead_code, reason = "this build opens no archives"))]
    depth: usize,
}

enum Stage {
    /// The first bytes, too few to tell the format by.
    Opening(Vec<u8>),
    Text(Box<Text>),
    #[cfg(feature = "workbooks")]
    Gzip(Box<(Gunzip, Source)>),
    /// A format that is read once all of it is there.
    #[cfg(feature = "workbooks")]
    Whole(Container, Vec<u8>),
}

impl Source {
    /// For a file of `size` bytes.
    pub fn new(options: &ReadOptions, size: usize) -> Self {
        Self { options: options.clone(), stage: Stage::Opening(Vec::new()), size, depth: 0 }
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
            #[cfg(feature = "workbooks")]
            Stage::Gzip(parts) => parts.0.push(bytes, &mut |bytes| parts.1.push(bytes, take)),
            #[cfg(feature = "workbooks")]
            Stage::Whole(_, whole) => {
                crate::base::limits::WORKBOOK_BYTES.check(whole.len() + bytes.len())?;
                whole.extend_from_slice(bytes);
                Ok(())
            }
        }
    }

    fn open(&mut self, bytes: &[u8], take: Sink) -> Result<()> {
        self.stage = match signature::container(bytes)? {
            Some(container) => self.stage_for(container)?,
            None => Stage::Text(Box::new(Text::new(&self.options)?)),
        };
        self.push(bytes, take)
    }

    /// The most bytes to push before looking at how large the table has grown.
    pub fn step_bytes(&self) -> usize {
        match self.stage {
            Stage::Text(_) => usize::MAX,
            _ => 4 * signature::BYTES,
        }
    }

    /// Whether rows come as the bytes do, so that the file need not be held.
    pub fn is_streamed(&self) -> bool {
        match &self.stage {
            Stage::Opening(first) => matches!(signature::container(first), Ok(None)),
            Stage::Text(_) => true,
            #[cfg(feature = "workbooks")]
            Stage::Gzip(parts) => parts.1.is_streamed(),
            #[cfg(feature = "workbooks")]
            Stage::Whole(..) => false,
        }
    }

    /// Hands `take` the last rows.
    pub fn finish(mut self, take: Sink) -> Result<Findings> {
        match std::mem::replace(&mut self.stage, Stage::Opening(Vec::new())) {
            Stage::Opening(first) => {
                self.open(&first, take)?;
                self.finish(take)
            }
            Stage::Text(text) => text.finish(take),
            #[cfg(feature = "workbooks")]
            Stage::Gzip(parts) => {
                let (mut gunzip, mut inner) = *parts;
                gunzip.finish(&mut |bytes| inner.push(bytes, take))?;
                inner.finish(take)
            }
            #[cfg(feature = "workbooks")]
            Stage::Whole(container, bytes) => self.read_whole(container, bytes, take),
        }
    }
}

#[cfg(not(feature = "workbooks"))]
impl Source {
    fn stage_for(&self, _: Container) -> Result<Stage> {
        Err(crate::problem!("needs-workbooks", "This build reads only delimited text."))
    }
}

#[cfg(feature = "workbooks")]
impl Source {
    fn stage_for(&self, container: Container) -> Result<Stage> {
        if container == Container::Gzip {
            return Ok(Stage::Gzip(Box::new((Gunzip::new(), self.inner()?))));
        }
        crate::base::limits::WORKBOOK_BYTES.check(self.size)?;
        Ok(Stage::Whole(container, Vec::with_capacity(self.size)))
    }

    /// The source for what is inside this archive. That is never another, whose packing would multiply this one's.
    fn inner(&self) -> Result<Self> {
        match self.depth {
            0 => Ok(Self { depth: 1, ..Self::new(&self.options, 0) }),
            _ => Err(Other::Archive.refusal()),
        }
    }

    fn read_whole(&self, container: Container, bytes: Vec<u8>, take: Sink) -> Result<Findings> {
        let Container::Spreadsheet(kind) = container else { return super::parquet::read(bytes, take) };
        if kind == Spreadsheet::Zipped {
            let mut archive = Archive::open(&bytes)?;
            if let Some(path) = archives::table_in(&archive, self.options.sheet.as_deref())? {
                let mut inner = self.inner()?;
                inner.options.sheet.take_if(|sheet| *sheet == path);
                archives::unzip(&mut archive, &path, &mut |bytes| inner.push(bytes, take))?;
                return inner.finish(take);
            }
        }
        workbook::read(kind, &bytes, &self.options, take)
    }
}
