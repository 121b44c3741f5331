//! Joins trails into whole lines: straight on through crossings, round corners, and up to the lines that they meet.

use inkloom_geometry::{Nearby, Piece, turn};
use kurbo::{Line, Point, Vec2};

use super::trails::{Mark, Rim, Trail};

/// The longest gap that a line is followed across, in widths. Lines that cross at 20° hide about this much.
const LONGEST_GAP: f64 = 5.0;

/// A whole centre line.
pub(super) struct Course {
    pub marks: Vec<Mark>,
    pub is_closed: bool,
    /// Whether the start and the end lie on another line.
    pub meets: [bool; 2],
}

/// An end of a trail. Its number is twice the trail's, and one more for its last point.
#[derive(Clone, Copy)]
struct End {
    point: Point,
    outward: Vec2,
}

struct Link {
    cost: f64,
    ends: [usize; 2],
    /// The points in between, from the first end to the second.
    points: Vec<Point>,
}

pub(super) fn courses(rim: &Rim, list: &[Trail], nearby: &mut Nearby) -> Vec<Course> {
    let ends: Vec<End> = list
        .iter()
        .flat_map(|trail| [0, 1].map(|end| trail.end(end)))
        .map(|(point, outward)| End { point, outward })
        .collect();
    let mut tips = Nearby::new(rim.bounds, LONGEST_GAP * rim.width);
    ends.iter().for_each(|end| tips.insert(Line::new(end.point, end.point)));
    let mut links = Vec::new();
    for (first, end) in ends.iter().enumerate() {
        for (second, _) in tips.around(end.point, LONGEST_GAP * rim.width).filter(|(second, _)| *second > first) {
            // A trail closes on itself only if it is long enough to go round something.
            if first / 2 != second / 2 || list[first / 2].marks.len() > 5 {
                links.extend(bridge(rim, *end, ends[second]).map(|(cost, points)| Link {
                    cost,
                    ends: [first, second],
                    points,
                }));
            }
        }
    }
    links.sort_by(|a, b| a.cost.total_cmp(&b.cost));

    let mut onward: Vec<Option<(usize, Vec<Point>)>> = vec![None; ends.len()];
    for Link { ends: [first, second], points, .. } in links {
        if onward[first].is_none() && onward[second].is_none() {
            let whole = [&[ends[first].point], &points[..], &[ends[second].point]].concat();
            whole.array_windows().for_each(|&[from, to]| nearby.insert(Line::new(from, to)));
            onward[second] = Some((first, points.iter().rev().copied().collect()));
            onward[first] = Some((second, points));
        }
    }

    let (mut courses, mut is_used) = (Vec::new(), vec![false; list.len()]);
    let loose = (0..ends.len()).filter(|&end| onward[end].is_none());
    for start in loose.chain((0..ends.len()).step_by(2)) {
        let (mut marks, mut entry, mut last) = (Vec::new(), Some(start), start);
        let guessed = |&point: &Point| Mark { point, along: None };
        while let Some(end) = entry.filter(|end| !std::mem::replace(&mut is_used[end / 2], true)) {
            let own = list[end / 2].marks.iter().copied();
            let turned = |mark: Mark| Mark { along: mark.along.map(|along| -along), ..mark };
            marks.extend(if end % 2 == 0 { own.collect::<Vec<_>>() } else { own.rev().map(turned).collect() });
            last = end ^ 1;
            marks.extend(onward[last].iter().flat_map(|link| &link.1).map(guessed));
            entry = onward[last].as_ref().map(|link| link.0);
        }
        if marks.is_empty() {
            continue;
        }
        let (is_closed, mut meets) = (onward[start].is_some(), [false; 2]);
        let mut marks = with_corners(rim, &marks, is_closed);
        for (side, end) in [start, last].into_iter().enumerate().filter(|_| !is_closed) {
            marks.reverse();
            let further = up_to_another(rim, ends[end], nearby, marks.len() == 1);
            meets[side] = !further.is_empty();
            marks.extend(further.iter().map(guessed));
            if let Some(point) =
                rim.stop(ends[end].point, ends[end].outward).filter(|_| !meets[side] && marks.len() > 1)
            {
                let last = marks.pop_if(|last| (point - last.point).dot(ends[end].outward) < rim.step() / 2.0);
                marks.push(Mark { point, along: last.and_then(|last| last.along) });
            }
        }
        courses.push(Course { marks, is_closed, meets });
    }
    courses
}

