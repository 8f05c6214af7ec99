//! The tour as a linear program, in which any share of a leg may be used (Dantzig, Fulkerson and Johnson).
//!
//! Each group is left once, each stop is entered as often as it is left, and further rules are added as they turn out
//! to be needed. So are the legs: the program begins with a few short ones for each stop.
//!
//! The bound does not trust the simplex method. Take any prices for the rows, with none below 0 for a row that says
//! "at least". A tour's length is then at least the priced targets, plus the reduced costs of its legs. One of those
//! leaves each group, so the least for each group will do. That is worked out in whole numbers, over every leg.

use rustc_hash::FxHashSet;

use super::cuts::{Share, violated_sets};
use super::leg_table::{DEPOT, LegTable, NO_WAY};
use super::simplex::{Coefficient, LpSolution, Simplex};
use crate::budget::{Budget, Lease, Limit};

/// Prices are rounded to this fraction of a tick.
const PARTS: i64 = 1 << 16;
/// They are cut to this many parts, so that the sum of those that one leg pays does not overflow.
const HIGHEST_PRICE: f64 = (1_u64 << 49) as f64;
/// Each cost gets up to this much added, since ties make the simplex method stall.
const JITTER: f64 = 1e-4;
/// A leg is added to the program if its reduced cost is below this many parts.
const WORTH_ADDING: i64 = -32;
const SMALLEST_SHARE: f64 = 1e-6;

pub(crate) struct BranchTuning {
    /// The program begins with this many legs from and to each stop.
    pub nearest_legs: usize,
    /// A rule is dropped once it has been idle for this many solves.
    pub idle_solves: u64,
}

/// A leg from one group to another, by any of their stops.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GroupLeg {
    pub from: usize,
    pub to: usize,
}

/// A row beyond the basic ones.
#[derive(Clone, PartialEq)]
enum ExtraRow {
    /// These stops are left at least once.
    Leaves(Vec<bool>),
    /// At least one of these links is used, while the rule is in force.
    UsesOne { links: Vec<GroupLeg>, is_in_force: bool },
    /// At least one of these is not.
    Avoids(FxHashSet<GroupLeg>),
}

impl ExtraRow {
    fn target(&self) -> i64 {
        match self {
            Self::Leaves(_) => 1,
            Self::UsesOne { is_in_force, .. } => (*is_in_force).into(),
            Self::Avoids(links) => 1 - links.len() as i64,
        }
    }

    #[inline]
    fn coefficient(&self, leg: &LegColumn) -> f64 {
        match self {
            Self::Leaves(is_inside) => (is_inside[leg.from] && !is_inside[leg.to]).into(),
            Self::UsesOne { links, .. } => links.contains(&leg.link).into(),
            Self::Avoids(links) => -f64::from(links.contains(&leg.link)),
        }
    }
}

struct LegColumn {
    from: usize,
    to: usize,
    link: GroupLeg,
    column: usize,
}

struct RuleRow {
    rule: ExtraRow,
    /// The last solve in which it had a price, or was new.
    last_used: u64,
}

/// What one solve shows.
pub(super) struct Relaxed {
    /// No tour that keeps the rules and the bans is shorter.
    pub bound: i64,
    /// Whether the solution is the best over all legs. If not, legs have been added, and it should be solved again.
    pub is_final: bool,
}

pub(super) struct Relaxation {
    simplex: Simplex,
    legs: Vec<LegColumn>,
    /// For each ordered pair of stops.
    has_column: Vec<bool>,
    /// Their rows follow one for each group and one for each stop but the depot.
    rules: Vec<RuleRow>,
    /// For each group, those that may not follow it.
    banned: Vec<Vec<usize>>,
    solves: u64,
    /// A rule that has had no price for this many solves gives its row to a new one.
    patience: u64,
    random: fastrand::Rng,
    lease: Lease,
}

