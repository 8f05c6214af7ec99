//! A plan as a table of its steps.

use std::io::{self, Write};

use tickpath_model::plan::Step;

use super::plan_of;
use super::table::write_csv;
use crate::scene::Scene;

pub const COLUMNS: [&str; 12] =
    ["step", "action", "item", "tick", "seconds", "x", "y", "facing", "x_m", "y_m", "yaw", "collected"];
/// Only a level that reacts has these.
const EFFECT_COLUMNS: [&str; 3] = ["pushed", "paid", "flags"];
/// Only a level with pieces has this.
const SHIFT_COLUMN: [&str; 1] = ["shifted"];

pub fn write_empty(output: &mut impl Write) -> io::Result<()> {
    write_csv(output, [COLUMNS])
}

/// A row for the start, and one for each step. A fleet's rows begin with the agent's name.
pub fn write(output: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let has_effects = plan_of(scene)?.is_some_and(|plan| !plan.effects.is_empty());
    let effect_columns = match () {
        () if !scene.props.blocks.is_empty() => [&EFFECT_COLUMNS[..], &SHIFT_COLUMN].concat(),
        () if has_effects => EFFECT_COLUMNS.into(),
        () => Vec::new(),
    };
    let heading = scene.is_fleet().then_some(&"agent").into_iter().chain(&COLUMNS).chain(&effect_columns);
    let rows = scene.actors.iter().flat_map(|actor| {
        let steps = actor.plan.iter().flat_map(|plan| plan.start_and_steps());
        steps.enumerate().map(|(number, step)| {
            let fields = fields(number, step).into_iter().take(COLUMNS.len() + effect_columns.len());
            actor.name.clone().into_iter().chain(fields).collect::<Vec<_>>()
        })
    });
    write_csv(output, [heading.map(ToString::to_string).collect()].into_iter().chain(rows))
}

fn fields(number: usize, step: Step<'_>) -> [String; COLUMNS.len() + EFFECT_COLUMNS.len() + SHIFT_COLUMN.len()] {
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
        step.shifted().map(|(piece, to)| format!("{piece} to {to}")).unwrap_or_default(),
    ]
}
