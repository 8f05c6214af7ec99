//! What a shift's record has to show beside its steps.

use std::collections::BTreeMap;

use tickpath_model::grid::{Cell, Region};
use tickpath_model::level::caps::grouped;
use tickpath_model::plan::{JobRecord, Record};
use tickpath_model::world::Shift;

use crate::list::Chart;

/// A chart of more points is no finer on any screen.
const MOST_POINTS: u64 = 1000;
/// Each grade of heat has up to so many times the waiting of the one below.
const GRADE_FACTOR: u64 = 4;
pub const GRADES: usize = 3;

pub struct ShiftView {
    pub jobs: Vec<JobRecord>,
    /// From the most waiting to the least: the grade, the most that any of its cells has in words, and the cells.
    pub heat: Vec<(usize, String, Region)>,
    pub picks: Region,
    pub drops: Region,
    pub backlog: Chart,
    /// The places with the most waiting, in words.
    pub most_waiting: String,
}

impl ShiftView {
    pub fn new(shift: &Shift, record: &Record) -> Self {
        let jobs = || shift.jobs.iter().chain(shift.streams.iter().map(|stream| &stream.model));
        let cells_of = |skipped: usize, count: usize| -> Region {
            let calls = jobs().flat_map(|job| job.calls.iter().skip(skipped).take(count));
            calls.flat_map(|call| call.spot.at.runs()).copied().collect()
        };
        let (picks, drops) = (cells_of(0, 1), cells_of(1, usize::MAX));
        let (heat, backlog, most_waiting) = (heat(record), backlog(record), record.most_waiting());
        Self { jobs: record.jobs.clone(), heat, picks, drops, backlog, most_waiting }
    }
}

fn heat(record: &Record) -> Vec<(usize, String, Region)> {
    let most = record.waits.first().map_or(1, |&(_, ticks)| ticks);
    let mut by_grade: BTreeMap<usize, (u64, Vec<Cell>)> = BTreeMap::new();
    for &(cell, ticks) in &record.waits {
        let grade = ((most / ticks).ilog(GRADE_FACTOR) as usize).min(GRADES - 1);
        by_grade.entry(grade).or_insert((ticks, Vec::new())).1.push(cell);
    }
    let in_words = |ticks: u64| match record.seconds(ticks) {
        Some(seconds) => format!("{} s", grouped(seconds.ceil() as u64)),
        None => format!("{} ticks", grouped(ticks)),
    };
    by_grade.into_iter().map(|(grade, (ticks, cells))| (grade, in_words(ticks), cells.into_iter().collect())).collect()
}

/// Where many changes fall on one point, the highest stands for them.
fn backlog(record: &Record) -> Chart {
    let (changes, ticks_for_a_point) = (record.backlogs(), record.ticks.div_ceil(MOST_POINTS).max(1));
    let spans = changes.chunk_by(|one, next| one.0 / ticks_for_a_point == next.0 / ticks_for_a_point);
    let mut points = vec![(0, 0)];
    for span in spans {
        points.extend(span.iter().max_by_key(|&&(_, backlog)| backlog));
        points.extend(span.last().filter(|&last| Some(last) != points.last()));
    }
    Chart { name: "backlog", points, last_tick: record.ticks }
}
