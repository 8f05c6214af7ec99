//! The exact time to the goal if only the switches mattered: a table over every spot and every way that the flags stand.
//!
//! Tolls and locks are open in it. So is whatever depends on a plate, or on a flag that the table has no room for.

use crate::budget::{Allowance, Budget, Lease, bytes_of};
use crate::states::graph::backward::{Backward, Distance};
use crate::states::graph::{Graph, NOWHERE, SpotId, SpotLink};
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
    /// The flags after it are `before & kept ^ turned`.
    kept: u32,
    turned: u32,
}

impl FlagLink {
    const NONE: Self = Self { needs_on: 0, needs_off: 0, kept: u32::MAX, turned: 0 };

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
        let ways: u32 = 1 << flags.len();
        let mut links = Vec::new();
        let mut allowance = Allowance::new(budget);
        for id in graph.spot_ids() {
            allowance.step(|| bytes_of(&links))?;
            let own = graph.links_from(id).map(|link| graph.link(link)).filter(|link| link.to != NOWHERE);
            links.extend(own.map(|link| (id, link.to, link.ticks, FlagLink::of(link, id, graph, &flags))));
            links
                .extend(Some(graph.spot(id).twin).filter(|&twin| twin != id).map(|twin| (id, twin, 0, FlagLink::NONE)));
        }
        let spots = graph.spots.len() as u32;
        let arcs = (0..ways).flat_map(|before| {
            let open = links
                .iter()
                .filter(move |(.., own)| before & own.needs_on == own.needs_on && before & own.needs_off == 0);
            open.map(move |&(from, to, ticks, own)| {
                (before * spots + from, (before & own.kept ^ own.turned) * spots + to, ticks)
            })
        });
        let entries = (spots * ways) as usize;
        let lease = budget.lease(entries * size_of::<Distance>())?;
        let goals: Vec<SpotId> = graph.spot_ids().filter(|&id| graph.spot(id).is_goal).collect();
        let ends = (0..ways).flat_map(|way| goals.iter().map(move |goal| way * spots + goal));
        Ok(Self { to_goal: Backward::new(entries, arcs, budget)?.distances(ends, budget)?, flags, _lease: lease })
    }

    #[inline]
    pub fn distance(&self, spot: SpotId, flags: Flags) -> Distance {
        let spots = self.to_goal.len() >> self.flags.len();
        self.to_goal[packed(flags, &self.flags) as usize * spots + spot as usize]
    }
}
