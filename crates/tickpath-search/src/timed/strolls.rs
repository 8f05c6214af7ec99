//! The walking between pushes, for a single cell that takes four equal steps in a small room.
//!
//! Crates move, so these walks cannot be timed once for all. But a flood of a few words times them afresh for each state,
//! and the search then goes from one push, or one other part, straight to the next.

use super::actions::{Setting, Stage, Stages};
use super::tick::Tick;
use crate::budget::{Limit, bytes_of};
use crate::request::Job;
use crate::space::{Mark, Parts, equal_steps};
use crate::store::{Bits, WORD_BITS};
use tickpath_model::grid::{Cell, Direction, Region, Union};
use tickpath_model::world::{Flags, Pose, Rules};

/// Under these, a step onto quiet floor changes nothing, and takes the same time everywhere.
pub(crate) const TAKES: Rules = Rules::of(&[
    Rules::BARS,
    Rules::TASK,
    Rules::FIXTURES,
    Rules::ANY_CRATES,
    Rules::CRATE_TARGETS,
    Rules::ALL_CRUMBLED,
    Rules::UNUSED_ITEM,
]);

/// The largest room, in words.
const MOST_WORDS: usize = 16;

/// A step that is not quiet, from the end of a walk.
#[derive(Clone, Copy)]
pub(crate) struct Stroll {
    /// The number of the cell on which the walk ends.
    pub stand: u16,
    pub way: Direction,
    /// When the walk ends.
    pub tick: Tick,
}

