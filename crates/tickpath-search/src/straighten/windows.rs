//! Straightens a stretch a window at a time, so that the work is linear in its length.
//!
//! A window is as many of the next runs as lie in one [`Cone`] and fit in a small box. The [`Flood`] finds the way
//! through that box with the fewest runs. The last of those are put back, to be the start of the next window.

use super::cone::{Cone, MoveGain, travels};
use super::flood::{Flood, FloodQuestion, FrameMove, MOST_WIDTH};
use super::footing::Footing;
use super::frame::WindowFrame;
use super::one_bend::one_bend;
use super::run::{MoveRun, append, end_of, is_straight};
use crate::budget::{Budget, Lease, Limit, bytes_of};
use tickpath_model::grid::{Cell, Rect};
use tickpath_model::world::{Gait, Pose};

const WINDOWS_PER_CHECK: u64 = 64;
const RUNS_OF_ONE_BEND: usize = 2;

pub(crate) struct StraightTuning {
    /// The most runs in a window.
    pub most_runs: usize,
    /// A window with no more runs than this is left as it is, unless it bulges.
    pub few_runs: usize,
    /// The most cells along a side of its box.
    pub most_side: i32,
    /// The same where costs, doors, locks or hazards are in the way, so that each pose must be looked at by itself.
    pub most_careful_side: i32,
    /// A flood gives up after so many layers.
    pub most_layers: usize,
    /// The most moves that a flood takes on.
    pub most_strides: usize,
    /// So many runs of a full window are put back, since its end was chosen blindly.
    pub overlap: usize,
}

#[derive(Clone, Copy)]
struct RunWindow {
    cone: Cone,
    to: Pose,
    /// The box around its poses.
    bounds: Rect,
    /// Whether it ended for want of room, and not with its cone.
    is_full: bool,
}

pub(super) struct Straightener<'a> {
    footing: Footing<'a>,
    gait: &'a Gait,
    tuning: &'a StraightTuning,
    budget: &'a Budget<'a>,
    lease: Lease,
    travels: Vec<MoveGain>,
    windows_done: u64,
    /// The runs that are still to come, with the next one last.
    ahead: Vec<MoveRun>,
    /// The runs of the window.
    runs: Vec<MoveRun>,
    /// The facings that those pass through.
    facings: Vec<usize>,
    /// The moves of its cone among those facings.
    strides: Vec<FrameMove>,
    /// What the flood found in their place.
    way: Vec<MoveRun>,
    flood: Flood,
}

impl<'a> Straightener<'a> {
    pub fn new(footing: Footing<'a>, tuning: &'a StraightTuning, budget: &'a Budget<'a>) -> Self {
        debug_assert!(tuning.most_careful_side <= tuning.most_side && tuning.most_side <= MOST_WIDTH);
        let gait = &footing.board.gait;
        Self {
            footing,
            gait,
            tuning,
            budget,
            lease: budget.empty_lease(),
            travels: travels(gait),
            windows_done: 0,
            ahead: Vec::new(),
            runs: Vec::with_capacity(tuning.most_runs),
            facings: Vec::new(),
            strides: Vec::new(),
            way: Vec::with_capacity(tuning.most_runs),
            flood: Flood::default(),
        }
    }

    /// Rewrites the runs of a stretch that begins in `from`, on floor of this cost.
    pub fn straighten(&mut self, mut from: Pose, cost: u64, stretch: &mut Vec<MoveRun>) -> Result<(), Limit> {
        let to = end_of(stretch, from, self.gait);
        if is_straight(stretch, RUNS_OF_ONE_BEND, from, to, self.gait) {
            return Ok(());
        }
        if let Some(pair) = one_bend(self.footing, cost, from, to, stretch) {
            stretch.clear();
            pair.into_iter().for_each(|run| append(stretch, run));
            return Ok(());
        }
        self.ahead.extend(stretch.drain(..).rev());
        while !self.ahead.is_empty() {
            let came_by = stretch.last().map(|run| run.motion);
            let overlap = self.straighten_window(from, came_by, cost);
            // At least one run is settled, so that the loop ends.
            let settled = self.runs.len().saturating_sub(overlap).max(1);
            self.put_back(settled);
            from = end_of(&self.runs, from, self.gait);
            self.runs.drain(..).for_each(|run| append(stretch, run));

            self.windows_done += 1;
            if self.windows_done.is_multiple_of(WINDOWS_PER_CHECK) {
                self.lease.resize(self.flood.bytes() + bytes_of(&self.ahead) + bytes_of(stretch))?;
                self.budget.check()?;
            }
        }
        Ok(())
    }

    /// Fills `runs` with the next window, made straight. Returns how many of them the next window should have too.
    fn straighten_window(&mut self, from: Pose, came_by: Option<usize>, cost: u64) -> usize {
        let Some(cone) = self.next_cone() else {
            self.runs.extend(self.ahead.pop());
            return 0;
        };
        let mut window = self.take_window(cone, from, self.tuning.most_side);
        let mut is_found = self.cross(window, from, came_by, None);
        // Most floor is plain, so the flood first minds only the walls.
        if is_found && !self.footing.is_uniform() && !self.footing.allows(from, &self.way, cost) {
            self.put_back(0);
            window = self.take_window(cone, from, self.tuning.most_careful_side);
            is_found = self.cross(window, from, came_by, Some(cost));
        }
        if is_found {
            debug_assert!(end_of(&self.way, from, self.gait) == window.to);
            std::mem::swap(&mut self.runs, &mut self.way);
        }
        match window {
            _ if self.ahead.is_empty() => 0,
            RunWindow { is_full: true, .. } => self.tuning.overlap,
            // The last run may lie in the next cone too.
            _ => 1,
        }
    }

