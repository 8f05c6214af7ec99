//! A scene as plain shapes, for the SVG and the GIF. Lengths are in cells.

use std::ops::RangeInclusive;

use super::allowance::Allowance;
use super::scene::{Item, Moment, Scene, Step};
use super::vehicle::{Stance, Vehicle};
use super::zones::{TOP_GRADE, arrow_cells};
use tickpath_model::grid::{Cell, Region};

pub(super) type Point = [f64; 2];

/// Chosen from Okabe and Ito's colours, which colour-blind readers can tell apart. Each kind has its own shape too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ink {
    Floor,
    Cost1,
    Cost2,
    Cost3,
    Wall,
    Grid,
    Text,
    Faint,
    Body,
    Trail,
    Swept,
    Goal,
    Treasure,
    Guard,
    Route,
    Gate,
    Key1,
    Key2,
    Key3,
    Key4,
    Limit,
    Lane,
}

/// In the order of [`Ink`].
pub(super) const COLOURS: [u32; 22] = [
    0xffffff, 0xf3ecdc, 0xe5d7b8, 0xd1bd92, 0x39404d, 0xd8dde5, 0x1b1f27, 0x8a93a3, 0x0072b2, 0x56b4e9, 0xcfe8fa,
    0x009e73, 0xf5c32c, 0xd55e00, 0xf0c0a0, 0x6b4fa0, 0xe69f00, 0xcc79a7, 0x6fcfb4, 0xb0b84a, 0xeeb0c4, 0x5f7f78,
];

pub(super) enum Shape {
    Cells(Region),
    /// Stripes that fall to the right, and leave walls alone. Their spacing and width are measured along a row.
    Hatch {
        cells: Region,
        spacing: f64,
        width: f64,
    },
    Disc(Point, f64),
    Polygon(Vec<Point>),
    /// Points and a width.
    Line(Vec<Point>, f64),
    /// A middle, a height and the text.
    Label(Point, f64, String),
}

impl Shape {
    pub fn bytes(&self) -> usize {
        let own = match self {
            Self::Cells(cells) | Self::Hatch { cells, .. } => cells.bytes(),
            Self::Polygon(points) | Self::Line(points, _) => size_of_val(&points[..]),
            Self::Disc(..) | Self::Label(..) => 0,
        };
        size_of::<(Ink, Self)>() + own
    }
}

/// Once a limit has come it takes no more shapes, and nothing that is drawn from it can be written.
pub(super) struct Marks<'a> {
    pub scene: &'a Scene,
    /// The cells that a symbol takes up: more than one where cells are too small to see.
    pub unit: f64,
    /// The side of a cell.
    pub pixels: f64,
    pub all: Vec<(Ink, Shape)>,
    bytes: usize,
    allowance: &'a Allowance<'a>,
}

pub(super) fn middle(cell: Cell) -> Point {
    [f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5]
}

fn key_ink(key: Option<(char, usize)>) -> Ink {
    key.map_or(Ink::Faint, |(_, colour)| group_ink(colour))
}

/// The colour of things that belong together.
pub(super) fn group_ink(group: usize) -> Ink {
    [Ink::Key1, Ink::Key2, Ink::Key3, Ink::Key4][group % 4]
}

impl Scene {
    /// The colour of a cell under everything else.
    pub(super) fn ground(&self, cell: Cell) -> Ink {
        match () {
            () if self.terrain.is_wall(cell) => Ink::Wall,
            () if self.is_reachable(cell) => Ink::Swept,
            () => [Ink::Floor, Ink::Cost1, Ink::Cost2, Ink::Cost3][self.shade(cell)],
        }
    }
}

impl<'a> Marks<'a> {
    /// `pixels` is the side of a cell.
    pub fn new(scene: &'a Scene, pixels: f64, allowance: &'a Allowance<'a>) -> Self {
        Self { scene, unit: (12.0 / pixels).max(1.0), pixels, all: Vec::new(), bytes: 0, allowance }
    }

    pub fn add(&mut self, ink: Ink, shape: Shape) {
        self.bytes += shape.bytes();
        if self.allowance.holding(self.bytes).spend(shape.bytes()).is_ok() {
            self.all.push((ink, shape));
        }
    }

    /// The parts of a list that may be long, until a limit comes.
    pub fn each<T>(&self, parts: &'a [T]) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let allowance = self.allowance;
        parts.iter().take_while(|_| !allowance.is_spent())
    }

