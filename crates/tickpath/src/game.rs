//! A level that is played a move at a time.

use std::sync::Arc;

use tickpath_model::error::Result;
use tickpath_model::grid::Cell;
use tickpath_model::plan::{Limit, Plan, Position, Step, spelled};
use tickpath_model::world::{self, Mechanisms};
use tickpath_search::{Limits, ask};

use crate::World;

/// One body in a level, moved an action at a time by the verifier's rules.
///
/// ```
/// use tickpath::{Level, Limits};
///
/// let mut game = Level::new("@o.x.").crates('o').goal_crates('x').build()?.game()?;
/// assert_eq!(game.moves(), ["east", "wait"]);
/// while let Some(hint) = game.hint(&Limits::new())? {
///     game.step(&hint)?;
/// }
/// assert_eq!((game.won(), game.tick()), (true, 2));
/// game.undo();
/// assert_eq!(game.crates(), [(2, 0).into()]);
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    world: World,
    /// The start, and then one for each move.
    turns: Vec<Turn>,
}

#[derive(Clone)]
struct Turn {
    word: String,
    position: Position,
    outlook: Outlook,
}

/// What is known of the ways to win from a position.
#[derive(Clone)]
enum Outlook {
    Unknown,
    Lost,
    /// A plan that wins, of which so many steps have been made.
    Finish {
        plan: Arc<Plan>,
        done: usize,
        is_fastest: bool,
    },
}

impl World {
    /// A game of this level, after whatever the floor forces at the start. A fleet is refused.
    pub fn game(&self) -> Result<Game> {
        let position = Position::first(self.0.one_body_without_ramps("a game")?)?;
        let start = Turn { word: String::new(), position, outlook: Outlook::Unknown };
        Ok(Game { world: self.clone(), turns: vec![start] })
    }
}

impl Game {
    /// The actions that are legal now, named as in a list of moves. Once it is won there are none.
    pub fn moves(&self) -> Vec<String> {
        self.now().position.moves()
    }

    /// Makes one move and all that it forces, and returns those steps. Unless it wins, the chasers then take their turn.
    /// After an error nothing has changed. That for a move which breaks a rule has a
    /// [`violation`](crate::Error::violation).
    pub fn step(&mut self, word: &str) -> Result<&Plan> {
        let word = word.trim();
        let position = self.now().position.after(word)?;
        let outlook = self.now().outlook.after(&position.steps);
        self.turns.push(Turn { word: spelled(word), position, outlook });
        Ok(&self.now().position.steps)
    }

    /// Takes back the last step. At the start it does nothing.
    pub fn undo(&mut self) {
        if self.turns.len() > 1 {
            self.turns.pop();
        }
    }

    /// Takes back every step.
    pub fn restart(&mut self) {
        self.turns.truncate(1);
    }

    /// The first move of a fastest finish, or `None` if the level is won or cannot be. Along that finish, later hints
    /// take no search. The error for a search that was stopped has a [`limit`](crate::Error::limit).
    pub fn hint(&mut self, limits: &Limits) -> Result<Option<String>> {
        if self.won() {
            return Ok(None);
        }
        if !matches!(self.now().outlook, Outlook::Lost | Outlook::Finish { is_fastest: true, .. }) {
            self.look_ahead(true, limits)?;
        }
        let Turn { position, outlook: Outlook::Finish { plan, done, .. }, .. } = self.now() else { return Ok(None) };
        Ok(next_step(plan, *done).map(|step| position.word_of(step)))
    }

    /// Whether the level is won, or still can be. It is `None` if a limit comes first.
    pub fn winnable(&mut self, limits: &Limits) -> Option<bool> {
        if !self.won() && matches!(self.now().outlook, Outlook::Unknown) {
            self.look_ahead(false, limits).ok()?;
        }
        Some(!matches!(self.now().outlook, Outlook::Lost))
    }

