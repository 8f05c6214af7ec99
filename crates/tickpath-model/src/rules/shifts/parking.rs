//! Spreads robots over their park, as far apart as there is room for.

use crate::error::Result;
use crate::grid::{BitGrid, Cell, Rect, Region};
use crate::meter;
use crate::world::checked_level::World;
use crate::world::task::Pose;

/// The cells of a park on which a robot can stand for good.
pub(crate) fn firm_ground(park: &Region, world: &World) -> Region {
    let floor: Region = park.runs().iter().flat_map(|&run| world.terrain.floor().runs_in(run)).collect();
    let guarded: Region = world.clock.guards.iter().flat_map(|guard| guard.round.iter().copied()).collect();
    let gates = world.clock.gates.iter().map(|gate| &gate.cells);
    gates.chain([&guarded, &world.body.holes]).fold(floor, |ground, unsafe_cells| ground.without(unsafe_cells))
}

/// Some poses on a park that do not overlap, all in one facing.
#[derive(Default)]
pub(crate) struct Spread {
    /// As many as were asked for, if there is room.
    pub poses: Vec<Pose>,
    /// Those, and more if there is room to drive between them all. A robot can then rest near its last drop.
    pub berths: Vec<Pose>,
}

/// It takes the first facing that has room, or else the one that has the most.
pub(crate) fn spread(count: usize, ground: &Region, world: &World) -> Result<Spread> {
    /// With more, the idle robots would all gather in one corner of a large park.
    const BERTHS_FOR_EACH_ROBOT: usize = 2;
    let map = world.terrain.floor().bounds();
    let lane = world.body.lane();
    let mut most = Spread::default();
    for (facing, own) in world.body.facings.iter().enumerate() {
        let on_avoided = own.avoid.try_touched_by(&own.shape, meter::fits)?;
        let on_fences = world.body.fences.dividing(&own.shape, meter::fits)?;
        let places = ground.try_holding(&own.shape, meter::fits)?.without(&on_avoided).without(&on_fences);
        let roomy: Region = packed(&places, own.last_cell() + Cell::new(lane, lane), map)?.into_iter().collect();
        let berths = match roomy.len() >= count as u64 {
            true => furthest_apart(BERTHS_FOR_EACH_ROBOT * count, &roomy, own.last_cell(), map)?,
            false => furthest_apart(count, &places, own.last_cell(), map)?,
        };
        let taken = furthest_apart(count, &berths.iter().copied().collect(), own.last_cell(), map)?;
        if taken.len() > most.poses.len() {
            let posed = |places: Vec<Cell>| places.into_iter().map(|at| Pose { at, facing }).collect();
            most = Spread { poses: posed(taken), berths: posed(berths) };
        }
        if most.poses.len() == count {
            break;
        }
    }
    Ok(most)
}

/// `extent` is how far a body's last cell is from its first.
fn furthest_apart(count: usize, places: &Region, extent: Cell, map: Rect) -> Result<Vec<Cell>> {
    let packed = |space: i32| packed(places, extent + Cell::new(space, space), map);
    let (mut enough, mut too_much) = (0, map.size().chebyshev());
    while enough + 1 < too_much {
        let space = enough.midpoint(too_much);
        *(if packed(space)?.len() >= count { &mut enough } else { &mut too_much }) = space;
    }
    let all = packed(enough)?;
    let kept = count.min(all.len());
    Ok((0..kept).map(|number| all[number * all.len() / kept]).collect())
}

/// Takes each place, in reading order, that is more than some way from those before it.
fn packed(places: &Region, apart: Cell, map: Rect) -> Result<Vec<Cell>> {
    let mut is_too_near = BitGrid::new(map.size().x as usize, map.size().y as usize);
    meter::work(size_of_val(is_too_near.words()) + places.len() as usize)?;
    let mut taken = Vec::new();
    for at in places.cells() {
        if !is_too_near.get(at) {
            is_too_near.fill(&Region::from(Rect::from(at).grown(apart)).clipped(map), true);
            taken.push(at);
        }
    }
    Ok(taken)
}
