//! Bytes to text and back by XML's own rule: the byte-order mark, then the declaration, then UTF-8.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quick_xml::encoding::{DetectedEncoding, detect_encoding};
use quick_xml::events::Event;

use crate::OpenError;

#[derive(Clone, Copy, Debug)]
pub(super) struct TextEncoding {
    encoding: &'static Encoding,
    has_mark: bool,
}

impl TextEncoding {
    pub fn decode(bytes: &[u8]) -> Result<(Self, Cow<'_, str>), OpenError> {
        let (encoding, mark) = match detect_encoding(bytes) {
            // A declaration that reads as ASCII can't truly be UTF-16, whatever it says.
            Some(DetectedEncoding::AsciiCompatible) => (declared(bytes).unwrap_or(UTF_8).output_encoding(), 0),
            Some(detected) => (detected.encoding(), detected.bom_len()),
            None => (UTF_8, 0),
        };
        let (text, is_malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
        if is_malformed {
            let valid = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let cause = format!("the bytes here aren't {} text", encoding.name());
            return Err(OpenError::Malformed { line: valid.matches('\n').count() + 1, cause });
        }
        Ok((Self { encoding, has_mark: mark > 0 }, text))
    }

    /// A character that the encoding lacks is written as a numeric reference.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { Cow::Owned(format!("\u{feff}{text}")) } else { Cow::Borrowed(text) };
        // encoding_rs follows the web in decoding UTF-16 but never writing it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(&text).0.into_owned()
        }
    }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoder(),
        _ => None,
    }
}
