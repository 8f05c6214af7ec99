//! A rink: a body that takes four equal steps, and ice, with no other rule.
//!
//! Dijkstra's search goes from stop to stop. A slide is a scan for the next bit that is not ice, in a row of the map or
//! of its transpose:
//!
//! ```text
//!     @ ~ ~ ~ # ~ .      the map
//!     1 1 1 1 0 1 0      where the body fits and is wholly on ice. It stops on the first 0 if it fits there, or before it
//! ```

use crate::budget::{Allowance, Limit, bytes_of};
use crate::engine::Engine;
use crate::request::{Act, Attempt, Found, Job, Route, Want};
use crate::space::{Parts, equal_steps, move_masks};
use crate::store::{Rows, WORD_BITS, Wheel};
use tickpath_model::grid::{BitGrid, Cell, Direction, Region};
use tickpath_model::world::{Pose, Rules};

const TAKES: Rules = Rules::of(&[Rules::EFFECTS, Rules::ICE, Rules::TRIP, Rules::AVOIDED_CELLS]);
/// There is a bucket for each tick of the longest slide.
const MOST_BUCKETS: u64 = 1 << 20;

/// The map by rows, or by columns.
struct Lines {
    fits: Rows,
    /// Where the body slides on.
    ice: Rows,
}

/// Where the body comes to rest. It came along a row if `axis` is 0, and along a column if it is 1.
#[derive(Clone, Copy, Default)]
struct Stop {
    /// Its x and y.
    at: [u16; 2],
    /// The number of the stop before, above the bit of the axis.
    parent_and_axis: u32,
}

impl Stop {
    #[inline(always)]
    fn axis(self) -> usize {
        (self.parent_and_axis & 1) as usize
    }

    fn cell(self) -> Cell {
        Cell::new(self.at[0].into(), self.at[1].into())
    }
}

impl Lines {
    fn of(fits: &BitGrid, ice: &BitGrid) -> Self {
        Self { fits: Rows::of(fits), ice: Rows::of(ice) }
    }

    /// The cells that a step carries the body, either way along a line. They are none if it is blocked.
    #[inline(always)]
    fn glides(&self, along: u16, line: u16) -> [usize; 2] {
        let bit = self.ice.bit(along.into(), line.into());
        let (rising, falling) = (self.ice.run(bit, true), self.ice.run(bit, false));
        [rising + usize::from(self.fits.get(bit + rising + 1)), falling + usize::from(self.fits.get(bit - falling - 1))]
    }
}

pub(crate) fn solve(job: Job<'_>, parts: &Parts) -> Result<Attempt<Option<Found>>, Limit> {
    let Job { space, request, budget } = job;
    let (facing, slide_ticks) = (request.start.facing, parts.floor.rules().slide_ticks);
    let is_valid =
        TAKES.contains(request.rules) && slide_ticks * space.bounds().size().chebyshev() as u64 <= MOST_BUCKETS;
    let ice = parts.floor.cells_of(Act::Slide(0)).filter(|_| is_valid);
    let Some((ice, (step_ticks, moves))) =
        ice.zip(equal_steps(&space.gait, facing)).filter(|(_, own)| own.0 <= MOST_BUCKETS)
    else {
        return Ok(Attempt::NotForMe);
    };
    Engine::Glides.note_run();
    let board = space.open_board(budget)?;
    let (layout, cost) = (board.layout, space.terrain.least_cost);
    let _lease = budget.lease(layout.bytes(space.gait.clearings.len() + 6))?;
    let mut on_ice = move_masks(&space.gait, ice, Cell::default(), &Region::default(), layout, budget)?;
    let on_ice = &mut on_ice[facing * layout.len..][..layout.len];
    layout.erode(on_ice, board.fit(facing), [Cell::default()].into_iter());
    let (fits, on_ice) = (layout.export(board.fit(facing)), layout.export(on_ice));
    let rink = [Lines::of(&fits, &on_ice), Lines::of(&fits.transposed(), &on_ice.transposed())];
    let Some((ticks, stops)) = search(job, &rink, step_ticks, slide_ticks)? else { return Ok(Attempt::Done(None)) };
    let mut route = Route::default();
    for pair in stops.windows(2).filter(|_| request.want != Want::Ticks) {
        let by = pair[1] - pair[0];
        let motion = moves[Direction::of(by).expect("a slide is straight") as usize];
        route.acts.push(Act::Move(motion));
        route.acts.extend(std::iter::repeat_n(Act::Slide(motion), by.manhattan() as usize - 1));
    }
    Ok(Attempt::Done(Some(Found { ticks: ticks * cost, route })))
}

