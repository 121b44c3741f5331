//! Which ids an element refers to.

use crate::Element;

/// The ids that `element` names in a link or a `url(#…)`, in its attributes or, for `<style>`, in its rules.
pub fn referenced_ids(element: &Element) -> impl Iterator<Item = &str> {
    let sheet = element.text().filter(|_| element.is_style_sheet()).map(|text| ("style", text));
    element.attributes().chain(sheet).filter(|(name, _)| !matches!(*name, "d" | "points")).flat_map(|(name, value)| {
        let is_link = matches!(name, "href" | "xlink:href");
        let link = is_link.then(|| value.trim().strip_prefix('#')).flatten();
        let urls = if is_link { "" } else { value }.split("url(").skip(1).filter_map(|rest| {
            let target = rest.split_once(')')?.0.trim().trim_matches(['"', '\'']).trim();
            target.strip_prefix('#')
        });
        link.into_iter().chain(urls)
    })
}
