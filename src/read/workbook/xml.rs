//! Walks through XML, whatever prefixes its names have.

use std::borrow::Cow;
use std::io::BufRead;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::unpacking::unreadable;
use crate::base::problem::Result;

/// One step through a document. An empty element opens and closes.
pub enum Step<'a> {
    Open(&'a str, Tag<'a>),
    Text(&'a str),
    Close(&'a str),
}

/// An element's attributes.
#[derive(Clone, Copy)]
pub struct Tag<'a>(&'a BytesStart<'a>);

impl<'a> Tag<'a> {
    pub fn get(self, name: &str) -> Option<Cow<'a, str>> {
        let mut attributes = self.0.attributes();
        let found =
            attributes.with_checks(false).flatten().find(|attribute| local(attribute.key.0) == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    /// A whole number. One that is too large is the largest.
    pub fn count(self, name: &str) -> Option<u32> {
        self.get(name).map(|digits| digits.trim().parse().unwrap_or(u32::MAX))
    }

    pub fn is_set(self, name: &str) -> bool {
        self.get(name).is_some_and(|value| value == "1" || value == "true")
    }

    /// The length of its text.
    pub fn bytes(self) -> usize {
        self.0.len()
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// Hands `visit` each step.
pub fn walk(xml: impl BufRead, mut visit: impl FnMut(Step) -> Result<()>) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_dangling_amp = true;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(|_| unreadable())? {
            Event::Start(tag) => visit(Step::Open(local(tag.name().0), Tag(&tag)))?,
            Event::End(tag) => visit(Step::Close(local(tag.name().0)))?,
            Event::Text(text) => visit(Step::Text(&text))?,
            Event::CData(text) => visit(Step::Text(&text))?,
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                visit(Step::Text(unescape(&entity).as_deref().unwrap_or(&entity)))?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
