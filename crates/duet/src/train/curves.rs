//! Loss curves: a table that grows with every report, and its chart.

use std::collections::BTreeMap;
use std::fmt::Write;

const HEADER: &str = "step,seconds,curve,nats\n";
/// The chart's plot, in pixels, and the room around it for labels.
const PLOT: [f64; 2] = [560.0, 360.0];
const MARGIN: f64 = 40.0;
const LEGEND: f64 = 150.0;
/// The loss at the top of the chart, in nats. Only the first steps are above it.
const HIGHEST: f64 = 4.0;
const COLORS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// Rows of comma-separated values.
pub struct Curves(String);

impl Curves {
    /// The rows of an earlier table, up to `step`. Later ones are from work that was lost with its sitting.
    pub fn up_to(table: &str, step: u64) -> Self {
        let kept = table.lines().filter(|line| parse(line).is_some_and(|(at, ..)| at <= step as f64));
        Self(kept.fold(HEADER.to_owned(), |table, line| table + line + "\n"))
    }

    pub fn add(&mut self, step: u64, seconds: f64, curve: &str, nats: f32) {
        self.0 += &format!("{step},{seconds:.0},{curve},{nats:.4}\n");
    }

    pub fn table(&self) -> &str {
        &self.0
    }

    /// The curves against steps, as SVG.
    pub fn chart(&self) -> String {
        let [width, height] = PLOT;
        let last = self.0.lines().filter_map(parse).map(|(step, ..)| step).fold(1.0, f64::max);
        let y = |nats: f64| height * (1.0 - nats.min(HIGHEST) / HIGHEST);
        let mut curves = BTreeMap::<&str, String>::new();
        for (step, curve, nats) in self.0.lines().filter_map(parse) {
            let _ = write!(curves.entry(curve).or_default(), "{:.0},{:.1} ", width * step / last, y(nats));
        }
        let levels = (0..=2 * HIGHEST as u32).map(|halves| f64::from(halves) / 2.0).map(|nats| {
            let y = y(nats);
            format!(r##"<path d="M0 {y}H{width}" stroke="#ddd"/><text x="-30" y="{y}" dy="4">{nats:.1}</text>"##)
        });
        let lines =
            curves.iter().zip(COLORS.iter().cycle()).zip((0..).step_by(18)).map(|(((name, points), color), y)| {
                let label = format!(r#"<text x="{width}" dx="10" y="{y}" fill="{color}">{name}</text>"#);
                format!(r#"<polyline points="{points}" fill="none" stroke="{color}"/>{label}"#)
            });
        let body = levels.chain(lines).collect::<Vec<_>>().join("\n");
        let (full_width, full_height) = (width + MARGIN + LEGEND, height + 2.0 * MARGIN);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {full_width} {full_height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/><g transform="translate({MARGIN} {MARGIN})">
{body}
<text y="-16">nats a token</text><text x="{width}" y="{height}" dy="20" text-anchor="end">{last} steps</text></g></svg>
"##
        )
    }
}

/// A row's step, curve and loss. A name with more than letters and spaces is not ours, and stays out of the chart.
fn parse(line: &str) -> Option<(f64, &str, f64)> {
    let [step, _, curve, nats] = line.split(',').collect::<Vec<_>>()[..] else { return None };
    let is_plain = curve.chars().all(|letter| letter.is_ascii_alphabetic() || matches!(letter, ' ' | '-'));
    is_plain.then_some((step.parse().ok()?, curve, nats.parse().ok()?))
}
