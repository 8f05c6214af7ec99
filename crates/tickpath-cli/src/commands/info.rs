//! `tickpath info`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::flags::LevelFlags;
use crate::inputs;
use crate::status::{self, Exit, Result, printable};

#[derive(Args)]
pub struct Info {
    /// A level, a map, or a folder of levels
    input: PathBuf,
    #[command(flatten)]
    level: LevelFlags,
}

impl Info {
    pub fn run(&self) -> Result {
        let (is_one, mut exit) = (self.level.judge(&self.input).is_none() && !self.input.is_dir(), Exit::Success);
        for (i, input) in inputs::levels(&self.input, &self.level).enumerate() {
            match input.checked(tickpath::Level::info) {
                Ok(info) => {
                    status::warn(&input.label(), info.warnings());
                    let heading = if is_one {
                        String::new()
                    } else {
                        format!("{}{}\n", if i > 0 { "\n" } else { "" }, printable(&input.label()))
                    };
                    write!(io::stdout(), "{heading}{info}")?;
                }
                Err(message) => {
                    status::error(message);
                    exit = Exit::BadInput;
                }
            }
        }
        Ok(exit)
    }
}
