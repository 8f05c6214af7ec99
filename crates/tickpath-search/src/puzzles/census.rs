//! Counts the states that can be reached, and those from which the level cannot be finished.
//!
//! A state is how things stand when the player has a choice, or has won: no move is forced, and chasers have had their turn.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::budget::{Allowance, Limit, bytes_of, bytes_of_map};
use crate::request::Job;
use crate::timed::{Actions, Packed, Situation};
use tickpath_model::grid::Cell;
use tickpath_model::plan::{Analysis, Census};

const NO_LINK: u32 = u32::MAX;

#[derive(Default)]
struct States {
    numbers: FxHashMap<(Packed, bool), u32>,
    /// Each as it was first met, before the chasers' turn.
    all: Vec<Situation>,
    wins: Vec<u32>,
    is_won: Vec<bool>,
    /// For each state, the newest of the links into it.
    newest_link: Vec<u32>,
    /// The state that each comes from, and the link into the same state before it.
    links: Vec<(u32, u32)>,
}

/// The job has no clock, and heeds every item. There is no census of more than [`Analysis::MOST_STATES`].
pub(crate) fn census(job: Job<'_>) -> Result<Option<Census>, Limit> {
    let (mut actions, mut run, mut states) = (Actions::new(job)?, Vec::new(), States::default());
    let start = actions.start(job.request.start);
    if let Some(first) = actions.play(start, None, &mut run)? {
        states.number(first, job, &mut actions);
    }
    let mut allowance = Allowance::new(job.budget);
    let mut number = 0;
    while let Some(&now) = states.all.get(number) {
        allowance.step(|| actions.bytes() + states.bytes())?;
        if states.all.len() as u64 > Analysis::MOST_STATES {
            return Ok(None);
        }
        if states.links.len() > NO_LINK as usize / 2 {
            return Err(Limit::Memory);
        }
        for act in if states.is_won[number] { Vec::new() } else { actions.acts(now) } {
            if let Some(next) =
                actions.play(now, Some(act), &mut run)?.and_then(|next| states.number(next, job, &mut actions))
            {
                let newest = std::mem::replace(&mut states.newest_link[next as usize], states.links.len() as u32);
                states.links.push((number as u32, newest));
            }
        }
        number += 1;
    }
    let is_live = states.find_live(&mut allowance)?;
    let dead = is_live.iter().filter(|&&is_live| !is_live).count() as u64;
    let dead_cells = if dead == 0 { Vec::new() } else { states.dead_cells(&is_live, job) };
    Ok(Some(Census { states: states.all.len() as u64, dead, dead_cells }))
}

impl States {
    /// There is none if chasers catch the body.
    fn number(&mut self, now: Situation, job: Job<'_>, actions: &mut Actions<'_>) -> Option<u32> {
        let is_won = actions.stages.is_done(now.stage) && job.request.goal.contains(now.pose);
        let stage = if is_won { now.stage } else { actions.after_chasers(now)? };
        let new = match self.numbers.entry((Packed::of(now.pose, stage), is_won)) {
            Entry::Occupied(known) => return Some(*known.get()),
            Entry::Vacant(new) => *new.insert(self.all.len() as u32),
        };
        self.all.push(now);
        self.is_won.push(is_won);
        self.wins.extend(is_won.then_some(new));
        self.newest_link.push(NO_LINK);
        Some(new)
    }

    /// Goes back from the wins.
    fn find_live(&self, allowance: &mut Allowance<'_>) -> Result<Vec<bool>, Limit> {
        let (mut is_live, mut open) = (self.is_won.clone(), self.wins.clone());
        while let Some(state) = open.pop() {
            allowance.step(|| self.bytes())?;
            let mut link = self.newest_link[state as usize];
            while let Some(&(from, earlier)) = self.links.get(link as usize) {
                open.extend((!std::mem::replace(&mut is_live[from as usize], true)).then_some(from));
                link = earlier;
            }
        }
        Ok(is_live)
    }

    fn dead_cells(&self, is_live: &[bool], job: Job<'_>) -> Vec<(Cell, f64)> {
        let mut counts: FxHashMap<Cell, (u32, u32)> = FxHashMap::default();
        for (Situation { pose, .. }, &is_live) in self.all.iter().zip(is_live) {
            let first_cell = pose.at + job.space.gait.facings[pose.facing].shape.first().unwrap_or_default();
            let (dead, all) = counts.entry(first_cell).or_default();
            *dead += u32::from(!is_live);
            *all += 1;
        }
        let with_dead = counts.into_iter().filter(|&(_, (dead, _))| dead > 0);
        let mut cells: Vec<_> = with_dead.map(|(cell, (dead, all))| (cell, f64::from(dead) / f64::from(all))).collect();
        cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        cells
    }

    fn bytes(&self) -> usize {
        bytes_of_map(&self.numbers) + bytes_of(&self.all) + bytes_of(&self.newest_link) + bytes_of(&self.links)
    }
}