    /// A polygon given in units about a point, as it looks pointing east.
    pub fn symbol(&mut self, ink: Ink, [x, y]: Point, way: Cell, corners: &[Point]) {
        let (cos, sin) = (f64::from(way.x) * self.unit, f64::from(way.y) * self.unit);
        self.add(
            ink,
            Shape::Polygon(
                corners
                    .iter()
                    .map(|[along, across]| [x + along * cos - across * sin, y + along * sin + across * cos])
                    .collect(),
            ),
        );
    }

    pub fn ring(&mut self, ink: Ink, [x, y]: Point, radius: f64, width: f64) {
        let on_circle = |i: u8| (f64::from(i) * std::f64::consts::TAU / 32.0).sin_cos();
        let points =
            (0..=32).map(on_circle).map(|(sin, cos)| [x + radius * self.unit * cos, y + radius * self.unit * sin]);
        self.add(ink, Shape::Line(points.collect(), width * self.unit));
    }

    pub fn cross(&mut self, ink: Ink, [x, y]: Point, arm: f64, width: f64) {
        let arm = arm * self.unit;
        for rise in [arm, -arm] {
            self.add(ink, Shape::Line(vec![[x - arm, y - rise], [x + arm, y + rise]], width * self.unit));
        }
    }

    pub fn outline(&mut self, ink: Ink, cells: &Region, width: f64) {
        let mut edge = |from: Cell, to: Cell| {
            self.add(ink, Shape::Line([from, to].map(|at| [at.x.into(), at.y.into()]).into(), width * self.unit))
        };
        for (side, row) in [(1, 0), (-1, 1)] {
            for run in cells.without(&cells.shifted(Cell::new(0, side))).runs() {
                edge(Cell::new(run.from, run.y + row), Cell::new(run.to, run.y + row));
            }
        }
        for (y, x) in cells.runs().iter().flat_map(|run| [(run.y, run.from), (run.y, run.to)]) {
            edge(Cell::new(x, y), Cell::new(x, y + 1));
        }
    }

    /// Stripes, as many pixels wide as the limit's grade.
    pub fn speed_limits(&mut self) {
        const PIXELS_APART: f64 = 8.0;
        for grade in 1..=TOP_GRADE {
            let limits = self.scene.speed_limits.iter().filter(|limit| limit.grade == grade);
            let cells: Region = limits.flat_map(|limit| limit.cells.runs()).copied().collect();
            if !cells.is_empty() {
                let width = f64::from(grade) / self.pixels;
                self.add(Ink::Limit, Shape::Hatch { cells, spacing: PIXELS_APART / self.pixels, width });
            }
        }
    }

    /// Arrows with a shaft, which a door's have not.
    fn lanes(&mut self) {
        const PIXELS_APART: f64 = 26.0;
        const ARROW: [Point; 7] =
            [[0.4, 0.0], [0.05, 0.24], [0.05, 0.05], [-0.4, 0.05], [-0.4, -0.05], [0.05, -0.05], [0.05, -0.24]];
        for lane in &self.scene.lanes {
            for cell in arrow_cells(&lane.cells, (PIXELS_APART / self.pixels).ceil() as i32) {
                self.symbol(Ink::Lane, middle(cell), lane.way, &ARROW);
            }
        }
    }

    /// What never moves: lanes, avoided cells, the guards' routes, and where the body began.
    pub fn backdrop(&mut self) {
        let scene = self.scene;
        self.lanes();
        for [x, y] in scene.avoided.cells().take(if self.unit > 2.0 { 0 } else { usize::MAX }).map(middle) {
            self.add(Ink::Faint, Shape::Line(vec![[x - 0.3, y + 0.3], [x + 0.3, y - 0.3]], 0.06));
        }
        // In a crowd, routes would hide the floor.
        for guard in scene.guards.iter().filter(|_| scene.guards.len() <= 100) {
            self.add(Ink::Route, Shape::Line(guard.route.iter().copied().map(middle).collect(), 0.09 * self.unit));
        }
        let start = scene.steps[0];
        match &scene.vehicle {
            Some(vehicle) => self.footprint(Ink::Body, vehicle, scene.stance(start)),
            None => self.outline(Ink::Trail, &scene.facing(start).shape.shifted(start.at), 0.08),
        }
    }

    /// The way from the end of the first of these steps to the end of the last.
    pub fn trail(&mut self, steps: RangeInclusive<usize>) {
        let scene = self.scene;
        let way_of = |step: usize| {
            let mut way: Vec<Point> = scene.stances_along(step, 1.0).map(|stance| stance.centre).collect();
            // A curve's own end can be a rounding error away from the pose.
            way.pop();
            way.into_iter().chain([scene.centre(scene.steps[step])])
        };
        for stretch in steps.collect::<Vec<_>>().chunk_by(|_, &next| !scene.steps[next].jumps) {
            let first = scene.centre(scene.steps[stretch[0]]);
            self.trail_through([first].into_iter().chain(stretch[1..].iter().copied().flat_map(way_of)));
        }
    }

