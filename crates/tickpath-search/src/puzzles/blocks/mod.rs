//! A small board of pieces, where all that changes is where things are: Rush Hour, Klotski, sliding tiles, Ricochet Robots.
//!
//! The body and each piece are played once on the empty board, by the rules that any level has. That gives, for each place
//! of each, the lines along which it can go, with the cells that each step needs. The search then knows no rules:
//!
//! ```text
//!     A . . B        a line of A has three steps, and the third needs a cell that is taken
//!       1 2 3        so A stops after the second; or, with a stride, after either of the first two
//! ```

mod movers;
mod search;

use crate::budget::Limit;
use crate::request::Job;
use crate::space::Parts;
use crate::store::WORD_BITS;
use movers::{MOST_PLACES, Movers};
pub(crate) use search::Blocks;
use search::{BlockSearch, MOST_MOVERS};
use tickpath_model::world::Rules;

/// Under these, what a move does depends only on where the others are, and they can only cut it short.
const TAKES: Rules = Rules::of(&[
    Rules::GROUND,
    Rules::TRIP,
    Rules::EFFECTS,
    Rules::PIECES,
    Rules::ICE,
    Rules::PORTALS,
    Rules::UNUSED_PART,
]);

/// There is none unless the level is of this kind, and small enough. `haste` is as in a [`Pass`](crate::timed::Pass).
pub(crate) fn search<'a>(job: Job<'a>, parts: &'a Parts, haste: u64) -> Result<Option<Box<dyn Blocks + 'a>>, Limit> {
    let (rules, floor) = (job.request.rules, job.space.terrain.floor());
    let is_valid = TAKES.contains(rules) && rules.contains(Rules::PIECES) && parts.slots.len() < MOST_MOVERS;
    if !is_valid || floor.count() > MOST_PLACES as u64 {
        return Ok(None);
    }
    Ok(match floor.count() as usize {
        ..=WORD_BITS => Movers::<1>::new(job, parts)?.map(|movers| Box::new(BlockSearch::new(job, movers, haste)) as _),
        _ => Movers::<{ MOST_PLACES / WORD_BITS }>::new(job, parts)?
            .map(|movers| Box::new(BlockSearch::new(job, movers, haste)) as _),
    })
}