/// `marks` with the tip of each corner, which falls between two of them. One that is past the tip makes way for it.
fn with_corners(rim: &Rim, marks: &[Mark], is_closed: bool) -> Vec<Mark> {
    /// The cosine of the slightest turn that is a corner, and of the sharpest whose tip is well placed.
    const TURNS: [f64; 2] = [0.85, -0.95];
    let (mut is_kept, mut tips) = (vec![true; marks.len()], vec![None; marks.len()]);
    for own in 0..marks.len() - usize::from(!is_closed) {
        let next = (own + 1) % marks.len();
        let (Some(out), Some(onward), chord) =
            (marks[own].along, marks[next].along, marks[next].point - marks[own].point)
        else {
            continue;
        };
        let ahead = [chord.cross(onward), out.cross(chord)].map(|by| by / out.cross(onward));
        if (TURNS[1]..TURNS[0]).contains(&out.dot(onward))
            && ahead.iter().all(|ahead| (-rim.apart..rim.width / 2.0).contains(ahead))
        {
            tips[own] = Some(Mark { point: marks[own].point + ahead[0] * out, along: Some(out) });
            is_kept[own] &= ahead[0] > rim.step() / 3.0;
            is_kept[next] &= ahead[1] > rim.step() / 3.0;
        }
    }
    let each = marks
        .iter()
        .zip(is_kept)
        .zip(tips)
        .flat_map(|((mark, is_kept), tip)| is_kept.then_some(*mark).into_iter().chain(tip));
    each.collect()
}

/// How unlikely it is that two ends are one line, and the points between them.
fn bridge(rim: &Rim, first: End, second: End) -> Option<(f64, Vec<Point>)> {
    /// The most that a line bends across a gap at each end, and the most that the two bends differ, in radians.
    const BEND: [f64; 2] = [0.9, 0.4];
    let (chord, headings) = (second.point - first.point, [first.outward.atan2(), (-second.outward).atan2()]);
    let (gap, corner) = (chord.length() / rim.width, turn(headings[0], headings[1]).abs());
    if chord.length() < 2.0 * rim.apart + 1.5 * rim.step() && corner < 2.7 {
        return Some((0.2 * gap + 0.7 * corner, Vec::new()));
    }
    let inside = |pieces: &[Piece]| {
        let points: Vec<Point> = pieces.iter().flat_map(|piece| piece.points(1.3 * rim.step())).skip(1).collect();
        points.iter().all(|&point| rim.fits(point)).then_some(points)
    };
    let bends = [turn(headings[0], chord.atan2()), turn(chord.atan2(), headings[1])];
    let (bend, uneven) = (bends[0].abs().max(bends[1].abs()), (bends[0] - bends[1]).abs());
    let smooth = || {
        let points = (bend < BEND[0] && uneven < BEND[1])
            .then(|| inside(&[Piece::smooth(first.point, second.point, headings)]))??;
        Some((0.2 * gap + 0.6 * bend + uneven, points))
    };
    let cornered = || {
        let ahead = [chord.cross(second.outward), chord.cross(first.outward)]
            .map(|by| by / first.outward.cross(second.outward));
        let is_ahead = ahead.iter().all(|&ahead| (-rim.apart..2.0 * rim.width).contains(&ahead));
        let tip = first.point + ahead[0] * first.outward;
        let points = is_ahead.then(|| inside(&[Piece::line(first.point, tip), Piece::line(tip, second.point)]))??;
        Some((0.5 + 0.4 * gap + 0.7 * corner, points))
    };
    [smooth(), cornered()].into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0))
}

/// The points that take a loose end onto the line that it runs into, or none. A stub, which is only the end of a
/// line, has no direction of its own and goes the shortest way.
fn up_to_another(rim: &Rim, End { point, mut outward }: End, lines: &Nearby, is_stub: bool) -> Vec<Point> {
    /// How far it may go, in widths.
    const FURTHEST: f64 = 2.5;
    if is_stub {
        let others =
            lines.around(point, rim.width).map(|(_, at)| at - point).filter(|way| way.length() > rim.apart / 2.0);
        outward = others.min_by(|a, b| a.length().total_cmp(&b.length())).map_or(outward, Vec2::normalize);
    }
    let step = rim.step() / 2.0;
    let ahead = (1..(FURTHEST * rim.width / step) as usize).map(|count| point + outward * step * count as f64);
    let ahead: Vec<Point> = ahead.take_while(|&at| rim.fits(at)).collect();
    let nearness = |at: &Point| {
        let beyond = lines.around(*at, rim.apart).filter(|(_, other)| (*other - point).dot(outward) > step / 2.0);
        beyond.map(|(_, other)| other.distance(*at) + 0.05 * at.distance(point)).reduce(f64::min)
    };
    let nearest = ahead
        .iter()
        .enumerate()
        .filter_map(|(count, at)| Some((count, nearness(at)?)))
        .min_by(|a, b| a.1.total_cmp(&b.1));
    nearest.map_or(Vec::new(), |(last, _)| ahead[last % 2..=last].iter().step_by(2).copied().collect())
}
