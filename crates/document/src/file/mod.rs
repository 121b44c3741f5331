//! A document together with what only its file has: encoding, compression and the pixels of guides.

#[cfg(not(target_family = "wasm"))]
mod disk;
mod encoding;

use std::io::{self, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use rustc_hash::FxHashMap;

#[cfg(not(target_family = "wasm"))]
pub use self::disk::{FileError, write_atomically};
use self::encoding::TextEncoding;
use crate::tree::{Child, Rewrite};
use crate::{Document, GuideId, MAX_BYTES, NodeKey, OpenError};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// An SVG or SVGZ file, open.
#[derive(Clone, Debug)]
pub struct SvgFile {
    /// The drawing.
    pub document: Document,
    encoding: TextEncoding,
    /// Base64 PNGs, as the file wrote them. Those of deleted guides stay, for undo, and aren't saved.
    guides: FxHashMap<GuideId, String>,
    /// Neither gzip nor every legacy encoding gives the same bytes twice, so an unedited file is saved from these.
    original: Vec<u8>,
}

impl SvgFile {
    /// Reads a file's contents, compressed or not.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, OpenError> {
        let mut inflated = Vec::new();
        let is_compressed = bytes.starts_with(&GZIP_MAGIC);
        if is_compressed {
            let mut decoder = MultiGzDecoder::new(&*bytes).take(MAX_BYTES as u64 + 1);
            decoder.read_to_end(&mut inflated).map_err(OpenError::Compression)?;
        }
        let plain = if is_compressed { &inflated } else { &bytes };
        if plain.len() > MAX_BYTES {
            return Err(OpenError::TooLarge);
        }
        let (encoding, text) = TextEncoding::decode(plain)?;
        let mut document = Document::parse(&text)?;
        drop(text);

        let mut guides = FxHashMap::default();
        for (key, id) in document.guides().collect::<Vec<_>>() {
            if let [Child::Source(pixels)] = document.tree[key].content.make_contiguous() {
                guides.insert(id, pixels.to_string());
                document.tree[key].content.clear();
            }
        }
        Ok(Self { document, encoding, guides, original: bytes })
    }

    /// The file's contents now, in the encoding that it came in.
    pub fn to_bytes(&self, compressed: bool) -> io::Result<Vec<u8>> {
        if self.document.state() == 0 && compressed == self.original.starts_with(&GZIP_MAGIC) {
            return Ok(self.original.clone());
        }
        let bytes = self.encoding.encode(&self.document.tree.to_text(self));
        // Better to say so now, while the work is open, than to write a file that won't open again.
        if bytes.len() > MAX_BYTES {
            return Err(io::Error::other(OpenError::TooLarge));
        }
        if !compressed {
            return Ok(bytes);
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&bytes)?;
        encoder.finish()
    }

    /// Keeps the pixels for a guide. They are saved for as long as a [`guide_markup`](crate::guide_markup) names them.
    pub fn add_guide(&mut self, png: &[u8]) -> GuideId {
        let id = GuideId::of(png);
        self.guides.insert(id.clone(), BASE64.encode(png));
        id
    }

    /// A guide's pixels as a PNG, unless they are missing or damaged.
    pub fn guide_png(&self, id: &GuideId) -> Option<Vec<u8>> {
        BASE64.decode(self.guides.get(id)?.split_ascii_whitespace().collect::<String>()).ok()
    }
}

impl Rewrite for SvgFile {
    fn appended(&self, key: NodeKey) -> Option<&str> {
        self.guides.get(&self.document[key].guide_id()?).map(String::as_str)
    }
}
