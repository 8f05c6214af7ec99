//! Easy levels at their real size, and the small changes that should leave them easy.

use fastrand::Rng;
use rustc_hash::FxHashMap;
use tickpath::{
    Agent, Barrier, Belts, Body, Cell, Chaser, Crates, Does, Doors, Fences, Gate, Guard, Holes, Ice, Item, Job, Level,
    Piece, Place, Plan, Portal, Step, Switch, Token, Way,
};

use crate::maps::{self, Map, Xy};

/// A level in a form that a change can edit.
pub struct Sketch {
    rows: Vec<Vec<u8>>,
    /// The body's length and width.
    size: Xy,
    body: Body,
    /// The ticks of a step forward.
    step: u64,
    start: Xy,
    goal: Xy,
    items: Vec<Item>,
    doors: Option<Doors>,
}

impl Sketch {
    fn new(rows: Vec<Vec<u8>>, start: Xy, goal: Xy) -> Self {
        Self { rows, size: (1, 1), body: Body::new(), step: 1, start, goal, items: Vec::new(), doors: None }
    }

    /// From one corner of a square map to the other.
    fn across(map: &Map) -> Self {
        let row = |walls: &[u8]| walls.iter().map(|&wall| b".#"[usize::from(wall)]).collect();
        let corner = map.side as i32 - 1;
        Self::new(map.walls.chunks(map.side).map(row).collect(), (0, 0), (corner, corner))
    }

    /// Blocks of shelves, each `block` in size, with aisles `aisle` wide around them.
    fn shelves(size: Xy, block: Xy, aisle: i32) -> Vec<Vec<u8>> {
        let is_shelf = |at: i32, length: i32, side: i32| at % (length + aisle) >= aisle && at + aisle < side;
        let symbol =
            |x: i32, y: i32| if is_shelf(x, block.0, size.0) && is_shelf(y, block.1, size.1) { b'#' } else { b'.' };
        (0..size.1).map(|y| (0..size.0).map(|x| symbol(x, y)).collect()).collect()
    }

    /// A 1.4 m robot that steers on the spot, in a 30 m depot at 5 cm a cell.
    fn depot() -> Self {
        let body = Body::new().forward(5).backward(15).sideways(None).turn(200).clearance(tickpath::Clearance::Arc);
        let rows = Self::shelves((600, 300), (70, 25), 55);
        Self { size: (28, 20), body, step: 5, ..Self::new(rows, (12, 14), (575, 275)) }
    }

    fn with_picks(mut self, count: usize, dwell: u64, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut cell = || (random.i32(0..self.rows[0].len() as i32), random.i32(0..self.rows.len() as i32));
        let cells: Vec<Xy> =
            std::iter::repeat_with(&mut cell).filter(|&cell| self.is_roomy(cell)).take(count).collect();
        self.items.extend(cells.into_iter().map(|cell| Item::new(cell).dwell(dwell)));
        self
    }

    fn is_floor(&self, (x, y): Xy) -> bool {
        self.rows.get(y as usize).and_then(|row| row.get(x as usize)).is_some_and(|&symbol| symbol != b'#')
    }

    /// Whether a cell is floor, and not walled in.
    fn is_roomy(&self, (x, y): Xy) -> bool {
        let open_sides =
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter(|&side| self.is_floor(side));
        self.is_floor((x, y)) && open_sides.count() >= 2
    }

    fn is_plain(&self, Cell { x, y }: Cell) -> bool {
        self.is_floor((x, y)) && self.rows[y as usize][x as usize] == b'.'
    }

    fn far_corner(&self) -> Xy {
        (self.rows[0].len() as i32 - 1, self.rows.len() as i32 - 1)
    }

    /// The column halfway between the start and the far side of the map.
    fn middle_x(&self) -> i32 {
        (self.start.0 + self.rows[0].len() as i32) / 2
    }

    fn middle(&self) -> Place {
        Place::rectangle((self.middle_x(), 0), (self.middle_x(), self.far_corner().1))
    }

    /// The cells that the body covers at the end of a step.
    fn under(&self, step: Step<'_>) -> Place {
        let (length, width) = self.size;
        let size = if matches!(step.facing(), "north" | "south") { (width, length) } else { (length, width) };
        Place::rectangle(step.at(), step.at() + Cell::new(size.0 - 1, size.1 - 1))
    }

