//! `tickpath play`

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use tickpath::{Game, Limits};

use crate::flags::{LevelFlags, LimitFlags};
use crate::inputs::{self, Input};
use crate::interactive::game::{self, Round};
use crate::interrupt;
use crate::screen::Screen;
use crate::status::{self, Exit, Failure, Result, printable};

#[derive(Args)]
pub struct Play {
    /// A level or map, a collection, or a folder to go through with its subfolders
    #[arg(value_name = "LEVEL")]
    input: PathBuf,
    /// Play only this case of a collection or a judge's input
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Play {
    pub fn run(&self) -> Result {
        if !(Screen::is_there() && io::stdin().is_terminal()) {
            let help = "`verify --moves` and `solve --moves` take a list of moves, and need none";
            return Err(Failure::BadInput(format!("play needs a terminal for its input and output\n  = help: {help}")));
        }
        // The levels are all built first, while Ctrl-C is a signal and warnings stay on the screen.
        let limits = self.limits.limits();
        let inputs = self.inputs()?;
        let mut rounds = rounds_of(&inputs, &limits)?;
        let passed_over = inputs.len() - rounds.len();
        interrupt::listening(|| {
            let played = game::play(&mut rounds, passed_over, limits, status::has_colour());
            rounds.iter().filter(|round| round.was_played()).try_for_each(print_moves)?;
            played
        })?;
        Ok(if interrupt::was_pressed() { Exit::Stopped } else { Exit::Success })
    }

    fn inputs(&self) -> Result<Vec<Input>> {
        Ok(match self.case {
            Some(case) => vec![inputs::one(&self.input, &self.level, case.get() - 1)?],
            None => inputs::levels_below(std::slice::from_ref(&self.input), &self.level).collect(),
        })
    }
}

/// One that cannot be played is passed over, unless it is the only one.
fn rounds_of(inputs: &[Input], limits: &Limits) -> Result<Vec<Round>> {
    let mut rounds = Vec::new();
    for input in inputs {
        match game_of(input, limits) {
            Ok(game) => rounds.push(Round::new(input.label(), game)),
            Err(failure) if inputs.len() == 1 || interrupt::was_pressed() => return Err(failure),
            Err(failure) => {
                let message = failure.into_message();
                let why = message.lines().next().unwrap_or_default();
                status::warn(&input.label(), &[format!("passed over: {why}")]);
            }
        }
    }
    if rounds.is_empty() {
        return Err(Failure::BadInput("there is no level that can be played".into()));
    }
    Ok(rounds)
}

fn game_of(input: &Input, limits: &Limits) -> Result<Game> {
    let world = super::build(input, limits)?;
    input.checked(|_| world.game())
}

fn print_moves(round: &Round) -> io::Result<()> {
    let moves = printable(&round.game().history().collect::<Vec<_>>().join(" "));
    let quoted = shlex::try_quote(&moves).expect("printable text has no null byte");
    writeln!(io::stdout(), "{}: {}\n--moves {quoted}", printable(&round.label), round.result())
}
