//! The file of a record.

use std::io::{self, Write};
use std::num::NonZeroU64;

use serde::Deserialize;
use serde::ser::{SerializeMap, Serializer};

use super::run::{Counts, Ending, JobRecord, Record};
use crate::error::{Result, error, json_error};
use crate::grid::Cell;
use crate::plan::{Plan, json};

const FORMAT: u64 = 1;

#[derive(Deserialize)]
#[serde(expecting = "a record, as `tickpath simulate --json` prints it")]
struct File<'a> {
    format: Option<u64>,
    robots: Option<usize>,
    #[serde(default)]
    seed: u64,
    ticks: u64,
    finished: Option<usize>,
    backlog: Option<usize>,
    #[serde(default)]
    waiting: Vec<(Cell, NonZeroU64)>,
    jobs: Vec<JobRecord>,
    #[serde(borrow)]
    agents: Vec<json::File<'a>>,
}

impl Record {
    /// Writes the object that `tickpath simulate --json` prints, with no line break.
    pub fn write_json(&self, output: impl Write) -> io::Result<()> {
        let mut serializer = serde_json::Serializer::new(output);
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("format", &FORMAT)?;
        object.serialize_entry("status", self.ending.status())?;
        if self.ending != Ending::Finished {
            object.serialize_entry("message", &self.ending.to_string())?;
        }
        object.serialize_entry("robots", &self.robots())?;
        object.serialize_entry("seed", &self.seed)?;
        object.serialize_entry("ticks", &self.ticks)?;
        self.seconds(self.ticks).map_or(Ok(()), |seconds| object.serialize_entry("seconds", &seconds))?;
        object.serialize_entry("finished", &self.finished())?;
        object.serialize_entry("backlog", &self.backlog())?;
        object.serialize_entry("summary", &self.summary())?;
        object.serialize_entry("waiting", &self.waits)?;
        object.serialize_entry("jobs", &self.jobs)?;
        object.serialize_entry("agents", &self.plan.named_agents())?;
        Ok(SerializeMap::end(object)?)
    }

    /// That object as a text.
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        self.write_json(&mut bytes).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }

    /// Reads all that `tickpath simulate --json` has printed. Such a record has its jobs and its steps, to be verified.
    pub fn all_from_json(json: &str) -> Result<Vec<Self>> {
        let json = json.trim_start_matches('\u{feff}');
        let files: serde_json::Result<Vec<File<'_>>> = serde_json::Deserializer::from_str(json).into_iter().collect();
        let files = files.map_err(|cause| json_error(&cause, json))?;
        if files.is_empty() {
            return Err(error!("the file has no record"));
        }
        files.into_iter().map(File::record).collect()
    }
}

impl File<'_> {
    fn record(self) -> Result<Record> {
        if let Some(other) = self.format.filter(|&format| format != FORMAT) {
            return Err(error!("the record is in format {other}, but this tickpath reads format {FORMAT}"));
        }
        if let Some(robots) = self.robots.filter(|&robots| robots != self.agents.len()) {
            return Err(error!("the record says that it has {robots} robots, but it has {}", self.agents.len()));
        }
        let plan = Plan::read_fleet(self.agents, None)?;
        let stated = Counts { finished: self.finished, backlog: self.backlog };
        let mut waits: Vec<_> = self.waiting.into_iter().map(|(cell, ticks)| (cell, ticks.get())).collect();
        waits.sort_by_key(|&(_, ticks)| std::cmp::Reverse(ticks));
        Ok(Record { stated, waits, ..Record::new(self.seed, self.ticks, self.jobs, plan, Ending::Finished) })
    }
}
