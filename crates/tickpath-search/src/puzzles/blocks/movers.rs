//! The tables of the body and the pieces, from playing each on the empty board.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::budget::{Lease, Limit, bytes_of};
use crate::request::{Act, Job, Request};
use crate::space::{Distances, Links, Parts, PoseId, Seed, Slot, UNREACHED};
use crate::store::Bits;
use crate::timed::{Actions, Situation};
use tickpath_model::grid::{Cell, Region};
use tickpath_model::world::{NEVER, Pose, Rules};

/// The number of one of a mover's places, in reading order.
pub(super) type Place = u8;
pub(super) const MOST_PLACES: usize = Place::MAX as usize + 1;

pub(super) struct Standpoint<const WORDS: usize> {
    pub cells: Bits<WORDS>,
    /// The least ticks from here to its goal, or [`NEVER`].
    pub left: u64,
    pub is_home: bool,
    /// Its stretch of the lines.
    lines: Range<u32>,
}

/// Steps that follow one another for as long as nothing is in the way.
pub(super) struct Line {
    /// Its stretch of the hops.
    hops: Range<u32>,
    /// Whether the mover may end after any of them, and not only after the last that it can make.
    pub stops_anywhere: bool,
}

pub(super) struct Hop<const WORDS: usize> {
    pub needs: Bits<WORDS>,
    /// Since the line began.
    pub ticks: u64,
    /// With none it is forced but illegal, so the line must be cut short before it.
    pub to: Option<Place>,
    /// For a piece, it is the whole shift so far, by the first slot of its set.
    pub act: Act,
}

/// The body, or one slot for a piece.
#[derive(Clone)]
pub(super) struct Mover {
    /// Where its standpoints begin.
    pub first: usize,
    /// The movers that can stand in for it, with itself.
    pub alike: Range<usize>,
    pub start: Place,
}

pub(super) struct Movers<const WORDS: usize> {
    /// The body comes first.
    pub all: Vec<Mover>,
    pub standpoints: Vec<Standpoint<WORDS>>,
    lines: Vec<Line>,
    hops: Vec<Hop<WORDS>>,
    /// The bit of each cell of floor.
    bits: FxHashMap<Cell, usize>,
    lease: Lease,
}

/// For each standpoint, those from which a hop leads to it, with its ticks.
struct Backwards(Vec<Vec<(PoseId, u64)>>);

impl Links for Backwards {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn each(&self, node: PoseId, _: impl Fn(PoseId) -> bool, mut visit: impl FnMut(PoseId, u64)) {
        self.0[node as usize].iter().for_each(|&(from, ticks)| visit(from, ticks));
    }
}

impl<const WORDS: usize> Movers<WORDS> {
    /// There are none if the body has too many poses.
    pub fn new(job: Job<'_>, parts: &Parts) -> Result<Option<Self>, Limit> {
        let board = job.space.open_board(job.budget)?;
        let in_facing = |facing: usize| {
            board.layout.export(board.fit(facing)).cells().map(|at| Pose { at, facing }).collect::<Vec<_>>()
        };
        let poses: Vec<Pose> = (0..board.gait.facings.len()).flat_map(in_facing).collect();
        if poses.len() > MOST_PLACES {
            return Ok(None);
        }
        let (all, standpoints, lines, hops) = Default::default();
        let bits = job.space.terrain.floor().cells().zip(0..).collect();
        let mut movers = Self { all, standpoints, lines, hops, bits, lease: job.budget.empty_lease() };
        movers.add_body(job, &poses)?;
        for set in parts.slots.chunk_by(|one, other| one.alike == other.alike) {
            movers.add_pieces(job, parts, set);
            movers.lease.resize(bytes_of(&movers.hops))?;
        }
        movers.measure(job)?;
        Ok(Some(movers))
    }

    /// Gives each standpoint its least ticks to home. Another mover may cut a line short anywhere.
    fn measure(&mut self, job: Job<'_>) -> Result<(), Limit> {
        let mut backwards = Backwards(vec![Vec::new(); self.standpoints.len()]);
        for (from, here) in (0..).zip(&self.standpoints) {
            let first = self.all.iter().map(|mover| mover.first).rfind(|&first| first <= from as usize).unwrap_or(0);
            for hop in self.lines_of(here).iter().flat_map(|line| self.hops_of(line)) {
                hop.to.into_iter().for_each(|to| backwards.0[first + usize::from(to)].push((from, hop.ticks)));
            }
        }
        let homes = (0..).zip(&self.standpoints).filter(|(_, own)| own.is_home).map(|(number, _)| Seed::at(number));
        let to_home = Distances::everywhere(&backwards, homes, job.budget)?;
        for (own, ticks) in self.standpoints.iter_mut().zip(to_home).filter(|&(_, ticks)| ticks != UNREACHED) {
            own.left = ticks.into();
        }
        Ok(())
    }

