//! How a level stands when its player has a choice, and the moves that lead on from there.

use super::moves::{make_one, spelled, word_of_move};
use super::recorder::{Recorder, rest_of};
use super::replay::{Made, Replay};
use crate::error::{Result, error};
use crate::grid::Direction;
use crate::plan::{Plan, Step};
use crate::world::{Piece, Pose, World};

/// A longer wait is hinted at as a whole, and not a tick at a time.
const MOST_SINGLE_WAITS: u64 = 100;

#[derive(Clone)]
pub struct Position {
    /// The level that starts as things stand.
    pub rest: World,
    /// The last move, and all that it has forced.
    pub steps: Plan,
    pub is_won: bool,
}

impl Position {
    /// It fails if what the floor forces at the start cannot be done.
    pub fn first(world: &World) -> Result<Self> {
        Self::settled(Recorder::new(world))
    }

    /// `word` is one entry of a list of moves.
    pub fn after(&self, word: &str) -> Result<Self> {
        if self.is_won {
            return Err(error!("the level is won, so there is no move to make"));
        }
        let mut recorder = Recorder::new(&self.rest);
        make_one(&mut recorder, word)?;
        Self::settled(recorder)
    }

    fn settled(mut recorder: Recorder<'_>) -> Result<Self> {
        recorder.yield_to_the_floor()?;
        let is_won = recorder.state.check_end().is_ok();
        if !is_won {
            recorder.state.let_chasers_go()?;
        }
        Ok(Self { rest: rest_of(&recorder.state), steps: recorder.plan, is_won })
    }

    /// The legal ones.
    pub fn moves(&self) -> Vec<String> {
        let state = &mut Replay::new(&self.rest);
        let of_body = unhindered(state);
        let mut words: Vec<String> = Vec::new();
        for word in of_body.iter().map(|made| word_of_move(made, &of_body, state)) {
            // Moves of one name may differ only in what they sweep.
            if !words.contains(&word) {
                words.push(word);
            }
        }
        words.extend(self.rest.mechanisms_or_none().pieces.iter().flat_map(words_of_shifts));
        words.extend(state.collectable().map(|item| word_of_collect(item, state)));
        words.push("wait".into());
        words.retain(|word| self.after(word).is_ok());
        words
    }

    /// The move that makes a step from here, or begins to.
    pub fn word_of(&self, step: Step<'_>) -> String {
        let state = &mut Replay::new(&self.rest);
        let ticks = step.tick() - state.tick;
        let piece = |name: &str| self.rest.mechanisms_or_none().pieces.iter().find(|piece| *piece.name == *name);
        if let Some((piece, to)) = step.shifted().and_then(|(name, to)| Some((piece(name)?, to))) {
            let way = Direction::of(to - piece.at).expect("a shift is straight");
            return word_of_shift(piece, way, (to - piece.at).manhattan());
        }
        match (step.action(), step.item()) {
            ("wait", _) if ticks > MOST_SINGLE_WAITS => format!("wait:{ticks}"),
            ("wait", _) => "wait".into(),
            (_, Some(item)) => word_of_collect(item, state),
            (name, None) => {
                let end = self.rest.body.facing_named(step.facing()).ok().map(|facing| Pose { at: step.at(), facing });
                let all = unhindered(state);
                let is_it =
                    |made: &&Made<'_>| *made.motion.name == *name && (Some(made.to), made.ends) == (end, step.tick());
                let made = all.iter().find(is_it);
                made.map_or_else(|| spelled(name), |made| word_of_move(made, &all, state))
            }
        }
    }
}

/// The body's moves that are legal in themselves, whatever follows them.
fn unhindered<'a>(state: &mut Replay<'a>) -> Vec<Made<'a>> {
    state.choices().into_iter().filter_map(|motion| state.try_chosen(motion, None).ok()).collect()
}

fn words_of_shifts(piece: &Piece) -> impl Iterator<Item = String> {
    let ways = Direction::ALL.into_iter().filter(|&way| piece.kind.ways.allow(way));
    let most_cells = piece.kind.stride.map_or(1, i32::from);
    ways.flat_map(move |way| (1..=most_cells).map(move |cells| word_of_shift(piece, way, cells)))
}

fn word_of_shift(piece: &Piece, way: Direction, cells: i32) -> String {
    let word = format!("{}:{}", spelled(&piece.name), way.name());
    if cells > 1 && piece.kind.stride.is_some() { format!("{word}:{cells}") } else { word }
}

fn word_of_collect(item: &str, state: &Replay<'_>) -> String {
    if state.collectable().count() > 1 { format!("collect:{}", spelled(item)) } else { "collect".into() }
}
