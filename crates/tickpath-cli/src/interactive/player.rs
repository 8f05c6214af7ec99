//! Plays a scene in the terminal.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use tickpath::Scene;

use super::keyboard::{self, Heard};
use crate::screen::Screen;

const KEYS: &str = "space play/pause   left/right step   home/end   +/- speed   q quit";
/// A plan is played in about this long, if that makes a pause between moments that is easy to follow.
const PLAYING_TIME: Duration = Duration::from_secs(20);
const EASY_PAUSES: [Duration; 2] = [Duration::from_millis(30), Duration::from_millis(300)];
/// The ends of what `+` and `-` can choose.
const SHORTEST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

fn draw(screen: &Screen, scene: &Scene, moment: usize, colour: bool) -> io::Result<()> {
    let (columns, rows) = screen.size();
    let mut lines = scene.moment_to_text(moment, columns, rows - 1, colour);
    lines.push(KEYS.chars().take(columns - 1).collect());
    screen.draw(&lines)
}

pub fn play(scene: &Scene, colour: bool) -> io::Result<()> {
    let (screen, last) = (Screen::enter()?, scene.moments() - 1);
    let mut pause = PLAYING_TIME.div_f64(scene.moments() as f64).clamp(EASY_PAUSES[0], EASY_PAUSES[1]);
    let (mut moment, mut is_playing, mut shown_at) = (0, true, Instant::now());
    draw(&screen, scene, moment, colour)?;
    loop {
        is_playing &= moment < last;
        let due_in = if is_playing { pause.saturating_sub(shown_at.elapsed()) } else { Duration::MAX };
        match keyboard::listen(due_in)? {
            Heard::Quit => return Ok(()),
            Heard::Key(key) => match key {
                KeyCode::Char(' ') => (moment, is_playing) = (if moment == last { 0 } else { moment }, !is_playing),
                KeyCode::Left => (moment, is_playing) = (moment.saturating_sub(1), false),
                KeyCode::Right => (moment, is_playing) = (last.min(moment + 1), false),
                KeyCode::Home => (moment, is_playing) = (0, false),
                KeyCode::End => moment = last,
                KeyCode::Char('+' | '=') | KeyCode::Up => pause = (pause / 2).max(SHORTEST_PAUSE),
                KeyCode::Char('-') | KeyCode::Down => pause = (pause * 2).min(LONGEST_PAUSE),
                _ => {}
            },
            Heard::Other => {}
            Heard::Nothing if is_playing && shown_at.elapsed() >= pause => moment += 1,
            Heard::Nothing => continue,
        }
        draw(&screen, scene, moment, colour)?;
        shown_at = Instant::now();
    }
}
