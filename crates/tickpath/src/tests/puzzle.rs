//! A level as plain data, for the brute-force search to read and the library to be given as JSON.

use std::collections::BTreeSet;

use serde_json::{Value, json};

pub type Xy = (i32, i32);

pub const WAYS: [Xy; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
pub const COMPASS: [&str; 4] = ["east", "south", "west", "north"];

#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    /// 0 is a wall.
    pub costs: Vec<Vec<u64>>,
    pub body: Standard,
    /// The shape and the avoided cells of each own facing.
    pub facings: Vec<(Vec<Xy>, Vec<Xy>)>,
    pub moves: Vec<OwnMove>,
    pub ramp: u64,
    pub start: (Xy, usize, u64),
    pub goal: Vec<Xy>,
    pub goal_facing: Option<usize>,
    pub cover: Cover,
    pub stay: bool,
    pub zones: Vec<Zone>,
    pub items: Vec<Item>,
    pub capacity: i64,
    pub gates: Vec<Gate>,
    pub guards: Vec<Guard>,
    /// Each door's cell, and where it points at tick 0.
    pub doors: Vec<(Xy, Xy)>,
    pub every: Option<u64>,
    pub clockwise: bool,
    /// The cells on the two sides of each fence, the western or northern one first.
    pub fences: BTreeSet<[Xy; 2]>,
    pub holes: BTreeSet<Xy>,
    pub parts: Option<Parts>,
}

#[derive(Clone, Debug, Default)]
pub struct Standard {
    pub shape: Vec<Xy>,
    /// Forward, sideways and backward.
    pub steps: [Option<u64>; 3],
    pub stride: Option<i32>,
    pub diagonal: Option<u64>,
    pub cut_corners: bool,
    pub turn: Option<u64>,
    pub pivots: Vec<(f64, f64)>,
    pub clearance: &'static str,
}

#[derive(Clone, Debug)]
pub struct OwnMove {
    pub from: usize,
    pub to: usize,
    pub by: Xy,
    pub ticks: u64,
    pub clear: Vec<Xy>,
}

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub at: Vec<Xy>,
    pub reach: i32,
    pub dwell: u64,
    pub after: Vec<usize>,
    pub opens: Vec<Xy>,
    pub optional: bool,
    pub cover: Cover,
    pub facing: Option<usize>,
    /// For an end of a job, `from` or `to`. A drop comes just after its pick, and its load is below 0.
    pub end: Option<&'static str>,
    pub release: u64,
    pub load: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cover {
    #[default]
    Any,
    All,
    Center,
}

#[derive(Clone, Debug, Default)]
pub struct Zone {
    pub at: Vec<Xy>,
    pub wall: bool,
    pub cost: Option<u64>,
    pub pace: Option<u64>,
    pub oneway: Option<Xy>,
}

#[derive(Clone, Debug)]
pub struct Gate {
    pub at: Vec<Xy>,
    pub closed: Vec<(u64, Option<u64>)>,
    pub period: Option<u64>,
    pub phase: u64,
}

#[derive(Clone, Debug)]
pub struct Guard {
    pub route: Vec<Xy>,
    pub repeat: &'static str,
    pub phase: u64,
    pub swap: bool,
    pub pace: u64,
    pub eyes: Eyes,
}

#[derive(Clone, Debug, Default)]
pub struct Eyes {
    pub sight: i32,
    pub cone: bool,
    /// Places in `COMPASS`.
    pub look: Vec<usize>,
}

pub fn corner(cells: &[Xy]) -> Xy {
    (cells.iter().map(|cell| cell.0).min().unwrap(), cells.iter().map(|cell| cell.1).min().unwrap())
}

pub fn shifted(cells: &[Xy], by: Xy) -> Vec<Xy> {
    cells.iter().map(|&cell| plus(cell, by)).collect()
}

pub fn plus(cell: Xy, by: Xy) -> Xy {
    (cell.0 + by.0, cell.1 + by.1)
}

pub fn minus(cell: Xy, other: Xy) -> Xy {
    (cell.0 - other.0, cell.1 - other.1)
}

pub fn cornered(cells: &[Xy]) -> Vec<Xy> {
    shifted(cells, (-corner(cells).0, -corner(cells).1))
}

fn draw(size: Xy, symbol: impl Fn(Xy) -> char) -> String {
    (0..size.1).map(|y| (0..size.0).map(|x| symbol((x, y))).collect::<String>() + "\n").collect()
}

fn draw_shape(cells: &[Xy]) -> String {
    draw((5, 5), |cell| if cells.contains(&cell) { '#' } else { '.' })
}

fn ticks(ticks: Option<u64>) -> Value {
    ticks.map_or(json!(false), |ticks| json!(ticks))
}

impl Puzzle {
    pub fn size(&self) -> Xy {
        (self.costs[0].len() as i32, self.costs.len() as i32)
    }

