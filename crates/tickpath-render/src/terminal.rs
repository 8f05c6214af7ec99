//! Pictures for a terminal, two columns to a cell. They use only ASCII, which is as wide in every terminal.

mod fences;
mod puzzles;

use std::collections::{BTreeMap, BTreeSet};

use tickpath_model::grid::{Cell, Rect, Region};
use tickpath_model::world::JobEnd;

use crate::list::{Moment, spaced_cells};
use crate::paint::words::wrapped;
use crate::scene::{Patrol, Pickup, Prop, PropKind, Scene, TOP_GRADE, stopped};

const LEGEND_GAP: &str = "   ";
/// A still of a larger map is cut to the route, and then shrunk.
const LARGEST_STILL: Cell = Cell::new(125, 125);

/// A character, what it stands for, and its colours as the parameters of an escape sequence.
#[derive(Clone, Copy, PartialEq)]
struct Glyph {
    symbol: char,
    meaning: &'static str,
    colours: &'static str,
}

const fn glyph(symbol: char, meaning: &'static str, colours: &'static str) -> Glyph {
    Glyph { symbol, meaning, colours }
}

const WALL: Glyph = glyph('#', "", "90;100");
const FLOOR: Glyph = glyph('.', "", "90");
const SLOW: Glyph = glyph('~', "slower floor", "33");
const LIMIT: Glyph = glyph('\'', "speed limit", "95");
const LOW_LIMIT: Glyph = glyph('"', "lower speed limit", "1;95");
const LANE: Glyph = glyph('>', "one-way lane", "");
const AVOIDED: Glyph = glyph(',', "barred to some facings", "33");
const REACHABLE: Glyph = glyph('*', "where the body can go", "36");
const TRAIL: Glyph = glyph('*', "trail", "36");
const ROUTE: Glyph = glyph('>', "route", "1;36");
const PASSED: Glyph = glyph('*', "passed in a stride", "1;36");
const TURN: Glyph = glyph('+', "turn", "1;36");
const SWEPT: Glyph = glyph('+', "swept by the turn", "36");
const START: Glyph = glyph('@', "start", "1;97;44");
const END: Glyph = glyph('%', "end", "1;97;44");
const BODY: Glyph = glyph('@', "body", "1;97;44");
const FRONT: Glyph = glyph('>', "", "1;97;44");
const PIVOT: Glyph = glyph('o', "pivot", "1;97;44");
const GOAL: Glyph = glyph('!', "goal", "1;30;42");
const ITEM: Glyph = glyph('$', "item", "1;33");
const PICK: Glyph = glyph('[', "job's pick", "1;33");
const DROP: Glyph = glyph(']', "its drop", "1;33");
const KEY: Glyph = glyph('a', "key", "1;35");
const LOCK: Glyph = glyph('A', "lock", "1;97;45");
const OPEN_GATE: Glyph = glyph('_', "open gate", "35");
const SHUT_GATE: Glyph = glyph('=', "shut gate", "1;7;35");
const GUARD: Glyph = glyph('&', "guard", "1;97;41");
const BEAT: Glyph = glyph(':', "guard's route", "31");
const DOOR: Glyph = glyph('>', "door", "90");
const SIGHT: Glyph = glyph('`', "seen by a guard", "1;31");
const ICE: Glyph = glyph('-', "ice", "96");
const BELT: Glyph = glyph('>', "belt", "");
const PORTAL: Glyph = glyph('(', "portal", "1;35");
const EXIT: Glyph = glyph(')', "portal's end", "35");
const SWITCH_OFF: Glyph = glyph('0', "switch that is off", "1;33");
const SWITCH_ON: Glyph = glyph('1', "switch that is on", "1;33");
const SHUT_BARRIER: Glyph = glyph('|', "shut barrier", "1;7;33");
const OPEN_BARRIER: Glyph = glyph(';', "open barrier", "33");
const TOKEN: Glyph = glyph('{', "token", "1;32");
const TOLL: Glyph = glyph('}', "toll", "1;7;32");
const HOLE: Glyph = glyph('O', "hole", "1;90");
const PIECE: Glyph = glyph('P', "piece", "");
const TARGET: Glyph = glyph('x', "crate's target", "1;32");
const AGENT: Glyph = glyph('A', "another agent", "");
const AGENT_GOAL: Glyph = glyph('a', "its goal", "");
/// The agents take these colours in turn, for their bodies and their goals.
const AGENT_COLOURS: [[&str; 2]; 5] =
    [["1;30;43", "33"], ["1;30;45", "35"], ["1;30;46", "36"], ["1;30;42", "32"], ["1;30;47", "37"]];
