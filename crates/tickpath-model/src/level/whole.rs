//! A whole level, and the names by which it refers to things on its map.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Agent, Lineage, Map, Overrides, Source, Spec, Updates, Where};

/// The bytes of files that are on no disk, by name.
pub type HeldFiles = BTreeMap<String, Arc<[u8]>>;

/// A level as it was written, with where it came from and what was laid over it.
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub spec: Spec,
    pub overrides: Overrides,
    pub source: Option<Arc<Source>>,
    /// Which file says each key, if the level extends another.
    pub lineage: Option<Arc<Lineage>>,
    /// What the name of a map file is relative to.
    pub folder: PathBuf,
    /// Those of the files that it names which it holds itself.
    pub held: HeldFiles,
    pub updates: Option<Updates>,
    /// The full paths of the files that have been read into it, which no output may replace.
    pub read_from: Arc<[PathBuf]>,
}

impl From<Spec> for Level {
    fn from(spec: Spec) -> Self {
        Self { spec, ..Self::default() }
    }
}

impl Level {
    pub fn on(map: Map) -> Self {
        Spec { map, ..Spec::default() }.into()
    }

    pub fn is_fleet(&self) -> bool {
        self.spec.is_fleet()
    }

    /// Every place in its keys and its flags.
    pub fn places(&self) -> impl Iterator<Item = &Where> {
        let Self { spec, overrides, .. } = self;
        (spec.start.at.iter().chain(&spec.goal.at))
            .chain(overrides.start.iter().chain(&overrides.goal).map(|place| &place.0))
            .chain(spec.item.iter().flat_map(|item| item.opens.iter().chain(&item.at)))
            .chain(spec.job.iter().flat_map(|job| job.from.iter().chain(&job.to)))
            .chain(spec.agent.iter().flat_map(Agent::places))
            .chain(spec.fleet.iter().flat_map(|fleet| &fleet.park))
            .chain(spec.zone.iter().map(|zone| &zone.at))
            .chain(spec.gate.iter().map(|gate| &gate.at))
            .chain(spec.body.facings.iter().flat_map(|facing| &facing.avoid))
            .chain(spec.mechanism_places())
    }
}

pub struct PlaceNames<'a> {
    names: BTreeSet<&'a str>,
    /// Those of them that are fences.
    fences: BTreeSet<&'a str>,
    /// Whether the level has no start, so that queries are yet to bring their own places.
    pub may_grow: bool,
}

impl<'a> PlaceNames<'a> {
    pub fn of(level: &'a Level) -> Self {
        let may_grow = level.spec.start.at.is_none() && level.overrides.start.is_none() && !level.is_fleet();
        let names_in = |place: &'a Where| place.parts().into_iter().filter_map(Where::name);
        let fences = level.spec.fences.iter().flat_map(|fences| fences.places()).flat_map(names_in).collect();
        Self { names: level.places().flat_map(names_in).collect(), fences, may_grow }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn has_fence(&self, name: &str) -> bool {
        self.fences.contains(name)
    }
}