    /// In reading order.
    pub fn cells(&self) -> Vec<Xy> {
        let (width, height) = self.size();
        (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).collect()
    }

    pub fn has_clock(&self) -> bool {
        !self.gates.is_empty() || !self.guards.is_empty() || !self.doors.is_empty()
    }

    pub fn without_clock(&self) -> Self {
        Self { gates: Vec::new(), guards: Vec::new(), doors: Vec::new(), every: None, ..self.clone() }
    }

    pub fn has_fence_among(&self, cells: &[Xy]) -> bool {
        let mut sides = cells.iter().flat_map(|&cell| [[cell, plus(cell, WAYS[0])], [cell, plus(cell, WAYS[1])]]);
        sides.any(|sides| self.fences.contains(&sides) && cells.contains(&sides[1]))
    }

    /// The cells that have a fence on one side.
    fn fenced(&self, side: Xy) -> Vec<Xy> {
        let is_fenced = |&cell: &Xy| self.fences.contains(&[cell, plus(cell, side)]);
        self.cells().into_iter().filter(is_fenced).collect()
    }

    /// 0 for a wall.
    pub fn cost(&self, (x, y): Xy) -> u64 {
        let own = self.costs.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(0);
        let zoned = |cost: u64, zone: &Zone| if cost == 0 || zone.wall { 0 } else { cost.max(zone.cost.unwrap_or(1)) };
        self.zones.iter().filter(|zone| zone.at.contains(&(x, y))).fold(own, zoned)
    }

    /// An update may not turn a wall that is named as a hole into floor.
    pub fn drop_buried_holes(&mut self) {
        let walls: Vec<Xy> = self.cells().into_iter().filter(|&cell| self.cost(cell) == 0).collect();
        self.holes.retain(|cell| !walls.contains(cell));
        self.parts.iter_mut().for_each(|parts| parts.crumbling.retain(|cell| !walls.contains(cell)));
    }

    /// Makes it enough to cover a goal cell.
    pub fn loosen_goal(&mut self) {
        (self.goal_facing, self.cover, self.stay) = (None, Cover::Any, false);
    }

    pub fn facing_name(&self, facing: usize) -> String {
        if self.facings.is_empty() { COMPASS[facing].into() } else { format!("f{facing}") }
    }

    pub fn shape(&self, facing: usize) -> Vec<Xy> {
        let turn = |shape: Vec<Xy>, _| cornered(&shape.iter().map(|&(x, y)| (-y, x)).collect::<Vec<_>>());
        self.facings.get(facing).map_or_else(|| (0..facing).fold(self.body.shape.clone(), turn), |own| own.0.clone())
    }