    pub fn trail_through(&mut self, way: impl Iterator<Item = Point>) {
        let mut points: Vec<Point> = Vec::new();
        for point in way {
            let heading = |from: Point, to: Point| (to[1] - from[1]).atan2(to[0] - from[0]);
            match points[..] {
                [.., last] if last == point => continue,
                [.., before, last] if heading(before, last) == heading(last, point) => _ = points.pop(),
                _ => {}
            }
            points.push(point);
        }
        self.add(Ink::Trail, Shape::Line(points, 0.16 * self.unit));
    }

    pub fn swept(&mut self, step: usize) {
        if let Some((turn, at)) = self.scene.turn(step) {
            self.add(Ink::Swept, Shape::Cells(turn.swept.shifted(at)));
        }
    }

    pub fn pivot(&mut self, step: usize) {
        if let Some((turn, at)) = self.scene.turn(step) {
            let point = [f64::from(at.x) + turn.pivot[0], f64::from(at.y) + turn.pivot[1]];
            self.add(Ink::Text, Shape::Disc(point, 0.14 * self.unit));
            self.add(Ink::Floor, Shape::Disc(point, 0.08 * self.unit));
        }
    }

    /// The doors. They go on top of all that stands on their cells, with a rim that sets them off from it.
    pub fn doors(&mut self, tick: u64) {
        const RIM: [Point; 3] = [[0.53, 0.0], [0.18, 0.25], [0.18, -0.25]];
        const ARROW: [Point; 3] = [[0.46, 0.0], [0.22, 0.17], [0.22, -0.17]];
        let scene = self.scene;
        if scene.doors.is_some() && self.unit <= 2.0 {
            let unit = std::mem::replace(&mut self.unit, 1.0);
            for (cell, way) in scene.terrain.floor().cells().filter_map(|cell| Some((cell, scene.door(cell, tick)?))) {
                self.symbol(Ink::Floor, middle(cell), way.offset(), &RIM);
                self.symbol(Ink::Faint, middle(cell), way.offset(), &ARROW);
            }
            self.unit = unit;
        }
    }

    /// Gates, locks, and whatever else may stand in the way.
    pub fn barriers(&mut self, Moment(tick, ended): Moment) {
        let scene = self.scene;
        self.sight(tick);
        self.props(ended);
        for gate in self.each(&scene.gates) {
            self.outline(Ink::Gate, &gate.cells, 0.07);
            if gate.is_shut(tick) {
                self.add(Ink::Gate, Shape::Cells(gate.cells.clone()));
                for run in gate.cells.runs() {
                    let [left, y] = middle(Cell::new(run.from, run.y));
                    self.add(
                        Ink::Floor,
                        Shape::Line(vec![[left - 0.25, y], [left + f64::from(run.len()) - 0.75, y]], 0.14),
                    );
                }
            }
        }
        for lock in self.each(&scene.locks) {
            let is_open = lock.opened.is_some_and(|step| step <= ended);
            self.outline(key_ink(lock.key), &lock.cells, 0.07);
            if !is_open {
                self.add(key_ink(lock.key), Shape::Cells(lock.cells.clone()));
            }
            let letter = lock.key.map_or('?', |(letter, _)| letter.to_ascii_uppercase());
            for cell in lock.cells.cells().take(if self.unit > 1.0 { 1 } else { 256 }) {
                self.add(
                    if is_open { Ink::Faint } else { Ink::Text },
                    Shape::Label(middle(cell), 0.6 * self.unit, letter.into()),
                );
            }
        }
    }

    /// The items, to go on top of the body. Those taken before the step that has `ended` are left as outlines.
    pub fn items(&mut self, ended: Option<usize>) {
        /// An item on the body is smaller, so that both are seen.
        const SIZE_ON_BODY: f64 = 0.65;
        let scene = self.scene;
        for item in self.each(&scene.items) {
            let is_gone = item.taken.zip(ended).is_some_and(|((step, _), ended)| step < ended);
            for cell in item.cells.cells().take(256) {
                if is_gone {
                    self.ring(Ink::Faint, middle(cell), 0.16, 0.06);
                } else {
                    let is_on_body = ended.is_some_and(|ended| scene.is_under_body(cell, ended));
                    self.item(item, middle(cell), if is_on_body { SIZE_ON_BODY } else { 1.0 });
                }
            }
        }
    }

