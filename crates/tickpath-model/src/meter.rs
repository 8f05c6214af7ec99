//! Holds reading, building and drawing to a caller's limits.
//!
//! The meter belongs to the thread, and is passed to no function. So it is charged where the cost arises, and a new kind
//! of part is covered without a thought: regions and bit grids [`note`] their work, every place is counted with [`keep`],
//! and every array of the map's size asks whether it [`fits`]. A stop travels as an ordinary error.
//!
//! With no meter, nothing here fails. Searches have a `Budget` instead.

use std::cell::Cell;
use std::io::{self, Read};

use crate::error::{Result, error};

/// The limits are looked at after each so many bytes of work, which take about a millisecond. So a small level is never
/// stopped, and its errors are always found.
const BYTES_BETWEEN_POLLS: usize = 1 << 20;
/// The memory limit is for searches, so a level's files, map and places count only beyond this.
const FREE_LEVEL_BYTES: usize = 128 << 20;
/// A body below this size takes no time to speak of, and is not counted.
pub const SMALL_BODY_BYTES: usize = 1 << 20;

/// Is given the bytes that count against the memory limit, and says whether the work may go on.
pub type Referee = Box<dyn FnMut(usize) -> bool>;

/// What has been spent under one meter.
#[derive(Clone, Copy)]
struct Tally {
    work_since_poll: usize,
    level_bytes: usize,
    body_bytes: usize,
    picture_bytes: usize,
    is_stopped: bool,
}

impl Tally {
    const NOTHING: Self =
        Self { work_since_poll: 0, level_bytes: 0, body_bytes: 0, picture_bytes: 0, is_stopped: false };

    fn counted_bytes(self) -> usize {
        let of_bodies = if self.body_bytes < SMALL_BODY_BYTES { 0 } else { self.body_bytes };
        self.level_bytes.saturating_sub(FREE_LEVEL_BYTES).saturating_add(of_bodies).saturating_add(self.picture_bytes)
    }
}

thread_local! {
    static TALLY: Cell<Tally> = const { Cell::new(Tally::NOTHING) };
    static REFEREE: Cell<Option<Referee>> = const { Cell::new(None) };
}

/// Puts back the meter that was there before, however the work ends.
struct Outer(Tally, Option<Referee>);

impl Drop for Outer {
    fn drop(&mut self) {
        TALLY.set(self.0);
        REFEREE.set(self.1.take());
    }
}

/// Does some work under a meter of its own.
pub fn run<T>(referee: Option<Referee>, work: impl FnOnce() -> T) -> T {
    let _outer = Outer(TALLY.replace(Tally::NOTHING), REFEREE.replace(referee));
    work()
}

#[inline]
fn add(bytes: usize, to: impl FnOnce(&mut Tally) -> &mut usize) {
    let mut tally = TALLY.get();
    let total = to(&mut tally);
    *total = total.saturating_add(bytes);
    TALLY.set(tally);
}

/// Counts work on so many bytes, in code that cannot fail. The next call that can fail answers for it.
#[inline]
pub fn note(bytes: usize) {
    add(bytes, |tally| &mut tally.work_since_poll);
}

/// Counts work on so many bytes, and fails if a limit has come.
#[inline]
pub fn work(bytes: usize) -> Result<()> {
    note(bytes);
    let tally = TALLY.get();
    if tally.work_since_poll < BYTES_BETWEEN_POLLS && !tally.is_stopped { Ok(()) } else { poll() }
}

/// The same for bytes that the level goes on holding.
pub fn keep(bytes: usize) -> Result<()> {
    add(bytes, |tally| &mut tally.level_bytes);
    work(bytes)
}

/// The same for bytes that a body goes on holding.
pub fn keep_for_body(bytes: usize) -> Result<()> {
    add(bytes, |tally| &mut tally.body_bytes);
    work(bytes)
}

/// The same for bytes that are held only for a while, or that may have been counted before.
pub fn fits(bytes: usize) -> Result<()> {
    let level_bytes = TALLY.get().level_bytes;
    let verdict = keep(bytes);
    TALLY.set(Tally { level_bytes, ..TALLY.get() });
    verdict
}

/// Says how many bytes the picture that is being drawn now holds, for the next look at the limits.
pub fn hold_for_picture(picture_bytes: usize) {
    TALLY.set(Tally { picture_bytes, ..TALLY.get() });
}

/// Looks at the limits now. Once it has failed it always does, so a stop that is taken for another error comes again.
#[cold]
pub fn poll() -> Result<()> {
    let mut tally = Tally { work_since_poll: 0, ..TALLY.get() };
    // It is taken out meanwhile, since the caller's report of progress may build a level too.
    if let Some(mut may_go_on) = REFEREE.take() {
        tally.is_stopped = tally.is_stopped || !may_go_on(tally.counted_bytes());
        REFEREE.set(Some(may_go_on));
    }
    TALLY.set(tally);
    if tally.is_stopped { Err(error!("a limit was reached")) } else { Ok(()) }
}

/// Adds all of a source to `bytes`, within the limits. It may be endless.
pub fn read_to_end(mut source: impl Read, mut bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    loop {
        let count = source.by_ref().take(BYTES_BETWEEN_POLLS as u64).read_to_end(&mut bytes)?;
        keep(count).map_err(io::Error::other)?;
        if count < BYTES_BETWEEN_POLLS {
            return Ok(bytes);
        }
    }
}