const NEEDLESS: Glyph = glyph('?', "needless", "");
const BYPASSABLE: Glyph = glyph('b', "can be bypassed", "");
const UNUSED: Glyph = glyph('?', "not used", "");
const BLAME: Glyph = glyph('X', "see the message", "1;97;41");

/// The arrow nearest to an offset.
fn arrow(way: Cell) -> char {
    match (way.x.signum(), way.y.signum()) {
        (1, 0) => '>',
        (-1, 0) => '<',
        (0, -1) => '^',
        (0, 1) => 'v',
        (1, 1) | (-1, -1) | (0, 0) => '\\',
        _ => '/',
    }
}

impl Glyph {
    fn showing(self, symbol: char) -> Self {
        Self { symbol, ..self }
    }

    fn pointing(self, way: Cell) -> Self {
        self.showing(arrow(way))
    }
}

/// There is none for a belt, which is drawn as lanes are, nor for a token or toll that is gone.
fn prop_glyph(prop: &Prop, step: usize) -> Option<Glyph> {
    Some(match (prop.kind, prop.active.at(step as u64)) {
        (PropKind::Belt, _) | (PropKind::Token | PropKind::Toll, false) => return None,
        (PropKind::Ice, _) => ICE,
        (PropKind::Portal, _) => PORTAL,
        (PropKind::Exit, _) => EXIT,
        (PropKind::Switch | PropKind::Plate, false) => SWITCH_OFF,
        (PropKind::Switch | PropKind::Plate, true) => SWITCH_ON,
        (PropKind::Barrier, false) => OPEN_BARRIER,
        (PropKind::Barrier, true) => SHUT_BARRIER,
        (PropKind::Token, true) => TOKEN,
        (PropKind::Toll, true) => TOLL,
        (PropKind::Target, _) => TARGET,
    })
}

fn item_glyph(item: &Pickup) -> Glyph {
    match item.job {
        Some(JobEnd::Pick(_)) => PICK,
        Some(JobEnd::Drop(_)) => DROP,
        None => item.key.map_or(ITEM, |(letter, _)| KEY.showing(letter)),
    }
}

/// A window on the map, in which one glyph stands for a square of `shrink` cells a side.
struct Canvas<'a> {
    scene: &'a Scene,
    window: Rect,
    shrink: i32,
    rows: Vec<Vec<Glyph>>,
    /// By row and column, what a glyph hides. It is shown in the cell's second column.
    hidden: BTreeMap<(usize, usize), Glyph>,
}