    fn item(&mut self, item: &Item, point: Point, size: f64) {
        if let Some((letter, _)) = item.key {
            self.add(key_ink(item.key), Shape::Disc(point, 0.4 * size * self.unit));
            self.add(Ink::Text, Shape::Label(point, 0.6 * size * self.unit, letter.into()));
            return;
        }
        let filling = if item.required { Ink::Treasure } else { Ink::Floor };
        for (ink, reach) in [(Ink::Text, 0.432 * size), (filling, 0.36 * size)] {
            self.symbol(ink, point, Cell::new(1, 0), &[[reach, 0.0], [0.0, reach], [-reach, 0.0], [0.0, -reach]]);
        }
    }

    /// A vehicle as an outline, with its front marked.
    pub fn footprint(&mut self, ink: Ink, vehicle: &Vehicle, stance: Stance) {
        const PIXELS_WIDE: f64 = 1.2;
        let corners = vehicle.outline.iter().chain(vehicle.outline.first()).map(|&corner| stance.place(corner));
        self.add(ink, Shape::Line(corners.collect(), PIXELS_WIDE / self.pixels));
        self.add(ink, Shape::Polygon(vehicle.arrow.map(|corner| stance.place(corner)).into()));
    }

    pub fn vehicle(&mut self, vehicle: &Vehicle, stance: Stance) {
        self.add(Ink::Body, Shape::Polygon(vehicle.outline.iter().map(|&corner| stance.place(corner)).collect()));
        if vehicle.length < 0.8 * self.unit {
            self.add(Ink::Body, Shape::Disc(stance.centre, 0.4 * self.unit));
        } else {
            self.add(Ink::Floor, Shape::Polygon(vehicle.arrow.map(|corner| stance.place(corner)).into()));
        }
    }

    pub fn body(&mut self, step: Step) {
        if let Some(vehicle) = &self.scene.vehicle {
            return self.vehicle(vehicle, self.scene.stance(step));
        }
        let facing = self.scene.facing(step);
        self.add(Ink::Body, Shape::Cells(facing.shape.shifted(step.at)));
        if f64::from(facing.size.chebyshev()) < 0.8 * self.unit {
            self.add(Ink::Body, Shape::Disc(self.scene.centre(step), 0.4 * self.unit));
        } else if let Some((cell, way)) = facing.front {
            let [x, y] = middle(step.at + cell);
            let tip = [x + 0.4 * f64::from(way.x), y + 0.4 * f64::from(way.y)];
            self.symbol(Ink::Floor, tip, way, &[[0.0, 0.0], [-0.28, 0.24], [-0.28, -0.24]]);
        }
    }

    pub fn goal(&mut self) {
        let goal = &self.scene.goal;
        match goal.first().filter(|_| goal.len() == 1).map(middle) {
            Some(point) => self.ring(Ink::Goal, point, 0.36, 0.14),
            None => self.outline(Ink::Goal, goal, 0.12),
        }
    }

    pub fn guards(&mut self, tick: u64) {
        for guard in &self.scene.guards {
            let radius = if self.scene.guards.len() <= 100 { 0.36 * self.unit } else { 0.36 };
            self.add(Ink::Guard, Shape::Disc(middle(guard.at.at(tick)), radius));
        }
    }

    /// The target that cannot be reached, and the cell to blame.
    pub fn failure(&mut self) {
        if let Some(bounds) = self.scene.target.bounds() {
            let ([left, top], [right, bottom]) = (middle(bounds.min), middle(bounds.max));
            let radius = ((right - left).hypot(bottom - top) / 2.0 + 0.58 * self.unit) / self.unit;
            self.ring(Ink::Guard, [(left + right) / 2.0, (top + bottom) / 2.0], radius, 0.1);
        }
        self.needless();
        if let Some(point) = self.scene.blame.map(middle) {
            self.cross(Ink::Floor, point, 0.3, 0.3);
            self.cross(Ink::Guard, point, 0.3, 0.16);
        }
    }
}

/// Breaks a text into lines of at most `width` characters, at spaces where it can.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        let letters: Vec<char> = word.chars().collect();
        for piece in letters.chunks(width.max(1)).map(String::from_iter) {
            match lines.last_mut().filter(|line| line.chars().count() + 1 + piece.chars().count() <= width) {
                Some(line) => *line += &format!(" {piece}"),
                None => lines.push(piece),
            }
        }
    }
    lines
}
