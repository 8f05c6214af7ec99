//! Changes that a planner has made to a level's map.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::grid::Cell;

/// What `Planner::update` does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// It becomes a wall.
    Wall,
    /// It becomes floor, at the cost that it last had or was given. If there is none, that is 1.
    Floor,
    /// Its floor costs this much. A wall stays a wall.
    Cost(u64),
}

/// All that a cell is after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub cell: Cell,
    pub is_wall: bool,
    /// For a wall, that of the floor beneath it.
    pub cost: u32,
}

/// The changes that a planner had made at some moment. It is cheap to keep, and later changes do not alter it.
///
/// ```
/// use tickpath::{Change, Level};
///
/// let level = Level::new("@.!");
/// let mut planner = level.planner()?;
/// planner.update([((1, 0), Change::Cost(5))])?;
/// let then = planner.updates();
/// planner.update([((1, 0), Change::Wall)])?;
/// assert_eq!(level.updated(&then).build()?.solve().ticks(), Some(6));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Updates {
    /// Shared with the planner, which only ever adds to its end.
    log: Arc<Mutex<Vec<Edit>>>,
    /// How much of the log there was at this moment.
    len: usize,
}

impl Updates {
    #[doc(hidden)]
    pub fn of(edits: Vec<Edit>) -> Self {
        Self { len: edits.len(), log: Arc::new(Mutex::new(edits)) }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The edits, oldest first.
    #[doc(hidden)]
    pub fn edits(&self) -> Vec<Edit> {
        self.locked()[..self.len].to_vec()
    }

    pub(crate) fn append(&mut self, edits: &[Edit]) {
        let mut log = self.locked();
        debug_assert_eq!(log.len(), self.len, "only the planner's own copy is added to");
        log.extend_from_slice(edits);
        drop(log);
        self.len += edits.len();
    }

    fn locked(&self) -> MutexGuard<'_, Vec<Edit>> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Updates {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Updates").finish_non_exhaustive()
    }
}
