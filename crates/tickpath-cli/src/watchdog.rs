//! The backstop for work that does not look at its limits: a thread that ends the command, as stopped, once a limit or
//! Ctrl-C has been ignored by a clear margin.
//!
//! Memory is watched all the time. Time and Ctrl-C are watched within a [`phase`], since between phases the command may
//! rightly wait: for a pager, for a judge's next case, or for a file to be saved.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use clap::ArgMatches;
use tickpath::{Error, Limit, Limits, Outcome, Output};

use crate::interrupt;
use crate::status::Exit;

const PAUSE: Duration = Duration::from_millis(50);
/// The time that any phase has to hand over its best plan.
const LEAST_GRACE: Duration = Duration::from_secs(2);
/// A long search has more to wind up, so it also gets this fraction of the time that it ran.
const GRACE_DIVISOR: u32 = 10;
/// For what the memory limit does not count: the level, and the allocator's reserves.
const SPARE_BYTES: u64 = 256 << 20;
/// A list is counted only after it has doubled.
const OVERSHOOT: u64 = 2;
/// The output may be blocked, or held by the very thread that is stuck.
const TIME_TO_REPORT: Duration = Duration::from_millis(500);

/// What the command line asks for.
#[derive(Default)]
struct Orders {
    time: Option<Duration>,
    memory: Option<u64>,
    /// Whether standard output is where the command says how each level ended.
    prints_outcomes: bool,
    is_json: bool,
    output: Option<Output>,
}

static ORDERS: OnceLock<Orders> = OnceLock::new();

/// An input's path, and its place in a collection.
type Name = (String, Option<usize>);

struct Phase {
    number: u64,
    /// The input whose outcome is still to be printed.
    owed: Option<Name>,
    /// Drawing goes on after the Ctrl-C that has ended a search.
    minds_ctrl_c: bool,
    first_seen: Option<Instant>,
    /// It is counted in the watchdog's own pauses, so a process that was suspended has its grace afterwards.
    overdue: Duration,
}

struct Phases {
    open: Vec<Phase>,
    /// How many have begun or ended.
    changes: u64,
}

fn phases() -> MutexGuard<'static, Phases> {
    static PHASES: Mutex<Phases> = Mutex::new(Phases { open: Vec::new(), changes: 0 });
    PHASES.lock().unwrap_or_else(PoisonError::into_inner)
}

thread_local! {
    static IN_HAND: RefCell<Option<Name>> = const { RefCell::new(None) };
}

fn orders() -> &'static Orders {
    ORDERS.get_or_init(Orders::default)
}

/// Takes the limits from the flags of whichever command has them, so that none can forget to.
pub fn arm(command: &str, flags: &ArgMatches) {
    interrupt::BACKSTOP.get_or_init(|| interrupt::Backstop { when_pressed: start, before_ending: abandon });
    let orders = ORDERS.get_or_init(|| Orders {
        time: value_of(flags, "time_limit"),
        memory: value_of(flags, "memory_limit"),
        prints_outcomes: matches!(command, "solve" | "check"),
        is_json: value_of(flags, "json") == Some(true),
        output: value_of(flags, "output"),
    });
    if orders.time.is_some() || orders.memory.is_some() {
        start();
    }
}

fn value_of<T: Clone + Send + Sync + 'static>(flags: &ArgMatches, name: &str) -> Option<T> {
    flags.try_get_one(name).ok()?.cloned()
}

/// Starts the thread. It is not there until it is needed, since under `ulimit -v` a thread takes much of the space.
fn start() {
    static STARTED: Once = Once::new();
    // If the system gives no thread, the limits hold wherever they are looked at.
    STARTED.call_once(|| drop(std::thread::Builder::new().spawn(watch)));
}

/// Does work that has the whole time limit to itself, and that answers Ctrl-C.
pub fn phase<T>(work: impl FnOnce() -> T) -> T {
    interrupt::listening(|| timed(None, work))
}

/// Says which input this thread works on from now.
pub fn take_up(name: &str, index: Option<usize>) {
    IN_HAND.set(Some((name.into(), index)));
}

/// A [`phase`] on the way to the outcome of that input.
pub fn answering<T>(work: impl FnOnce() -> T) -> T {
    interrupt::listening(|| timed(IN_HAND.with_borrow(Clone::clone), work))
}

