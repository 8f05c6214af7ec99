//! Sokoban: one cell that takes four equal steps, and crates to get onto targets, with no other rule.
//!
//! The states are those just after a push. A flood of the player's bit times the walk to every next push at once.

mod bits;
mod room;
mod search;

use room::Room;
use search::PushPlan;

use crate::budget::Budget;
use crate::engine::Engine;
use crate::request::answer::Attempt;
use tickpath_model::grid::{BitGrid, Cell, Direction, Rect};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Rules, World};

/// Beside crates, these make no difference: there is no barrier to switch, no clock to stay under, and no item to fetch.
const TAKES: Rules = Rules::of(&[
    Rules::SOKOBAN,
    Rules::EFFECTS,
    Rules::SWITCHES,
    Rules::STAYING,
    Rules::OPTIONAL_ITEMS,
    Rules::AVOIDED_CELLS,
]);

const WORD_BITS: u64 = u64::BITS as u64;
/// The largest board, in words.
const MOST_WORDS: usize = 16;

pub(crate) fn solve(world: &World, wants_steps: bool, budget: &Budget<'_>) -> Result<Attempt<Option<PushPlan>>, Limit> {
    let rules = world.rules();
    if !(TAKES.contains(rules) && rules.contains(Rules::CRATES) && Engine::Pushes.is_on()) {
        return Ok(Attempt::NotForMe);
    }
    let Some(step_ticks) = ticks_of_a_step(world) else { return Ok(Attempt::NotForMe) };
    let Some((floor, bounds)) = enclosure(world) else { return Ok(Attempt::NotForMe) };
    Engine::Pushes.note_run();
    let job = search::PushJob { step_ticks, wants_steps, budget };
    let found = match bounds.area().div_ceil(WORD_BITS) {
        1 => job.run(Room::<1>::new(world, &floor, bounds)),
        2 => job.run(Room::<2>::new(world, &floor, bounds)),
        3..=4 => job.run(Room::<4>::new(world, &floor, bounds)),
        _ => job.run(Room::<MOST_WORDS>::new(world, &floor, bounds)),
    };
    found.map(Attempt::Done)
}

/// The ticks of every move, if the body is one cell with four steps that are all alike.
fn ticks_of_a_step(world: &World) -> Option<u64> {
    let body = &world.body;
    let facing = &body.facings[world.start.facing];
    let moves: Vec<_> = body.moves.iter().filter(|motion| motion.from == world.start.facing).collect();
    let ticks = moves.first()?.ticks;
    let is_plain = facing.shape.len() == 1
        && facing.avoid.is_empty()
        && moves.len() == Direction::ALL.len()
        && moves.iter().all(|motion| motion.can_push() && motion.ticks == ticks && motion.swept.is_empty())
        && Direction::ALL.iter().all(|way| moves.iter().any(|motion| motion.by == way.offset()));
    is_plain.then_some(ticks * world.terrain.least_cost)
}

/// The floor that is joined to the start, and the box around it, if that fits a board.
fn enclosure(world: &World) -> Option<(BitGrid, Rect)> {
    let mut floor = BitGrid::new(world.width(), world.height());
    let mut bounds = Rect::from(world.start.at);
    let mut open: Vec<Cell> = vec![world.start.at];
    floor.set(world.start.at, true);
    while let Some(cell) = open.pop() {
        bounds = bounds.join(cell.into());
        if bounds.area() > MOST_WORDS as u64 * WORD_BITS || bounds.size().x as u64 >= WORD_BITS {
            return None;
        }
        for next in Direction::ALL.map(|way| cell + way.offset()) {
            if !world.terrain.is_wall(next) && !floor.get(next) {
                floor.set(next, true);
                open.push(next);
            }
        }
    }
    Some((floor, bounds))
}