impl<'a> Canvas<'a> {
    /// The ground, and whatever stays put or follows the clock.
    fn new(scene: &'a Scene, window: Rect, shrink: i32, Moment(tick, ended): Moment, shows_doors: bool) -> Self {
        let limits_from = |grade: u8| -> Region {
            let limits = scene.speed_limits.iter().filter(|limit| limit.grade >= grade);
            limits.flat_map(|limit| limit.cells.runs()).copied().collect()
        };
        let avoided = scene.actor().avoided();
        let limits = limits_from(1);
        let low_limits = limits_from(TOP_GRADE);
        let ground = |cell: Cell| match scene.door(cell, tick).filter(|_| shows_doors) {
            _ if scene.ground.terrain.is_wall(cell) => WALL,
            _ if scene.ground.is_hole(cell) => HOLE,
            Some(way) => DOOR.pointing(way.offset()),
            None if scene.ground.is_highlighted(cell) => REACHABLE,
            None if avoided.contains(cell) => AVOIDED,
            None if low_limits.contains(cell) => LOW_LIMIT,
            None if limits.contains(cell) => LIMIT,
            None if scene.ground.shade(cell) > 0 => SLOW,
            None => FLOOR,
        };
        let steps = |low: i32, high: i32| (low..=high).step_by(shrink as usize);
        let glyph = |x: i32, y: i32| ground(scene.ground.sample_square(Cell::new(x, y), shrink));
        let row = |y: i32| steps(window.min.x, window.max.x).map(|x| glyph(x, y)).collect();
        let rows = steps(window.min.y, window.max.y).map(row).collect();
        let mut canvas = Self { scene, window, shrink, rows, hidden: BTreeMap::new() };
        if scene.guards.len() <= Patrol::MOST_ROUTES && !scene.ground.shows_highlight() {
            scene.guards.iter().flat_map(|guard| &guard.at.values).for_each(|&cell| canvas.put(cell, BEAT));
        }
        for gate in &scene.gates {
            canvas.fill(&gate.cells, if gate.shut.at(tick) { SHUT_GATE } else { OPEN_GATE });
        }
        canvas.props(ended);
        canvas.sight(tick);
        canvas.locks(ended);
        canvas.lanes();
        canvas
    }

    /// A lane's arrows go in the second column, where they are not taken for the route's.
    fn lanes(&mut self) {
        const SYMBOLS_APART_ON_A_LARGE_MAP: i32 = 3;
        let is_large = self.scene.ground.size().chebyshev() > LARGEST_STILL.x;
        let spacing = if is_large { SYMBOLS_APART_ON_A_LARGE_MAP * self.shrink } else { 1 };
        let scene = self.scene;
        let lanes = scene.lanes.iter().map(|lane| (&lane.cells, lane.way.offset(), LANE));
        let belts = scene.props.fixed.iter().filter(|prop| prop.kind == PropKind::Belt);
        for (cells, way, glyph) in lanes.chain(belts.map(|belt| (&belt.cells, belt.way, BELT))) {
            for cell in spaced_cells(&cells.clone().clipped(self.window), spacing) {
                self.reveal(cell, glyph.pointing(way));
            }
        }
    }

