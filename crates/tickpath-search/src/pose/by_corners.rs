//! A* over the graph of a floor's corners, guided by landmarks, for a long run of queries on one map.
//!
//! The start and each cell of the goal are joined to the corners that they are linked to. The answer is then the best
//! of a way through the graph, and a straight way that passes no corner. An **ending** leads to the goal by one or two
//! links, so the search itself can leave out the many links that lead no farther than their own end.
//!
//! It gives [paths](super::corner_paths), but no plans: the graph comes only after many searches, and a plan must not depend on those before it.
//! Like [jump-point search](super::jump), it counts ticks as if the floor cost 1, and its queue is only roughly in order.

use super::jump::Course;
use super::leg::Leg;
use crate::budget::{Limit, bytes_of};
use crate::space::{Atlas, Corner, CornerGraph, CornerLink, GoalRange, Sectors};
use crate::store::Queue;
use tickpath_model::grid::vector::vectorized;
use tickpath_model::grid::{Cell, Rect};
use tickpath_model::world::NEVER;

/// The corners that are taken from the queue between two looks at the limits.
const CORNERS_PER_POLL: u64 = 1024;
/// With finer keys, more entries lie beyond the queue's ring. With coarser ones, more corners are taken twice.
const KEYS_PER_STEP: u64 = 4;

/// A leg that has an atlas to go by.
#[derive(Clone, Copy)]
pub(crate) struct ByCorners<'a> {
    pub leg: &'a Leg<'a>,
    pub course: Course,
    pub atlas: &'a Atlas,
}

