//! Bytes to text, a chunk at a time.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

/// The guess reads about 5 MB a second, so it is fed this much at most.
const GUESS_BYTES: usize = 32 * 1024;

/// Decodes a file. ASCII reads the same in every encoding, so the guess waits for the first other byte.
pub struct Decoding {
    decoder: Option<Decoder>,
    /// Whether some bytes meant nothing in the encoding.
    pub damaged: bool,
}

impl Decoding {
    /// A decoder for `encoding`, or for the one that the bytes suggest.
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self { decoder: encoding.map(Encoding::new_decoder), damaged: false }
    }

    /// Appends the text of `bytes` to `text`.
    pub fn push(&mut self, bytes: &[u8], last: bool, text: &mut String) {
        if self.decoder.is_none() && bytes.is_ascii() {
            return text.push_str(&UTF_8.decode_without_bom_handling(bytes).0);
        }
        let decoder = self.decoder.get_or_insert_with(|| guess(bytes).new_decoder());
        text.reserve(decoder.max_utf8_buffer_length(bytes.len()).expect("chunks are small"));
        self.damaged |= decoder.decode_to_string(bytes, text, last).2;
    }

    /// The encoding's standard name.
    pub fn name(&self) -> &'static str {
        self.decoder.as_ref().map_or(UTF_8, Decoder::encoding).name()
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r').filter(|line| !line.is_ascii());
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&lines.flatten().copied().take(GUESS_BYTES).collect::<Vec<_>>(), false);
    detector.guess(None, Utf8Detection::Allow)
}
