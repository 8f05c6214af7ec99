//! A thing that follows keyframes, and where it is between them.

use std::f64::consts::TAU;

use serde::Serialize;
use tickpath_model::grid::polygon::Point;

use super::ink::Ink;
use super::track::Track;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Mover {
    pub name: Option<String>,
    pub ink: Ink,
    /// An ink that can be read on that one.
    pub lettering: Ink,
    /// The start, and then the end of each step.
    pub keyframes: Vec<Keyframe>,
    pub curves: Vec<Curve>,
    /// Whether it is shown between its keyframes even when the picture stands still, and plays in real time.
    pub is_smooth: bool,
    /// Which of the list's phrases tells each step. Only the page has them.
    pub phrases: Track<usize>,
    pub bad_step: Option<BadStep>,
}

/// A step that breaks a rule.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BadStep {
    /// Its number. One that collides has a keyframe, and one that cannot be made follows the last.
    pub step: usize,
    /// When the rule is broken.
    pub tick: u64,
    pub phrase: String,
    /// It is the current step from this moment to the last.
    pub first_moment: usize,
}

/// A step in words. The cell that it names is left out, so that alike steps share one: these are the words before the
/// cell, the way from its corner to the mover's centre in half cells, and the words after it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Phrase(pub String, pub Option<([i32; 2], String)>);

/// A tick, where the centre is then, and how it gets there. It is a tuple since a page may hold a million.
#[derive(Clone, Copy, Serialize)]
pub struct Keyframe(pub u64, pub Point, pub Passage);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Passage {
    Line,
    /// It leaves no trail.
    Jump,
    /// One of the mover's curves.
    #[serde(untagged)]
    Curve(usize),
}

impl Mover {
    pub fn ended_by(&self, tick: u64) -> usize {
        self.keyframes.partition_point(|keyframe| keyframe.0 <= tick).saturating_sub(1)
    }

    /// The stances along a step, up to a part of the way. There are none unless it follows a curve.
    pub fn stances_along(&self, step: usize, part: f64) -> Vec<Stance> {
        let Some(&Keyframe(_, _, Passage::Curve(curve))) = self.keyframes.get(step) else { return Vec::new() };
        self.curves[curve].up_to(part, self.keyframes[step - 1].1.into()).collect()
    }
}

/// A pose that need not be on the grid.
#[derive(Clone, Copy, Serialize)]
pub struct Stance {
    pub centre: Point,
    /// In radians, anticlockwise.
    pub yaw: f64,
}

impl From<Point> for Stance {
    fn from(centre: Point) -> Self {
        Self { centre, yaw: 0.0 }
    }
}

impl Stance {
    /// Where on the map a point is that is given about the centre, as with no yaw.
    pub fn place(self, [right, down]: Point) -> Point {
        let (sin, cos) = self.yaw.sin_cos();
        let [x, y] = self.centre;
        [x + right * cos + down * sin, y - right * sin + down * cos]
    }

    pub fn toward(self, other: Self, part: f64) -> Self {
        let between = |from: f64, to: f64| from + (to - from) * part;
        Self { centre: [0, 1].map(|i| between(self.centre[i], other.centre[i])), yaw: between(self.yaw, other.yaw) }
    }

    pub fn offset_to(self, other: Self) -> Point {
        [0, 1].map(|axis| other.centre[axis] - self.centre[axis])
    }

    pub fn distance_to(self, other: Self) -> f64 {
        let [right, down] = self.offset_to(other);
        right.hypot(down)
    }
}

/// The stances along a move, from its beginning to its end. Centres and yaws count from the first, and never wrap.
#[derive(Clone, Serialize)]
pub struct Curve(Vec<Stance>);

impl Curve {
    /// From the yaw at the beginning, and the stances after it.
    pub fn new(first_yaw: f64, later: impl Iterator<Item = Stance>) -> Self {
        let mut stances = vec![Stance::from([0.0, 0.0])];
        let mut yaw = 0.0;
        for stance in later {
            yaw += shortest_turn(first_yaw + yaw, stance.yaw);
            stances.push(Stance { yaw, ..stance });
        }
        Self(stances)
    }

    /// The stances from `first` up to a part of the way, from 0 to 1. The last is exactly there.
    pub fn up_to(&self, part: f64, first: Stance) -> impl Iterator<Item = Stance> + '_ {
        let last = self.0.len() - 1;
        let position = part * last as f64;
        let passed = position as usize;
        let end = self.0[passed].toward(self.0[last.min(passed + 1)], position.fract());
        let on_map = move |Stance { centre, yaw }| Stance {
            centre: [0, 1].map(|axis| first.centre[axis] + centre[axis]),
            yaw: first.yaw + yaw,
        };
        self.0[..position.ceil() as usize].iter().copied().chain([end]).map(on_map)
    }
}

pub fn shortest_turn(from: f64, to: f64) -> f64 {
    let turn = to - from;
    turn - TAU * (turn / TAU).round()
}
