//! Sokoban: one cell that takes four equal steps, and crates to get onto targets, with no other rule.
//!
//! The states are those just after a push. A flood of the player's bit times the walk to every next push at once.

mod bits;
mod room;
mod search;

use room::Room;
use search::PushPlan;

use crate::engine::Engine;
use crate::request::{Attempt, Found, Job, Route, Want};
use crate::space::{Parts, equal_steps};
use tickpath_model::grid::{BitGrid, Cell, Direction, Rect};
use tickpath_model::plan::Limit;
use tickpath_model::world::Rules;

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

pub(crate) fn solve(Job { space, request, budget }: Job<'_>, parts: &Parts) -> Result<Attempt<Option<Found>>, Limit> {
    if !(TAKES.contains(request.rules) && request.rules.contains(Rules::CRATES) && Engine::Pushes.is_on()) {
        return Ok(Attempt::NotForMe);
    }
    let own = &space.gait.facings[request.start.facing];
    if parts.mechanisms.crates.len() > 64 || own.shape.len() > 1 || !own.avoid.is_empty() {
        return Ok(Attempt::NotForMe);
    }
    let (start, mechanisms) = (request.start.at, &*parts.mechanisms);
    let Some((step_ticks, moves)) = equal_steps(&space.gait, request.start.facing) else {
        return Ok(Attempt::NotForMe);
    };
    let Some((floor, bounds)) = enclosure(space.terrain.floor(), start) else { return Ok(Attempt::NotForMe) };
    Engine::Pushes.note_run();
    let step_ticks = step_ticks * space.terrain.least_cost;
    let job = search::PushJob { step_ticks, wants_steps: request.want != Want::Ticks, budget };
    let found = match bounds.area().div_ceil(WORD_BITS) {
        1 => job.run(Room::<1>::new(mechanisms, start, &floor, bounds)),
        2 => job.run(Room::<2>::new(mechanisms, start, &floor, bounds)),
        3..=4 => job.run(Room::<4>::new(mechanisms, start, &floor, bounds)),
        _ => job.run(Room::<MOST_WORDS>::new(mechanisms, start, &floor, bounds)),
    };
    let of_steps = |PushPlan { ticks, steps }| {
        let moves: Vec<u16> = steps.into_iter().map(|way| moves[way as usize]).collect();
        Found { ticks, route: Route::of_moves(&moves) }
    };
    let found = found?.map(of_steps);
    request.check_ticks(found.as_ref().map_or(0, |found| found.ticks))?;
    Ok(Attempt::Done(found))
}

/// The floor that is joined to the start, and the box around it, if that fits a board.
fn enclosure(map: &BitGrid, start: Cell) -> Option<(BitGrid, Rect)> {
    let mut floor = BitGrid::new(map.width(), map.height());
    let mut bounds = Rect::from(start);
    let mut open: Vec<Cell> = vec![start];
    floor.set(start, true);
    while let Some(cell) = open.pop() {
        bounds = bounds.join(cell.into());
        if bounds.area() > MOST_WORDS as u64 * WORD_BITS || bounds.size().x as u64 >= WORD_BITS {
            return None;
        }
        for next in Direction::ALL.map(|way| cell + way.offset()) {
            if map.get(next) && !floor.get(next) {
                floor.set(next, true);
                open.push(next);
            }
        }
    }
    Some((floor, bounds))
}
