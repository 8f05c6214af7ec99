//! What each order does, and when the screen is drawn again.

use std::io;
use std::time::{Duration, Instant};

use tickpath::Limits;

use super::adviser::{Adviser, Question};
use super::frame;
use super::keys::{self, Order};
use super::round::Round;
use super::turn::Turn;
use crate::interactive::keyboard::{self, Heard};
use crate::screen::Screen;

/// A search that ends within this time is in the first frame, so that no word of it flickers there.
const MOMENT: Duration = Duration::from_millis(20);
/// How long a win is shown before the game goes on by itself.
const APPLAUSE: Duration = Duration::from_secs(2);

/// Plays until every level is won, or the player quits. There is at least one.
pub fn play(rounds: &mut [Round], passed_over: usize, limits: Limits, colour: bool) -> io::Result<()> {
    let mut session = Session::new(rounds, Adviser::new(limits)?);
    if passed_over > 0 {
        session.turn.notice = format!("levels passed over: {passed_over}. The warnings, seen at the end, say why");
    }
    let screen = Screen::enter()?;
    while !session.is_over {
        session.take_advice(MOMENT);
        screen.draw(&frame::lines(session.rounds, session.number, &session.turn, screen.size(), colour))?;
        session.wait_for_news()?;
    }
    Ok(())
}

struct Session<'a> {
    rounds: &'a mut [Round],
    /// That of the round on the screen.
    number: usize,
    turn: Turn,
    adviser: Adviser,
    /// When the latest move won.
    won_at: Option<Instant>,
    is_over: bool,
}

impl<'a> Session<'a> {
    fn new(rounds: &'a mut [Round], mut adviser: Adviser) -> Self {
        adviser.ask(Question::IsWinnable, rounds[0].game());
        let turn = Turn::new(&mut rounds[0]);
        Self { rounds, number: 0, turn, adviser, won_at: None, is_over: false }
    }

    fn round(&mut self) -> &mut Round {
        &mut self.rounds[self.number]
    }

    /// Returns when there is something new to draw.
    fn wait_for_news(&mut self) -> io::Result<()> {
        loop {
            let patience = if self.adviser.is_busy() { MOMENT } else { Duration::MAX };
            match keyboard::listen(patience)? {
                Heard::Quit => self.is_over = true,
                Heard::Key(key) => keys::order(key).into_iter().for_each(|order| self.obey(order)),
                Heard::Other => {}
                Heard::Nothing if self.take_advice(Duration::ZERO) => {}
                Heard::Nothing if self.won_at.is_some_and(|time| time.elapsed() >= APPLAUSE) => self.go_on(),
                Heard::Nothing => continue,
            }
            return Ok(());
        }
    }

    /// Says whether there was any.
    fn take_advice(&mut self, patience: Duration) -> bool {
        let Some((advice, game)) = self.adviser.answer(patience) else { return false };
        // It is the same game, which now remembers what the search has found.
        self.round().game = game;
        self.turn.take(advice);
        true
    }

    fn obey(&mut self, order: Order) {
        let count = self.rounds.len();
        let is_won = self.round().game.won();
        self.turn.notice.clear();
        match order {
            Order::Undo => self.change(|round| round.game.undo()),
            Order::Restart => self.change(|round| round.game.restart()),
            Order::NextLevel if count > 1 => self.open((self.number + 1) % count),
            Order::PreviousLevel if count > 1 => self.open((self.number + count - 1) % count),
            Order::NextLevel | Order::PreviousLevel => self.turn.notice = "there is no other level".into(),
            Order::GoOn if is_won => self.go_on(),
            _ if is_won => {}
            Order::Move(key) => self.make(self.turn.choices.of_key(key)),
            Order::Listed(place) => self.make(self.turn.choices.listed_at(place)),
            Order::MoreMoves => self.turn.choices.turn_the_page(),
            Order::Hold(which) => self.turn.hold(&mut self.rounds[self.number], which),
            Order::GoOn if let Some(hint) = self.turn.hint.clone() => self.make(Ok(hint)),
            Order::Hint | Order::GoOn => self.ask_for_a_hint(),
        }
    }

    /// Makes a move, or says why there is none.
    fn make(&mut self, chosen: Result<String, String>) {
        let step = |word: String| self.round().game.step(&word).map(drop).map_err(|error| error.message().into());
        match chosen.and_then(step) {
            Ok(()) => {
                self.open(self.number);
                self.won_at = self.round().game.won().then(Instant::now);
            }
            Err(why) => self.turn.notice = why,
        }
    }

    fn ask_for_a_hint(&mut self) {
        if !std::mem::replace(&mut self.turn.wants_a_hint, true) {
            self.adviser.ask(Question::Hint, self.rounds[self.number].game());
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Round)) {
        change(self.round());
        self.open(self.number);
    }

    /// Shows a round as it now stands. All advice on what was shown before is dropped.
    fn open(&mut self, number: usize) {
        self.number = number;
        self.won_at = None;
        self.adviser.ask(Question::IsWinnable, self.rounds[number].game());
        self.turn = Turn::new(self.round());
    }

    /// Opens the next level that is not won, and says how this one went.
    fn go_on(&mut self) {
        let count = self.rounds.len();
        let mut later = (1..count).map(|ahead| (self.number + ahead) % count);
        let Some(next) = later.find(|&number| !self.rounds[number].game.won()) else {
            self.is_over = true;
            return;
        };
        let notice = format!("the last level was {}", self.round().result());
        self.open(next);
        self.turn.notice = notice;
    }
}
