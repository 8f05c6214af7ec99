//! The steps of a search by orders that look at the clock: bounds that know when things are open, and orders that suit it.

use super::cut_off::cut_off;
use super::openings;
use super::search::{FirstAndLast, OrderSearch, Phased, TourProblem};
use crate::engine::Engine;
use crate::items::{Branching, Event, LegTable, LocalSearch, reorder};
use crate::request::Halt;
use crate::timed::guides::{Cutoffs, ItemDeadline};
use crate::timed::schedule::Schedule;
use crate::timed::tick::Tick;
use tickpath_model::world::{ItemSet, NEVER};

impl<S: Schedule> OrderSearch<'_, '_, S> {
    /// Looks for plans in the order of the tour that keeps to the phases, and then of small changes to
    /// that and to the shortest tour. Small changes alone would not carry a long tour so far.
    pub fn improve_plan_for_windows(&mut self, work: u64) -> Result<(), Halt> {
        let budget = self.job.budget;
        if self.phases.is_none() {
            self.phases = Some(self.find_phases()?);
        }
        let Some(TourProblem { table, local, phased, .. }) = &mut self.problem else { return Ok(()) };
        let mut orders = Vec::new();
        if let Some(FirstAndLast { first, last }) =
            self.phases.filter(|phases| !(phases.first | phases.last).is_empty())
        {
            let phase_of = |item: usize| usize::from(!first.contains(item)) + usize::from(last.contains(item));
            let phased = match phased {
                Some(phased) => phased,
                None => {
                    let lease = budget.lease(table.bytes())?;
                    let table = table.in_phases(phase_of);
                    phased.insert(Phased {
                        local: LocalSearch::new(&table, &self.tuning.local, None),
                        table,
                        _lease: lease,
                    })
                }
            };
            phased.local.improve(&phased.table, work, budget)?;
            orders.push(table.items_at(phased.local.stops()));
            orders.extend(reorder(table, &self.windows, phased.local.stops(), work, budget)?);
        }
        orders.extend(reorder(table, &self.windows, local.stops(), work, budget)?);
        for order in orders {
            Engine::Windows.note_run();
            self.follow(&order)?;
        }
        Ok(())
    }

    /// Items behind cells that shut for good come first, and those behind cells that stay shut for long come last.
    fn find_phases(&mut self) -> Result<FirstAndLast, Halt> {
        let start = Tick(self.job.request.tick);
        let long_wait = self.shortest_tour / self.tuning.long_waits_in_a_tour;
        let schedule = &mut *self.schedule;
        let first = cut_off(self.job, self.places, |pose| schedule.last_safe(pose) < Tick::NEVER)?;
        let last = cut_off(self.job, self.places, |pose| schedule.next_safe(pose, start) > start + long_wait)?;
        let unless_all = |items: ItemSet| if items == self.places.necessary { ItemSet::EMPTY } else { items };
        Ok(FirstAndLast { first: unless_all(first), last: unless_all(last) })
    }

    /// Raises the bound by when the goal and the items can be reached.
    pub fn heed_the_clock(&mut self) -> Result<(), Halt> {
        Engine::Openings.note_run();
        self.heed_the_last_leg()?;
        if self.windows.is_empty() {
            let (windows, to_goal) = openings::windows(self.job, self.schedule, self.places, self.states())?;
            self.standing.raise(to_goal)?;
            for item in self.places.necessary.iter() {
                let taken = windows[item].opens + self.job.request.errands.items[item].dwell;
                let is_too_late = windows[item].opens >= NEVER || taken > windows[item].closes;
                self.raise_tour(if is_too_late { NEVER } else { taken + self.least(&self.places.to_goal, item) })?;
            }
            self.windows = windows;
        }
        self.heed_the_last_leg()
    }

    fn least(&self, field: &[u32], item: usize) -> u64 {
        self.places.poses[item].iter().map(|&pose| field[pose as usize].into()).min().unwrap_or(0)
    }

    fn heed_the_last_leg(&mut self) -> Result<(), Halt> {
        if self.heeded_tour.replace(self.shortest_tour) == Some(self.shortest_tour) || self.places.necessary.is_empty()
        {
            return Ok(());
        }
        let bound = self.after_a_tour(self.shortest_tour)?;
        self.standing.raise(bound)
    }

    fn after_a_tour(&mut self, tour: u64) -> Result<u64, Halt> {
        Ok(openings::after_a_tour(self.job, self.schedule, self.places, tour, self.states())?)
    }

