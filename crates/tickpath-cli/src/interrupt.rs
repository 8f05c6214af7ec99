//! Ctrl-C. It cancels searches, so that they can report what they know. Where nothing is listening, it ends the process.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tickpath::Cancel;

use crate::status::Exit;

static LISTENERS: AtomicUsize = AtomicUsize::new(0);

/// The switch that Ctrl-C throws.
pub fn switch() -> &'static Cancel {
    static SWITCH: LazyLock<Cancel> = LazyLock::new(|| {
        // Without a handler, Ctrl-C just ends the process.
        _ = ctrlc::set_handler(|| {
            if SWITCH.is_cancelled() && LISTENERS.load(Relaxed) == 0 {
                std::process::exit(Exit::Stopped.code().into());
            }
            SWITCH.cancel();
            std::thread::spawn(end_once_idle);
        });
        Cancel::new()
    });
    &SWITCH
}

/// For a process that is blocked, as on reading a terminal.
fn end_once_idle() {
    let mut idle = 0;
    while idle < 10 {
        std::thread::sleep(Duration::from_millis(50));
        idle = if LISTENERS.load(Relaxed) == 0 { idle + 1 } else { 0 };
    }
    std::process::exit(Exit::Stopped.code().into());
}

/// Does work that Ctrl-C must not cut off: it either watches the switch, or is short.
pub fn listening<T>(work: impl FnOnce() -> T) -> T {
    switch();
    LISTENERS.fetch_add(1, Relaxed);
    let result = work();
    LISTENERS.fetch_sub(1, Relaxed);
    result
}
