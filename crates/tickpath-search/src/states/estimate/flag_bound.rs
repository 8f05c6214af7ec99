//! The exact time to the goal if only the switches mattered: a table over every spot and every way that the flags stand.
//!
//! Tolls and locks are open in it. So is whatever depends on a plate, or on a flag that the table has no room for.

use crate::budget::{Allowance, Budget, Lease, bytes_of};
use crate::states::graph::backward::{Backward, Distance};
use crate::states::graph::{Graph, SpotId, SpotLink};
use tickpath_model::grid::ones;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Flags, Rules};

/// Under these, only a switch changes a flag.
const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK, Rules::CLOCK, Rules::MECHANISMS]);

pub(super) struct FlagBound {
    flags: Vec<usize>,
    /// By the flags, packed, and then by the spot.
    to_goal: Vec<Distance>,
    _lease: Lease,
}

/// The flags that the table knows.
fn known_flags(graph: &Graph<'_>, most_entries: usize) -> Vec<usize> {
    let circuit = &graph.marks.mechanisms.circuit;
    let asked_for = circuit.barriers.iter().fold(0, |flags, barrier| flags | barrier.on | barrier.off);
    let room = (most_entries / graph.spots.len()).checked_ilog2().unwrap_or(0);
    ones(asked_for & !circuit.held_flags()).take(room as usize).collect()
}

#[inline]
fn packed(all: Flags, known: &[usize]) -> u32 {
    (0..).zip(known).fold(0, |bits, (place, flag)| bits | ((all >> flag) as u32 & 1) << place)
}

/// A link, in packed flags.
#[derive(Clone, Copy)]
struct FlagLink {
    needs_on: u32,
    needs_off: u32,
    kept: u32,
    turned: u32,
}

impl FlagLink {
    const NONE: Self = Self { needs_on: 0, needs_off: 0, kept: u32::MAX, turned: 0 };

    fn is_open(self, flags: u32) -> bool {
        flags & self.needs_on == self.needs_on && flags & self.needs_off == 0
    }

    fn after(self, flags: u32) -> u32 {
        (flags & self.kept) ^ self.turned
    }

    fn of(link: SpotLink, from: SpotId, graph: &Graph<'_>, known: &[usize]) -> Self {
        let opening = graph.needs[link.needs].opening;
        let [from_none, from_all] =
            [0, Flags::MAX].map(|flags| packed(graph.after_switches(flags, from, link.to), known));
        Self {
            needs_on: packed(opening.on, known),
            needs_off: packed(opening.off, known),
            kept: from_none ^ from_all,
            turned: from_none,
        }
    }
}

impl FlagBound {
    /// The entries that the table would have, unless it would tell nothing.
    pub fn size(graph: &Graph<'_>, most_entries: usize) -> Option<usize> {
        let count = known_flags(graph, most_entries).len();
        (count > 0 && TAKES.contains(graph.world.rules())).then(|| graph.spots.len() << count)
    }

    pub fn new(graph: &Graph<'_>, most_entries: usize, budget: &Budget<'_>) -> Result<Self, Limit> {
        let flags = known_flags(graph, most_entries);
        let settings: u32 = 1 << flags.len();
        let mut links = Vec::new();
        let mut allowance = Allowance::new(budget);
        for id in graph.spot_ids() {
            allowance.step(|| bytes_of(&links))?;
            let effect = |link| FlagLink::of(link, id, graph, &flags);
            links.extend(graph.ways_from(id).map(|link| (id, link.to, link.ticks, effect(link))));
            links.extend(graph.twin_of(id).map(|twin| (id, twin, 0, FlagLink::NONE)));
        }
        let spots = graph.spots.len() as u32;
        let entry = move |setting: u32, spot: SpotId| setting * spots + spot;
        let arcs = (0..settings).flat_map(|before| {
            let open = links.iter().filter(move |(.., effect)| effect.is_open(before));
            open.map(move |&(from, to, ticks, effect)| (entry(before, from), entry(effect.after(before), to), ticks))
        });
        let entries = (spots * settings) as usize;
        let lease = budget.lease(entries * size_of::<Distance>())?;
        let goals: Vec<SpotId> = graph.goals().collect();
        let ends = (0..settings).flat_map(|setting| goals.iter().map(move |&goal| entry(setting, goal)));
        Ok(Self { to_goal: Backward::new(entries, arcs, budget)?.distances(ends, budget)?, flags, _lease: lease })
    }

    #[inline]
    pub fn distance(&self, spot: SpotId, flags: Flags) -> Distance {
        let spots = self.to_goal.len() >> self.flags.len();
        self.to_goal[packed(flags, &self.flags) as usize * spots + spot as usize]
    }
}
