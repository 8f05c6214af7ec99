//! A fleet's plan file, format 1.

use std::io::{self, Write};

use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Serialize};

use super::json::{File, Why};
use super::{FleetOutcome, FleetPlan, Plan};
use crate::error::{Result, error};

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    #[serde(flatten)]
    plan: &'a Plan,
}

impl FleetOutcome {
    /// Writes the object that `tickpath solve --json` prints, with no line break. `input` and `index` say which
    /// level it is for.
    pub fn write_json(&self, output: impl Write, input: &str, index: usize) -> io::Result<()> {
        let mut serializer = serde_json::Serializer::new(output);
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("format", &1)?;
        object.serialize_entry("input", input)?;
        object.serialize_entry("index", &index)?;
        object.serialize_entry("status", self.status())?;
        if let Some(reason) = &self.reason {
            object.serialize_entry("reason", &Why::from(reason))?;
        }
        if let Some(limit) = self.limit {
            object.serialize_entry("limit", &limit.to_string())?;
            object.serialize_entry("lower_bound", &self.lower_bound)?;
        }
        if let Some(plan) = &self.best {
            object.serialize_entry("ticks", &plan.total(self.minimize))?;
            object.serialize_entry("sum", &plan.sum())?;
            object.serialize_entry("makespan", &plan.makespan())?;
            object.serialize_entry(
                "agents",
                &plan.agents().map(|(name, plan)| Named { name, plan }).collect::<Vec<_>>(),
            )?;
        }
        Ok(SerializeMap::end(object)?)
    }

    /// The object that `tickpath solve --json` prints, with an empty `input`.
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        self.write_json(&mut bytes, "", 0).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a fleet's plan, as `tickpath solve --json` prints it")]
struct FleetFile<'a> {
    format: Option<u64>,
    status: Option<String>,
    ticks: Option<u64>,
    sum: Option<u64>,
    makespan: Option<u64>,
    #[serde(borrow)]
    agents: Option<Vec<File<'a>>>,
}

impl FleetPlan {
    /// Reads the plan in one object of `tickpath solve --json`. An agent with no `name` is called by its number.
    pub fn from_json(json: &str) -> Result<Self> {
        let json = json.trim_start_matches('\u{feff}');
        let file: FleetFile<'_> = serde_json::from_str(json).map_err(|cause| crate::error::json_error(&cause, json))?;
        if let Some(other) = file.format.filter(|&format| format != 1) {
            return Err(error!("the plan is in format {other}, but this tickpath reads format 1"));
        }
        let agents = file.agents.ok_or_else(|| match file.status.filter(|status| status != "solved") {
            Some(status) => error!("this result holds no plan: its status is {status:?}"),
            None => error!("a fleet's plan needs `agents`"),
        })?;
        let agent = |(number, mut own): (usize, File<'_>)| {
            let name = own.name.take().unwrap_or_else(|| number.to_string());
            let plan = Plan::try_from(own).map_err(|error| error.about(format_args!("agent {name:?}")))?;
            Ok((name.into(), plan))
        };
        let claims = [("ticks", file.ticks), ("sum", file.sum), ("makespan", file.makespan)];
        let stated = claims.into_iter().filter_map(|(key, ticks)| Some((key, ticks?))).collect();
        Ok(Self { agents: agents.into_iter().enumerate().map(agent).collect::<Result<_>>()?, stated })
    }
}
