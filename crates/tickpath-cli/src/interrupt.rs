//! Ctrl-C. It cancels searches, so that they can report what they know. Where nothing is listening, and
//! the second time, it ends the process. So does the watchdog, where it goes unanswered.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use tickpath::Cancel;

use crate::status::Exit;

/// A signal this soon after the first is the same request: `timeout` signals both the process and its group.
const ECHO: Duration = Duration::from_millis(50);

static LISTENERS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IS_LISTENING: Cell<bool> = const { Cell::new(false) };
}

static WAS_PRESSED: AtomicBool = AtomicBool::new(false);

/// What else is to be done about Ctrl-C.
pub struct Backstop {
    pub when_pressed: fn(),
    /// For a process that is ended because nothing is listening.
    pub before_ending: fn(),
}

pub static BACKSTOP: OnceLock<Backstop> = OnceLock::new();

static SWITCH: LazyLock<Mutex<Cancel>> = LazyLock::new(|| {
    // Without a handler, Ctrl-C just ends the process.
    let mut first: Option<Instant> = None;
    _ = ctrlc::set_handler(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            end();
        }
        WAS_PRESSED.store(true, Relaxed);
        switch().cancel();
        BACKSTOP.get().inspect(|backstop| (backstop.when_pressed)());
        if std::thread::Builder::new().spawn(end_once_idle).is_err() && LISTENERS.load(Relaxed) == 0 {
            end();
        }
    });
    Mutex::default()
});

/// The switch that Ctrl-C throws.
pub fn switch() -> Cancel {
    SWITCH.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Puts in a new switch for the next run, and says whether there is to be one: after Ctrl-C there is not.
pub fn renew() -> bool {
    *SWITCH.lock().unwrap_or_else(PoisonError::into_inner) = Cancel::new();
    !was_pressed()
}

pub fn was_pressed() -> bool {
    WAS_PRESSED.load(Relaxed)
}

/// How many threads are [`listening`] now.
pub fn listeners() -> usize {
    LISTENERS.load(Relaxed)
}

/// For a process that is blocked, as on reading a terminal.
fn end_once_idle() {
    let mut idle = 0;
    while idle < 10 {
        std::thread::sleep(Duration::from_millis(50));
        idle = if LISTENERS.load(Relaxed) == 0 { idle + 1 } else { 0 };
    }
    BACKSTOP.get().inspect(|backstop| (backstop.before_ending)());
    end();
}

fn end() -> ! {
    crate::screen::leave_in_haste();
    std::process::exit(Exit::Stopped.code().into())
}

/// Does work that a first Ctrl-C must not cut off: it either watches the switch, or is short.
pub fn listening<T>(work: impl FnOnce() -> T) -> T {
    if IS_LISTENING.replace(true) {
        return work();
    }
    switch();
    LISTENERS.fetch_add(1, Relaxed);
    let result = work();
    LISTENERS.fetch_sub(1, Relaxed);
    IS_LISTENING.set(false);
    result
}
