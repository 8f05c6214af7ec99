//! Holds the drawing and writing of one output to the meter.

use std::io;

use tickpath_model::meter;

/// An output of fewer bytes takes no time or memory to speak of, so a search that a limit has ended still gets it.
pub(super) const SMALL_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Allowance<'a>(std::marker::PhantomData<&'a ()>);

impl Allowance<'_> {
    pub fn is_spent(&self) -> bool {
        meter::work(0).is_err()
    }

    pub fn holding(&self, bytes: usize) -> &Self {
        meter::hold_for_picture(bytes);
        self
    }

    pub fn spend(&self, bytes: usize) -> io::Result<()> {
        meter::work(bytes).map_err(io::Error::other)
    }

    pub fn check(&self) -> io::Result<()> {
        meter::poll().map_err(io::Error::other)
    }
}

/// All that `write` writes, however long it takes.
pub(super) fn unlimited(write: impl FnOnce(&mut Vec<u8>, &Allowance<'_>) -> io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    meter::run(None, || write(&mut bytes, &Allowance::default()))
        .expect("there is no limit, and memory takes any write");
    bytes
}

/// The same as text.
pub(super) fn unlimited_text(write: impl FnOnce(&mut Vec<u8>, &Allowance<'_>) -> io::Result<()>) -> String {
    String::from_utf8(unlimited(write)).expect("it is written from strings")
}