    fn look_ahead(&mut self, is_fastest: bool, limits: &Limits) -> Result<(), Limit> {
        let found = ask::finish(self.rest(), is_fastest, limits)?;
        let outlook = found.map_or(Outlook::Lost, |plan| Outlook::Finish { plan: plan.into(), done: 0, is_fastest });
        let last = self.turns.len() - 1;
        self.turns[last].outlook = outlook;
        Ok(())
    }

    /// Whether a plan may end here.
    pub fn won(&self) -> bool {
        self.now().position.is_won
    }

    /// The clock.
    pub fn tick(&self) -> u64 {
        self.rest().start_tick
    }

    /// The top-left cell of the body's bounding box.
    pub fn at(&self) -> Cell {
        self.rest().start.at
    }

    /// The name of the body's facing.
    pub fn facing(&self) -> &str {
        &self.rest().body.facings[self.rest().start.facing].name
    }

    /// Where the crates are. One that has filled a hole is gone.
    pub fn crates(&self) -> &[Cell] {
        &self.mechanisms().crates
    }

    /// Each piece's name, and the top-left cell of its box.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Cell)> {
        self.mechanisms().pieces.iter().map(|piece| (&*piece.name, piece.at))
    }

    /// Each chaser's name and cell.
    pub fn chasers(&self) -> impl Iterator<Item = (&str, Cell)> {
        self.mechanisms().chasers.all.iter().map(|chaser| (&*chaser.name, chaser.at))
    }

    /// How many tokens are held, for each `[[token]]` table.
    pub fn tokens(&self) -> impl Iterator<Item = u64> {
        self.mechanisms().tokens.iter().map(|tokens| tokens.held)
    }

    /// The names of the flags that are on.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        let steps = &self.now().position.steps;
        steps.step(steps.steps().len()).flags()
    }

    /// The names of the items held, in the order of their taking.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.turns.iter().flat_map(|turn| turn.position.steps.start_and_steps()).flat_map(|step| step.collected())
    }

    /// The moves so far, as [`World::play`] takes them.
    pub fn history(&self) -> impl ExactSizeIterator<Item = &str> {
        self.turns[1..].iter().map(|turn| turn.word.as_str())
    }

    /// The steps so far, with the forced ones.
    pub fn plan(&self) -> Plan {
        let mut whole = self.turns[0].position.steps.clone();
        self.turns[1..].iter().for_each(|turn| whole.append(&turn.position.steps));
        whole
    }

    /// The level that is being played.
    pub fn world(&self) -> &World {
        &self.world
    }

    fn now(&self) -> &Turn {
        &self.turns[self.turns.len() - 1]
    }

    fn rest(&self) -> &world::World {
        &self.now().position.rest
    }

    fn mechanisms(&self) -> &Mechanisms {
        self.rest().mechanisms_or_none()
    }
}

impl Outlook {
    /// What still holds once some steps have been made.
    fn after(&self, made: &Plan) -> Self {
        let Self::Finish { plan, done, is_fastest } = self else { return self.clone() };
        let mut done = *done;
        for step in made.steps() {
            let Some(planned) = next_step(plan, done) else { return Self::Unknown };
            let is_part_of_a_wait = [step.action(), planned.action()] == ["wait"; 2] && step.tick() < planned.tick();
            if are_the_same(step, planned) {
                done += 1;
            } else if !is_part_of_a_wait {
                return Self::Unknown;
            }
        }
        Self::Finish { plan: plan.clone(), done, is_fastest: *is_fastest }
    }
}

fn next_step(plan: &Plan, done: usize) -> Option<Step<'_>> {
    (done < plan.steps().len()).then(|| plan.step(done + 1))
}

fn are_the_same<'a>(one: Step<'a>, other: Step<'a>) -> bool {
    let act = |step: Step<'a>| (step.action(), step.item(), step.shifted());
    let end = |step: Step<'a>| (step.tick(), step.at(), step.facing());
    act(one) == act(other) && end(one) == end(other) && one.pushed() == other.pushed() && one.paid() == other.paid()
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game").field("tick", &self.tick()).field("at", &self.at()).field("won", &self.won()).finish()
    }
}
