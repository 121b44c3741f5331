//! A drawing as a few bytes that compress well.
//!
//! Coordinates become whole numbers, and each is stored as its step from the point before. Icons are symmetric and
//! repeat their radii, so most steps have the length of a recent one: those are stored as its place in a
//! move-to-front list.

use kurbo::{Point, Rect, Size, Vec2};
use serde::{Deserialize, Serialize};

use super::{Drawing, Geometry, Paint, Segment, Shape};

/// Lengths that the move-to-front list remembers. With a sign, a place in it fits one byte of a varint.
const RECENT_LENGTHS: usize = 48;

/// The code of a number that is not in the list; the number itself follows among the literals.
const LITERAL: u8 = u8::MAX;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Verb {
    Path,
    Ellipse,
    Rectangle,
    Move,
    Line,
    Horizontal,
    Vertical,
    Quadratic,
    Cubic,
    Close,
    /// An arc of a circle, with its large-arc and sweep flags as the low bits.
    Circular(u8),
    Elliptical(u8),
}

#[derive(Default, Serialize, Deserialize)]
struct Record {
    decimals: u8,
    paints: Vec<Paint>,
    verbs: Vec<Verb>,
    codes: Vec<u8>,
    literals: Vec<i32>,
}

/// The records of many drawings, field by field. Like stands beside like, and so compresses better.
#[derive(Serialize, Deserialize)]
pub(crate) struct Columns(Vec<u8>, Vec<Vec<Paint>>, Vec<Vec<Verb>>, Vec<Vec<u8>>, Vec<Vec<i32>>);

impl<'a> FromIterator<&'a Drawing> for Columns {
    fn from_iter<Drawings: IntoIterator<Item = &'a Drawing>>(drawings: Drawings) -> Self {
        let fields = |Record { decimals, paints, verbs, codes, literals }| (decimals, paints, verbs, codes, literals);
        let (decimals, paints, verbs, codes, literals) =
            drawings.into_iter().map(Drawing::to_record).map(fields).collect();
        Self(decimals, paints, verbs, codes, literals)
    }
}

impl Columns {
    pub(crate) fn into_drawings(self) -> Option<Vec<Drawing>> {
        let rows = self.0.into_iter().zip(self.1).zip(self.2).zip(self.3).zip(self.4);
        rows.map(|((((decimals, paints), verbs), codes), literals)| {
            Drawing::from_record(Record { decimals, paints, verbs, codes, literals })
        })
        .collect()
    }
}

/// What the writer and the reader both track.
struct State {
    units: f64,
    pen: [i32; 2],
    recent: Vec<i32>,
}

impl State {
    fn new(decimals: u8) -> Self {
        Self { units: 10f64.powi(decimals.into()), pen: [0; 2], recent: vec![0] }
    }

    fn remember(&mut self, length: i32, place: Option<usize>) {
        if let Some(place) = place {
            self.recent.remove(place);
        }
        self.recent.truncate(RECENT_LENGTHS - 1);
        self.recent.insert(0, length);
    }
}

struct Writer {
    state: State,
    record: Record,
}

impl Writer {
    fn integer(&mut self, value: i32) {
        let place = self.state.recent.iter().position(|&length| length == value.abs());
        self.record.codes.push(place.map_or(LITERAL, |place| 2 * place as u8 + u8::from(value < 0)));
        self.record.literals.extend(place.is_none().then_some(value));
        self.state.remember(value.abs(), place);
    }

    fn quantize(&self, value: f64) -> i32 {
        (value * self.state.units).round() as i32
    }

    fn lengths(&mut self, values: &[f64]) {
        values.iter().for_each(|&value| self.integer(self.quantize(value)));
    }

    fn coordinate(&mut self, axis: usize, value: f64) {
        let value = self.quantize(value);
        self.integer(value - self.state.pen[axis]);
        self.state.pen[axis] = value;
    }

    fn command(&mut self, verb: Verb, points: &[Point]) {
        self.record.verbs.push(verb);
        for point in points {
            self.coordinate(0, point.x);
            self.coordinate(1, point.y);
        }
    }

    fn segment(&mut self, segment: Segment) {
        match segment {
            Segment::Move(to) => self.command(Verb::Move, &[to]),
            Segment::Line(to) if self.quantize(to.y) == self.state.pen[1] => {
                self.command(Verb::Horizontal, &[]);
                self.coordinate(0, to.x);
            }
            Segment::Line(to) if self.quantize(to.x) == self.state.pen[0] => {
                self.command(Verb::Vertical, &[]);
                self.coordinate(1, to.y);
            }
            Segment::Line(to) => self.command(Verb::Line, &[to]),
            Segment::Quadratic(control, to) => self.command(Verb::Quadratic, &[control, to]),
            Segment::Cubic(first, second, to) => self.command(Verb::Cubic, &[first, second, to]),
            Segment::Arc { radii, rotation, large, sweep, to } => {
                let flags = 2 * u8::from(large) + u8::from(sweep);
                if self.quantize(radii.x) == self.quantize(radii.y) {
                    self.command(Verb::Circular(flags), &[to]);
                    self.lengths(&[radii.x]);
                } else {
                    self.command(Verb::Elliptical(flags), &[to]);
                    self.lengths(&[radii.x, radii.y, rotation]);
                }
            }
            Segment::Close => self.command(Verb::Close, &[]),
        }
    }
}

