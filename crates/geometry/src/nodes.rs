//! A path as a designer edits it: nodes, each with a handle on either side.

use kurbo::{BezPath, PathEl, Point, QuadBez, Vec2};

/// The sine of the widest angle between two handles that still makes a smooth node. Three degrees allows for short
/// handles whose coordinates were rounded.
const SMOOTH_SINE: f64 = 0.052;

/// How near a closed subpath's last point must be to its first to be the same node, against the path's size.
/// Relative coordinates that were rounded miss by about this much.
const CLOSING_GAP: f64 = 5e-4;

/// A path's subpaths.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodePath {
    /// In the path's order.
    pub subpaths: Vec<Subpath>,
}

/// A run of nodes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subpath {
    /// In the direction of travel.
    pub nodes: Vec<Node>,
    /// Whether the last node leads back to the first.
    pub closed: bool,
}

/// A point that a path passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// Where it is.
    pub point: Point,
    /// From the point to its handles, by [`Side`]. Zero is no handle.
    pub handles: [Vec2; 2],
}

/// Names a node in a [`NodePath`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeIndex {
    /// Which subpath.
    pub subpath: usize,
    /// Which of its nodes.
    pub node: usize,
}

/// One of a node's two handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// That of the segment which arrives.
    Before,
    /// That of the segment which leaves.
    After,
}

impl Side {
    /// The other side.
    pub fn opposite(self) -> Self {
        if self == Self::Before { Self::After } else { Self::Before }
    }
}

impl Node {
    /// A node with no handles.
    pub fn corner(point: Point) -> Self {
        Self { point, handles: [Vec2::ZERO; 2] }
    }

    /// The end of a handle, if there is one.
    pub fn handle(&self, side: Side) -> Option<Point> {
        let handle = self.handles[side as usize];
        (handle != Vec2::ZERO).then(|| self.point + handle)
    }

    /// Whether the node has two handles, in line.
    pub fn is_smooth(&self) -> bool {
        let [before, after] = self.handles;
        before.dot(after) < 0.0 && before.cross(after).abs() <= SMOOTH_SINE * before.length() * after.length()
    }

    /// Puts the end of one handle at `end`. If `in_line`, the other turns to face away from it and keeps its length.
    pub fn set_handle(&mut self, side: Side, end: Point, in_line: bool) {
        let handle = end - self.point;
        self.handles[side as usize] = handle;
        if in_line && handle != Vec2::ZERO {
            let other = &mut self.handles[side.opposite() as usize];
            *other = -handle.normalize() * other.length();
        }
    }
}

impl Subpath {
    fn curve_to(&mut self, first: Point, second: Point, to: Point) {
        if let Some(last) = self.nodes.last_mut() {
            last.set_handle(Side::After, first, false);
        }
        self.nodes.push(Node { point: to, handles: [second - to, Vec2::ZERO] });
    }

    fn close(&mut self, gap: f64) {
        self.closed = true;
        if let [first, .., last] = &mut *self.nodes
            && first.point.distance(last.point) <= gap
        {
            first.handles[Side::Before as usize] = last.handles[Side::Before as usize];
            self.nodes.pop();
        }
    }

    /// The subpath as Béziers. A segment with no handles is a line.
    pub fn to_path(&self) -> BezPath {
        let mut path = BezPath::new();
        let (Some(first), Some(last)) = (self.nodes.first(), self.nodes.last()) else { return path };
        let segment = |from: &Node, to: &Node| match (from.handle(Side::After), to.handle(Side::Before)) {
            (None, None) => PathEl::LineTo(to.point),
            (leaving, arriving) => {
                PathEl::CurveTo(leaving.unwrap_or(from.point), arriving.unwrap_or(to.point), to.point)
            }
        };
        path.move_to(first.point);
        path.extend(self.nodes.windows(2).map(|pair| segment(&pair[0], &pair[1])));
        if self.closed {
            path.extend(Some(segment(last, first)).filter(|closing| matches!(closing, PathEl::CurveTo(..))));
            path.close_path();
        }
        path
    }
}

