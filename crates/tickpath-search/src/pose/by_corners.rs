//! A* over the graph of a floor's corners, guided by landmarks, for a long run of queries on one map.
//!
//! The start and each cell of the goal are joined to the corners that they are linked to. The answer is then the best
//! of a way through the graph, and a straight way that passes no corner.
//!
//! It gives [paths](super::corner_paths), but no plans: the graph comes only after many searches, and a plan must not depend on those before it.
//! Like [jump-point search](super::jump), it counts ticks as if the floor cost 1.

use super::jump::{AtlasTuning, Course};
use super::leg::{Arrivals, Leg, PoseSearch};
use crate::budget::{Limit, bytes_of};
use crate::request::{Attempt, Field};
use crate::space::{Atlas, Corner, CornerGraph, CornerLink, GoalRange};
use crate::store::Queue;
use tickpath_model::grid::{Cell, Rect};
use tickpath_model::world::NEVER;

/// The corners that are taken from the queue between two looks at the limits.
const CORNERS_PER_POLL: u64 = 1024;

/// The ticks of a way, and cells along it.
pub(crate) type Way = (u64, Vec<Cell>);

pub(crate) struct ByCorners {
    pub atlas: AtlasTuning,
    /// Whether a floor's graph is quicker to search than its jump points.
    pub suits: fn(&CornerGraph) -> bool,
}

impl PoseSearch for ByCorners {
    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        let Some(course) = Course::of(leg, field.as_deref())? else { return Ok(Attempt::NotForMe) };
        let Some(atlas) = self.atlas(leg, course) else { return Ok(Attempt::NotForMe) };
        let search = |scratch: &mut Scratch| CornerSearch::new(atlas, scratch, course.goal).run(leg);
        let ticks = leg.board.spares.with(search)?;
        if ticks == NEVER {
            return Ok(Attempt::Done(Arrivals::stranded(leg)));
        }
        Ok(Attempt::Done(Arrivals::of_trip(leg, ticks * leg.board.terrain.least_cost, Vec::new())))
    }
}

impl ByCorners {
    fn atlas<'a>(&self, leg: &Leg<'_>, course: Course<'a>) -> Option<&'a Atlas> {
        course.atlas(leg, self.atlas).filter(|atlas| (self.suits)(&atlas.graph))
    }

    /// The ticks to the goal, with the start and each corner on the way there.
    pub(super) fn bends(&self, leg: &Leg<'_>, course: Course<'_>) -> Result<Attempt<Option<Way>>, Limit> {
        let Some(atlas) = self.atlas(leg, course) else { return Ok(Attempt::NotForMe) };
        leg.board.spares.with(|scratch: &mut Scratch| {
            let mut search = CornerSearch::new(atlas, scratch, course.goal);
            let ticks = search.run(leg)?;
            let found = || (ticks * leg.board.terrain.least_cost, search.bends(leg.from.at));
            Ok(Attempt::Done((ticks < NEVER).then(found)))
        })
    }
}

/// Memory that is kept for the next search.
#[derive(Default)]
struct Scratch {
    /// One for each corner.
    labels: Vec<CornerLabel>,
    /// The corners whose labels are not blank.
    touched: Vec<Corner>,
    queue: Queue<Corner>,
    start_links: Vec<CornerLink>,
    goal_links: Vec<CornerLink>,
}

impl Scratch {
    fn bytes(&self) -> usize {
        bytes_of(&self.labels) + bytes_of(&self.touched) + self.queue.bytes()
    }
}

#[derive(Clone, Copy)]
struct CornerLabel {
    /// Of the best way from the start so far.
    ticks: u64,
    /// Of the best link to the goal.
    to_goal: u64,
    /// The corner before it on that way.
    parent: Corner,
    /// Whether the search has yet to go on from here with these ticks.
    is_open: bool,
}

/// Stands for the start, where a way comes straight from there.
const START: Corner = Corner::MAX;
const BLANK: CornerLabel = CornerLabel { ticks: NEVER, to_goal: NEVER, parent: START, is_open: false };