    /// Ice is left out where it would hide the area that the body can reach, or be taken for fences.
    fn shown_props(&self, step: usize) -> impl Iterator<Item = (&'a Region, Glyph)> + use<'a> {
        let scene = self.scene;
        let shows_ice = !scene.ground.shows_highlight() && !self.is_fenced_rink();
        let is_shown = move |prop: &&Prop| prop.kind != PropKind::Ice || shows_ice;
        scene.props.fixed.iter().filter(is_shown).filter_map(move |prop| Some((&prop.cells, prop_glyph(prop, step)?)))
    }

    fn is_fenced_rink(&self) -> bool {
        self.scene.props.is_all_ice && !self.scene.world().body.fences.is_empty()
    }

    fn fill_each(&mut self, things: Vec<(Region, Glyph)>) {
        things.iter().for_each(|(cells, glyph)| self.fill(cells, *glyph));
    }

    /// Crumbling cells and the like lie over ice, and under all else.
    fn props(&mut self, step: usize) {
        let (ice, others): (Vec<_>, Vec<_>) = self.shown_props(step).partition(|&(_, glyph)| glyph == ICE);
        ice.into_iter().for_each(|(cells, glyph)| self.fill(cells, glyph));
        self.fill_each(self.flat_things(step));
        others.into_iter().for_each(|(cells, glyph)| self.fill(cells, glyph));
        self.fill_each(self.standing_things(step));
    }

    /// Reveals the props and crates that the route or the body hides, and marks what an analysis has found.
    fn reveal_props(&mut self, step: usize) {
        let scene = self.scene;
        let things = [self.flat_things(step), self.standing_things(step)].concat();
        things.iter().for_each(|(cells, glyph)| self.reveal_all(cells, *glyph));
        self.shown_props(step).for_each(|(cells, glyph)| self.reveal_all(cells, glyph));
        self.reveal_all(&scene.findings.bypassable, BYPASSABLE);
        self.reveal_all(&scene.findings.needless, NEEDLESS);
        self.reveal_all(&scene.findings.unused, UNUSED);
    }

    /// Agents are lettered in the level's order, from A to Z and then again.
    fn crew(&mut self, tick: u64) {
        let scene = self.scene;
        let glyph = |number: usize, kind: Glyph, shade: usize| {
            let symbol = (kind.symbol..).nth(number % ('a'..='z').count()).unwrap_or(kind.symbol);
            Glyph { symbol, colours: AGENT_COLOURS[number % AGENT_COLOURS.len()][shade], ..kind }
        };
        for (number, actor) in scene.actors.iter().enumerate().filter(|&(number, _)| number != scene.findings.picked) {
            self.reveal_all(&actor.goal, glyph(number, AGENT_GOAL, 1));
            self.fill(&actor.cells_at(tick), glyph(number, AGENT, 0));
        }
    }

    fn sight(&mut self, tick: u64) {
        self.scene.views.iter().filter(|view| view.shut.at(tick)).for_each(|view| self.fill(&view.cells, SIGHT));
    }

    /// The row and column of a cell that is in the window.
    fn place(&self, cell: Cell) -> Option<(usize, usize)> {
        let offset = cell - self.window.min;
        self.window.contains(cell).then_some(((offset.y / self.shrink) as usize, (offset.x / self.shrink) as usize))
    }

    fn put(&mut self, cell: Cell, glyph: Glyph) {
        if let Some((row, column)) = self.place(cell) {
            self.rows[row][column] = glyph;
        }
    }

    /// Shows a glyph beside a cell's own, if that is another.
    fn reveal(&mut self, cell: Cell, glyph: Glyph) {
        if let Some(place) = self.place(cell).filter(|&(row, column)| self.rows[row][column] != glyph) {
            let shown = self.hidden.entry(place).or_insert(glyph);
            // Whatever lies on ice matters more.
            if glyph != ICE {
                *shown = glyph;
            }
        }
    }

    fn reveal_all(&mut self, cells: &Region, glyph: Glyph) {
        for cell in spaced_cells(&cells.clone().clipped(self.window), self.shrink) {
            self.reveal(cell, glyph);
        }
    }

    /// Reveals the pick-ups under the body, and the doors under anything.
    fn reveal_covered(&mut self, Moment(tick, ended): Moment) {
        let scene = self.scene;
        let items = scene.actor().items.iter().filter(|item| item.taken.is_none_or(|(step, _)| step >= ended));
        for item in items {
            if let Some(cell) = item.cells.cells().find(|&cell| scene.actor().is_under_body(cell, ended)) {
                self.reveal(cell, item_glyph(item));
            }
        }
        for cell in Region::from(self.window).cells() {
            if let Some(way) = scene.door(cell, tick).filter(|_| !scene.ground.terrain.is_wall(cell)) {
                self.reveal(cell, DOOR.pointing(way.offset()));
            }
        }
    }

    /// Marks the cell to blame, and reveals a gate, a guard or the body under the mark.
    fn blame(&mut self) {
        let Some((row, column)) = self.scene.findings.blame.and_then(|cell| self.place(cell)) else { return };
        let under = std::mem::replace(&mut self.rows[row][column], BLAME);
        if [OPEN_GATE, SHUT_GATE, GUARD, BODY].contains(&under) {
            self.hidden.entry((row, column)).or_insert(under);
        }
    }

    fn fill(&mut self, cells: &Region, glyph: Glyph) {
        self.fill_at(cells, Cell::default(), glyph);
    }

    fn fill_at(&mut self, offsets: &Region, at: Cell, glyph: Glyph) {
        let size = self.window.size();
        for run in offsets.runs().iter().map(|run| run.shifted(at - self.window.min)) {
            let first = run.from.max(0);
            let last = run.to.min(size.x) - 1;
            if first <= last && (0..size.y).contains(&run.y) {
                let row = &mut self.rows[(run.y / self.shrink) as usize];
                row[(first / self.shrink) as usize..=(last / self.shrink) as usize].fill(glyph);
            }
        }
    }

    fn body(&mut self, step: usize, glyph: Glyph) {
        let step = self.scene.actor().steps[step];
        let facing = self.scene.actor().facing(step);
        if Rect::between(step.at, step.at + facing.size).meets(self.window) {
            self.fill_at(&facing.shape, step.at, glyph);
        }
    }

    /// The cells that the body passes in a stride on from the end of a step.
    fn stride(&mut self, step: usize, glyph: Glyph) {
        let actor = self.scene.actor();
        actor.passed_in(step + 1).for_each(|at| self.fill_at(&actor.facing(actor.steps[step]).shape, at, glyph));
    }

    /// The way on from the end of a step.
    fn route(&mut self, step: usize) {
        let actor = self.scene.actor();
        let (from, to) = (actor.steps[step], actor.steps[step + 1]);
        if to.curve.is_some() {
            actor.cells_along(step + 1).into_iter().for_each(|(cell, way)| self.put(cell, ROUTE.pointing(way)));
        } else if from.facing != to.facing {
            self.body(step, TURN);
        } else if from.at != to.at {
            self.stride(step, PASSED);
            self.body(step, ROUTE.pointing(to.at - from.at));
        }
    }

    /// What the body leaves behind as it goes on from the end of a step.
    fn trail(&mut self, step: usize) {
        if self.scene.actor().vehicle.is_some() {
            self.scene.actor().cells_along(step + 1).into_iter().for_each(|(cell, _)| self.put(cell, TRAIL));
        } else {
            self.stride(step, TRAIL);
            self.body(step, TRAIL);
        }
    }

    fn locks(&mut self, ended: usize) {
        for lock in self.scene.actor().locks.iter().filter(|lock| lock.opened.is_none_or(|step| step > ended)) {
            let letter = lock.key.map_or('?', |(letter, _)| letter.to_ascii_uppercase());
            self.fill(&lock.cells, LOCK.showing(letter));
        }
    }

    fn targets(&mut self, ended: Option<usize>) {
        self.fill(&self.scene.actor().goal, GOAL);
        let lies_there = |item: &&Pickup| item.taken.zip(ended).is_none_or(|((step, _), ended)| step > ended);
        for item in self.scene.actor().items.iter().filter(lies_there) {
            self.fill(&item.cells, item_glyph(item));
        }
    }

    fn guards(&mut self, tick: u64) {
        self.scene.guards.iter().for_each(|guard| self.put(guard.at.at(tick), GUARD));
    }

    /// The body and all that goes over its trail.
    fn play(&mut self, moment @ Moment(tick, ended): Moment) {
        let (scene, actor) = (self.scene, self.scene.actor());
        let (step, turn) = (actor.steps[ended], actor.turn(actor.current(moment)));
        if scene.world().clock.doors.is_none() {
            (0..ended).for_each(|earlier| self.trail(earlier));
        }
        scene.gates.iter().filter(|gate| gate.shut.at(tick)).for_each(|gate| self.fill(&gate.cells, SHUT_GATE));
        if let Some((turn, at)) = turn {
            self.fill_at(&turn.swept, at, SWEPT);
        }
        self.sight(tick);
        // The trail leads over all that has crumbled, which matters more.
        self.fill_each(self.flat_things(ended).into_iter().filter(|&(_, glyph)| glyph == HOLE).collect());
        self.fill_each(self.standing_things(ended));
        self.targets(Some(ended));
        self.raise_pieces_and_chasers(ended);
        self.crew(tick);
        self.body(ended, BODY);
        if let Some((turn, at)) = turn {
            self.put(at + Cell::new(turn.pivot[0].floor() as i32, turn.pivot[1].floor() as i32), PIVOT);
        }
        if let Some((cell, way)) = actor.front(step) {
            self.put(step.at + cell, FRONT.pointing(way));
        }
        self.guards(tick);
        self.reveal_props(ended);
        self.reveal_covered(moment);
        if ended + 1 == actor.steps.len() {
            self.reveal_catch();
        }
        self.blame();
    }

    fn lines(&self, colour: bool) -> Vec<String> {
        let line = |(y, row): (usize, &Vec<Glyph>)| {
            let cells: Vec<(usize, &Glyph)> = row.iter().enumerate().collect();
            let beside =
                |x: usize| self.fence_beside(y, x).or(self.hidden.get(&(y, x)).map(|own| own.symbol)).unwrap_or(' ');
            let same_colours = |same: &[(usize, &Glyph)]| {
                let text: String = same.iter().flat_map(|&(x, glyph)| [glyph.symbol, beside(x)]).collect();
                if colour { format!("\x1b[{}m{text}\x1b[0m", same[0].1.colours) } else { text }
            };
            cells
                .chunk_by(|(_, a), (_, b)| a.colours == b.colours)
                .map(same_colours)
                .collect::<String>()
                .trim_end()
                .to_owned()
        };
        self.rows.iter().enumerate().flat_map(|row| [Some(line(row)), self.fences_below(row.0)]).flatten().collect()
    }

    /// The meaning of each kind of glyph that is to be seen.
    fn legend(&self) -> Vec<String> {
        let mut kinds: Vec<Glyph> = Vec::new();
        let shown = || self.rows.iter().flatten().chain(self.hidden.values());
        for &glyph in shown().filter(|glyph| !glyph.meaning.is_empty()) {
            if kinds.iter().all(|kind| kind.meaning != glyph.meaning) {
                kinds.push(glyph);
            }
        }
        let symbol = |kind: &Glyph| match kind.meaning {
            meaning if meaning == ROUTE.meaning || meaning == DOOR.meaning => "^>v<".into(),
            meaning if meaning == AGENT.meaning => "A-Z".into(),
            meaning if meaning == AGENT_GOAL.meaning => "a-z".into(),
            meaning if meaning == LANE.meaning || meaning == BELT.meaning => format!("{}{}", FLOOR.symbol, kind.symbol),
            meaning if meaning.starts_with(PIECE.meaning) => {
                let symbols = shown().filter(|glyph| glyph.meaning == meaning).map(|glyph| glyph.symbol);
                symbols.collect::<BTreeSet<_>>().into_iter().collect()
            }
            _ => kind.symbol.to_string(),
        };
        let mut entries: Vec<String> = kinds.iter().map(|kind| format!("{} {}", symbol(kind), kind.meaning)).collect();
        entries.extend(self.legend_of_fences());
        entries.extend(self.is_fenced_rink().then(|| "all the floor is ice".into()));
        entries.extend(self.scene.props.crates_slide_everywhere.then(|| "crates slide everywhere".into()));
        entries
    }
}

/// As many of a legend's entries to a line as fit, and one line at least.
fn legend_lines(entries: &[String], columns: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for entry in entries.iter().map(|entry| entry.chars().take(columns).collect::<String>()) {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = entry,
            Some(line) if line.chars().count() + LEGEND_GAP.len() + entry.chars().count() <= columns => {
                *line = format!("{line}{LEGEND_GAP}{entry}");
            }
            _ => lines.push(entry),
        }
    }
    lines
}

