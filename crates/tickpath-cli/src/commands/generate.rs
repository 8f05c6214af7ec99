//! `tickpath gen`

use std::io::{self, BufWriter, Write};

use clap::Args;
use tickpath_contest::{self as contest, Board, Case, Maze};

use crate::flags::Problem;
use crate::status::{Exit, Result};

#[derive(Args)]
pub struct Generate {
    /// The problem
    problem: Problem,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// A board's side, or a maze's longer side [default: a mix, up to the judge's 100]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// How many boards or mazes [default: 1 board, 5 mazes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
}

impl Generate {
    pub fn run(&self) -> Result {
        match self.problem {
            Problem::Robot => self.write::<Board>(1),
            Problem::Maze => self.write::<Maze>(5),
        }
    }

    fn write<C: Case>(&self, usual_count: u64) -> Result {
        if let Some(size) = self.size {
            contest::check_size::<C>("--size", size)?;
        }
        let mut output = BufWriter::new(io::stdout().lock());
        for case in contest::generate::<C>(self.seed, self.size, self.cases.unwrap_or(usual_count)) {
            write!(output, "{case}")?;
        }
        write!(output, "{}", C::END)?;
        output.flush()?;
        Ok(Exit::Success)
    }
}