    /// The items that the clock holds back most, and any that cannot be reached before those.
    fn late_items(&self) -> ItemSet {
        let items = self.places.necessary;
        let opens = |item: usize| self.windows[item].opens;
        let delay = |item: usize| opens(item).saturating_sub(self.least(&self.places.from_start, item));
        let most_delay = items.iter().map(delay).max().unwrap_or(0);
        let held_back = items.iter().filter(|&item| most_delay > 0 && 2 * delay(item) >= most_delay);
        let first_late = held_back.map(opens).min().unwrap_or(NEVER);
        items.iter().filter(|&item| opens(item) >= first_late).collect()
    }

    /// The items that are cut off while some other could still be taken.
    fn urgent_items(&self) -> ItemSet {
        let items = self.places.necessary;
        let closes = |item: usize| self.windows[item].closes;
        let closes_for_all = items.iter().map(|item| closes(item) + self.least(&self.places.to_goal, item)).max();
        let is_urgent = |item: usize| {
            closes(item) < NEVER && Some(closes(item) + self.least(&self.places.to_goal, item)) < closes_for_all
        };
        items.iter().filter(|&item| is_urgent(item)).collect()
    }

    /// The least length of a tour, as far as so much work shows, and the items of the shortest if it was found.
    pub(super) fn shortest(
        &self,
        table: &LegTable,
        ceiling: u64,
        work: u64,
    ) -> Result<(u64, Option<Vec<usize>>), Halt> {
        let mut branching = Branching::new(table, &[], &self.tuning.branching, self.job.budget)?;
        while branching.work() < work {
            match branching.step(table, ceiling, self.job.budget)? {
                Event::Working => {}
                Event::Order(order) => return Ok((branching.bound(), Some(order))),
                Event::Ended => break,
            }
        }
        Ok((branching.bound(), None))
    }

    /// Bounds the tour of only the late items, none of which is reached before it can be.
    pub fn heed_late_items(&mut self, work: u64) -> Result<(), Halt> {
        let late = self.late_items();
        let Some(problem) = self.problem.as_ref().filter(|_| !late.is_empty()) else { return Ok(()) };
        let table = problem.table.only(late, |item, leg| leg.max(self.windows[item].opens), |_, leg| leg);
        let mut order = problem.table.items_at(problem.local.stops());
        let (bound, late_order) = self.shortest(&table, self.standing.ceiling(), work)?;
        self.raise_tour(bound)?;
        self.heed_the_last_leg()?;

        // If the others can all be taken during the wait, this order meets that bound.
        let Some(late_order) = late_order else { return Ok(()) };
        order.retain(|&item| !late.contains(item));
        order.extend(late_order);
        self.follow(&order)
    }

    /// Proves that there is no plan, if the urgent items alone take too long.
    pub fn heed_urgent_items(&mut self, work: u64) -> Result<(), Halt> {
        let urgent = self.urgent_items();
        let Some(problem) = self.problem.as_ref().filter(|_| self.standing.best.is_none()) else { return Ok(()) };
        let Some(latest) = urgent.iter().map(|item| self.windows[item].closes).max() else { return Ok(()) };
        // Whichever comes last is taken in time just if this tour ends by the latest of their ticks.
        let table = problem.table.only(urgent, |_, leg| leg, |item, _| latest - self.windows[item].closes);
        let (bound, _) = self.shortest(&table, latest + 1, work)?;
        self.standing.raise(if bound > latest { NEVER } else { 0 })
    }

    /// Looks for the shortest tour that would get to the goal too late, by doubling and then halving.
    pub fn find_useless_tour(&mut self) -> Result<(), Halt> {
        let ceiling = self.standing.ceiling();
        let mut useful = self.shortest_tour;
        let mut stride = 1;
        for _ in 0..self.tuning.probes {
            let useless = self.useless_tour.min(ceiling);
            let probe = (useful + stride).min(useful.midpoint(useless));
            if probe == useful || self.places.necessary.is_empty() {
                break;
            }
            if self.after_a_tour(probe)? >= ceiling {
                self.useless_tour = probe;
            } else {
                useful = probe;
                stride *= 2;
            }
        }
        Ok(())
    }

    /// What a search of every order at once may prune by.
    pub fn cutoffs(&self) -> Cutoffs {
        let errands = &self.job.request.errands;
        let deadline = |item: usize| {
            let closes = Some(self.windows.get(item)?.closes).filter(|&closes| closes < NEVER)?;
            let centres = errands.items[item].poses.centres(&self.job.space.gait)?;
            Some(ItemDeadline { item, centres, arrive_by: closes.saturating_sub(errands.items[item].dwell) })
        };
        let necessary = self.places.necessary;
        Cutoffs {
            necessary,
            useless_tour: self.useless_tour,
            deadlines: necessary.iter().filter_map(deadline).collect(),
        }
    }
}
