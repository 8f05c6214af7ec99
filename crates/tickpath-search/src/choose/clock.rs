//! What a search keeps of the gates and guards.

use crate::engine::Engine;
use crate::request::Job;
use crate::timed::ZoneTuning;
use tickpath_model::world::Clock;

pub(super) const ZONES: ZoneTuning = ZoneTuning {
    // A clock that repeats this soon gains nothing from zones.
    short_period: 64,
    // Grouping so many takes a tenth of a second.
    most_tiles: 1 << 21,
    // So many guards leave no room between zones.
    most_walked_per_cell: 8,
};

/// The gates and guards that still change. The space has made walls of those that stay shut.
pub(super) fn changing(job: Job<'_>, clock: &Clock) -> Clock {
    let changing = clock.changing_from(job.request.tick);
    if changing.gates.len() + changing.guards.len() < clock.gates.len() + clock.guards.len() {
        Engine::FixedWalls.note_run();
    }
    changing
}
