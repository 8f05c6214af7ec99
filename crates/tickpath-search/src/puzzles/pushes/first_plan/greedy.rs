//! A search for any plan, by whole trips of crates. It follows Shoham and Schaeffer's feature-space search (FESS).
//!
//! Positions are of one **kind** if their scores agree in the main measures, and the kinds take turns. For each measure,
//! the best trip that improves it is **advised**, and so is the best to a cell where its kind has had no crate yet.
//! Within a kind, the position that took the fewest trips against advice goes first.
//!
//! ```text
//!                   crates to pack   3  2  1
//!     regions of the floor       1   a  b          Position c has more packed than b, but has cut the floor up.
//!                                2   d  e  c       Neither shuts the other out, and each gets a fifth of the trips.
//! ```
//!
//! Every trip that could matter is tried in the end, so a search that runs out proves that there is no plan.

use rustc_hash::FxHashMap;

use super::corrals::urgent_crates;
use super::deadlocks::{Deadlocks, WORK_OF_A_FLOOD};
use super::guide::{Guide, Score};
use super::rota::Rota;
use super::trips::{Trip, Trips};
use crate::budget::{bytes_of, bytes_of_map};
use crate::puzzles::pushes::course::Course;
use crate::puzzles::pushes::plan::Push;
use crate::puzzles::pushes::room::Placing;
use crate::store::Bits;

/// Few of a position's trips are ever tried, so they are queued this many at a time.
const BATCH: usize = 12;
/// An advisor gives up after so many of its trips have turned out lost or known.
const MOST_ADVICE: usize = 4;

/// Each says whether a score is better than another in its own way.
const ADVISORS: [fn(&Score, &Score) -> bool; 5] = [
    |next, now| next.unpacked < now.unpacked && next.stranded <= now.stranded,
    |next, now| next.regions < now.regions && next.unpacked <= now.unpacked,
    |next, now| next.loops < now.loops && next.regions <= now.regions && next.unpacked <= now.unpacked,
    |next, now| next.blockers < now.blockers && next.regions <= now.regions && next.unpacked <= now.unpacked,
    |next, now| next.stranded < now.stranded && next.unpacked <= now.unpacked,
];

type NodeId = u32;
type Kind = (u16, u8, i16, i16);

#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    placing: Placing<WORDS>,
    /// The node before, and the trip from there.
    origin: Option<(NodeId, Trip)>,
    score: Score,
    /// The trips against advice that led here.
    weight: u32,
}

/// A trip that is still to be tried. The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    weight: u32,
    score: Score,
    node: NodeId,
    trip: Trip,
    /// Whether the node has more trips, which are not queued yet.
    ends_batch: bool,
}

/// What the searches of one sense share.
pub(super) struct Tools<'a, const WORDS: usize> {
    pub trips: Trips<WORDS>,
    pub deadlocks: Deadlocks<'a, WORDS>,
}

impl<const WORDS: usize> Tools<'_, WORDS> {
    pub fn work(&self) -> u64 {
        self.trips.work + self.deadlocks.work
    }
}

pub(super) enum Growth<const WORDS: usize> {
    /// The new position, and whether it is the end of the course.
    Added(Placing<WORDS>, bool),
    Nothing,
    Exhausted,
}

pub(super) struct Greedy<'a, const WORDS: usize> {
    pub course: &'a Course<'a, WORDS>,
    guide: Guide<WORDS>,
    nodes: Vec<Node<WORDS>>,
    numbers: FxHashMap<Placing<WORDS>, NodeId>,
    rota: Rota<Kind, Choice>,
    /// For each kind, the cells that have had a crate.
    trodden: FxHashMap<Kind, Bits<WORDS>>,
    is_bold: bool,
    /// The trips of the node in hand.
    rated: Vec<(Score, Trip)>,
}

impl<'a, const WORDS: usize> Greedy<'a, WORDS> {
    pub fn new(
        course: &'a Course<'a, WORDS>,
        guide: Guide<WORDS>,
        is_bold: bool,
        tools: &mut Tools<'a, WORDS>,
    ) -> Self {
        let crates = course.origins;
        let score = guide.score(crates, 0, 0);
        let mut search = Self {
            course,
            guide,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            rota: Rota::new(),
            trodden: FxHashMap::default(),
            is_bold,
            rated: Vec::new(),
        };
        for region in course.first_regions() {
            search.add(Node { placing: Placing::new(crates, region), origin: None, score, weight: 0 }, region, tools);
        }
        search
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + bytes_of_map(&self.numbers) + bytes_of_map(&self.trodden) + self.rota.bytes()
    }

    pub fn has(&self, placing: &Placing<WORDS>) -> bool {
        self.numbers.contains_key(placing)
    }

    /// The pushes from a position that it has back to where the search began.
    pub fn pushes_back_from(&self, placing: &Placing<WORDS>, trips: &mut Trips<WORDS>) -> Vec<Push> {
        let mut pushes = Vec::new();
        let mut node = &self.nodes[self.numbers[placing] as usize];
        while let Some((before, trip)) = node.origin {
            node = &self.nodes[before as usize];
            pushes.extend(trips.pushes_back(self.course, node.placing.crates, node.placing.player.into(), trip));
        }
        pushes
    }