impl NodePath {
    /// The nodes of `path`. Quadratic segments become the same curves as cubics.
    pub fn new(path: &BezPath) -> Self {
        let gap = CLOSING_GAP * path.control_box().size().max_side();
        let mut subpaths: Vec<Subpath> = Vec::new();
        let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
        for element in path.iter() {
            if let PathEl::MoveTo(to) = element {
                start = to;
            }
            if matches!(element, PathEl::MoveTo(_)) || subpaths.last().is_none_or(|last| last.closed) {
                subpaths.push(Subpath { nodes: vec![Node::corner(start)], closed: false });
            }
            let Some(subpath) = subpaths.last_mut() else { continue };
            match element {
                PathEl::MoveTo(_) => {}
                PathEl::LineTo(to) => subpath.nodes.push(Node::corner(to)),
                PathEl::QuadTo(control, to) => {
                    let cubic = QuadBez::new(pen, control, to).raise();
                    subpath.curve_to(cubic.p1, cubic.p2, to);
                }
                PathEl::CurveTo(first, second, to) => subpath.curve_to(first, second, to),
                PathEl::ClosePath => subpath.close(gap),
            }
            pen = element.end_point().unwrap_or(start);
        }
        Self { subpaths }
    }

    /// The path as Béziers.
    pub fn to_path(&self) -> BezPath {
        self.subpaths.iter().flat_map(Subpath::to_path).collect()
    }

    /// Every node, in the path's order.
    pub fn nodes(&self) -> impl Iterator<Item = (NodeIndex, &Node)> {
        self.subpaths.iter().enumerate().flat_map(|(subpath, run)| {
            run.nodes.iter().enumerate().map(move |(node, value)| (NodeIndex { subpath, node }, value))
        })
    }

    /// A node, if there is one at `index`.
    pub fn get(&self, index: NodeIndex) -> Option<&Node> {
        self.subpaths.get(index.subpath)?.nodes.get(index.node)
    }

    /// A node to change, if there is one at `index`.
    pub fn get_mut(&mut self, index: NodeIndex) -> Option<&mut Node> {
        self.subpaths.get_mut(index.subpath)?.nodes.get_mut(index.node)
    }

    /// The node at the other end of the segment on one side of `index`. The end of an open subpath has none.
    pub fn neighbour(&self, index: NodeIndex, side: Side) -> Option<NodeIndex> {
        let Subpath { nodes, closed } = self.subpaths.get(index.subpath)?;
        let node = match side {
            Side::Before => index.node.checked_sub(1).or(nodes.len().checked_sub(1).filter(|_| *closed)),
            Side::After => Some(index.node + 1).filter(|&next| next < nodes.len()).or(closed.then_some(0)),
        };
        node.map(|node| NodeIndex { node, ..index })
    }

    /// Removes nodes and joins their neighbours. A subpath left with one node goes too.
    pub fn remove(&mut self, is_removed: impl Fn(NodeIndex) -> bool) {
        let mut indices = 0..;
        self.subpaths.retain_mut(|run| {
            let (subpath, count) = (indices.next().unwrap_or_default(), run.nodes.len());
            let kept = (0..count).filter(|&node| !is_removed(NodeIndex { subpath, node }));
            run.nodes = kept.map(|node| run.nodes[node]).collect();
            run.nodes.len() == count || run.nodes.len() > 1
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::path_data;

    fn nodes(data: &str) -> NodePath {
        NodePath::new(&BezPath::from_svg(data).unwrap())
    }

    #[test]
    fn a_path_comes_back_as_it_went_in() {
        for data in ["M1 2H5V7ZM9 9H10", "M0 0C1 -1 3 -1 4 0C3 1 1 1 0 0Z", "M0 0C0 0 2 3 4 0L6 1"] {
            assert_eq!(path_data(&nodes(data).to_path(), 3), data);
        }
    }

    #[test]
    fn a_closed_curve_has_one_node_where_it_meets() {
        let lens = nodes("M0 0C0 -2 4 -2 4 0C4 1 0 1 0 0Z");
        assert_eq!(lens.nodes().filter(|(_, node)| node.is_smooth()).count(), 2);
        assert_eq!(lens.nodes().count(), 2);
    }

    #[test]
    fn removing_all_but_one_node_removes_the_subpath() {
        let mut path = nodes("M0 0H4V4H0ZM8 8H9");
        path.remove(|index| index.node == 1);
        assert_eq!(path_data(&path.to_path(), 3), "M0 0L4 4H0Z");
    }
}
