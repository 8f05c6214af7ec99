//! The [corners](super::corners) of a floor as a graph, which is far smaller than that of its cells.

use super::corners::{Corner, CornerLink, FloorCorners};
use super::octile::Octile;
use crate::budget::{Budget, Lease, Limit, bytes_of};
use tickpath_model::grid::Cell;

/// The corners that are linked between two looks at the limits.
const CORNERS_PER_POLL: usize = 256;

pub(crate) struct CornerGraph {
    pub octile: Octile,
    cells: Vec<Cell>,
    /// Where each corner's links begin, and last where they all end.
    first_links: Vec<usize>,
    links: Vec<CornerLink>,
    _lease: Lease,
}

impl CornerGraph {
    pub fn new(corners: &FloorCorners, octile: Octile, budget: &Budget<'_>) -> Result<Self, Limit> {
        let count = corners.len();
        let fixed_bytes = count.saturating_mul(size_of::<Cell>() + size_of::<usize>());
        let mut lease = budget.lease(fixed_bytes)?;
        let mut first_links = Vec::with_capacity(count + 1);
        let mut links = Vec::new();
        let cells: Vec<Cell> = corners.cells().collect();
        for &cell in &cells {
            if first_links.len() % CORNERS_PER_POLL == 0 {
                lease.resize(fixed_bytes + bytes_of(&links))?;
                budget.check_time()?;
            }
            first_links.push(links.len());
            corners.add_links(cell, &mut links);
        }
        first_links.push(links.len());
        lease.resize(fixed_bytes + bytes_of(&links))?;
        Ok(Self { octile, cells, first_links, links, _lease: lease })
    }

    /// The number of corners.
    pub fn len(&self) -> usize {
        self.first_links.len() - 1
    }

    /// The number of links, each counted from both its ends.
    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    #[inline(always)]
    pub fn cell(&self, corner: Corner) -> Cell {
        self.cells[corner as usize]
    }

    /// No fastest way between corners is longer: it leaves each at most once, by its longest link at worst.
    pub fn most_ticks(&self) -> u64 {
        let longest_link = |corner| self.links(corner).iter().map(|link| link.ticks(self.octile)).max();
        (0..self.len() as Corner).filter_map(longest_link).fold(0, u64::saturating_add)
    }

    #[inline(always)]
    pub fn links(&self, corner: Corner) -> &[CornerLink] {
        &self.links[self.first_links[corner as usize]..self.first_links[corner as usize + 1]]
    }
}