    /// Tries one more trip.
    pub fn grow(&mut self, tools: &mut Tools<'a, WORDS>) -> Growth<WORDS> {
        let Some(Choice { weight, score, node, trip, ends_batch }) = self.rota.pop() else { return Growth::Exhausted };
        if ends_batch {
            let Placing { crates, player } = self.nodes[node as usize].placing;
            self.rate_trips(node, self.course.room.region(crates, player.into()), tools);
            self.rated.retain(|&rated| rated > (score, trip));
            self.queue_batch(node, weight);
        }
        let Some((placing, region)) = self.outcome(node, trip, tools) else { return Growth::Nothing };
        self.add(Node { placing, origin: Some((node, trip)), score, weight }, region, tools);
        self.rota.turn();
        Growth::Added(placing, self.course.is_finished(placing.crates, region))
    }

    /// The position after a trip, and the player's region in it, unless it is known or lost.
    fn outcome(&self, node: NodeId, trip: Trip, tools: &mut Tools<'a, WORDS>) -> Option<(Placing<WORDS>, Bits<WORDS>)> {
        let (room, crates) = (self.course.room, trip.applied_to(self.nodes[node as usize].placing.crates));
        let region = room.region(crates, trip.player.into());
        let placing = Placing::new(crates, region);
        tools.trips.work += 2 * WORK_OF_A_FLOOD;
        if self.has(&placing) || tools.deadlocks.is_stuck(crates, &mut tools.trips) {
            return None;
        }
        let near = room.around(room.flood(Bits::only(trip.to.into()), crates));
        let mut corrals = room.regions(room.floor - crates - region).filter(|corral| corral.meets(near));
        let is_sealed = corrals.any(|corral| tools.deadlocks.is_sealed(crates, trip.player.into(), corral));
        (!is_sealed).then_some((placing, region))
    }

    fn add(&mut self, node: Node<WORDS>, region: Bits<WORDS>, tools: &mut Tools<'a, WORDS>) {
        let (id, Node { placing, score: now, weight, .. }) = (self.nodes.len() as NodeId, node);
        self.numbers.insert(placing, id);
        self.nodes.push(node);
        self.rate_trips(id, region, tools);
        for improves in ADVISORS {
            self.advise(id, tools, |next, _| improves(next, &now));
        }
        let trodden = self.trodden.get(&kind_of(now)).map_or(placing.crates, |&trodden| trodden | placing.crates);
        let novel = self.advise(id, tools, |next, to| !trodden.contains(to) && next.unpacked <= now.unpacked);
        self.trodden.insert(kind_of(now), novel.map_or(trodden, |trip| trodden.with(trip.to.into())));
        self.queue_batch(id, weight + 1);
    }

    fn rate_trips(&mut self, node: NodeId, region: Bits<WORDS>, tools: &mut Tools<'a, WORDS>) {
        let Node { placing: Placing { crates, .. }, score, .. } = self.nodes[node as usize];
        self.rated.clear();
        for from in urgent_crates(self.course, crates, region).cells() {
            self.guide.rate(crates, score, tools.trips.of(self.course, crates, region, from), &mut self.rated);
        }
    }

    /// Queues, at no weight, the best rated trip whose score and end will do, and that is neither known nor lost.
    fn advise(
        &mut self,
        node: NodeId,
        tools: &mut Tools<'a, WORDS>,
        will_do: impl Fn(&Score, usize) -> bool,
    ) -> Option<Trip> {
        let best_after = |last: Option<&(Score, Trip)>| {
            self.rated.iter().filter(|&rated| will_do(&rated.0, rated.1.to.into()) && Some(rated) > last).min().copied()
        };
        let mut best = std::iter::successors(best_after(None), |last| best_after(Some(last))).take(MOST_ADVICE);
        let (score, trip) = best.find(|&(_, trip)| self.outcome(node, trip, tools).is_some())?;
        let Node { weight, score: now, .. } = self.nodes[node as usize];
        self.rota.extend(kind_of(now), [Choice { weight, score, node, trip, ends_batch: false }].into_iter());
        Some(trip)
    }

    /// Queues the best of the rated trips. A crate's second weighs more, so that each crate has its chance.
    fn queue_batch(&mut self, node: NodeId, weight: u32) {
        let last = (self.rated.len() > BATCH).then(|| *self.rated.select_nth_unstable(BATCH - 1).1);
        self.rated.truncate(BATCH);
        self.rated.sort_unstable();
        let mut moved = Bits::<WORDS>::EMPTY;
        let choice = |&(score, trip): &(Score, Trip)| {
            let weight = if self.is_bold { 0 } else { weight + u32::from(moved.contains(trip.from.into())) };
            moved = moved.with(trip.from.into());
            Choice { weight, score, node, trip, ends_batch: last == Some((score, trip)) }
        };
        self.rota.extend(kind_of(self.nodes[node as usize].score), self.rated.iter().map(choice));
    }
}

fn kind_of(score: Score) -> Kind {
    (score.unpacked, score.stranded, score.regions, score.loops)
}
