//! `tickpath verify`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use tickpath::{Outcome, Plan, Violation, World};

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
    #[arg(required_unless_present = "moves")]
    plan: Option<PathBuf>,
    /// In place of a plan: names of moves such as "west turn-left wait:3", or LURD letters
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
            return self.verify_file(path);
        }
        let world = super::build(&inputs::picked(&self.input, &self.level, self.case)?, &self.limits.limits())?;
        self.judge(&world, world.play(self.moves.as_deref().unwrap_or_default())?, "")
    }

    fn verify_file(&self, path: &Path) -> Result {
        let is_collection = self.level.judge(&self.input).is_some();
        let inputs: Vec<Input> = match is_collection {
            true => inputs::levels(&self.input, &self.level).collect(),
            false => vec![inputs::one(&self.input, &self.level, 0)?],
        };
        let limits = self.limits.limits();
        let worlds: Vec<World> = inputs.iter().map(|input| super::build(input, &limits)).collect::<Result<_>>()?;
        let mut exit = Exit::Success;
        for (index, plan) in Plan::load_all(path)? {
            // A plan for one level may come from any place in a longer run.
            let index = if is_collection { index } else { 0 };
            let world = worlds.get(index).ok_or_else(|| {
                Failure::BadInput(format!("the plan is for case {}, which the input does not have", index + 1))
            })?;
            let case = if worlds.len() > 1 { format!("case {}: ", index + 1) } else { String::new() };
            exit = exit.max(self.judge(world, Ok(plan), &case)?);
        }
        Ok(exit)
    }

    /// Prints the verdict on a plan, or on moves that have not made one.
    fn judge(&self, world: &World, played: std::result::Result<Plan, Violation>, case: &str) -> Result {
        let verdict = match played {
            Ok(plan) => {
                let verdict = interrupt::listening(|| world.verify_with(&plan, &self.limits.limits()));
                verdict.map_err(super::stopped_verifying)?.map(|()| plan)
            }
            Err(violation) => Err(violation),
        };
        match &verdict {
            Ok(plan) => writeln!(io::stdout(), "{case}legal: {}{}", ticks(plan.ticks()), self.comparison(world, plan))?,
            Err(violation) => writeln!(io::stdout(), "{case}illegal: {violation}")?,
        }
        Ok(if verdict.is_ok() { Exit::Success } else { Exit::No })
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
