//! Plays a scene in the terminal.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, execute, queue, terminal};
use tickpath::Scene;

const KEYS: &str = "space play/pause   left/right step   home/end   +/- speed   q quit";
const LONGEST_POLL: Duration = Duration::from_millis(100);
/// A plan is played in about this long, if that makes a pause between moments that is easy to follow.
const PLAYING_TIME: Duration = Duration::from_secs(20);
const EASY_PAUSES: [Duration; 2] = [Duration::from_millis(30), Duration::from_millis(300)];
/// The ends of what `+` and `-` can choose.
const SHORTEST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// The alternate screen in raw mode. However the playing ends, dropping this puts the terminal back.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide).map(|()| screen)
    }

    fn draw(&self, scene: &Scene, moment: usize, colour: bool) -> io::Result<()> {
        let (columns, rows) =
            terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24));
        let mut lines = scene.moment_to_text(moment, columns.into(), usize::from(rows) - 1, colour);
        lines.push(KEYS.chars().take(usize::from(columns) - 1).collect());
        let mut frame = Vec::new();
        for (row, line) in (0..).zip(&lines) {
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        io::stdout().write_all(&frame).and_then(|()| io::stdout().flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}

pub fn play(scene: &Scene, colour: bool) -> io::Result<()> {
    let (screen, last) = (Screen::enter()?, scene.moments() - 1);
    let mut pause = PLAYING_TIME.div_f64(scene.moments() as f64).clamp(EASY_PAUSES[0], EASY_PAUSES[1]);
    let (mut moment, mut is_playing, mut shown_at) = (0, true, Instant::now());
    screen.draw(scene, moment, colour)?;
    while !crate::interrupt::switch().is_cancelled() {
        is_playing &= moment < last;
        let due_in = if is_playing { pause.saturating_sub(shown_at.elapsed()) } else { LONGEST_POLL };
        if event::poll(due_in.min(LONGEST_POLL))? {
            match event::read()? {
                Event::Key(key) if key.kind != KeyEventKind::Release => match key.code {
                    KeyCode::Char('q') | KeyCode::Esc => break,
                    KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => break,
                    KeyCode::Char(' ') => (moment, is_playing) = (if moment == last { 0 } else { moment }, !is_playing),
                    KeyCode::Left => (moment, is_playing) = (moment.saturating_sub(1), false),
                    KeyCode::Right => (moment, is_playing) = (last.min(moment + 1), false),
                    KeyCode::Home => (moment, is_playing) = (0, false),
                    KeyCode::End => moment = last,
                    KeyCode::Char('+' | '=') | KeyCode::Up => pause = (pause / 2).max(SHORTEST_PAUSE),
                    KeyCode::Char('-') | KeyCode::Down => pause = (pause * 2).min(LONGEST_PAUSE),
                    _ => {}
                },
                _ => {}
            }
        } else if is_playing && shown_at.elapsed() >= pause {
            moment += 1;
        } else {
            continue;
        }
        screen.draw(scene, moment, colour)?;
        shown_at = Instant::now();
    }
    Ok(())
}
