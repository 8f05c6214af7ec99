//! A lower bound for a small map that is thick with tolls or crumbling cells. It looks at the ground as it stands.
//!
//! One cell of the body is followed over the map, with no more tolls than there are tokens left, and onto no hole.
//! Where everything must crumble, a single cell's way also has to cover all that is left, which a chessboard's colours
//! and a blind alley can each rule out.

use super::toll_tree::{self, Tolled};
use crate::budget::Limit;
use crate::request::Job;
use crate::space::pose_graph::SearchDirection::Forward;
use crate::space::{Bit, Hole, Marks, Parts, PoseSet};
use crate::store::Queue;
use crate::timed::Setting;
use tickpath_model::grid::{Cell, Region};
use tickpath_model::world::{Gait, Goal, ItemSet, NEVER, Pose};

/// A cell's number, in reading order.
type Place = usize;

/// A tree of tolls costs a pass over the map for each way to part its errands in three. It may take so many cells in all
/// for any state, and more for the first few, which settle whether there is a plan at all.
const WORK_OF_A_TREE: usize = 1 << 13;
const WORK_OF_AN_EARLY_TREE: usize = 1 << 19;
const EARLY_TREES: u32 = 32;
/// One estimate follows no more links than this.
const WORK_OF_A_SPREAD: usize = 1 << 15;

#[derive(Clone, Default)]
struct Site {
    cell: Cell,
    toll: Option<Bit>,
    /// There is none where a crate could fill it.
    hole: Option<Hole>,
    /// Its `opened` bit, if it crumbles.
    crumbles: Option<Bit>,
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
    /// The same for each token, by its bit.
    tokens: Vec<(Bit, Vec<Place>)>,
    /// Whether all must crumble, under a body that is a single cell.
    must_cover: bool,
    /// The colour of all the goal's places, if they have one.
    goal_colour: Option<usize>,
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
    footing: Vec<Footing>,
    open: Vec<Place>,
    trees_so_far: u32,
}

/// The tolls in one setting.
struct Unpaid<'a>(&'a [Site], Setting<'a>);

impl Tolled for Unpaid<'_> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn price(&self, place: Place) -> u32 {
        self.0[place].toll.is_some_and(|paid| !self.1.has(paid)).into()
    }

    fn neighbours(&self, place: Place) -> &[Place] {
        &self.0[place].neighbours
    }
}

#[derive(Clone, Copy)]
enum Footing {
    Fallen,
    Unseen,
    Seen,
}

/// The cells that are still to crumble, and that the body can get to.
#[derive(Default)]
struct Survey {
    /// Those of the colour that the body is on, and of the other.
    counts: [u64; 2],
    has_the_goal: bool,
}

fn colour(cell: Cell) -> usize {
    ((cell.x + cell.y) % 2) as usize
}

impl<'a> GroundBound<'a> {
    pub fn new(job: Job<'a>, parts: &'a Parts) -> Result<Self, Limit> {
        let Job { space, request, budget } = job;
        let (board, marks, map) = (space.open_board(budget)?, parts.marks(budget)?, space.bounds());
        let mechanisms = &parts.mechanisms;
        let site_on = |cell: Cell| {
            let (toll, hole) = marks.on(cell).map_or((None, None), |mark| (mark.toll, mark.hole));
            let crumbles = hole.map(|hole| hole.opened).filter(|opened| marks.crumbling.contains(opened));
            let hole = hole.filter(|_| !mechanisms.pushing.fills);
            Site { cell, toll: toll.map(|toll| toll.paid), hole, crumbles, ..Site::default() }
        };
        let mut bound = Self {
            gait: &space.gait,
            marks,
            width: map.size().x as usize,
            sites: Region::from(map).cells().map(site_on).collect(),
            goal: Vec::new(),
            items: Vec::new(),
            tokens: Vec::new(),
            must_cover: mechanisms.holes.must_crumble
                && space.gait.facings.iter().all(|facing| facing.shape.len() == 1),
            goal_colour: None,
            least_ticks: NEVER,
            alternates: true,
        };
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
        let mut tokens = Vec::new();
        for taken in marks.purses.iter().flat_map(|purse| purse.tokens.clone()) {
            let on_it = Goal::on(marks.cells[usize::from(taken)].into());
            tokens
                .push((taken, places(&PoseSet::meeting(&on_it, &space.gait, map, |bytes| budget.check_room(bytes))?)));
        }
        (bound.goal, bound.items, bound.tokens) = (places(&request.goal), items, tokens);
        bound.goal.iter().for_each(|&place| bound.sites[place].is_goal = true);
        let mut colours = bound.goal.iter().map(|&place| colour(bound.sites[place].cell));
        bound.goal_colour = colours.next().filter(|&first| colours.all(|own| own == first));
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
        // Elsewhere the ground has seldom changed since the last look.
        if self.marks.on(self.sites[here].cell).is_none_or(|mark| mark.toll.is_none() && mark.hole.is_none()) {
            return 0;
        }
        let to_cover = if self.must_cover { self.ticks_to_cover(here, setting, spread) } else { 0 };
        // That has looked for holes in the way.
        if to_cover == NEVER || (self.must_cover && self.marks.purses.is_empty()) {
            return to_cover;
        }
        self.spread(pose, setting, spread);
        let nearest = |places: &[Place]| places.iter().map(|&place| spread.ticks[place]).min().unwrap_or(NEVER);
        let of_items = self.items.iter().filter(|(item, _)| !held.contains(*item)).map(|(_, places)| nearest(places));
        let ticks = of_items.fold(nearest(&self.goal).max(to_cover), u64::max);
        if ticks == NEVER || self.can_pay(here, setting, held, spread) { ticks } else { NEVER }
    }

