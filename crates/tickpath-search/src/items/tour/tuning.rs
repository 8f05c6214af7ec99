//! The thresholds of a tour. `choose` gives their values, and the reasons for them.

pub(crate) struct TourTuning {
    /// With more sites than this, the tour declines.
    pub most_sites: usize,
    /// It also declines with more than this for each set of items.
    pub sites_for_each_set: usize,
    /// The states that the first pass expands for each number of items held.
    pub first_width: usize,
    /// Each pass is this many times as wide as the one before.
    pub widening: usize,
    /// The most entries in a table of every set, and the most rows of legs that it may need.
    pub most_entries: u64,
    pub most_rows: u64,
    /// Up to this period of the doors, the legs of one phase are used to bound those of the others.
    pub short_period: u64,
    /// From this many items, every phase of a short period is searched at the outset.
    pub many_items: u32,
    /// A search that only gives bounds ends before it has reached one in so many of its targets.
    pub targets_per_spare: usize,
    /// The first searches run on several threads if they have more cells than this between them.
    pub cells_worth_threads: usize,
}