impl ByCorners<'_> {
    /// The ticks to the goal, if it can be reached.
    pub fn ticks(self) -> Result<Option<u64>, Limit> {
        Ok(self.search(|_| ())?.map(|(ticks, ())| ticks))
    }

    /// The same, with the start and each corner on the way there.
    pub(super) fn bends(self) -> Result<Option<(u64, Vec<Cell>)>, Limit> {
        self.search(|search| search.bends(self.leg.from.at))
    }

    fn search<T>(self, read: impl FnOnce(&CornerSearch<'_>) -> T) -> Result<Option<(u64, T)>, Limit> {
        let board = self.leg.board;
        board.spares.with(|scratch: &mut Scratch| {
            let mut search = CornerSearch::new(self.atlas, scratch, self.course.goal);
            search.run(self.leg)?;
            Ok((search.best < NEVER).then(|| (search.best * board.terrain.least_cost, read(&search))))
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
    /// Each corner has the least ticks of a way through it.
    queue: Queue<(u64, Corner)>,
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
    /// Of the best ending from here.
    to_goal: u64,
    /// The corner before it on that way.
    parent: Corner,
    /// The sectors in which the search has yet to go on from here with these ticks.
    onward: Sectors,
}

/// Stands for the start, where a way comes straight from there.
const START: Corner = Corner::MAX;
const BLANK: CornerLabel = CornerLabel { ticks: NEVER, to_goal: NEVER, parent: START, onward: 0 };

struct CornerSearch<'a> {
    atlas: &'a Atlas,
    scratch: &'a mut Scratch,
    goal: Rect,
    aim: GoalRange,
    key_shift: u32,
    /// The ticks of the best way to the goal so far, and the corner at which its ending begins.
    best: u64,
    last: Corner,
}

impl<'a> CornerSearch<'a> {
    fn new(atlas: &'a Atlas, scratch: &'a mut Scratch, goal: Rect) -> Self {
        for corner in scratch.touched.drain(..) {
            scratch.labels[corner as usize] = BLANK;
        }
        scratch.queue.clear();
        let key_shift = atlas.graph.octile.key_shift(KEYS_PER_STEP);
        Self { atlas, scratch, goal, aim: GoalRange::EMPTY, key_shift, best: NEVER, last: START }
    }

    fn run(&mut self, leg: &Leg<'_>) -> Result<(), Limit> {
        let mut lease = leg.budget.lease(self.atlas.graph.len() * size_of::<CornerLabel>())?;
        self.scratch.labels.resize(self.atlas.graph.len(), BLANK);
        vectorized!(_ => {
            self.join_ends(leg.from.at);
            let mut taken = 0;
            while let Some((key, (bound, corner))) = self.scratch.queue.pop()
                && key << self.key_shift < self.best
            {
                taken += 1;
                if taken % CORNERS_PER_POLL == 0 {
                    lease.resize(self.scratch.bytes())?;
                    leg.poll((key << self.key_shift) * leg.board.terrain.least_cost)?;
                }
                if bound < self.best {
                    self.expand(corner);
                }
            }
            Ok(())
        })
    }

    /// The goal is one place.
    fn bends(&self, start: Cell) -> Vec<Cell> {
        let real = |corner: Corner| (corner != START).then_some(corner);
        let corners = std::iter::successors(real(self.last), |&own| real(self.scratch.labels[own as usize].parent));
        let mut bends: Vec<Cell> = corners.map(|corner| self.atlas.graph.cell(corner)).chain([start]).collect();
        bends.reverse();
        let mut second_corner = None;
        each_ending(&self.atlas.graph, &self.scratch.goal_links, |first, second, ticks| {
            if first == self.last && ticks == self.scratch.labels[first as usize].to_goal {
                second_corner = second;
            }
        });
        bends.extend(second_corner.map(|corner| self.atlas.graph.cell(corner)));
        bends
    }

    /// Joins the goal to the graph, and queues the corners that the start is linked to, if they can lead there.
    #[inline(always)]
    fn join_ends(&mut self, start: Cell) {
        let Atlas { corners, graph, landmarks, .. } = self.atlas;
        let Scratch { labels, touched, start_links, goal_links, .. } = &mut *self.scratch;
        start_links.clear();
        corners.join(start, start_links);
        graph.narrow(start_links);
        let part_of = |links: &[CornerLink]| links.first().map(|link| landmarks.part(link.to));
        let mut is_joined = false;
        for cell in self.goal.cells() {
            if corners.is_in_sight(start, cell) {
                self.best = self.best.min(graph.octile.ticks(cell - start));
            }
            goal_links.clear();
            corners.join(cell, goal_links);
            if goal_links.is_empty() || part_of(goal_links) != part_of(start_links) {
                continue;
            }
            is_joined = true;
            landmarks.widen(&mut self.aim, goal_links, graph.octile);
            graph.narrow(goal_links);
            each_ending(graph, goal_links, |first, _, ticks| {
                let label = &mut labels[first as usize];
                label.to_goal = label.to_goal.min(ticks);
                touched.push(first);
            });
        }
        if is_joined {
            for index in 0..start_links.len() {
                self.offer(self.scratch.start_links[index], START, 0);
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, corner: Corner) {
        let label = &mut self.scratch.labels[corner as usize];
        let (ticks, onward) = (label.ticks, std::mem::take(&mut label.onward));
        for &link in self.atlas.graph.through_links(corner) {
            if link.is_within(onward) {
                self.offer(link, corner, ticks);
            }
        }
    }

    /// Labels the end of a link that begins after so many ticks, if that is the fastest way to it so far.
    #[inline(always)]
    fn offer(&mut self, link: CornerLink, parent: Corner, before: u64) {
        let octile = self.atlas.graph.octile;
        let ticks = before + link.ticks(octile);
        let label = &mut self.scratch.labels[link.to as usize];
        if ticks >= label.ticks {
            return;
        }
        *label = CornerLabel { ticks, parent, onward: link.onward, ..*label };
        self.scratch.touched.push(link.to);
        if ticks.saturating_add(label.to_goal) < self.best {
            (self.best, self.last) = (ticks + label.to_goal, link.to);
        }
        if link.onward != 0 {
            let on_open_floor = octile.ticks(self.goal.gap(self.atlas.graph.cell(link.to).into()));
            let bound = ticks + on_open_floor.max(self.atlas.landmarks.estimate(link.to, &self.aim));
            self.scratch.queue.push(bound >> self.key_shift, (bound, link.to));
        }
    }
}

/// Visits each ending at a cell that has these links: its first corner, its second if it has one, and its ticks.
#[inline(always)]
fn each_ending(graph: &CornerGraph, links: &[CornerLink], mut visit: impl FnMut(Corner, Option<Corner>, u64)) {
    for last in links {
        let ticks = last.ticks(graph.octile);
        visit(last.to, None, ticks);
        if last.onward != 0 {
            for link in graph.links(last.to).iter().filter(|link| link.is_within(last.onward)) {
                visit(link.to, Some(last.to), ticks + link.ticks(graph.octile));
            }
        }
    }
}
