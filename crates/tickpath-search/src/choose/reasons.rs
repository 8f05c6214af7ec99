//! How long to look for the reason why there is no plan. Each of these searches only improves a message.

use std::time::Duration;

/// The checks of the limits for a look at every state of a level that reacts: about a tenth of a second.
pub(crate) const CHECKS_FOR_A_PUZZLE: u64 = 128;
/// Those for a look at every cell that the body can cover under the clock.
pub(crate) const CHECKS_FOR_A_SURVEY: u64 = 1024;
/// Finding the target that the clock keeps the body from only adds a name, so it is not worth a search of a large map.
pub(crate) const CHECKS_FOR_A_NAME: u64 = 64;
/// A search for a culprit may take as long as the proof that there is no plan did, and at least this long.
pub(crate) const LEAST_PATIENCE: Duration = Duration::from_millis(500);
/// The whole hunt may take as long as so many such searches.
pub(crate) const MOST_SLOW_SEARCHES: u32 = 6;

/// Each search of an analysis first gets so many checks, which take about a tenth of a second.
pub(crate) const CHECKS_FOR_A_QUICK_FINDING: u64 = 256;
