//! The parts of a level that an act uses.

use super::setting::cell_of;
use super::{Actions, Event, Situation, Transition};
use crate::request::Act;
use tickpath_model::grid::Cell;
use tickpath_model::level::Does;
use tickpath_model::world::{ItemSet, Usable};

impl Actions<'_> {
    /// What the body uses by being where it starts: what it takes there, and the plates that are down.
    pub fn events_at_the_start(&self, start: Situation) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some(reactions) = &self.reactions {
            let is_a_plate = |&number: &usize| reactions.parts.mechanisms.circuit.switches[number].does == Does::Hold;
            let plates = self.pressed(start).into_iter().filter(is_a_plate);
            events.extend(plates.map(|number| Event::Touch(Usable::Switch(number))));
        }
        self.add_takings(Situation { stage: self.first_stage, ..start }, ItemSet::EMPTY, start, &mut events);
        events
    }

    /// Those of the step that was made last.
    pub fn events(&self, from: Situation, &Transition { transit, to }: &Transition) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some(reactions) = &self.reactions {
            events.extend(self.pushed().into_iter().map(|(from, to)| Event::Push(from, to)));
            if let Some((slot, by)) = transit.act.as_shift() {
                let at = cell_of(self.stages.setting(from.stage).pieces()[slot]);
                events.push(Event::Shift(reactions.parts.slots[slot].alike.start, at, at + by));
            } else if let Act::Jump(number) = transit.act {
                events.push(Event::Jump(number));
            }
            let (before, now) = (self.pressed(from), self.pressed(to));
            let new = now.into_iter().filter(|number| !before.contains(number));
            events.extend(new.map(|number| Event::Touch(Usable::Switch(number))));
        }
        self.add_takings(from, *self.stages.held_in(from.stage), to, &mut events);
        events
    }

    /// The crates that the step that was made last has moved, in reading order.
    pub fn pushed(&self) -> Vec<(Cell, Cell)> {
        let mut pushed = self.reactions.as_ref().map_or_else(Vec::new, |reactions| reactions.pushed.clone());
        pushed.sort_unstable_by_key(|(from, _)| (from.y, from.x));
        pushed
    }

    /// Whether an event uses a part. A crate or a piece that has never moved is where it began.
    pub fn uses(&self, event: Event, part: Usable) -> bool {
        let Some(parts) = self.reactions.as_ref().map(|reactions| reactions.parts) else {
            return event == Event::Touch(part);
        };
        match (event, part) {
            (Event::Jump(number), Usable::Portal(table)) => {
                parts.floor.rules().portals[usize::from(number)].number == table
            }
            (Event::Push(from, _), Usable::Crate(cell)) => from == cell,
            (Event::Shift(slot, from, _), Usable::Piece(piece)) => {
                let is_of_the_set = parts.slots[parts.slots[slot].alike.clone()].iter().any(|own| own.piece == piece);
                is_of_the_set && parts.mechanisms.pieces[piece].at == from
            }
            _ => event == Event::Touch(part),
        }
    }

    /// The switches that the body presses, and the plates that anything else does, in order.
    fn pressed(&self, Situation { pose, stage, .. }: Situation) -> Vec<usize> {
        let Some(reactions) = &self.reactions else { return Vec::new() };
        let (marks, switches) = (reactions.marks, &reactions.parts.mechanisms.circuit.switches);
        let mut pressed: Vec<usize> = marks.switches_under(pose).collect();
        if !switches.is_empty() {
            let weighed = reactions.weights(self.stages.setting(stage)).filter_map(|cell| marks.on(cell));
            pressed.extend(weighed.flat_map(|mark| &mark.switches).filter(|&&own| switches[own].does == Does::Hold));
        }
        pressed.sort_unstable();
        pressed.dedup();
        pressed
    }

    /// Adds the tokens and the optional items that have been taken. `held` is what was held before.
    fn add_takings(&self, from: Situation, held: ItemSet, to: Situation, events: &mut Vec<Event>) {
        if let Some(marks) = self.reactions.as_ref().map(|reactions| reactions.marks) {
            let firsts = marks.covered(to.pose).filter_map(|mark| mark.tokens.first());
            let new = firsts.filter(|&&taken| !self.stages.setting(from.stage).has(taken));
            events.extend(new.map(|&taken| Event::Touch(Usable::Token(marks.cells[usize::from(taken)]))));
        }
        let new = (*self.stages.held_in(to.stage) - held).iter().filter(|&item| !self.space.items.all[item].required);
        events.extend(new.map(|item| Event::Touch(Usable::Item(item))));
    }
}