impl Relaxation {
    /// Begins with the legs of a tour, and a few of the shortest from and to each stop.
    pub fn new(table: &LegTable, tour: &[usize], tuning: &BranchTuning, budget: &Budget<'_>) -> Result<Self, Limit> {
        let stops = table.stop_count();
        let simplex = Simplex::default();
        let mut relaxation = Self {
            lease: budget.lease(simplex.bytes_with(first_rule_row(table)))?,
            simplex,
            legs: Vec::new(),
            has_column: vec![false; stops * stops],
            rules: Vec::new(),
            banned: vec![Vec::new(); table.groups.len()],
            solves: 0,
            patience: tuning.idle_solves,
            random: fastrand::Rng::with_seed(0),
        };
        for row in 0..first_rule_row(table) {
            relaxation.simplex.add_row((row < table.groups.len()).into(), 0.0);
        }
        for leg in tour.windows(2) {
            relaxation.add_leg(table, leg[0], leg[1]);
        }
        let mut others: Vec<usize> = (0..stops).collect();
        let last = tuning.nearest_legs.min(stops) - 1;
        for stop in 0..stops {
            budget.check_time()?;
            others.select_nth_unstable_by_key(last, |&to| (table.bounds.of(stop, to), to));
            others[..=last].iter().for_each(|&to| relaxation.add_leg(table, stop, to));
            others.select_nth_unstable_by_key(last, |&from| (table.bounds.of(from, stop), from));
            others[..=last].iter().for_each(|&from| relaxation.add_leg(table, from, stop));
        }
        Ok(relaxation)
    }

    pub fn work(&self) -> u64 {
        self.simplex.work
    }

    fn add_leg(&mut self, table: &LegTable, from: usize, to: usize) {
        let length = table.bounds.of(from, to);
        if length >= NO_WAY || std::mem::replace(&mut self.has_column[from * table.stop_count() + to], true) {
            return;
        }
        let mut leg =
            LegColumn { from, to, link: GroupLeg { from: table.group_of[from], to: table.group_of[to] }, column: 0 };
        let mut entries = vec![Coefficient { index: leg.link.from, value: 1.0 }];
        entries.extend(balance_row(table, to).map(|index| Coefficient { index, value: 1.0 }));
        entries.extend(balance_row(table, from).map(|index| Coefficient { index, value: -1.0 }));
        let of_rules = (first_rule_row(table)..).zip(&self.rules);
        entries.extend(of_rules.map(|(index, row)| Coefficient { index, value: row.rule.coefficient(&leg) }));
        entries.retain(|entry| entry.value != 0.0);
        leg.column = self.simplex.add_column(length as f64 + JITTER * self.random.f64(), 1.0, entries);
        self.legs.push(leg);
    }

    fn add_rule(&mut self, table: &LegTable, rule: ExtraRow) -> Result<(), Limit> {
        let first = first_rule_row(table);
        let is_stale = |&(row, own): &(usize, &RuleRow)| {
            own.last_used + self.patience < self.solves
                && self.simplex.is_idle(row)
                && !matches!(own.rule, ExtraRow::UsesOne { is_in_force: true, .. })
        };
        let stale = (first..).zip(&self.rules).find(is_stale).map(|(row, _)| row);
        let entries = self.legs.iter().map(|leg| Coefficient { index: leg.column, value: rule.coefficient(leg) });
        let entries = entries.filter(|entry| entry.value != 0.0).collect();
        let target = rule.target() as f64;
        let own = RuleRow { rule, last_used: self.solves };
        let row = match stale {
            Some(row) => {
                self.rules[row - first] = own;
                row
            }
            None => {
                self.lease.resize(self.simplex.bytes_with(1))?;
                self.rules.push(own);
                // No sum passes its target by more than there are legs in a tour.
                self.simplex.add_row(target, table.groups.len() as f64 + 1.0)
            }
        };
        self.simplex.replace_row(row, target, entries);
        self.simplex.work += self.legs.len() as u64;
        Ok(())
    }