    /// Whether one tree of tolls can be paid for that has the goal and the items. It may err towards yes.
    fn can_pay(&self, here: Place, setting: Setting<'_>, held: &ItemSet, spread: &mut Spread) -> bool {
        let work = if spread.trees_so_far < EARLY_TREES { WORK_OF_AN_EARLY_TREE } else { WORK_OF_A_TREE };
        let most_errands = (work / self.sites.len()).ilog(3) as usize;
        let items = self.items.iter().filter(|(item, _)| !held.contains(*item)).map(|(_, places)| &places[..]);
        let mut errands: Vec<&[Place]> = [&self.goal[..]].into_iter().chain(items).take(most_errands).collect();
        let lying = || self.tokens.iter().filter(|(taken, _)| !setting.has(*taken)).map(|(_, places)| &places[..]);
        let tokens = lying().count().min(most_errands - errands.len());
        errands.extend(lying().take(tokens));
        // The search for the way to one errand has counted its tolls already.
        if errands.len() < 2 || self.marks.purses.is_empty() {
            return true;
        }
        spread.trees_so_far = spread.trees_so_far.saturating_add(1);
        toll_tree::can_pay(
            &Unpaid(&self.sites, setting),
            here,
            &errands,
            tokens,
            self.tokens_left(setting) - tokens as u32,
        )
    }

    /// Those that are held, and those on the map. All kinds count as one.
    fn tokens_left(&self, setting: Setting<'_>) -> u32 {
        self.marks.purses.iter().map(|purse| purse.held + purse.tokens.len() as u32 - setting.count(&purse.tolls)).sum()
    }

    /// Dijkstra's search, which comes back to a cell only with more tokens left.
    fn spread(&self, pose: Pose, setting: Setting<'_>, Spread { ticks, most_tokens, queue, .. }: &mut Spread) {
        let shape = &self.gait.facings[pose.facing].shape;
        let has_fallen =
            |site: &Site| site.hole.is_some_and(|hole| setting.is_open(hole) && !shape.contains(site.cell - pose.at));
        ticks.clear();
        ticks.resize(self.sites.len(), NEVER);
        most_tokens.clear();
        most_tokens.resize(self.sites.len(), 0);
        queue.clear();
        queue.push(0, (self.place(pose) as u32, self.tokens_left(setting)));
        let mut work = 0;
        while let Some((now, (place, tokens))) = queue.pop() {
            let place = place as Place;
            if tokens < most_tokens[place] {
                continue;
            }
            work += self.sites[place].links.len();
            if work > WORK_OF_A_SPREAD {
                // Whatever has not been reached is at least this far.
                return ticks.iter_mut().for_each(|own| *own = now.min(*own));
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

    fn ticks_to_cover(&self, here: Place, setting: Setting<'_>, spread: &mut Spread) -> u64 {
        let left = self.marks.crumbling.len() as u64 - u64::from(setting.count(&self.marks.crumbling));
        let survey = self.survey(here, setting, spread).filter(|survey| survey.counts[0] + survey.counts[1] == left);
        let Some(Survey { mut counts, has_the_goal }) = survey else { return NEVER };
        if left == 0 {
            return 0;
        }
        let ends_elsewhere = u64::from(!has_the_goal);
        let mut moves = left + ends_elsewhere;
        if self.alternates {
            let goal_side = self.goal_colour.map(|own| own ^ colour(self.sites[here].cell));
            goal_side.into_iter().for_each(|side| counts[side] += ends_elsewhere);
            moves = moves.max(2 * counts[0]).max((2 * counts[1]).saturating_sub(1));
            moves += goal_side.map_or(0, |side| (moves + side as u64) % 2);
        }
        NEVER.min(moves.saturating_mul(self.least_ticks))
    }

    /// Floods the cells that still stand. It gives `None` if the goal is cut off, or a blind alley cannot be the end.
    fn survey(&self, here: Place, setting: Setting<'_>, Spread { footing, open, .. }: &mut Spread) -> Option<Survey> {
        let has_fallen = |site: &Site| site.hole.is_some_and(|hole| setting.has(hole.opened));
        footing.clear();
        footing.extend(self.sites.iter().map(|site| if has_fallen(site) { Footing::Fallen } else { Footing::Unseen }));
        footing[here] = Footing::Seen;
        open.clear();
        open.push(here);
        let (mut survey, mut meets_the_goal, mut has_a_blind_alley) = (Survey::default(), false, false);
        while let Some(place) = open.pop() {
            let site = &self.sites[place];
            let (mut ways_in, mut last_way_in) = (0, here);
            for &next in &site.neighbours {
                match footing[next] {
                    Footing::Fallen => continue,
                    Footing::Unseen => open.push(next),
                    Footing::Seen => {}
                }
                footing[next] = Footing::Seen;
                (ways_in, last_way_in) = (ways_in + 1, next);
            }
            meets_the_goal |= site.is_goal;
            if site.crumbles.is_some_and(|opened| !setting.has(opened)) {
                survey.counts[colour(site.cell) ^ colour(self.sites[here].cell)] += 1;
                survey.has_the_goal |= site.is_goal;
                // The only way in crumbles behind the body.
                let is_blind = ways_in == 1 && self.sites[last_way_in].hole.is_some();
                if is_blind && (!site.is_goal || std::mem::replace(&mut has_a_blind_alley, true)) {
                    return None;
                }
            }
        }
        meets_the_goal.then_some(survey)
    }
}