pub(crate) trait Strolls {
    /// Adds those that may lead anywhere sooner than the strolls so far. It says no if the pose itself is on a part.
    fn add_all(&mut self, from: Pose, stage: Stage, tick: Tick, stages: &Stages<'_>, strolls: &mut Vec<Stroll>)
    -> bool;

    /// The cell of a stand, and the move that goes a way.
    fn step_of(&self, stand: u16, way: Direction) -> (Cell, u16);

    /// The moves of a quickest walk to a stand.
    fn moves(&self, from: Pose, stage: Stage, stages: &Stages<'_>, stand: u16) -> Vec<u16>;

    fn bytes(&self) -> usize;
}

/// There are none unless the body and the room are of that kind.
pub(crate) fn strolls<'a>(job: Job<'a>, parts: &'a Parts) -> Result<Option<Box<dyn Strolls + 'a>>, Limit> {
    let (gait, map, facing) = (&job.space.gait, job.space.bounds(), job.request.start.facing);
    let is_valid = gait.facings[facing].shape.len() == 1 && (map.size().x as usize) < WORD_BITS;
    let Some(steps) = equal_steps(gait, facing).filter(|_| is_valid) else { return Ok(None) };
    Ok(match (map.area() as usize).div_ceil(WORD_BITS) {
        ..=2 => Some(Box::new(Room::<2>::new(job, parts, steps)?)),
        3 => Some(Box::new(Room::<3>::new(job, parts, steps)?)),
        4 => Some(Box::new(Room::<4>::new(job, parts, steps)?)),
        5..=MOST_WORDS => Some(Box::new(Room::<MOST_WORDS>::new(job, parts, steps)?)),
        _ => None,
    })
}

const NOT_YET: u32 = u32::MAX;

struct Room<'a, const WORDS: usize> {
    width: usize,
    step_ticks: u64,
    moves: [u16; 4],
    /// For each way, the cells from which walls allow a step, and those from which they allow a push too.
    can_step: [Bits<WORDS>; 4],
    can_push: [Bits<WORDS>; 4],
    map: Bits<WORDS>,
    /// The cells that are no lock and do not move the body.
    still: Bits<WORDS>,
    marks: Vec<(usize, &'a Mark)>,
    /// The flags of the plates that no barrier wants off, so that to walk over one does no harm.
    harmless: Flags,
    /// The flags of all plates, and their cells.
    plates: Flags,
    plate_cells: Bits<WORDS>,
    parts: &'a Parts,
    items: Vec<(usize, Bits<WORDS>)>,
    goal: Bits<WORDS>,
    /// For each stage that has been expanded, where its part of `pushes` begins.
    first_push: Vec<u32>,
    /// For each crate of such a stage and each way, the earliest tick at which that push has been tried.
    pushes: Vec<Tick>,
    /// Working memory: the tick at each cell, and the pushes that may be sooner now, by their place, stand and way.
    arrivals: Vec<Tick>,
    tried: Vec<(usize, usize, Direction)>,
}

/// The room in one stage.
struct Layout<const WORDS: usize> {
    crates: Bits<WORDS>,
    /// The holes, and the barriers that are shut unless the body opens them.
    shut: Bits<WORDS>,
    quiet: Bits<WORDS>,
}

impl<'a, const WORDS: usize> Room<'a, WORDS> {
    fn new(job: Job<'a>, parts: &'a Parts, (step_ticks, moves): (u64, [u16; 4])) -> Result<Self, Limit> {
        let Job { space, request, budget } = job;
        let (board, marks, mechanisms) = (space.open_board(budget)?, parts.marks(budget)?, &parts.mechanisms);
        let poses: Vec<Pose> = Region::from(space.bounds()).cells().map(|at| Pose { at, ..request.start }).collect();
        let where_so =
            |is_so: &dyn Fn(Pose) -> bool| (0..poses.len()).filter(|&cell| is_so(poses[cell])).collect::<Bits<WORDS>>();
        let can_step =
            moves.map(|motion| where_so(&|pose| board.fits(pose) && board.after(pose, motion.into()).is_some()));
        let has_room =
            |way: Direction| where_so(&|pose| parts.is_firm(pose.at + way.offset().times(2), space.terrain.floor()));
        let portals = mechanisms.floor.portals.iter().map(|portal| &portal.from);
        let restless =
            Union::of(portals.chain(&mechanisms.floor.belts).chain([&mechanisms.floor.ice, &space.items.locks]));
        let (circuit, errands) = (&mechanisms.circuit, &request.errands);
        let wanted_off = circuit.barriers.iter().fold(0, |flags, barrier| flags | barrier.off);
        Ok(Self {
            width: space.bounds().size().x as usize,
            step_ticks: step_ticks * space.terrain.least_cost,
            moves,
            can_step,
            can_push: Direction::ALL.map(has_room),
            map: where_so(&|_| true),
            still: where_so(&|pose| !restless.contains(pose.at)),
            marks: (0..).zip(&poses).filter_map(|(cell, pose)| Some((cell, marks.on(pose.at)?))).collect(),
            harmless: if mechanisms.unused.is_some() { 0 } else { circuit.held_flags() & !wanted_off },
            plates: circuit.held_flags(),
            plate_cells: where_so(&|pose| marks.on(pose.at).is_some_and(|mark| mark.plates != 0)),
            parts,
            items: errands
                .relevant
                .iter()
                .map(|item| (item, where_so(&|pose| errands.items[item].poses.contains(pose))))
                .collect(),
            goal: where_so(&|pose| request.goal.contains(pose)),
            first_push: Vec::new(),
            pushes: Vec::new(),
            arrivals: vec![Tick::NEVER; poses.len()],
            tried: Vec::new(),
        })
    }

    #[inline(always)]
    fn number(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    /// The cells from which a step that way leads to one of these.
    #[inline(always)]
    fn before(&self, cells: Bits<WORDS>, way: Direction) -> Bits<WORDS> {
        cells.shifted(way.turned(2), self.width) & self.can_step[way as usize]
    }

    /// Whether the body can walk onto a marked cell that is not shut and off it, and change nothing.
    #[inline(always)]
    fn is_spent(&self, mark: &Mark, setting: Setting<'_>) -> bool {
        let is_harmless = |&switch: &usize| self.parts.mechanisms.circuit.switches[switch].flag & self.harmless != 0;
        mark.toll.is_none_or(|toll| setting.has(toll.paid))
            && mark.needs.off & self.plates == 0
            && mark.switches.iter().all(is_harmless)
            && mark.tokens.iter().all(|&taken| setting.has(taken))
            && mark.hole.is_none_or(|hole| setting.has(hole.filled))
    }

    #[inline(always)]
    fn lay_out(&self, stage: Stage, stages: &Stages<'_>) -> Layout<WORDS> {
        let setting = stages.setting(stage);
        let crates: Bits<WORDS> = setting.crates().map(|cell| self.number(cell)).collect();
        let (mut eventful, mut shut) = (if stages.is_done(stage) { self.goal } else { Bits::EMPTY }, Bits::EMPTY);
        for &(cell, mark) in &self.marks {
            if !mark.needs.are_met(setting.flags()) || mark.hole.is_some_and(|hole| setting.is_open(hole)) {
                shut = shut.with(cell);
            } else if !self.is_spent(mark, setting) {
                eventful = eventful.with(cell);
            }
        }
        let lying = self.items.iter().filter(|(item, _)| !stages.held_in(stage).contains(*item));
        let eventful = lying.fold(eventful, |eventful, &(_, cells)| eventful | cells);
        Layout { crates, shut, quiet: self.still - crates - shut - eventful }
    }

    /// Notes when the body can be on each of the wanted cells, before a tick. It gives those that it has reached.
    #[inline(always)]
    fn flood(
        &mut self,
        from: usize,
        mut tick: Tick,
        quiet: Bits<WORDS>,
        wanted: Bits<WORDS>,
        until: Tick,
    ) -> Bits<WORDS> {
        let mut front = Bits::only(from);
        let mut unseen = quiet;
        while tick < until && !front.is_empty() && unseen.meets(wanted) {
            (front & wanted).cells().for_each(|cell| self.arrivals[cell] = tick);
            unseen = unseen - front;
            front = front.around(&self.can_step, self.width) & unseen;
            tick = tick + self.step_ticks;
        }
        wanted - unseen
    }

    /// Where a stage's part of `pushes` begins.
    #[inline(always)]
    fn pushes_of(&mut self, stage: Stage, crates: usize) -> usize {
        let stage = stage.0 as usize;
        if stage >= self.first_push.len() {
            self.first_push.resize(stage + 1, NOT_YET);
        }
        if self.first_push[stage] == NOT_YET {
            self.first_push[stage] = (self.pushes.len() / Direction::ALL.len()) as u32;
            self.pushes.resize(self.pushes.len() + crates * Direction::ALL.len(), Tick::NEVER);
        }
        self.first_push[stage] as usize * Direction::ALL.len()
    }
}

impl<const WORDS: usize> Strolls for Room<'_, WORDS> {
    fn add_all(
        &mut self,
        from: Pose,
        stage: Stage,
        tick: Tick,
        stages: &Stages<'_>,
        strolls: &mut Vec<Stroll>,
    ) -> bool {
        let (Layout { crates, shut, quiet }, here) = (self.lay_out(stage, stages), self.number(from.at));
        // On a plate, the body may be all that keeps a barrier open over a crate.
        if !(quiet - self.plate_cells).contains(here) {
            return false;
        }
        let first_push = self.pushes_of(stage, crates.len());
        let before = |cells: Bits<WORDS>, way: Direction| self.before(cells, way) & quiet;
        let pushes = Direction::ALL.map(|way| before(crates, way) & self.can_push[way as usize]);
        // From a plate, a barrier that is shut may open.
        let others =
            Direction::ALL.map(|way| before(self.map - quiet - crates, way) - (before(shut, way) - self.plate_cells));
        let any_way = |stands: [Bits<WORDS>; 4]| stands[0] | stands[1] | stands[2] | stands[3];

        self.tried.clear();
        for (number, cell) in crates.cells().enumerate() {
            let behind = [cell + self.width, cell.wrapping_sub(1), cell.wrapping_sub(self.width), cell + 1];
            for (way, stand) in Direction::ALL.into_iter().zip(behind) {
                let place = first_push + number * Direction::ALL.len() + way as usize;
                if stand < WORDS * WORD_BITS && pushes[way as usize].contains(stand) && self.pushes[place] > tick {
                    self.tried.push((place, stand, way));
                }
            }
        }
        let latest = self.tried.iter().map(|&(place, ..)| self.pushes[place]).max().unwrap_or(tick);
        let until = if any_way(others).is_empty() { latest } else { Tick::NEVER };
        let reached = self.flood(here, tick, quiet, any_way(pushes) | any_way(others), until);

        for &(place, stand, way) in self.tried.iter().filter(|&&(_, stand, _)| reached.contains(stand)) {
            if self.arrivals[stand] < self.pushes[place] {
                self.pushes[place] = self.arrivals[stand];
                strolls.push(Stroll { stand: stand as u16, way, tick: self.arrivals[stand] });
            }
        }
        for way in Direction::ALL {
            let stands = (others[way as usize] & reached).cells();
            strolls.extend(stands.map(|stand| Stroll { stand: stand as u16, way, tick: self.arrivals[stand] }));
        }
        true
    }

    #[inline(always)]
    fn step_of(&self, stand: u16, way: Direction) -> (Cell, u16) {
        let width = self.width as u16;
        (Cell::new((stand % width).into(), (stand / width).into()), self.moves[way as usize])
    }

    fn moves(&self, from: Pose, stage: Stage, stages: &Stages<'_>, stand: u16) -> Vec<u16> {
        let Layout { quiet, .. } = self.lay_out(stage, stages);
        let mut within = vec![Bits::only(self.number(from.at))];
        while let Some(&last) = within.last().filter(|last| !last.contains(stand.into())) {
            within.push(last | last.around(&self.can_step, self.width) & quiet);
        }
        let (mut cell, mut way, mut moves) = (Bits::only(stand.into()), Direction::North, Vec::new());
        for &nearer in within.iter().rev().skip(1) {
            let before = |way: Direction| self.before(cell, way) & nearer;
            // The way that it goes on is tried first, which keeps the walk straight.
            way = (0..4).map(|turns| way.turned(turns)).find(|&way| !before(way).is_empty()).expect("a step led there");
            cell = before(way);
            moves.push(self.moves[way as usize]);
        }
        moves.reverse();
        moves
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.first_push) + bytes_of(&self.pushes)
    }
}
