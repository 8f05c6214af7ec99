//! `tickpath verify`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use tickpath::{Outcome, Plan, World};

use crate::flags::{LevelFlags, LimitFlags};
use crate::inputs::{self, Input};
use crate::status::{Exit, Failure, Result};
use crate::{interrupt, progress};

#[derive(Args)]
pub struct Verify {
    /// The level or map
    #[arg(value_name = "LEVEL")]
    input: PathBuf,
    /// A plan as `solve --json` prints it, or - for standard input
    plan: PathBuf,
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
        let inputs: Vec<Input> = match self.level.judge {
            Some(_) => inputs::levels(&self.input, &self.level).collect(),
            None => vec![inputs::one(&self.input, &self.level, 0)?],
        };
        let limits = self.limits.limits();
        let worlds: Vec<World> = inputs.iter().map(|input| super::build(input, &limits)).collect::<Result<_>>()?;
        let mut exit = Exit::Success;
        for (index, plan) in Plan::load_all(&self.plan)? {
            // A plan for one level may come from any place in a longer run.
            let index = if self.level.judge.is_some() { index } else { 0 };
            let world = worlds.get(index).ok_or_else(|| {
                Failure::BadInput(format!("the plan is for case {}, which the input does not have", index + 1))
            })?;
            let case = if worlds.len() > 1 { format!("case {}: ", index + 1) } else { String::new() };
            let verdict = interrupt::listening(|| world.verify_with(&plan, &limits));
            match verdict.map_err(super::stopped_verifying)? {
                Ok(()) => {
                    writeln!(io::stdout(), "{case}legal: {}{}", ticks(plan.ticks()), self.comparison(world, &plan))?
                }
                Err(violation) => {
                    exit = Exit::No;
                    writeln!(io::stdout(), "{case}illegal: {violation}")?;
                }
            }
        }
        Ok(exit)
    }

    fn comparison(&self, world: &World, plan: &Plan) -> String {
        match self.compare.then(|| super::search(world, false, self.limits.limits(), &progress::Line::new())) {
            None => String::new(),
            Some(Outcome::Solved(fastest)) if fastest.ticks() >= plan.ticks() => ", which is the fastest".into(),
            Some(Outcome::Solved(fastest)) => {
                format!(", {} more than the fastest, which takes {}", plan.ticks() - fastest.ticks(), fastest.ticks())
            }
            Some(other) => format!("; the search for the fastest {other}"),
        }
    }
}

fn ticks(count: u64) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}
