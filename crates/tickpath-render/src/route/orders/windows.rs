//! How much earlier and later than in the plan an action may be, among gates, guards and doors.

use rustc_hash::FxHashMap;
use tickpath_model::error::Result;
use tickpath_model::grid::{BitGrid, Cell, Region};
use tickpath_model::meter;
use tickpath_model::world::{Clock, Gate, Motion, NEVER, World};

/// Ticks, with both ends included. One that never ends has `NEVER`.
#[derive(Clone, Copy)]
pub struct Window {
    pub from: u64,
    pub to: u64,
}

impl Window {
    pub const ALWAYS: Self = Self { from: 0, to: NEVER };

    pub fn overlap(self, other: Self) -> Self {
        Self { from: self.from.max(other.from), to: self.to.min(other.to) }
    }
}

/// A time for which a gate or a guard closes a cell: from `first` to `last` of `tick + phase`, modulo any period.
#[derive(Clone, Copy)]
struct Closure {
    first: u64,
    last: u64,
    period: Option<u64>,
    phase: u64,
    since: u64,
}

impl Closure {
    /// The ticks round an open one for which it leaves the cell open.
    fn open_around(self, tick: u64) -> Window {
        let Self { first, last, phase, since, .. } = self;
        let (closed_before, closed_after) = match self.period {
            Some(period) => {
                let place = |tick: u64| (tick + phase) % period;
                let onwards = tick.max(since);
                let is_closed_at_once = (first..=last).contains(&place(onwards));
                let ahead = if is_closed_at_once { 0 } else { (first + period - place(onwards)) % period };
                (tick.checked_sub((place(tick) + period - last) % period), Some(onwards + ahead))
            }
            None if last < tick + phase => (last.checked_sub(phase), None),
            None => (None, Some(first.saturating_sub(phase))),
        };
        Window {
            from: closed_before.filter(|&closed| closed >= since).map_or(0, |closed| closed + 1),
            to: closed_after.map_or(NEVER, |closed| closed.saturating_sub(1)),
        }
    }
}

pub struct Hazards<'a> {
    clock: &'a Clock,
    /// The cells that can be closed, if there are any.
    cells: Option<BitGrid>,
    by_guards: FxHashMap<Cell, Vec<Closure>>,
    /// Filled as cells are asked about.
    by_gates: FxHashMap<Cell, Vec<Closure>>,
}

impl<'a> Hazards<'a> {
    pub fn new(world: &'a World) -> Result<Self> {
        let clock = &world.clock;
        let mut hazards = Self { clock, cells: None, by_guards: FxHashMap::default(), by_gates: FxHashMap::default() };
        if !clock.has_hazards() {
            return Ok(hazards);
        }
        meter::keep(size_of_val(world.terrain.floor().words()))?;
        let cells = hazards.cells.insert(BitGrid::new(world.width(), world.height()));
        clock.gates.iter().for_each(|gate| cells.fill(&gate.cells, true));
        for guard in clock.guards.iter() {
            meter::keep(guard.round.len() * size_of::<Closure>())?;
            for (position, &cell) in guard.round.iter().enumerate() {
                let first = position as u64 * guard.pace;
                let stays = !guard.repeats && position + 1 == guard.round.len();
                let last = if stays { NEVER } else { first + guard.pace - 1 };
                let closure = Closure { first, last, period: guard.period(), phase: guard.phase, since: 0 };
                hazards.by_guards.entry(cell).or_default().push(closure);
                cells.set(cell, true);
            }
        }
        Ok(hazards)
    }

    /// The ticks round an open one for which some cells are all open, if any of them can be closed.
    pub fn open_around(&mut self, offsets: &Region, at: Cell, tick: u64) -> Result<Option<Window>> {
        let Some(cells) = &self.cells else { return Ok(None) };
        let mut window = None;
        for cell in offsets.runs().iter().flat_map(|run| cells.cells_in(run.shifted(at))) {
            let by_gates = self.by_gates.entry(cell).or_insert_with(|| closures_by(&self.clock.gates, cell));
            let by_guards = self.by_guards.get(&cell).map_or(&[][..], Vec::as_slice);
            meter::work((by_gates.len() + by_guards.len()) * size_of::<Closure>())?;
            let open = by_gates.iter().chain(by_guards).map(|closure| closure.open_around(tick));
            window = Some(open.fold(window.unwrap_or(Window::ALWAYS), Window::overlap));
        }
        Ok(window)
    }

    /// As in the rules, a move may begin a tick before the cells that it enters open, and end a tick after those that it
    /// leaves are last open.
    pub fn window_of_move(&mut self, motion: &Motion, at: Cell, begins: u64) -> Result<Option<Window>> {
        let left = self.open_around(&motion.left, at, begins)?;
        let entered = self.open_around(&motion.entered, at, begins + 1)?;
        let windows = [
            left.map(|open| Window { to: NEVER.min(open.to + 1), ..open }),
            entered.map(|open| Window { from: open.from.saturating_sub(1), ..open }),
            self.open_around(&motion.kept, at, begins)?,
            self.open_around(&motion.swept, at, begins)?,
        ];
        Ok(windows.into_iter().flatten().reduce(Window::overlap))
    }

    /// A move that leaves a turning door must begin before that turns on.
    pub fn window_of_doors(&self, motion: &Motion, at: Cell, begins: u64, ends: u64) -> Option<Window> {
        let doors = self.clock.doors.as_ref()?;
        let every = doors.every?;
        let from = begins - begins % every;
        let last_beginning = from + every - 1;
        let leaves_one = motion.left.cells_at(at).any(|cell| doors.at(cell).is_some());
        leaves_one.then_some(Window { from, to: last_beginning + (ends - begins) })
    }
}

fn closures_by(gates: &[Gate], cell: Cell) -> Vec<Closure> {
    meter::note(size_of_val(gates));
    let mut closures = Vec::new();
    for Gate { closed, period, phase, since, .. } in gates.iter().filter(|gate| gate.cells.contains(cell)) {
        let closure = |&(first, last)| Closure { first, last, period: *period, phase: *phase, since: *since };
        closures.extend(closed.iter().map(closure));
    }
    closures
}
