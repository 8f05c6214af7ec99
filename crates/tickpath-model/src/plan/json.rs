//! The plan file, format 1.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Deserializer, Serialize};

use super::steps::{Effects, Plan, Row, Stated, Step};
use super::{Analysis, Bypass, Outcome, Reason, ReasonKind};
use crate::error::{Error, Result, error};
use crate::grid::Cell;
use crate::level::Minimize;
use crate::world::{JUMP, RIDE, SLIDE, USUAL_TICKS_IN_A_SECOND};

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Cell>,
    tick: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    late: Option<u64>,
    at: Cell,
    #[serde(borrow)]
    facing: Cow<'a, str>,
    #[serde(default)]
    collected: Vec<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pushed: Option<Vec<(Cell, Cell)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paid: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<Vec<Arc<str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    center_m: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    yaw: Option<f64>,
}

impl<'a> From<Step<'a>> for Entry<'a> {
    fn from(step: Step<'a>) -> Self {
        let Effects { pushed, paid, flags, shifted, is_forced: _ } = step.effects().cloned().unwrap_or_default();
        let (piece, to) = shifted.unzip();
        Self {
            piece,
            to,
            pushed,
            paid,
            flags,
            action: (step.row > 0).then(|| step.action().into()),
            item: step.item().map(Cow::from),
            tick: step.tick(),
            late: Some(step.late()).filter(|&ticks| ticks > 0),
            at: step.at(),
            facing: step.facing().into(),
            collected: step.collected().map(Cow::from).collect(),
            center_m: step.center_m(),
            seconds: step.seconds(),
            yaw: step.seconds().and_then(|_| step.yaw()),
        }
    }
}

struct Steps<'a>(&'a Plan);

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.steps().map(Entry::from))
    }
}

#[derive(Serialize)]
struct Why<'a> {
    kind: String,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agent: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    agents: &'a [String],
}

impl<'a> From<&'a Reason> for Why<'a> {
    fn from(reason: &'a Reason) -> Self {
        Self {
            kind: reason.kind().to_string(),
            message: reason.message(),
            target: reason.target(),
            cell: reason.cell(),
            agent: reason.agents().first().filter(|_| reason.kind() != ReasonKind::Fleet).map(String::as_str),
            agents: reason.agents(),
        }
    }
}

#[derive(Serialize)]
struct Stuck<'a> {
    agent: &'a str,
    at: Cell,
}

#[derive(Serialize)]
struct Agent<'a> {
    name: &'a str,
    #[serde(flatten)]
    plan: &'a Plan,
}

/// The `ticks`, `start` and `steps` of a plan file, or a fleet's `ticks`, `sum`, `makespan` and `agents`.
impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.add_entries(&mut object)?;
        object.end()
    }
}

/// The `part`, and then the keys of its plan.
impl Serialize for Bypass {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("part", self.part())?;
        self.plan().add_entries(&mut object)?;
        object.end()
    }
}

impl<'de> Deserialize<'de> for Plan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        File::deserialize(deserializer)?.try_into().map_err(serde::de::Error::custom)
    }
}

impl Plan {
    pub(super) fn named_agents(&self) -> impl Serialize {
        self.agents().map(|(name, plan)| Agent { name, plan }).collect::<Vec<_>>()
    }

    fn add_entries<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("ticks", &self.ticks())?;
        if let Some(seconds) = self.seconds() {
            object.serialize_entry("seconds", &seconds)?;
            self.metres().map_or(Ok(()), |metres| object.serialize_entry("metres", &metres))?;
        }
        let Some(start) = self.start() else {
            object.serialize_entry("sum", &self.sum())?;
            object.serialize_entry("makespan", &self.makespan())?;
            if let Some((sum, makespan)) = self.sum_seconds().zip(self.makespan_seconds()) {
                object.serialize_entry("sum_seconds", &sum)?;
                object.serialize_entry("makespan_seconds", &makespan)?;
            }
            return object.serialize_entry("agents", &self.named_agents());
        };
        self.lurd().map_or(Ok(()), |letters| object.serialize_entry("lurd", &letters))?;
        object.serialize_entry("start", &Entry::from(start))?;
        object.serialize_entry("steps", &Steps(self))
    }
}