struct Reader {
    state: State,
    codes: std::vec::IntoIter<u8>,
    literals: std::vec::IntoIter<i32>,
}

impl Reader {
    fn integer(&mut self) -> Option<i32> {
        let code = self.codes.next()?;
        let place = (code != LITERAL).then_some(usize::from(code / 2));
        let value = match place {
            Some(place) => self.state.recent.get(place)? * if code % 2 == 0 { 1 } else { -1 },
            None => self.literals.next()?,
        };
        self.state.remember(value.checked_abs()?, place);
        Some(value)
    }

    fn length(&mut self) -> Option<f64> {
        Some(f64::from(self.integer()?) / self.state.units)
    }

    fn step(&mut self, axes: &[usize]) -> Option<Point> {
        for &axis in axes {
            self.state.pen[axis] = self.integer()?.checked_add(self.state.pen[axis])?;
        }
        let [x, y] = self.state.pen.map(|value| f64::from(value) / self.state.units);
        Some(Point::new(x, y))
    }

    fn point(&mut self) -> Option<Point> {
        self.step(&[0, 1])
    }

    fn segment(&mut self, verb: Verb) -> Option<Segment> {
        Some(match verb {
            Verb::Move => Segment::Move(self.point()?),
            Verb::Line => Segment::Line(self.point()?),
            Verb::Horizontal => Segment::Line(self.step(&[0])?),
            Verb::Vertical => Segment::Line(self.step(&[1])?),
            Verb::Quadratic => Segment::Quadratic(self.point()?, self.point()?),
            Verb::Cubic => Segment::Cubic(self.point()?, self.point()?, self.point()?),
            Verb::Circular(flags) | Verb::Elliptical(flags) => {
                let (to, radius) = (self.point()?, self.length()?);
                let (other_radius, rotation) = match verb {
                    Verb::Circular(_) => (radius, 0.0),
                    _ => (self.length()?, self.length()?),
                };
                let radii = Vec2::new(radius, other_radius);
                Segment::Arc { radii, rotation, large: flags & 2 != 0, sweep: flags & 1 != 0, to }
            }
            Verb::Close => Segment::Close,
            Verb::Path | Verb::Ellipse | Verb::Rectangle => return None,
        })
    }
}

impl Drawing {
    /// The drawing as bytes, with its coordinates rounded to [`Drawing::decimals`].
    pub fn encode(&self) -> Vec<u8> {
        crate::pack::serialize(&self.to_record())
    }

    /// Reads what [`Drawing::encode`] wrote; `None` for any other bytes.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        Self::from_record(postcard::from_bytes(bytes).ok()?)
    }

    fn to_record(&self) -> Record {
        let record = Record { decimals: self.decimals, ..Record::default() };
        let mut writer = Writer { state: State::new(self.decimals), record };
        writer.lengths(&[self.size.width, self.size.height]);
        for shape in &self.shapes {
            writer.record.paints.push(shape.paint);
            match &shape.geometry {
                Geometry::Path(segments) => {
                    writer.command(Verb::Path, &[]);
                    segments.iter().for_each(|&segment| writer.segment(segment));
                }
                Geometry::Ellipse(center, radii) => {
                    writer.command(Verb::Ellipse, &[*center]);
                    writer.lengths(&[radii.x, radii.y]);
                }
                Geometry::Rectangle(rect, radius) => {
                    writer.command(Verb::Rectangle, &[rect.origin()]);
                    writer.lengths(&[rect.width(), rect.height(), *radius]);
                }
            }
        }
        writer.record
    }

    fn from_record(Record { decimals, paints, verbs, codes, literals }: Record) -> Option<Self> {
        let mut reader =
            Reader { state: State::new(decimals), codes: codes.into_iter(), literals: literals.into_iter() };
        let size = Size::new(reader.length()?, reader.length()?);
        let mut outlines = Vec::new();
        for verb in verbs {
            match (verb, outlines.last_mut()) {
                (Verb::Path, _) => outlines.push(Geometry::Path(Vec::new())),
                (Verb::Ellipse, _) => {
                    outlines.push(Geometry::Ellipse(reader.point()?, Vec2::new(reader.length()?, reader.length()?)));
                }
                (Verb::Rectangle, _) => {
                    let rect = Rect::from_origin_size(reader.point()?, (reader.length()?, reader.length()?));
                    outlines.push(Geometry::Rectangle(rect, reader.length()?));
                }
                (_, Some(Geometry::Path(segments))) => segments.push(reader.segment(verb)?),
                _ => return None,
            }
        }
        let shapes = outlines.into_iter().zip(paints).map(|(geometry, paint)| Shape::new(geometry, paint)).collect();
        Some(Self { size, decimals, shapes })
    }
}
