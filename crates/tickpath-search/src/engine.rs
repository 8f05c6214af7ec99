//! The names of the engines, and the switches by which tests force them and benchmarks turn them off.

use std::sync::LazyLock;

/// The parts that can stand in for one another. `choose` picks among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    /// A graph of the walls' corners, for a long run of queries.
    Corners,
    Jump,
    /// Proves that a goal is walled in, by a short search backwards.
    Pocket,
    Trickle,
    Sweep,
    Wave,
    /// Floods with a few slow cells ignored, and then avoided.
    RoundSlowCells,
    /// A short try of best-first search, before those for floor costs.
    HeadStart,
    /// Dijkstra's search over tiles, for a body that only steps four ways.
    Tiles,
    /// Dijkstra's search with a bucket for each tick.
    Buckets,
    /// The pose search of last resort. It cannot be switched off.
    BestFirst,
    /// Pose searches, joined by a tour if there are items.
    Legs,
    /// The bound on what is left to do from a table of all item sets.
    Table,
    /// The same from spanning trees, where there is no table. It cannot be switched off.
    Tree,
    /// A flat table of every set of items, where doors turn.
    EverySet,
    TickPlanes,
    /// Takes gates and guards that never open for walls. It cannot be switched off.
    FixedWalls,
    /// Tries the plans that ignore the gates and guards, and that keep off their cells.
    Bypass,
    /// Floods the way to the first gate or guard.
    Rim,
    /// Chooses orders of the items without the clock, and times each with it.
    Orders,
    /// Lists those orders by branch and cut. It is part of `Orders`.
    Branching,
    /// Lets their bound see when the goal and the items can be reached.
    Openings,
    /// Reorders a tour to suit that. It is part of `Openings`.
    Windows,
    /// A first, short search of safe intervals that is guided by geometry alone.
    Glance,
    /// A first search of every order, with one stop for each item, where searches of the map are dear.
    Coarse,
    /// The search of last resort. It cannot be switched off.
    Intervals,
    /// Bit boards, for one cell that pushes crates and does nothing else.
    Pushes,
    /// Greedy searches for a first plan, where its exact search takes long. It is part of `Pushes`.
    Packing,
    /// Shortens that plan, by searches of what is near it. It is part of `Packing`.
    Vicinity,
    /// Scans of bits, for a body that steps on ice and does nothing else.
    Glides,
    /// Tables of moves, for a small board of pieces.
    Blocks,
    /// Lets the search of a level that reacts go from one switch, token or barrier straight to the next.
    Walks,
    /// The same from one push to the next, in a small room.
    Strolls,
    /// Lets its estimate see the switches.
    FlagTable,
    /// Lets it see the plates and the holes that crates must go to.
    Demands,
    /// Lets it see the tolls and the crumbled cells as they stand.
    Ground,
    /// Tries the level without its crates and pieces, and the plans that move none, where those are only in the way.
    Crateless,
    /// Routes a sparse fleet by geometry alone, in case that is enough.
    FleetGlance,
    /// Goes on by geometry to the end, where there is no room to measure the map for each agent.
    Unmeasured,
    /// Routes an agent in one order of its items, where they are many. The proofs still see every order.
    OneOrder,
    /// A first plan for a fleet of single cells, with all agents moving at once.
    Crowd,
    /// Routes that crowd again, one agent after another, where there is room.
    SecondStart,
    /// Gives agents that share a goal area a cell each, for a bound and a first plan.
    Assignment,
    /// Plans small groups of a fleet again.
    Improver,
    /// Conflict-based search, for the proof of a fleet's plan.
    Conflicts,
    /// The search of a few agents at once, for the same.
    Joint,
    /// That search for each two agents that meet, for a bound.
    Pairs,
}

/// Only a build that was made with this variable set reads `TICKPATH_OFF`. `scripts/engines` makes one.
const HAS_SWITCHES: bool = option_env!("TICKPATH_SWITCHES").is_some();

static SWITCHED_OFF: LazyLock<String> = LazyLock::new(|| std::env::var("TICKPATH_OFF").unwrap_or_default());

impl Engine {
    /// Whether to try an engine. `suits` says whether it is likely to be the fastest here.
    #[inline]
    pub(crate) fn is_chosen(self, suits: impl FnOnce() -> bool) -> bool {
        #[cfg(feature = "forcing")]
        if let Some(allowed) = forcing::ALLOWED.get() {
            return allowed.contains(&self);
        }
        if HAS_SWITCHES && SWITCHED_OFF.split_terminator(',').any(|name| name == format!("{self:?}")) {
            return false;
        }
        suits()
    }

    /// Whether to try an engine that suits every question that it takes on.
    #[inline]
    pub(crate) fn is_on(self) -> bool {
        self.is_chosen(|| true)
    }

    /// Whether a test wants an engine run even where a threshold would pass it over.
    #[inline]
    pub(crate) fn is_forced(self) -> bool {
        self.is_chosen(|| false)
    }

    /// Counts a run that did the engine's job, so that a test can tell that the engine it forced was not passed over.
    #[inline]
    pub(crate) fn note_run(self) {
        #[cfg(feature = "forcing")]
        forcing::RUNS.with_borrow_mut(|runs| *runs.entry(self).or_default() += 1);
    }
}

#[cfg(feature = "forcing")]
pub mod forcing {
    use std::cell::{Cell, RefCell};
    use std::collections::BTreeMap;

    use super::Engine;

    thread_local! {
        /// The engines that a test allows. They are then used whether or not they suit the level.
        pub static ALLOWED: Cell<Option<&'static [Engine]>> = const { Cell::new(None) };
        /// How often each engine has run on this thread.
        pub static RUNS: RefCell<BTreeMap<Engine, u64>> = RefCell::default();
    }
}
