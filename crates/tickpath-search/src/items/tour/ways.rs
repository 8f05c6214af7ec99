//! How the tour gets from site to site: by a single leg or, if there are locks, by a chain of legs and passages.

use super::legs::{LegTicks, Legs};
use super::passages::{Passages, SiteArrival};
use super::sites::Site;
use tickpath_model::plan::Limit;
use tickpath_model::world::{FewItems, NEVER};

pub(super) struct Ways<'a> {
    pub legs: Legs<'a>,
    /// `None` if no lock can be passed.
    pub passages: Option<Passages<'a>>,
}

/// Where and when a way begins, and with which keys.
#[derive(Clone, Copy)]
pub(super) struct WayStart {
    pub site: Site,
    pub tick: u64,
    pub held: FewItems,
}

impl Ways<'_> {
    /// The way to each site and the goal. Only a single leg can be less than exact.
    pub fn estimates(&mut self, origin: WayStart, into: &mut Vec<LegTicks>) -> Result<(), Limit> {
        let Some(passages) = &mut self.passages else {
            self.legs.estimates(origin.site, origin.tick, into);
            return Ok(());
        };
        let arrivals = passages.search(&mut self.legs, origin.site, origin.tick, origin.held)?;
        let ticks_until = |tick: u64| if tick < NEVER { tick - origin.tick } else { NEVER };
        into.clear();
        into.extend(arrivals.iter().map(|arrival| LegTicks { ticks: ticks_until(arrival.tick), is_exact: true }));
        Ok(())
    }

    /// The moves of the way to a target that can be reached, from the last to the first.
    pub fn moves_backwards(&mut self, origin: WayStart, target: Site) -> Result<Vec<u16>, Limit> {
        if target == origin.site {
            return Ok(Vec::new());
        }
        let Some(passages) = &mut self.passages else {
            let mut moves = self.legs.moves(origin.site, origin.tick, target)?;
            moves.reverse();
            return Ok(moves);
        };
        let arrivals = passages.search(&mut self.legs, origin.site, origin.tick, origin.held)?;
        let mut moves = Vec::new();
        let mut site = target;
        while site != origin.site {
            let SiteArrival { tick, from, motion } = arrivals[site.index()];
            debug_assert!(tick < NEVER, "every site on the way was reached");
            match motion {
                Some(motion) => moves.push(motion),
                None => moves.extend(self.legs.moves(from, arrivals[from.index()].tick, site)?.into_iter().rev()),
            }
            site = from;
        }
        Ok(moves)
    }
}
