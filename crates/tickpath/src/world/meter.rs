//! Lets a caller's limits stop the building of a body, which can have thousands of large moves.

use crate::error::{Result, error};

/// A body below this size takes no time to speak of, and counts as part of the level.
const SMALL_BYTES: usize = 1 << 20;

/// Counts the bytes that a build has taken.
#[derive(Default)]
pub(crate) struct Meter<'a> {
    bytes: usize,
    may_go_on: Option<&'a mut dyn FnMut(usize) -> bool>,
}

impl<'a> Meter<'a> {
    /// Once the build is no longer small, `may_go_on` is asked after each piece, with the bytes so far.
    pub fn new(may_go_on: &'a mut dyn FnMut(usize) -> bool) -> Self {
        Self { bytes: 0, may_go_on: Some(may_go_on) }
    }

    pub(super) fn is_small(&self) -> bool {
        self.bytes < SMALL_BYTES
    }

    pub(super) fn add(&mut self, bytes: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.is_small() { Ok(()) } else { self.poll() }
    }

    /// Asks whether to go on, for work that takes time and little memory.
    pub(super) fn poll(&mut self) -> Result<()> {
        if self.may_go_on.as_mut().is_none_or(|may_go_on| may_go_on(self.bytes)) {
            return Ok(());
        }
        Err(error!("the build was stopped"))
    }
}
