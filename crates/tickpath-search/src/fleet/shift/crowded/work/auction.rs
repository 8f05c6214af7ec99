//! Matches bidders with lots at nearly the least total cost: Bertsekas's auction.

use crate::budget::{Budget, Limit};
use crate::fleet::shift::crowded::flood::FAR;

/// The least by which a bid raises a price. It grows by as much with each round of bids, so that no war lasts long.
const LEAST_RAISE: i64 = 2;

/// The lot of each bidder. `cost` is given a bidder, a lot, and a cost from which on it need not be exact.
pub(super) fn auction(
    bidders: usize,
    lots: usize,
    mut cost: impl FnMut(usize, usize, i64) -> i64,
    budget: &Budget<'_>,
) -> Result<Vec<Option<usize>>, Limit> {
    let (mut prices, mut owners, mut won) = (vec![0; lots], vec![None; lots], vec![None; bidders]);
    let (mut waiting, mut bids) = (Vec::from_iter(0..bidders), 0);
    while let Some(bidder) = waiting.pop() {
        budget.check_time()?;
        // A bidder that can have nothing for less than this gives up.
        let (mut best, mut least, mut second) = (None, i64::from(FAR / 2), i64::from(FAR / 2));
        for (lot, &price) in prices.iter().enumerate() {
            let total = price + cost(bidder, lot, second - price);
            if total < least {
                (best, second, least) = (Some(lot), least, total);
            } else {
                second = second.min(total);
            }
        }
        won[bidder] = best;
        let Some(lot) = best else { continue };
        prices[lot] += second - least + LEAST_RAISE * (1 + bids / bidders as i64);
        waiting.extend(owners[lot].replace(bidder));
        bids += 1;
    }
    Ok(won)
}
