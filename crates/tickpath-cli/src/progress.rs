//! One line on a terminal's standard error, once the work has taken a second.

use std::io::IsTerminal;
use std::sync::{Arc, Once, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use tickpath::{Limits, Progress, Shift, World};

use crate::flags::PlanFlags;

const QUIET_FOR: Duration = Duration::from_secs(1);
/// Most fleets that can be proved fastest at all are by then.
const ADVICE_AFTER: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Line {
    began: Instant,
    is_wanted: bool,
    mentions_within: bool,
    is_open_ended: bool,
    bar: Arc<OnceLock<ProgressBar>>,
}

impl Line {
    pub fn new() -> Self {
        let is_wanted = std::io::stderr().is_terminal();
        Self { began: Instant::now(), is_wanted, mentions_within: false, is_open_ended: false, bar: Arc::default() }
    }

    /// For a command that takes `--within`. Unless that or `--any` is given, the line says what it would do.
    pub fn for_plans(flags: &PlanFlags) -> Self {
        Self { mentions_within: flags.is_exact(), is_open_ended: flags.is_open_ended(), ..Self::new() }
    }

    fn bar(&self) -> Option<&ProgressBar> {
        let make = || {
            let style =
                ProgressStyle::with_template("{spinner} {elapsed} {prefix}{msg}").expect("the template is well formed");
            ProgressBar::new_spinner().with_style(style).with_elapsed(self.began.elapsed())
        };
        (self.is_wanted && self.began.elapsed() >= QUIET_FOR).then(|| self.bar.get_or_init(make))
    }

    /// Makes a search report here.
    pub fn watch(&self, limits: Limits) -> Limits {
        if !self.is_wanted {
            return limits;
        }
        let line = self.clone();
        limits.progress(move |progress| line.show(progress))
    }

    /// The same, and a fleet that has no limit is told once that it may never be done.
    pub fn watch_world(&self, world: &World, limits: Limits) -> Limits {
        if !self.is_open_ended || !world.is_fleet() {
            return self.watch(limits);
        }
        let (line, advice) = (self.clone(), Once::new());
        limits.progress(move |progress| {
            line.show(progress);
            if progress.elapsed >= ADVICE_AFTER {
                advice.call_once(|| line.aside(|| advise(progress)));
            }
        })
    }

    /// The same for the run of a shift, which says how far it has come.
    pub fn watch_shift(&self, shift: &Shift, limits: Limits) -> Limits {
        if !self.is_wanted {
            return limits;
        }
        let (line, shift) = (self.clone(), shift.clone());
        limits.progress(move |progress| {
            let tick = progress.tick.unwrap_or(0);
            let in_seconds = shift.seconds(tick).map(|seconds| FormattedDuration(Duration::from_secs(seconds as u64)));
            let time = in_seconds.map_or_else(|| format!("tick {}", HumanCount(tick)), |time| time.to_string());
            let (robots, memory) = (shift.robots().len(), HumanBytes(progress.memory));
            line.bar().inspect(|bar| bar.set_message(format!("the shift of {robots} robots is at {time}, {memory}")));
        })
    }

    fn show(&self, progress: &Progress) {
        let Some(bar) = self.bar() else { return };
        let bound = progress.lower_bound;
        let memory = HumanBytes(progress.memory);
        let Some(best) = progress.best else {
            return bar.set_message(format!("no plan yet, at least {} ticks, {memory}", HumanCount(bound)));
        };
        let mut message = format!("best plan {} ticks, at least {}, {memory}", HumanCount(best), HumanCount(bound));
        if self.mentions_within && (1..best).contains(&bound) {
            let percent = (100 * (best - bound)).div_ceil(bound);
            message += &format!("; --within {percent}% would end here");
        }
        bar.set_message(message);
    }

    /// Says how much of a longer job is done.
    pub fn count(&self, done: impl FnOnce() -> String) {
        if let Some(bar) = self.bar() {
            bar.set_prefix(format!("{}  ", done()));
            bar.set_message("");
        }
    }

    /// Takes the line away while something is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn finish(&self) {
        self.bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn advise(progress: &Progress) {
    let bound = progress.lower_bound.max(1);
    let advice = match progress.best {
        Some(best) => format!(
            "a proof for this fleet may be out of reach: the best plan takes {} ticks, and the bound is {}. Ctrl-C gives the best plan so far; \
             so would --time-limit 10s, or --within {}%",
            HumanCount(best),
            HumanCount(bound),
            (100 * best.saturating_sub(bound)).div_ceil(bound).max(1)
        ),
        None => "the fleet has no plan yet, and a proof that there is none may be out of reach. Ctrl-C or --time-limit 60s ends the search".into(),
    };
    crate::status::note(advice);
}