    pub fn to_json(&self) -> String {
        let Standard { shape, steps, stride, diagonal, cut_corners, turn, pivots, clearance } = &self.body;
        let own_facing = |(i, (shape, avoid)): (usize, &(Vec<Xy>, Vec<Xy>))| json!({"name": self.facing_name(i), "shape": draw_shape(shape), "avoid": avoid});
        let mut body = match self.facings.is_empty() {
            true => json!({
                "shape": draw_shape(shape), "forward": ticks(steps[0]), "sideways": ticks(steps[1]), "backward": ticks(steps[2]),
                "diagonal": ticks(*diagonal), "cut_corners": cut_corners, "turn": ticks(*turn), "pivot": pivots, "clearance": clearance,
                "stride": stride.unwrap_or(1),
            }),
            false => json!({"facing": self.facings.iter().enumerate().map(own_facing).collect::<Value>()}),
        };
        let own_move = |own: &OwnMove| {
            let [from, to] = [own.from, own.to].map(|facing| self.facing_name(facing));
            json!({"name": "own", "from": from, "to": to, "by": own.by, "ticks": own.ticks, "clear": own.clear})
        };
        body["move"] = self.moves.iter().map(own_move).collect();
        body["ramp"] = self.ramp.into();
        let item = |(i, item): (usize, &Item)| {
            let after: Vec<String> = item.after.iter().map(|&other| self.item_name(other)).collect();
            let Item { at, reach, dwell, opens, optional, .. } = item;
            json!({"name": format!("i{i}"), "at": at, "reach": reach, "dwell": dwell, "after": after, "opens": opens, "optional": optional,
                "cover": item.cover, "facing": item.facing.map(|facing| self.facing_name(facing))})
        };
        let gate = |gate: &Gate| {
            let closed: Value = gate.closed.iter().map(|(from, to)| json!({"from": from, "to": to})).collect();
            json!({"at": gate.at, "closed": closed, "period": gate.period, "phase": gate.phase})
        };
        let guard = |Guard { route, repeat, phase, swap, pace, eyes }: &Guard| {
            let look = (!eyes.look.is_empty()).then(|| eyes.look.iter().map(|&way| COMPASS[way]).collect::<Value>());
            json!({"route": route, "repeat": repeat, "phase": phase, "swap": swap, "pace": pace, "sight": eyes.sight, "cone": eyes.cone, "look": look})
        };
        let door = |cell: Xy| match self.doors.iter().find(|door| door.0 == cell).map(|door| door.1) {
            Some((0, -1)) => 'N',
            Some((1, 0)) => 'E',
            Some((0, 1)) => 'S',
            Some(_) => 'W',
            None => '.',
        };
        let zone = |Zone { at, wall, cost, pace, oneway }: &Zone| {
            let way = oneway.map(|way| COMPASS[WAYS.iter().position(|&own| own == way).unwrap()]);
            json!({"at": at, "wall": wall, "cost": cost, "pace": pace, "oneway": way})
        };
        let spin = if self.clockwise { "clockwise" } else { "counterclockwise" };
        let mut level = json!({
            "map": draw(self.size(), |cell| b"#.23"[self.costs[cell.1 as usize][cell.0 as usize] as usize].into()),
            "legend": {"2": 2, "3": 3},
            "body": body,
            "start": {"at": self.start.0, "facing": self.facing_name(self.start.1), "tick": self.start.2},
            "goal": {"at": self.goal, "facing": self.goal_facing.map(|facing| self.facing_name(facing)), "cover": self.cover, "stay": self.stay},
            "item": self.items.iter().enumerate().filter(|(_, item)| item.end.is_none()).map(item).collect::<Value>(),
            "zone": self.zones.iter().map(zone).collect::<Value>(),
            "gate": self.gates.iter().map(gate).collect::<Value>(),
            "guard": self.guards.iter().map(guard).collect::<Value>(),
            "doors": (!self.doors.is_empty()).then(|| json!({"map": draw(self.size(), door), "every": ticks(self.every), "spin": spin})),
        });
        if !self.fences.is_empty() {
            level["fences"] = json!({"east": self.fenced((1, 0)), "south": self.fenced((0, 1))});
        }
        if !self.holes.is_empty() {
            level["holes"] = json!({"at": self.holes});
        }
        self.add_jobs_to(&mut level);
        self.parts.iter().for_each(|parts| parts.add_to(&mut level, self));
        level.to_string()
    }

    /// The same level upside down, or else turned a quarter clockwise.
    pub fn transformed(&self, mirrors: bool) -> Self {
        let (width, height) = self.size();
        let offset = |(x, y): Xy| if mirrors { (x, -y) } else { (-y, x) };
        let cell = |(x, y): Xy| if mirrors { (x, height - 1 - y) } else { (height - 1 - y, x) };
        let each = |cells: &[Xy], map: &dyn Fn(Xy) -> Xy| cells.iter().copied().map(map).collect::<Vec<Xy>>();
        let facing = |facing: usize| match () {
            () if !self.facings.is_empty() => facing,
            () => (if mirrors { 4 - facing } else { facing + 1 }) % 4,
        };

        let mut other = self.clone();
        other.costs = if mirrors { self.costs.clone() } else { vec![vec![0; height as usize]; width as usize] };
        for old in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            other.costs[cell(old).1 as usize][cell(old).0 as usize] = self.costs[old.1 as usize][old.0 as usize];
        }
        if mirrors {
            let bottom = self.body.shape.iter().map(|cell| cell.1).max().unwrap();
            other.body.shape = cornered(&each(&self.body.shape, &offset));
            other.body.pivots.iter_mut().for_each(|pivot| pivot.1 = f64::from(bottom) - pivot.1);
            other.clockwise ^= true;
        }
        other.facings.iter_mut().for_each(|own| *own = (cornered(&each(&own.0, &offset)), each(&own.1, &cell)));
        for own in &mut other.moves {
            let (before, after) = (
                corner(&each(&self.shape(own.from), &offset)),
                corner(&each(&shifted(&self.shape(own.to), own.by), &offset)),
            );
            let clear = shifted(&each(&own.clear, &offset), (-before.0, -before.1));
            *own = OwnMove {
                from: facing(own.from),
                to: facing(own.to),
                by: (after.0 - before.0, after.1 - before.1),
                ticks: own.ticks,
                clear,
            };
        }
        other.start = (
            corner(&each(&shifted(&self.shape(self.start.1), self.start.0), &cell)),
            facing(self.start.1),
            self.start.2,
        );
        (other.goal, other.goal_facing) = (each(&self.goal, &cell), self.goal_facing.map(facing));
        other
            .items
            .iter_mut()
            .for_each(|item| (item.at, item.opens) = (each(&item.at, &cell), each(&item.opens, &cell)));
        other.items.iter_mut().for_each(|item| item.facing = item.facing.map(facing));
        other
            .zones
            .iter_mut()
            .for_each(|zone| (zone.at, zone.oneway) = (each(&zone.at, &cell), zone.oneway.map(offset)));
        other.gates.iter_mut().for_each(|gate| gate.at = each(&gate.at, &cell));
        other.guards.iter_mut().for_each(|guard| guard.route = each(&guard.route, &cell));
        other.doors.iter_mut().for_each(|door| *door = (cell(door.0), offset(door.1)));
        let fence = |sides: &[Xy; 2]| [cell(sides[0]).min(cell(sides[1])), cell(sides[0]).max(cell(sides[1]))];
        other.fences = self.fences.iter().map(fence).collect();
        other.holes = self.holes.iter().copied().map(cell).collect();
        other
    }
}

