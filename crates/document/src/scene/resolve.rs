//! Runs usvg with our own resolvers, since its defaults load no fonts and read any path that a file names.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use usvg::{Font, FontData, FontFamily, FontKey, FontResolver, ImageHrefResolver};

use crate::{Document, LinkProblem, ResolveError, Resources, Warning};

impl Document {
    /// The whole document as usvg sees it, for drawing with resvg, and what couldn't be shown as written.
    pub fn to_usvg(&self, resources: &dyn Resources) -> Result<(usvg::Tree, BTreeSet<Warning>), ResolveError> {
        resolve_text(&self.to_string(), resources, None)
    }
}

pub(crate) fn resolve_text(
    text: &str,
    resources: &dyn Resources,
    style_sheet: Option<&str>,
) -> Result<(usvg::Tree, BTreeSet<Warning>), ResolveError> {
    let watcher = Watcher { resources, warnings: Mutex::default() };
    let decode = ImageHrefResolver::default_data_resolver();
    let image_href = ImageHrefResolver {
        resolve_data: ImageHrefResolver::default_data_resolver(),
        resolve_string: Box::new(|href, options, resolvers| {
            // Given this type, usvg tells the format from the contents. A nested SVG's own links aren't followed.
            let image = resources
                .linked_image(href)
                .and_then(|bytes| decode("text/plain", bytes, options, resolvers).ok_or(LinkProblem::Unsupported));
            image.map_err(|problem| watcher.warn(Warning::Link { href: href.to_owned(), problem })).ok()
        }),
    };
    let options = usvg::Options { style_sheet: style_sheet.map(str::to_owned), ..usvg::Options::default() };
    let tree =
        usvg::Tree::from_str(text, &options, &usvg::Resolvers { image_href, font: &watcher }).map_err(ResolveError)?;
    Ok((tree, watcher.warnings.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

/// Collects warnings, which usvg would only log.
struct Watcher<'a> {
    resources: &'a dyn Resources,
    warnings: Mutex<BTreeSet<Warning>>,
}

impl Watcher<'_> {
    fn warn(&self, warning: Warning) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(warning);
    }
}

impl FontResolver for Watcher<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let is_missing =
            |family: &FontFamily| matches!(family, FontFamily::Named(name) if !self.resources.has_font_family(name));
        // The default family is usvg's choice, not the file's.
        if let [FontFamily::Named(first), ..] = font.families()
            && font.families().iter().all(is_missing)
            && *first != usvg::Options::default().font_family
        {
            self.warn(Warning::MissingFont(first.clone()));
        }
        self.resources.fonts().select_font(font)
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        self.resources.fonts().select_fallback(character, font, used)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.resources.fonts().load(key)
    }
}
