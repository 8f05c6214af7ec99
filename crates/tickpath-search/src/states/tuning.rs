//! The thresholds of the search over whole states. `choose` gives their values, and the reasons for them.

pub(crate) struct StateTuning {
    pub short_period: u64,
    pub first_checks: u64,
    pub most_easier_clocks: usize,
    pub most_item_tables: usize,
    pub most_item_entries: usize,
    pub most_flag_entries: usize,
    pub flag_entries_per_state: usize,
    pub walk_sources_per_pass: usize,
}
