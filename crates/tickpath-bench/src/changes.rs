//! Easy levels at their real size, and the small changes that should leave them easy.

use fastrand::Rng;
use tickpath::{Body, Cell, Doors, Gate, Guard, Item, Level, Place, Plan};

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
    /// With none, the level ends at its last item.
    goal: Option<Xy>,
    items: Vec<Item>,
    gates: Vec<Gate>,
    guards: Vec<Guard>,
    doors: Option<Doors>,
}

impl Sketch {
    fn new(rows: Vec<Vec<u8>>, start: Xy, goal: Option<Xy>) -> Self {
        Self {
            rows,
            size: (1, 1),
            body: Body::new(),
            step: 1,
            start,
            goal,
            items: Vec::new(),
            gates: Vec::new(),
            guards: Vec::new(),
            doors: None,
        }
    }

    /// From one corner of a square map to the other.
    fn across(map: &Map) -> Self {
        let row = |walls: &[u8]| walls.iter().map(|&wall| b".#"[usize::from(wall)]).collect();
        let corner = map.side as i32 - 1;
        Self::new(map.walls.chunks(map.side).map(row).collect(), (0, 0), Some((corner, corner)))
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
        Self { size: (28, 20), body, step: 5, ..Self::new(rows, (12, 14), Some((575, 275))) }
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

    fn column(&self, x: i32) -> Place {
        Place::rectangle((x, 0), (x, self.rows.len() as i32 - 1))
    }

    /// The level as it stands.
    pub fn level(&self) -> Level {
        let drawing = String::from_utf8_lossy(&self.rows.join(&b'\n')).into_owned();
        let body = self.body.clone().shape(format!("{}x{}", self.size.0, self.size.1));
        let level =
            Level::new(drawing).legend_cost('~', 5).body(body).start(self.start).start_facing("east").goal_keys();
        let level = self.goal.into_iter().fold(level, Level::goal);
        let level = self.items.iter().cloned().fold(level, Level::item);
        let level = self.gates.iter().cloned().fold(level, Level::gate);
        let level = self.guards.iter().cloned().fold(level, Level::guard);
        self.doors.iter().cloned().fold(level, Level::doors)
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
    ("40 picks in aisles", || {
        Sketch::new(Sketch::shelves((62, 50), (2, 10), 2), (0, 0), Some((61, 0))).with_picks(40, 5, 1)
    }),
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
        Sketch::new(drawing.lines().map(Vec::from).collect(), (40, 40), Some((0, 0)))
    }),
];

/// Edits a level, given its fastest plan, so that the change is in that plan's way.
pub type Change = fn(&mut Sketch, &Plan);

/// The cell that a plan is on halfway through its steps.
fn halfway(plan: &Plan) -> Xy {
    let Cell { x, y } = plan.steps().nth(plan.steps().len() / 2).map_or(plan.start().unwrap().at(), |step| step.at());
    (x, y)
}

/// The column halfway between the start and the far side of the map.
fn middle(sketch: &Sketch) -> Place {
    sketch.column((sketch.start.0 + sketch.rows[0].len() as i32) / 2)
}

/// Each change, with its name.
pub const CHANGES: [(&str, Change); 10] = [
    ("a pallet", |sketch, plan| sketch.gates.push(Gate::new(halfway(plan)).closed(0, None))),
    ("a late barrier", |sketch, plan| sketch.gates.push(Gate::new(middle(sketch)).closed(0, plan.ticks()))),
    ("a shutter", |sketch, _| {
        let period = 50 * sketch.step * sketch.size.0 as u64;
        sketch.gates.push(Gate::new(middle(sketch)).period(period).closed(0, period * 3 / 5));
    }),
    ("a late exit", |sketch, plan| {
        sketch.gates.extend(sketch.goal.map(|goal| Gate::new(goal).closed(0, 2 * plan.ticks())))
    }),
    ("a missed deadline", |sketch, plan| {
        sketch.gates.extend(sketch.goal.map(|goal| Gate::new(goal).closed(plan.ticks(), None)))
    }),
    ("a guard", |sketch, plan| {
        let (x, y) = halfway(plan);
        let end = |way: i32| (0..20).map(|steps| (x, y + way * steps)).take_while(|&cell| sketch.is_floor(cell)).last();
        sketch.guards.push(Guard::new(end(-1).into_iter().chain(end(1))));
    }),
    ("a slow cell", |sketch, plan| {
        let is_plain = |&Cell { x, y }: &Cell| sketch.rows[y as usize][x as usize] == b'.';
        if let Some(Cell { x, y }) = plan.steps().skip(plan.steps().len() / 2).map(|step| step.at()).find(is_plain) {
            sketch.rows[y as usize][x as usize] = b'~';
        }
    }),
    ("a diagonal", |sketch, _| sketch.body = sketch.body.clone().diagonal((sketch.step * 7).div_ceil(5))),
    ("a larger body", |sketch, _| sketch.size = (sketch.size.0 + 1, sketch.size.1 + 1)),
    ("one more item", |sketch, _| {
        let one = Sketch::new(sketch.rows.clone(), sketch.start, None).with_picks(1, 0, 2);
        sketch.items.extend(one.items);
    }),
];