    /// The cone of the next run, and of the first after it that goes another way.
    fn next_cone(&self) -> Option<Cone> {
        let mut travels = self.ahead.iter().rev().take(self.tuning.most_runs).map(|run| self.travels[run.motion]);
        let first = travels.next()?;
        travels.find_map(|second| Cone::of(first, second)).filter(|cone| cone.holds(first))
    }

    /// Moves runs from `ahead` to `runs`, while they are in the cone and there is room.
    fn take_window(&mut self, cone: Cone, from: Pose, most_side: i32) -> RunWindow {
        let mut window = RunWindow { cone, to: from, bounds: from.at.into(), is_full: false };
        while !window.is_full
            && let Some(next) = self.ahead.last_mut()
            && cone.holds(self.travels[next.motion])
        {
            let by = self.gait.moves[next.motion].by;
            let room = room_for(by, window.to.at, window.bounds, most_side);
            let run = MoveRun { count: next.count.min(room), ..*next };
            next.count -= run.count;
            window.is_full = next.count > 0 || self.runs.len() + 1 >= self.tuning.most_runs;
            if next.count == 0 {
                self.ahead.pop();
            }
            if run.count > 0 {
                self.runs.push(run);
                window.to = run.after(window.to, self.gait);
                window.bounds = window.bounds.join(window.to.at.into());
            }
        }
        window
    }

    /// Returns to `ahead` all runs of the window but the first few.
    fn put_back(&mut self, kept: usize) {
        self.runs.drain(kept..).rev().for_each(|run| append(&mut self.ahead, run));
    }

    /// Looks for a straighter `way` through a window. With a cost, it keeps to plain moves on such floor.
    fn cross(&mut self, window: RunWindow, from: Pose, came_by: Option<usize>, cost: Option<u64>) -> bool {
        if is_straight(&self.runs, self.tuning.few_runs, from, window.to, self.gait) {
            return false;
        }
        let frame = WindowFrame::new(window.bounds, window.to.at - from.at);
        self.list_strides(window.cone, from, frame);
        if self.strides.len() > self.tuning.most_strides {
            return false;
        }
        let footing = self.footing;
        let may_end = |motion: usize, at: Cell| {
            let before = footing.board.before(Pose { at, facing: self.gait.moves[motion].to }, motion);
            footing.board.fits(before) && footing.cost(before, motion) == cost
        };
        let in_frame = |pose: Pose| Pose {
            at: frame.inward(pose.at),
            facing: self.facings.iter().position(|&own| own == pose.facing).expect("the window has its ends' facings"),
        };
        let crossing = FloodQuestion {
            board: footing.board,
            frame,
            facings: self.facings.len(),
            strides: &self.strides,
            from: in_frame(from),
            to: in_frame(window.to),
            came_by,
            may_end: cost.is_some().then_some(&may_end),
            most_layers: self.tuning.most_layers,
        };
        // A way bulges only if no other is as fast.
        let onward = &self.strides[..self.strides.partition_point(|stride| !stride.leads_back())];
        self.flood.cross(&FloodQuestion { strides: onward, ..crossing }, &mut self.way)
            || onward.len() < self.strides.len() && self.flood.cross(&crossing, &mut self.way)
    }

    /// Lists the window's facings, and the cone's moves among them: steps first, and those that lead back last.
    fn list_strides(&mut self, cone: Cone, from: Pose, frame: WindowFrame) {
        let gait = self.gait;
        self.facings.clear();
        self.facings.push(from.facing);
        for run in &self.runs {
            let facing = gait.moves[run.motion].to;
            if !self.facings.contains(&facing) {
                self.facings.push(facing);
            }
        }
        self.strides.clear();
        for (from, &facing) in self.facings.iter().enumerate() {
            for motion in gait.leaving[facing].clone().filter(|&motion| cone.holds(self.travels[motion])) {
                let own = &gait.moves[motion];
                if let Some(to) = self.facings.iter().position(|&facing| facing == own.to) {
                    self.strides.push(FrameMove { motion, from, to, by: frame.mirrored(own.by) });
                }
            }
        }
        self.strides.sort_by_key(|stride| (stride.leads_back(), stride.from != stride.to, stride.by.manhattan()));
    }
}

/// How many short moves can be made from `at` before the box around them and `bounds` is too large.
fn room_for(by: Cell, at: Cell, bounds: Rect, most_side: i32) -> usize {
    let along = |by: i32, at: i32, min: i32, max: i32| match by {
        0 => i32::MAX,
        1.. => most_side - 1 - (at - min),
        _ => most_side - 1 - (max - at),
    };
    let Rect { min, max } = bounds;
    along(by.x, at.x, min.x, max.x).min(along(by.y, at.y, min.y, max.y)) as usize
}
