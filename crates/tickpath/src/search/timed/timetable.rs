//! When one cell is closed. Each period keeps its own list, so unrelated periods are never multiplied out.

use std::collections::BTreeMap;

use crate::world::NEVER;

/// Ticks with both ends included.
type Interval = (u64, u64);

#[derive(Default)]
pub(super) struct Timetable {
    once: Vec<Interval>,
    /// Each period, with the remainders at which the cell is closed.
    cycles: Vec<(u64, Vec<Interval>)>,
}

/// Gathers closing times in any order.
#[derive(Default)]
pub(super) struct Draft(BTreeMap<Option<u64>, Vec<Interval>>);

impl Draft {
    /// Closes the ticks at which `tick + phase`, modulo any period, is in the interval.
    pub fn add(&mut self, (from, to): Interval, period: Option<u64>, phase: u64) {
        let list = self.0.entry(period).or_default();
        let Some(period) = period else {
            return list.extend(
                (to >= phase).then(|| (from.saturating_sub(phase), if to == NEVER { NEVER } else { to - phase })),
            );
        };
        let first = (from + period - phase % period) % period;
        let last = first + (to - from);
        list.push((first, last.min(period - 1)));
        list.extend(last.checked_sub(period).map(|wrapped| (0, wrapped)));
    }

    pub fn finish(self) -> Timetable {
        let mut timetable = Timetable::default();
        for (period, mut list) in self.0 {
            list.sort_unstable();
            list.dedup_by(|next, kept| {
                let touches = next.0 <= kept.1 + 1;
                kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
                touches
            });
            match period {
                None => timetable.once = list,
                Some(period) if list == [(0, period - 1)] => {
                    return Timetable { once: vec![(0, NEVER)], cycles: Vec::new() };
                }
                Some(period) => timetable.cycles.push((period, list)),
            }
        }
        timetable
    }
}

impl Timetable {
    pub fn is_empty(&self) -> bool {
        self.once.is_empty() && self.cycles.is_empty()
    }

    pub fn repeats(&self) -> bool {
        !self.cycles.is_empty()
    }

    /// The first closed interval that has not ended before `tick`. It may have begun before.
    #[inline]
    pub fn next_closed(&self, tick: u64) -> Interval {
        let unended = |list: &[Interval], tick: u64| list.get(list.partition_point(|&(_, to)| to < tick)).copied();
        self.cycles.iter().fold(unended(&self.once, tick).unwrap_or((NEVER, NEVER)), |first, (period, list)| {
            let base = tick - tick % period;
            let (from, to) = unended(list, tick - base).unwrap_or((list[0].0 + period, list[0].1 + period));
            first.min((base + from, base + to))
        })
    }

    pub fn bytes(&self) -> usize {
        100 + 16 * self.once.capacity() + self.cycles.iter().map(|(_, list)| 48 + 16 * list.capacity()).sum::<usize>()
    }
}