/// Reads a file, which may be endless. A limit ends the command.
pub fn reading<T>(path: &Path, read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let owed = Some((path.display().to_string(), None));
    let limits = orders().memory.into_iter().fold(Limits::new(), Limits::memory);
    let result = timed(owed.clone(), || limits.apply(read));
    match result.as_ref().err().and_then(Error::limit) {
        Some(limit) => end(limit, owed),
        None => result,
    }
}

fn timed<T>(owed: Option<Name>, work: impl FnOnce() -> T) -> T {
    let minds_ctrl_c = owed.is_some() || !interrupt::was_pressed();
    let mut all = phases();
    all.changes += 1;
    let number = all.changes;
    all.open.push(Phase { number, owed, minds_ctrl_c, first_seen: None, overdue: Duration::ZERO });
    drop(all);

    let result = work();
    let mut all = phases();
    all.changes += 1;
    all.open.retain(|phase| phase.number != number);
    result
}

impl Phase {
    /// Is called after each pause, and gives the limit that the phase has ignored for too long.
    fn ignored_limit(&mut self) -> Option<Limit> {
        let age = self.first_seen.get_or_insert_with(Instant::now).elapsed();
        let cancelled = (self.minds_ctrl_c && interrupt::was_pressed()).then_some(Limit::Cancelled);
        let limit = cancelled.or(orders().time.filter(|&limit| age >= limit).map(|_| Limit::Time))?;
        self.overdue += PAUSE;
        (self.overdue > LEAST_GRACE + age / GRACE_DIVISOR).then_some(limit)
    }
}

fn watch() {
    // What the process held when a phase last began or ended, which takes in the levels that are built.
    let (mut baseline, mut changes) = (resident_bytes(), 0);
    loop {
        std::thread::sleep(PAUSE);
        let resident = resident_bytes();
        let mut all = phases();
        if all.changes != changes {
            (baseline, changes) = (resident, all.changes);
        }
        let late = all.open.iter_mut().find_map(|phase| Some((phase.ignored_limit()?, phase.owed.clone())));
        let is_too_large = orders().memory.is_some_and(|limit| resident.saturating_sub(baseline) > most_growth(limit));
        let large = is_too_large.then(|| (Limit::Memory, all.open.first().and_then(|phase| phase.owed.clone())));
        // The lock is kept, so that no phase ends and prints an outcome of its own.
        if let Some((limit, owed)) = late.or(large) {
            end(limit, owed);
        }
    }
}

/// Each level that is under way has the whole limit.
fn most_growth(limit: u64) -> u64 {
    let for_each = limit.saturating_mul(OVERSHOOT).saturating_add(SPARE_BYTES);
    for_each.saturating_mul(interrupt::listeners().max(1) as u64)
}

/// It is known only on Linux, and is 0 elsewhere.
fn resident_bytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next());
    kibibytes.and_then(|number| number.parse::<u64>().ok()).map_or(0, |number| number << 10)
}

fn end(limit: Limit, owed: Option<Name>) -> ! {
    let exit = || std::process::exit(Exit::Stopped.code().into());
    _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(TIME_TO_REPORT);
        exit()
    });
    crate::screen::leave_in_haste();
    if owed.is_some() {
        withdraw_older_plan();
    }
    _ = report(limit, owed);
    exit()
}

/// For a command that is about to be ended from outside, perhaps while it reads its input.
fn abandon() {
    if phases().open.iter().any(|phase| phase.owed.is_some()) {
        withdraw_older_plan();
    }
}

fn withdraw_older_plan() {
    _ = orders().output.as_ref().map(|output| output.withdraw("there is no plan here: the command was stopped"));
}

fn report(limit: Limit, owed: Option<Name>) -> io::Result<()> {
    let Some((name, index)) = owed.filter(|_| orders().prints_outcomes) else {
        return writeln!(io::stderr(), "stopped before the command was done ({limit})");
    };
    let outcome = Outcome::Stopped(limit.into());
    let mut output = io::stdout().lock();
    if orders().is_json {
        outcome.write_json(&mut output, &name, index.unwrap_or(0))?;
    } else {
        write!(output, "{}: {outcome}", crate::status::printable(&name))?;
    }
    writeln!(output)
}
