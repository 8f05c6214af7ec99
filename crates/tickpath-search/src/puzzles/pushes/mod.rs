//! Sokoban: one cell that takes four equal steps, and crates to get onto targets, with no other rule.
//!
//! A large room gets a plan first, then a shorter one, then a proof if there is time. Start with `turns`.
//!
//! | files | hold |
//! |---|---|
//! | `room`, `course`, `plan` | the room on bit boards, played forwards by pushes or backwards by pulls |
//! | `first_plan` | greedy searches for any plan |
//! | `waves` | the search for the fewest steps |
//! | `bound`, `vicinity` | the layouts that it goes through for a proof, and to shorten a plan |
//! | `turns`, `report` | how they share the work, and what the caller hears |

mod bound;
mod course;
mod first_plan;
mod plan;
mod report;
mod room;
mod turns;
mod vicinity;
mod waves;

pub(crate) use course::Sense;
pub(crate) use first_plan::{GreedyTuning, Habits, Lane, Lean};
pub(crate) use turns::PushTuning;
pub(crate) use vicinity::Leeway;

use report::Report;
use room::Room;
use turns::take_turns;

use crate::engine::Engine;
use crate::request::{Attempt, Found, Halt, Job, Standing};
use crate::space::{Parts, equal_steps};
use crate::store::{Bits, WORD_BITS};
use tickpath_model::grid::{BitGrid, Cell, Direction, Rect};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Mechanisms, Rules};

/// Beside crates, these make no difference: there is no barrier to switch, no clock to stay under, and no item to fetch.
const TAKES: Rules = Rules::of(&[
    Rules::SOKOBAN,
    Rules::EFFECTS,
    Rules::SWITCHES,
    Rules::STAYING,
    Rules::OPTIONAL_ITEMS,
    Rules::AVOIDED_CELLS,
]);

/// The largest board, in words.
const MOST_WORDS: usize = 16;
/// A matching takes the cube of their number, and scores count them in a byte.
const MOST_CRATES: usize = u8::MAX as usize;

/// A plan that is found before a limit is left in `best`.
pub(crate) fn solve(
    job: Job<'_>,
    parts: &Parts,
    tuning: &PushTuning,
    best: &mut Option<Found>,
) -> Result<Attempt<Option<Found>>, Limit> {
    let Job { space, request, budget } = job;
    if !(TAKES.contains(request.rules) && request.rules.contains(Rules::CRATES) && Engine::Pushes.is_on()) {
        return Ok(Attempt::NotForMe);
    }
    let (start, mechanisms) = (request.start.at, &*parts.mechanisms);
    let own = &space.gait.facings[request.start.facing];
    if own.shape.len() > 1 || !own.avoid.is_empty() || mechanisms.crates.len() > MOST_CRATES {
        return Ok(Attempt::NotForMe);
    }
    let Some((step_ticks, moves)) = equal_steps(&space.gait, request.start.facing) else {
        return Ok(Attempt::NotForMe);
    };
    let Some((floor, bounds)) = enclosure(space.terrain.floor(), start) else { return Ok(Attempt::NotForMe) };
    Engine::Pushes.note_run();
    let site = Site { mechanisms, start, floor, bounds };
    if !site.has_enough_crates() {
        return Ok(Attempt::Done(None));
    }
    let report = &mut Report::new(Standing { job, best }, step_ticks * space.terrain.least_cost, moves);
    let halt = match bounds.area().div_ceil(WORD_BITS as u64) {
        1 => take_turns(&site.room::<1>(), tuning, budget, report),
        2 => take_turns(&site.room::<2>(), tuning, budget, report),
        3..=4 => take_turns(&site.room::<4>(), tuning, budget, report),
        5..=8 => take_turns(&site.room::<8>(), tuning, budget, report),
        _ => take_turns(&site.room::<MOST_WORDS>(), tuning, budget, report),
    };
    match halt {
        Err(Halt::Settled) => Ok(Attempt::Done(best.take())),
        Err(Halt::Limit(limit)) => Err(limit),
        Ok(()) => unreachable!("the exact search leaves nothing out"),
    }
}

/// The player's part of the map.
struct Site<'a> {
    mechanisms: &'a Mechanisms,
    start: Cell,
    floor: BitGrid,
    bounds: Rect,
}

impl Site<'_> {
    /// Whether it has a crate for each of its targets, and each target elsewhere has one on it.
    fn has_enough_crates(&self) -> bool {
        let Mechanisms { crates, targets, .. } = self.mechanisms;
        let is_inside = |cell: &Cell| self.floor.get(*cell);
        targets.cells().all(|target| is_inside(&target) || crates.contains(&target))
            && targets.cells().filter(is_inside).count() <= crates.iter().copied().filter(is_inside).count()
    }

    fn room<const WORDS: usize>(&self) -> Room<WORDS> {
        let (corner, width) = (self.bounds.min, self.bounds.size().x as usize);
        let number = |cell: Cell| (cell.y - corner.y) as usize * width + (cell.x - corner.x) as usize;
        let inside = |cells: &mut dyn Iterator<Item = Cell>| -> Bits<WORDS> {
            cells.filter(|&cell| self.floor.get(cell)).map(number).collect()
        };
        let targets = inside(&mut self.mechanisms.targets.cells());
        let crates = inside(&mut self.mechanisms.crates.iter().copied());
        Room::new(width, inside(&mut self.floor.cells()), targets, crates, number(self.start))
    }
}

/// The floor that is joined to the start, and the box around it, if that fits a board.
fn enclosure(map: &BitGrid, start: Cell) -> Option<(BitGrid, Rect)> {
    let mut floor = BitGrid::new(map.width(), map.height());
    let mut bounds = Rect::from(start);
    let mut open: Vec<Cell> = vec![start];
    floor.set(start, true);
    while let Some(cell) = open.pop() {
        bounds = bounds.join(cell.into());
        if bounds.area() > (MOST_WORDS * WORD_BITS) as u64 || bounds.size().x as usize >= WORD_BITS {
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
