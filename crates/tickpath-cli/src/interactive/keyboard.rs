//! Waits for a key, and knows the ways to quit.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::interrupt;

/// A signal is noticed within this time.
const LONGEST_POLL: Duration = Duration::from_millis(100);

pub enum Heard {
    Nothing,
    Key(KeyCode),
    /// No key, but a reason to draw again, such as a new size.
    Other,
    Quit,
}

/// Waits for so long at most, and perhaps for less.
pub fn listen(patience: Duration) -> io::Result<Heard> {
    if interrupt::switch().is_cancelled() {
        return Ok(Heard::Quit);
    }
    if !event::poll(patience.min(LONGEST_POLL))? {
        return Ok(Heard::Nothing);
    }
    let Event::Key(key) = event::read()? else { return Ok(Heard::Other) };
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    Ok(match key.code {
        _ if key.kind == KeyEventKind::Release => Heard::Nothing,
        KeyCode::Char('q') | KeyCode::Esc => Heard::Quit,
        // In raw mode, Ctrl-C is a key and no signal.
        KeyCode::Char('c' | 'd') if has_control => Heard::Quit,
        // Some terminals send these for Backspace and Enter.
        KeyCode::Char('h') if has_control => Heard::Key(KeyCode::Backspace),
        KeyCode::Char('j') if has_control => Heard::Key(KeyCode::Enter),
        KeyCode::Char(_) if has_control => Heard::Nothing,
        code => Heard::Key(code),
    })
}
