//! Which sides of a crate the player can walk between, without a flood.
//!
//! Walls and crates that touch, even at a corner, are a **cluster**. A crate cuts the floor in two just where it closes a
//! ring, by touching one cluster twice. If it touches two clusters, there is still a way round one of them.
//!
//! ```text
//!     a a a a a        a a a a a
//!     a . $ . a        a . $ . a
//!     a . a . a        a . b . a
//!     a . a . a        a . . . a
//!     a a a a a        a a a a a
//!      cut in two       a way round
//! ```

use crate::puzzles::pushes::room::Room;
use crate::store::Bits;

const FREE: u16 = u16::MAX;
/// Clockwise from the north, so the sides are at even places and the corners at odd ones.
const RING: [(isize, isize); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// A bit for each direction.
pub(super) type Sides = u8;

/// What a crate on some cell would do to the floor.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// For each side, those that can be walked to from it. There are none from one that is blocked.
    pub joined: [Sides; 4],
    /// The regions that touch it.
    pub regions: u8,
    /// The ways round walls that it closes.
    pub loops: u8,
}

/// A **thing** is a cell of the floor, or after those an island of walls.
pub(super) struct Clusters<const WORDS: usize> {
    /// For each cell, the things around it.
    rings: Vec<[u16; 8]>,
    /// For each thing, the last thing of its cluster. So that is an island, if the cluster has one.
    leaders: Vec<u16>,
    crates: Bits<WORDS>,
}

impl<const WORDS: usize> Clusters<WORDS> {
    pub fn new(room: &Room<WORDS>) -> Self {
        let (width, outside) = (room.width as isize, room.area);
        let ring_of = |cell: usize| {
            RING.map(|(right, down)| {
                let (x, y) = (cell as isize % width + right, cell as isize / width + down);
                if (0..width).contains(&x) && y >= 0 { outside.min((y * width + x) as usize) } else { outside }
            })
        };
        // At first each wall is a thing of its own.
        let mut walls = Self {
            rings: (0..room.area).map(|cell| ring_of(cell).map(|thing| thing as u16)).collect(),
            leaders: vec![FREE; room.area + 1],
            crates: Bits::EMPTY,
        };
        walls.place((0..room.area).filter(|&cell| !room.floor.contains(cell)).collect());
        let mut islands: Vec<u16> = walls.leaders.iter().copied().filter(|&leader| leader != FREE).collect();
        islands.sort_unstable();
        islands.dedup();
        let thing_of = |cell: u16| {
            islands.binary_search(&walls.leaders[usize::from(cell)]).map_or(cell, |island| (room.area + island) as u16)
        };
        let rings = walls.rings.iter().map(|ring| ring.map(thing_of)).collect();
        Self { rings, leaders: vec![FREE; room.area + islands.len()], crates: Bits::EMPTY }
    }

    /// Puts these crates in the place of the last.
    pub fn place(&mut self, crates: Bits<WORDS>) {
        let islands = self.rings.len()..self.leaders.len();
        std::mem::replace(&mut self.crates, crates).cells().for_each(|cell| self.leaders[cell] = FREE);
        islands.clone().for_each(|island| self.leaders[island] = island as u16);
        for cell in crates.cells() {
            let mut own = cell;
            self.leaders[cell] = cell as u16;
            for thing in self.rings[cell] {
                if self.leaders[usize::from(thing)] != FREE {
                    let other = self.leader_of(thing.into());
                    self.leaders[own.min(other)] = own.max(other) as u16;
                    own = own.max(other);
                }
            }
        }
        for thing in crates.cells().chain(islands) {
            self.leaders[thing] = self.leader_of(thing) as u16;
        }
    }

    #[inline(always)]
    fn leader_of(&self, mut thing: usize) -> usize {
        while usize::from(self.leaders[thing]) != thing {
            thing = self.leaders[thing].into();
        }
        thing
    }

    #[inline(always)]
    pub fn is_free(&self, cell: usize) -> bool {
        self.leaders[cell] == FREE
    }

    #[inline(always)]
    pub fn cut_at(&self, cell: usize) -> Cut {
        let ring: [u16; 8] = std::array::from_fn(|place| self.leaders[usize::from(self.rings[cell][place])]);
        let is_open = |side: usize| ring[2 * side] == FREE;
        let open = (0..4).fold(0, |sides, side| sides | Sides::from(is_open(side)) << side);
        // The cluster, if any, between each open side and the next one.
        let after: [u16; 4] =
            std::array::from_fn(
                |side| if is_open(side) { ring[2 * side + 1].min(ring[(2 * side + 2) % 8]) } else { FREE },
            );
        let mut cut = Cut {
            joined: std::array::from_fn(|side| if is_open(side) { open } else { 0 }),
            regions: u8::from(open != 0),
            loops: 0,
        };
        if after.iter().map(|&cluster| u8::from(cluster != FREE)).sum::<u8>() < 2 {
            return cut;
        }
        let mut islands = 0_u8;
        for side in (0..4).filter(|&side| after[side] != FREE) {
            let Some(earlier) = (0..side).rfind(|&earlier| after[earlier] == after[side]) else {
                islands += u8::from(usize::from(after[side]) >= self.rings.len());
                continue;
            };
            let enclosed: Sides = (2 << side) - (2 << earlier);
            for (own, joined) in cut.joined.iter_mut().enumerate() {
                *joined &= if enclosed >> own & 1 == 1 { enclosed } else { !enclosed };
            }
            cut.regions += 1;
        }
        cut.loops = islands.saturating_sub(1);
        cut
    }
}
