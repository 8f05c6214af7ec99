//! Splits the gates and guards that repeat into zones, so that no move touches two of them.
//!
//! Between zones the body can wait for any phase. So within one only its own period matters, and not that of the whole
//! clock, which can overflow any integer.
//!
//! The map is cut into tiles as wide as a move can span. Two cells that one move touches then lie in the same tile or
//! in neighbouring ones, so all that touches such tiles goes into one zone.

use rustc_hash::FxHashMap;

use tickpath_model::grid::{Cell, Rect, Run, lcm};
use tickpath_model::world::{Clock, Gait};

/// Half of a tile's neighbours. The other half find it from their side.
const LATER_NEIGHBOURS: [Cell; 4] = [Cell::new(1, 0), Cell::new(-1, 1), Cell::new(0, 1), Cell::new(1, 1)];

pub(crate) struct ZoneTuning {
    /// A clock whose period is no longer than this is one zone.
    pub short_period: u64,
    /// So is one whose gates and guards touch more tiles than this.
    pub most_tiles: usize,
    /// And one whose guards walk more cells than this for each cell of the map.
    pub most_walked_per_cell: u64,
}

/// For each gate and then each guard, the period of its zone.
pub(super) struct ClockZones {
    periods: Vec<u64>,
    gates: usize,
}

impl ClockZones {
    pub fn new(clock: &Clock, gait: &Gait, map_cells: u64, tuning: &ZoneTuning) -> Self {
        let gate_periods = clock.gates.iter().map(|gate| gate.period);
        let own: Vec<Option<u64>> = gate_periods.chain(clock.guards.iter().map(|guard| guard.period())).collect();
        let whole = clock.period();
        let needs_zones = whole > tuning.short_period && own.iter().flatten().any(|&period| period != whole);
        let walked: u64 = clock.guards.iter().map(|guard| guard.round.len() as u64).sum();
        let is_crowded = walked > tuning.most_walked_per_cell * map_cells;
        let groups = (needs_zones && !is_crowded).then(|| group(clock, tile_side(gait), tuning.most_tiles)).flatten();
        let Some(mut groups) = groups else {
            return Self { periods: vec![whole; own.len()], gates: clock.gates.len() };
        };

        let mut of_leader = vec![clock.door_period(); own.len()];
        for (hazard, period) in own.iter().enumerate() {
            let leader = groups.leader(hazard);
            of_leader[leader] = lcm(of_leader[leader], period.unwrap_or(1));
        }
        let periods = (0..own.len()).map(|hazard| of_leader[groups.leader(hazard)]).collect();
        Self { periods, gates: clock.gates.len() }
    }

    pub fn period_at_gate(&self, gate: u32) -> u64 {
        self.periods[gate as usize]
    }

    pub fn period_at_guard(&self, guard: u32) -> u64 {
        self.periods[self.gates + guard as usize]
    }
}

/// The farthest apart, along either axis, that two cells of one pose or move can be.
fn tile_side(gait: &Gait) -> i32 {
    let of_moves = gait.moves.iter().filter_map(|motion| motion.footprint().bounds()).map(Rect::size);
    let sizes = of_moves.chain(gait.facings.iter().map(|facing| facing.size));
    sizes.map(|size| size.chebyshev() - 1).fold(1, i32::max)
}

/// Returns `None` if that would take too long.
fn group(clock: &Clock, side: i32, most_tiles: usize) -> Option<DisjointSets> {
    let mut groups = DisjointSets((0..clock.gates.len() + clock.guards.len()).collect());
    let mut owners: FxHashMap<Cell, usize> = FxHashMap::default();
    let mut tiles_left = most_tiles;
    let mut claim = |hazard: usize, run: Run| {
        for x in run.from / side..=(run.to - 1) / side {
            tiles_left = tiles_left.checked_sub(1)?;
            let owner = *owners.entry(Cell::new(x, run.y / side)).or_insert(hazard);
            groups.join(owner, hazard);
        }
        Some(())
    };
    for (hazard, gate) in clock.gates.iter().enumerate().filter(|(_, gate)| gate.period.is_some()) {
        gate.cells.runs().iter().try_for_each(|&run| claim(hazard, run))?;
    }
    for (hazard, guard) in (clock.gates.len()..).zip(clock.guards.iter()).filter(|(_, guard)| guard.repeats) {
        guard.round.iter().try_for_each(|&cell| claim(hazard, cell.into()))?;
    }
    for (&tile, &owner) in &owners {
        for &other in LATER_NEIGHBOURS.iter().filter_map(|&offset| owners.get(&(tile + offset))) {
            groups.join(owner, other);
        }
    }
    Some(groups)
}

/// Disjoint sets. Each member points towards the leader of its set.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let leader = self.leader(one);
        let follower = self.leader(other);
        self.0[follower] = leader;
    }
}