impl Outcome {
    /// Writes the object that `tickpath solve --json` prints, with no line break. `input` and `index` say which
    /// level it is for.
    pub fn write_json(&self, output: impl Write, input: &str, index: usize) -> io::Result<()> {
        let mut serializer = serde_json::Serializer::new(output);
        let mut object = serializer.serialize_map(None)?;
        self.add_entries(&mut object, input, index)?;
        Ok(SerializeMap::end(object)?)
    }

    fn add_entries<M: SerializeMap>(&self, object: &mut M, input: &str, index: usize) -> Result<(), M::Error> {
        object.serialize_entry("format", &1)?;
        object.serialize_entry("input", input)?;
        object.serialize_entry("index", &index)?;
        object.serialize_entry("status", self.status())?;
        match self {
            Self::Solved(_) => {}
            Self::Unreachable(reason) => {
                object.serialize_entry("reason", &Why::from(reason))?;
                if let Some(plan) = reason.nearest() {
                    object.serialize_entry("nearest", plan)?;
                }
            }
            Self::Stopped(stop) => {
                object.serialize_entry("limit", &stop.limit().to_string())?;
                object.serialize_entry("lower_bound", &stop.lower_bound())?;
                let stuck: Vec<_> = stop.stuck().iter().map(|(agent, at)| Stuck { agent, at: *at }).collect();
                if !stuck.is_empty() {
                    object.serialize_entry("stuck", &stuck)?;
                }
            }
        }
        self.best().map_or(Ok(()), |plan| plan.add_entries(object))
    }

    /// The object that `tickpath solve --json` prints, with an empty `input`.
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        self.write_json(&mut bytes, "", 0).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }
}

impl Analysis {
    /// Writes the object that `tickpath analyze --json` prints, with no line break.
    pub fn write_json(&self, output: impl Write, input: &str, index: usize) -> io::Result<()> {
        let mut serializer = serde_json::Serializer::new(output);
        let mut object = serializer.serialize_map(None)?;
        self.outcome.add_entries(&mut object, input, index)?;
        self.plans.map_or(Ok(()), |plans| object.serialize_entry("plans", &plans))?;
        self.needless().map_or(Ok(()), |names| object.serialize_entry("needless", names))?;
        self.dead_end().map_or(Ok(()), |beginning| object.serialize_entry("dead_end", &beginning))?;
        self.bypass().map_or(Ok(()), |bypasses| object.serialize_entry("bypass", bypasses))?;
        self.solutions().map_or(Ok(()), |count| object.serialize_entry("solutions", &count))?;
        self.states().map_or(Ok(()), |count| object.serialize_entry("states", &count))?;
        self.dead_share().map_or(Ok(()), |share| object.serialize_entry("dead_share", &share))?;
        // A stopped outcome has said so already.
        if let Some(limit) = self.limit.filter(|_| !matches!(self.outcome, Outcome::Stopped(_))) {
            object.serialize_entry("limit", &limit.to_string())?;
        }
        Ok(SerializeMap::end(object)?)
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a plan, as `tickpath solve --json` prints it")]
pub(super) struct File<'a> {
    /// That of an agent.
    name: Option<String>,
    #[serde(borrow)]
    agents: Option<Vec<File<'a>>>,
    format: Option<u64>,
    #[serde(default)]
    index: usize,
    status: Option<String>,
    ticks: Option<u64>,
    sum: Option<u64>,
    makespan: Option<u64>,
    lurd: Option<IgnoredAny>,
    #[serde(borrow)]
    start: Option<Entry<'a>>,
    #[serde(borrow)]
    steps: Option<Vec<Entry<'a>>>,
}

impl Plan {
    /// Reads the plan in one object of `tickpath solve --json`. An agent with no `name` is called by its number.
    ///
    /// ```
    /// let world = tickpath::Level::new("@.!").build()?;
    /// let plan = tickpath::Plan::from_json(&world.solve().to_json())?;
    /// assert!(world.verify(&plan).is_ok());
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn from_json(json: &str) -> Result<Self> {
        let json = json.trim_start_matches('\u{feff}');
        serde_json::from_str::<File<'_>>(json).map_err(|cause| crate::error::json_error(&cause, json))?.try_into()
    }

