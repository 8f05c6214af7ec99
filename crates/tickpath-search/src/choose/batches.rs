//! When a batch of queries shares a search, or threads.

use std::time::Duration;

use tickpath_model::world::World;

/// How a batch of queries chooses between single searches and one of the whole map.
pub struct BatchTuning {
    /// Fewer queries from one start are always searched singly.
    pub least_group: usize,
    /// Single searches are timed for at least this fraction of the whole search's time.
    pub samples_per_search: u32,
}

pub const BATCH: BatchTuning = BatchTuning { least_group: 4, samples_per_search: 8 };

/// What a field takes for each pose, by a flood and by a search of one pose at a time.
const NANOSECONDS_FLOODED: u64 = 3;
const NANOSECONDS_SEARCHED: u64 = 15;

/// About the least time that a field takes.
pub fn time_of_a_field(world: &World) -> Duration {
    let gait = world.gait();
    let poses = world.terrain.floor().bounds().area() * gait.facings.len() as u64;
    let has_equal_moves = gait.moves.iter().all(|motion| motion.ticks_on(1) == gait.moves[0].ticks);
    let is_flooded = has_equal_moves && world.terrain.even_cost().is_some() && !world.clock.has_hazards();
    Duration::from_nanos(poses * if is_flooded { NANOSECONDS_FLOODED } else { NANOSECONDS_SEARCHED })
}

/// Starting threads pays once a batch of queries has this many cells between them.
const CELLS_OF_A_LONG_BATCH: u64 = 1 << 18;

/// Whether so many queries are worth sharing among threads.
pub fn is_long_batch(world: &World, queries: usize) -> bool {
    let cells = world.terrain.floor().bounds().area();
    cells.saturating_mul(queries as u64) > CELLS_OF_A_LONG_BATCH || world.clock.has_hazards()
}
