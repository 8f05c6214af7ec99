//! A plan as a table of its steps.

use std::io::{self, Write};

use super::scene::Scene;
use super::table::write_csv;
use tickpath_model::plan::{Plan, Step};

pub(super) const COLUMNS: [&str; 12] =
    ["step", "action", "item", "tick", "seconds", "x", "y", "facing", "x_m", "y_m", "yaw", "collected"];
/// Only a level that reacts has these.
const EFFECT_COLUMNS: [&str; 3] = ["pushed", "paid", "flags"];

pub(super) fn write_empty(output: &mut impl Write) -> io::Result<()> {
    write_csv(output, [COLUMNS])
}

impl Scene {
    /// A row for the start, and one for each step. A fleet's rows begin with the agent's name.
    pub(super) fn write_table(&self, output: &mut impl Write) -> io::Result<()> {
        let own_plan = self.route()?;
        let plans: Vec<(Option<&str>, &Plan)> = match &self.crew {
            Some(crew) => crew.members.iter().map(|member| Some(&*member.name)).zip(&crew.plans).collect(),
            None => own_plan.map(|plan| (None, plan)).into_iter().collect(),
        };
        let agent_column = self.crew.as_ref().map(|_| &"agent");
        let has_effects = own_plan.is_some_and(|plan| !plan.effects.is_empty());
        let effect_columns = if has_effects { &EFFECT_COLUMNS[..] } else { &[] };
        let heading = agent_column.into_iter().chain(&COLUMNS).chain(effect_columns);
        let rows = plans.into_iter().flat_map(|(name, plan)| {
            plan.start_and_steps().enumerate().map(move |(number, step)| {
                let fields = fields(number, step).into_iter().take(COLUMNS.len() + effect_columns.len());
                name.map(String::from).into_iter().chain(fields).collect::<Vec<_>>()
            })
        });
        write_csv(output, [heading.map(ToString::to_string).collect()].into_iter().chain(rows))
    }
}

fn fields(number: usize, step: Step<'_>) -> [String; COLUMNS.len() + EFFECT_COLUMNS.len()] {
    let decimal = |number: Option<f64>| number.map_or_else(String::new, |number| number.to_string());
    [
        number.to_string(),
        step.action().into(),
        step.item().unwrap_or_default().into(),
        step.tick().to_string(),
        decimal(step.seconds()),
        step.at().x.to_string(),
        step.at().y.to_string(),
        step.facing().into(),
        decimal(step.center_m().map(|[x, _]| x)),
        decimal(step.center_m().map(|[_, y]| y)),
        decimal(step.yaw()),
        step.collected().collect::<Vec<_>>().join(";"),
        step.pushed().iter().map(|(from, to)| format!("{from} to {to}")).collect::<Vec<_>>().join(";"),
        step.paid().iter().map(ToString::to_string).collect::<Vec<_>>().join(";"),
        step.flags().collect::<Vec<_>>().join(";"),
    ]
}

impl Scene {
    /// The plan if there is one, unless another tool would be misled by it.
    pub(super) fn route(&self) -> io::Result<Option<&Plan>> {
        match self.misleads {
            Some(why) => Err(super::output::refusal(format!("{why}, so it is no route; write it as a picture"))),
            None => Ok(self.plan.as_ref()),
        }
    }
}
