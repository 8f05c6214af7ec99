//! The least time that the agents lose in all, given what each pair of them loses: a weighted vertex cover.

use std::cmp::Reverse;

/// Two agents, and the ticks that they lose between them.
pub(super) type Loss = ([usize; 2], u64);

/// It may be less than the truth, but never more. The exact search of each group is given up after so many steps.
pub(super) fn least_total(losses: &[Loss], most_steps: u32) -> u64 {
    let mut left: Vec<Loss> = losses.iter().copied().filter(|&(_, loss)| loss > 0).collect();
    let mut total = 0;
    while let Some(first) = left.pop() {
        let (group, agents) = take_group(first, &mut left);
        let mut search = CoverSearch { losses: &group, best: u64::MAX, steps_left: most_steps };
        let no_shares = vec![0; agents];
        let is_exact = search.share(0, &no_shares);
        total += if is_exact { search.best } else { search.by_matching(&no_shares) };
    }
    total
}

/// Takes out the pairs that are joined to `first` through shared agents, and counts those agents. They are numbered
/// afresh, the busiest first, and the largest loss comes first.
fn take_group(first: Loss, left: &mut Vec<Loss>) -> (Vec<Loss>, usize) {
    let mut agents = first.0.to_vec();
    let mut group = vec![first];
    while let Some(place) = left.iter().position(|(pair, _)| pair.iter().any(|agent| agents.contains(agent))) {
        let (pair, loss) = left.swap_remove(place);
        agents.extend(pair.into_iter().find(|agent| !agents.contains(agent)));
        group.push((pair, loss));
    }
    let pairs_with = |agent: &usize| group.iter().filter(|(pair, _)| pair.contains(agent)).count();
    agents.sort_by_cached_key(|agent| Reverse(pairs_with(agent)));
    for agent in group.iter_mut().flat_map(|(pair, _)| pair) {
        *agent = agents.iter().position(|own| own == agent).expect("it was added");
    }
    group.sort_by_key(|&(_, loss)| Reverse(loss));
    (group, agents.len())
}

struct CoverSearch<'a> {
    losses: &'a [Loss],
    best: u64,
    steps_left: u32,
}

impl CoverSearch<'_> {
    /// Tries each share for one agent. Those before it have theirs, and the others the least that is then left to them.
    /// It says whether it got to the end.
    fn share(&mut self, agent: usize, shares: &[u64]) -> bool {
        let bound = self.by_matching(shares);
        if bound >= self.best || agent == shares.len() {
            self.best = self.best.min(bound);
            return true;
        }
        let Some(steps_left) = self.steps_left.checked_sub(1) else { return false };
        self.steps_left = steps_left;
        let with_later = |&([one, other], loss): &Loss| (one.min(other) == agent).then_some((one.max(other), loss));
        let later: Vec<(usize, u64)> = self.losses.iter().filter_map(with_later).collect();
        let most = later.iter().map(|&(other, loss)| loss.saturating_sub(shares[other])).fold(shares[agent], u64::max);
        (shares[agent]..=most).rev().all(|own| {
            let mut next = shares.to_vec();
            next[agent] = own;
            later.iter().for_each(|&(other, loss)| next[other] = next[other].max(loss.saturating_sub(own)));
            self.share(agent + 1, &next)
        })
    }

    /// The shares, and what is still missing in some pairs that have no agent in common.
    fn by_matching(&self, shares: &[u64]) -> u64 {
        let mut is_used = vec![false; shares.len()];
        let mut total = shares.iter().sum();
        for &([one, other], loss) in self.losses {
            let missing = loss.saturating_sub(shares[one] + shares[other]);
            if missing > 0 && !is_used[one] && !is_used[other] {
                (is_used[one], is_used[other]) = (true, true);
                total += missing;
            }
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_trying_every_share() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let pairs = (0..5).flat_map(|one| (0..one).map(move |other| [one, other]));
            let losses: Vec<Loss> = pairs.map(|pair| (pair, random.u64(..8).saturating_sub(4))).collect();
            let all = (0..4_u64.pow(5)).map(|digits| [0, 1, 2, 3, 4].map(|agent| digits >> (2 * agent) & 3));
            let enough =
                all.filter(|shares| losses.iter().all(|&([one, other], loss)| shares[one] + shares[other] >= loss));
            assert_eq!(Some(least_total(&losses, u32::MAX)), enough.map(|shares| shares.iter().sum()).min());
        }
    }
}
