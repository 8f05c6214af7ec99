//! What two agents that collide must lose, and how to split the search so that they no longer do.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bans::Ban;
use super::legs::{Leg, Legs};
use super::mutex;
use crate::budget::bytes_of_map;
use crate::fleet::path::{Act, Hold};
use crate::fleet::traffic::Collision;
use tickpath_model::plan::Limit;
use tickpath_model::world::NEVER;

/// A pair's loss is worked out up to so many ticks, and by every way to share it up to so many.
const MOST_LOSS: u64 = 12;
const MOST_LOSS_TO_SHARE: u64 = 4;
/// A diagram is not widened beyond so many nodes.
const MOST_NODES_TO_WIDEN: usize = 8000;
const MOST_LOSSES_KEPT: usize = 1 << 20;

/// Two agents that collide, with their first few collisions. `own` is the first agent's hold in each.
#[derive(Clone)]
pub(super) struct Clash {
    pub agents: [usize; 2],
    pub collisions: Arc<[Collision]>,
}

/// Bans for each of two agents. Every plan keeps those of one.
pub(super) struct Split {
    pub bans: [Vec<Ban>; 2],
    /// How many of the two lose time by theirs.
    pub slowed: usize,
}

impl Split {
    pub fn is_about_parking(&self) -> bool {
        self.bans.iter().any(|bans| matches!(bans[..], [Ban::EndingBy(_)]))
    }
}

pub(super) struct Splitter<'a> {
    pub legs: Legs<'a>,
    /// By the numbers of two legs.
    losses: FxHashMap<[u64; 2], u64>,
}

impl<'a> Splitter<'a> {
    pub fn new(legs: Legs<'a>) -> Self {
        Self { legs, losses: FxHashMap::default() }
    }

    pub fn bytes(&self) -> usize {
        self.legs.bytes + bytes_of_map(&self.losses)
    }

    /// A lower bound on the ticks that two legs lose between them, if they are not to collide.
    pub fn loss(&mut self, legs: [&Leg; 2], clash: &Clash) -> Result<u64, Limit> {
        let key = [legs[0].number.min(legs[1].number), legs[0].number.max(legs[1].number)];
        if let Some(&known) = self.losses.get(&key) {
            return Ok(known);
        }
        let loss = if self.legs.problem.is_classic {
            self.classic_loss(legs)?
        } else {
            u64::from(self.on_a_cell(legs, clash)?.slowed == 2)
        };
        if self.losses.len() >= MOST_LOSSES_KEPT {
            self.losses.clear();
        }
        self.losses.insert(key, loss);
        Ok(loss)
    }

    fn classic_loss(&mut self, legs: [&Leg; 2]) -> Result<u64, Limit> {
        for loss in 0..MOST_LOSS {
            if self.by_mutex(legs, [loss; 2])?.is_some() {
                continue;
            }
            if loss == 0 || loss > MOST_LOSS_TO_SHARE {
                return Ok(loss);
            }
            for share in 0..=loss {
                if self.by_mutex(legs, [share, loss - share])?.is_none() {
                    return Ok(loss);
                }
            }
        }
        Ok(MOST_LOSS)
    }

    /// Bans that make one leg lose more than its slack, if it is proved that one must.
    fn by_mutex(&mut self, legs: [&Leg; 2], slack: [u64; 2]) -> Result<Option<[Vec<Ban>; 2]>, Limit> {
        let diagrams = [self.legs.diagram(legs[0], slack[0])?, self.legs.diagram(legs[1], slack[1])?];
        if slack != [0; 2] && diagrams.iter().any(|diagram| diagram.nodes.len() > MOST_NODES_TO_WIDEN) {
            return Ok(None);
        }
        Ok(mutex::split([&diagrams[0], &diagrams[1]], self.legs.problem.agents[0].roads, &mut self.legs.drafter.work))
    }

    /// The split that costs two legs the most, for a pair that has a loss. Neither need lose more than `most_slack`.
    pub fn widest(&mut self, legs: [&Leg; 2], clash: &Clash, most_slack: u64) -> Result<Split, Limit> {
        let plain = self.on_a_cell(legs, clash)?;
        if !self.legs.problem.is_classic || (plain.is_about_parking() && plain.slowed == 2) {
            return Ok(plain);
        }
        let Some(mut bans) = self.by_mutex(legs, [0; 2])? else { return Ok(plain) };
        let mut slack = [0; 2];
        for sides in [[1, 1], [1, 0], [0, 1]] {
            let mut stride = 1;
            loop {
                let wider = [0, 1].map(|side| slack[side] + stride * sides[side]);
                let is_of_use = wider[0].max(wider[1]) <= most_slack;
                match if is_of_use { self.by_mutex(legs, wider)? } else { None } {
                    Some(stronger) => (bans, slack, stride) = (stronger, wider, 2 * stride),
                    None if stride > 1 => stride = 1,
                    None => break,
                }
            }
        }
        Ok(Split { bans, slowed: 2 })
    }

    /// The best split on one of a clash's own collisions.
    pub fn on_a_cell(&mut self, legs: [&Leg; 2], clash: &Clash) -> Result<Split, Limit> {
        let mut best: Option<Split> = None;
        let rank = |split: &Split| (split.slowed, split.is_about_parking());
        for collision in clash.collisions.iter() {
            let bans = self.bans_for(collision, legs);
            let slowed = usize::from(self.legs.is_slowed_by(legs[0], &bans[0])?)
                + usize::from(self.legs.is_slowed_by(legs[1], &bans[1])?);
            let split = Split { bans, slowed };
            if best.as_ref().is_none_or(|best| rank(&split) > rank(best)) {
                best = Some(split);
            }
        }
        Ok(best.expect("a clash has a collision"))
    }

    fn bans_for(&self, collision: &Collision, legs: [&Leg; 2]) -> [Vec<Ban>; 2] {
        let problem = self.legs.problem;
        let holds = [collision.own, collision.other];
        let cell = collision.own.cell;
        if collision.is_trade {
            return legs.map(|leg| match leg.path.act_at(collision.tick) {
                Act::Move(link) => vec![Ban::Move { link, tick: collision.tick }],
                _ => unreachable!("to trade places is to move"),
            });
        }
        // One that has parked must end later, or else the other must keep off its cell for good.
        for parked in 0..2 {
            let (own, Hold { from, to, .. }) = (&legs[parked].path, holds[1 - parked]);
            let last_too_near = if to == NEVER { from.max(own.ticks) } else { to + problem.gap };
            if holds[parked].to == NEVER
                && last_too_near >= own.ticks
                && problem.agents[own.agent].task.parking.contains(&cell)
            {
                let keep_off = Ban::Cell { cell, from: last_too_near.saturating_sub(problem.gap), to: NEVER };
                let mut bans = [vec![Ban::EndingBy(last_too_near)], vec![keep_off]];
                bans.rotate_left(parked);
                return bans;
            }
        }
        // Any two holds within one gap's length collide.
        let from = collision.tick.saturating_sub(problem.gap);
        [0; 2].map(|_| vec![Ban::Cell { cell, from, to: from + problem.gap }])
    }
}
