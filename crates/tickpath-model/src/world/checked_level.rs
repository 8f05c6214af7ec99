//! The [`World`] itself: the checked parts of a level, held together.

use std::sync::{Arc, LazyLock};

use super::body::compiled::Body;
use super::body::facing::FacingSet;
use super::body::gait::Gait;
use super::body::motion::Motion;
use super::ground::places::on_map;
use super::ground::scale::Scale;
use super::ground::terrain::Terrain;
use super::task::{Goal, Pose};
use crate::error::Result;
use crate::grid::Cell;
use crate::level::{Cover, caps};
use crate::rules::clock::timetable::Clock;
use crate::rules::items::checked::Items;
use crate::rules::items::item::Item;
use crate::rules::mechanisms::Mechanisms;

/// One body, with its map, its clock and its task. It is cheap to clone, and can be shared across threads.
#[derive(Clone)]
pub struct World {
    pub name: Option<String>,
    pub terrain: Terrain,
    pub body: Arc<Body>,
    pub clock: Clock,
    pub items: Arc<Items>,
    /// There are none unless the level reacts.
    pub mechanisms: Option<Arc<Mechanisms>>,
    pub start: Pose,
    pub start_tick: u64,
    /// False for a level that was only built to be described or queried.
    pub has_start: bool,
    pub goal: Goal,
    /// If so, it collects the ends of jobs that it is given, its moves may be late, and its plan is cut off at any tick.
    pub is_in_a_shift: bool,
    /// With none, a query's goal brings its own.
    pub stated_cover: Option<Cover>,
    /// The facings that something asks for by name, so that no like facing can stand in for them.
    pub told_apart: FacingSet,
    pub scale: Arc<Scale>,
    /// As in the level.
    pub read_from: Arc<[std::path::PathBuf]>,
}

impl World {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.terrain.floor().width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.terrain.floor().height()
    }

    /// Whether a cell is a wall, or off the map.
    pub fn is_wall(&self, cell: impl Into<Cell>) -> bool {
        self.terrain.is_wall(cell.into())
    }

    /// Whether a gate, a guard or what a guard sees closes a cell at a tick.
    pub fn is_closed(&self, cell: impl Into<Cell>, tick: u64) -> bool {
        self.clock.closer(cell.into(), tick.min(caps::LAST_TICK)).is_some()
    }

    /// The cells that the body covers in a pose, such as that of a `Step`, in reading order.
    ///
    /// ```
    /// let world = tickpath::Level::new("@@.\n..!").build()?;
    /// assert_eq!(world.cells((1, 0), "south")?, [(1, 0).into(), (1, 1).into()]);
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn cells(&self, at: impl Into<Cell>, facing: &str) -> Result<Vec<Cell>> {
        let at = on_map(self.terrain.floor(), at.into(), "the pose")?;
        Ok(self.covered(Pose { at, facing: self.body.facing_named(facing)? }).collect())
    }

    /// The body as the engines see it.
    pub fn gait(&self) -> Arc<Gait> {
        let Mechanisms { circuit, tokens, chasers, .. } = self.mechanisms_or_none();
        // A turn on the spot is no mere wait if it can pay a toll, or if chasers take a turn for each action.
        let counts = |motion: &Motion| {
            motion.by == Cell::default() && (!chasers.all.is_empty() || !(tokens.is_empty() || motion.swept.is_empty()))
        };
        let apart = if self.reacts() && self.body.moves.iter().any(counts) { FacingSet::ALL } else { self.told_apart };
        self.body.gait(circuit.switches.iter().filter_map(|switch| switch.facing).fold(apart, FacingSet::with))
    }

    /// The world with no goal, and with every item optional and weightless.
    pub fn with_nothing_to_do(&self) -> Self {
        let all = self.items.all.iter().map(|item| Item { required: false, load: 0, ..item.clone() }).collect();
        let items = Arc::new(Items { all, locks: self.items.locks.clone(), room: self.items.room });
        let world = self.with_mechanisms(Mechanisms::drop_goals);
        Self { items, goal: Goal::default(), ..world }
    }

    /// The world with no gates, guards or doors.
    pub fn without_clock(&self) -> Self {
        Self { clock: Clock::default(), ..self.clone() }
    }

    /// The world with a change to its mechanisms, if it has any.
    pub fn with_mechanisms(&self, change: impl FnOnce(&mut Mechanisms)) -> Self {
        let mut world = self.clone();
        world.mechanisms.as_mut().map(Arc::make_mut).map(change);
        world
    }

    /// Its mechanisms, which are empty unless it reacts.
    pub fn mechanisms_or_none(&self) -> &Mechanisms {
        static NONE: LazyLock<Mechanisms> = LazyLock::new(Mechanisms::default);
        self.mechanisms.as_deref().unwrap_or(&NONE)
    }

    /// Whether it has ice, belts, portals, switches, tokens, crates, crumbling floor, pieces or chasers.
    pub fn reacts(&self) -> bool {
        self.mechanisms.is_some()
    }

    /// The cells that the body covers in a pose.
    pub fn covered(&self, pose: Pose) -> impl Iterator<Item = Cell> + '_ {
        self.body.facings[pose.facing].shape.cells_at(pose.at)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut world = f.debug_struct("World");
        world.field("name", &self.name).field("width", &self.width()).field("height", &self.height());
        world.finish_non_exhaustive()
    }
}
