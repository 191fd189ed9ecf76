//! Bytes to text, a chunk at a time.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

/// The guess reads about 5 MB a second, so it is fed this much at most.
const GUESS_BYTES: usize = 32 * 1024;

/// Decodes a file. ASCII reads the same in every encoding, so the guess waits for the first other byte.
pub struct Decoding {
    decoder: Option<Decoder>,
    /// The chunks from the first that is not ASCII, until there is enough to guess by.
    held: Vec<u8>,
    /// How many of those bytes come before the first that is not ASCII.
    ascii_bytes: usize,
    /// Whether some bytes meant nothing in the encoding.
    pub damaged: bool,
}

impl Decoding {
    /// A decoder for `encoding`, or for the one that the bytes suggest.
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self {
            decoder: encoding.map(Encoding::new_decoder),
            held: Vec::new(),
            ascii_bytes: 0,
            damaged: false,
        }
    }

    /// Appends the text of `bytes` to `text`.
    pub fn push(&mut self, bytes: &[u8], last: bool, text: &mut String) {
        let Some(decoder) = &mut self.decoder else {
            if self.held.is_empty() && bytes.is_ascii() {
                return text.push_str(&UTF_8.decode_without_bom_handling(bytes).0);
            }
            self.held.extend_from_slice(bytes);
            self.ascii_bytes += Encoding::ascii_valid_up_to(&self.held[self.ascii_bytes..]);
            if last || self.held.len() - self.ascii_bytes >= GUESS_BYTES {
                let held = std::mem::take(&mut self.held);
                self.decoder = Some(guess(&held).new_decoder());
                self.push(&held, last, text);
            }
            return;
        };
        text.reserve(decoder.max_utf8_buffer_length(bytes.len()).expect("chunks are small"));
        self.damaged |= decoder.decode_to_string(bytes, text, last).2;
    }

    /// The encoding's standard name.
    pub fn name(&self) -> &'static str {
        self.decoder.as_ref().map_or(UTF_8, Decoder::encoding).name()
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Each line gets an end, so that a last letter is not taken for the start of a longer character.
    let lines = bytes.split(|&byte| byte == b'\n' || byte == b'\r').filter(|line| !line.is_ascii());
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(
        &lines.flat_map(|line| line.iter().chain(b"\n")).copied().take(GUESS_BYTES).collect::<Vec<_>>(),
        false,
    );
    detector.guess(None, Utf8Detection::Allow)
}
