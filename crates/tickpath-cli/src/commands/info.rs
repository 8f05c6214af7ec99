//! `tickpath info`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::flags::{LevelFlags, LimitFlags};
use crate::status::{self, Exit, Failure, Result, printable};
use crate::{inputs, watchdog};

#[derive(Args)]
pub struct Info {
    /// A level, a map, or a folder of levels
    input: PathBuf,
    /// Only this level of a collection, counted from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Info {
    pub fn run(&self) -> Result {
        let is_one = self.case.is_some() || self.level.judge(&self.input).is_none() && !self.input.is_dir();
        let picked = self.case.map(|case| inputs::one(&self.input, &self.level, case.get() - 1)).transpose()?;
        let all = picked.is_none().then(|| inputs::levels(&self.input, &self.level));
        let mut exit = Exit::Success;
        for (i, input) in all.into_iter().flatten().chain(picked).enumerate() {
            let limits = self.limits.limits();
            match watchdog::phase(|| input.checked(|level| limits.apply(|| level.info()))) {
                Ok(info) => {
                    status::warn(&input.label(), info.warnings());
                    if !is_one {
                        writeln!(io::stdout(), "{}{}", if i > 0 { "\n" } else { "" }, printable(&input.label()))?;
                    }
                    write!(io::stdout(), "{info}")?;
                }
                Err(Failure::BadInput(message)) => {
                    status::error(message);
                    exit = Exit::BadInput;
                }
                Err(failure) => return Err(failure.before("the level was built")),
            }
        }
        Ok(exit)
    }
}