impl Scene {
    /// The whole route on the map, and a line that says what the symbols mean. With `colour`, it has ANSI colours.
    pub fn to_text(&self, colour: bool) -> String {
        let map = Rect::of_size(self.ground.size());
        let window = if Rect::of_size(LARGEST_STILL).contains(map.max) { map } else { self.around_route(map) };
        let shrink = (window.size().chebyshev() + LARGEST_STILL.x - 1) / LARGEST_STILL.x;
        let last = self.actor().steps.len() - 1;
        let moment = self.timeline.still_moment();
        let mut canvas = Canvas::new(self, window, shrink, moment, last == 0);
        canvas.guards(moment.0);
        if !self.shows_start() {
            (0..last).for_each(|step| canvas.route(step));
            canvas.body(last, END);
        }
        canvas.locks(0);
        canvas.targets(None);
        canvas.crew(0);
        canvas.raise_pieces_and_chasers(0);
        canvas.body(0, START);
        canvas.reveal_props(0);
        self.findings.blame.into_iter().for_each(|cell| canvas.put(cell, BLAME));
        canvas.reveal_catch();

        let mut lines = canvas.lines(colour);
        lines.extend([String::new(), canvas.legend().join(LEGEND_GAP)]);
        lines.extend(self.actor().name.iter().map(|name| format!("the route is that of the agent {name:?}")));
        lines.extend(self.shows_start().then(|| "all is as at the start".into()));
        lines.extend(self.stopped_at.map(stopped));
        if window != map || shrink > 1 {
            let scale = if shrink > 1 { format!(", {shrink}x{shrink} cells to a symbol") } else { String::new() };
            lines.push(format!("from {} to {}{scale}", window.min, window.max));
        }
        lines.join("\n") + "\n"
    }

