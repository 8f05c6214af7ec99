//! A graph whose links have other lengths, or are gone, so that the search for distances can heed a schedule.

use std::cell::RefCell;

use crate::space::{Links, PoseId};

pub(super) struct Relinked<G, F> {
    graph: G,
    /// In a cell, because a schedule works out its answers as it is asked.
    relink: RefCell<F>,
}

impl<G: Links, F: FnMut(PoseId, u64) -> Option<u64>> Relinked<G, F> {
    /// `relink` is given the pose that a link leads to and its ticks. It gives the new length, or `None` for no link.
    pub fn new(graph: G, relink: F) -> Self {
        Self { graph, relink: relink.into() }
    }
}

impl<G: Links, F: FnMut(PoseId, u64) -> Option<u64>> Links for Relinked<G, F> {
    fn len(&self) -> usize {
        self.graph.len()
    }

    fn each(&self, pose: PoseId, is_wanted: impl Fn(PoseId) -> bool, mut visit: impl FnMut(PoseId, u64)) {
        let mut relink = self.relink.borrow_mut();
        self.graph.each(pose, &is_wanted, |next, ticks| {
            if is_wanted(next)
                && let Some(length) = relink(next, ticks)
            {
                visit(next, length);
            }
        });
    }
}
