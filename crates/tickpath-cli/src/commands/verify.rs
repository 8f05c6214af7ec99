//! `tickpath verify`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use tickpath::{Error, Level, Output, Plan, World};

use crate::flags::{LevelFlags, LimitFlags};
use crate::inputs::{self, Input};
use crate::status::{Exit, Failure, Result};
use crate::{progress, watchdog};

#[derive(Args)]
pub struct Verify {
    /// The level or map
    #[arg(value_name = "LEVEL")]
    input: PathBuf,
    /// A plan as `solve --json` prints it, - for standard input, a .orders.json file, or a shift's record
    #[arg(required_unless_present = "moves")]
    plan: Option<PathBuf>,
    /// In place of a plan: names of moves such as "west turn-left wait:3", a stride as east:3, a piece's shift as A:east
    /// or A:east:3, or LURD letters
    #[arg(long, value_name = "MOVES", conflicts_with = "plan")]
    moves: Option<String>,
    /// Which case of a collection or a judge's input the moves are for
    #[arg(long, value_name = "N", requires = "moves")]
    case: Option<NonZeroUsize>,
    /// Also say how far a legal plan is from the fastest
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Verify {
    pub fn run(&self) -> Result {
        if let Some(path) = &self.plan {
            let has_orders = Output::new(path).is_ok_and(|file| file.is_orders());
            return if has_orders { self.verify_orders(path) } else { self.verify_file(path) };
        }
        let world = super::build(&inputs::picked(&self.input, &self.level, self.case)?, &self.limits.limits())?;
        match world.play(self.moves.as_deref().unwrap_or_default()) {
            Ok(plan) => self.verify(&world, &plan, ""),
            Err(error) => refuse(error, ""),
        }
    }

    fn verify_orders(&self, path: &Path) -> Result {
        if self.compare {
            return Err(Failure::BadInput("--compare is for a plan, and orders keep to no clock".into()));
        }
        let limits = self.limits.limits();
        let world = super::build(&inputs::one(&self.input, &self.level, 0)?, &limits)?;
        let orders = watchdog::reading(path, || tickpath::load_orders(path))?;
        if let Err(error) = watchdog::phase(|| world.verify_orders_with(&orders, &limits)) {
            return refuse(error, "");
        }
        let legs = counted(orders.robots.iter().map(|robot| robot.legs.len()).sum(), "leg");
        let robots = counted(orders.robots.len(), "robot");
        writeln!(io::stdout(), "legal: {legs} for {robots}, in every timing that obeys them")?;
        Ok(Exit::Success)
    }

    fn verify_file(&self, path: &Path) -> Result {
        let is_collection = self.level.judge(&self.input).is_some();
        let inputs: Vec<Input> = match is_collection {
            true => inputs::levels(&self.input, &self.level).collect(),
            false => vec![inputs::one(&self.input, &self.level, 0)?],
        };
        if let [input] = &inputs[..]
            && input.level.as_ref().is_ok_and(Level::is_shift)
        {
            return self.verify_records(input, path);
        }
        let limits = self.limits.limits();
        let only = if let [input] = &inputs[..] { Some(super::build(input, &limits)?) } else { None };
        let mut exit = Exit::Success;
        for (index, plan) in watchdog::reading(path, || tickpath::load_plans(path))? {
            // A plan for one level may come from any place in a longer run.
            let index = if is_collection { index } else { 0 };
            // Only the levels that have a plan are built, so that a bad one spoils no other.
            let world = inputs.get(index).map(|input| only.clone().map_or_else(|| super::build(input, &limits), Ok));
            let Some(world) = world.transpose()? else {
                let case = index + 1;
                return Err(Failure::BadInput(format!("the plan is for case {case}, which the input does not have")));
            };
            let case = if inputs.len() > 1 { format!("case {}: ", index + 1) } else { String::new() };
            exit = exit.max(self.verify(&world, &plan, &case)?);
        }
        Ok(exit)
    }

    fn verify_records(&self, input: &Input, path: &Path) -> Result {
        if self.compare {
            return Err(Failure::BadInput("--compare is for a plan, and a shift has no fastest one".into()));
        }
        let limits = self.limits.limits();
        let mut exit = Exit::Success;
        for record in watchdog::reading(path, || tickpath::load_records(path))? {
            let shift = input.shift(Some(record.robots()), &limits)?;
            match watchdog::phase(|| shift.verify_with(&record, &limits)) {
                Err(error) => exit = exit.max(refuse(error, "")?),
                Ok(()) => {
                    let (robots, jobs) = (counted(record.robots(), "robot"), counted(record.finished(), "job"));
                    writeln!(
                        io::stdout(),
                        "legal: {robots} finished {jobs} in {}",
                        counted(record.ticks as usize, "tick")
                    )?;
                }
            }
        }
        Ok(exit)
    }

    /// Prints the verdict on one plan. `case` is what its line begins with.
    fn verify(&self, world: &World, plan: &Plan, case: &str) -> Result {
        if let Err(error) = watchdog::phase(|| world.verify_with(plan, &self.limits.limits())) {
            return refuse(error, case);
        }
        let ticks = world.ticks_of(plan);
        let length = match ticks {
            _ if world.is_fleet() => world.length_of(plan),
            1 => "1 tick".into(),
            _ => format!("{ticks} ticks"),
        };
        let comparison = if self.compare { self.comparison(&world.timed_as(plan), ticks)? } else { String::new() };
        writeln!(io::stdout(), "{case}legal: {length}{comparison}")?;
        Ok(Exit::Success)
    }

    fn comparison(&self, world: &World, own: u64) -> Result<String> {
        let outcome = super::search(world, false, self.limits.limits(), &progress::Line::new())?;
        Ok(match outcome.ticks() {
            Some(fastest) if fastest >= own => ", which is the fastest".into(),
            Some(fastest) => format!(", {} more than the fastest, which takes {fastest}", own - fastest),
            None => format!("; the search for the fastest {outcome}"),
        })
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn refuse(error: Error, case: &str) -> Result {
    writeln!(io::stdout(), "{case}illegal: {}", super::violation(error)?)?;
    Ok(Exit::No)
}
