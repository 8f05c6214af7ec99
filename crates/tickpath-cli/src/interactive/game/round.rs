//! One level of those that are played. It keeps its moves while another is on the screen.

use tickpath::{Game, Par};

use super::keys::Which;

pub struct Round {
    /// What a report calls its input.
    pub label: String,
    pub(super) game: Game,
    /// The number of the piece that the arrows move. With none, they move the body.
    held: Option<usize>,
}

impl Round {
    pub fn new(label: String, game: Game) -> Self {
        Self { label, game, held: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn was_played(&self) -> bool {
        self.game.won() || self.game.history().len() > 0
    }

    /// Such as `won in 9 ticks, par 7`.
    pub fn result(&self) -> String {
        let how = if self.game.won() { "won in" } else { "not won after" };
        let ticks = Par::Ticks(self.game.plan().ticks());
        format!("{how} {ticks}{}", self.par().map(|par| format!(", {par}")).unwrap_or_default())
    }

    /// Such as `par 7`.
    pub(super) fn par(&self) -> Option<String> {
        Some(match self.game.world().par()? {
            Par::Ticks(ticks) => format!("par {ticks}"),
            other => format!("par {other}"),
        })
    }

    /// The name of the piece that the arrows move, and where it is.
    pub(super) fn held_piece(&self) -> Option<(&str, tickpath::Cell)> {
        self.game.pieces().nth(self.held?)
    }

    /// Takes hold of a piece or of the body, and says whether there was one to take.
    pub(super) fn hold(&mut self, which: Which) -> bool {
        // The body comes before the first piece, and again after the last.
        let pieces = self.game.pieces().enumerate().map(|(number, (name, _))| (Some(number), name));
        let mut all: Vec<(Option<usize>, &str)> = [(None, "@")].into_iter().chain(pieces).collect();
        all.rotate_left(self.held.map_or(0, |number| number + 1));
        let begins_with = |name: &str, letter: char| name.starts_with([letter, letter.to_ascii_lowercase()]);
        let found = match which {
            Which::Next => all.get(1),
            Which::Previous => all[1..].last(),
            Which::Initial(letter) => all[1..].iter().chain(&all[..1]).find(|(_, name)| begins_with(name, letter)),
        };
        found.map(|&(number, _)| self.held = number).is_some()
    }
}
