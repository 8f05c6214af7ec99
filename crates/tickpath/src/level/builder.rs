//! A level that is written in code.

use tickpath_model::level::{
    self as model, Agent, Amount, Barrier, Belts, Body, Cover, Crates, Doors, Gate, Ground, Guard, Ice, Item, Map,
    Minimize, Overrides, Par, Place, Portal, Spec, Surface, Switch, Token, Units, Updates, Zone,
};

use super::Level;

impl Level {
    /// A level whose map is a drawing: `#` wall, `.` floor, `@` start, `!` goal, `$` treasure, `a` key, `A` lock.
    pub fn new(drawing: impl Into<String>) -> Self {
        Self(model::Level::on(Map::Drawing(drawing.into())))
    }

    /// Once code has changed a level, its errors name keys: the file's lines may no longer be to blame.
    fn edit(mut self, change: impl FnOnce(&mut Spec)) -> Self {
        change(&mut self.0.spec);
        self.0.source = None;
        self
    }

    /// Sets the title for reports and pictures.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        self.edit(|spec| spec.name = Some(name.into()))
    }

    /// Makes a symbol of the drawing a wall.
    #[must_use]
    pub fn legend_wall(self, symbol: char) -> Self {
        self.edit(|spec| _ = spec.legend.insert(symbol.into(), Ground::Named(Surface::Wall)))
    }

    /// Makes a symbol of the drawing floor of this cost; plain floor costs 1.
    #[must_use]
    pub fn legend_cost(self, symbol: char, cost: u64) -> Self {
        self.edit(|spec| _ = spec.legend.insert(symbol.into(), Ground::Cost(cost)))
    }

    /// Replaces the body.
    #[must_use]
    pub fn body(self, body: Body) -> Self {
        self.edit(|spec| spec.body = body)
    }

    /// Sets the start: the body's top-left cell, or exactly the cells that it covers.
    #[must_use]
    pub fn start(self, at: impl Into<Place>) -> Self {
        self.edit(|spec| spec.start.at = Some(at.into().0))
    }

    /// Sets the facing at the start.
    #[must_use]
    pub fn start_facing(self, facing: impl Into<String>) -> Self {
        self.edit(|spec| spec.start.facing = Some(facing.into()))
    }

    /// Sets the clock at the start.
    #[must_use]
    pub fn start_tick(self, tick: u64) -> Self {
        self.edit(|spec| spec.start.tick = Amount::Count(tick))
    }

    /// The same as a time, such as `"5s"`.
    #[must_use]
    pub fn start_time(self, time: impl Into<String>) -> Self {
        self.edit(|spec| spec.start.tick = Amount::Text(time.into()))
    }

    /// Sets the goal cells.
    #[must_use]
    pub fn goal(self, at: impl Into<Place>) -> Self {
        self.edit(|spec| spec.goal.at = Some(at.into().0))
    }

    /// Sets the facing that the body must end in.
    #[must_use]
    pub fn goal_facing(self, facing: impl Into<String>) -> Self {
        self.edit(|spec| spec.goal.facing = Some(facing.into()))
    }

    /// Sets how much of the body must end on the goal.
    #[must_use]
    pub fn goal_cover(self, cover: Cover) -> Self {
        self.edit(|spec| spec.goal.cover = Some(cover))
    }

    /// Makes the plan end only on cells that are open at every tick from then on.
    #[must_use]
    pub fn goal_stay(self) -> Self {
        self.edit(|spec| spec.goal.stay = true)
    }

    /// Makes the lettered keys required.
    #[must_use]
    pub fn goal_keys(self) -> Self {
        self.edit(|spec| spec.goal.keys = true)
    }

    /// Sets the real size of a cell and of a tick.
    #[must_use]
    pub fn units(self, units: Units) -> Self {
        self.edit(|spec| spec.units = Some(units))
    }

    /// Adds a zone.
    #[must_use]
    pub fn zone(self, zone: Zone) -> Self {
        self.edit(|spec| spec.zone.push(zone))
    }

    /// Adds an item.
    #[must_use]
    pub fn item(self, item: Item) -> Self {
        self.edit(|spec| spec.item.push(item))
    }

    /// Adds a gate.
    #[must_use]
    pub fn gate(self, gate: Gate) -> Self {
        self.edit(|spec| spec.gate.push(gate))
    }

    /// Adds a guard.
    #[must_use]
    pub fn guard(self, guard: Guard) -> Self {
        self.edit(|spec| spec.guard.push(guard))
    }

    /// Replaces the doors.
    #[must_use]
    pub fn doors(self, doors: Doors) -> Self {
        self.edit(|spec| spec.doors = Some(doors))
    }

    /// Replaces the ice.
    #[must_use]
    pub fn ice(self, ice: Ice) -> Self {
        self.edit(|spec| spec.ice = Some(ice))
    }

    /// Replaces the belts.
    #[must_use]
    pub fn belts(self, belts: Belts) -> Self {
        self.edit(|spec| spec.belts = Some(belts))
    }

    /// Adds a portal.
    #[must_use]
    pub fn portal(self, portal: Portal) -> Self {
        self.edit(|spec| spec.portal.push(portal))
    }

    /// Adds a switch.
    #[must_use]
    pub fn switch(self, switch: Switch) -> Self {
        self.edit(|spec| spec.switch.push(switch))
    }

    /// Adds a barrier.
    #[must_use]
    pub fn barrier(self, barrier: Barrier) -> Self {
        self.edit(|spec| spec.barrier.push(barrier))
    }

    /// Turns a flag on at the start.
    #[must_use]
    pub fn start_flag(self, flag: impl Into<String>) -> Self {
        self.edit(|spec| spec.start.flags.push(flag.into()))
    }

    /// Adds a kind of token, with its tolls.
    #[must_use]
    pub fn token(self, token: Token) -> Self {
        self.edit(|spec| spec.token.push(token))
    }

    /// Replaces the crates by one on each cell of a place.
    #[must_use]
    pub fn crates(self, at: impl Into<Place>) -> Self {
        self.edit(|spec| spec.crates = Some(Crates { at: at.into().0 }))
    }

    /// Makes the plan end only with a crate on every cell of a place.
    #[must_use]
    pub fn goal_crates(self, at: impl Into<Place>) -> Self {
        self.edit(|spec| spec.goal.crates = Some(at.into().0))
    }

    /// Adds an agent, which makes the level a fleet.
    #[must_use]
    pub fn agent(self, agent: Agent) -> Self {
        self.edit(|spec| spec.agent.push(agent))
    }

    /// Keeps two agents of a fleet from holding one cell at ticks that are at most this far apart.
    #[must_use]
    pub fn fleet_gap(self, ticks: u64) -> Self {
        self.edit(|spec| spec.fleet.get_or_insert_default().gap = Amount::Count(ticks))
    }

    /// The same as a time, such as `"0.5s"`.
    #[must_use]
    pub fn fleet_gap_time(self, time: impl Into<String>) -> Self {
        self.edit(|spec| spec.fleet.get_or_insert_default().gap = Amount::Text(time.into()))
    }

    /// Sets what the answer for a fleet is.
    #[must_use]
    pub fn fleet_minimize(self, what: Minimize) -> Self {
        self.edit(|spec| spec.fleet.get_or_insert_default().minimize = what)
    }

    /// Whether it has agents.
    pub fn is_fleet(&self) -> bool {
        self.0.is_fleet()
    }

    /// States the intended answer.
    #[must_use]
    pub fn par(self, par: Par) -> Self {
        self.edit(|spec| spec.par = Some(par.into()))
    }

    /// The level's `[meta]` table, as JSON.
    pub fn meta(&self) -> Option<String> {
        self.0.spec.meta.clone().map(|table| serde_json::Value::Object(table).to_string())
    }

    /// Lays the command line's flags over the level's keys. Those that are `None` change nothing.
    #[must_use]
    pub fn overridden(mut self, overrides: &Overrides) -> Self {
        self.0.overrides.merge(overrides);
        self
    }

    /// The level with its map as a planner that was made from it had changed it.
    #[must_use]
    pub fn updated(self, updates: &Updates) -> Self {
        Self(model::Level { updates: Some(updates.clone()), ..self.0 })
    }

    /// The JSON Schema of a level file.
    pub fn schema() -> String {
        Spec::schema()
    }
}
