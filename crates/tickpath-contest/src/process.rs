//! Runs someone's program so that it always ends, and takes whatever it started with it.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};
use tickpath::Cancel;

const MOST_OUTPUT: usize = 1 << 20;
const KEPT_ERRORS: usize = 1 << 16;
const POLL: Duration = Duration::from_millis(1);
/// A pipe that is still open after this is held by a process that got away.
const LONGEST_DRAIN: Duration = Duration::from_millis(200);
/// In the environment of all that a run starts, so that those that leave its process group can still be found.
const MARK: &str = "TICKPATH_STRESS";

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    Interrupted,
}

pub struct Finished {
    pub ending: Ending,
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
    pub time: Duration,
}

/// Reads a pipe on a thread of its own, so that the program never blocks on it.
struct Drain {
    bytes: Arc<Mutex<Vec<u8>>>,
    has_overflowed: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

impl Drain {
    /// Keeps the last `most` bytes, or somewhat more.
    fn new(pipe: Option<impl Read + Send + 'static>, most: usize) -> Self {
        let (bytes, has_overflowed) = (Arc::<Mutex<Vec<u8>>>::default(), Arc::<AtomicBool>::default());
        let shared = (bytes.clone(), has_overflowed.clone());
        let thread = std::thread::spawn(move || {
            let (Some(mut pipe), mut chunk) = (pipe, vec![0; 1 << 16]) else { return };
            while let Ok(count @ 1..) = pipe.read(&mut chunk) {
                let mut bytes = shared.0.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend(&chunk[..count]);
                if let Some(excess) = bytes.len().checked_sub(most).filter(|&excess| excess > most) {
                    bytes.drain(..excess);
                    shared.1.store(true, Relaxed);
                }
            }
        });
        Self { bytes, has_overflowed, thread }
    }

    fn finish(self) -> String {
        let began = Instant::now();
        while !self.thread.is_finished() && began.elapsed() < LONGEST_DRAIN {
            std::thread::sleep(POLL / 4);
        }
        String::from_utf8_lossy(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner)).into()
    }
}

/// Lets the programs that are started from now on recurse as deeply as Java does on the judge, if the system allows it.
pub fn deepen_stack() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        const STACK_BYTES: u64 = 512 << 20;
        let maximum = getrlimit(Resource::Stack).maximum;
        let current = Some(maximum.map_or(STACK_BYTES, |most| most.min(STACK_BYTES)));
        // If this is refused, the usual stack still serves most solutions.
        _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
    }
}

/// The caller sets standard input and output. Output that is piped is returned.
pub fn run(command: &mut Command, limit: Duration, cancel: &Cancel) -> io::Result<Finished> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let began = Instant::now();
    let mut child = command.env(MARK, std::process::id().to_string()).stderr(Stdio::piped()).spawn()?;
    let output = Drain::new(child.stdout.take(), MOST_OUTPUT);
    let errors = Drain::new(child.stderr.take(), KEPT_ERRORS);
    let ending = loop {
        match child.try_wait() {
            _ if cancel.is_cancelled() => break Ok(Ending::Interrupted),
            _ if output.has_overflowed.load(Relaxed) => break Ok(Ending::Flooded),
            Ok(None) if began.elapsed() >= limit => break Ok(Ending::TimedOut),
            Ok(None) => std::thread::sleep(POLL),
            Ok(Some(status)) => break Ok(Ending::Exited(status)),
            Err(cause) => break Err(cause),
        }
    };
    let time = began.elapsed();
    end_family(&mut child);
    Ok(Finished { ending: ending?, output: output.finish(), errors: errors.finish(), time })
}

/// Each signal fails if its target has ended already, which is as good.
fn end_family(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    _ = child.kill();
    _ = child.wait();
    let mut system = System::new();
    let environments = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, environments);
    let mark = format!("{MARK}={}", std::process::id()).into();
    for stray in system.processes().values().filter(|process| process.environ().contains(&mark)) {
        stray.kill();
    }
}
