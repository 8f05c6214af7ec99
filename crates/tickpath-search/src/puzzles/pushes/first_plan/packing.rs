//! The order in which to fill the goals, from an easier puzzle that is played in the other sense.
//!
//! All goals begin filled. A crate is taken to where one begins, and vanishes there. If none can be, one is **parked**
//! somewhere else first. Read backwards, the layouts are the stages of packing.
//!
//! ```text
//!     #####         #####         #####
//!     #$$$          #$$.          #$..          so the far end is filled first
//!     #####         #####         #####
//! ```

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::rota::Rota;
use super::trips::{Stop, Trip, Trips};
use crate::budget::{Allowance, Budget, Limit, bytes_of};
use crate::puzzles::pushes::course::Course;
use crate::puzzles::pushes::room::Placing;
use crate::store::Bits;

/// Up to so much is added to the way to an exit, so that each search has an order of its own.
const JITTER: i16 = 3;

#[derive(Clone, Copy)]
struct Unpacked<const WORDS: usize> {
    placing: Placing<WORDS>,
    /// The cells on which a crate may still vanish. Each takes one.
    exits: Bits<WORDS>,
}

/// The least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Removal {
    parkings: u16,
    is_parking: bool,
    on_origins: u16,
    regions: u16,
    /// To the nearest exit. The crate by the door goes first.
    length: i16,
    node: u32,
    trip: Trip,
}

struct Unpacking<'a, const WORDS: usize> {
    course: &'a Course<'a, WORDS>,
    /// Each with the number of the one before it.
    nodes: Vec<(Unpacked<WORDS>, Option<u32>)>,
    seen: FxHashSet<Placing<WORDS>>,
    /// By the crates that are left, those of them that are on origins, and the regions of the floor.
    rota: Rota<(usize, usize, u16), Removal>,
    /// For each cell, how many crates could be taken there.
    takers: Vec<u16>,
    parks_far: bool,
    random: &'a mut Rng,
}

/// The layouts on the way to the origins of `course`, which goes the other way. If `most_work` is not enough to take
/// every crate out, the first has those that are left.
pub(super) fn stages<const WORDS: usize>(
    course: &Course<'_, WORDS>,
    trips: &mut Trips<WORDS>,
    parks_far: bool,
    random: &mut Rng,
    most_work: u64,
    budget: &Budget<'_>,
) -> Result<Vec<Bits<WORDS>>, Limit> {
    let mut takers = vec![0; course.room.area];
    trips.set_walls(Bits::EMPTY);
    for origin in course.origins.cells() {
        trips.range(course, Bits::only(origin)).cells().for_each(|cell| takers[cell] += 1);
    }
    let mut search = Unpacking {
        course,
        nodes: Vec::new(),
        seen: FxHashSet::default(),
        rota: Rota::new(),
        takers,
        parks_far,
        random,
    };
    for region in course.first_regions() {
        search.visit(trips, course.origins, region, course.goals - course.origins, None);
    }
    let (mut allowance, last_work) = (Allowance::new(budget), trips.work + most_work);
    let mut best = 0;
    let left = |(node, _): &(Unpacked<WORDS>, _)| node.exits.len().min(node.placing.crates.len());
    while left(&search.nodes[best]) > 0 && trips.work < last_work {
        let Some(removal) = search.rota.pop() else { break };
        allowance.step(|| 2 * bytes_of(&search.nodes) + search.rota.bytes())?;
        let (Unpacked { placing, exits }, trip) = (search.nodes[removal.node as usize].0, removal.trip);
        let (crates, exits) = if removal.is_parking {
            (trip.applied_to(placing.crates), exits)
        } else {
            (placing.crates.without(trip.from.into()), exits.without(trip.to.into()))
        };
        if search.visit(trips, crates, course.room.region(crates, trip.player.into()), exits, Some(removal)) {
            search.rota.turn();
            best = std::cmp::min_by_key(best, search.nodes.len() - 1, |&node| left(&search.nodes[node]));
        }
    }
    let chain =
        std::iter::successors(Some(&search.nodes[best]), |(_, before)| Some(&search.nodes[(*before)? as usize]));
    Ok(chain.map(|(node, _)| node.placing.crates).collect())
}

impl<const WORDS: usize> Unpacking<'_, WORDS> {
    /// Queues the moves of a position, and says whether it is new.
    fn visit(
        &mut self,
        trips: &mut Trips<WORDS>,
        crates: Bits<WORDS>,
        region: Bits<WORDS>,
        exits: Bits<WORDS>,
        last: Option<Removal>,
    ) -> bool {
        let (course, unpacked) = (self.course, Unpacked { placing: Placing::new(crates, region), exits });
        trips.work += 1;
        if !self.seen.insert(unpacked.placing) {
            return false;
        }
        let node = self.nodes.len() as u32;
        self.nodes.push((unpacked, last.map(|last| last.node)));
        let parkings = last.map_or(0, |last| last.parkings);
        let regions = course.room.regions(course.room.floor - crates - region).count() as u16 + 1;
        let kind = (crates.len(), (crates & course.origins).len(), regions);
        for from in course.movers(crates, region).cells() {
            let stops = trips.of(course, crates, region, from);
            let regions = regions + 1 - u16::from(stops[0].cut.regions);
            let on_origins = (crates.without(from) & course.origins).len() as u16;
            let mut at_exits = stops.iter().filter(|stop| exits.contains(stop.trip.to.into())).peekable();
            let length = at_exits.peek().map_or(0, |nearest| nearest.length as i16) + self.random.i16(0..JITTER);
            // The exit that the fewest crates can use is taken first, so that the last crates are left one.
            if let Some(&Stop { trip, .. }) = at_exits.min_by_key(|stop| self.takers[usize::from(stop.trip.to)]) {
                let removal = Removal { parkings, is_parking: false, on_origins: 0, regions, length, node, trip };
                self.rota.extend(kind, [removal].into_iter());
                continue;
            }
            let parking = |stop: &Stop| Removal {
                parkings: parkings + 1,
                is_parking: true,
                on_origins: on_origins + u16::from(course.origins.contains(stop.trip.to.into())),
                regions: regions + u16::from(stop.cut.regions) - 1,
                length: if self.parks_far { -(stop.length as i16) } else { stop.length as i16 },
                node,
                trip: stop.trip,
            };
            self.rota.extend(kind, stops[1..].iter().map(parking));
        }
        true
    }
}
