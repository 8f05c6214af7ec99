//! Gives each legal move a key.

use tickpath::{Error, Game};

use super::keys::{DIGITS, MORE_MOVES, MOVE_KEYS, MoveKey, WAIT};

/// A move that has been tried, and found legal.
struct Tried {
    word: String,
    action: String,
    piece: Option<String>,
    /// Its first step in words. Two words for one move, such as `up` and `north`, have the same.
    step: String,
}

impl Tried {
    fn new(game: &mut Game, word: String) -> Result<Self, Error> {
        let step = game.step(&word)?.steps().next().expect("a move has a step");
        let piece = step.shifted().map(|(name, _)| name.into());
        let tried = Self { word, action: step.action().into(), piece, step: step.to_string() };
        game.undo();
        Ok(tried)
    }
}

pub struct Choices {
    /// Each key's move, or why it has none now.
    keyed: Vec<(MoveKey, Result<String, String>)>,
    /// The other moves of the body, or of the piece that is held.
    listed: Vec<String>,
    /// The first of those that has a digit.
    first_shown: usize,
}

impl Choices {
    /// The game is left as it was.
    pub fn new(game: &mut Game, held: Option<&str>) -> Self {
        let mut left: Vec<Tried> = game.moves().into_iter().filter_map(|word| Tried::new(game, word).ok()).collect();
        let mut keyed = Vec::new();
        for key in MOVE_KEYS {
            let word = match (key, held) {
                (MoveKey::Arrow(way), Some(piece)) => format!("{piece}:{way}"),
                (MoveKey::Arrow(word) | MoveKey::Letter(_, word), _) => word.into(),
            };
            keyed.push((key, claim(game, word, &mut left)));
        }
        let listed = left.into_iter().filter(|tried| tried.piece.as_deref() == held).map(|tried| tried.word);
        Self { keyed, listed: listed.collect(), first_shown: 0 }
    }

    pub fn of_key(&self, key: MoveKey) -> Result<String, String> {
        self.keyed.iter().find(|(own, _)| *own == key).expect("each key has been tried").1.clone()
    }

    pub fn listed_at(&self, place: usize) -> Result<String, String> {
        let none = || format!("no move has the number {}", DIGITS[place]);
        self.listed.get(self.first_shown + place).cloned().ok_or_else(none)
    }

    /// Gives the digits to the next moves, or to the first again.
    pub fn turn_the_page(&mut self) {
        let next = self.first_shown + DIGITS.len();
        self.first_shown = if next < self.listed.len() { next } else { 0 };
    }

    /// The keys that come and go, each with its move.
    pub fn entries(&self) -> Vec<String> {
        let letters = self.keyed.iter().filter_map(|(key, word)| match *key {
            MoveKey::Letter(letter, _) if *key != WAIT => Some((letter, word.as_deref().ok()?)),
            _ => None,
        });
        let digits = DIGITS.into_iter().zip(self.listed[self.first_shown..].iter().map(String::as_str));
        let more = (self.listed.len() > DIGITS.len()).then_some((MORE_MOVES, "more"));
        letters.chain(digits).chain(more).map(|(key, word)| format!("{key} {word}")).collect()
    }
}

/// Takes the move that a word means out of those that have no key yet, and gives its own name.
fn claim(game: &mut Game, word: String, left: &mut Vec<Tried>) -> Result<String, String> {
    match Tried::new(game, word.clone()) {
        Ok(tried) => {
            let place = left.iter().position(|other| other.step == tried.step);
            Ok(place.map_or(word, |place| left.remove(place).word))
        }
        Err(ref error) if let Some(violation) = error.violation() => Err(violation.message().into()),
        Err(_) if left.iter().any(|other| other.action == word) => {
            Err(format!("there is more than one {word}: press its number"))
        }
        Err(_) => Err(format!("no one move of this body is {word:?}")),
    }
}
