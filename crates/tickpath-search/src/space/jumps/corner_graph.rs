//! The [corners](super::corners) of a floor as a graph, which is far smaller than that of its cells.

use super::corners::{Corner, CornerLink, FloorCorners};
use super::octile::Octile;
use super::sectors::{Bends, Ring, Sectors};
use crate::budget::{Budget, Lease, Limit, bytes_of};
use tickpath_model::grid::Cell;

/// The corners that are linked between two looks at the limits.
const CORNERS_PER_POLL: usize = 256;

pub(crate) struct CornerGraph {
    pub octile: Octile,
    cells: Vec<Cell>,
    /// For each corner, where its links begin, and where those that lead no farther do. Last is where they all end.
    first_links: Vec<usize>,
    links: Vec<CornerLink>,
    junctions: Junctions,
    _lease: Lease,
}

/// What decides how a way can go on from each corner.
struct Junctions {
    /// Its free neighbours, and the sectors in which it has links.
    of_corner: Vec<(Ring, Sectors)>,
    bends: Bends,
}

impl Junctions {
    #[inline(always)]
    fn narrow(&self, links: &mut [CornerLink]) {
        for link in links.iter_mut().filter(|link| link.sector != 0) {
            let (free, linked) = self.of_corner[link.to as usize];
            link.onward = linked & self.bends.onward(free, link.sector);
        }
    }
}

impl CornerGraph {
    pub fn new(corners: &FloorCorners, octile: Octile, budget: &Budget<'_>) -> Result<Self, Limit> {
        let count = corners.len();
        let fixed_bytes = count.saturating_mul(size_of::<(Cell, [usize; 2], Ring, Sectors)>());
        let mut lease = budget.lease(fixed_bytes)?;
        let mut first_links = Vec::with_capacity(2 * count + 1);
        let mut junctions = Junctions { of_corner: Vec::with_capacity(count), bends: Bends::new(octile) };
        let mut links = Vec::new();
        let cells: Vec<Cell> = corners.cells().collect();
        for (corner, &cell) in cells.iter().enumerate() {
            if corner % CORNERS_PER_POLL == 0 {
                lease.resize(fixed_bytes + bytes_of(&links))?;
                budget.check_time()?;
            }
            let first = links.len();
            corners.add_links(cell, &mut links);
            first_links.extend([first; 2]);
            let linked = links[first..].iter().fold(0, |all, link| all | link.sector);
            junctions.of_corner.push((corners.ring_around(cell), linked));
        }
        first_links.push(links.len());
        junctions.narrow(&mut links);
        for corner in 0..count {
            first_links[2 * corner + 1] +=
                dead_ends_last(&mut links[first_links[2 * corner]..first_links[2 * corner + 2]]);
        }
        lease.resize(fixed_bytes + bytes_of(&links))?;
        Ok(Self { octile, cells, first_links, links, junctions, _lease: lease })
    }

    /// The number of corners.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn cell(&self, corner: Corner) -> Cell {
        self.cells[corner as usize]
    }

    #[inline(always)]
    pub fn links(&self, corner: Corner) -> &[CornerLink] {
        &self.links[self.first_links[2 * corner as usize]..self.first_links[2 * corner as usize + 2]]
    }

    /// Those from whose end a fastest way can go on to a third corner. Along slanted walls they are few.
    #[inline(always)]
    pub fn through_links(&self, corner: Corner) -> &[CornerLink] {
        &self.links[self.first_links[2 * corner as usize]..self.first_links[2 * corner as usize + 1]]
    }

    /// Says of each link from a cell how a fastest way can go on from its end.
    pub fn narrow(&self, links: &mut [CornerLink]) {
        self.junctions.narrow(links);
    }
}

/// Gives how many are left before them.
fn dead_ends_last(links: &mut [CornerLink]) -> usize {
    let mut count = 0;
    for place in 0..links.len() {
        links.swap(count, place);
        count += usize::from(links[count].onward != 0);
    }
    count
}