struct CornerSearch<'a> {
    atlas: &'a Atlas,
    scratch: &'a mut Scratch,
    goal: Rect,
    aim: GoalRange,
    /// The ticks of the best way to the goal so far, and its last corner.
    best: u64,
    last: Corner,
}

impl<'a> CornerSearch<'a> {
    fn new(atlas: &'a Atlas, scratch: &'a mut Scratch, goal: Rect) -> Self {
        for corner in scratch.touched.drain(..) {
            scratch.labels[corner as usize] = BLANK;
        }
        scratch.queue.clear();
        scratch.start_links.clear();
        Self { atlas, scratch, goal, aim: GoalRange::EMPTY, best: NEVER, last: START }
    }

    /// The ticks to the goal, or `NEVER`.
    fn run(&mut self, leg: &Leg<'_>) -> Result<u64, Limit> {
        let mut lease = leg.budget.lease(self.atlas.graph.len() * size_of::<CornerLabel>())?;
        self.scratch.labels.resize(self.atlas.graph.len(), BLANK);
        self.join_ends(leg.from.at);

        let mut taken = 0;
        while let Some((bound, corner)) = self.scratch.queue.pop() {
            if bound >= self.best {
                break;
            }
            taken += 1;
            if taken % CORNERS_PER_POLL == 0 {
                lease.resize(self.scratch.bytes())?;
                leg.poll(bound * leg.board.terrain.least_cost)?;
            }
            self.expand(corner);
        }
        Ok(self.best)
    }

    fn bends(&self, start: Cell) -> Vec<Cell> {
        let real = |corner: Corner| (corner != START).then_some(corner);
        let corners = std::iter::successors(real(self.last), |&own| real(self.scratch.labels[own as usize].parent));
        let mut bends: Vec<Cell> = corners.map(|corner| self.atlas.graph.cell(corner)).chain([start]).collect();
        bends.reverse();
        bends
    }

    /// Joins the goal to the graph, and queues the corners that the start is linked to, if they can lead there.
    fn join_ends(&mut self, start: Cell) {
        let atlas = self.atlas;
        self.best = atlas.straight_ticks(start, self.goal).unwrap_or(NEVER);

        let Scratch { labels, touched, start_links, goal_links, .. } = &mut *self.scratch;
        atlas.corners.join(start, start_links);
        let Some(first) = start_links.first() else { return };
        let label_links = |links: &[CornerLink]| {
            for link in links {
                let label = &mut labels[link.to as usize];
                label.to_goal = label.to_goal.min(link.ticks(atlas.graph.octile));
                touched.push(link.to);
            }
        };
        let Some(aim) = atlas.join_goal(self.goal, first.to, goal_links, label_links) else { return };
        self.aim = aim;
        for index in 0..self.scratch.start_links.len() {
            self.offer(self.scratch.start_links[index], START, 0);
        }
    }

    #[inline(always)]
    fn expand(&mut self, corner: Corner) {
        let label = &mut self.scratch.labels[corner as usize];
        if !std::mem::take(&mut label.is_open) {
            return;
        }
        let ticks = label.ticks;
        if ticks.saturating_add(label.to_goal) < self.best {
            (self.best, self.last) = (ticks + label.to_goal, corner);
        }
        for &link in self.atlas.graph.links(corner) {
            self.offer(link, corner, ticks);
        }
    }

    /// Queues the end of a link that begins after so many ticks, if that is the fastest way to it so far.
    #[inline(always)]
    fn offer(&mut self, link: CornerLink, parent: Corner, before: u64) {
        let octile = self.atlas.graph.octile;
        let ticks = before + link.ticks(octile);
        let label = &mut self.scratch.labels[link.to as usize];
        if ticks < label.ticks {
            label.ticks = ticks;
            label.parent = parent;
            label.is_open = true;
            self.scratch.touched.push(link.to);
            let on_open_floor = octile.ticks(self.goal.gap(self.atlas.graph.cell(link.to).into()));
            let bound = ticks + on_open_floor.max(self.atlas.landmarks.estimate(link.to, &self.aim));
            self.scratch.queue.push(bound, link.to);
        }
    }
}
