//! The order of many items, or of items that a large body can take from thousands of poses.
//!
//! The map and the clock are boiled down to a table of lower bounds between stops, and the rest is a travelling
//! salesman's problem. Its tours are not plans yet: `timed/by_order` finds the best plan in a given order.
//!
//! ```text
//! the table    measure > leg_table, slopes, whereabouts > precedence, pose_index
//! a good tour  local_search > tour_array, rebuilding;  windows
//! a proof      branching > relaxation > cuts, simplex;  freight, subsets
//! ```

pub(crate) mod branching;
mod cuts;
pub(crate) mod freight;
pub(crate) mod leg_table;
pub(crate) mod local_search;
pub(crate) mod measure;
pub(crate) mod pose_index;
mod precedence;
pub(crate) mod rebuilding;
pub(crate) mod relaxation;
mod simplex;
mod slopes;
pub(crate) mod subsets;
mod tour_array;
pub(crate) mod whereabouts;
pub(crate) mod windows;
