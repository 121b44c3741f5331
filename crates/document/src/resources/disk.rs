//! The system's fonts, and images linked from a document's own folder.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};

use percent_encoding::percent_decode_str;
use usvg::fontdb::{Database, Family};
use usvg::{FontResolver, FontdbResolver};

use super::bundle::{has_family, set_generic_families};
use super::{LinkProblem, Resources};
use crate::MAX_BYTES;

/// In the order that [`set_generic_families`] takes.
pub(super) const GENERIC_FAMILIES: [Family<'static>; 5] =
    [Family::Serif, Family::SansSerif, Family::Monospace, Family::Cursive, Family::Fantasy];

/// Scanning for fonts is slow, so it happens once, and only when some text needs it.
pub(super) static SYSTEM_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let names = GENERIC_FAMILIES.map(|generic| installed_family(&fonts, generic));
    set_generic_families(&mut fonts, &names);
    Arc::new(fonts)
});

static SYSTEM_RESOLVER: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(|| SYSTEM_FONTS.clone()));

/// fontdb may give a generic family a font that isn't installed, and usvg then draws no text at all.
fn installed_family(fonts: &Database, generic: Family) -> String {
    let usual: &[&str] = match generic {
        Family::SansSerif => &["Arial", "Helvetica", "Liberation Sans", "Noto Sans", "DejaVu Sans"],
        Family::Monospace => &["Courier New", "Liberation Mono", "Noto Sans Mono", "DejaVu Sans Mono"],
        _ => &["Times New Roman", "Liberation Serif", "Noto Serif", "DejaVu Serif"],
    };
    let any = fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str());
    let mut choices = [fonts.family_name(&generic)].into_iter().chain(usual.iter().copied()).chain(any);
    choices.find(|name| has_family(fonts, name)).unwrap_or_default().to_owned()
}

/// Resources on this machine. The default has fonts, and follows no links.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    folder: Option<PathBuf>,
    allows_outside: bool,
}

impl Disk {
    /// Resources for the document at `path`: links are followed within its folder and the folders in it.
    pub fn beside(path: &Path) -> Self {
        let folder = path.canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned()));
        Self { folder, allows_outside: false }
    }

    /// Follows links to anywhere on this machine, or stops doing so. Only the designer may decide this.
    #[must_use]
    pub fn allowing_outside(self, allows_outside: bool) -> Self {
        Self { allows_outside, ..self }
    }

    fn read(&self, link: &str) -> Result<Arc<Vec<u8>>, LinkProblem> {
        let folder = self.folder.as_ref().ok_or(LinkProblem::OutsideFolder)?;
        let confined = |path: &Path| self.allows_outside || path.starts_with(folder);
        let named = folder.join(link);
        let climbs = named.components().any(|part| part == Component::ParentDir);
        let path = match named.canonicalize() {
            Ok(path) if confined(&path) => path,
            Err(_) if self.allows_outside || (confined(&named) && !climbs) => return Err(LinkProblem::Unreadable),
            _ => return Err(LinkProblem::OutsideFolder),
        };
        // Reading a pipe or a device might never end.
        if !path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_BYTES as u64) {
            return Err(LinkProblem::Unreadable);
        }
        std::fs::read(path).map(Arc::new).map_err(|_| LinkProblem::Unreadable)
    }
}

impl Resources for Disk {
    fn fonts(&self) -> &dyn FontResolver {
        &*SYSTEM_RESOLVER
    }

    fn has_font_family(&self, family: &str) -> bool {
        has_family(&SYSTEM_FONTS, family)
    }

    fn linked_image(&self, href: &str) -> Result<Arc<Vec<u8>>, LinkProblem> {
        // Links are URLs, but Illustrator writes plain paths, in which `%` means itself.
        let decoded = percent_decode_str(href).decode_utf8_lossy();
        self.read(local_path(&decoded)?).or_else(|problem| self.read(local_path(href)?).map_err(|_| problem))
    }
}

/// The path in a link, unless following it would use a network, as even `\\host\share` does.
fn local_path(href: &str) -> Result<&str, LinkProblem> {
    let href = href.trim();
    let path = match href.strip_prefix("file://").map(|rest| rest.strip_prefix("localhost").unwrap_or(rest)) {
        Some(rest) if rest.get(2..3) == Some(":") => rest.strip_prefix('/').ok_or(LinkProblem::Remote)?,
        Some(rest) if rest.starts_with('/') => rest,
        _ => href,
    };
    let names_host = path.chars().take_while(|character| matches!(character, '/' | '\\')).count() > 1;
    if names_host || path.contains("://") { Err(LinkProblem::Remote) } else { Ok(path) }
}
