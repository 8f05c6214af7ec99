//! Chooses a few agents to plan again. Several ways to do so compete, by the ticks that each has lately saved for its work.

use fastrand::Rng;

use crate::fleet::path::PathStep;
use crate::fleet::problem::Problem;
use crate::fleet::reservations::ReservationTable;
use crate::fleet::tuning::{FleetTuning, GROUP_HASTES, GROUP_SIZES};

const METHODS: [Method; 3] = [Method::InTheWay, Method::PassingBy, Method::Any];

#[derive(Clone, Copy)]
enum Method {
    /// Those that stand where a delayed agent would rather be.
    InTheWay,
    /// Those that come by a cell of its path just before and after it.
    PassingBy,
    Any,
}

#[derive(Clone, Copy)]
struct RecipeRecord {
    saved: f64,
    work: f64,
    uses: f64,
}

pub(super) struct Neighbourhoods<'a> {
    tuning: &'a FleetTuning,
    records: [RecipeRecord; GROUP_SIZES * METHODS.len() * GROUP_HASTES],
    /// The recipe of the last group.
    last: usize,
}

impl<'a> Neighbourhoods<'a> {
    pub fn new(tuning: &'a FleetTuning) -> Self {
        Self { tuning, records: [RecipeRecord { saved: 1.0, work: 1.0, uses: 1.0 }; _], last: 0 }
    }

    /// A group of which `first` is the first, or else an agent that is delayed.
    pub fn choose(
        &mut self,
        first: Option<usize>,
        problem: &Problem<'_>,
        reservations: &ReservationTable,
        random: &mut Rng,
    ) -> Vec<usize> {
        self.last = self.recipe(random);
        let count = problem.agents.len();
        let delay = |&agent: &usize| problem.delay_of(reservations.path(agent));
        let delayed = || {
            std::iter::repeat_with(|| random.usize(..count))
                .take(count * self.tuning.delayed_candidates)
                .filter(|agent| delay(agent) > 0)
                .take(self.tuning.delayed_candidates)
                .max_by_key(delay)
        };
        let mut group = Neighbourhood {
            agents: vec![first.or_else(delayed).unwrap_or(0)],
            size: self.tuning.group_sizes[self.last % GROUP_SIZES].min(count),
        };
        for _ in 0..self.tuning.most_walks {
            if group.is_full() {
                break;
            }
            let agent = group.agents[random.usize(..group.agents.len())];
            match METHODS[self.last / GROUP_SIZES % METHODS.len()] {
                Method::InTheWay => group.add_those_in_the_way(agent, problem, reservations, random),
                Method::PassingBy => group.add_those_passing_by(agent, reservations, random),
                Method::Any => (0..group.size).for_each(|_| group.add(random.usize(..count))),
            }
        }
        group.agents
    }

    /// That with which the last group is to be routed.
    pub fn haste(&self) -> u64 {
        self.tuning.group_hastes[self.last / GROUP_SIZES / METHODS.len()]
    }

    /// Notes how the last group has done.
    pub fn note(&mut self, saved: u64, work: u64) {
        let record = &mut self.records[self.last];
        record.saved = self.tuning.memory * record.saved + saved as f64;
        record.work = self.tuning.memory * record.work + work as f64;
        record.uses = self.tuning.memory * record.uses + 1.0;
    }

    fn recipe(&self, random: &mut Rng) -> usize {
        let rates = self.records.map(|record| (record.saved / record.work).powi(2));
        let floor = self.tuning.curiosity * rates.iter().sum::<f64>() / rates.len() as f64 + f64::MIN_POSITIVE.sqrt();
        // A share of the work is fewer turns for a recipe that takes long.
        let weights: Vec<f64> =
            rates.iter().zip(&self.records).map(|(rate, record)| (rate + floor) * record.uses / record.work).collect();
        let mut left = random.f64() * weights.iter().sum::<f64>();
        let is_drawn = |weight: &f64| {
            left -= weight;
            left <= 0.0
        };
        weights.iter().position(is_drawn).unwrap_or(0)
    }
}

struct Neighbourhood {
    agents: Vec<usize>,
    size: usize,
}

impl Neighbourhood {
    fn is_full(&self) -> bool {
        self.agents.len() >= self.size
    }

    fn add(&mut self, agent: usize) {
        if !self.is_full() && !self.agents.contains(&agent) {
            self.agents.push(agent);
        }
    }

    /// Strays from an agent's path by steps that could still end sooner, and adds those that it meets.
    fn add_those_in_the_way(
        &mut self,
        number: usize,
        problem: &Problem<'_>,
        reservations: &ReservationTable,
        random: &mut Rng,
    ) {
        let (agent, path) = (&problem.agents[number], reservations.path(number));
        let could_end_sooner = |step: &PathStep| {
            agent.task.ticks_left(step.stage, step.pose).is_some_and(|left| step.ends + left < path.ticks)
        };
        // It cannot end before the last other agent has crossed its goal.
        if let Some(&cell) = agent.task.parking.first().filter(|_| random.bool()) {
            let crossers = reservations.on(cell).iter().rev().take_while(|hold| hold.to + problem.gap >= agent.least);
            crossers.take(1 + self.size / 2).for_each(|hold| self.add(hold.agent.into()));
        }
        let hopeful = path.steps.partition_point(could_end_sooner);
        let mut last = random.usize(..=hopeful).checked_sub(1).map_or(agent.standing(), |place| path.steps[place]);
        let mut choices = Vec::new();
        while !self.is_full() {
            choices.clear();
            agent.each_step(last.pose, last.stage, last.ends, |step| {
                choices.extend(could_end_sooner(&step).then_some(step))
            });
            let Some(&step) = random.choice(&choices) else { return };
            for cell in agent.roads.covered(step.pose) {
                reservations.near(cell, step.begins, step.ends).for_each(|hold| self.add(hold.agent.into()));
            }
            last = step;
        }
    }

    fn add_those_passing_by(&mut self, number: usize, reservations: &ReservationTable, random: &mut Rng) {
        let Some(own) = random.choice(&reservations.path(number).holds) else { return };
        let holds = reservations.on(own.cell);
        let place = holds.partition_point(|hold| hold.from < own.from);
        let reach = self.size.div_ceil(4);
        holds[place.saturating_sub(reach)..holds.len().min(place + reach + 1)]
            .iter()
            .for_each(|hold| self.add(hold.agent.into()));
    }
}