/// The ticks of a fastest way on floor that costs 1, and its stops.
fn search(
    job: Job<'_>,
    rink: &[Lines; 2],
    step_ticks: u64,
    slide_ticks: u64,
) -> Result<Option<(u64, Vec<Cell>)>, Limit> {
    let Pose { at: start, facing } = job.request.start;
    let mut wheel = Wheel::default();
    wheel.reset((step_ticks + slide_ticks * job.space.bounds().size().chebyshev() as u64) as usize);
    wheel.pusher()(0, Stop { at: [start.x as u16, start.y as u16], parent_and_axis: 0 });
    let mut is_seen = vec![0_u64; rink[0].fits.word_count()];
    let (mut settled, mut front) = (Vec::<Stop>::new(), Vec::new());
    let mut allowance = Allowance::new(job.budget);
    while let Some(now) = wheel.take_earliest(&mut front) {
        keep_unseen(&mut front, &mut is_seen, &rink[0].fits);
        if front.is_empty() {
            continue;
        }
        job.budget.score.raise_bound(now * job.space.terrain.least_cost);
        job.request.check_ticks(now * job.space.terrain.least_cost)?;
        let first = settled.len();
        settled.extend_from_slice(&front);
        if let Some(end) = front.iter().position(|stop| job.request.goal.contains(Pose { at: stop.cell(), facing })) {
            let before = |&own: &usize| (own > 0).then(|| settled[own].parent_and_axis as usize >> 1);
            let backwards: Vec<usize> = std::iter::successors(Some(first + end), before).collect();
            return Ok(Some((now, backwards.into_iter().rev().map(|own| settled[own].cell()).collect())));
        }
        let mut push = wheel.pusher();
        for (parent, &stop) in (first as u32..).zip(&front) {
            // The queue holds about as much again.
            allowance.step(|| 2 * bytes_of(&settled))?;
            // On ice, the body has a wall ahead, and to go back would only repeat what the stop before could do.
            let can_go_on = parent == 0 || !rink[0].ice.get(rink[0].ice.bit(stop.at[0].into(), stop.at[1].into()));
            for axis in [1 - stop.axis(), stop.axis()].into_iter().take(1 + usize::from(can_go_on)) {
                let (along, line) = (stop.at[axis], stop.at[1 - axis]);
                let [rising, falling] = rink[axis].glides(along, line);
                // A step that is blocked ends where it began, and is dropped as seen.
                for (cells, end) in [(rising, along + rising as u16), (falling, along - falling as u16)] {
                    let at = if axis == 0 { [end, line] } else { [line, end] };
                    let ticks = step_ticks + slide_ticks * cells.saturating_sub(1) as u64;
                    push(now + ticks, Stop { at, parent_and_axis: parent << 1 | axis as u32 });
                }
            }
        }
    }
    Ok(None)
}

/// Whether a stop has been seen is hard to predict, so each is written either way, without a branch.
fn keep_unseen(stops: &mut Vec<Stop>, is_seen: &mut [u64], rows: &Rows) {
    let mut count = 0;
    for place in 0..stops.len() {
        let stop = stops[place];
        let bit = rows.bit(stop.at[0].into(), stop.at[1].into());
        let word = &mut is_seen[bit / WORD_BITS];
        stops[count] = stop;
        count += (!*word >> (bit % WORD_BITS) & 1) as usize;
        *word |= 1 << (bit % WORD_BITS);
    }
    stops.truncate(count);
}