    /// All but the start, the goal and the items.
    fn ground(&self) -> Level {
        let drawing = String::from_utf8_lossy(&self.rows.join(&b'\n')).into_owned();
        let has_keys = drawing.contains('a');
        let body = self.body.clone().shape(format!("{}x{}", self.size.0, self.size.1));
        let level = Level::new(drawing).legend_cost('~', 5).body(body);
        let level = if has_keys { level.goal_keys() } else { level };
        self.doors.iter().cloned().fold(level, Level::doors)
    }

    /// The level as it stands.
    pub fn level(&self) -> Level {
        let level = self.ground().start(self.start).start_facing("east").goal(self.goal);
        self.items.iter().cloned().fold(level, Level::item)
    }

    fn fleet_of_one(&self) -> Level {
        let agent = Agent::new(self.start).start_facing("east").goal(self.goal);
        self.ground().agent(self.items.iter().cloned().fold(agent, Agent::item))
    }
}

/// Makes a level.
pub type Easy = fn() -> Sketch;

/// Each easy level, with its name.
pub const EASY_LEVELS: [(&str, Easy); 9] = [
    ("a trip, 1000", || Sketch::across(&Map::trackless(1000, 10))),
    ("the 2x1 robot, 2000", || Sketch {
        size: (2, 1),
        body: Body::new().turn(1),
        ..Sketch::across(&Map::trackless(2000, 4))
    }),
    ("a real robot's trip", Sketch::depot),
    ("a real robot's 5 picks", || Sketch::depot().with_picks(5, 500, 1)),
    ("16 treasures, 30", || Sketch::across(&Map::trackless(30, 0)).with_picks(16, 0, 1)),
    ("12 picks, 500", || Sketch::across(&Map::trackless(500, 5)).with_picks(12, 5, 1)),
    ("40 picks in aisles", || Sketch::new(Sketch::shelves((62, 50), (2, 10), 2), (0, 0), (61, 0)).with_picks(40, 5, 1)),
    ("door maze 100, 8 treasures", || {
        let doors = maps::DoorMaze::new(100, 0).doors;
        let row = |doors: &[u8]| {
            doors.iter().map(|&door| char::from(b"NESW"[usize::from(door)])).chain(['\n']).collect::<String>()
        };
        let doors = Some(Doors::new(doors.chunks(100).map(row).collect::<String>()));
        Sketch { doors, ..Sketch::across(&Map::trackless(100, 0)).with_picks(8, 0, 1) }
    }),
    ("26 keys and locks, maze 81", || {
        let drawing = maps::key_maze(5).replace('@', ".");
        Sketch::new(drawing.lines().map(Vec::from).collect(), (40, 40), (0, 0))
    }),
];

/// Edits a level, given its fastest plan, so that the change is in that plan's way. The way may have no room for it.
pub type Change = fn(Sketch, &Plan) -> Option<Level>;

/// The cell that a plan is on halfway through its steps.
fn halfway(plan: &Plan) -> Xy {
    let Cell { x, y } = plan.steps().nth(plan.steps().len() / 2).map_or(plan.start().unwrap().at(), |step| step.at());
    (x, y)
}

/// A step to a cell that the plan is on only once, so that a part which suits this step spoils no other.
struct Site<'a> {
    step: Step<'a>,
    shift: Cell,
    next: Step<'a>,
    /// The step that is halfway here from the start.
    earlier: Step<'a>,
    /// Whether the plan ever comes to the cell that lies straight ahead.
    visits_beyond: bool,
}

/// Those in the second half of the plan come first.
fn sites(plan: &Plan) -> impl Iterator<Item = Site<'_>> {
    let steps: Vec<Step<'_>> = plan.start_and_steps().collect();
    let mut visits: FxHashMap<Cell, usize> = FxHashMap::default();
    for step in &steps {
        *visits.entry(step.at()).or_default() += 1;
    }
    let half = steps.len() / 2;
    (half..steps.len() - 1).chain((1..half).rev()).filter_map(move |number| {
        let [before, step, next] = [number - 1, number, number + 1].map(|number| steps[number]);
        let shift = step.at() - before.at();
        let visits_beyond = visits.contains_key(&(step.at() + shift));
        let is_fit = visits[&step.at()] == 1 && before.facing() == step.facing();
        is_fit.then_some(Site { step, shift, next, earlier: steps[number / 2], visits_beyond })
    })
}

/// A site from which the plan goes straight on, as floor that moves the body would take it.
fn straight(plan: &Plan) -> Option<Site<'_>> {
    sites(plan).find(|Site { step, shift, next, .. }| next.at() == step.at() + *shift && next.facing() == step.facing())
}