    /// From now on, until the next call: none of `banned` is used, and one of each list in `used` is.
    pub fn restrict(&mut self, table: &LegTable, banned: &[GroupLeg], used: &[Vec<GroupLeg>]) -> Result<(), Limit> {
        self.banned.iter_mut().for_each(Vec::clear);
        banned.iter().for_each(|link| self.banned[link.from].push(link.to));
        for leg in &self.legs {
            self.simplex.set_upper(leg.column, (!self.banned[leg.link.from].contains(&leg.link.to)).into());
        }
        for (row, own) in (first_rule_row(table)..).zip(&mut self.rules) {
            if let ExtraRow::UsesOne { links, is_in_force } = &mut own.rule {
                *is_in_force = used.contains(links);
                self.simplex.set_target(row, (*is_in_force).into());
            }
        }
        for links in used {
            let rule = ExtraRow::UsesOne { links: links.clone(), is_in_force: true };
            if self.rules.iter().all(|own| own.rule != rule) {
                self.add_rule(table, rule)?;
            }
        }
        Ok(())
    }

    /// Rules out the tours that have all of these links.
    pub fn avoid(&mut self, table: &LegTable, links: impl Iterator<Item = GroupLeg>) -> Result<(), Limit> {
        self.add_rule(table, ExtraRow::Avoids(links.collect()))
    }

    /// The legs that the last solution uses.
    pub fn shares(&self) -> Vec<Share> {
        let shares =
            self.legs.iter().map(|leg| Share { from: leg.from, to: leg.to, amount: self.simplex.value(leg.column) });
        shares.filter(|share| share.amount > SMALLEST_SHARE).collect()
    }

    /// Adds rules against the loops in the last solution that miss the depot. Returns whether there were any.
    pub fn cut_off_loops(&mut self, table: &LegTable, shares: &[Share], budget: &Budget<'_>) -> Result<bool, Limit> {
        let sets = violated_sets(table, shares, &mut self.simplex.work);
        let has_any = !sets.is_empty();
        for mut is_inside in sets {
            budget.check_time()?;
            // A tour leaves a set as often as it leaves the rest, and the smaller of the two makes the shorter row.
            if 2 * is_inside.iter().filter(|&&is_inside| is_inside).count() > is_inside.len() {
                is_inside.iter_mut().for_each(|is_inside| *is_inside = !*is_inside);
            }
            self.add_rule(table, ExtraRow::Leaves(is_inside))?;
        }
        Ok(has_any)
    }

    /// A bound above `enough` is as good as any. Returns `None` if the simplex method has lost its way.
    pub fn solve(&mut self, table: &LegTable, enough: i64, budget: &Budget<'_>) -> Result<Option<Relaxed>, Limit> {
        self.solves += 1;
        let (prices, is_feasible) = match self.simplex.solve(budget)? {
            LpSolution::Optimal => (self.simplex.prices(), true),
            LpSolution::Infeasible(ray) => {
                let far_enough = 2.0 * enough as f64 + 1.0;
                (self.simplex.prices().iter().zip(ray).map(|(price, ray)| price + far_enough * ray).collect(), false)
            }
            LpSolution::Stalled => return Ok(None),
        };
        let in_parts = |price: f64| (price * PARTS as f64).clamp(-HIGHEST_PRICE, HIGHEST_PRICE).round() as i64;
        let mut prices: Vec<i64> = prices.into_iter().map(in_parts).collect();
        for (price, own) in prices[first_rule_row(table)..].iter_mut().zip(&mut self.rules) {
            *price = (*price).max(0);
            if *price > 0 {
                own.last_used = self.solves;
            }
        }
        let (bound, missing) = self.price_legs(table, &prices);
        let is_final = missing.is_empty();
        if bound < enough {
            if is_final && !is_feasible {
                return Ok(None);
            }
            missing.into_iter().for_each(|(from, to)| self.add_leg(table, from, to));
        }
        Ok(Some(Relaxed { bound, is_final }))
    }

