//! Chasers, checked.

use std::sync::Arc;

use crate::error::{AtKey, Result, error};
use crate::grid::Cell;
use crate::level::{Axis, Spec, caps};
use crate::world::ground::places::Places;

#[derive(Clone, Default)]
pub struct Chasers {
    /// In the order of their turns.
    pub all: Vec<Chaser>,
    /// Whether they take a turn before the next action. They take none before a level's first.
    pub are_due: bool,
}

#[derive(Clone)]
pub struct Chaser {
    pub name: Arc<str>,
    pub at: Cell,
    pub steps: u64,
    pub first: Axis,
}

impl Chasers {
    pub(crate) fn new(spec: &Spec, places: &Places<'_>) -> Result<Self> {
        caps::count(spec.chaser.len() as u64, caps::CHASERS, "chasers").at_key("chaser")?;
        if spec.goal.stay && !spec.chaser.is_empty() {
            return Err(error!("a level with chasers cannot have `goal.stay`").at_key("goal.stay"));
        }
        let mut all = Vec::new();
        for (number, table) in spec.chaser.iter().enumerate() {
            let key = |field: &str| format!("chaser[{number}].{field}");
            let cells = places.at_key(&table.at, "the chaser", key("at"))?;
            let Some(at) = cells.first().filter(|_| cells.len() == 1) else {
                let error = error!("a chaser is one cell, and this place has {}", caps::grouped(cells.len()));
                return Err(error.with_help("give each its own [[chaser]] and symbol").at_key(key("at")));
            };
            all.push(Chaser {
                name: table.name.clone().unwrap_or_else(|| format!("chaser[{number}]")).into(),
                at,
                steps: caps::range(table.steps.unwrap_or(1), caps::CHASER_STEPS, key("steps"))?,
                first: table.first,
            });
        }
        Ok(Self { all, are_due: false })
    }

    pub fn on(&self, cell: Cell) -> Option<&Chaser> {
        self.all.iter().find(|chaser| chaser.at == cell)
    }
}
