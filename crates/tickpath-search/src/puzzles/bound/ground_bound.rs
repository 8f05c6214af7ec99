//! A lower bound for a small map that is thick with tolls or crumbling cells. It looks at the ground as it stands.
//!
//! One cell of the body is followed over the map, with no more tolls than there are tokens left, and onto no hole.
//! Where everything must crumble, a single cell's way also has to cover all that is left, which a chessboard's colours
//! and a blind alley can each rule out.

use crate::budget::Limit;
use crate::request::Job;
use crate::space::pose_graph::SearchDirection::Forward;
use crate::space::{Bit, Hole, Marks, Parts, PoseSet, Purse};
use crate::store::Queue;
use crate::timed::Setting;
use tickpath_model::grid::{Cell, Region};
use tickpath_model::world::{Gait, ItemSet, NEVER, Pose};

/// A cell's number, in reading order.
type Place = usize;

#[derive(Clone, Default)]
struct Site {
    cell: Cell,
    toll: Option<Bit>,
    /// There is none where a crate could fill it.
    hole: Option<Hole>,
    is_goal: bool,
    /// The other cells that one move leads to, with its least ticks.
    links: Vec<(Place, u64)>,
    /// Those, and the cells from which one leads here.
    neighbours: Vec<Place>,
}

pub(super) struct GroundBound<'a> {
    gait: &'a Gait,
    marks: &'a Marks,
    width: usize,
    sites: Vec<Site>,
    goal: Vec<Place>,
    /// Each required item, with its places.
    items: Vec<(usize, Vec<Place>)>,
    /// The cells that must crumble, each with its `opened` bit, if the body is a single cell.
    to_cover: Vec<(Place, Bit)>,
    /// The ticks of the quickest link, and whether each changes the colour of a chessboard.
    least_ticks: u64,
    alternates: bool,
}

/// Working memory.
#[derive(Default)]
pub(super) struct Spread {
    ticks: Vec<u64>,
    /// For each place, one more than the most tokens with which it has been left.
    most_tokens: Vec<u32>,
    queue: Queue<(u32, u32)>,
}

fn colour(cell: Cell) -> usize {
    ((cell.x + cell.y) % 2) as usize
}

impl<'a> GroundBound<'a> {
    pub fn new(job: Job<'a>, parts: &'a Parts) -> Result<Self, Limit> {
        let Job { space, request, budget } = job;
        let (board, marks, map) = (space.open_board(budget)?, parts.marks(budget)?, space.bounds());
        let (sites, goal, items, to_cover) = Default::default();
        let width = map.size().x as usize;
        let mut bound = Self {
            gait: &space.gait,
            marks,
            width,
            sites,
            goal,
            items,
            to_cover,
            least_ticks: NEVER,
            alternates: true,
        };
        let can_fill = parts.mechanisms.pushing.fills;
        for cell in Region::from(map).cells() {
            let (toll, hole) = marks.on(cell).map_or((None, None), |mark| (mark.toll, mark.hole));
            bound.sites.push(Site {
                cell,
                toll: toll.map(|own| own.paid),
                hole: hole.filter(|_| !can_fill),
                ..Site::default()
            });
        }
        let graph = board.graph(budget)?;
        for facing in 0..space.gait.facings.len() {
            budget.check_time()?;
            for from in board.layout.export(board.fit(facing)).cells().map(|at| Pose { at, facing }) {
                graph.each_move(
                    graph.id(from),
                    Forward,
                    |_| true,
                    |to, _, ticks| bound.link(from, graph.pose(to), ticks),
                );
            }
        }
        let places =
            |poses: &PoseSet| poses.poses().filter(|&pose| board.fits(pose)).map(|pose| bound.place(pose)).collect();
        let items =
            request.errands.required.iter().map(|item| (item, places(&request.errands.items[item].poses))).collect();
        (bound.goal, bound.items) = (places(&request.goal), items);
        bound.goal.iter().for_each(|&place| bound.sites[place].is_goal = true);
        if parts.mechanisms.holes.must_crumble && space.gait.facings.iter().all(|facing| facing.shape.len() == 1) {
            let place_of = |bit: Bit| bound.place_of(marks.cells[usize::from(bit)]);
            bound.to_cover = marks.crumbling.clone().map(|bit| (place_of(bit), bit)).collect();
        }
        Ok(bound)
    }

    fn link(&mut self, from: Pose, to: Pose, ticks: u64) {
        let (from, to) = (self.place(from), self.place(to));
        if from == to {
            return;
        }
        self.least_ticks = self.least_ticks.min(ticks);
        self.alternates &= colour(self.sites[from].cell) != colour(self.sites[to].cell);
        match self.sites[from].links.iter_mut().find(|(own, _)| *own == to) {
            Some((_, least)) => *least = ticks.min(*least),
            None => self.sites[from].links.push((to, ticks)),
        }
        if !self.sites[from].neighbours.contains(&to) {
            self.sites[from].neighbours.push(to);
            self.sites[to].neighbours.push(from);
        }
    }