    /// Reads all that `tickpath solve --json` has printed: each plan, with the `index` of its level.
    pub fn all_from_json(json: &str) -> Result<Vec<(usize, Self)>> {
        let files: serde_json::Result<Vec<File<'_>>> = serde_json::Deserializer::from_str(json).into_iter().collect();
        let mut files = files.map_err(|cause| crate::error::json_error(&cause, json))?;
        if files.iter().any(File::has_plan) {
            files.retain(|file| file.has_plan() || file.failure().is_none());
        }
        if files.is_empty() {
            return Err(error!("the plan file is empty"));
        }
        files.into_iter().map(|file| Ok((file.index, file.try_into()?))).collect()
    }
}

impl File<'_> {
    fn has_plan(&self) -> bool {
        self.steps.is_some() || self.agents.is_some()
    }

    /// Its status, if that is a reason to have no plan.
    fn failure(&self) -> Option<&str> {
        self.status.as_deref().filter(|&status| status != "solved")
    }
}

impl TryFrom<File<'_>> for Plan {
    type Error = Error;

    fn try_from(file: File<'_>) -> Result<Self> {
        if let Some(other) = file.format.filter(|&format| format != 1) {
            return Err(error!("the plan is in format {other}, but this tickpath reads format 1"));
        }
        if let Some(status) = file.failure().filter(|_| !file.has_plan()) {
            return Err(error!("this result holds no plan: its status is {status:?}"));
        }
        let stated = Stated { ticks: file.ticks, sum: file.sum, makespan: file.makespan };
        let plan = match (file.agents, file.start, file.steps) {
            (Some(agents), ..) => Self::read_fleet(agents, stated.ticks)?,
            (None, Some(start), Some(steps)) => Self::read_body(start, steps, file.lurd.is_some())?,
            _ => return Err(error!("a plan needs `start` and `steps`, or for a fleet `agents`")),
        };
        Ok(Self { stated, ..plan })
    }
}

impl Plan {
    pub(super) fn read_fleet(files: Vec<File<'_>>, stated_ticks: Option<u64>) -> Result<Self> {
        let mut agents = Vec::new();
        for (number, mut file) in files.into_iter().enumerate() {
            let name = file.name.take().unwrap_or_else(|| number.to_string());
            let plan = match file.agents {
                Some(_) => Err(error!("this is the plan of a fleet, and not of one body")),
                None => Self::try_from(file),
            };
            let plan = plan.map_err(|error| error.about(format_args!("agent {name:?}")))?;
            agents.push((name, plan));
        }
        let mut plan = Self::of_fleet(agents, Minimize::Sum);
        // A file does not say what its level asks for, but its `ticks` show it.
        if stated_ticks == Some(plan.makespan()) && plan.makespan() != plan.sum() {
            plan.minimize = Minimize::Makespan;
        }
        Ok(plan)
    }

    /// In a plan that `has_key_presses`, every move of the floor's is forced.
    fn read_body<'a>(start: Entry<'a>, steps: Vec<Entry<'a>>, has_key_presses: bool) -> Result<Self> {
        let end = steps.last().unwrap_or(&start);
        let has_usual_tick = end.tick > 0
            && end.seconds.is_some_and(|seconds| (seconds * USUAL_TICKS_IN_A_SECOND as f64).round() == end.tick as f64);
        let mut plan = Self { has_usual_tick, ..Self::blank() };
        for (row, entry) in [start].into_iter().chain(steps).enumerate() {
            let action = if row == 0 { Some("start") } else { entry.action.as_deref() };
            let is_forced = has_key_presses && matches!(action, Some(SLIDE | RIDE | JUMP));
            let action = plan.intern(action.ok_or_else(|| error!("step {row} has no `action`"))?);
            let facing = plan.intern(&entry.facing);
            entry.item.iter().for_each(|item| plan.name_next_item(item));
            plan.late.extend(entry.late.map(|ticks| (row, ticks)));
            plan.rows.push(Row { tick: entry.tick, at: entry.at, facing, action });
            let shifted = entry.piece.zip(entry.to);
            let effects = Effects { pushed: entry.pushed, paid: entry.paid, flags: entry.flags, shifted, is_forced };
            if !effects.is_unstated() {
                plan.effects.resize(row, Effects::default());
                plan.effects.push(effects);
            }
            for name in entry.collected {
                let name = plan.intern(&name);
                plan.collected.push((row, name));
            }
        }
        Ok(plan)
    }
}
