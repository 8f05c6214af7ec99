//! The terminal's alternate screen, in raw mode. However the command ends, the terminal is put back.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc;
use std::time::Duration;

use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, execute, queue, terminal};

/// For a terminal that does not say how large it is.
const USUAL_SIZE: (u16, u16) = (80, 24);
/// A terminal that takes no output must not keep the process from ending.
const TIME_TO_LEAVE: Duration = Duration::from_millis(200);

static IS_ENTERED: AtomicBool = AtomicBool::new(false);

/// Dropping it puts the terminal back.
pub struct Screen(());

impl Screen {
    /// Whether standard output is a terminal that can be drawn on.
    pub fn is_there() -> bool {
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    pub fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        IS_ENTERED.store(true, SeqCst);
        let screen = Self(());
        // A line with wide letters may be longer than it was counted, and is then cut.
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(screen)
    }

    /// The columns and the rows, of which there is at least one each.
    pub fn size(&self) -> (usize, usize) {
        let stated = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = stated.unwrap_or(USUAL_SIZE);
        (columns.into(), rows.into())
    }

    pub fn draw(&self, lines: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        for (row, line) in (0..).zip(lines) {
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        let mut output = io::stdout().lock();
        // Another thread may have left the screen, on its way to ending the process.
        if IS_ENTERED.load(SeqCst) {
            output.write_all(&frame)?;
        }
        output.flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        leave();
    }
}

fn leave() {
    if IS_ENTERED.swap(false, SeqCst) {
        _ = terminal::disable_raw_mode();
        _ = execute!(io::stdout(), terminal::EnableLineWrap, cursor::Show, terminal::LeaveAlternateScreen);
    }
}

/// For a thread that is about to end the process, which drops nothing.
pub fn leave_in_haste() {
    if IS_ENTERED.load(SeqCst) {
        let (done, has_left) = mpsc::channel();
        _ = std::thread::Builder::new().spawn(move || {
            leave();
            _ = done.send(());
        });
        _ = has_left.recv_timeout(TIME_TO_LEAVE);
    }
}
