//! Lists the orders of the items from the shortest tour up, by branch and cut, and bounds all that are not yet listed.
//!
//! A branch is the tours that keep some decisions, each that two groups are or are not adjacent. The branch with the
//! lowest bound is always worked on. When its linear program gives a whole tour, that order is handed out and then ruled
//! out. When it gives a fractional one, the branch is split at a link that is half used.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashSet;

use super::cuts::Share;
use super::freight::overloaded;
use super::leg_table::{DEPOT, LegTable, NO_WAY, TourLengths};
use super::relaxation::{BranchTuning, GroupLeg, Relaxation};
use crate::budget::{Budget, Lease, Limit, bytes_of};
use tickpath_model::world::{ItemSet, NEVER};

/// A share this close to 0 or 1 is whole.
const NEARLY_WHOLE: f64 = 1e-4;

/// What one step has come to.
pub(crate) enum Event {
    Working,
    /// The items in an order whose tour is as short as any that is left. Later bounds do not cover it.
    Order(Vec<usize>),
    /// No order is left below the ceiling, or the arithmetic has failed. The bound says which.
    Ended,
}

#[derive(Clone, Copy)]
struct Decision {
    /// The decision before it in its branch.
    parent: Option<usize>,
    link: GroupLeg,
    either_way: bool,
    is_used: bool,
}

/// Of two with one bound, the newer comes first, which goes deep and changes the program least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    bound: Reverse<i64>,
    last_decision: Option<usize>,
}

pub(crate) struct Branching {
    relaxation: Relaxation,
    lattice: TourLengths,
    dwell: u64,
    rebate: u64,
    /// No tour that has a way is this long.
    too_long: i64,
    decisions: Vec<Decision>,
    open: BinaryHeap<Branch>,
    /// The branch that the program is set up for.
    current: Option<usize>,
    /// The rule against an order may be dropped, but the order is handed out only once.
    listed: FxHashSet<Vec<usize>>,
    has_failed: bool,
    lease: Lease,
}

impl Branching {
    /// `tour` is a good one, from the depot to the depot, or empty.
    pub fn new(table: &LegTable, tour: &[usize], tuning: &BranchTuning, budget: &Budget<'_>) -> Result<Self, Limit> {
        let longest_from = |stop: usize| table.bounds.row(stop).iter().copied().filter(|&length| length < NO_WAY).max();
        let longest_legs = table.groups.iter().filter_map(|group| group.stops.clone().filter_map(longest_from).max());
        Ok(Self {
            relaxation: Relaxation::new(table, tour, tuning, budget)?,
            lattice: table.lattice(),
            dwell: table.dwell(),
            rebate: table.rebate(),
            too_long: longest_legs.sum::<i64>() + 1,
            decisions: Vec::new(),
            open: [Branch { bound: Reverse(0), last_decision: None }].into(),
            current: None,
            listed: FxHashSet::default(),
            has_failed: false,
            lease: budget.lease(0)?,
        })
    }

    /// No plan in an order that has not been handed out takes fewer ticks, with its dwells.
    pub fn bound(&self) -> u64 {
        let least = self.open.peek().map(|branch| branch.bound.0).filter(|&bound| bound < self.too_long);
        least.map_or(NEVER, |bound| (bound as u64 + self.dwell).saturating_sub(self.rebate))
    }

    /// About how many numbers it has looked at.
    pub fn work(&self) -> u64 {
        self.relaxation.work()
    }

    /// Solves the program once. Only orders below the `ceiling` are of interest.
    pub fn step(&mut self, table: &LegTable, ceiling: u64, budget: &Budget<'_>) -> Result<Event, Limit> {
        if self.has_failed || self.bound() >= ceiling {
            return Ok(Event::Ended);
        }
        let Some(&branch) = self.open.peek() else { return Ok(Event::Ended) };
        let listed_bytes = self.listed.capacity() * table.groups.len() * size_of::<usize>();
        self.lease.resize(bytes_of(&self.decisions) + self.open.capacity() * size_of::<Branch>() + listed_bytes)?;
        self.enter(table, branch.last_decision)?;
        let enough = (ceiling + self.rebate - self.dwell).min(self.too_long as u64) as i64;
        let Some(verdict) = self.relaxation.solve(table, enough, budget)? else {
            self.has_failed = true;
            return Ok(Event::Ended);
        };
        let bound = self.lattice.round_up(verdict.bound).max(branch.bound.0);
        let branch = Branch { bound: Reverse(bound), ..branch };
        self.open.pop();
        let mut whole_tour = None;
        if bound < enough && verdict.is_final {
            let shares = self.relaxation.shares();
            if !self.relaxation.cut_off_loops(table, &shares, budget)? {
                let links = shares_of_links(table, &shares);
                if let Some((link, either_way)) = half_used(&links) {
                    self.split(branch, link, either_way);
                    return Ok(Event::Working);
                }
                whole_tour = Some(links);
            }
        }
        // If another branch may have a shorter tour, this one's must wait its turn.
        let is_shortest = self.open.peek().is_none_or(|other| other.bound.0 >= bound);
        self.open.push(branch);
        whole_tour.filter(|_| is_shortest).map_or(Ok(Event::Working), |links| self.hand_out(table, &links))
    }

