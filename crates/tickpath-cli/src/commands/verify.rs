//! `tickpath verify`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use tickpath::{Plan, Violation, World};

use crate::flags::{LevelFlags, LimitFlags};
use crate::inputs::{self, Input};
use crate::status::{Exit, Failure, Result};
use crate::subject::{Subject, only_for_one_body};
use crate::{progress, watchdog};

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
        let subject = super::build(&inputs::picked(&self.input, &self.level, self.case)?, &self.limits.limits())?;
        let Subject::Body(world) = &subject else { return Err(only_for_one_body("--moves")) };
        let verdict = match world.play(self.moves.as_deref().unwrap_or_default())? {
            Ok(plan) => self.verdict(world, &plan)?,
            Err(violation) => Err(violation),
        };
        self.print(&subject, verdict, "")
    }

    fn verify_file(&self, path: &Path) -> Result {
        let is_collection = self.level.judge(&self.input).is_some();
        let inputs: Vec<Input> = match is_collection {
            true => inputs::levels(&self.input, &self.level).collect(),
            false => vec![inputs::one(&self.input, &self.level, 0)?],
        };
        let limits = self.limits.limits();
        let only = if let [input] = &inputs[..] { Some(super::build(input, &limits)?) } else { None };
        if let Some(Subject::Fleet(fleet)) = &only {
            let plan = watchdog::reading(path, || tickpath::load_fleet_plan(path))?;
            let verdict = watchdog::phase(|| fleet.verify_with(&plan, &limits)).map_err(super::stopped_verifying)?;
            let subject = Subject::Fleet(fleet.timed_as(&plan).clone());
            return self.print(&subject, verdict.map(|()| fleet.ticks_of(&plan)), "");
        }
        let mut exit = Exit::Success;
        for (index, plan) in watchdog::reading(path, || tickpath::load_plans(path))? {
            // A plan for one level may come from any place in a longer run.
            let index = if is_collection { index } else { 0 };
            // Only the levels that have a plan are built, so that a bad one spoils no other.
            let subject = inputs.get(index).map(|input| only.clone().map_or_else(|| super::build(input, &limits), Ok));
            let Some(Subject::Body(world)) = subject.transpose()? else {
                let case = index + 1;
                return Err(Failure::BadInput(format!("the plan is for case {case}, which the input does not have")));
            };
            let case = if inputs.len() > 1 { format!("case {}: ", index + 1) } else { String::new() };
            let subject = Subject::Body(world.timed_as(&plan).clone().into());
            exit = exit.max(self.print(&subject, self.verdict(&world, &plan)?, &case)?);
        }
        Ok(exit)
    }

    fn verdict(&self, world: &World, plan: &Plan) -> Result<Verdict> {
        let verdict = watchdog::phase(|| world.verify_with(plan, &self.limits.limits()));
        Ok(verdict.map_err(super::stopped_verifying)?.map(|()| plan.ticks()))
    }

    fn print(&self, subject: &Subject, verdict: Verdict, case: &str) -> Result {
        match &verdict {
            Ok(own) => writeln!(io::stdout(), "{case}legal: {}{}", ticks(*own), self.comparison(subject, *own)?)?,
            Err(violation) => writeln!(io::stdout(), "{case}illegal: {violation}")?,
        }
        Ok(if verdict.is_ok() { Exit::Success } else { Exit::No })
    }

    fn comparison(&self, subject: &Subject, own: u64) -> Result<String> {
        if !self.compare {
            return Ok(String::new());
        }
        let answer = super::search(subject.clone(), false, self.limits.limits(), &progress::Line::new())?;
        Ok(match answer.ticks().filter(|_| answer.stop().is_none()) {
            Some(fastest) if fastest >= own => ", which is the fastest".into(),
            Some(fastest) => format!(", {} more than the fastest, which takes {fastest}", own - fastest),
            None => format!("; the search for the fastest {answer}"),
        })
    }
}

/// The ticks of a legal plan, or what is wrong with it.
type Verdict = std::result::Result<u64, Violation>;

fn ticks(count: u64) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}
