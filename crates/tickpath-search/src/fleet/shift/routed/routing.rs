//! Finds a robot its way to some stations, and on to where it can rest.

use std::sync::Arc;

use super::Dispatch;
use super::cuts::Cut;
use super::guide::{ByStations, Stop};
use super::robot::{Slot, Visit};
use crate::budget::Limit;
use crate::fleet::path::PathAct;
use crate::fleet::roads::Roads;
use crate::fleet::shift::stations::Station;
use crate::request::{Act, Errand, Errands, Job, Request, Want};
use crate::space::PoseSet;
use crate::timed::Pass;
use tickpath_model::world::{Goal, ItemSet, NEVER, Pose, Rules};

/// The guide has the haste. Any at all here lets the search take an estimate that is no bound.
const LEAST_HASTE: u64 = 1;

impl Dispatch<'_> {
    /// Gives a robot a route to some stops from a cut, and says whether there is one. If so it is in the table; the robot
    /// must be lifted before.
    pub(super) fn send(&mut self, cut: &Cut, stops: &[Stop]) -> Result<bool, Limit> {
        let Some((slots, is_settled)) = self.route_to_rest(cut, stops)? else { return Ok(false) };
        self.commit(cut.robot, slots, is_settled);
        Ok(true)
    }

    /// The slots, and whether they end where the robot is in nobody's way. If not, it is wherever it can stay.
    pub(super) fn route_to_rest(&mut self, cut: &Cut, stops: &[Stop]) -> Result<Option<(Vec<Slot>, bool)>, Limit> {
        if let Some(slots) = self.route_to_a_berth(cut, stops)? {
            return Ok(Some((slots, true)));
        }
        Ok(self.route(cut, stops, None)?.map(|slots| (slots, false)))
    }

    fn route_to_a_berth(&mut self, cut: &Cut, stops: &[Stop]) -> Result<Option<Vec<Slot>>, Limit> {
        let roads = &self.open_kinds[self.floor.robots[cut.robot].kind];
        let here = stops.last().map_or(cut.pose, |stop| stop.station.sample[0]);
        let post = self.post_for(cut.robot).filter(|_| !stops.is_empty());
        let nearest = self.berth_near(roads.graph.pose(here).at, cut.robot);
        let tried = nearest.filter(|_| !self.is_park_packed());
        for pose in post.into_iter().chain(tried) {
            if let Some(slots) = self.route_to(pose, cut, stops)? {
                return Ok(Some(slots));
            }
        }
        let Some(nearest) = nearest else { return Ok(None) };
        let deepest = self.deepest_berth(here, nearest, cut.robot)?.filter(|&pose| Some(pose) != tried);
        deepest.map_or(Ok(None), |pose| self.route_to(pose, cut, stops))
    }

    fn route_to(&mut self, rest: Pose, cut: &Cut, stops: &[Stop]) -> Result<Option<Vec<Slot>>, Limit> {
        let roads = &self.open_kinds[self.floor.robots[cut.robot].kind];
        let berth = self.floor.stations.berth(rest, roads, self.budget)?;
        berth.map_or(Ok(None), |berth| self.route(cut, stops, Some(berth)))
    }

    pub(super) fn commit(&mut self, number: usize, slots: Vec<Slot>, is_settled: bool) {
        let robot = &mut self.floor.robots[number];
        robot.slots = slots;
        let pause = self.tuning.lengths_of_a_pause * robot.length;
        robot.retry = (!is_settled).then_some(robot.last_tick().max(self.floor.now) + pause);
        self.floor.is_jammed = false;
        self.floor.reserve(number, self.kinds);
    }

    /// Tries again for a robot that has visits with no route, or no berth.
    pub(super) fn send_again(&mut self, number: usize) -> Result<(), Limit> {
        let robot = &mut self.floor.robots[number];
        // The longer it has stood, the less likely it is that anything has changed.
        let pause =
            (self.tuning.lengths_of_a_pause * robot.length).max(self.floor.now.saturating_sub(robot.last_tick()));
        robot.retry = Some(self.floor.now + pause);
        let (work, all) = (robot.slots_of_work(), robot.slots.len());
        let unrouted: Vec<Visit> = robot.visits.iter().skip(robot.visits_within(all)).cloned().collect();
        self.floor.table.lift(number);
        if let Some(cut) = self.cut(number, work, all)? {
            if unrouted.is_empty() {
                self.route_to_a_berth(&cut, &[])?.into_iter().for_each(|slots| self.commit(number, slots, true));
            } else if let Some(tour) = self.tour(&cut, &unrouted)? {
                _ = self.send(&cut, &tour.stops)? || self.make_way(&cut, &tour.stops)?;
            }
        }
        self.put_back(number);
        Ok(())
    }

    /// Puts a robot that is still lifted into the table, with the route that it had.
    pub(super) fn put_back(&mut self, number: usize) {
        if self.floor.table.paths[number].is_none() {
            self.floor.reserve(number, self.kinds);
        }
    }

    /// All the robot's slots, with those of a way from the cut. With no berth, it ends wherever the robot can stay.
    pub(super) fn route(
        &mut self,
        cut: &Cut,
        stops: &[Stop],
        berth: Option<Arc<Station>>,
    ) -> Result<Option<Vec<Slot>>, Limit> {
        let (robot, table) = (&self.floor.robots[cut.robot], &self.floor.table);
        let roads = &self.open_kinds[robot.kind];
        let request = &self.request(cut, stops, berth.as_deref(), roads)?;
        let job = Job { space: roads.space, request, budget: self.budget };
        let all_stops: Vec<Stop> =
            stops.iter().cloned().chain(berth.map(|station| Stop { station, ticks: NEVER })).collect();
        let guide = ByStations::new(&all_stops, cut.tick, self.tuning.ticks_for_a_tick_of_dawdling, roads, table);
        let Some(mut guide) = guide.filter(|_| roads.board.fits(request.start)) else { return Ok(None) };
        let Some((ticks, _)) = guide.ticks_left(request.start, 0, cut.tick) else { return Ok(None) };
        // A body of many cells has as many more poses within a length of its way.
        let states_for_each = (ticks / robot.length + self.tuning.lengths_of_a_pause) * roads.most_cells() as u64;
        let [(haste, states), ..] = self.tuning.hastes;
        let with_effort = (self.effort > 1).then_some((haste / self.effort, states * self.effort));
        for (haste, states) in with_effort.into_iter().chain(self.tuning.hastes) {
            guide.haste = haste;
            let (pass, work_before) =
                (Pass { states: states * states_for_each, haste: LEAST_HASTE, ..Pass::ASIDE }, self.router.work);
            if let Some(route) = self.router.find(job, roads, table, &mut guide, pass)? {
                let slots = route.timed(job).map(|step| {
                    let act =
                        if let Act::Move(motion) = step.act { PathAct::Move(motion) } else { PathAct::Collect(0) };
                    Slot::new(act, roads.graph.id(step.pose), step.begins, step.ends)
                });
                return Ok(Some(cut.slots.iter().copied().chain(slots).collect()));
            }
            if self.router.work - work_before < pass.states {
                break;
            }
        }
        Ok(None)
    }

    /// Each stop is an item that waits for the one before.
    fn request(&self, cut: &Cut, stops: &[Stop], berth: Option<&Station>, roads: &Roads<'_>) -> Result<Request, Limit> {
        let errand = |(number, stop): (usize, &Stop)| Errand {
            poses: stop.station.poses.clone(),
            after: ItemSet::first(number),
            dwell: stop.ticks,
            load: 0,
        };
        let (all, items) = (ItemSet::first(stops.len()), stops.iter().enumerate().map(errand).collect());
        let has_room = |bytes| self.budget.check_room(bytes);
        let anywhere = || PoseSet::meeting(&Goal::default(), &roads.space.gait, roads.space.bounds(), has_room);
        Ok(Request {
            start: roads.graph.pose(cut.pose),
            tick: cut.tick,
            held: ItemSet::EMPTY,
            goal: berth.map_or_else(anywhere, |berth| Ok(PoseSet::clone(&berth.poses)))?,
            stays: true,
            errands: Errands {
                relevant: all,
                required: all,
                keys: ItemSet::EMPTY,
                instant: ItemSet::EMPTY,
                room: 0,
                items,
            },
            want: Want::Plan,
            queries_ahead: 0,
            rules: roads.world.rules() | Rules::GOAL | Rules::STAYING | Rules::REQUIRED_ITEMS,
        })
    }
}
