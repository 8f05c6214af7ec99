//! Where a board's masks have changed, so that a search which keeps a copy of them can catch up.

use tickpath_model::grid::Rect;

/// A copy that is further behind than this is made afresh.
const MOST_ENTRIES: usize = 1 << 12;

/// A moment in a board's life. The default is its making.
#[derive(Clone, Copy, Default)]
pub(crate) struct Revision(u64);

#[derive(Default)]
pub(crate) struct Journal {
    /// The entries that came before these.
    forgotten: u64,
    places: Vec<Rect>,
}

impl Journal {
    pub(super) fn note(&mut self, places: Rect) {
        if self.places.len() == MOST_ENTRIES {
            self.forgotten += self.places.drain(..MOST_ENTRIES / 2).len() as u64;
        }
        self.places.push(places);
    }

    pub fn now(&self) -> Revision {
        Revision(self.forgotten + self.places.len() as u64)
    }

    /// The places that have changed since a moment, unless that is too long ago.
    pub fn since(&self, then: Revision) -> Option<&[Rect]> {
        Some(&self.places[then.0.checked_sub(self.forgotten)? as usize..])
    }
}
