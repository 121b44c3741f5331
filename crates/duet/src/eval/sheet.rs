//! Labelled sheets of drawings, as SVG, to judge by eye.

use inkloom_document::escape;
use inkloom_library::Drawing;

/// The side of a drawing, the distance from one to the next, and the room for a label, in pixels.
const SIDE: usize = 48;
const PITCH: usize = 56;
const LABEL: usize = 100;
/// Labelled groups across a sheet, and down it.
const ACROSS: usize = 4;
const DOWN: usize = 15;

/// One sheet for each sixty groups.
pub fn sheets(groups: &[(&str, Vec<&Drawing>)]) -> Vec<String> {
    let pitch = LABEL + PITCH * groups.iter().map(|(_, drawings)| drawings.len()).max().unwrap_or_default();
    let group = |(number, (label, drawings)): (usize, &(&str, Vec<&Drawing>))| {
        let (left, top) = (number % ACROSS * pitch + LABEL, number / ACROSS * PITCH + (PITCH - SIDE) / 2);
        let placed = drawings.iter().zip((left..).step_by(PITCH)).map(|(drawing, x)| {
            drawing.to_svg(None).replacen(
                "<svg",
                &format!(r#"<svg x="{x}" y="{top}" width="{SIDE}" height="{SIDE}""#),
                1,
            )
        });
        let label = format!(r#"<text x="{}" y="{}">{}</text>"#, left - 6, top + SIDE / 2 + 4, escape(label));
        label + &placed.collect::<String>()
    };
    let sheet = |groups: &[(&str, Vec<&Drawing>)]| {
        let (width, height) = (ACROSS * pitch, groups.len().div_ceil(ACROSS) * PITCH);
        let body: String = groups.iter().enumerate().map(group).collect();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="12" text-anchor="end">
<rect width="100%" height="100%" fill="#fff"/>
{body}</svg>
"##
        )
    };
    groups.chunks(ACROSS * DOWN).map(sheet).collect()
}