fn shutter(sketch: Sketch, _: &Plan) -> Option<Level> {
    let period = 50 * sketch.step * sketch.size.0 as u64;
    Some(sketch.level().gate(Gate::new(sketch.middle()).period(period).closed(0, period * 3 / 5)))
}

fn guard(sketch: Sketch, plan: &Plan) -> Option<Level> {
    let (x, y) = halfway(plan);
    let end = |way: i32| (0..20).map(|steps| (x, y + way * steps)).take_while(|&cell| sketch.is_floor(cell)).last();
    Some(sketch.level().guard(Guard::new([end(-1)?, end(1)?])))
}

fn slow_cell(mut sketch: Sketch, plan: &Plan) -> Option<Level> {
    let mut second_half = plan.steps().skip(plan.steps().len() / 2).map(|step| step.at());
    let Cell { x, y } = second_half.find(|&cell| sketch.is_plain(cell))?;
    sketch.rows[y as usize][x as usize] = b'~';
    Some(sketch.level())
}

fn diagonal(mut sketch: Sketch, _: &Plan) -> Option<Level> {
    sketch.body = sketch.body.diagonal((sketch.step * 7).div_ceil(5));
    Some(sketch.level())
}

fn belt(sketch: Sketch, plan: &Plan) -> Option<Level> {
    let Site { step, shift, .. } = straight(plan)?;
    let way = match (shift.x, shift.y) {
        (0, -1) => Way::North,
        (1, 0) => Way::East,
        (0, 1) => Way::South,
        _ => Way::West,
    };
    Some(sketch.level().belts(Belts::new().running(way, sketch.under(step))))
}

fn portal(sketch: Sketch, plan: &Plan) -> Option<Level> {
    let Site { step, next, .. } = straight(plan)?;
    Some(sketch.level().portal(Portal::new(sketch.under(step), sketch.under(next))))
}

/// The barrier cuts the map in two, and the lever is halfway there.
fn lever(sketch: Sketch, plan: &Plan) -> Option<Level> {
    let arrival = plan.steps().position(|step| step.at().x + sketch.size.0 > sketch.middle_x())?;
    let lever = Switch::new(plan.steps().nth(arrival / 2)?.at(), "open").does(Does::On);
    Some(sketch.level().switch(lever).barrier(Barrier::new(sketch.middle()).on("open")))
}

fn token(sketch: Sketch, plan: &Plan) -> Option<Level> {
    let Site { step, earlier, .. } = sites(plan).find(|site| sketch.is_plain(site.step.at()))?;
    Some(sketch.level().token(Token::paying(step.at()).at(earlier.at())))
}

/// A site at a bend, with so many plain cells straight on from it. Pushes take what stands there off the way.
fn bend<'a>(sketch: &Sketch, plan: &'a Plan, room: i32) -> Option<Site<'a>> {
    let has_room = |site: &Site<'_>| (0..=room).all(|cells| sketch.is_plain(site.step.at() + site.shift.times(cells)));
    sites(plan).find(|site| !site.visits_beyond && has_room(site))
}

fn a_crate(sketch: Sketch, plan: &Plan) -> Option<Level> {
    Some(sketch.level().crates(bend(&sketch, plan, 1)?.step.at()))
}

fn chained_crates(sketch: Sketch, plan: &Plan) -> Option<Level> {
    let Site { step, shift, .. } = bend(&sketch, plan, 2)?;
    Some(sketch.level().crates(Crates::new(vec![step.at(), step.at() + shift]).chain(true)))
}

fn sliding_crate(sketch: Sketch, plan: &Plan) -> Option<Level> {
    Some(sketch.level().crates(Crates::new(bend(&sketch, plan, 1)?.step.at()).slide_everywhere()))
}

fn filled_hole(sketch: Sketch, plan: &Plan) -> Option<Level> {
    let Site { step, shift, .. } = bend(&sketch, plan, 1)?;
    Some(sketch.level().crates(Crates::new(step.at()).fill(true)).holes(Holes::new().at(step.at() + shift)))
}

/// It goes as fast as the body steps.
fn piece(sketch: Sketch, plan: &Plan) -> Option<Level> {
    Some(sketch.level().piece(Piece::new(bend(&sketch, plan, 1)?.step.at()).ticks(sketch.step)))
}

/// It is on the edge that a step crosses.
fn fence(sketch: Sketch, plan: &Plan) -> Option<Level> {
    let Site { step, shift, .. } = sites(plan).find(|site| site.shift.x + site.shift.y > 0)?;
    let (fences, before) = (Fences::new(), step.at() - shift);
    Some(sketch.level().fences(if shift.x > 0 { fences.east(before) } else { fences.south(before) }))
}

