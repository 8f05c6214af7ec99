//! The names by which a level refers to things on its map.

use std::collections::BTreeSet;

use super::{Agent, Level, Where};

pub struct PlaceNames<'a> {
    names: BTreeSet<&'a str>,
    /// Whether the level has no start, so that queries are yet to bring their own places.
    pub may_grow: bool,
}

impl<'a> PlaceNames<'a> {
    pub fn of(level: &'a Level) -> Self {
        let may_grow = level.spec.start.at.is_none() && level.overrides.start.is_none() && !level.is_fleet();
        let mut all = Self { names: BTreeSet::new(), may_grow };
        level.places().for_each(|place| all.add(place));
        all
    }

    fn add(&mut self, place: &'a Where) {
        match place {
            Where::Name(name) | Where::Object { object: name } => _ = self.names.insert(name),
            Where::List(parts) => parts.iter().for_each(|part| self.add(part)),
            _ => {}
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }
}

impl Level {
    /// Every place in its keys and its flags.
    pub fn places(&self) -> impl Iterator<Item = &Where> {
        let Self { spec, overrides, .. } = self;
        (spec.start.at.iter().chain(&spec.goal.at))
            .chain(overrides.start.iter().chain(&overrides.goal).map(|place| &place.0))
            .chain(spec.item.iter().flat_map(|item| item.opens.iter().chain(&item.at)))
            .chain(spec.agent.iter().flat_map(Agent::places))
            .chain(spec.zone.iter().map(|zone| &zone.at))
            .chain(spec.gate.iter().map(|gate| &gate.at))
            .chain(spec.body.facings.iter().flat_map(|facing| &facing.avoid))
            .chain(spec.mechanism_places())
    }
}
