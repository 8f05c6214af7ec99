//! A **corral** is floor that crates keep the player out of. Often it must be opened next, and often it cannot be.
//!
//! ```text
//!     # # # # # #
//!     # . . $ @ .       Every push of the fence goes inwards, and can be made now.
//!     # . . $ . .       It has to come some time, and can hinder nothing outside: so no other crate need be tried.
//!     # # # # . .
//! ```

use crate::puzzles::pushes::course::{Course, Sense};
use crate::store::Bits;
use tickpath_model::grid::Direction;

/// The crates of which one can be moved next, if there is a plan at all. That plan need not be a shortest.
pub(super) fn urgent_crates<const WORDS: usize>(
    course: &Course<'_, WORDS>,
    crates: Bits<WORDS>,
    region: Bits<WORDS>,
) -> Bits<WORDS> {
    let movers = course.movers(crates, region);
    if course.sense == Sense::Pulling || course.room.has_spares {
        return movers;
    }
    let corrals = course.room.regions(course.room.floor - crates - region);
    let fenced = corrals.filter_map(|corral| fenced_in(course, crates, region, corral));
    let unfinished = fenced.filter(|&zone| zone & crates != zone & course.goals);
    unfinished.map(|zone| zone & movers).min_by_key(|fence| fence.len()).unwrap_or(movers)
}

/// A zone with the corral and its fence, such that any first push in it goes inwards and can be made now.
fn fenced_in<const WORDS: usize>(
    course: &Course<'_, WORDS>,
    crates: Bits<WORDS>,
    region: Bits<WORDS>,
    corral: Bits<WORDS>,
) -> Option<Bits<WORDS>> {
    let room = course.room;
    let mut zone = corral;
    loop {
        let inside = room.flood(zone - crates, room.floor - crates);
        zone = zone | inside | room.around(inside);
        let mut wanted = Bits::EMPTY;
        for way in Direction::ALL {
            let blocked = room.shifted(zone, way) | room.shifted(zone & crates, way.turned(2));
            let first_pushes = (zone & crates & course.can_move[way as usize]) - blocked;
            let possible = first_pushes & room.shifted(region, way);
            let ends = room.shifted(possible, way);
            if ends.meets(region) {
                return None;
            }
            // Taking in what is in the way makes these pushes inward ones, or no first ones.
            wanted = wanted | ends | room.shifted(first_pushes - possible, way.turned(2));
        }
        if wanted.is_within(zone) {
            return Some(zone);
        }
        zone = zone | wanted;
    }
}
