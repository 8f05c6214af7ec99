//! Lets a pose search do the part of a trip that comes before any gate, guard or part is touched.
//!
//! Until then waiting is safe, so all that matters is the earliest arrival on the rim: the calm poses that are one move
//! from danger. One flood of the calm poses finds those. The search of safe intervals then begins on the rim, and only
//! with the moves into danger. If it comes back to the rim no sooner than the flood did, it goes no further.
//!
//! ```text
//!     @ . . . r G r . . !      r: the rim. G: a gate
//!     . . . . r G r . . .      the flood covers the left; the timed search, the gate and what lies beyond
//! ```

use rustc_hash::FxHashSet;

use super::guides::ByGeometry;
use super::schedule::SafeStart;
use super::tick::Tick;
use crate::pose::{Leg, SearchPoses};
use crate::request::{Found, Job, Route};
use crate::space::{BestRates, Board, PoseSet, centre};
use tickpath_model::grid::ones;
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose, Rules};

pub(crate) const TAKES: Rules =
    Rules::of(&[Rules::GROUND, Rules::TRIP, Rules::CLOCK, Rules::FIXTURES, Rules::ANY_CRATES]);

pub(crate) struct Rim {
    /// The poses of the rim that the flood reached, and when.
    pub(super) starts: Vec<SafeStart>,
    search_poses: SearchPoses,
}

/// The poses that are set in one plane and not in another.
fn difference(board: &Board, plane: &[u64], without: &[u64], facing: usize) -> Vec<Pose> {
    let words = board.layout.interior().map(|word| (word, plane[word] & !without[word]));
    let cells = words.flat_map(|(word, bits)| ones(bits).map(move |bit| board.layout.cell(word, bit)));
    cells.map(|at| Pose { at, facing }).collect()
}

/// How many moves a board allows that a calm one does not.
pub(super) fn risky_moves(board: &Board, calm: &Board) -> u64 {
    let count = |motion: usize| {
        let unlike = board.mask(motion).iter().zip(calm.mask(motion)).filter(|(all, calm)| all != calm);
        unlike.map(|(all, calm)| u64::from((all & !calm).count_ones())).sum::<u64>()
    };
    (0..board.hops.len()).map(count).sum()
}

/// Each move gives two poses, and each pose is in a list, a table and the pose search's own.
pub(super) fn bytes_of_a_rim(risky_moves: u64) -> usize {
    (risky_moves as usize).saturating_mul(6 * size_of::<Pose>())
}

/// The calm poses at either end of a move that is not calm or begins in danger.
pub(super) fn rim_poses(board: &Board, calm: &Board) -> Vec<Pose> {
    let mut rim = Vec::new();
    for (index, motion) in board.gait.moves.iter().enumerate() {
        for to in difference(board, board.mask(index), calm.mask(index), motion.to) {
            rim.extend([board.before(to, index), to]);
        }
    }
    for facing in 0..board.gait.facings.len() {
        for from in difference(board, board.fit(facing), calm.fit(facing), facing) {
            rim.extend(board.gait.leaving[facing].clone().filter_map(|motion| board.after(from, motion)));
        }
    }
    let mut seen = FxHashSet::default();
    rim.retain(|&pose| calm.fits(pose) && seen.insert(pose));
    rim
}

impl Rim {
    /// Returns `None` if the start is not calm, or if more than `most_moves` moves touch danger. The job has no items.
    /// It leaves out the poses that geometry puts on no plan below the ceiling.
    pub fn flood(
        job: Job<'_>,
        calm: &Board,
        search_poses: SearchPoses,
        most_moves: u64,
        ceiling: u64,
    ) -> Result<Option<Self>, Limit> {
        debug_assert!(job.request.errands.relevant.is_empty(), "there is one set of items");
        let board = job.space.shut_board(job.budget)?;
        let risky = risky_moves(board, calm);
        if risky > most_moves || !calm.fits(job.request.start) {
            return Ok(None);
        }
        let _lease = job.budget.lease(bytes_of_a_rim(risky))?;
        let mut sites = rim_poses(board, calm);
        let (gait, onward) = (&job.space.gait, ByGeometry::new(job.space, job.request));
        let pace = BestRates::new(gait, job.space.terrain.least_cost);
        let to_there = |site: Pose| pace.ticks(centre(gait, site) - centre(gait, job.request.start));
        sites.retain(|&site| to_there(site) + onward.ticks(site, &job.request.held) < ceiling);
        let goal = &PoseSet::only(job.request.start, &job.space.gait);
        let leg = Leg { sites: &sites, goal, until: None, records: false, is_whole: false, ..Leg::whole(job, calm) };
        let arrivals = search_poses(&leg, None)?;
        let reached = sites.iter().zip(arrivals.ticks).filter(|&(_, ticks)| ticks < NEVER);
        let starts = reached.map(|(&pose, ticks)| SafeStart { pose, tick: Tick(job.request.tick) + ticks }).collect();
        Ok(Some(Self { starts, search_poses }))
    }

    /// Puts the way to the rim before a route that begins on it, in the pose `from`.
    pub fn complete(&self, job: Job<'_>, calm: &Board, from: Pose, rest: Found) -> Result<Found, Limit> {
        let goal = &PoseSet::only(from, &job.space.gait);
        let leg = Leg { goal, records: true, is_whole: false, ..Leg::whole(job, calm) };
        let approach = Route::of_moves(&(self.search_poses)(&leg, None)?.moves);
        let acts = approach.timed(job).map(|step| (step.act, step.begins));
        let route = acts.chain(rest.route.acts.into_iter().zip(rest.route.begins)).collect();
        Ok(Found { ticks: rest.ticks, route })
    }
}
