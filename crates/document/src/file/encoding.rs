//! Bytes to text and back by XML's own rule: the byte-order mark, then the declaration, then UTF-8.

use std::borrow::Cow;
use std::collections::BTreeSet;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use quick_xml::encoding::{DetectedEncoding, detect_encoding};
use quick_xml::events::Event;

use crate::OpenError;

#[derive(Clone, Debug)]
pub(super) struct TextEncoding {
    encoding: &'static Encoding,
    has_mark: bool,
    /// The last character of the declared repertoire. encoding_rs follows the web in taking ASCII and Latin-1 for
    /// windows-1252, but XML parsers don't.
    last: char,
    /// The characters past `last` that the file had all the same, and that must keep their bytes.
    strays: BTreeSet<char>,
}

impl TextEncoding {
    pub fn decode(bytes: &[u8]) -> Result<(Self, Cow<'_, str>), OpenError> {
        let label = declared_label(bytes).to_ascii_lowercase();
        let declared = Encoding::for_label(label.as_bytes()).unwrap_or(UTF_8);
        let (encoding, mark) = match detect_encoding(bytes) {
            // A declaration that reads as ASCII can't truly be UTF-16, whatever it says.
            Some(DetectedEncoding::AsciiCompatible) => (declared.output_encoding(), 0),
            Some(detected) => (detected.encoding(), detected.bom_len()),
            None => (UTF_8, 0),
        };
        let (text, is_malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
        if is_malformed {
            let valid = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let cause = format!("the bytes here aren't {} text", encoding.name());
            return Err(OpenError::Malformed { line: valid.matches('\n').count() + 1, cause });
        }
        let last = match encoding == WINDOWS_1252 && !label.contains("1252") {
            true if label.contains("ascii") => '\x7f',
            true => '\u{ff}',
            false => char::MAX,
        };
        let strays = text.chars().filter(|&character| character > last).collect();
        Ok((Self { encoding, has_mark: mark > 0, last, strays }, text))
    }

    /// A character that the encoding lacks is written as a numeric reference.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut written = String::with_capacity(text.len());
        for character in self.has_mark.then_some('\u{feff}').into_iter().chain(text.chars()) {
            match character > self.last && !self.strays.contains(&character) {
                true => written += &format!("&#{};", u32::from(character)),
                false => written.push(character),
            }
        }
        // encoding_rs follows the web in decoding UTF-16 but never writing it.
        if self.encoding == UTF_16LE {
            written.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            written.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(&written).0.into_owned()
        }
    }
}

fn declared_label(bytes: &[u8]) -> String {
    match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoding().and_then(Result::ok).unwrap_or_default().into_owned(),
        _ => String::new(),
    }
}
