//! Bytes to text, a chunk at a time.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};
use rustc_hash::FxHashSet;

use crate::base::problem::Problem;
use crate::problem;

/// The guess goes by this much of the file, from its first byte that is not ASCII.
const WINDOW_BYTES: usize = 256 * 1024;
/// And by this much before it, which is the start of that word.
const LEAD_BYTES: usize = 32;
/// The guess reads about 5 MB a second, so it is fed this much at most.
const GUESS_BYTES: usize = 32 * 1024;

/// Decodes a file. ASCII reads the same in every encoding, so the guess waits for the first other byte.
pub struct Decoding {
    decoder: Option<Decoder>,
    /// The top-level domain of the user's country.
    domain: Option<[u8; 2]>,
    /// The last few bytes of ASCII, and all from the first that is not, until there is enough to guess by.
    held: Vec<u8>,
    /// Whether some bytes meant nothing in the encoding.
    damaged: bool,
}

impl Decoding {
    /// A decoder for `encoding`, or for the one that the bytes suggest to a user with this `locale`.
    pub fn new(encoding: Option<&'static Encoding>, locale: Option<&str>) -> Self {
        Self {
            decoder: encoding.map(Encoding::new_decoder),
            domain: locale.and_then(domain_of),
            held: Vec::new(),
            damaged: false,
        }
    }

    /// The text of a whole file, which may have `declared` its encoding.
    #[cfg(feature = "workbooks")]
    pub fn whole(
        bytes: &[u8],
        declared: Option<&'static Encoding>,
        options: &super::options::ReadOptions,
    ) -> crate::base::problem::Result<(Self, String)> {
        let mut decoding = Self::new(options.encoding()?.or(declared), options.locale.as_deref());
        let mut text = String::new();
        bytes.chunks(WINDOW_BYTES).for_each(|chunk| decoding.push(chunk, false, &mut text));
        decoding.push(&[], true, &mut text);
        Ok((decoding, text))
    }

    /// Appends the text of `bytes` to `text`.
    pub fn push(&mut self, bytes: &[u8], last: bool, text: &mut String) {
        let Some(decoder) = &mut self.decoder else { return self.hold(bytes, last, text) };
        text.reserve(decoder.max_utf8_buffer_length(bytes.len()).expect("chunks are small"));
        self.damaged |= decoder.decode_to_string(bytes, text, last).2;
    }

    fn hold(&mut self, bytes: &[u8], last: bool, text: &mut String) {
        let mut pass_on = |ascii: &[u8]| text.push_str(&UTF_8.decode_without_bom_handling(ascii).0);
        let mut rest = bytes;
        // Most files are ASCII throughout, and are not copied.
        if self.held.is_ascii() {
            let (plain, lead) = bytes.split_at(Encoding::ascii_valid_up_to(bytes).saturating_sub(LEAD_BYTES));
            if !plain.is_empty() {
                pass_on(&std::mem::take(&mut self.held));
                pass_on(plain);
            }
            rest = lead;
        }
        self.held.extend_from_slice(rest);
        let ascii = Encoding::ascii_valid_up_to(&self.held);
        let plain = if last && ascii == self.held.len() { ascii } else { ascii.saturating_sub(LEAD_BYTES) };
        pass_on(self.held.drain(..plain).as_slice());
        if self.held.len() > WINDOW_BYTES || (last && !self.held.is_empty()) {
            let held = std::mem::take(&mut self.held);
            self.decoder = Some(guess(&held, self.domain).new_decoder());
            self.push(&held, last, text);
        }
    }

    /// The notice, if one is due, that some bytes could not be read.
    pub fn notice(&self) -> Option<Problem> {
        self.damaged.then(|| problem!("damaged-text", "Some characters are not valid {encoding} and show as “�”. If names look wrong, choose another encoding.", encoding = self.name()))
    }

    /// The encoding's standard name.
    pub fn name(&self) -> &'static str {
        self.decoder.as_ref().map_or(UTF_8, Decoder::encoding).name()
    }
}

/// The region of a language tag, as the detector takes it.
fn domain_of(locale: &str) -> Option<[u8; 2]> {
    let locale = locale.to_ascii_lowercase();
    let is_region = |part: &&str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_lowercase());
    let domain = match locale.split(['-', '_']).skip(1).find(is_region)? {
        // The detector knows what a country's web pages used. Its spreadsheets use the code page of Windows.
        "pl" | "hu" | "si" => "cz",
        "rs" | "me" if locale.contains("latn") => "cz",
        "ee" => "lt",
        region => region,
    };
    domain.as_bytes().try_into().ok()
}

fn guess(bytes: &[u8], domain: Option<[u8; 2]>) -> &'static Encoding {
    let sample = sample(bytes);
    // American English is the setting of many who write other languages, so it vouches only for the likes of £5.
    let is_price = |bytes: &[u8]| matches!(bytes, [b'\n' | b' ' | b'-' | b'(', 0x80 | 0xA1.., b'0'..=b'9']);
    let domain = domain.filter(|domain| domain != b"us" || sample.windows(3).any(is_price));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    detector.guess(domain.as_ref().map(|domain| &domain[..]), Utf8Detection::Allow)
}

/// The cells that are not ASCII, each once whatever its digits. The detector scores pairs of letters, so a word or a
/// currency sign that every row repeats would outvote all else.
fn sample(bytes: &[u8]) -> Vec<u8> {
    const NO_BREAK_SPACE: u8 = 0xA0;
    // None of these is ever part of a longer character.
    let ends_cell = |byte: &u8| b",;\t\r\n\"<>".contains(byte);
    let window = &bytes[..bytes.len().min(WINDOW_BYTES)];
    let mut seen = FxHashSet::default();
    let mut sample = vec![b'\n'];
    for cell in window.split(ends_cell).filter(|cell| !cell.is_ascii()) {
        if sample.len() < GUESS_BYTES
            && seen.insert(Vec::from_iter(cell.iter().filter(|byte| !byte.is_ascii_digit())))
        {
            for &byte in cell {
                // The space in “5 €” would otherwise make a word with the sign.
                let is_space = byte == NO_BREAK_SPACE && sample.last().is_some_and(u8::is_ascii_digit);
                sample.push(byte);
                sample.extend(is_space.then_some(b' '));
            }
            // An end shows that a last letter is not the start of a longer character. The window's last may be.
            let is_cut = window.len() < bytes.len() && cell.as_ptr_range().end == window.as_ptr_range().end;
            sample.extend((!is_cut).then_some(b'\n'));
        }
    }
    sample.truncate(GUESS_BYTES);
    sample
}
