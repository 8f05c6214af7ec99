//! Keeps the floods at work on a floor that has a few slow cells.
//!
//! No way is faster than the fastest on a floor where those cells are not slow. If that way happens to miss them, it is
//! the answer. If not, the fastest way that keeps off them is a real one, and is the answer if it is as fast, as it is
//! wherever a slow cell can be passed by. Both floors have one cost.

use super::leg::{Arrivals, Leg, PoseSearch, SearchPoses};
use crate::request::{Attempt, Field};
use crate::space::Board;
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose, Rules};

pub(crate) struct RoundSlowCells {
    pub search_poses: SearchPoses,
}

impl PoseSearch for RoundSlowCells {
    fn takes(&self) -> Rules {
        Rules::SLOW_FLOOR | Rules::DOORS | Rules::RAMPS
    }

    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        if field.is_some() || leg.board.terrain.even_cost().is_some() {
            return Ok(Attempt::NotForMe);
        }
        let [ignoring, avoiding] = leg.board.even_boards(leg.budget)?;
        let is_trip = leg.sites.is_empty();
        let mut at_best = (self.search_poses)(&Leg { board: ignoring, records: is_trip, ..*leg }, None)?;
        if is_trip && keeps_to(avoiding, leg.from, &at_best.moves) {
            return Ok(Attempt::Done(at_best));
        }
        if !avoiding.fits(leg.from) {
            return Ok(Attempt::NotForMe);
        }
        let around = (self.search_poses)(&Leg { board: avoiding, is_whole: false, ..*leg }, None)?;
        let agree = at_best.ticks.iter().zip(&around.ticks).all(|(&best, &real)| best == NEVER || best == real);
        at_best.moves = around.moves;
        Ok(if agree { Attempt::Done(at_best) } else { Attempt::NotForMe })
    }
}

/// Whether a way is on a board's floor wherever it could meet a slow cell.
fn keeps_to(board: &Board, mut pose: Pose, moves: &[u16]) -> bool {
    moves.iter().all(|&number| {
        let motion = &board.gait.moves[usize::from(number)];
        let from = pose;
        pose = Pose { at: from.at + motion.by, facing: motion.to };
        match motion.passed {
            Some(_) => board.fits(from) && board.after(from, number.into()).is_some(),
            None => board.fits(pose),
        }
    })
}
