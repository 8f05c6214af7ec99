//! The top level of a level file.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::task::{Goal, Start};
use super::{
    Agent, Amount, Barrier, Belts, Body, Chaser, Crates, Doors, Fences, FleetRules, Gate, Ground, Guard, Holes, Ice,
    Item, Job, Map, MustUse, Par, Piece, Portal, Sheet, Switch, Token, Units, Where, Zone,
};
use crate::grid::{BitGrid, Cell};
use crate::rules::shifts::tasks::League;

/// A tickpath level, format 1.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with a `map`")]
#[schemars(rename = "Level")]
pub struct Spec {
    /// Where an editor finds this schema. It changes nothing.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The version of the file format.
    #[schemars(range(min = 1, max = 1))]
    pub format: Option<u64>,
    /// A file whose keys this level takes as well, relative to this one.
    pub extends: Option<std::path::PathBuf>,
    /// A title for reports and pictures.
    pub name: Option<String>,
    /// A drawing, or a table that names a map file.
    pub map: Map,
    /// Gives a symbol a new meaning: "wall", "floor" or a cost.
    #[serde(default)]
    pub legend: BTreeMap<String, Ground>,
    pub units: Option<Units>,
    #[serde(default)]
    pub zone: Vec<Zone>,
    #[serde(default)]
    pub body: Body,
    #[serde(default)]
    pub start: Start,
    #[serde(default)]
    pub goal: Goal,
    #[serde(default)]
    pub item: Vec<Item>,
    #[serde(default)]
    pub job: Vec<Job>,
    #[serde(default)]
    pub gate: Vec<Gate>,
    #[serde(default)]
    pub guard: Vec<Guard>,
    pub doors: Option<Doors>,
    pub ice: Option<Ice>,
    pub belts: Option<Belts>,
    #[serde(default)]
    pub portal: Vec<Portal>,
    #[serde(default)]
    pub switch: Vec<Switch>,
    #[serde(default)]
    pub barrier: Vec<Barrier>,
    #[serde(default)]
    pub token: Vec<Token>,
    pub crates: Option<Crates>,
    pub fences: Option<Fences>,
    pub holes: Option<Holes>,
    #[serde(default)]
    pub piece: Vec<Piece>,
    #[serde(default)]
    pub chaser: Vec<Chaser>,
    #[serde(default)]
    pub agent: Vec<Agent>,
    pub fleet: Option<FleetRules>,
    /// The intended answer, in ticks or as a time, or "unreachable". `tickpath check` holds the level to it.
    #[schemars(schema_with = "par_schema")]
    #[serde(default)]
    pub par: Option<Amount>,
    pub must_use: Option<MustUse>,
    /// Anything of your own. It changes nothing.
    pub meta: Option<serde_json::Map<String, serde_json::Value>>,
    /// The tasks of a problem of the League of Robot Runners. No level file has them.
    #[serde(skip)]
    pub league: Option<Arc<League>>,
}

fn par_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "anyOf": [generator.subschema_for::<Amount>(), { "const": Par::UNREACHABLE }] })
}

impl Spec {
    pub fn is_fleet(&self) -> bool {
        !self.agent.is_empty() || self.fleet.as_ref().is_some_and(|fleet| fleet.robots.is_some())
    }

    /// Whether it is a fleet that is run, and not solved.
    pub fn is_shift(&self) -> bool {
        let has_park = self.fleet.as_ref().is_some_and(|fleet| fleet.park.is_some() || fleet.robots.is_some());
        self.is_fleet() && (has_park || !self.job.is_empty() || self.league.is_some())
    }

    /// A trip over some floor.
    pub fn across(floor: BitGrid, start: Cell, goal: Option<Cell>) -> Self {
        let mut spec = Self { map: Sheet::from(floor).into(), ..Self::default() };
        spec.start.at = Some(Where::Cell(start));
        spec.goal.at = goal.map(Where::Cell);
        spec
    }

    /// The JSON Schema of a level file.
    pub fn schema() -> String {
        format!("{:#}", super::extending::allow_extending(Self::strict_schema()))
    }

    /// The same for a level that is whole, with the keys of any base in it.
    pub fn strict_schema() -> serde_json::Value {
        // Draft 7 is the newest that every editor reads.
        let schema = schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<Self>();
        schema.to_value()
    }

    /// The places of the tables that make a level react, of fences, of holes and of the guards' routes. A letter or `$`
    /// among them is only a place.
    pub fn mechanism_places(&self) -> impl Iterator<Item = &Where> {
        let routes = self.guard.iter().flat_map(|guard| guard.route.places());
        let of_ground = self.fences.iter().flat_map(Fences::places).chain(self.holes.iter().flat_map(Holes::places));
        self.mechanisms().into_iter().flat_map(|(_, _, places)| places).chain(routes).chain(of_ground)
    }

    /// The key of the first table that makes the level react, if it has one.
    pub fn first_mechanism(&self) -> Option<&'static str> {
        first_given(self.mechanisms().map(|(key, is_given, _)| (key, is_given)))
    }

    /// Each key that makes a level react, whether it is given, and its places.
    fn mechanisms(&self) -> [(&'static str, bool, Vec<&Where>); 13] {
        // With no `..`, a new table does not compile until it is put on one side or the other.
        #[rustfmt::skip]
        let Self {
            ice, belts, portal, switch, barrier, token, crates, holes, piece, chaser, goal, start,
            schema: _, format: _, extends: _, name: _, map: _, legend: _, units: _, zone: _, body: _,
            item: _, job: _, gate: _, guard: _, doors: _, fences: _, agent: _, fleet: _, par: _, must_use: _, meta: _,
            league: _,
        } = self;
        [
            ("ice", ice.is_some(), ice.iter().map(|ice| &ice.at).collect()),
            ("belts", belts.is_some(), belts.iter().flat_map(Belts::places).flatten().collect()),
            ("portal", !portal.is_empty(), portal.iter().flat_map(|portal| [&portal.from, &portal.to]).collect()),
            ("switch", !switch.is_empty(), switch.iter().map(|switch| &switch.at).collect()),
            ("barrier", !barrier.is_empty(), barrier.iter().map(|barrier| &barrier.at).collect()),
            ("token", !token.is_empty(), token.iter().flat_map(|token| token.at.iter().chain([&token.pays])).collect()),
            ("crates", crates.is_some(), crates.iter().flat_map(Crates::places).collect()),
            ("holes.crumbling", holes.as_ref().is_some_and(|holes| holes.crumbling.is_some()), Vec::new()),
            ("piece", !piece.is_empty(), piece.iter().flat_map(Piece::places).collect()),
            ("chaser", !chaser.is_empty(), chaser.iter().map(|chaser| &chaser.at).collect()),
            ("goal.crumbled", goal.crumbled, Vec::new()),
            ("goal.crates", goal.crates.is_some(), goal.crates.iter().collect()),
            ("start.flags", !start.flags.is_empty(), Vec::new()),
        ]
    }
}

/// The first of some keys, each of which comes with whether it is given.
pub(crate) fn first_given<const COUNT: usize>(keys: [(&'static str, bool); COUNT]) -> Option<&'static str> {
    keys.into_iter().find_map(|(key, is_given)| is_given.then_some(key))
}