    fn place_of(&self, cell: Cell) -> Place {
        cell.y as usize * self.width + cell.x as usize
    }

    /// That of the body's first cell.
    fn place(&self, pose: Pose) -> Place {
        self.place_of(pose.at + self.gait.facings[pose.facing].shape.first().unwrap_or_default())
    }

    pub fn ticks(&self, pose: Pose, setting: Setting<'_>, held: &ItemSet, spread: &mut Spread) -> u64 {
        let here = self.place(pose);
        // Elsewhere the ground has not changed since the last look.
        if self.marks.on(self.sites[here].cell).is_none_or(|mark| mark.toll.is_none() && mark.hole.is_none()) {
            return 0;
        }
        let to_cover = self.ticks_to_cover(here, setting);
        if to_cover == NEVER {
            return NEVER;
        }
        self.spread(pose, setting, spread);
        let nearest = |places: &[Place]| places.iter().map(|&place| spread.ticks[place]).min().unwrap_or(NEVER);
        let of_items = self.items.iter().filter(|(item, _)| !held.contains(*item)).map(|(_, places)| nearest(places));
        let of_cells = self.uncovered(setting).map(|place| spread.ticks[place]);
        of_items.chain(of_cells).fold(nearest(&self.goal).max(to_cover), u64::max)
    }

    fn uncovered(&self, setting: Setting<'_>) -> impl Iterator<Item = Place> {
        self.to_cover.iter().filter(move |&&(_, opened)| !setting.has(opened)).map(|&(place, _)| place)
    }

    /// Dijkstra's search, which comes back to a cell only with more tokens left. All kinds of token count as one.
    fn spread(&self, pose: Pose, setting: Setting<'_>, Spread { ticks, most_tokens, queue }: &mut Spread) {
        let in_all = |purse: &Purse| purse.held + purse.tokens.len() as u32 - setting.count(&purse.tolls);
        let shape = &self.gait.facings[pose.facing].shape;
        let has_fallen =
            |site: &Site| site.hole.is_some_and(|hole| setting.is_open(hole) && !shape.contains(site.cell - pose.at));
        ticks.clear();
        ticks.resize(self.sites.len(), NEVER);
        most_tokens.clear();
        most_tokens.resize(self.sites.len(), 0);
        queue.clear();
        queue.push(0, (self.place(pose) as u32, self.marks.purses.iter().map(in_all).sum()));
        while let Some((now, (place, tokens))) = queue.pop() {
            let place = place as Place;
            if tokens < most_tokens[place] {
                continue;
            }
            most_tokens[place] = tokens + 1;
            ticks[place] = ticks[place].min(now);
            for &(next, duration) in &self.sites[place].links {
                let site = &self.sites[next];
                let left = tokens.checked_sub(site.toll.is_some_and(|paid| !setting.has(paid)).into());
                if let Some(left) = left.filter(|&left| left >= most_tokens[next] && !has_fallen(site)) {
                    queue.push(now + duration, (next as u32, left));
                }
            }
        }
    }

    fn ticks_to_cover(&self, here: Place, setting: Setting<'_>) -> u64 {
        // The cells to come, of the colour that the body is on and of the other.
        let mut counts = [0_u64; 2];
        let side_of = |place: Place| colour(self.sites[place].cell) ^ colour(self.sites[here].cell);
        let (mut blind_alleys, mut is_goal_among_them) = (0, false);
        for place in self.uncovered(setting) {
            counts[side_of(place)] += 1;
            is_goal_among_them |= self.sites[place].is_goal;
            if self.is_a_blind_alley(place, here, setting) {
                blind_alleys += 1;
                if blind_alleys > 1 || !self.sites[place].is_goal {
                    return NEVER;
                }
            }
        }
        let Some(&goal) = self.goal.first().filter(|_| counts != [0, 0]) else { return 0 };
        let goal_side = self.goal.iter().all(|&own| side_of(own) == side_of(goal)).then(|| side_of(goal));
        let ends_elsewhere = u64::from(!is_goal_among_them);
        let mut moves = counts[0] + counts[1] + ends_elsewhere;
        if self.alternates {
            goal_side.into_iter().for_each(|side| counts[side] += ends_elsewhere);
            moves = moves.max(2 * counts[0]).max((2 * counts[1]).saturating_sub(1));
            moves += goal_side.map_or(0, |side| (moves + side as u64) % 2);
        }
        NEVER.min(moves.saturating_mul(self.least_ticks))
    }

    /// Whether the only way into a cell crumbles behind the body.
    fn is_a_blind_alley(&self, place: Place, here: Place, setting: Setting<'_>) -> bool {
        let stands = |&&own: &&Place| own == here || !self.sites[own].hole.is_some_and(|hole| setting.is_open(hole));
        let mut ways_in = self.sites[place].neighbours.iter().filter(stands);
        ways_in.next().is_none_or(|&only| self.sites[only].hole.is_some() && ways_in.next().is_none())
    }
}
