//! Numbers and paths as SVG text.

use kurbo::{BezPath, PathEl, Point};

/// `value` rounded to `decimals` places, with no trailing zeros and no negative zero.
pub fn number(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// The `d` attribute for `path`, in absolute commands, so that rounding never accumulates along a contour.
pub fn path_data(path: &BezPath, decimals: usize) -> String {
    let pair = |point: Point| (number(point.x, decimals), number(point.y, decimals));
    let command = |letter: char, points: &[Point]| {
        let pairs: Vec<String> = points.iter().map(|&point| pair(point)).map(|(x, y)| format!("{x} {y}")).collect();
        format!("{letter}{}", pairs.join(" "))
    };
    let mut data = String::new();
    let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
    for element in path.elements() {
        data += &match *element {
            PathEl::MoveTo(to) => {
                start = to;
                command('M', &[to])
            }
            PathEl::LineTo(to) => match (pair(pen), pair(to)) {
                ((_, from_y), (x, y)) if from_y == y => format!("H{x}"),
                ((from_x, _), (x, y)) if from_x == x => format!("V{y}"),
                _ => command('L', &[to]),
            },
            PathEl::QuadTo(control, to) => command('Q', &[control, to]),
            PathEl::CurveTo(first, second, to) => command('C', &[first, second, to]),
            PathEl::ClosePath => "Z".to_owned(),
        };
        pen = element.end_point().unwrap_or(start);
    }
    data
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_as_short_as_their_precision_allows() {
        let written = [(1.5, 3), (100.0, 2), (100.0, 0), (-0.0001, 2), (2.0049, 2)].map(|(value, n)| number(value, n));
        assert_eq!(written, ["1.5", "100", "100", "0", "2"]);
    }

    #[test]
    fn path_data_reads_back_as_it_was_written() {
        let data = "M1 2H5V7.25L0 0Q1 1 2 0C3 1 4 1 5 0ZM9 9H10";
        assert_eq!(path_data(&BezPath::from_svg(data).unwrap(), 3), data);
    }
}
