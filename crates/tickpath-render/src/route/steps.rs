//! A plan as a table of its steps.

use std::io::{self, Write};

use tickpath_model::plan::{Limit, Step};

use super::table::{TableField, write_csv};
use super::{jobs, plan_of};
use crate::scene::Scene;

pub const COLUMNS: [&str; 12] =
    ["step", "action", "item", "tick", "seconds", "x", "y", "facing", "x_m", "y_m", "yaw", "collected"];
/// Only a level that reacts has these.
const EFFECT_COLUMNS: [&str; 3] = ["pushed", "paid", "flags"];
/// Only a level with pieces has this.
const SHIFT_COLUMN: [&str; 1] = ["shifted"];

type Rows<'a> = Box<dyn Iterator<Item = Vec<TableField>> + 'a>;

pub fn write_empty(output: &mut impl Write) -> io::Result<()> {
    write_csv(output, [COLUMNS])
}

pub fn write(output: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let (heading, rows) = scene.table()?;
    let heading: Vec<String> = heading.into_iter().map(String::from).collect();
    let rows = rows.map(|row| row.iter().map(ToString::to_string).collect());
    write_csv(output, [heading].into_iter().chain(rows))
}

impl Scene {
    /// The heading, and the rows of its steps or, for a shift, of its jobs.
    #[doc(hidden)]
    pub fn table(&self) -> io::Result<(Vec<&'static str>, Rows<'_>)> {
        let Some(shift) = &self.findings.shift else { return self.table_of_steps() };
        Ok((jobs::COLUMNS.into(), Box::new(shift.jobs.iter().map(|job| jobs::fields(job, &self.world().scale)))))
    }

    /// A row for the start, and one for each step. A fleet's rows begin with the agent's name.
    fn table_of_steps(&self) -> io::Result<(Vec<&'static str>, Rows<'_>)> {
        let has_effects = plan_of(self)?.is_some_and(|plan| !plan.effects.is_empty());
        let columns = match () {
            () if !self.props.blocks.is_empty() => [&COLUMNS[..], &EFFECT_COLUMNS, &SHIFT_COLUMN].concat(),
            () if has_effects => [&COLUMNS[..], &EFFECT_COLUMNS].concat(),
            () => COLUMNS.into(),
        };
        let width = columns.len();
        let rows = self.actors.iter().flat_map(move |actor| {
            let steps = actor.plan.iter().flat_map(|plan| plan.start_and_steps());
            steps.enumerate().map(move |(number, step)| {
                let name = actor.name.clone().map(TableField::Text);
                name.into_iter().chain(fields(number, step).into_iter().take(width)).collect()
            })
        });
        Ok((self.is_fleet().then_some("agent").into_iter().chain(columns).collect(), Box::new(rows)))
    }

    /// The limit that has left it with only the map, and so its table with no rows.
    #[doc(hidden)]
    pub fn stopped_at(&self) -> Option<Limit> {
        self.stopped_at
    }
}

fn fields(number: usize, step: Step<'_>) -> [TableField; COLUMNS.len() + EFFECT_COLUMNS.len() + SHIFT_COLUMN.len()] {
    use TableField::{Decimal, Text, Whole};
    [
        Whole(number as i64),
        Text(step.action().into()),
        Text(step.item().unwrap_or_default().into()),
        Whole(step.tick() as i64),
        Decimal(step.seconds()),
        Whole(step.at().x.into()),
        Whole(step.at().y.into()),
        Text(step.facing().into()),
        Decimal(step.center_m().map(|[x, _]| x)),
        Decimal(step.center_m().map(|[_, y]| y)),
        Decimal(step.yaw()),
        Text(step.collected().collect::<Vec<_>>().join(";")),
        Text(step.pushed().iter().map(|(from, to)| format!("{from} to {to}")).collect::<Vec<_>>().join(";")),
        Text(step.paid().iter().map(ToString::to_string).collect::<Vec<_>>().join(";")),
        Text(step.flags().collect::<Vec<_>>().join(";")),
        Text(step.shifted().map(|(piece, to)| format!("{piece} to {to}")).unwrap_or_default()),
    ]
}