    /// The bound that some prices give; and for each stop, the leg from it that the program would most like to have.
    fn price_legs(&mut self, table: &LegTable, prices: &[i64]) -> (i64, Vec<(usize, usize)>) {
        let stops = table.stop_count();
        let rules = PricedRules::new(table, &self.rules, &prices[first_rule_row(table)..]);
        let balances: Vec<i64> = (0..stops).map(|stop| balance_row(table, stop).map_or(0, |row| prices[row])).collect();
        let mut total = rules.targets;
        let mut missing = Vec::new();
        // What the rules that tell one destination from another add to each leg from the stop at hand.
        let mut extras = vec![0_i64; stops];
        for (group, own) in table.groups.iter().enumerate() {
            let mut least = NO_WAY * PARTS;
            for from in own.stops.clone() {
                let base = balances[from] - prices[group] - rules.fill_extras(table, from, &mut extras);
                for &to in &self.banned[group] {
                    extras[table.groups[to].stops.clone()].fill(NO_WAY * PARTS);
                }
                let mut most_wanted = (WORTH_ADDING, None);
                for (to, &length) in table.bounds.row(from).iter().enumerate() {
                    let reduced = length * PARTS + base - balances[to] + extras[to];
                    if reduced < least.max(most_wanted.0) && length < NO_WAY && extras[to] < NO_WAY * PARTS {
                        least = least.min(reduced);
                        if reduced < most_wanted.0 && !self.has_column[from * stops + to] {
                            most_wanted = (reduced, Some(to));
                        }
                    }
                }
                missing.extend(most_wanted.1.map(|to| (from, to)));
            }
            total += i128::from(prices[group]) + i128::from(least);
        }
        self.simplex.work += (stops * stops) as u64;
        let bound = (total + i128::from(PARTS - 1)).div_euclid(PARTS.into());
        (bound.clamp(0, NO_WAY.into()) as i64, missing)
    }
}

/// The depot's balance follows from the others, so it has no row.
fn balance_row(table: &LegTable, stop: usize) -> Option<usize> {
    (stop != DEPOT).then(|| table.groups.len() + stop - 1)
}

fn first_rule_row(table: &LegTable) -> usize {
    table.groups.len() + table.stop_count() - 1
}

/// The rules that have a price, arranged by where a leg begins.
struct PricedRules {
    /// The sum of each price times its target.
    targets: i128,
    sets: Vec<PricedSet>,
    /// For each stop, the sets that hold it.
    sets_at: Vec<Vec<usize>>,
    /// For each group, the other end of each priced link from it, and what that adds to a leg.
    links_from: Vec<Vec<(usize, i64)>>,
}

struct PricedSet {
    stops: Vec<usize>,
    price: i64,
}

impl PricedRules {
    fn new(table: &LegTable, rules: &[RuleRow], prices: &[i64]) -> Self {
        let mut priced = Self {
            targets: 0,
            sets: Vec::new(),
            sets_at: vec![Vec::new(); table.stop_count()],
            links_from: vec![Vec::new(); table.groups.len()],
        };
        for (RuleRow { rule, .. }, &price) in rules.iter().zip(prices).filter(|&(_, &price)| price > 0) {
            priced.targets += i128::from(price) * i128::from(rule.target());
            let mut add = |link: &GroupLeg, extra: i64| priced.links_from[link.from].push((link.to, extra));
            match rule {
                ExtraRow::UsesOne { links, .. } => links.iter().for_each(|link| add(link, -price)),
                ExtraRow::Avoids(links) => links.iter().for_each(|link| add(link, price)),
                ExtraRow::Leaves(is_inside) => {
                    let stops: Vec<usize> = (0..is_inside.len()).filter(|&stop| is_inside[stop]).collect();
                    stops.iter().for_each(|&stop| priced.sets_at[stop].push(priced.sets.len()));
                    priced.sets.push(PricedSet { stops, price });
                }
            }
        }
        priced
    }

    /// Returns what a leg from a stop earns if it leaves every set. `extras` takes that back for the sets that it stays in.
    fn fill_extras(&self, table: &LegTable, from: usize, extras: &mut [i64]) -> i64 {
        extras.fill(0);
        let mut earned = 0;
        for set in self.sets_at[from].iter().map(|&set| &self.sets[set]) {
            earned += set.price;
            set.stops.iter().for_each(|&to| extras[to] += set.price);
        }
        for &(to, extra) in &self.links_from[table.group_of[from]] {
            extras[table.groups[to].stops.clone()].iter_mut().for_each(|sum| *sum += extra);
        }
        earned
    }
}