#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub ice: Vec<Xy>,
    pub slide_ticks: u64,
    /// In the order of `COMPASS`.
    pub belts: [Vec<Xy>; 4],
    pub ride_ticks: u64,
    pub portals: Vec<Portal>,
    pub switches: Vec<Switch>,
    pub barriers: Vec<Barrier>,
    pub first_flags: Vec<usize>,
    pub tokens: Vec<Tokens>,
    pub crates: Vec<Xy>,
    pub targets: Vec<Xy>,
    pub chain: bool,
    pub fill: bool,
    /// Where crates slide.
    pub slippery: Vec<Xy>,
    pub crumbling: Vec<Xy>,
    pub must_crumble: bool,
    pub pieces: Vec<Piece>,
    pub chasers: Vec<Chaser>,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: String,
    pub at: Vec<Xy>,
    pub each: bool,
    pub moves: &'static str,
    /// It has none if it slides.
    pub stride: Option<i32>,
    pub ticks: u64,
    pub goal: Option<Vec<Xy>>,
}

#[derive(Clone, Debug)]
pub struct Chaser {
    pub at: Xy,
    pub steps: u32,
    pub first: &'static str,
}

#[derive(Clone, Debug)]
pub struct Portal {
    pub from: Vec<Xy>,
    pub by: Xy,
    pub ticks: u64,
    pub back: bool,
    pub forced: bool,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub at: Vec<Xy>,
    pub flag: usize,
    pub does: &'static str,
    pub facing: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Barrier {
    pub at: Vec<Xy>,
    pub on: Vec<usize>,
    pub off: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Tokens {
    pub at: Vec<Xy>,
    pub pays: Vec<Xy>,
    pub held: usize,
}

impl Parts {
    pub fn add_to(&self, level: &mut Value, puzzle: &Puzzle) {
        let names = |flags: &[usize]| flags.iter().map(|flag| format!("flag{flag}")).collect::<Value>();
        level["ice"] = json!({"at": self.ice, "ticks": self.slide_ticks});
        level["belts"] = json!({"ticks": self.ride_ticks});
        COMPASS.iter().zip(&self.belts).for_each(|(way, cells)| level["belts"][way] = json!(cells));
        let portal = |Portal { from, by, ticks, back, forced }: &Portal| json!({"from": from, "to": shifted(from, *by), "ticks": ticks, "back": back, "forced": forced});
        level["portal"] = self.portals.iter().map(portal).collect();
        let switch = |own: &Switch| json!({"at": own.at, "flag": names(&[own.flag])[0], "does": own.does, "facing": own.facing.map(|facing| puzzle.facing_name(facing))});
        level["switch"] = self.switches.iter().map(switch).collect();
        level["barrier"] = self
            .barriers
            .iter()
            .map(|own| json!({"at": own.at, "on": names(&own.on), "off": names(&own.off)}))
            .collect();
        level["start"]["flags"] = names(&self.first_flags);
        level["token"] =
            self.tokens.iter().map(|own| json!({"at": own.at, "pays": own.pays, "held": own.held})).collect();
        level["crates"] = json!({"at": self.crates, "chain": self.chain, "fill": self.fill});
        if !self.slippery.is_empty() {
            let is_everywhere = self.slippery == puzzle.cells();
            level["crates"]["slide"] = if is_everywhere { json!(true) } else { json!(self.slippery) };
        }
        level["goal"]["crates"] = json!(self.targets);
        if !self.crumbling.is_empty() {
            level["holes"]["crumbling"] = json!(self.crumbling);
            level["goal"]["crumbled"] = json!(self.must_crumble);
        }
        let piece = |Piece { name, at, each, moves, stride, ticks, goal }: &Piece| json!({"name": name, "at": at, "each": each, "moves": moves, "stride": stride, "slides": stride.is_none(), "ticks": ticks, "goal": goal});
        level["piece"] = self.pieces.iter().map(piece).collect();
        let chaser = |Chaser { at, steps, first }: &Chaser| json!({"at": at, "steps": steps, "first": first});
        level["chaser"] = self.chasers.iter().map(chaser).collect();
    }
}