/// It begins in the top right of the map.
fn chaser(sketch: Sketch, _: &Plan) -> Option<Level> {
    let start = (0..=sketch.far_corner().0).map(|x| (x, 0)).rfind(|&cell| sketch.is_roomy(cell))?;
    Some(sketch.level().chaser(Chaser::new(start)))
}

/// A single cell, as fast as the first agent, goes from the top right of the map to the bottom left.
fn second_agent(sketch: Sketch, _: &Plan) -> Option<Level> {
    let (right, bottom) = sketch.far_corner();
    let start = (0..=right).map(|x| (x, 0)).rfind(|&cell| sketch.is_roomy(cell))?;
    let goal = (0..=right).map(|x| (x, bottom)).find(|&cell| sketch.is_roomy(cell))?;
    let body = Body::new().shape("1x1").step(sketch.step);
    Some(sketch.fleet_of_one().agent(Agent::new(start).goal(goal).body(body)))
}

/// From where the plan is halfway, back to where it is a quarter of the way.
fn job(plan: &Plan) -> Option<Job> {
    let Site { step, earlier, .. } = sites(plan).next()?;
    Some(Job::new(step.at()).to(earlier.at()))
}

fn with_ramps(sketch: Sketch) -> Sketch {
    const STEPS_IN_A_RAMP: u64 = 4;
    Sketch { body: sketch.body.clone().ramp(STEPS_IN_A_RAMP * sketch.step), ..sketch }
}

/// Each change, with its name.
pub const CHANGES: [(&str, Change); 36] = [
    ("a pallet", |sketch, plan| Some(sketch.level().gate(Gate::new(halfway(plan)).closed(0, None)))),
    ("a late barrier", |sketch, plan| Some(sketch.level().gate(Gate::new(sketch.middle()).closed(0, plan.ticks())))),
    ("a shutter", shutter),
    ("a late exit", |sketch, plan| Some(sketch.level().gate(Gate::new(sketch.goal).closed(0, 2 * plan.ticks())))),
    ("a missed deadline", |sketch, plan| Some(sketch.level().gate(Gate::new(sketch.goal).closed(plan.ticks(), None)))),
    ("a guard", guard),
    ("a slow cell", slow_cell),
    ("a diagonal", diagonal),
    ("a larger body", |sketch, _| Some(Sketch { size: (sketch.size.0 + 1, sketch.size.1 + 1), ..sketch }.level())),
    ("one more item", |sketch, _| Some(sketch.with_picks(1, 0, 2).level())),
    ("ice", |sketch, plan| Some(sketch.level().ice(Ice::new(sketch.under(straight(plan)?.step))))),
    ("a belt", belt),
    ("a portal", portal),
    ("a lever", lever),
    ("a token", token),
    ("a crate", a_crate),
    ("a stride", |sketch, _| Some(Sketch { body: sketch.body.clone().stride(2), ..sketch }.level())),
    ("a fence", fence),
    ("a hole", |sketch, plan| Some(sketch.level().holes(Holes::new().at(halfway(plan))))),
    ("a crumbling cell", |sketch, plan| {
        Some(sketch.level().holes(Holes::new().crumbling(sites(plan).next()?.step.at())))
    }),
    ("chained crates", chained_crates),
    ("a sliding crate", sliding_crate),
    ("a hole to fill", filled_hole),
    ("a piece", piece),
    ("a chaser", chaser),
    ("as a fleet of one", |sketch, _| Some(sketch.fleet_of_one())),
    ("a second agent", second_agent),
    ("ramps", |sketch, _| Some(with_ramps(sketch).level())),
    ("ramps and a shutter", |sketch, plan| shutter(with_ramps(sketch), plan)),
    ("ramps and a second agent", |sketch, plan| second_agent(with_ramps(sketch), plan)),
    ("a job", |sketch, plan| Some(sketch.level().job(job(plan)?))),
    ("a late job and a guard", |sketch, plan| Some(guard(sketch, plan)?.job(job(plan)?.release(plan.ticks())))),
    ("ramps and a job", |sketch, plan| Some(with_ramps(sketch).level().job(job(plan)?))),
    ("ramps and a fence", |sketch, plan| fence(with_ramps(sketch), plan)),
    ("a hole and a second agent", |sketch, plan| {
        Some(second_agent(sketch, plan)?.holes(Holes::new().at(halfway(plan))))
    }),
    ("a stride and a shutter", |sketch, plan| shutter(Sketch { body: sketch.body.clone().stride(2), ..sketch }, plan)),
];