    /// Sets the program up for a branch.
    fn enter(&mut self, table: &LegTable, last_decision: Option<usize>) -> Result<(), Limit> {
        if std::mem::replace(&mut self.current, last_decision) == last_decision {
            return Ok(());
        }
        let mut banned = Vec::new();
        let mut used = Vec::new();
        for index in std::iter::successors(last_decision, |&index| self.decisions[index].parent) {
            let Decision { link, either_way, is_used, .. } = self.decisions[index];
            let mut links = vec![link];
            links.extend(either_way.then_some(GroupLeg { from: link.to, to: link.from }));
            if is_used { used.push(links) } else { banned.extend(links) }
        }
        self.relaxation.restrict(table, &banned, &used)
    }

    fn split(&mut self, branch: Branch, link: GroupLeg, either_way: bool) {
        for is_used in [false, true] {
            self.open.push(Branch { last_decision: Some(self.decisions.len()), ..branch });
            self.decisions.push(Decision { parent: branch.last_decision, link, either_way, is_used });
        }
    }

    /// Takes a whole tour, and rules it out.
    fn hand_out(&mut self, table: &LegTable, links: &BTreeMap<(usize, usize), f64>) -> Result<Event, Limit> {
        let mut next = vec![DEPOT; table.groups.len()];
        for (&(from, to), _) in links.iter().filter(|&(_, &amount)| amount > 1.0 - NEARLY_WHOLE) {
            next[from] = to;
        }
        let following = std::iter::successors(Some(next[DEPOT]), |&group| Some(next[group]));
        let order: Vec<usize> = following.take(next.len()).take_while(|&group| group != DEPOT).collect();
        if order.len() + 1 != next.len() {
            self.has_failed = true;
            return Ok(Event::Ended);
        }
        let broken = out_of_order(table, &order).or_else(|| overloaded(table, &order));
        self.relaxation.avoid(table, broken.unwrap_or(&order).iter().map(|&from| GroupLeg { from, to: next[from] }))?;
        if broken.is_some() {
            return Ok(Event::Working);
        }
        Ok(if self.listed.insert(order.clone()) { Event::Order(table.items(&order)) } else { Event::Working })
    }
}

/// How much of each link from one group to another is used.
fn shares_of_links(table: &LegTable, shares: &[Share]) -> BTreeMap<(usize, usize), f64> {
    let mut links = BTreeMap::new();
    for share in shares {
        *links.entry((table.group_of[share.from], table.group_of[share.to])).or_default() += share.amount;
    }
    links
}

/// The link to split at, and whether it counts in either direction. That comes first, since a tour is often just as
/// short backwards, and a decision on one direction would then decide nothing.
fn half_used(links: &BTreeMap<(usize, usize), f64>) -> Option<(GroupLeg, bool)> {
    [true, false].into_iter().find_map(|either_way| {
        let doubts = links.iter().map(|(&(from, to), &amount)| {
            let back = links.get(&(to, from)).filter(|_| either_way).unwrap_or(&0.0);
            (GroupLeg { from, to }, f64::min(amount + back, 1.0 - amount - back))
        });
        let (link, doubt) = doubts.max_by(|one, other| one.1.total_cmp(&other.1))?;
        (doubt > NEARLY_WHOLE).then_some((link, either_way))
    })
}

/// The shortest stretch from a group up to, but not including, one that it needs.
fn out_of_order<'a>(table: &LegTable, order: &'a [usize]) -> Option<&'a [usize]> {
    let stretch_from = |at: usize| {
        let needs: ItemSet = table.groups[order[at]].needs;
        let length = order[at..].iter().position(|&later| needs.contains(later))?;
        Some(&order[at..at + length])
    };
    (0..order.len()).filter_map(stretch_from).min_by_key(|stretch| stretch.len())
}
