//! The problems of the League of Robot Runners, of 2023 and 2024: a JSON file that names a map, the starts and the tasks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::maps::moving_ai;
use crate::text::{self, quoted};
use crate::{attachments, files};
use tickpath_model::error::{Result, error, json_error};
use tickpath_model::grid::{BitGrid, Cell};
use tickpath_model::level::{Agent, Body, Level, Spec, caps};
use tickpath_model::meter;
use tickpath_model::world::{League, Round};

/// Keys of later rounds, whose robots move by other rules.
const LATER_KEYS: [&str; 2] = ["agentCounter", "delayConfig"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a problem of the League of Robot Runners")]
struct Problem {
    map_file: PathBuf,
    agent_file: PathBuf,
    task_file: PathBuf,
    team_size: u64,
    num_tasks_reveal: Option<f64>,
    task_assignment_strategy: Option<String>,
    #[serde(flatten)]
    others: std::collections::BTreeMap<String, IgnoredAny>,
}

pub fn is_problem(text: &str) -> bool {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Keys {
        map_file: Option<IgnoredAny>,
        map: Option<IgnoredAny>,
    }
    let is_only_map_file = |keys| matches!(keys, Keys { map_file: Some(_), map: None });
    text.trim_start().starts_with('{')
        && text.contains("\"mapFile\"")
        && serde_json::from_str(text).map_or_else(|_| !text.contains("\"map\""), is_only_map_file)
}

pub fn read(path: &Path, text: &str) -> Result<Level> {
    let in_the_problem = |error: tickpath_model::error::Error| error.in_file(files::name(path));
    let problem: Problem = serde_json::from_str(text).map_err(|cause| in_the_problem(json_error(&cause, text)))?;
    let (round, revealed) = problem.rules().map_err(in_the_problem)?;
    let folder = path.parent().unwrap_or(path);
    let [map, agents, tasks] =
        [&problem.map_file, &problem.agent_file, &problem.task_file].map(|name| files::beside(folder, name));
    let sheet = parse(&map, moving_ai::read)?;
    let starts = parse(&agents, |text| starts(text, &sheet.floor, problem.team_size as usize))?;
    let most_cells = if round == Round::InTurn { 1 } else { usize::MAX };
    let league = League { round, revealed, tasks: parse(&tasks, |text| rows(text, &sheet.floor, most_cells))? };
    let spec = Spec {
        map: sheet.into(),
        body: Body::new().shape("1x1").step(None).forward(1).turn(1),
        agent: starts.into_iter().map(|at| Agent::new(at).start_facing("east")).collect(),
        league: Some(Arc::new(league)),
        ..Spec::default()
    };
    Ok(Level { read_from: attachments::in_full([path.into(), map, agents, tasks]).into(), ..spec.into() })
}

fn parse<T>(path: &Path, reader: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    reader(&files::read(path)?).map_err(|error| error.in_file(files::name(path)))
}

impl Problem {
    /// Its round, and how many tasks are known for each robot.
    fn rules(&self) -> Result<(Round, f64)> {
        if let Some(key) = LATER_KEYS.iter().find(|&&key| self.others.contains_key(key)) {
            return Err(error!("`{key}` is of a later round").with_help("only those of 2023 and 2024 are read"));
        }
        let round = match self.task_assignment_strategy.as_deref() {
            None => Round::Pool,
            Some("roundrobin") => Round::InTurn,
            Some(other) => {
                let help = "write \"roundrobin\" for the rules of 2023, or leave the key out for those of 2024";
                return Err(error!("the `taskAssignmentStrategy` {} is not known", quoted(other)).with_help(help));
            }
        };
        let robots = caps::range(self.team_size, 1..=caps::AGENTS, "teamSize")?;
        let revealed = self.num_tasks_reveal.unwrap_or(1.0);
        if round == Round::InTurn && revealed.fract() != 0.0 {
            return Err(error!("with \"roundrobin\", `numTasksReveal` is a whole number, not {revealed}"));
        }
        let known = (revealed * robots as f64) as u64;
        if known == 0 {
            return Err(error!("`numTasksReveal` is {revealed}, so no task would ever be known"));
        }
        caps::count(known, caps::SHIFT_JOBS, "tasks that are known at once").map(|()| (round, revealed))
    }
}

fn starts(text: &str, floor: &BitGrid, robots: usize) -> Result<Vec<Cell>> {
    let all = rows(text, floor, 1)?;
    let first =
        all.get(..robots).ok_or_else(|| error!("the file has {} starts, but `teamSize` is {robots}", all.len()));
    Ok(first?.concat())
}

/// A count, and then so many lines of cells. Each cell is its number in reading order.
fn rows(text: &str, floor: &BitGrid, most_cells: usize) -> Result<Vec<Vec<Cell>>> {
    let blame = text::blame_in(text);
    let mut lines = text::lines(text).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let first = lines.next().ok_or_else(|| error!("the file is empty"))?;
    let count = first.parse().ok().filter(|&count: &usize| count > 0);
    let count = count.ok_or_else(|| blame(error!("expected a count above 0, found {}", quoted(first)), first))?;
    let row = |line: &str| {
        let fields = line.split(',').map(str::trim);
        let cells =
            fields.map(|field| cell(field, floor).map_err(|error| blame(error, field))).collect::<Result<Vec<_>>>()?;
        meter::keep(size_of_val(&cells) + size_of_val(&cells[..]))?;
        if cells.len() > most_cells {
            return Err(blame(error!("expected one cell, found {}", cells.len()), line));
        }
        Ok(cells)
    };
    let rows = lines.map(row).collect::<Result<Vec<_>>>()?;
    if rows.len() != count {
        return Err(blame(error!("the count is {count}, but the lines after it are {}", rows.len()), first));
    }
    Ok(rows)
}

fn cell(field: &str, floor: &BitGrid) -> Result<Cell> {
    let (width, height) = (floor.width(), floor.height());
    let number: usize = field.parse().map_err(|_| error!("expected the number of a cell, found {}", quoted(field)))?;
    if number >= width * height {
        return Err(error!("the cell {number} is off the map, which is {width}x{height}"));
    }
    let cell = Cell::new((number % width) as i32, (number / width) as i32);
    if floor.get(cell) { Ok(cell) } else { Err(error!("the cell {number}, at {cell}, is a wall")) }
}
