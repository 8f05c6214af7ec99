//! Works through all the levels in some files and folders. One that is broken does not stop the others.

use indicatif::HumanCount;
use tickpath::Limits;

use crate::flags::LimitFlags;
use crate::inputs::Input;
use crate::status::{self, Exit, Failure, Result};
use crate::{interrupt, progress, watch, workers};

/// Each level has the whole of the limits. `report` is given them in order, and says what exit each has earned.
pub fn run<T: Send>(
    levels: impl Iterator<Item = Input> + Send,
    flags: &LimitFlags,
    work: impl Fn(&Input, &Limits) -> Result<T> + Sync,
    mut report: impl FnMut(&Input, &Result<T, String>) -> Result + Send,
) -> Result {
    let line = progress::Line::new();
    let limits = line.watch(flags.limits());
    let work = |input: Input, threads: usize| {
        let done = interrupt::listening(|| work(&input, &limits.clone().threads(threads)));
        (input, done.map_err(Failure::into_message))
    };
    let (mut exit, mut count) = (Exit::Success, 0);
    let emit = |(input, done): (Input, Result<T, String>)| {
        watch::unless_overtaken()?;
        count += 1;
        line.count(|| format!("{} done", HumanCount(count)));
        let print = || {
            done.as_ref().err().into_iter().for_each(status::error);
            report(&input, &done)
        };
        exit = exit.max(interrupt::listening(|| line.aside(print))?);
        Ok(())
    };
    let levels = levels.take_while(|_| !interrupt::switch().is_cancelled());
    let result = workers::in_order(levels, flags.threads(), work, emit);
    line.finish();
    result?;
    Ok(if interrupt::switch().is_cancelled() { exit.max(Exit::Stopped) } else { exit })
}
