//! A value that changes with the clock, as a table. The page's script reads the same tables in the same way.

use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Track<T> {
    /// Is added to the tick.
    pub offset: u64,
    pub period: Option<u64>,
    /// When each value begins. If there are none, each lasts a tick, and the last for good.
    pub starts: Vec<u64>,
    pub values: Vec<T>,
}

impl<T: Copy> Track<T> {
    pub fn at(&self, tick: u64) -> T {
        let own = self.period.map_or(tick + self.offset, |period| (tick + self.offset) % period);
        let index =
            if self.starts.is_empty() { own } else { self.starts.partition_point(|&start| start <= own) as u64 - 1 };
        self.values[index.min(self.values.len() as u64 - 1) as usize]
    }
}

impl<T: PartialEq> Track<T> {
    /// It has no value until one is noted for tick 0.
    pub fn empty() -> Self {
        Self { offset: 0, period: None, starts: Vec::new(), values: Vec::new() }
    }

    /// Adds a value that begins later than the others, if it is a change.
    pub fn note(&mut self, start: u64, value: T) {
        if self.values.last() != Some(&value) {
            self.starts.push(start);
            self.values.push(value);
        }
    }
}
