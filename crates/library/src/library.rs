//! An open pack.

use std::sync::LazyLock;

use crate::pack::{self, Index, PackError};
use crate::{Drawing, IconSet, Style, WordVectors, set};

static EMBEDDED: LazyLock<Library<'static>> = LazyLock::new(|| {
    let bytes = include_bytes!("../../../assets/library/icons.pack");
    Library::open(bytes, WordVectors::embedded()).expect("the embedded pack is tested")
});

/// Openly licensed icons, found by meaning.
#[derive(Debug)]
pub struct Library<'a> {
    pub(crate) index: Index,
    pub(crate) vectors: &'a WordVectors<'a>,
    /// For each word of the index, its row among the vectors.
    pub(crate) vector_rows: Vec<Option<u32>>,
    blocks: &'a [u8],
}

/// An icon as its set drew it.
#[derive(Clone, Debug)]
pub struct StoredIcon<'a> {
    /// Its name in its set.
    pub name: String,
    /// The set that it comes from.
    pub set: &'a IconSet,
    /// How it is drawn.
    pub style: Style,
    /// Its shapes.
    pub drawing: Drawing,
}

impl<'a> Library<'a> {
    /// The library that is built into the program. The first call reads its index.
    pub fn embedded() -> &'static Library<'static> {
        &EMBEDDED
    }

    /// Opens a pack that [`Contents::encode`](pack::Contents::encode) wrote.
    pub fn open(bytes: &'a [u8], vectors: &'a WordVectors<'a>) -> Result<Self, PackError> {
        let (index, blocks): (Index, _) = pack::read_container(bytes)?;
        let (icon_count, byte_count) = index.blocks.last().copied().unwrap_or_default();
        if icon_count as usize != index.icons.len() || byte_count as usize != blocks.len() {
            return Err(PackError::Inconsistent);
        }
        Ok(Self { vector_rows: vectors.rows_of(&index.words), index, vectors, blocks })
    }

    /// The sets that the icons come from.
    pub fn sets(&self) -> &[IconSet] {
        &self.index.sets
    }

    /// How many icons there are. They are numbered from zero.
    pub fn icon_count(&self) -> usize {
        self.index.icons.len()
    }

    /// The icon with this number, unpacked; `None` past the last one, or if its block is damaged.
    pub fn icon(&self, number: usize) -> Option<StoredIcon<'_>> {
        let (entry, blocks) = (self.index.icons.get(number)?, &self.index.blocks);
        let block = blocks.partition_point(|&(end, _)| end as usize <= number);
        let (first, start) = block.checked_sub(1).map_or((0, 0), |before| blocks[before]);
        let bytes = pack::decompress(self.blocks.get(start as usize..blocks[block].1 as usize)?).ok()?;
        let records: Vec<(&str, &[u8])> = postcard::from_bytes(&bytes).ok()?;
        let &(name, drawing) = records.get(number - first as usize)?;
        let set = self.index.sets.get(usize::from(entry.set))?;
        Some(StoredIcon { name: name.to_owned(), set, style: entry.style, drawing: Drawing::decode(drawing)? })
    }

    /// The text that must go beside artwork with shapes from these sets, given by their `inkloom:set` values.
    ///
    /// Each set appears once. There is no text when every set is in the public domain or is not one of the library's.
    pub fn notices(&self, set_ids: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
        let ids: Vec<_> = set_ids.into_iter().collect();
        set::notices(self.sets().iter().filter(|set| ids.iter().any(|id| id.as_ref() == set.id)))
    }
}