    #[inline(always)]
    pub fn lines_of(&self, here: &Standpoint<WORDS>) -> &[Line] {
        &self.lines[here.lines.start as usize..here.lines.end as usize]
    }

    #[inline(always)]
    pub fn hops_of(&self, line: &Line) -> &[Hop<WORDS>] {
        &self.hops[line.hops.start as usize..line.hops.end as usize]
    }

    fn bits_of(&self, cells: &Region, at: Cell) -> Bits<WORDS> {
        cells.cells_at(at).map(|cell| self.bits[&cell]).collect()
    }

    fn add_line(&mut self, first_hop: usize, stops_anywhere: bool) {
        if first_hop < self.hops.len() {
            self.lines.push(Line { hops: first_hop as u32..self.hops.len() as u32, stops_anywhere });
        }
    }

    fn add_body(&mut self, job: Job<'_>, poses: &[Pose]) -> Result<(), Limit> {
        let Job { space, request, .. } = job;
        let places: FxHashMap<Pose, Place> = (0..=Place::MAX).zip(poses).map(|(place, &pose)| (pose, place)).collect();
        let alone = &Request { rules: request.rules - Rules::PIECES, ..request.clone() };
        let (mut actions, mut run) = (Actions::new(Job { request: alone, ..job })?, Vec::new());
        for &pose in poses {
            let (here, first_line) = (actions.start(pose), self.lines.len() as u32);
            for act in actions.acts(here) {
                let is_legal = actions.play(here, Some(act), &mut run)?.is_some();
                let mut steps: Vec<_> =
                    run.iter().map(|step| (step.transit.from, step.transit.act, Some(step))).collect();
                // A piece may block the forced move that is illegal, or that goes round again.
                let last = run.last().map(|step| step.to).filter(|_| !is_legal);
                steps.extend(last.and_then(|Situation { pose, due, .. }| Some((pose, due?, None))));
                let (first_hop, mut ticks) = (self.hops.len(), 0);
                for (from, act, step) in steps {
                    let motion = space.motion(act, from.facing).expect("the body only moves");
                    let needs = self.bits_of(&motion.entered, from.at) | self.bits_of(&motion.swept, from.at);
                    ticks = NEVER.min(ticks + step.map_or(0, |step| step.transit.ticks));
                    self.hops.push(Hop { needs, ticks, to: step.map(|step| places[&step.to.pose]), act });
                }
                self.add_line(first_hop, false);
            }
            self.standpoints.push(Standpoint {
                cells: self.bits_of(&space.gait.facings[pose.facing].shape, pose.at),
                left: NEVER,
                is_home: request.goal.contains(pose),
                lines: first_line..self.lines.len() as u32,
            });
            self.lease.resize(bytes_of(&self.hops))?;
        }
        self.all.push(Mover { first: 0, alike: 0..1, start: places[&request.start] });
        Ok(())
    }

    /// For a set of like pieces.
    fn add_pieces(&mut self, job: Job<'_>, parts: &Parts, set: &[Slot]) {
        let (slot, floor, first) = (&set[0], job.space.terrain.floor(), self.standpoints.len());
        let corner = slot.kind.shape.first().unwrap_or_default();
        let spots: Vec<Cell> =
            floor.cells().map(|cell| cell - corner).filter(|&at| parts.fits(slot, at, floor)).collect();
        let place_of =
            |at: Cell| spots.binary_search_by_key(&(at.y, at.x), |own| (own.y, own.x)).ok().map(|own| own as Place);
        for &from in &spots {
            let first_line = self.lines.len() as u32;
            for step in &slot.steps {
                let (first_hop, mut at) = (self.hops.len(), from);
                for cells in 1..=slot.kind.stride.map_or(u16::MAX, u16::from) {
                    let is_fenced = parts.floor.fencing.is_on(&step.edges, at);
                    at = at + step.way.offset();
                    let Some(to) = place_of(at).filter(|_| !is_fenced) else { break };
                    let (needs, act) =
                        (self.bits_of(&slot.kind.shape, at), Act::shift(slot.alike.start, step.way, cells));
                    self.hops.push(Hop { needs, ticks: slot.kind.ticks, to: Some(to), act });
                }
                self.add_line(first_hop, slot.kind.stride.is_some());
            }
            self.standpoints.push(Standpoint {
                cells: self.bits_of(&slot.kind.shape, from),
                left: NEVER,
                is_home: slot.kind.is_home(from),
                lines: first_line..self.lines.len() as u32,
            });
        }
        let alike = self.all.len()..self.all.len() + set.len();
        let start = |slot: &Slot| place_of(parts.mechanisms.pieces[slot.piece].at).expect("it starts on floor");
        self.all.extend(set.iter().map(|slot| Mover { first, alike: alike.clone(), start: start(slot) }));
    }
}