    /// The part of the map that has the route and what is out of reach.
    fn around_route(&self, map: Rect) -> Rect {
        const MARGIN: Cell = Cell::new(4, 4);
        let actor = self.actor();
        let poses = actor.steps.iter().map(|&step| Rect::between(step.at, step.at + actor.facing(step).size));
        let curves = (1..actor.steps.len()).flat_map(|step| actor.cells_along(step)).map(|(cell, _)| Rect::from(cell));
        let route = poses.chain(curves).chain(self.findings.target.bounds()).reduce(Rect::join);
        route.and_then(|route| route.grown(MARGIN).overlap(map)).unwrap_or(map)
    }

    /// As much of the map as there is room for, with the body in its middle if that can be.
    fn around_body(&self, moment: Moment, room: [usize; 2]) -> Rect {
        let map: [i32; 2] = self.ground.size().into();
        let centre = self.actor().centre(self.actor().steps[moment.1]);
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let length = room[axis].clamp(1, map[axis] as usize) as i32;
            let first = (centre[axis] as i32 - length / 2).clamp(0, map[axis] - length);
            (first, first + length - 1)
        });
        Rect::between(Cell::new(left, top), Cell::new(right, bottom))
    }

    /// One of the [`Scene::moments`], as at most `rows` lines of `columns` characters. It follows the body across a map
    /// that does not fit.
    pub fn moment_to_text(&self, moment: usize, columns: usize, rows: usize, colour: bool) -> Vec<String> {
        const MOST_VERDICT_LINES: usize = 3;
        /// The clock, a blank line and the legend.
        const OTHER_LINES: usize = 3;
        let bad_step = self.actor().bad_step.as_ref().filter(|step| moment >= step.first_moment);
        let moment = self.timeline.moments[moment.min(self.timeline.moments.len() - 1)];
        let verdict: Vec<String> =
            wrapped(&self.findings.verdict, columns).into_iter().take(MOST_VERDICT_LINES).collect();
        let lines_to_a_row = if self.world().body.fences.south.is_empty() { 1 } else { 2 };
        let room = [columns / 2, rows.saturating_sub(verdict.len() + OTHER_LINES) / lines_to_a_row];
        let window = self.around_body(moment, room);
        let mut canvas = Canvas::new(self, window, 1, moment, true);
        canvas.play(moment);

        let actor = self.actor();
        let phrase = bad_step.map_or_else(|| actor.phrase(actor.current(moment)), |step| step.phrase.clone());
        let mut lines = verdict;
        // A game's end is not known, and its host has a clock of its own.
        let caption =
            if self.findings.is_under_way { phrase } else { format!("{}: {phrase}", self.timeline.clock(moment)) };
        lines.extend(wrapped(&caption, columns).into_iter().take(1));
        lines.extend(canvas.lines(colour));
        lines.push(String::new());
        lines.extend(legend_lines(&canvas.legend(), columns));
        lines.truncate(rows);
        lines
    }
}
