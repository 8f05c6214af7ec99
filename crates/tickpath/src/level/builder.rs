//! A level that is written in code.

use tickpath_model::level::{
    self as model, Agent, Amount, Barrier, Belts, Body, Chaser, Cover, Crates, Doors, Fences, Gate, Ground, Guard,
    Holes, Ice, Item, Job, Map, Minimize, MustUse, Overrides, Par, Piece, Place, Portal, Spec, Surface, Switch, Token,
    Units, Updates, Zone,
};

use super::Level;

/// Public, chainable methods. Each applies the closure after its `=>` to the level's keys.
macro_rules! edits {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $kind:ty),*) => $change:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self, $($argument: $kind),*) -> Self {
            self.edit($change)
        }
    )*};
}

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

    edits! {
        /// Sets the title for reports and pictures.
        fn name(name: impl Into<String>) => |spec| spec.name = Some(name.into());
        /// Makes a symbol of the drawing a wall.
        fn legend_wall(symbol: char) => |spec| _ = spec.legend.insert(symbol.into(), Ground::Named(Surface::Wall));
        /// Makes a symbol of the drawing floor of this cost; plain floor costs 1.
        fn legend_cost(symbol: char, cost: u64) => |spec| _ = spec.legend.insert(symbol.into(), Ground::Cost(cost));
        /// Replaces the body.
        fn body(body: Body) => |spec| spec.body = body;
        /// Sets the start: the body's top-left cell, or exactly the cells that it covers.
        fn start(at: impl Into<Place>) => |spec| spec.start.at = Some(at.into().0);
        /// Sets the facing at the start.
        fn start_facing(facing: impl Into<String>) => |spec| spec.start.facing = Some(facing.into());
        /// Sets the clock at the start.
        fn start_tick(tick: u64) => |spec| spec.start.tick = Amount::Count(tick);
        /// The same as a time, such as `"5s"`.
        fn start_time(time: impl Into<String>) => |spec| spec.start.tick = Amount::Text(time.into());
        /// Sets the goal cells.
        fn goal(at: impl Into<Place>) => |spec| spec.goal.at = Some(at.into().0);
        /// Sets the facing that the body must end in.
        fn goal_facing(facing: impl Into<String>) => |spec| spec.goal.facing = Some(facing.into());
        /// Sets how much of the body must end on the goal.
        fn goal_cover(cover: Cover) => |spec| spec.goal.cover = Some(cover);
        /// Makes the plan end only on cells that are open at every tick from then on.
        fn goal_stay() => |spec| spec.goal.stay = true;
        /// Makes the lettered keys required.
        fn goal_keys() => |spec| spec.goal.keys = true;
        /// Sets the real size of a cell and of a tick.
        fn units(units: Units) => |spec| spec.units = Some(units);
        /// Adds a zone.
        fn zone(zone: Zone) => |spec| spec.zone.push(zone);
        /// Adds an item.
        fn item(item: Item) => |spec| spec.item.push(item);
        /// Adds something to carry.
        fn job(job: Job) => |spec| spec.job.push(job);
        /// Adds a gate.
        fn gate(gate: Gate) => |spec| spec.gate.push(gate);
        /// Adds a guard.
        fn guard(guard: Guard) => |spec| spec.guard.push(guard);
        /// Replaces the doors.
        fn doors(doors: Doors) => |spec| spec.doors = Some(doors);
        /// Replaces the ice.
        fn ice(ice: Ice) => |spec| spec.ice = Some(ice);
        /// Replaces the belts.
        fn belts(belts: Belts) => |spec| spec.belts = Some(belts);
        /// Adds a portal.
        fn portal(portal: Portal) => |spec| spec.portal.push(portal);
        /// Adds a switch.
        fn switch(switch: Switch) => |spec| spec.switch.push(switch);
        /// Adds a barrier.
        fn barrier(barrier: Barrier) => |spec| spec.barrier.push(barrier);
        /// Turns a flag on at the start.
        fn start_flag(flag: impl Into<String>) => |spec| spec.start.flags.push(flag.into());
        /// Adds a kind of token, with its tolls.
        fn token(token: Token) => |spec| spec.token.push(token);
        /// Replaces the crates. A place gives one on each of its cells.
        fn crates(crates: impl Into<Crates>) => |spec| spec.crates = Some(crates.into());
        /// Makes the plan end only with a crate on every cell of a place.
        fn goal_crates(at: impl Into<Place>) => |spec| spec.goal.crates = Some(at.into().0);
        /// Replaces the fences.
        fn fences(fences: Fences) => |spec| spec.fences = Some(fences);
        /// Replaces the holes and the cells that crumble.
        fn holes(holes: Holes) => |spec| spec.holes = Some(holes);
        /// Makes the plan end only once every crumbling cell has crumbled, but for those under the body.
        fn goal_crumbled() => |spec| spec.goal.crumbled = true;
        /// Adds a piece.
        fn piece(piece: Piece) => |spec| spec.piece.push(piece);
        /// Adds a chaser.
        fn chaser(chaser: Chaser) => |spec| spec.chaser.push(chaser);
        /// Adds an agent, which makes the level a fleet.
        fn agent(agent: Agent) => |spec| spec.agent.push(agent);
        /// Keeps two agents of a fleet from holding one cell at ticks that are at most this far apart.
        fn fleet_gap(ticks: u64) => |spec| spec.fleet.get_or_insert_default().gap = Amount::Count(ticks);
        /// The same as a time, such as `"0.5s"`.
        fn fleet_gap_time(time: impl Into<String>) =>
            |spec| spec.fleet.get_or_insert_default().gap = Amount::Text(time.into());
        /// Sets what the answer for a fleet is.
        fn fleet_minimize(what: Minimize) => |spec| spec.fleet.get_or_insert_default().minimize = what;
        /// Gives a shift so many robots with the level's body, in place of agents.
        fn fleet_robots(count: u64) => |spec| spec.fleet.get_or_insert_default().robots = Some(count);
        /// Says where the robots of a shift start, and may always rest.
        fn fleet_park(place: impl Into<Place>) => |spec| spec.fleet.get_or_insert_default().park = Some(place.into().0);
        /// States the intended answer.
        fn par(par: Par) => |spec| spec.par = Some(par.into());
        /// States that every plan is meant to use these parts, such as `"portal[0]"` and `"crate@2,4"`.
        fn must_use(parts: impl IntoIterator<Item = impl Into<String>>) =>
            |spec| spec.must_use = Some(MustUse::Named(parts.into_iter().map(Into::into).collect()));
        /// The same for all the parts that a plan can use.
        fn must_use_all() => |spec| spec.must_use = Some(MustUse::All(true));
    }

    /// Whether it has agents.
    pub fn is_fleet(&self) -> bool {
        self.0.is_fleet()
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
