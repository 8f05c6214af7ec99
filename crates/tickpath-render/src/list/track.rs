//! A value that changes with time, as a table. One that repeats is kept for a single period.

use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Track<T> {
    /// Is added to the time.
    #[serde(skip_serializing_if = "is_zero")]
    pub offset: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// When each value begins. If there are none, each lasts for one, and the last for good.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub starts: Vec<u64>,
    pub values: Vec<T>,
    /// A time before which the table does not hold, and the value until then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<(u64, T)>,
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

impl<T: Copy + PartialEq> Track<T> {
    /// It has no value until one is noted for time 0.
    pub fn empty() -> Self {
        Self { offset: 0, period: None, starts: Vec::new(), values: Vec::new(), before: None }
    }

    /// One value and then, from some time on if there is one, another.
    pub fn changing(first: T, change: Option<(usize, T)>) -> Self {
        let Some((time, later)) = change else { return first.into() };
        Self { before: Some((time as u64, first)), ..later.into() }
    }

    /// Adds a value that begins later than the others, if it is a change.
    pub fn note(&mut self, start: u64, value: T) {
        if self.values.last() != Some(&value) {
            self.starts.push(start);
            self.values.push(value);
        }
    }

    pub fn at(&self, time: u64) -> T {
        if let Some((_, value)) = self.before.filter(|&(end, _)| time < end) {
            return value;
        }
        let own = self.period.map_or(time + self.offset, |period| (time + self.offset) % period);
        let index =
            if self.starts.is_empty() { own } else { self.starts.partition_point(|&start| start <= own) as u64 - 1 };
        self.values[index.min(self.values.len() as u64 - 1) as usize]
    }

    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Track<U> {
        Track {
            offset: self.offset,
            period: self.period,
            starts: self.starts.clone(),
            values: self.values.iter().copied().map(&change).collect(),
            before: self.before.map(|(end, value)| (end, change(value))),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.values[..])
    }
}

/// The value for all time.
impl<T: Copy + PartialEq> From<T> for Track<T> {
    fn from(value: T) -> Self {
        Self { values: vec![value], ..Self::empty() }
    }
}

/// The values at the times 0, 1, 2 and so on.
impl<T: Copy + PartialEq> FromIterator<T> for Track<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut track = Self::empty();
        (0..).zip(values).for_each(|(time, value)| track.note(time, value));
        track
    }
}
