//! Whether the tokens can pay for all that is left to visit.
//!
//! A toll is paid once, however often it is crossed. So the cells of a plan hold a tree that joins the body to each of its
//! errands, and the cheapest such tree is found for every set of them (Dreyfus and Wagner). A token on the map is an
//! errand that may be left out, and pays for one toll if it is not.

use std::collections::VecDeque;

const TOO_MANY: u32 = u32::MAX / 4;

/// Cells, by their numbers, among which a tree is grown.
pub(super) trait Tolled {
    fn len(&self) -> usize;

    /// 1 for a toll that is not paid, and otherwise 0.
    fn price(&self, cell: usize) -> u32;

    /// Either way round.
    fn neighbours(&self, cell: usize) -> &[usize];
}

/// Each errand is done on any one of its cells. The last `tokens` of them are tokens, and `held` are at hand.
pub(super) fn can_pay(ground: &impl Tolled, from: usize, errands: &[&[usize]], tokens: usize, held: u32) -> bool {
    let prices: Vec<u32> = (0..ground.len()).map(|cell| ground.price(cell)).collect();
    // For each set of errands and each cell, the price of the cheapest tree that has them all.
    let mut trees: Vec<Vec<u32>> = vec![prices.clone()];
    for set in 1_usize..1 << errands.len() {
        let mut tree = vec![TOO_MANY; prices.len()];
        if set.is_power_of_two() {
            errands[set.ilog2() as usize].iter().for_each(|&cell| tree[cell] = prices[cell]);
        }
        for part in (1..set).filter(|&part| part & set == part && part < set - part) {
            for (cell, least) in tree.iter_mut().enumerate() {
                *least = (*least).min(trees[part][cell] + trees[set - part][cell] - prices[cell]);
            }
        }
        grow(&mut tree, &prices, ground);
        trees.push(tree);
    }
    let needed = errands.len() - tokens;
    (0_usize..1 << tokens).any(|taken| trees[taken << needed | ((1 << needed) - 1)][from] <= held + taken.count_ones())
}

/// Lets each tree reach out to every other cell.
fn grow(tree: &mut [u32], prices: &[u32], ground: &impl Tolled) {
    let mut seeds: Vec<usize> = (0..tree.len()).filter(|&cell| tree[cell] < TOO_MANY).collect();
    seeds.sort_unstable_by_key(|&cell| tree[cell]);
    let mut open = VecDeque::from(seeds);
    while let Some(cell) = open.pop_front() {
        for &next in ground.neighbours(cell) {
            if tree[cell] + prices[next] < tree[next] {
                tree[next] = tree[cell] + prices[next];
                if prices[next] == 0 { open.push_front(next) } else { open.push_back(next) }
            }
        }
    }
}
